"""The Game tab: how the odds change from the first roll to the last, as the hand grows."""

from typing import TYPE_CHECKING

import ipywidgets

from monolab._display import counted, percent
from monolab.drawing.board.heat import Heat
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.odds.landing import odds_in_steps
from monolab.odds.steps import Steps
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.controls import Controls, line
from monolab.widgets.explorer.maps import odds_map
from monolab.widgets.explorer.places import Places
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, how_to_get_cards, paragraphs
from monolab.widgets.explorer.setting import Setting, usual_rolls

if TYPE_CHECKING:
    from monolab.odds.display.by_roll import OddsByRoll


class GameView(ExplorerTab):
    title = "Game"

    def __init__(self, controls: Controls) -> None:
        self.roll = controls.watch(ipywidgets.IntSlider(1, min=1, max=1, description="On roll"))
        super().__init__(line(self.roll))

    def follow(self, setting: Setting, picked: Places) -> None:
        """A slider at its end stays there, since the first roll says little."""
        was_at_end = self.roll.value == self.roll.max
        self.roll.max = setting.rolls or usual_rolls(setting.rules)
        if was_at_end:
            self.roll.value = self.roll.max

    def _by_roll(self, scene: Scene, setting: Setting) -> "OddsByRoll | None":
        """The odds of each roll, under the present setting or with no cards."""
        rolls = self.roll.max

        def solve() -> Steps["OddsByRoll"]:
            if setting.rolls:
                return (scene.odds if setting.has_cards else scene.classic).by_roll
            model = scene.models.model(setting, first_rolls=rolls)
            odds = yield from odds_in_steps(model, exact=False)
            return odds.by_roll

        return scene.results.get(("by roll", setting, rolls), solve)

    def heat(self, scene: Scene) -> Heat:
        by_roll, roll = self._by_roll(scene, scene.setting.in_effect), self.roll.value
        caption = f"Chance that roll {roll} ends on each space"
        if by_roll is None:
            return Heat([None] * len(scene.odds), caption)
        return odds_map(by_roll.on_roll(roll).floats, caption)

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting, roll = scene.setting.in_effect, self.roll.value
        games = {each: self._by_roll(scene, each) for each in (setting, setting.classic)}
        solved = {each: game for each, game in games.items() if game is not None}
        if len(solved) < len(games):
            painter.words("Working out each roll…", box, 18, MUTED)
            return WORKING
        curves = {each.cards: game[scene.picked] for each, game in solved.items()}
        chance = curves[setting.cards][roll - 1]
        name = f"{scene.name}: {percent(chance)} on roll {roll}"
        box = centre.heading(painter, box, name, scene.models.describe(setting))
        rolls, hands = solved[setting].rolls, solved[setting].hand_sizes
        strips = []
        if setting.has_cards and not setting.has_supply:
            strip, box = box.cut("top", 96)
            strips.append(centre.hand_sizes(strip, rolls, hands))
        self.insets = [*strips, centre.lines(box, "Roll", rolls, curves, (roll, chance))]
        if not setting.has_cards:
            return paragraphs(
                f"Everyone starts on {scene.board.names[0]}, so the first rolls bunch up. Then "
                "the odds settle down.",
                f"Cards change that. {how_to_get_cards(scene.setting)}",
            )
        classic = curves[setting.classic.cards][roll - 1]
        gain = f"On roll {roll}: {percent(chance)}, against {percent(classic)} "
        if setting.has_supply:
            dealt = counted(setting.rules.deck.dealt, "card")
            hand = f"A supply is the same on every roll. A real hand starts with {dealt}."
        else:
            hand = f"Before that roll you hold {hands[roll - 1]:.2f} cards on average."
        return paragraphs(f"{gain}with no cards.", hand)
