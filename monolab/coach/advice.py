"""The coach: try every choice on the same dice, and see which does best."""

import statistics
from collections.abc import Iterator
from math import ceil, log2
from typing import NamedTuple

from monolab._display import escape, estimated, html_note, html_table, points, text_table
from monolab._seeds import as_seed
from monolab.coach.choices import Plan, plans
from monolab.coach.evaluation import caveats
from monolab.coach.reasons import Reasons
from monolab.coach.results import Report, Rows, classic_game, finished
from monolab.coach.trials import OPPONENTS, TURNS_AHEAD, line, trial
from monolab.errors import BadValueError
from monolab.games.chance import derived_seed
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.values import Action

_TRIALS = 1000
_FINALISTS = 3
_FEWEST_ROUNDS = 2
"""In a round, each choice is tried once against each opponent."""
_TRIALS_IN_A_STEP = 40
_TRIFLE = 0.0005
"""A change that would be shown as 0.0 points."""
_SHOWN = 6
_Z = statistics.NormalDist().inv_cdf(0.975)

Results = dict[Action, list[float]]
"""Each choice's trials, against the opponents in rotation."""


class RankedChoice(NamedTuple):
    """One choice, and the `chance` of winning after it.

    `change` is that chance less the best choice's, give or take `margin`, which covers the luck of
    the trials and the opponents' disagreement. If that reaches 0, the two are `too_close` to call.
    """

    action: Action
    chance: float
    change: float
    margin: float
    too_close: bool
    reason: str


class Advice(Report):
    """The `choices` that are worth weighing for `player`, the `best` first.

    `verdict` sums them up in a sentence. `too_close` says that another may be as good as the best.
    Unless something clearly beats it, the best is the plain choice.
    """

    def __init__(
        self, game: Game, choices: list[RankedChoice], trials: int, progress: float
    ) -> None:
        self.player, self.progress = game.seat(game.position.to_act), progress
        self.choices, self.best = tuple(choices), choices[0]
        self.too_close = any(choice.too_close for choice in choices)
        self.verdict = str(self.best.action)
        if self.too_close:
            rival = str(choices[1].action).removesuffix(".")
            self.verdict += f" It is a close call: “{rival}” may be as good."
        self.assumptions = (
            f"Estimated from what {self.player} can see.",
            f"The best choices were each tried {trials:,} times on the same dice, against four "
            "kinds of bot: ordinary, cautious, strong and expert. After "
            f"{TURNS_AHEAD} turns, the instant estimate judged the result.",
            "The ± covers the luck of those trials (95%) and the bot that disagrees most, but not "
            "the estimate's errors. Unless a choice wins by more, the advice is the plain one.",
            "Figures for the next rolls are for no Strategy Card and full decks.",
            *caveats(game.position),
        )

    def _table(self) -> Rows:
        rows = [
            [
                str(choice.action),
                estimated(choice.chance),
                _change(choice, self.best),
                choice.reason,
            ]
            for choice in self.choices[:_SHOWN]
        ]
        return ["Choice", "Win chance", "Change in points", "Why"], rows

    def _notes(self) -> tuple[str, ...]:
        more = len(self.choices) - _SHOWN
        return (
            (f"The other {more} are in .choices.", *self.assumptions)
            if more > 0
            else self.assumptions
        )

    def __repr__(self) -> str:
        head, rows = self._table()
        top, *lines = text_table(head[:-1], [row[:-1] for row in rows]).splitlines()
        explained = [f"{line}\n    {row[-1]}" for line, row in zip(lines, rows, strict=True)]
        return "\n".join([f"{self.player}: {self.verdict}", top, *explained, *self._notes()])

    def _repr_html_(self) -> str:
        verdict = f"<p><b>{escape(self.player)}: {escape(self.verdict)}</b></p>"
        return verdict + html_table(*self._table(), left=(0, 3)) + html_note(*self._notes())


def _change(choice: RankedChoice, best: RankedChoice) -> str:
    if choice is best:
        return "advised"
    if choice.too_close:  # A plus sign would read as beating the advice.
        return "too close to call"
    return f"{points(choice.change, 1)} ± {100 * choice.margin:.1f}"


def advise(game: Game, *, seed: int | None = 1, progress: bool | None = None) -> Advice:
    """The choices of the open decision, best first, each with its chance of winning and a reason.

    It knows only what the player to act knows. Every choice is tried on the same imagined dice
    and hands, so that luck mostly cancels out of the comparison.

    >>> game = Game(["Ada", "Ben"], position={"owners": {16: "Ada", 18: "Ada"}, "tokens": {0: 15}})
    >>> game.play(a.EnterDice(1, 3))
    >>> advise(game).choices[-1].change < 0
    True
    """
    return finished(advice_steps(game, seed=seed), progress)


