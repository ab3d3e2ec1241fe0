"""The Design tab: a deck and dice of your own, and what one more of each card is worth."""

from dataclasses import replace

from monolab._display import Markup, html_table, percent, points, signed
from monolab.deck import MAX_COPIES, StrategyDeck
from monolab.dice import total_odds
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.errors import MonolabError
from monolab.movement import dice_outcomes
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.design_editor import DesignEditor
from monolab.widgets.explorer.places import Places, name_of
from monolab.widgets.explorer.scene import ExplorerTab, Scene, assumed, paragraphs
from monolab.widgets.explorer.setting import Setting
from monolab.widgets.explorer.tabs.odds import paint_headline


class DesignView(ExplorerTab):
    title = "Design"

    def __init__(self, editor: DesignEditor, controls: Controls) -> None:
        self.editor, self._controls = editor, controls
        super().__init__(editor)

    def follow(self, setting: Setting, picked: Places) -> None:
        self.editor.show()

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        box = self._paint_odds(scene, painter, box).cut("top", 8)[1]
        if scene.setting.has_cards and scene.targets:
            self._paint_worth(scene, painter, box)
        else:
            self._paint_totals(scene, painter, box)
        more = _one_more_in_the_deck(scene) if scene.setting.has_cards else ""
        return more + assumed(scene.odds.assumptions)

    def _paint_odds(self, scene: Scene, painter: Painter, box: Box) -> Box:
        """The odds, beside those of the deck and dice that the design started from."""
        plain = self._controls.setting_on(self._controls.board.value)
        if plain.in_effect == scene.setting.in_effect:
            return paint_headline(scene, painter, box)
        shares = [bar.value for bar in scene.bars(plain)]
        if not shares:
            return paint_headline(scene, painter, box)
        name = f"{scene.name}: share of {scene.setting.counted}"
        after = Bar("with your design", scene.share(scene.odds.floats))
        return centre.before_and_after(
            painter, box, name, Bar("before your changes", shares[0]), after
        )

    def _paint_worth(self, scene: Scene, painter: Painter, box: Box) -> None:
        setting = scene.setting
        goal = setting.at_best(scene.targets)
        gain = "Extra landings on" if goal.play == "most" else "Landings saved on"
        span = "in one roll" if goal.has_supply else "in all"
        note = f"{gain} {name_of(scene.board, scene.targets)} {span}, with best play"
        box = centre.heading(painter, box, "What one more card in an empty hand is worth", note)
        try:
            best = scene.results.get(("best", goal), lambda: scene.models.best(goal))
        except MonolabError:
            painter.words("Best play is too large to work out. Try fewer rolls.", box, 18, MUTED)
            return
        cards = setting.rules.deck.full_hand
        worths = [best and round(best.worth(card), 3) for card in cards]
        rows = [Bar(signed(card), worth, True) for card, worth in zip(cards, worths, strict=True)]
        self.insets = [centre.bars(box, rows, percent=False)]

    def _paint_totals(self, scene: Scene, painter: Painter, box: Box) -> None:
        dice = scene.setting.rules.dice
        totals = {total: float(chance) for total, chance in total_odds(dice).items()}
        doubles = sum(chance for roll, chance in dice_outcomes(dice) if roll.doubles)
        odds = f"have a chance of {doubles}, or {percent(doubles, 1)}" if doubles else "never come"
        line, box = box.cut("top", 26)
        painter.words(f"With these dice, doubles {odds}.", line, 17)
        self.insets = [centre.totals(box, totals)]


def _one_more_in_the_deck(scene: Scene) -> Markup:
    """How the odds change with one more copy of each card, as each is worked out."""
    setting, deck = scene.setting, scene.setting.rules.deck
    if setting.has_supply:
        return paragraphs(
            "A supply holds one card of each kind, so only the kinds matter. For the counts to "
            "matter too, press Earned at Go.",
            style="ml-muted",
        )

    def change(card: int) -> str:
        if deck.cards[card] == MAX_COPIES:
            return ""
        counts = {**deck.cards, card: deck.cards[card] + 1}
        larger = StrategyDeck(counts, deck.dealt, deck.per_salary)
        try:
            odds = scene.odds_of(
                replace(setting, rules=replace(setting.rules, strategy_deck=larger))
            )
        except MonolabError:
            return ""
        if odds is None:
            return "…"
        return points(scene.share(odds.floats) - scene.share(scene.odds.floats), 3)

    head = ["One more in the deck", *map(signed, deck.full_hand)]
    return html_table(head, [["Change, in percentage points", *map(change, deck.full_hand)]])
