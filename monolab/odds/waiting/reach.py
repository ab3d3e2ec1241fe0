"""`time_to_reach`: the wait until a token ends a roll on a target."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from monolab._checks import flag, one_of, whole
from monolab.board import Target
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.arithmetic import Floats
from monolab.markov.kernel import arithmetic_for
from monolab.markov.topics.passage import Passage
from monolab.markov.topics.waiting import WaitingTime
from monolab.movement import Token
from monolab.odds.landing_chain import describe_places, one_place
from monolab.odds.model.limits import MAX_ERROR, size_of, wants_exact
from monolab.odds.model.options import Chance, Jail, Model, Per, Supply, checked_model
from monolab.odds.model.play_table import Plan
from monolab.odds.model.stepper import stepper_for
from monolab.odds.model.transitions import Transitions
from monolab.odds.steps import finished
from monolab.odds.waiting.earned import EarnedPassage, horizon_of
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES, Rules
from monolab.strategy import Strategy

MAX_EVERY = 6

# A size is that of the model, times the first passages that it must solve.
_EXACT_BY_DEFAULT = 8_000
_MAX_EXACT = 30_000
_MAX_FLOATS = 200_000


def time_to_reach(
    target: Target,
    rules: Rules | None = None,
    *,
    start: Target | Token = 0,
    per: Per = "turn",
    jail: Jail = "pay",
    strategy: Strategy | None = None,
    every: bool = False,
    supply: "Supply" = None,
    countered: "Chance" = 0,
    opponent: Strategy | None = None,
    exact: bool | None = None,
) -> WaitingTime:
    """The distribution of the wait until a roll ends on `target`: a space, a group or a list.

    - `start`: the space where the first turn begins. It does not count as a landing.
    - `per`: count the "turn" that holds the roll, or the "roll" itself.
    - `every`: wait until each space of the target has been landed on, not just one.

    The other options are those of `landing_odds`. With earned cards, or a strategy that counts its
    rolls, the wait is followed in floats for 40 rolls or turns, so it has `within(n)` but no mean.

    >>> wait = time_to_reach("orange", start="Just Visiting")
    >>> round(wait.within(3), 4), round(wait.mean, 2), wait.median
    (0.4954, 6.29, 4)
    """
    model = checked_model(
        rules,
        jail=jail,
        strategy=strategy,
        supply=supply,
        countered=countered,
        opponent=opponent,
    )
    model = replace(model, per=one_of("per", per, ("roll", "turn")))
    board, origin = model.rules.board, _origin(model.rules, start)
    places = board.find(target)
    if not places:
        raise BadValueError('target needs at least one space, such as "Boardwalk" or "orange".')
    wanted = [{place} for place in places] if flag("every", every) else [set(places)]
    if len(wanted) > MAX_EVERY:
        raise TooLargeError(
            f"every=True takes at most {MAX_EVERY} spaces, and this target has {len(wanted)}. Ask "
            "for one group at a time."
        )
    name = describe_places(board, places)
    what = f"every space of {name}" if len(wanted) > 1 else name
    title = f"{model.per.capitalize()}s to reach {what} from {board.labels[origin.position]}"
    if model.earned or isinstance(model.strategy, Plan):
        return _roll_by_roll(model, origin, wanted, title, exact)
    return _on_a_chain(model, origin, wanted, title, _is_exact(model, len(wanted), exact))


def _on_a_chain(
    model: Model, origin: Token, wanted: list[set[int]], title: str, is_exact: bool
) -> WaitingTime:
    chain = finished(Transitions(model, stepper_for(model), origin).explore())
    total = sum(chain.start.values())
    begin = {state: Fraction(weight, total) for state, weight in chain.start.items()}
    goals = [{n for n, s in enumerate(chain.states) if s.position in goal} for goal in wanted]
    passage = partial(Passage, start=begin)
    if model.per == "turn":
        midway = {n for n, state in enumerate(chain.states) if state.doubles}
        passage = partial(passage, midway=midway, longest=DOUBLES_TO_JAIL)

    notes, board = _assumptions(model, origin), model.rules.board
    if never := sorted(set().union(*wanted).difference(s.position for s in chain.states)):
        notes.append(f"No roll ever ends on {describe_places(board, tuple(never))}.")
    arithmetic = arithmetic_for(chain.chances(is_exact))
    return WaitingTime(arithmetic, passage, goals, title, model.per, notes)


def _roll_by_roll(
    model: Model, origin: Token, wanted: list[set[int]], title: str, exact: bool | None
) -> WaitingTime:
    if (exact is not None and flag("exact", exact)) or model.symbol is not None:
        raise BadValueError(
            "With earned cards, or a strategy that counts its rolls, a wait is worked in floats. "
            "For fractions, use a hand limit, as in ml.Rules(hand_limit=2), or a supply, and a "
            "strategy for an endless game."
        )
    model = replace(model, first_rolls=horizon_of(model))
    wants_exact(model, False)  # It refuses a hand limit that is too large.
    parts = 2 ** len(wanted) - 1
    notes = _assumptions(model, origin)
    if model.earned:
        notes.append(f"The rarest hands are left out, so a chance may be off by {MAX_ERROR:g}.")

    def passage(_: object, places: set[int]) -> EarnedPassage:
        return EarnedPassage(model, origin, places, parts)

    return WaitingTime(Floats([]), passage, wanted, title, model.per, notes, model.first_rolls)


def _origin(rules: Rules, start: Target | Token) -> Token:
    if not isinstance(start, Token):
        return Token(one_place(rules.board, start))
    place = one_place(rules.board, start.position)
    jailed = place == rules.board.in_jail
    return Token(
        place,
        whole("The doubles so far", start.doubles, 0, 0 if jailed else DOUBLES_TO_JAIL - 1),
        whole("The tries in jail", start.tries, 0, JAIL_TRIES - 1 if jailed else 0),
    )


def _is_exact(model: Model, goals: int, exact: bool | None) -> bool:
    """Whether to work in fractions. A request that would not finish is refused here."""
    affordable, size = wants_exact(model, exact), size_of(model) * (2**goals - 1)
    if size > _MAX_FLOATS:
        raise TooLargeError(
            "With every=True this model would take too long. Lower hand_limit, or ask for fewer "
            "spaces."
        )
    if exact and size > _MAX_EXACT:
        raise TooLargeError(
            "With every=True, fractions for this model would take too long. Leave out exact=True "
            "to get floats."
        )
    return affordable and (bool(exact) or model.symbol is not None or size <= _EXACT_BY_DEFAULT)


def _assumptions(model: Model, origin: Token) -> list[str]:
    notes = [
        f"{model.equipment}: {model.per}s are counted up to and including the one that "
        "ends the wait. The start does not count as a landing."
    ]
    if origin.doubles:
        notes.append(f"The first turn is under way. Doubles rolled so far: {origin.doubles}.")
    if origin.tries:
        notes.append(f"Tries for doubles made so far: {origin.tries}.")
    return [*notes, *model.jail_policy(), *model.card_play(), *model.opposition(), *model.draws()]
