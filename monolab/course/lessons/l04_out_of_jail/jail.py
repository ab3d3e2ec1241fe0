"""Rolling for doubles in jail, by the game's own rule: exact chances, play and a tree."""

import random
from collections import Counter
from fractions import Fraction

from monolab._display import percent
from monolab.course.activities.dice import RULES, Pair, doubles, new_dice, throws
from monolab.course.activities.dice_views import Experiment, bars_html, pair_html
from monolab.drawing.charts.plots import bar_chart, new_axes
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.movement import Roll, Token, dice_outcomes, move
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


class Stays:
    """One prisoner after another, a roll at a time."""

    def __init__(self, dice: random.Random) -> None:
        self._dice = dice
        self.counts: Counter[str] = Counter()
        self.rolls: list[Pair] = []
        self.ended: str | None = None

    def roll(self) -> None:
        if self.ended:
            self.rolls = []
        (pair,) = throws(self._dice, 1)
        self.ended = ending(len(self.rolls), Roll(sum(pair), doubles(*pair)))
        self.rolls.append(pair)
        if self.ended:
            self.counts[self.ended] += 1

    def finish(self, prisoners: int) -> None:
        goal = self.counts.total() + prisoners
        while self.counts.total() < goal:
            self.roll()

    @property
    def summary(self) -> str:
        everyone = self.counts.total()
        free = everyone - self.counts[FINE]
        return f"{free:,} of {everyone:,} rolled their way out: {percent(free / everyone, 1)}"


def stays_picture(prisoners: int) -> Picture:
    stays = Stays(new_dice())
    stays.finish(prisoners)
    return bar_chart(
        ENDINGS,
        [stays.counts[end] / prisoners for end in ENDINGS],
        colours=[palette.BLUE] * JAIL_TRIES + [palette.ORANGE],
        title=f"Simulated prisoners. {stays.summary}",
        y_label="Share of prisoners",
        percent=True,
        size=(7.2, 3),
    )


class Prisoners(Experiment):
    def __init__(self) -> None:
        super().__init__({"Roll": 1, "10 more prisoners": 10, "100 more prisoners": 100})

    def clear(self) -> None:
        self.stays = Stays(self.dice)

    def run(self, times: int) -> None:
        if times == 1:
            self.stays.roll()
        else:
            self.stays.finish(times)

    def draw(self) -> str:
        stays = self.stays
        if stays.ended:
            fine = RULES.board.jail_fine
            line = (
                f"<b>Pay the fine of {fine}.</b>"
                if stays.ended == FINE
                else "<b>Doubles: free!</b>"
            )
        else:
            line = f"In jail. Tries left: {JAIL_TRIES - len(stays.rolls)}."
        rolls = "".join(f"{pair_html(pair)}&emsp;" for pair in stays.rolls)
        bars = bars_html({end: stays.counts[end] for end in ENDINGS}, 90, stays.ended, width=120)
        summary = f"{stays.summary}." if stays.counts else "&nbsp;"
        return f'<p style="line-height:44px">{rolls}{line}</p>{bars}<p>{summary}</p>'

    def picture(self) -> Picture:
        return stays_picture(20)


def tree_picture(success: Fraction) -> Picture:
    """The tree of a stay in jail. Each leaf shows the product along its path."""
    figure, axes = new_axes((7.2, 3.3))
    axes.set(xlim=(-0.45, JAIL_TRIES + 0.6), ylim=(-0.45 * JAIL_TRIES - 0.45, 1.05))
    axes.set_axis_off()

    def node(x: float, y: float, text: str, colour: str) -> None:
        box = {
            "boxstyle": "round,pad=0.45",
            "fc": palette.mix("#ffffff", colour, 0.2),
            "ec": colour,
        }
        axes.text(x, y, text, ha="center", va="center", color=palette.INK, bbox=box, size=10.5)

    def branch(x: float, y: float, rise: float, share: Fraction) -> None:
        axes.plot([x, x + 1], [y, y + rise], color=palette.MUTED, linewidth=1.4)
        box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none"}
        axes.text(
            x + 0.47, y + 0.47 * rise, str(share), ha="center", va="center", bbox=box, size=11
        )

    node(0, 0, "In jail", palette.GREY)
    said = []
    for n in range(JAIL_TRIES):
        y, misses, last = -0.45 * n, [str(1 - success)] * n, n == JAIL_TRIES - 1
        branch(n, y, 0.55, success)
        branch(n, y, -0.45, 1 - success)
        product = " × ".join([*misses, str(success)])
        said.append(f"{ENDINGS[n]}: {product}")
        node(n + 1, y + 0.55, f"{ENDINGS[n]}\n{product}", palette.GREEN)
        if last:
            product = " × ".join([*misses, str(1 - success)])
            said.append(f"{FINE}: {product}")
            node(n + 1, y - 0.45, f"{FINE}\n{product}", palette.ORANGE)
        else:
            node(n + 1, y - 0.45, "Still in", palette.GREY)
    return Picture.of(figure, f"A tree of {JAIL_TRIES} tries for doubles. {'. '.join(said)}.")
