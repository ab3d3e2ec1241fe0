"""The Odds tab: the value itself, beside what other cards would make of it."""

from monolab._display import Markup, escape, percent
from monolab.drawing.primitives.painter import Box, Painter
from monolab.odds.landing import odds_in_steps
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar, Inset
from monolab.widgets.explorer.scene import ExplorerTab, Scene, assumed, folded, paragraphs
from monolab.widgets.explorer.setting import Setting


def paint_headline(scene: Scene, painter: Painter, box: Box) -> Box:
    """The picked places' odds in large figures. Returns the room below."""
    share, meaning = scene.share(scene.odds.floats), f"of {scene.setting.counted} end here"
    return centre.headline(painter, box, scene.name, percent(share), meaning)


def paint_odds(scene: Scene, painter: Painter, box: Box, *others: Setting) -> list[Inset]:
    """The picked places' odds in large figures, above bars for no cards and these others."""
    box = paint_headline(scene, painter, box)
    if scene.setting.play != "none" and others:
        return _paint_bars(scene, painter, box, scene.bars(scene.setting.classic, *others))
    odds = scene.odds.floats
    top = sorted(range(len(odds)), key=lambda place: -round(odds[place], 12))[:4]
    rows = [Bar(scene.board.labels[place], odds[place], place in scene.picked) for place in top]
    return _paint_bars(scene, painter, box, rows, "The most visited spaces")


def _paint_bars(
    scene: Scene, painter: Painter, box: Box, rows: list[Bar], caption: str = ""
) -> list[Inset]:
    line, box = box.cut("top", 12)[1].cut("top", 24)
    painter.words(caption or scene.models.describe(scene.setting), line, 15.5, bold=True)
    return [centre.bars(box.cut("top", 170)[0], rows)]


class OddsView(ExplorerTab):
    title = "Odds"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        exactly = self._exactly(scene)  # Asked for first, since it comes soonest.
        self._paint(scene, painter, box)
        share = scene.share(scene.odds.floats)
        often = f", or about 1 roll in {1 / share:,.0f}" if 1e-9 < share < 0.4 else ""
        figure = percent(share, 4 if scene.setting.earned else 6)
        return (
            paragraphs(Markup(f"<b>{escape(scene.name)}: {figure}</b>{often}."))
            + exactly
            + assumed(scene.odds.assumptions)
            + paragraphs("Click a space to look at it, and again to go back.", style="ml-muted")
        )

    def _paint(self, scene: Scene, painter: Painter, box: Box) -> None:
        """Before any card is held, the headline is what Levy's rules would make of the odds."""
        setting = scene.setting
        others = *setting.earning(), setting, setting.supplied()
        is_classic = setting.play != "none" and not setting.has_cards
        real = scene.bars(*setting.earning()) if is_classic else []
        if not real:
            self.insets = paint_odds(scene, painter, box, *others)
            return
        before = Bar("with no cards", scene.share(scene.odds.floats))
        after = Bar("with cards earned at Go", real[0].value)
        box = centre.before_and_after(
            painter, box, f"{scene.name}: share of {setting.counted}", before, after
        )
        self.insets = _paint_bars(scene, painter, box, scene.bars(setting.classic, *others))

    def _exactly(self, scene: Scene) -> str:
        setting = scene.setting.in_effect
        if setting.earned:
            bound = max(scene.odds.error_bound, 1e-12)
            return paragraphs(f"A decimal, with a proven error below {_one_in(bound)}.")
        if setting.hand_limit:
            return paragraphs("With a hand limit this is a decimal, good to about 12 places.")
        exact = scene.results.get(
            ("exact", setting), lambda: odds_in_steps(scene.models.model(setting), exact=True)
        )
        if exact is None:
            return paragraphs("These are decimals. The exact fraction follows…", style="ml-muted")
        fraction = exact.fraction(scene.picked)
        if len(fraction) < 30:
            return paragraphs(f"Exactly {fraction}.")
        top, bottom = fraction.split("/")
        summary = f"The exact fraction has {len(bottom):,} digits below the line"
        return folded(summary, Markup(f'<p class="ml-fraction">{top}<span>{bottom}</span></p>'))


def _one_in(bound: float) -> str:
    """A small chance, rounded up to a power of ten."""
    return f"1 in {10 ** (len(str(int(1 / bound))) - 1):,}"
