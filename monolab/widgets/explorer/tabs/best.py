"""The Best tab: how high and how low any strategy can take the targets, and by what plays."""

from dataclasses import replace
from typing import Any

from monolab._display import html_table, percent, signed
from monolab.drawing.primitives.painter import Box, Painter
from monolab.widgets.base import Panel
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.controls import Controls, line
from monolab.widgets.explorer.places import Places, name_of
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, how_to_get_cards, paragraphs
from monolab.widgets.explorer.setting import Play, Setting
from monolab.widgets.explorer.tabs.odds import paint_odds


class BestView(ExplorerTab):
    """It is about the targets, whatever is being looked at, as best play itself is."""

    title = "Best"

    def __init__(self, panel: Panel, controls: Controls) -> None:
        def adopt() -> None:
            controls.play.value = controls.setting.at_best(controls.targets).play
            panel.focus_on(controls.play)

        self.adopt = panel.button("Play this way", adopt)
        super().__init__()
        self.body.children = [self.text, line(self.adopt)]

    def follow(self, setting: Setting, picked: Places) -> None:
        self.adopt.layout.display = None if setting.has_cards and not setting.is_best else "none"

    def on_board(self, scene: Scene) -> dict[str, Any]:
        return {"highlights": scene.targets}

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        now = scene.setting
        scene = replace(scene, picked=scene.targets or scene.picked)
        if not (now.has_cards and scene.targets):
            self.insets = paint_odds(scene, painter, box)
            advice = how_to_get_cards(now) if scene.targets else "Choose a target first."
            return paragraphs(f"Best play needs cards and something to play for. {advice}")
        goal = now.at_best(scene.targets)
        best = scene.results.get(("best", goal), lambda: scene.models.best(goal))
        policy = best and scene.results.get(("policy", goal), best.plot)
        self.below = policy.html(in_widget=True) if policy else ""
        self._paint(scene, goal, painter, box)
        if best is None:
            return WORKING
        hitting = goal.play == "most"
        worths = (f"{best.worth(card):z.3f}" for card in best.rules.deck.cards)
        row = ["Extra landings" if hitting else "Landings saved", *worths]
        span = "one roll" if goal.has_supply else "all your later rolls"
        return (
            paragraphs(
                f"Best play to {'land on' if hitting else 'miss'} "
                f"{name_of(scene.board, scene.targets)} looks ahead: it may use a card to line up "
                "a later roll. The chart under the board shows its plays.",
                f"What one card adds to an empty hand, over {span}:",
            )
            + html_table(["Card", *map(signed, best.rules.deck.cards)], [row])
            + paragraphs("These figures are decimals.", style="ml-muted")
        )

    def _paint(self, scene: Scene, goal: Setting, painter: Painter, box: Box) -> None:
        def bound(label: str, play: Play) -> Bar:
            setting = replace(goal, play=play)
            best = scene.results.get(("best", setting), lambda: scene.models.best(setting))
            return Bar(label, best and abs(best.reward_per_roll), play == goal.play)

        lowest, highest = bound("Lowest possible", "least"), bound("Highest possible", "most")
        value = highest.value if goal.play == "most" else lowest.value
        figure = "…" if value is None else percent(value)
        meaning = f"of {goal.counted} is the {goal.play} possible ({goal.cards.lower()})"
        box = centre.headline(painter, box, scene.name, figure, meaning)
        classic = Bar(goal.classic.cards, scene.share(scene.classic.floats))
        yours = Bar("Your strategy", scene.share(scene.odds.floats))
        between = [classic, yours] if goal.play == "most" else [yours, classic]
        self.insets = [centre.bars(box, [lowest, *between, highest])]
