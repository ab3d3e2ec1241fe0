"""The Formula tab: the odds as a function of the supply."""

from dataclasses import replace
from fractions import Fraction

from monolab._display import Markup, escape, percent, points
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.errors import TooLargeError
from monolab.odds.landing import LandingOdds, odds_in_steps
from monolab.odds.steps import Steps, finished
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.places import name_of
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, how_to_get_cards, paragraphs
from monolab.widgets.explorer.setting import Setting
from monolab.widgets.explorer.tabs.odds import paint_odds

_SUPPLIES = range(0, 101, 5)
_JOINED = f"The curve joins {len(_SUPPLIES)} values."


class FormulaView(ExplorerTab):
    title = "Formula"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting = scene.setting
        if setting.play == "none":
            self.insets = paint_odds(scene, painter, box)
            return paragraphs(f"This shows how cards change the odds. {how_to_get_cards(setting)}")
        self._paint(scene, setting.supplied(), painter, box)
        family = replace(setting.supplied(), rolls=None)
        if setting.is_best:
            return paragraphs(
                f"Best play itself changes with the supply, so it has no single formula. {_JOINED}"
            )

        def formulas() -> Steps[LandingOdds]:
            import sympy

            return odds_in_steps(scene.models.model(family, supply=sympy.Symbol("p")))

        try:
            solved = scene.results.get(("formulas", family), formulas)
        except TooLargeError:
            return paragraphs(f"This board is too large for a formula. {_JOINED}")
        key = ("formula", family, scene.picked)
        text = solved and scene.results.get(key, lambda: _formula(solved, scene))
        if text and setting.rolls:
            text += paragraphs(
                f"The chart is for {setting.counted}, so it differs a little from the formula.",
                style="ml-muted",
            )
        return text or WORKING

    def _paint(self, scene: Scene, family: Setting, painter: Painter, box: Box) -> None:
        setting, share = scene.setting, scene.share(scene.odds.floats)

        def along() -> Steps[list[tuple[float, ...]]]:
            odds = []
            for supply in _SUPPLIES:
                steps = scene.models.odds(family.supplied(Fraction(supply, 100)))
                odds.append(finished(steps).floats)
                yield supply / 100
            return odds

        name = f"{scene.name}: {percent(share)} of {setting.counted}"
        box = centre.heading(painter, box, name, scene.models.describe(family))
        if not (solved := scene.results.get(("curves", family), along)):
            painter.words("Working out the curve…", box, 18, MUTED)
            return
        curves = {"With a supply": [scene.share(odds) for odds in solved]}
        for real in scene.bars(*[setting] if setting.hand_limit else setting.earning()):
            if real.value is not None:
                label = f"{real.label}: {percent(real.value)}"
                curves[label] = [real.value] * len(solved)
        is_on_curve = not (setting.hand_limit or setting.earned)
        dot = (100 * float(setting.supply), share) if is_on_curve else None
        self.insets = [centre.lines(box, "Supply p, in %", _SUPPLIES, curves, dot)]


def _formula(solved: LandingOdds, scene: Scene) -> str:
    import sympy

    text, note = solved.formula_text(scene.picked), "This formula is exact."
    slope = solved.series(scene.picked, 2, exact=True).coeff(sympy.Symbol("p"))
    if text.startswith("≈"):
        formula = escape(text.replace(" + …", "\u00a0+\u00a0…"))
        note = (
            "The exact formula is one polynomial divided by another, and too long to show. These "
            "are its first terms. On the teaching board it fits on a line."
        )
    else:
        parts = "".join(f"<span>{escape(part.strip('()'))}</span>" for part in text.split(" / "))
        formula = Markup(f'<span class="ml-quotient">{parts}</span>')
    return (
        paragraphs(
            "Real hands have no formula. The supply is the idealisation that gives one. For p "
            f"from 0 to 1, the long-run odds of {name_of(scene.board, scene.picked)} are:"
        )
        + paragraphs(formula, style="ml-formula")
        + paragraphs(
            f"At first, each 1% of supply changes them by {points(slope / 100, 3)} points."
        )
        + paragraphs(note, style="ml-muted")
    )
