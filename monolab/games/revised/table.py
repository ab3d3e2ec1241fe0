"""A game of Monopoly Revised as the plain data that `drawing` paints."""

from typing import TYPE_CHECKING, Any

from monolab.games.revised.arithmetic import EFFECT_TOTAL, Holding, bare, opening_price, rule_text
from monolab.games.revised.position import Change, Throw
from monolab.games.revised.settings import Settings

if TYPE_CHECKING:
    from monolab.drawing.board import revised_data as drawn


def table_of(game: Any) -> "drawn.RevisedTable":
    """All that the picture of a `RevisedGame`, or of a view of one, shows."""
    from monolab.drawing.board.revised_data import RevisedTable

    rise = game.rules.price_rise
    return RevisedTable(
        currency=game.rules.currency,
        round=game.round,
        bank=game.bank,
        full_bank=game.full_bank,
        level=int(100 * game.price_level),
        price_note=f"Charges rise by {rise}% each round" if rise else "Charges never rise",
        effect=_effect(game),
        sale=_auction(game) if game.auction else _sale(game),
        changes=[_change(game, change) for change in game.changes],
        accounts=[_account(game, seat) for seat in range(len(game.players))],
        over=game.over,
    )


def earning(rules: Settings, holding: Holding) -> str:
    """What a property pays, and on which faces of its die."""
    faces = {0: ", rating 0", 1: " on a 1"}.get(holding.rating, f" on 1–{holding.rating}")
    return rules.money(holding.income) + faces


def _card(rules: Settings, holding: Holding, throw: Throw | None = None) -> "drawn.PropertyCard":
    from monolab.drawing.board.revised_data import PropertyCard

    card = PropertyCard(holding.name, holding.value, earning(rules, holding), holding.level)
    return card._replace(die=throw.die, paid=bool(throw.paid)) if throw else card


def _effect(game: Any) -> "drawn.EffectPanel":
    from monolab.drawing.board.revised_data import EffectPanel

    rule = f"{EFFECT_TOTAL} or more draws an effect"
    if not (draw := game.draw):
        return EffectPanel(rule)
    title = f"{game.players[draw.player]}'s throw: {rule}"
    if not (effect := draw.effect):
        return EffectPanel(title, draw.dice)
    detail = {
        "charge": f"A charge of {game.rules.money(draw.charge)}",
        "go_to_jail": "In jail to the end of the next turn",
        "get_out_of_jail_free": "Kept until it is used",
    }.get(effect.kind, "The rules change")
    bad = effect.kind in ("charge", "go_to_jail")
    return EffectPanel(title, draw.dice, effect.name, detail, bad)


def _change(game: Any, change: Change) -> str:
    last_round, seat = divmod(change.last_turn - 1, len(game.players))
    rule = rule_text(change.effect)
    until = f"up to {game.players[seat]}'s turn in round {last_round + 1}"
    return f"{rule[0].upper()}{rule[1:]}, {until}"


def _sale(game: Any) -> "drawn.SalePanel":
    from monolab.drawing.board.revised_data import SalePanel

    if game.trade:
        seller, buyer, deed, price = game.trade
        holding = game.accounts[seller].holding(game.rules.deeds[deed].name)
        debt = game.rules.money(price)
        words = f"From {game.players[seller]} to {game.players[buyer]}, with {debt} of debt"
        return SalePanel("Trade offer", words, _card(game.rules, holding))
    if game.over:
        return SalePanel(
            "The last round is over" if game.bank else "The bank is empty", game.prompt
        )
    if not (left := len(game.unsold)):
        return SalePanel("Auction", "Every property is sold.")
    unsold = "1 property is" if left == 1 else f"{left} properties are"
    return SalePanel("Auction", f"{unsold} still for sale.")


def _auction(game: Any) -> "drawn.SalePanel":
    from monolab.drawing.board.revised_data import Bidder, SalePanel

    auction, money, count = game.auction, game.rules.money, len(game.players)
    deed = game.rules.deeds[auction.deed]

    def role(seat: int) -> str:
        if seat not in auction.bidders:
            return "in jail" if game.accounts[seat].jailed else "out"
        return {auction.leader: "leads", int(game.to_act): "to bid"}.get(seat, "")

    state = f"Opens at {money(opening_price(deed))}"
    if auction.leader is not None:
        state = f"{game.players[auction.leader]} leads with {money(auction.bid)}"
    order = ((game.whose_turn - step) % count for step in range(count))
    bidders = [Bidder(n, role(n), n in auction.bidders, n == game.to_act) for n in order]
    return SalePanel("Auction", state, _card(game.rules, bare(deed)), bidders)


def _account(game: Any, seat: int) -> "drawn.AccountRow":
    from monolab.drawing.board.revised_data import AccountRow

    account = game.accounts[seat]
    throws = {throw.name: throw for throw in account.throws}
    note = f"Get Out of Jail Free cards: {account.jail_cards}" if account.jail_cards else ""
    return AccountRow(
        name=game.players[seat],
        points=game.points[seat],
        debt=account.debt,
        limit=account.limit,
        cards=[_card(game.rules, held, throws.get(held.name)) for held in account.holdings],
        marked=seat in game.winners if game.over else seat == game.whose_turn,
        jailed=account.jailed,
        jailed_for_debt=account.jailed_for_debt,
        note="Out of jail until the next turn" if account.excused else note,
    )
