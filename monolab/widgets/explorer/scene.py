"""What a tab is given to show, and what every tab has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import ipywidgets

from monolab._display import Markup, escape
from monolab.board import Board
from monolab.drawing.board.heat import Heat
from monolab.drawing.primitives.painter import Box, Painter
from monolab.errors import MonolabError
from monolab.odds.landing import LandingOdds
from monolab.widgets.explorer.centre import Bar, Inset
from monolab.widgets.explorer.models import Models, is_quick
from monolab.widgets.explorer.places import Places, title_of
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.setting import Setting

if TYPE_CHECKING:
    from monolab.odds.comparison import Comparison


def odds_of(setting: Setting, models: Models, results: Results, now: bool) -> LandingOdds | None:
    """A setting's odds, at once if they are quick, and otherwise None until they arrive."""
    setting = setting.in_effect
    if not (setting.has_supply or results.has(setting)):
        models.check_size(setting)
    # Once one supply is solved the others are quick, unless the strategy varies with it.
    slides = setting.has_supply and not setting.is_best
    if slides and not now and not is_quick(setting):
        unlimited = setting.supplied()
        now = results.get(unlimited, lambda: models.odds(unlimited)) is not None
    return results.get(setting, lambda: models.odds(setting), now or is_quick(setting))


@dataclass(frozen=True)
class Scene:
    """A setting whose odds are known, with the targets and the places being looked at."""

    setting: Setting
    odds: LandingOdds
    classic: LandingOdds
    targets: Places
    picked: Places
    models: Models
    results: Results

    @property
    def board(self) -> Board:
        return self.setting.rules.board

    @cached_property
    def name(self) -> str:
        """The picked places' name, to start a sentence with."""
        return title_of(self.board, self.picked)

    def share(self, values: Sequence[float]) -> float:
        """The picked places' total."""
        return sum(values[place] for place in self.picked)

    def odds_of(self, setting: Setting, now: bool = False) -> LandingOdds | None:
        """The odds under another setting, or None until they arrive."""
        return odds_of(setting, self.models, self.results, now)

    def bars(self, *settings: Setting) -> list[Bar]:
        """The picked places' odds under each setting, but for any that is too slow to offer."""
        bars = []
        for setting in dict.fromkeys(each.in_effect for each in settings):
            is_slow = setting.earned and setting.play not in ("none", "aim", "avoid")
            if is_slow and setting != self.setting:
                continue
            try:
                odds = self.odds_of(setting)
            except MonolabError:
                continue
            share = None if odds is None else self.share(odds.floats)
            bars.append(Bar(setting.cards, share, setting == self.setting.in_effect))
        return bars

    def comparison(self, now: bool = False) -> "Comparison | None":
        """The change from classic, with its parts worked out."""

        def split() -> "Comparison":
            from monolab.odds.comparison import compare

            change = compare(self.classic, self.odds)
            change.direct, change.knock_on  # noqa: B018
            return change

        return self.results.get(("split", self.setting.in_effect), split, now)


class ExplorerTab:
    """One tab: words and buttons at the side, and a chart in the middle of the board."""

    title: str
    below = ""
    """HTML that `show` wants under the board."""
    insets: Sequence[Inset] = ()
    """The charts that `show` wants in the middle of the board."""

    def __init__(self, *controls: ipywidgets.Widget) -> None:
        self.text = ipywidgets.HTML()
        self.body = ipywidgets.VBox([*controls, self.text])

    def follow(self, setting: Setting, picked: Places) -> None:
        """Bring the tab's own controls into line with the others, before each drawing."""

    def click(self, place: int) -> bool:
        """Act on a click on the board, and return True, or leave it to choose what to look at."""
        return False

    def heat(self, scene: Scene) -> Heat | None:
        """Colours for the board, in place of those that the user chose."""
        return None

    def on_board(self, scene: Scene) -> dict[str, Any]:
        """Keywords for `paint_board`."""
        return {"highlights": scene.picked}

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        """Paint the middle of the board, and return the HTML for the side."""
        raise NotImplementedError


def paragraphs(*texts: object, style: str = "") -> Markup:
    """A paragraph for each text that is not empty."""
    return Markup("".join(f'<p class="{style}">{escape(text)}</p>' for text in texts if text))


def folded(summary: str, content: Markup) -> Markup:
    """Content that opens on a click."""
    return Markup(f"<details><summary>{escape(summary)}</summary>{content}</details>")


def assumed(assumptions: Sequence[str]) -> Markup:
    """A result's assumptions, folded away."""
    return folded("What this assumes", paragraphs(*assumptions, style="ml-muted"))


def how_to_get_cards(setting: Setting) -> str:
    """What to do next, when no card is in play."""
    if setting.play == "none":
        return "Choose a target first."
    return "Press Earned at Go, above, or move the supply slider."


WORKING = paragraphs("Working it out…", style="ml-muted")

Redraw = Callable[[], None]
