"""`simulate`: checking the request, and playing the games."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from monolab._checks import flag, whole
from monolab._display import is_watched
from monolab._seeds import as_seed
from monolab.errors import BadValueError, TooLargeError
from monolab.odds.model.hands import numbering_for
from monolab.odds.model.limits import MAX_FLOATS, likely_hand, size_of
from monolab.odds.model.options import Chance, Jail, Model, Per, Supply, checked_model
from monolab.odds.model.play_table import Plan, counts_down
from monolab.odds.model.stepper import stepper_for
from monolab.odds.simulation.cards import Chooser, Countdown, Questions, choices_for
from monolab.odds.simulation.many_tokens import ManyTokens, ManyTokensEarning, ManyTokensWithDecks
from monolab.odds.simulation.move_arrays import MoveArrays, tables_for
from monolab.odds.simulation.result import Run, Simulation
from monolab.odds.simulation.tally import BATCHES, Tally
from monolab.odds.simulation.warm_up import ROLL_CHANCE, WarmUp, model_warm_up, real_warm_up
from monolab.odds.steps import Steps, finished, finished_with_bar
from monolab.rules import Rules
from monolab.strategy import Steering, Strategy

MAX_ROLLS = 10**9
MAX_ASKED_ROLLS = 10**7

_FEWEST_GAMES, _MOST_GAMES = 1024, 8192
_LONG_RUN, _LONG_ASKED_RUN = 2 * 10**7, 10**5


def simulate(
    rules: Rules | None = None,
    *,
    rolls: int = 1_000_000,
    seed: int | None = None,
    real_decks: bool = False,
    jail: Jail = "pay",
    per: Per = "roll",
    strategy: Strategy | None = None,
    supply: Supply = None,
    countered: Chance = 0,
    opponent: Strategy | None = None,
    first_rolls: int | None = None,
    progress: bool | Callable[[float], object] | None = None,
) -> Simulation:
    """Estimate the landing odds by throwing dice and drawing cards.

    - `rolls`: how many rolls to count, up to a billion.
    - `seed`: the same seed gives the same dice. Left out, it is new each time.
    - `real_decks`: shuffle each deck once and let it cycle, as in a game, and play from a real
      hand, so the only `supply` that goes with it is "earned". Otherwise the simulation makes the
      same assumptions as `landing_odds`.
    - `first_rolls`: play games of this many rolls from Go. Left out, they last 40 rolls with earned
      cards, and otherwise estimate the long run.
    - `progress`: whether to show a bar, or a function to call with the share done. Left out, a
      long run shows a bar in a notebook or a terminal.

    The other options are those of `landing_odds`.

    >>> result = simulate(rolls=100_000, seed=1)
    >>> low, high = result.interval("orange")
    >>> low < 0.0881 < high, sum(result.counts.values())
    (True, 100000)
    """
    rolls, seed = whole("rolls", rolls, 1, MAX_ROLLS), as_seed(seed)
    real_decks = flag("real_decks", real_decks)
    if progress is not None and not callable(progress):
        progress = flag("progress", progress)
    model = checked_model(
        rules,
        jail=jail,
        per=per,
        strategy=strategy,
        supply=supply,
        countered=countered,
        opponent=opponent,
        first_rolls=first_rolls,
    )
    steps = simulation_in_steps(model, rolls, seed, real_decks)
    if callable(progress):
        return finished(steps, progress)
    is_long = rolls > (_LONG_ASKED_RUN if _asks(model, real_decks) else _LONG_RUN)
    if progress or (progress is None and is_long and is_watched()):
        return finished_with_bar(steps, wait=0 if progress else 1)
    return finished(steps)


def simulation_in_steps(model: Model, rolls: int, seed: int, real_decks: bool) -> Steps[Simulation]:
    """The simulation of a `checked_model`, as a job of about 100 steps."""
    asks = _asks(model, real_decks)
    if asks and rolls > MAX_ASKED_ROLLS:
        raise TooLargeError(
            "With real decks or earned cards, a strategy of your own is asked on every roll, so "
            f"rolls must be at most {MAX_ASKED_ROLLS:,}."
        )
    if real_decks:
        _check_real(model)
    else:
        _check_modelled(model)

    stepper, rng = stepper_for(model), np.random.default_rng(seed)
    tables = tables_for(stepper)
    yield 0.0
    kind = ManyTokensEarning if model.earned else ManyTokens
    chooser = _chooser(model, tables, real_decks)
    yield 0.0
    start = partial(ManyTokensWithDecks if real_decks else kind, model, tables, chooser, rng=rng)
    if model.first_rolls:
        warm_up, games = WarmUp(), math.ceil(rolls / model.first_rolls)
        rounds = _short_games(start, rolls, model.first_rolls, rng)
    else:
        if real_decks:
            warm_up = real_warm_up(model.rules)
        else:
            warm_up = model_warm_up(stepper, model.supply, model.per, rolls)
        affordable = min(rolls // (4 * warm_up.rounds + 1), _MOST_GAMES)
        games = min(rolls, max(affordable, BATCHES if asks else _FEWEST_GAMES))
        rounds = _long_games(start(games), rolls, warm_up.rounds)

    tally, done = Tally(tables, model.deck), 0
    for walkers, counted in rounds:
        tally.add(walkers, counted)
        before, done = done, done + counted
        if 100 * done // rolls > 100 * before // rolls:
            yield done / rolls
    if model.rules.strategy_deck and not (real_decks or model.holds_hand):
        tally.draw_for_salaries(rng)
    return Simulation(Run(model, real_decks, rolls, seed, games, warm_up), tally)


def _asks(model: Model, real_decks: bool) -> bool:
    """Whether the strategy is called on every roll."""
    is_tabled = isinstance(model.strategy, Steering | None) or counts_down(model)
    return (real_decks or model.earned) and not is_tabled


def _chooser(model: Model, tables: MoveArrays, real_decks: bool) -> Chooser | None:
    if isinstance(model.strategy, Plan) and counts_down(model):
        return Countdown(tables, model.strategy)
    if _asks(model, real_decks):
        return Questions(tables)
    limit = None if real_decks else model.rules.hand_limit
    return choices_for(tables, limit) if model.strategy else None


def _not_real(option: str) -> BadValueError:
    return BadValueError(
        f"{option} cannot go with real_decks=True, where the only Strategy Cards played are those "
        f"that the one player has drawn. Leave out {option} or real_decks."
    )


def _check_real(model: Model) -> None:
    if model.supply is not None:
        raise _not_real("supply")
    if model.countered or model.opponent:
        raise _not_real("countered" if model.countered else "opponent")


def _check_modelled(model: Model) -> None:
    if model.symbol is not None:
        raise BadValueError(
            "A simulation needs supply as a number, such as 0.5. For a formula, use "
            "ml.landing_odds."
        )
    if model.earned and likely_hand(model) > numbering_for(model.deck.kinds).base // 4:
        raise TooLargeError(
            "A game this long earns too many cards with this board and deck. Lower first_rolls, "
            "or add real_decks=True."
        )
    if not model.earned and size_of(model) > MAX_FLOATS:
        raise TooLargeError(
            f"This model counts as {size_of(model):,} states, and the limit is {MAX_FLOATS:,}. "
            "Lower hand_limit, or add real_decks=True, which takes any hand limit."
        )


def _long_games(walkers: ManyTokens, rolls: int, warm_up: int) -> Iterator[tuple[ManyTokens, int]]:
    """After each round: the games, and how many of their rolls count."""
    for _ in range(warm_up):
        if isinstance(walkers, ManyTokensWithDecks):
            walkers.roll()
        else:
            walkers.roll_most(ROLL_CHANCE)
    for left in range(rolls, 0, -walkers.games):
        walkers.roll()
        yield walkers, min(left, walkers.games)


def _short_games(
    start: Callable[[int], ManyTokens], rolls: int, length: int, rng: np.random.Generator
) -> Iterator[tuple[ManyTokens, int]]:
    """The same for games of one length.

    If the rolls do not divide into whole games, a random choice of the last game's rolls is left
    out. Cutting that game short would favour the early rolls.
    """
    for left in range(rolls, 0, -length * _MOST_GAMES):
        walkers = start(min(math.ceil(left / length), _MOST_GAMES))
        for left_out in (rng.permutation(length) < walkers.games * length - left).tolist():
            walkers.roll()
            yield walkers, walkers.games - left_out
