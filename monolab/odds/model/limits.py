"""How large a model may be, and whether it is solved in fractions. Both are settled at once."""

import math
from bisect import bisect
from dataclasses import replace

from monolab._checks import flag
from monolab.board.loops import has_paying_loop
from monolab.dice import highest_total, mean_total
from monolab.errors import BadValueError, TooLargeError
from monolab.movement import dice_outcomes
from monolab.odds.model.options import Model
from monolab.odds.model.play_table import counts_down, is_asked

# Sizes count states for two six-sided dice. Bigger dice count for more.
EXACT_BY_DEFAULT = 2_000
MAX_EXACT = 4_500
MAX_FLOATS = 60_000
MAX_FORMULA_STATES = 180
MAX_FORMULA_ROLLS = 40
MAX_ROLLS_TIMES_STATES = 5 * 10**7

# With earned cards, a size counts every hand that a game is likely to reach.
MAX_EARNED = 2_500_000
MAX_EARNED_ASKED = 650_000
EARNED_EXACT_BY_DEFAULT = 60_000
MAX_EARNED_EXACT = 400_000
MAX_EARNED_ROLLS = 1_000
MAX_ERROR = 1e-6
_QUICK_EARNED = 500_000
_GROWTH_BY_DEFAULT, _MAX_GROWTH = 1.5 * 10**8, 10**9
_MAX_COUNTED_DOWN = 10**7

_SIMULATE = "estimate the odds with ml.simulate, which takes the same options"
_SMALLER_DECK = "a deck with fewer kinds of card or fewer cards drawn"
_SHORTEN = f"Lower first_rolls, or {_SIMULATE}."


def size_of(model: Model, cards: int | None = None) -> int:
    """How large the model counts as, known before any of it is built.

    `cards` is the largest hand: left out, the hand limit, or a large one for a game this long.
    """
    if cards is None:
        cards = likely_hand(model) if model.earned else model.rules.hand_limit or 0
    states = 3 * model.rules.board.size * math.comb(cards + len(model.deck.kinds), cards)
    return states * max(len(dice_outcomes(model.rules.dice)), 15) // 15


def likely_hand(model: Model) -> int:
    """The cards that a player draws in the first rolls, by the mean roll, with a few to spare."""
    laps = (model.first_rolls or 0) * mean_total(model.rules.dice) / model.rules.board.size
    spare = max(2, len(model.deck.kinds) - 2)  # With more kinds, more hands come of a lucky game.
    return model.deck.dealt + model.deck.per_salary * (math.ceil(laps) + spare)


def _largest_hand(model: Model) -> int:
    """The same if every roll is a high one, or ends on a card that leads to Go."""
    laps = max(1, highest_total(model.rules.dice) / model.rules.board.size)
    return model.deck.dealt + model.deck.per_salary * math.ceil((model.first_rolls or 0) * laps)


def may_drop(model: Model) -> float:
    """The chance that a model with earned cards may leave out, over all of its rolls."""
    is_quick = size_of(model) <= _QUICK_EARNED and not is_asked(model)
    return 0.9 * (MAX_ERROR / 100 if is_quick else MAX_ERROR)


def wants_exact(model: Model, exact: bool | None) -> bool:
    """Whether to work exactly. A request that would not finish is refused here."""
    exact = None if exact is None else flag("exact", exact)
    if model.earned:
        return _earned_wants_exact(model, exact)
    size, rolls = size_of(model), model.first_rolls or 0
    if model.symbol is not None:
        _check_formulas(model, exact)
        return True
    if size > MAX_FLOATS:
        raise TooLargeError(
            f"This model counts as {size:,} states, and the limit is {MAX_FLOATS:,}. Lower "
            "hand_limit or drop it, use a deck with fewer kinds of card, or estimate the odds "
            "with ml.simulate(..., real_decks=True)."
        )
    most = _MAX_COUNTED_DOWN if counts_down(model) else MAX_ROLLS_TIMES_STATES
    if size * rolls > most:
        raise TooLargeError(
            f"For this model first_rolls can be at most {most // size:,}. "
            "Leave it out to get the long run, which by then is almost the same."
        )
    growth = _growth(size, rolls)
    if counts_down(model):
        growth *= 20
    if exact and (size > MAX_EXACT or growth > _MAX_GROWTH):
        smaller = "first_rolls" if size <= MAX_EXACT else "hand_limit"
        raise TooLargeError(
            "Exact fractions for this model would take too long. Leave out exact=True to get "
            f"floats, good to about 12 places, or lower {smaller}."
        )
    return size <= EXACT_BY_DEFAULT and growth <= _GROWTH_BY_DEFAULT if exact is None else exact


