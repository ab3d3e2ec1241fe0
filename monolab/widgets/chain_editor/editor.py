"""The chain editor's state and actions. editor.js draws what `_view` gives, and knows no rule."""

import random
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from monolab._checks import shown, whole
from monolab._display import html_table
from monolab._seeds import as_seed
from monolab.classwork.marking.working import number_in
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import GREEN
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.sketch import MAX_STATES, Arrow, Sketch
from monolab.widgets.base import classed
from monolab.widgets.chain_editor.wording import Pick, brief, meaning, share_text
from monolab.widgets.lesson.cards import Callout
from monolab.widgets.scripted import Scripted
from monolab.widgets.store import keep

if TYPE_CHECKING:
    from monolab.markov import Chain

STOPS = sorted({Fraction(n, parts) for parts in (6, 20) for n in range(parts + 1)})
"""The chances at which a drag can stop. Any other can be typed."""

_FILES = files(__package__)
_MOST_UNDONE = 100
_FIRST = Sketch.of("AB").with_chance((0, 1), Fraction(1, 4)).with_chance((1, 0), Fraction(1, 2))


def edit_chain(
    chain: Any = None, *, lesson: Progress | None = None, key: str = ""
) -> "ChainEditor":
    """An editor for a chain of up to six states. Its `chain` is the `ml.Chain` on show.

    It starts from `chain`, which may be anything that `ml.Chain` takes. The browser keeps the
    changes, with the student's work on `lesson` if you give one. Two editors that start from the
    same chain share them, unless each has its own `key`.

    >>> editor = edit_chain({"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}})
    >>> editor.chain.stationary()["sun"]
    5/6
    """
    if not isinstance(lesson, Progress | None) or not isinstance(key, str):
        raise BadValueError('Give a lesson and text, as in edit_chain(lesson=lesson, key="mine").')
    sketch = _FIRST if chain is None else sketch_of(chain)
    return ChainEditor(lesson.work if lesson else Work("chains", "Chains"), sketch, key)


def sketch_of(given: Any) -> Sketch:
    """Anything that `ml.Chain` takes, if it is small and its chances are fractions."""
    from monolab.markov import Chain
    from monolab.markov.notation import name_of

    chain = given if isinstance(given, Chain) else Chain(given)
    if len(chain) > MAX_STATES:
        raise TooLargeError(
            f"There is room for {MAX_STATES} states here, and this chain has {len(chain):,}. "
            "Use ml.Chain(graph).draw() for a picture of it."
        )
    if not (chain.is_exact and all(entry.is_Rational for entry in chain.matrix)):
        raise BadValueError(
            "The editor needs chances that are fractions. Give each symbol a value with "
            "chain.subs, and make rounded rows exact with ml.Chain(rows, normalize=True)."
        )
    rows = (tuple(Fraction(str(entry)) for entry in row) for row in chain.matrix.tolist())
    return Sketch(tuple(map(name_of, chain)), tuple(rows))


class _Drawing(Scripted):
    module = "\n".join((_FILES / name).read_text("utf-8") for name in ("graph.js", "editor.js"))
    _css = (_FILES / "editor.css").read_text("utf-8")
    view: Any = traitlets.Dict().tag(sync=True)


