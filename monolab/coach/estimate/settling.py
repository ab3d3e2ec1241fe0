"""The estimate in the middle of a turn: settle what is open in the usual way, then judge the state.

Settling is done on a copy from which the secrets have been removed, so it can use none.
"""

from monolab.coach.estimate.public_state import PublicState
from monolab.coach.estimate.scoring import USUAL, Scorer
from monolab.dice import faces
from monolab.games.classic import Bot, Game
from monolab.games.classic import actions as a
from monolab.games.classic.bots.standard import made
from monolab.games.classic.position import Position
from monolab.games.classic.rules import flow
from monolab.games.values import Action

BETWEEN_ROLLS = ("roll", "manage", "over")
_PLAIN_ANSWERS = {
    "card": a.PASS,
    "counter": a.PASS,
    "trade": a.REJECT,
    "pay_or_draw": a.PAY_FINE,
}
_BOT = Bot()


def chances_in(position: Position, scorer: Scorer = USUAL) -> list[float]:
    """Each seat's estimated chance of winning, from what the table can see."""
    if position.question in BETWEEN_ROLLS:
        return _judged(Game.from_position(position), scorer)
    if position.question == "card" and not position.played:
        return _with_unknown_hand(position, scorer)
    return _judged(settled(blindfolded(position)), scorer)


def chances_after(position: Position, action: Action, scorer: Scorer = USUAL) -> list[float]:
    """The same after an action other than a roll, before any card that it leads to is drawn."""
    return _judged(settled(tried(position, action)), scorer)


def result(position: Position) -> list[float]:
    """Each seat's share of a finished game."""
    share = 1 / len(position.winners)
    return [share if seat in position.winners else 0.0 for seat in range(len(position.players))]


def blindfolded(position: Position) -> Position:
    """A copy in which all Strategy Cards are alike, and the other decks have nothing to draw."""
    blind = position.copy()
    blind.decks = dict.fromkeys(position.decks, ())
    blind.unseen = dict.fromkeys(position.decks, 0)
    blind.real_decks, blind.draws = True, 0
    if position.rules.strategy_deck:
        any_card = position.rules.deck.kinds[0]
        left = len(position.strategy_deck if position.real_decks else position.rules.deck.pack)
        blind.strategy_deck, blind.strategy_seen = (any_card,) * left, (False,) * left
        blind.hands = [(any_card,) * len(hand) for hand in position.hands]
        blind.shown = [() for _ in position.hands]
    return blind


def tried(position: Position, action: Action) -> Position:
    """A blindfolded copy after an action. Whoever parts with a card is taken to hold it."""
    blind, seat = blindfolded(position), position.to_act
    if isinstance(action, a.PlayCard):
        _take_to_hold(blind, seat, (action.card,))
    elif action == a.ACCEPT and position.proposal:
        proposer, trade = position.proposal
        _take_to_hold(blind, proposer, trade.give_cards)
        _take_to_hold(blind, seat, trade.get_cards)
    flow.apply(blind, action)
    return blind


def _take_to_hold(blind: Position, seat: int, cards: tuple[int, ...]) -> None:
    blind.hands[seat] = tuple(sorted((*cards, *blind.hands[seat][len(cards) :])))


def settled(blind: Position) -> Game:
    """The game at its next roll, if no more cards or trades are played and `Bot` does the rest."""
    game = Game.from_position(blind)
    position, views = game.position, {}
    while position.question not in BETWEEN_ROLLS:
        action: Action | None = _PLAIN_ANSWERS.get(position.question)
        if position.question == "throw":
            first, second = map(faces, position.rules.dice)
            action = a.EnterDice(first[(len(first) - 1) // 2], second[len(second) // 2])
        elif action is None:
            if position.to_act not in views:
                views[position.to_act] = game.uncut_view()
            action = _BOT.choose(views[position.to_act])
        flow.apply(position, action)
    return game


def _judged(game: Game, scorer: Scorer) -> list[float]:
    return result(game.position) if game.over else scorer.chances(PublicState.seen_in(game))


def _with_unknown_hand(position: Position, scorer: Scorer) -> list[float]:
    """The dice are down: the mean over the roller's possible hands, if they play their best card.

    Each card that the table has not seen is taken to come from a full pack.
    """
    seat = position.roller
    shown = position.shown[seat]
    unseen = len(position.hands[seat]) - len(shown)
    no_card = chances_after(position, a.PASS, scorer)
    with_card = {
        card: chances_after(position, made(a.PlayCard, card), scorer)
        for card in (position.rules.deck.cards if unseen else sorted(set(shown)))
    }
    useful = [card for card, chances in with_card.items() if chances[seat] > no_card[seat]]
    cases = []
    share_of_others, holds_none = 1.0, 1.0
    for card in sorted(useful, key=lambda card: with_card[card][seat], reverse=True):
        share_of_others -= position.rules.deck.cards[card] / position.rules.deck.size
        still_none = 0 if card in shown else min(holds_none, share_of_others**unseen)
        cases.append((holds_none - still_none, with_card[card]))
        holds_none = still_none
    cases.append((holds_none, no_card))
    return mean(cases)


def mean(cases: list[tuple[float, list[float]]]) -> list[float]:
    """The mean of several lists of chances, each with the probability of its case."""
    seats = range(len(cases[0][1]))
    return [sum([weight * chances[seat] for weight, chances in cases]) for seat in seats]
