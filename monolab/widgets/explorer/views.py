"""The tabs that explain the exact odds: the value, the reasons, the formula and real hands."""

from fractions import Fraction

import sympy

from monolab._display import Markup, escape, html_table, percent, points, signed
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.errors import TooLargeError
from monolab.odds.landing import LandingOdds, landing_odds
from monolab.widgets.base import classed
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, folded, paragraphs
from monolab.widgets.explorer.setting import REAL_HAND, name_of, named_targets

_CURVE_STEPS = 20
_NO_CARDS = "Choose a strategy and a target first."


def paint_odds(scene: Scene, painter: Painter, box: Box, *others: Bar) -> None:
    """The picked places' odds in large figures, above bars for classic and these others."""
    share = scene.share(scene.odds.floats)
    box = centre.headline(painter, box, scene.name, percent(share), "of all rolls end here")
    if scene.setting.play == "none":
        top = sorted(range(len(scene.odds)), key=lambda n: -round(scene.odds.floats[n], 12))[:4]
        rows = [Bar(scene.board.labels[n], scene.odds.floats[n], n in scene.picked) for n in top]
        caption = "The most visited spaces"
    else:
        rows = [Bar("Classic: no cards", scene.share(scene.classic.floats)), *others]
        caption = scene.models.describe(scene.setting)
        if scene.setting.countered:
            caption += f", countered {float(scene.setting.countered):.0%} of the time"
    line, box = box.cut("top", 12)[1].cut("top", 24)
    painter.words(caption, line, 15.5, bold=True)
    centre.bars(painter, box.cut("top", 170)[0], rows)


class OddsView(ExplorerTab):
    title = "Odds"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting = scene.setting
        others = [setting, setting.holding(setting.hand_limit or REAL_HAND), setting.holding()]
        others = list(dict.fromkeys(others[::-1]))[::-1]
        paint_odds(scene, painter, box, *(b for s in others for b in scene.bars(s)))
        share = scene.share(scene.odds.floats)
        often = f", or about 1 roll in {1 / share:,.0f}" if 1e-9 < share < 0.4 else ""
        value = f"<b>{escape(scene.name)}: {percent(share, 6)}</b>{often}."
        warning = scene.results.get(
            ("warning", setting), lambda: scene.odds.supply_warning or "", now=setting.is_small
        )
        return (
            paragraphs(Markup(value))
            + self._exactly(scene)
            + folded("What this assumes", paragraphs(*scene.odds.assumptions, style="ml-muted"))
            + paragraphs("Click any space on the board to see its odds.", style="ml-muted")
            + paragraphs(warning and warning.partition(" Rules(")[0], style="ml-message")
        )

    def _exactly(self, scene: Scene) -> str:
        setting, odds = scene.setting, scene.odds
        if setting.hand_limit:
            return paragraphs("With a real hand this is a decimal, good to about 12 places.")
        exact: LandingOdds | None = odds
        if not odds.is_exact:
            exact = scene.results.get(
                ("exact", setting),
                lambda: landing_odds(setting.rules, **scene.models.options(setting), exact=True),
            )
        if exact is None:
            return WORKING
        fraction = exact.fraction(scene.picked)
        if len(fraction) < 30:
            return paragraphs(f"Exactly {fraction}.")
        top, bottom = fraction.split("/")
        summary = f"The exact fraction has {len(bottom):,} digits below the line"
        return folded(summary, Markup(f'<p class="ml-fraction">{top}<span>{bottom}</span></p>'))


