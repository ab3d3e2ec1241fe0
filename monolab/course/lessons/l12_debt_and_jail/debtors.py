"""Two players of Monopoly Revised with equal debts: one steady income, and one risky."""

from dataclasses import dataclass, replace

import ipywidgets

from monolab._display import counted, escape
from monolab.course.activities.activity import Activity
from monolab.course.lesson import Lesson
from monolab.drawing.board.revised_table import paint_table, table_picture
from monolab.drawing.primitives.picture import Picture
from monolab.games.chance import Chance
from monolab.games.revised import Portfolio, RevisedGame, load_settings
from monolab.games.revised.arithmetic import FIRST_PRICE_LEVEL
from monolab.games.revised.position import Account
from monolab.games.revised.settings import Effect
from monolab.games.revised.table import table_of
from monolab.widgets.base import LiveCanvas, classed

RULES = load_settings()
PLAYERS = {
    "Stella": Portfolio(["Corner Shop", "Toll Bridge"]),
    "Rex": Portfolio(["Corner Shop", "Gold Mine"]),
}
STELLA, REX = PLAYERS.values()
DEBT, PRICE_LEVEL, TURNS = 700, 2, 10
KEY = "table"

_BANK = 10_000
"""More than any run's charges, so that the game never ends early."""
_BLANK = Effect("Blank card", "charge")
_SETTINGS = replace(
    RULES,
    price_rise=0,
    effects=tuple(card if card.kind == "charge" else _BLANK for card in RULES.effects),
)
_START = replace(
    RevisedGame([*PLAYERS], _SETTINGS, seed=0, rounds=TURNS).position,
    accounts=tuple(Account(tuple(one.holdings), one.limit, DEBT) for one in PLAYERS.values()),
    level=PRICE_LEVEL * FIRST_PRICE_LEVEL,
    bank=_BANK,
    full_bank=_BANK,
)


class Run:
    """A real game in which nobody buys, prices stay put, and every card but a charge is blank.

    `jailed_on` has, for each player who has been over the limit, the first turn on which they were.
    """

    def __init__(self, seed: int) -> None:
        self.game = RevisedGame.from_position(replace(_START, chance=Chance(seed)))
        self.rolls = 0
        self.jailed_on: dict[str, int] = {}

    @property
    def rolls_left(self) -> int:
        return TURNS * len(PLAYERS) - self.rolls

    def roll(self, times: int) -> "Run":
        """Play so many turns, of each player in order, or as many as are left."""
        game = self.game
        for _ in range(min(times, self.rolls_left)):
            if self.rolls:
                game.play("end_turn")
            game.play("roll")
            turn, seat = divmod(self.rolls, len(PLAYERS))
            if game.position.accounts[seat].jailed_for_debt:
                self.jailed_on.setdefault(game.players[seat], turn + 1)
            self.rolls += 1
        return self

    def finish(self) -> "Run":
        return self.roll(self.rolls_left)


@dataclass
class Runs:
    """The run on the table, and how many of the `finished` ones took each player to jail."""

    seed: int
    jailed: list[int]
    rolls: int = 0
    finished: int = 0


def told(runs: Runs) -> str:
    """The student's tally, in a sentence."""
    stella, rex = runs.jailed
    return (
        f"In your {counted(runs.finished, 'run')} of {TURNS} turns, Stella went to jail in "
        f"{stella} and Rex in {rex}."
    )


class TwoDebtors(Activity[Runs]):
    """The game's own table, at which the student rolls for Stella and for Rex."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.canvas, self.says = LiveCanvas(), ipywidgets.HTML(_dom_classes=["ml-live"])
        self.buttons = [
            self.action("", lambda: self._roll(1), button_style="primary"),
            self.action(f"Play to turn {TURNS}", lambda: self._roll(TURNS * len(PLAYERS))),
        ]
        self.fill(classed("ml-row", self.buttons), self.canvas, self.says)
        self.keep_in(lesson, KEY)

    def blank(self) -> Runs:
        return Runs(self.dice.randrange(10**9), [0] * len(PLAYERS))

    @property
    def run(self) -> Run:
        return Run(self.state.seed).roll(self.state.rolls)

    def _roll(self, times: int) -> None:
        state = self.state
        if not self.run.rolls_left:
            state.seed, state.rolls = self.blank().seed, 0
        run = self.run.roll(times)
        state.rolls = run.rolls
        if not run.rolls_left:
            state.finished += 1
            for seat, name in enumerate(PLAYERS):
                state.jailed[seat] += name in run.jailed_on

    def show(self) -> None:
        run = self.run
        to_roll = [*PLAYERS][run.rolls % len(PLAYERS)]
        self.buttons[0].description = f"Roll for {to_roll}" if run.rolls_left else "Start a new run"
        self.canvas.show(paint_table(table_of(run.game), market=False))
        lines = [_last_turn(run), *(_standing(run, name) for name in PLAYERS)]
        lines += [told(self.state)] if self.state.finished else []
        self.says.value = "".join(f"<p>{escape(line)}</p>" for line in lines)

    def picture(self) -> Picture:
        return table_picture(table_of(self.run.game))


def _last_turn(run: Run) -> str:
    if not (draw := run.game.draw):
        return "No dice yet."
    name, money = run.game.players[draw.player], RULES.money
    income = sum(throw.paid for throw in run.game.accounts[draw.player].throws)
    return (
        f"Turn {run.game.round}: {name} earns {money(income)}, and is charged {money(draw.charge)}."
    )


def _standing(run: Run, name: str) -> str:
    owes = RULES.money(run.game.accounts[run.game.players.index(name)].debt)
    if turn := run.jailed_on.get(name):
        return f"{name} owes {owes}, and went to jail on turn {turn}."
    return f"{name} owes {owes}."