class ChainEditor(Callout):
    """The widget that `edit_chain` makes. `sketch` is the chain, and `visits` the token's tally."""

    sketch: Sketch
    picked: Pick
    _earlier: list[Sketch]

    def __init__(self, work: Work, first: Sketch, key: str = "") -> None:
        super().__init__(GREEN)
        self.add_class("ml-chain-card")
        self._first, self._dice = first, random.Random(as_seed())
        self._heard, self._walks = 0, 0
        self.drawing = _Drawing(_dom_classes=["ml-chain", "ml-named"])
        self.drawing.on_msg(lambda _, message, buffers: self.guard(self._hear)(message))
        self.steps = [
            self.button(text, partial(self._walk, steps))
            for text, steps in (("Step", 1), ("20 steps", 20), ("1,000 steps", 1000))
        ]
        self.steps[0].button_style = "primary"
        self.add = self.button("Add a state", self._add_state)
        self.undo = self.button("Undo", self._undo)
        self.again = self.button("Start again", lambda: self._change(first, (None, None)))
        self.verdict = ipywidgets.HTML()
        tools = classed("ml-row", [*self.steps, self.add, self.undo, self.again])
        self.fill(tools, self.drawing, self.message, self.verdict)
        keep(work, self)
        name = f"chain {key or zlib.crc32(ascii((first.names, first.rows)).encode())}"
        self._memory = work.memory(name, self._restore)

    @property
    def chain(self) -> "Chain":
        """The chain as it stands. Its states are the names on show."""
        from monolab.markov import Chain

        return Chain([[*row] for row in self.sketch.rows], self.sketch.names)

    def long_run(self, sketch: Sketch) -> Sequence[Fraction]:
        """The exact shares to show. A lesson that is yet to work them out may give none."""
        return sketch.long_run()

    def show(self, path: Sequence[int] = ()) -> None:
        """Make the page agree with the state. The token gets to its place by way of `path`."""
        self._walks += bool(path)
        self.drawing.view = self._view() | {"path": [*path], "walk": self._walks}

    def _hear(self, message: dict[str, Any]) -> None:
        self._heard = message.get("number", 0)
        try:
            self._act(message["do"], self._as_pick(message["at"]), message.get("text", ""))
        except Exception:
            self.show()
            raise

    def _act(self, action: str, at: Pick, text: str) -> None:
        sketch, text = self.sketch, text.encode(errors="replace").decode()
        match action, at:
            case "pick", _:
                self.picked = at
                self.show()
            case "set", (int(source), int(target)):
                self._change(sketch.with_chance((source, target), _chance_in(text)), at)
            case "join", (int(source), int(target)):
                self._change(sketch.with_arrow((source, target)), at)
            case "rename", (int(state), None):
                self._change(sketch.renamed(state, text), at)
            case "start", (int(state), None):
                self._change(replace(sketch, start=state), at)
            case "remove", (int(state), None):
                self._change(sketch.without(state), (None, None))

    def _as_pick(self, given: Sequence[Any]) -> Pick:
        """A state may have gone since the browser asked."""
        row, column = given
        is_there = all(n is None or n in range(len(self.sketch.names)) for n in given)
        return (row, column) if is_there else (None, None)

    def _add_state(self) -> None:
        self._change(self.sketch.with_state(), (len(self.sketch.names), None))

    def _undo(self) -> None:
        if not self._earlier:
            raise BadValueError("There is nothing to undo.")
        self._take(self._earlier.pop(), (None, None))

    def _change(self, sketch: Sketch, picked: Pick) -> None:
        if sketch != self.sketch:
            self._earlier = [*self._earlier[-_MOST_UNDONE:], self.sketch]
        self._take(sketch, picked)

    def _take(self, sketch: Sketch, picked: Pick) -> None:
        """The tally is of one chain, so any change but a name's begins it again."""
        if sketch is self._first or (sketch.rows, sketch.start) != (
            self.sketch.rows,
            self.sketch.start,
        ):
            self.place, self.visits = sketch.start, [0] * len(sketch.names)
        self.sketch, self.picked = sketch, picked
        self.show()
        self._save()

    def _walk(self, steps: int) -> None:
        path = [self.place, *self.sketch.walk(self.place, steps, self._dice)]
        for state in path[1:]:
            self.visits[state] += 1
        self.place = path[-1]
        self.show(path)
        self._save()

    def _save(self) -> None:
        sketch = self.sketch
        rows = [[[x.numerator, x.denominator] for x in row] for row in sketch.rows]
        token = {"start": sketch.start, "place": self.place, "visits": self.visits}
        self._memory.save({"names": sketch.names, "rows": rows} | token)

    def _restore(self, saved: Any) -> None:
        self.sketch = self._first
        self.place, self.visits = self.sketch.start, [0] * len(self.sketch.names)
        self.picked = (None, None)
        self._earlier = []
        if saved:
            rows = tuple(tuple(Fraction(n, d) for n, d in row) for row in saved["rows"])
            last = len(rows) - 1
            self.sketch = Sketch(tuple(saved["names"]), rows, whole("start", saved["start"]))
            self.place = whole("place", saved["place"], 0, last)
            self.visits = [whole("visits", saved["visits"][n]) for n in range(last + 1)]
        self.show()

    def _view(self) -> dict[str, Any]:
        source, target = self.picked
        is_arrow = source is not None and target is not None
        return self._figures(self.sketch) | {
            "names": self.sketch.names,
            "start": self.sketch.start,
            "picked": self.picked,
            "says": meaning(self.sketch, self.picked),
            "stops": self._stops((source, target)) if is_arrow else [],  # type: ignore[arg-type]
            "place": self.place,
            "visits": [*self.visits],
            "heard": self._heard,
        }

    def _figures(self, sketch: Sketch) -> dict[str, Any]:
        """Each number as its size, its short text and its exact one."""
        return {
            "rows": [[(float(x), brief(x), str(x)) for x in row] for row in sketch.rows],
            "shares": [(float(x), share_text(x), str(x)) for x in self.long_run(sketch)],
        }

    def _stops(self, arrow: Arrow) -> list[dict[str, Any]]:
        """All that a drag of this chance could show, so that it need not wait for Python."""
        source, stops = arrow[0], []
        for chance in sorted({*STOPS, self.sketch.rows[source][arrow[1]]}):
            with suppress(BadValueError):
                figures = self._figures(self.sketch.with_chance(arrow, chance))
                stops.append({"row": figures["rows"][source], "shares": figures["shares"]})
        return stops

    def static_html(self) -> str:
        names = self.sketch.names
        rows = ([f"From {name}", *row] for name, row in zip(names, self.sketch.rows, strict=True))
        matrix = html_table(["", *(f"To {name}" for name in names)], rows)
        return f"<p>Run this cell to edit this chain, and to walk a token on it.</p>{matrix}"


def _chance_in(typed: str) -> Fraction:
    (chance,) = number_in(typed).values
    if isinstance(chance, float):
        raise BadValueError(f"Give a fraction, a decimal or a percentage, not {shown(typed)}.")
    return Fraction(chance)
