"""A lesson's board: the canvas, tokens that the browser hops over it, and controls in its middle.

scripts/pieces.js is its other half. Nothing waits for an animation: a new scene cuts it short.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files

import ipywidgets
import traitlets

from monolab.board import Board
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.layout import layout
from monolab.drawing.board.pieces import Piece, paint_card
from monolab.drawing.board.spaces import board_picture, heat_table, paint_board
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box
from monolab.drawing.primitives.picture import Picture
from monolab.widgets.base import LiveCanvas, Panel, Worker, classed
from monolab.widgets.scripted import Scripted, script
from monolab.widgets.viewer import Viewer

CSS = files(__package__).joinpath("live_board.css").read_text("utf-8")
"""For the panel that holds the board."""

# In seconds.
_TUMBLE, _HOP, _LONGEST_WALK = 0.3, 0.085, 1.3
_STAGE, _CROWD_STAGE = 0.14, 0.5


@dataclass(frozen=True)
class Scene:
    """All that the board shows at one moment.

    - `routes`: for each token, the places that it hops over, ending where it is.
    - `pieces`: their colours and letters. With none given, several tokens are a crowd of dots.
    - `dice`, `says` and `summary`: HTML of our own. A screen reader speaks `says`.
    - `cards`: the place where each Strategy Card would stop the token, with 0 for no card.
    - The rest are as for `paint_board`.
    """

    routes: Sequence[Sequence[int]] = ()
    pieces: Sequence[Piece] = ()
    heat: Heat | None = None
    dice: str = ""
    says: str = ""
    summary: str = ""
    cards: Mapping[int, int] = field(default_factory=dict)
    framed: Mapping[int, str] = field(default_factory=dict)
    targets: Collection[int] = ()
    owners: Mapping[int, Piece] = field(default_factory=dict)
    houses: Mapping[int, int] = field(default_factory=dict)

    def at_rest(self) -> "Scene":
        """The same, once the tokens have arrived."""
        return replace(self, routes=[places[-1:] for places in self.routes])


class _Pieces(Scripted):
    module = script("pieces")
    places: "traitlets.List[object]" = traitlets.List().tag(sync=True)
    """For each place, where a token stands and where a crowd does, as shares of the board."""
    tokens = traitlets.Dict().tag(sync=True)


class LiveBoard(ipywidgets.Box):
    """Shows `Scene`s. On a phone the board is tall, and the controls go under it."""

    def __init__(
        self, panel: Panel, board: Board, controls: Sequence[ipywidgets.Widget] = ()
    ) -> None:
        super().__init__(_dom_classes=["ml-live-board"])
        self.board, self.scene = board, Scene()
        self.canvas, self.pieces = LiveCanvas(), _Pieces(_dom_classes=["ml-pieces"])
        self.dice = ipywidgets.HTML(_dom_classes=["ml-dice"])
        self.says = ipywidgets.HTML(_dom_classes=["ml-says", "ml-live"])
        self.summary = ipywidgets.HTML(_dom_classes=["ml-summary"])
        self.table = ipywidgets.HTML(_dom_classes=["ml-figures"])
        self.clock, self.viewer = Worker(panel), Viewer()
        self._controls = classed("ml-controls", controls)
        self._middle = classed("ml-middle", [])
        self._frame = classed("ml-table-top", [self.canvas, self.pieces, self._middle])
        self._walks = 0
        self.on_arrival: Callable[[], object] = lambda: None
        """Called once the last scene is all on show."""
        self._arrange()
        self.viewer.observe(panel.guard(lambda _: self._rearrange()), "narrow")

    @property
    def moves(self) -> bool:
        """Whether scenes on the way to the last would be seen."""
        return bool(self.viewer.moves)

    def show(self, scene: Scene) -> None:
        """Show the scene at once."""
        self.clock.cancel()
        self.scene = scene
        self._set_off(scene.at_rest(), 0, 0)
        self._arrive(scene)

    def play(self, scenes: Sequence[Scene]) -> None:
        """Show these in turn. The tokens hop, and then the spaces change."""
        if not self.moves:
            self.show(scenes[-1])
            return
        if self.clock.busy:
            self._arrive(self.scene)
        self.scene = scenes[-1]
        hops = max(map(len, self.scene.routes), default=1) - 1
        if scenes[1:]:
            self._play(scenes, 0, _CROWD_STAGE if self.scene.routes[1:] else _STAGE)
        else:
            is_new_throw = self.scene.dice != self.dice.value
            self._play(scenes, _TUMBLE * is_new_throw, min(hops * _HOP, _LONGEST_WALK))

    def picture(self, title: str, scene: Scene | None = None) -> Picture:
        """A scene, or else the one on show, for a saved notebook."""
        scene = scene or self.scene
        pieces = scene.pieces or [Piece()]
        return board_picture(
            self.board,
            scene.heat,
            title=title,
            alt=f"A board to play on. {title}.",
            tokens=[(places[-1], p) for places, p in zip(scene.routes, pieces, strict=False)],
            highlights=scene.framed,
            owners=scene.owners,
            houses=scene.houses,
            plain=True,
        )

    def _play(self, scenes: Sequence[Scene], wait: float, seconds: float) -> None:
        def arrived(_: None) -> None:
            self._arrive(scenes[0])
            if scenes[1:]:
                self._play(scenes[1:], wait, seconds)

        self._set_off(scenes[0], wait, seconds)
        self.clock.start(lambda: None, arrived, after=wait + seconds)

    def _set_off(self, scene: Scene, wait: float, seconds: float) -> None:
        self._walks += 1
        pieces = scene.pieces or ([Piece()] if len(scene.routes) == 1 else [])
        self.pieces.tokens = {
            "walk": self._walks,
            "routes": [[*places] for places in scene.routes],
            "pieces": [[p.colour, palette.ink_on(p.colour), p.label] for p in pieces],
            "wait": wait,
            "seconds": seconds,
        }
        self.dice.value, self.says.value = scene.dice, scene.says

    def _arrive(self, scene: Scene) -> None:
        narrow, heat = self.viewer.narrow, scene.heat
        painter, _ = paint_board(
            self.board,
            heat,
            highlights={**scene.framed, **dict.fromkeys(scene.cards.values(), palette.BLUE)},
            targets=scene.targets,
            owners=scene.owners,
            houses=scene.houses,
            plain=True,
            narrow=narrow,
        )
        for card, place in scene.cards.items():
            if card:
                at = layout(self.board, narrow).cells[place].band.middle
                paint_card(painter, at, card, 30 if narrow else 38)
        self.canvas.show(painter)
        self.summary.value = scene.summary
        if scene is self.scene:
            has_figures = heat and any(heat.labels)
            self.table.value = heat_table(self.board, heat).folded() if heat and has_figures else ""
            self.on_arrival()

    def _rearrange(self) -> None:
        self._arrange()
        self.show(self.scene)

    def _arrange(self) -> None:
        narrow = self.viewer.narrow
        plan = layout(self.board, narrow)

        def shares(box: Box) -> list[float]:
            return [round(n / whole, 4) for n, whole in zip(box, plan.size * 2, strict=True)]

        self.pieces.places = [
            [shares(cell.band if cell.band.width > 12 else cell.name), shares(cell.name)]
            for cell in plan.cells
        ]
        with self._middle.layout.hold_sync():
            sides = ("left", "top", "width", "height")
            for side, share in zip(sides, shares(plan.centre), strict=True):
                setattr(self._middle.layout, side, f"{share:.2%}")
        width, height = plan.size
        self._frame.layout.max_width = (
            f"{width * 1.2}px"
            if narrow
            else f"clamp(520px, (100dvh - var(--ml-around)) * {width / height:.3f}, {width}px)"
        )
        if narrow:
            self._middle.children = [self.dice, self.says]
            self.children = [self.viewer, self._frame, self._controls, self.summary, self.table]
        else:
            self._middle.children = [self._controls, self.dice, self.says, self.summary]
            self.children = [self.viewer, self._frame, self.table]