def advice_steps(game: Game, *, seed: int | None = 1) -> Iterator[Advice]:
    """`advise` a few trials at a time. Each step gives the advice so far."""
    game = classic_game(game, "advise")
    if game.over:
        raise BadValueError(f"There is nothing left to decide: {game.prompt} Try the review.")
    return _race(game.copy(), as_seed(seed))


def _race(game: Game, seed: int) -> Iterator[Advice]:
    """Try all the choices, then go on with the better half, and so on."""
    view, planned = game.view(), plans(game)
    lines = {action: [line(game, plan, o) for o in OPPONENTS] for action, plan in planned.items()}
    actions = [action for action in planned if not _is_hopeless(action, lines[action])]
    reasons, plain = Reasons(game, planned), actions[0]
    results: Results = {action: [] for action in actions}
    heats = 1 + max(0, ceil(log2(len(actions) / _FINALISTS)))
    budget = _TRIALS if len(actions) > 1 else _TRIALS // 8
    running, number = list(actions), 0
    for heat in range(heats):
        count = max(_FEWEST_ROUNDS, budget // heats // len(running) // len(OPPONENTS))
        rounds_in_a_step = max(1, _TRIALS_IN_A_STEP // len(running) // len(OPPONENTS))
        for done in range(1, count + 1):
            for kind, opponent in enumerate(OPPONENTS):
                sample = view.sample(derived_seed(seed, number))
                number += 1
                for action in running:
                    results[action].append(trial(sample, lines[action][kind], opponent))
            if done % rounds_in_a_step == 0 or done == count:
                ranked = _ranked(results, running, reasons, usual=game.legal()[0])
                yield Advice(game, ranked, number, (heat + done / count) / heats)
        running.sort(key=lambda action: sum(results[action]), reverse=True)
        better = running[: max(_FINALISTS, len(running) // 2)]
        running = [action for action in actions if action in better or action == plain]


def _is_hopeless(action: Action, lines: list[Plan]) -> bool:
    """Whether it is a trade that every opponent turns down."""
    return isinstance(action, a.Trade) and all(a.REJECT in steps for steps in lines)


def _compared(mine: list[float], theirs: list[float]) -> tuple[float, float]:
    """The mean gain of one choice over another on the samples that they share, and its margin.

    The margin is a 95% interval, plus the distance to the opponent who disagrees most. As much of
    the opponents' disagreement as luck would explain is left out of that.
    """
    gaps = [one - other for one, other in zip(mine, theirs, strict=False)]
    change, kinds = statistics.fmean(gaps), len(OPPONENTS)
    error = _variance(gaps) / len(gaps)
    by_opponent = [statistics.fmean(gaps[kind::kinds]) for kind in range(kinds)]
    dissent = change - min(by_opponent) if change > 0 else max(by_opponent) - change
    spread = _variance(by_opponent)
    real = 1 - kinds * error / spread if spread > kinds * error else 0
    return change, _Z * error**0.5 + real * dissent


def _variance(values: list[float]) -> float:
    mean = statistics.fmean(values)
    return sum([(value - mean) ** 2 for value in values]) / (len(values) - 1)


def _recommended(results: Results, running: list[Action]) -> Action:
    """The best of those that clearly beat the plain choice, which is first, or else that one."""
    plain, gains = running[0], {}
    for action in running[1:]:
        change, margin = _compared(results[action], results[plain])
        if change > margin + _TRIFLE:
            gains[action] = change
    return max(gains, key=gains.__getitem__, default=plain)


def _ranked(
    results: Results, running: list[Action], reasons: Reasons, usual: Action
) -> list[RankedChoice]:
    """The advice first, and then each other choice against it."""
    best = _recommended(results, running)
    top, others = statistics.fmean(results[best]), []
    for action, found in results.items():
        if action != best:
            change, margin = _compared(found, results[best])
            margin = max(margin, change)  # It may have led on a few samples, or with one opponent.
            too_close = -change <= margin + _TRIFLE
            chance, why = min(1.0, max(0.0, top + change)), reasons.against(action, best, too_close)
            others.append(RankedChoice(action, chance, change, margin, too_close, why))
    others.sort(key=lambda choice: (not choice.too_close, -choice.change))
    rivals = [choice.action for choice in others]
    rival = usual if usual in rivals else next(iter(rivals), None)
    why = reasons.for_best(best, rival, any(choice.too_close for choice in others))
    return [RankedChoice(best, top, 0.0, 0.0, False, why), *others]
