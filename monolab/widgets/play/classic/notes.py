"""What stands under the main button: an auction's bidders, a trade's two sides, small print."""

import html
from collections.abc import Iterable, Sequence

from monolab._display import Markup, escape, html_table, listed, signed
from monolab.drawing.board.pieces import Piece
from monolab.games.classic.position import Auction, Proposal
from monolab.games.classic.rules.trading import sides
from monolab.games.classic.view import PlayerView
from monolab.widgets.play.classic.forms import goods_name
from monolab.widgets.play.sidebar import badge


def bidders(view: PlayerView, pieces: Sequence[Piece], auction: Auction) -> Markup:
    """Who is still in, starting with the next to speak."""
    entries = (
        f'<span class="ml-bidder">{badge(pieces[seat])} '
        f"{escape(view.board.money(auction.bid)) if seat == auction.leader else ''}</span>"
        for seat in auction.bidders
    )
    names = escape(listed(view.players[seat] for seat in auction.bidders))
    return Markup(f'<p>Still in: <span class="ml-unseen">{names}</span>{"".join(entries)}</p>')


def terms(view: PlayerView, proposal: Proposal) -> Markup:
    """What each side of a trade gives."""
    heads, cells = [], []
    for side in sides(*proposal):
        goods = [goods_name(view, "deed", deed) for deed in side.deeds]
        goods += [goods_name(view, "card", card) for card in side.cards]
        goods += [goods_name(view, "jail card", 1)] * side.jail_cards
        if side.cash:
            goods.append(view.board.money(side.cash))
        heads.append(f"{view.players[side.seat]} gives")
        cells.append(Markup("<br>".join(map(escape, goods or ["Nothing"]))))
    return html_table(heads, [cells], left=(0, 1))


def stakes(view: PlayerView, proposal: Proposal) -> Markup:
    """What a card that the roller asks for would do to the roll."""
    cards = dict.fromkeys(proposal.trade.get_cards)
    if not (cards and view.is_mid_roll and proposal.player == view.roller):
        return Markup()
    plain = view.preview()
    said = [f"{view.roller} is heading for {plain}."]
    if plain.landlord == proposal.trade.to:
        said.append(f"{view.players[proposal.trade.to]} owns it.")
    said += [f"With {signed(card)} it would be {view.preview(card)}." for card in cards]
    return paragraph(" ".join(said))


def own_hand(hand: Sequence[int]) -> Markup:
    """The cards of a player who has the screen to themselves."""
    if not hand:
        return paragraph("You hold no Strategy Card.")
    cards = " ".join(f'<b class="{"ml-red" * (card < 0)}">{signed(card)}</b>' for card in hand)
    return Markup(f'<p class="ml-hand">Your cards: {cards}</p>')


def region(name: str, body: str) -> Markup:
    """Markup in a box that scrolls, by the keyboard too."""
    return Markup(f'<div role="region" tabindex="0" aria-label="{html.escape(name)}">{body}</div>')


def small_print(sentences: Iterable[str]) -> Markup:
    """A result's assumptions, folded away."""
    summary = "<summary>How this was worked out</summary>"
    return Markup(
        f'<details class="ml-assumed">{summary}{paragraph(" ".join(sentences))}</details>'
    )


def paragraph(text: str) -> Markup:
    return Markup(f"<p>{escape(text)}</p>")
