"""The rules as a whole: what may be done in a position, and what comes of it."""

from collections.abc import Callable, Iterator

from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, moves, payments, trading, turns, wording
from monolab.games.classic.rules.legality import RULES, candidates
from monolab.games.values import Action

STEPS: dict[str, Callable[..., None]] = {
    "ask": Position.ask,
    "resume": trading.resume,
    "walk_free": moves.walk_free,
    "pay_player": payments.pay_player,
    "charge_interest": payments.charge_interest,
    "offer_lifting": payments.offer_lifting,
    "auction_deed": auctions.auction_deed,
}
"""What each step on the agenda does. It is given the position, a seat and its details."""
_EFFECTS = {kind: rule.apply for kind, rule in RULES.items()}


def legal(position: Position) -> Iterator[Action]:
    """The choices of the player to act. Where the range is open, these are sensible ones."""
    return (action for action in candidates(position) if refusal(position, action) is None)


def refusal(position: Position, action: Action) -> str | None:
    """Why the player to act may not do this, or None."""
    rule = RULES[type(action)]
    if position.question not in rule.questions:
        name = action.kind.replace("_", " ").capitalize()
        return f"{name} is not a choice now. {wording.question_sentence(position)}"
    why_not = rule.refusal
    return why_not(position, position.to_act, action) if why_not else None


def apply(position: Position, action: Action) -> None:
    """Carry out a legal action in place, and all that follows up to the next decision."""
    _EFFECTS[type(action)](position, position.to_act, action)
    while not position.question:
        if position.agenda:
            step, seat, details = position.agenda[-1]
            position.agenda = position.agenda[:-1]
            STEPS[step](position, seat, *details)
        else:
            turns.next_roll(position)


def after(position: Position, action: Action) -> Position:
    """The position that a legal action leads to. This one stays as it is."""
    following = position.copy()
    apply(following, action)
    return following
