"""The Hand tab: what each way of holding cards achieves, and the cards played and earned."""

from monolab._display import Markup, counted, html_table, signed
from monolab.drawing.primitives.painter import Box, Painter
from monolab.odds.landing import LandingOdds
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, how_to_get_cards, paragraphs
from monolab.widgets.explorer.tabs.odds import paint_odds


class HandView(ExplorerTab):
    title = "Hand"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting = scene.setting
        if setting.has_cards:
            text = scene.results.get(("rates", setting), lambda: _rates(scene.odds)) or WORKING
        else:
            text = paragraphs(f"Real players run out of cards. {how_to_get_cards(setting)}")
        hands = setting.limited(1), setting.limited(2), *setting.earning()
        self.insets = paint_odds(scene, painter, box, *hands, setting, setting.supplied())
        return text


def _rates(odds: LandingOdds) -> Markup:
    kinds = {"Played": odds.cards_played, "Earned": odds.cards_earned}
    rows = [
        [name, *(f"{100 * float(rate):.1f}" for rate in (*cards.values(), cards.total))]
        for name, cards in kinds.items()
    ]
    table = html_table(["In 100 rolls", *map(signed, odds.cards_played), "All"], rows)
    if odds.supply_warning:
        note = "This supply plays more of some cards than a real player could earn."
    else:
        earned = counted(odds.rules.deck.per_salary, "card")
        note = f"Each salary earns {earned}, unless the hand is full."
    return Markup(table + paragraphs(note, style="ml-muted"))