class WhyView(ExplorerTab):
    title = "Why"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        old, new = scene.share(scene.classic.floats), scene.share(scene.odds.floats)
        unit = f"percentage points, from {percent(old)} to {percent(new)}"
        box = centre.headline(painter, box, scene.name, points(new - old), unit)
        change = scene.comparison()
        direct, knock_on = (
            scene.share(part.floats) if part else None
            for part in ((change.direct, change.knock_on) if change else (None, None))
        )
        rows = [Bar("Direct effect", direct), Bar("Knock-on effect", knock_on)]
        centre.bars(painter, box, [*rows, Bar("Whole change", new - old, True)], points)
        if scene.setting.play == "none":
            return paragraphs(f"With no cards nothing changes. {_NO_CARDS}")
        if not scene.setting.supply:
            return paragraphs("With no cards nothing changes. Move the supply slider first.")
        names = named_targets(scene.board, scene.picked)
        key = ("why", scene.setting, scene.picked)
        why = change and scene.results.get(key, lambda: change.why(names))
        hint = "Colours, above, can show either part for the whole board."
        return paragraphs(why) + paragraphs(hint, style="ml-muted") if why else WORKING


class FormulaView(ExplorerTab):
    title = "Formula"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting, models = scene.setting, scene.models
        if setting.play == "none":
            paint_odds(scene, painter, box)
            return paragraphs(f"The formula shows how cards change the odds. {_NO_CARDS}")
        family, share = setting.holding(), scene.share(scene.odds.floats)

        def along() -> list[tuple[float, ...]]:
            supplies = (Fraction(n, _CURVE_STEPS) for n in range(_CURVE_STEPS + 1))
            return [models.odds(family.holding(supply=p)).floats for p in supplies]

        def formulas() -> LandingOdds:
            options = models.options(family) | {"supply": sympy.Symbol("p")}
            return landing_odds(family.rules, **options)

        box = centre.heading(
            painter, box, f"{scene.name}: {percent(share)}", models.describe(family)
        )
        curves = scene.results.get(("curves", family), along)
        real = setting.holding(setting.hand_limit or REAL_HAND)
        level = next(iter(scene.bars(real)), Bar("", None))
        if curves:
            now = None if setting.hand_limit else (float(setting.supply), share)
            centre.curve(painter, box, [scene.share(odds) for odds in curves], now, level)
        else:
            painter.words("Working out the curve…", box, 18, MUTED)
        if setting.play == "best":
            return paragraphs(
                "Best play itself changes with the supply, so it has no single formula. The curve "
                f"joins {_CURVE_STEPS + 1} values."
            )
        try:
            solved = scene.results.get(("formulas", family), formulas)
        except TooLargeError:
            return paragraphs(
                f"This board is too large for a formula. The curve joins {_CURVE_STEPS + 1} values."
            )
        key = ("formula", family, scene.picked)
        text = solved and scene.results.get(key, lambda: _formula(solved, scene))
        return text or WORKING


def _formula(solved: LandingOdds, scene: Scene) -> str:
    text, note = solved._formula_text(scene.picked), "This formula is exact."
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
        paragraphs(f"The odds of {name_of(scene.board, scene.picked)}, for a supply p from 0 to 1:")
        + paragraphs(formula, style="ml-formula")
        + paragraphs(
            f"At first, each 1% of supply changes them by {points(slope / 100, 3)} points."
        )
        + paragraphs(note, style="ml-muted")
    )


class HandView(ExplorerTab):
    title = "Hand"

    def __init__(self, controls: Controls) -> None:
        super().__init__(
            *(classed("ml-line", [c]) for c in (controls.hand_limit, controls.countered))
        )

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting, odds = scene.setting, scene.odds
        limits = (1, 2, max(3, setting.hand_limit or 0), None)
        others = [setting.holding(limit) for limit in limits]
        paint_odds(scene, painter, box, *(b for s in others for b in scene.bars(s)))
        if setting.play == "none":
            return paragraphs(f"Real players run out of cards. {_NO_CARDS}")

        def rates() -> Markup:
            kinds = {"Played": odds.cards_played, "Earned": odds.cards_earned}
            rows = [
                [name, *(f"{100 * float(rate):.1f}" for rate in (*cards.values(), cards.total))]
                for name, cards in kinds.items()
            ]
            return html_table(["In 100 rolls", *map(signed, odds.cards_played), "All"], rows)

        return paragraphs(
            "The limit is the most cards you may keep. Counters is how often an opponent "
            "undoes your card with its opposite.",
            style="ml-muted",
        ) + (scene.results.get(("rates", setting), rates) or WORKING)
