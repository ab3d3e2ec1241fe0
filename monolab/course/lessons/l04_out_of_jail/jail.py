"""Rolling for doubles in jail, by the game's own rule: exact chances, play and a tree."""

import random
from dataclasses import dataclass, field
from fractions import Fraction

from monolab._display import percent
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice import OUTCOMES, RULES, new_dice
from monolab.course.activities.dice_views import bars_html, latest_html, pair_html
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.movement import Roll, Token, dice_outcomes, move, roll_of
from monolab.rules import JAIL_TRIES

FINE = "Paid the fine"
ENDINGS = [*(f"Out on try {n}" for n in range(1, JAIL_TRIES + 1)), FINE]


def ending(tries_failed: int, roll: Roll) -> str | None:
    """How this roll ends a stay in jail; None if the stay goes on."""
    left = move(RULES, Token(RULES.board.size, tries=tries_failed), roll).left_jail
    return left and (FINE if left == "fine" else ENDINGS[tries_failed])


def exact_endings() -> dict[str, Fraction]:
    """The chance of each way for a stay in jail to end."""
    chances, waiting = dict.fromkeys(ENDINGS, Fraction(0)), Fraction(1)
    for failed in range(JAIL_TRIES):
        for roll, thrown in dice_outcomes(RULES.dice):
            if end := ending(failed, roll):
                chances[end] += waiting * thrown
        waiting = 1 - sum(chances.values(), Fraction(0))
    return chances


@dataclass
class Stays:
    """One prisoner after another: how many stays had each ending, and the latest one's rolls."""

    counts: list[int] = field(default_factory=lambda: [0] * len(ENDINGS))
    rolls: list[list[int]] = field(default_factory=list)

    @property
    def ended(self) -> str | None:
        """How the latest stay ended, if it has."""
        return ending(len(self.rolls) - 1, roll_of(*self.rolls[-1])) if self.rolls else None

    def roll(self, dice: random.Random) -> None:
        if self.ended:
            self.rolls = []
        self.rolls.append([*dice.choice(OUTCOMES)])
        if ended := self.ended:
            self.counts[ENDINGS.index(ended)] += 1

    def finish(self, dice: random.Random, prisoners: int) -> None:
        goal = sum(self.counts) + prisoners
        while sum(self.counts) < goal:
            self.roll(dice)

    @property
    def summary(self) -> str:
        everyone = sum(self.counts)
        free = everyone - self.counts[ENDINGS.index(FINE)]
        return f"{free:,} of {everyone:,} rolled their way out: {percent(free / everyone, 1)}"


def stays_picture(prisoners: int) -> Picture:
    stays = Stays()
    stays.finish(new_dice(), prisoners)
    return bar_chart(
        ENDINGS,
        [count / prisoners for count in stays.counts],
        colours=[palette.BLUE] * JAIL_TRIES + [palette.ORANGE],
        title=f"Simulated prisoners. {stays.summary}",
        x_label="How the stay ends",
        y_label="Share of prisoners",
        percent=True,
        size=(7.2, 3),
    )


class Prisoners(Experiment[Stays]):
    """Stays in jail, a roll at a time or many at once."""

    repeats = (("Roll", 1), ("10 more prisoners", 10), ("100 more prisoners", 100))

    def blank(self) -> Stays:
        return Stays()

    def run(self, state: Stays, times: int) -> None:
        if times == 1:
            state.roll(self.dice)
        else:
            state.finish(self.dice, times)

    def draw(self, state: Stays) -> str:
        if state.ended == FINE:
            line = f"<b>Pay the fine of {RULES.board.jail_fine}.</b>"
        elif state.ended:
            line = "<b>Doubles: free!</b>"
        else:
            line = f"In jail. Tries left: {JAIL_TRIES - len(state.rolls)}."
        rolls = "".join(f"{pair_html(pair)}&emsp;" for pair in state.rolls)
        counts = dict(zip(ENDINGS, state.counts, strict=True))
        bars = bars_html("Prisoners with each ending", counts, 90, state.ended, width=120)
        summary = f"{state.summary}." if any(state.counts) else "&nbsp;"
        return f"{latest_html(rolls + line)}{bars}<p>{summary}</p>"


def tree_picture(success: Fraction) -> Picture:
    """The tree of a stay in jail, with each branch's chance. Each try is a step to the right."""
    across, up, down = 190, 62, 50
    painter = Painter((across * JAIL_TRIES + 130, up + down * JAIL_TRIES + 50))

    def label(text: str, x: float, y: float, width: float, fill: str, edge: str | None) -> None:
        box = Box(x - width / 2, y - 16, width, 32)
        painter.rect(box, fill, edge, radius=7)
        painter.words(text, box.inset(3), 15)

    nodes = [("In jail", 62, up + 24, palette.GREY)]
    for failed in range(JAIL_TRIES):
        _, x, y, _ = nodes[-1]
        missed = (FINE, palette.ORANGE) if failed == JAIL_TRIES - 1 else ("Still in", palette.GREY)
        for share, drop, (text, colour) in (
            (success, -up, (ENDINGS[failed], palette.GREEN)),
            (1 - success, down, missed),
        ):
            painter.line([(x, y), (x + across, y + drop)], palette.MUTED, 1.5)
            label(str(share), x + across / 2, y + drop / 2, 36, palette.WHITE, None)
            nodes.append((text, x + across, y + drop, colour))
    for text, x, y, colour in nodes:
        label(text, x, y, 116, palette.mix(palette.WHITE, colour, 0.2), colour)
    return as_picture(
        painter,
        f"A tree of {JAIL_TRIES} tries for doubles. At each try, a branch with chance {success} "
        f"leads out, and a branch with chance {1 - success} leads to the next try. After the last "
        "try, it leads to the fine.",
    )
