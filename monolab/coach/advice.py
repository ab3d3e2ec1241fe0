"""The coach: try every choice on the same dice, and see which does best."""

import statistics
from collections.abc import Iterator
from math import ceil, log2
from typing import NamedTuple

from monolab._display import escape, estimated, html_note, html_table, listed, points, text_table
from monolab._seeds import as_seed
from monolab.coach.estimate.settling import chances_in
from monolab.coach.evaluation import caveats
from monolab.coach.expert import ExpertBot
from monolab.coach.reasons import reason
from monolab.coach.results import Report, Rows, classic_game, finished
from monolab.errors import BadValueError
from monolab.games.bots import run_bots
from monolab.games.chance import derived_seed
from monolab.games.classic import Bot, Game, StrongBot
from monolab.games.classic import actions as a
from monolab.games.values import Action

TURNS_AHEAD = 20
"""Bots play each trial on for this many turns, and then the instant estimate takes over."""
_TRIALS = 1000
_FINALISTS = 3
_FEWEST_EACH = 8
_TRIALS_IN_A_STEP = 40
_SHOWN = 6
_Z = statistics.NormalDist().inv_cdf(0.975)
_BOT = Bot()


class RankedChoice(NamedTuple):
    """One choice, and the `chance` of winning after it.

    `change` is that chance less the best choice's, give or take `margin` (a 95% interval). If the
    interval reaches 0, the two are `too_close` to call.
    """

    action: Action
    chance: float
    change: float
    margin: float
    too_close: bool
    reason: str


class Advice(Report):
    """The `choices` that are open to `player`, the `best` first.

    `verdict` sums them up in a sentence. `too_close` says that another may be as good as the best.
    """

    def __init__(
        self, game: Game, choices: list[RankedChoice], trials: int, progress: float
    ) -> None:
        self.player, self.progress = game.seat(game.position.to_act), progress
        self.choices, self.best = tuple(choices), choices[0]
        rivals = [choice for choice in choices[1:] if choice.too_close]
        self.too_close = bool(rivals)
        if rivals:
            named = listed(f"“{str(c.action).removesuffix('.')}”" for c in (self.best, rivals[0]))
            self.verdict = f"Too close to call between {named}."
        else:
            self.verdict = str(self.best.action)
        self.assumptions = (
            f"Estimated from what {self.player} can see.",
            f"The best choices were each tried {trials:,} times on the same dice. The standard "
            f"bot played on for everyone for {TURNS_AHEAD} turns, and the instant estimate "
            "judged the result.",
            f"In any auction or trade, the expert bot first acted for {self.player}, and the "
            "strong bot for the others.",
            "The ± is a 95% interval for the luck of those trials, not for the estimate's errors.",
            "The fractions are exact, for a roll with no Strategy Card and full decks.",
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
        return "best"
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
    view, actions = game.view(), game.actions
    reasons = {action: reason(game, action) for action in actions}
    lines = {action: _line(game, action) for action in actions}
    results: dict[Action, list[float]] = {action: [] for action in actions}
    heats = 1 + max(0, ceil(log2(len(actions) / _FINALISTS)))
    budget = _TRIALS if len(actions) > 1 else _TRIALS // 8
    running, number = list(actions), 0
    for heat in range(heats):
        count = max(_FEWEST_EACH, budget // heats // len(running))
        samples_in_a_step = max(2, _TRIALS_IN_A_STEP // len(running))
        for done in range(1, count + 1):
            sample = view.sample(derived_seed(seed, number))
            number += 1
            for action in running:
                results[action].append(_trial(sample, lines[action]))
            if done % samples_in_a_step == 0 or done == count:
                ranked = _ranked(results, running, reasons)
                yield Advice(game, ranked, number, (heat + done / count) / heats)
        running.sort(key=lambda action: sum(results[action]), reverse=True)
        better = running[: max(_FINALISTS, len(running) // 2)]
        running = [action for action in actions if action in better or action == actions[0]]


def _line(game: Game, action: Action) -> list[Action]:
    """A choice, and the bids and answers that settle it. No dice or hand has a part in those."""
    seat, question, line = game.position.to_act, game.question, [action]
    if question not in ("roll", "manage", "buy", "bid") or action in (a.ROLL, a.DONE):
        return line
    game = game.view().sample(0)
    game.play(action)
    while game.question in ("buy", "bid", "place", "trade", "lift"):
        bot = ExpertBot() if game.to_act == seat else StrongBot()
        line.append(bot.choose(game.view()))
        game.play(line[-1])
    # Bot must not add moves of its own, which the choice to roll at once would not get.
    if question in ("roll", "manage"):
        line.append(a.ROLL if question == "roll" else a.DONE)
    return line


def _trial(sample: Game, line: list[Action]) -> float:
    """The chance of winning after a choice, on one sample's dice."""
    game = Game.from_position(sample.position)
    for action in line:
        game.play(action)
    run_bots(game, [_BOT] * len(game.players), until_turn=sample.turn + TURNS_AHEAD)
    return chances_in(game.position)[sample.position.to_act]


def _ranked(
    results: dict[Action, list[float]], running: list[Action], reasons: dict[Action, str]
) -> list[RankedChoice]:
    """Each choice against the best of those still running, on the samples that they share."""
    best = max(running, key=lambda action: sum(results[action]))
    top = statistics.fmean(results[best])
    choices = []
    for action, found in results.items():
        gaps = [mine - theirs for mine, theirs in zip(found, results[best], strict=False)]
        change = statistics.fmean(gaps)
        variance = sum([(gap - change) ** 2 for gap in gaps]) / (len(gaps) - 1)
        margin = _Z * (variance / len(gaps)) ** 0.5
        change = min(0.0, change)  # One that dropped out may have led on its few samples.
        too_close = action != best and -change <= margin
        chance = max(0.0, top + change)
        choices.append(RankedChoice(action, chance, change, margin, too_close, reasons[action]))
    return sorted(choices, key=lambda choice: (choice.action != best, -choice.change))
