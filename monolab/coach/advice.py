"""The coach: try every choice on the same dice, and see which does best."""

from collections.abc import Iterator
from math import ceil, log2

from monolab._display import escape, estimated, html_note, html_table, points, text_table
from monolab._seeds import as_seed
from monolab.coach.choices import Plan, plans
from monolab.coach.evaluation import caveats
from monolab.coach.ranking import RankedChoice, Results, merits, ranked, stakes
from monolab.coach.reasons import Reasons
from monolab.coach.results import Report, Rows, classic_game, finished
from monolab.coach.threats import sample_heeding, threats
from monolab.coach.trials import OPPONENTS, TURNS_AHEAD, line, trial
from monolab.errors import BadValueError
from monolab.games.chance import derived_seed
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.values import Action

_TRIALS = 800
_FINALISTS = 3
_FEWEST_ROUNDS = 2
"""In a round, each choice is tried once against each opponent. A margin needs two of them."""
_TRIALS_IN_A_STEP = 40
_SHOWN = 6
_TALK = (
    "A reason supposes that nobody answers your card, but the chances allow for answers. They "
    "weigh a threat by Bayes' rule and that player's record, and count on nobody who was paid to "
    "hold back."
)
_WIDE = 0.08
"""Luck alone leaves no margin as wide as this among the finalists."""


class Advice(Report):
    """The `choices` that are worth weighing for `player`, the `best` first.

    `verdict` sums them up in a sentence. `too_close` says that another may be as good as the best.
    Unless something clearly beats it, the best is the plain choice.
    """

    def __init__(
        self, game: Game, choices: list[RankedChoice], outlook: str, trials: int, progress: float
    ) -> None:
        self.player, self.progress = game.seat(game.position.to_act), progress
        self.choices, self.best = tuple(choices), choices[0]
        self.too_close = any(choice.too_close for choice in choices)
        self.verdict = " ".join([str(self.best.action), *_remarks(game, choices, outlook)])
        self._is_decided = outlook != "open"
        self.assumptions = (
            f"Estimated from what {self.player} can see.",
            f"The best choices were each tried {trials:,} times on the same dice, against four "
            "kinds of bot: ordinary, cautious, strong and expert. The instant estimate judged "
            f"each trial as it went on, for {TURNS_AHEAD} turns.",
            "The ± covers the luck of those trials (95%) and the bot that disagrees most, but not "
            "every error of the estimate. A choice must win by more, or the plain one is advised.",
            "Figures for the next rolls are for no Strategy Card and full decks.",
            *([_TALK] if game.rules.extension else []),
            *caveats(game.position),
        )

    def standing(self, choice: RankedChoice) -> str:
        """How a choice compares with the advice. No plus sign shows, for it would seem better."""
        if choice is self.best:
            return "the advice"
        if choice.too_close:
            return "it depends on the opponents" if _is_disputed(choice) else "too close to call"
        if self._is_decided:
            return "it leaves you poorer"
        if -choice.change <= choice.margin:  # Against some opponents it does no harm.
            return f"{points(choice.change, 1)} points on average"
        return f"{points(choice.change, 1)} ± {100 * choice.margin:.1f} points"

    def _table(self) -> Rows:
        rows = [
            [str(choice.action), estimated(choice.chance), self.standing(choice), choice.reason]
            for choice in self.choices[:_SHOWN]
        ]
        return ["Choice", "Win chance", "Against the advice", "Why"], rows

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


def _is_disputed(choice: RankedChoice) -> bool:
    """Whether only the opponents' disagreement keeps a large difference from counting."""
    return choice.margin > _WIDE


def _remarks(game: Game, choices: list[RankedChoice], outlook: str) -> Iterator[str]:
    if len(choices) == 1:
        return
    if game.round == game.rounds:
        yield "The game ends this round, and the richest player wins."
    if outlook == "won":
        yield "You are almost sure to win, so the coach went by money."
    if outlook == "lost":
        yield "You are very unlikely to win, so the coach went by money."
    if game.question == "debt":  # The next loan will often be the one that is passed over now.
        return
    close = (each for each in choices if each.too_close and not isinstance(each.action, a.Trade))
    if rival := next(close, None):
        other = str(rival.action).removesuffix(".")
        if _is_disputed(rival):
            yield f"“{other}” does better only against some opponents."
        else:
            yield f"It is a close call: “{other}” may be as good."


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
    view, planned, heard = game.view(), plans(game), threats(game.view())
    lines = {action: [line(game, plan, o) for o in OPPONENTS] for action, plan in planned.items()}
    actions = [action for action in planned if not _is_hopeless(action, lines[action])]
    reasons, plain = Reasons(game, planned), actions[0]
    results: Results = {action: [] for action in actions}
    heats = 1 + max(0, ceil(log2(len(actions) / _FINALISTS)))
    budget = _TRIALS if len(actions) > 1 else _TRIALS // 8
    running, number = list(actions), 0
    for heat in range(heats):
        count = max(_FEWEST_ROUNDS, budget // heats // len(running) // len(OPPONENTS))
        rounds_in_a_step = max(_FEWEST_ROUNDS, _TRIALS_IN_A_STEP // len(running) // len(OPPONENTS))
        for done in range(1, count + 1):
            for kind, opponent in enumerate(OPPONENTS):
                sample = sample_heeding(view, heard, derived_seed(seed, number))
                number += 1
                for action in running:
                    results[action].append(trial(sample, lines[action][kind], opponent))
            if done % rounds_in_a_step == 0 or done == count:
                choices, progress = ranked(game, results, running, reasons), heat + done / count
                yield Advice(game, choices, stakes(results, running), number, progress / heats)
        scores = merits(results, running)
        running.sort(key=lambda action: sum(scores[action]), reverse=True)
        better = running[: max(_FINALISTS, len(running) // 2)]
        running = [action for action in actions if action in better or action == plain]


def _is_hopeless(action: Action, lines: list[Plan]) -> bool:
    """Whether it is a trade that every opponent turns down."""
    return isinstance(action, a.Trade) and all(a.REJECT in steps for steps in lines)
