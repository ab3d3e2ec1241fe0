"""What a tab is given to show, and what every tab has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ipywidgets

from monolab._display import Markup, escape
from monolab.board import Board
from monolab.drawing.primitives.painter import Box, Painter
from monolab.errors import TooLargeError
from monolab.odds.comparison import Comparison, compare
from monolab.odds.landing import LandingOdds
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.setting import Models, Setting, name_of


@dataclass(frozen=True)
class Scene:
    """A setting whose odds are known, and the places being looked at."""

    setting: Setting
    odds: LandingOdds
    classic: LandingOdds
    utmost: LandingOdds
    """The odds with the supply slider at its end, where that applies."""
    picked: tuple[int, ...]
    models: Models
    results: Results

    @property
    def board(self) -> Board:
        return self.setting.rules.board

    @cached_property
    def name(self) -> str:
        """The picked places' name, to start a sentence with."""
        name = name_of(self.board, self.picked)
        return (
            name if name in self.board.labels else name.replace("the ", "The ", name[:4] == "the ")
        )

    def share(self, values: Sequence[float]) -> float:
        """The picked places' total."""
        return sum(values[place] for place in self.picked)

    def bars(self, setting: Setting) -> list[Bar]:
        """The picked places' odds under another setting; nothing if that is too large to solve."""
        try:
            odds = self.results.get(setting, lambda: self.models.odds(setting))
        except TooLargeError:
            return []
        return [
            Bar(setting.cards, self.share(odds.floats) if odds else None, setting == self.setting)
        ]

    def comparison(self, now: bool = False) -> Comparison | None:
        """The change from classic, with its parts worked out."""

        def split() -> Comparison:
            change = compare(self.classic, self.odds)
            change.direct, change.knock_on  # noqa: B018
            return change

        return self.results.get(("split", self.setting), split, now)


class ExplorerTab:
    """One tab: words and buttons at the side, and a chart in the middle of the board."""

    title: str
    below = ""
    """HTML that `show` wants under the board."""

    def __init__(self, *controls: ipywidgets.Widget) -> None:
        self.text = ipywidgets.HTML()
        self.body = ipywidgets.VBox([*controls, self.text])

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


WORKING = paragraphs("Working it out…", style="ml-muted")

Redraw = Callable[[], None]
