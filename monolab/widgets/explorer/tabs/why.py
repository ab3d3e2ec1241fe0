"""The Why tab: the change that cards make, split into its direct and knock-on effects."""

from monolab._display import percent, points
from monolab.drawing.primitives.painter import Box, Painter
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.places import named_targets
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, how_to_get_cards, paragraphs


class WhyView(ExplorerTab):
    title = "Why"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting = scene.setting
        old, new = scene.share(scene.classic.floats), scene.share(scene.odds.floats)
        unit = f"percentage points, from {percent(old)} to {percent(new)} of {setting.counted}"
        box = centre.headline(painter, box, scene.name, points(new - old), unit)
        if not setting.has_cards:
            return paragraphs(f"With no cards nothing changes. {how_to_get_cards(setting)}")
        change = scene.comparison()
        parts = (change.direct, change.knock_on) if change else (None, None)
        direct, knock_on = (scene.share(part.floats) if part else None for part in parts)
        effects = {"Direct effect": direct, "Knock-on effect": knock_on}
        rows = [Bar(name, part and round(100 * part, 2)) for name, part in effects.items()]
        rows.append(Bar("Whole change", round(100 * (new - old), 2), True))
        self.insets = [centre.bars(box, rows, percent=False)]
        if change is None:
            return WORKING
        names = named_targets(scene.board, scene.picked)
        why = scene.results.get(("why", setting, scene.picked), lambda: change.why(names))
        hint = "Colours, above, can show either part for the whole board."
        return paragraphs(why) + paragraphs(hint, style="ml-muted") if why else WORKING