def _growth(size: int, rolls: int) -> int:
    """The work of exact fractions, which each roll makes longer."""
    return size * rolls * (100 + rolls)


def _check_formulas(model: Model, exact: bool | None) -> None:
    if exact is False:
        raise BadValueError("Formulas are always exact. For floats, give supply as a number.")
    if counts_down(model):
        raise BadValueError(
            "A strategy that counts the rolls left has no formula. Give supply as a number."
        )
    most_spaces = MAX_FORMULA_STATES // 3
    if (model.first_rolls or 0) > MAX_FORMULA_ROLLS or model.rules.board.size > most_spaces:
        raise TooLargeError(
            f"Formulas need a board of at most {most_spaces} spaces and first_rolls of at most "
            f"{MAX_FORMULA_ROLLS}. Give supply as a number, such as 0.5."
        )


def _most_earned(model: Model) -> int:
    return MAX_EARNED_ASKED if is_asked(model) else MAX_EARNED


def _earned_wants_exact(model: Model, exact: bool | None) -> bool:
    if (model.first_rolls or 0) > (most := most_rolls(model)):
        own = " for a strategy of your own" if is_asked(model) else ""
        if not most:
            raise TooLargeError(
                f"With earned cards, this deck and these dice make too many hands{own}. Use "
                f"{_SMALLER_DECK}, a hand limit or a supply, or {_SIMULATE}."
            )
        raise TooLargeError(
            f"With earned cards, first_rolls can be at most {most:,}{own} on this board, because "
            f"the hands grow too many. For a longer game, use {_SMALLER_DECK}, or {_SIMULATE}."
        )
    size = size_of(model, _largest_hand(model))
    has_end = not has_paying_loop(model.rules.board)
    growth = _growth(size, model.first_rolls or 0)
    if exact and not (has_end and size <= MAX_EARNED_EXACT and growth <= _MAX_GROWTH):
        raise TooLargeError(
            "Exact fractions with earned cards would take too long for so many hands. Leave out "
            f"exact=True to get floats, proven to be within {MAX_ERROR:g}"
            f"{', or lower first_rolls' if has_end else ''}."
        )
    is_quick = size <= EARNED_EXACT_BY_DEFAULT and growth <= _GROWTH_BY_DEFAULT
    return has_end and is_quick if exact is None else exact


def most_rolls(model: Model) -> int:
    """The longest game with earned cards that is not too large."""
    lengths = range(1, MAX_EARNED_ROLLS + 1)
    return bisect(
        lengths, _most_earned(model), key=lambda n: size_of(replace(model, first_rolls=n))
    )


def check_by_roll(model: Model) -> None:
    """Refuse to list the odds of each roll if there is no last one, or there are too many."""
    if model.first_rolls is None:
        raise BadValueError(
            "These odds are for the long run. To follow a game roll by roll, ask for its length, "
            "such as first_rolls=40."
        )
    if size_of(model) * model.first_rolls > _MAX_COUNTED_DOWN:
        most = _MAX_COUNTED_DOWN // size_of(model)
        raise TooLargeError(
            f"To list each roll of this model, first_rolls can be at most {most:,}."
        )


def check_states(states: int, model: Model, advice: str = _SHORTEN) -> None:
    """Stop a game in which cards or a strategy earn far more salaries than the dice would."""
    if states > (3 * MAX_EARNED_ASKED if is_asked(model) else 1.5 * MAX_EARNED):
        raise TooLargeError(f"The hands grow too many here. {advice}")


def check_error(bound: float, advice: str = f"Instead, {_SIMULATE}.") -> None:
    """Refuse a result that left out too much, as it may if cards lead round and round past Go."""
    if bound > MAX_ERROR:
        raise TooLargeError(f"On this board a roll can earn too many cards. {advice}")
