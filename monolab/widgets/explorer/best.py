"""The Best tab: how high and how low any strategy can take the odds, and the plays that do it."""

from dataclasses import replace

from monolab._display import Markup, html_table, percent, signed
from monolab.drawing.primitives.painter import Box, Painter
from monolab.rules import STRATEGY_CARDS
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, paragraphs
from monolab.widgets.explorer.setting import REAL_HAND, name_of


class BestView(ExplorerTab):
    """With no cards in play, it shows what a real hand could do."""

    title = "Best"

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        now, models, results = scene.setting, scene.models, scene.results
        goal = replace(now, play="best", targets=scene.picked)
        if not now.has_cards:
            goal = goal.holding(REAL_HAND)
        best = results.get(("best", goal), lambda: models.best(goal))
        least = results.get(("least", goal), lambda: -models.best(goal, -1).reward_per_roll)
        highest = best.reward_per_roll if best else None
        box = centre.headline(
            painter,
            box,
            scene.name,
            "…" if highest is None else percent(highest),
            f"is the most that any strategy can reach ({goal.cards.lower()})",
        )
        yours = [Bar("Your strategy", scene.share(scene.odds.floats))] * now.has_cards
        classic = Bar("Classic: no cards", scene.share(scene.classic.floats))
        centre.bars(
            painter,
            box,
            [
                Bar("Lowest possible", least),
                classic,
                *yours,
                Bar("Highest possible", highest, True),
            ],
        )
        if best is None:
            return WORKING
        policy = results.get(("policy", goal), best.plot)
        self.below = policy.html() if policy else ""
        worth = ["Extra landings", *(f"{best.worth(card):z.3f}" for card in STRATEGY_CARDS)]
        span = "all your later rolls" if goal.hand_limit else "one roll"
        return (
            paragraphs(
                f"Best play for {name_of(scene.board, scene.picked)} looks ahead: it may use a "
                "card to line up a later roll. The chart under the board shows its plays.",
                f"What one card adds to an empty hand, over {span}:",
            )
            + html_table(["Card", *map(signed, STRATEGY_CARDS)], [worth])
            + paragraphs(
                Markup("To see it on the board, choose <b>Best play</b> as the strategy."),
                "These figures are decimals, good to about 9 places.",
                style="ml-muted",
            )
        )
