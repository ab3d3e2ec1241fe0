"""A finished picture, which shows itself in a notebook and says what it shows."""

import base64
import html
import io
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from monolab._checks import shown
from monolab._display import Markup, escape, html_table, text_table
from monolab._files import FilePath, write_bytes
from monolab.drawing.primitives.fonts import families
from monolab.drawing.primitives.palette import WHITE
from monolab.errors import BadFileError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DENSITY = 2
"""Bitmaps have twice the pixels that they take on the page, to stay sharp on dense screens."""


@dataclass(frozen=True, repr=False)
class FigureTable:
    """The figures behind a chart, as text. `title` goes above them if there is no chart to see.

    >>> FigureTable.of(["Roll", "Ways"], [(2, 1), (7, 6)])
    Roll  Ways
    2        1
    7        6
    """

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    title: str = ""

    @classmethod
    def of(
        cls,
        head: Iterable[object],
        rows: Iterable[Iterable[object]],
        note: str = "",
        title: str = "",
    ) -> "FigureTable":
        """A table with each cell written as `str` writes it."""
        cells = tuple(tuple(map(str, row)) for row in rows)
        return cls(tuple(map(str, head)), cells, note, title)

    def html(self) -> Markup:
        """The table, with its note."""
        note = f"<p>{escape(self.note)}</p>" if self.note else ""
        return Markup(html_table(self.head, self.rows) + note)

    def folded(self) -> Markup:
        """The table behind a line that opens it."""
        return Markup(
            '<details><summary style="cursor:pointer">The figures as a table</summary>'
            f"{self.html()}</details>"
        )

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return f"{text_table(self.head, self.rows)}\n{self.note}".rstrip()


@dataclass(frozen=True, repr=False)
class Picture:
    """An opaque PNG, its text alternative (which is also its `repr`) and its table of figures.

    Leave it as the last line of a cell to see it, or call `save("name.png")`. Where the library
    that draws it is missing, `png` is empty, and the table shows in its place, or else the text.
    """

    png: bytes
    alt: str
    table: FigureTable | None = None

    @classmethod
    def of(
        cls, figure: "Figure | Callable[[], Figure]", alt: str, table: FigureTable | None = None
    ) -> "Picture":
        """A picture of a matplotlib figure, at 100 pixels of the page to the inch.

        Give a function that imports matplotlib and makes the figure, and the picture does without
        it where it is missing. Text in a script that DejaVu Sans lacks gets a system font.
        """
        try:
            return cls(_png_of(figure() if callable(figure) else figure), alt, table)
        except ImportError:
            if _has_matplotlib():
                raise
            return cls(b"", alt, table)

    @property
    def width(self) -> int:
        """The width on the page, in CSS pixels."""
        return int.from_bytes(self.png[16:20]) // DENSITY

    def save(self, path: FilePath) -> None:
        """Write the picture to a file whose name ends in .png. A failure keeps any earlier file."""
        if not isinstance(path, str | Path) or Path(path).suffix.lower() != ".png":
            raise BadFileError(f'Give a file name such as "picture.png", not {shown(path)}.')
        if not self.png:
            raise BadFileError(
                "There is no picture to save, because matplotlib or pillow could not be loaded. "
                "Install them, and make the picture again."
            )
        write_bytes(path, self.png)

    def html(self) -> Markup:
        """The picture and its table, to go inside other HTML."""
        if not self.png:
            return self._stand_in()
        image = (
            f'<img src="data:image/png;base64,{self._base64()}" alt="{html.escape(self.alt)}" '
            f'style="width:{self.width}px;max-width:100%;height:auto">'
        )
        return Markup(image + self.table.folded() if self.table else image)

    def _stand_in(self) -> Markup:
        """The text alternative repeats the figures, so it shows only if there is no table."""
        lead = "The picture cannot be drawn here, so here"
        if not self.table:
            return Markup(f"<p><em>{lead} is what it shows.</em> {escape(self.alt)}</p>")
        title = f"<p><b>{escape(self.table.title)}</b></p>" if self.table.title else ""
        return Markup(f"<p><em>{lead} are its figures.</em></p>{title}{self.table.html()}")

    def _base64(self) -> str:
        return base64.b64encode(self.png).decode()

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = {"text/plain": self.alt}, {}
        if self.png:
            data["image/png"] = self._base64()
            metadata["image/png"] = {"width": self.width, "alt": self.alt}
        if self.table or not self.png:
            data["text/html"] = str(self.html())
        return data, metadata


def _has_matplotlib() -> bool:
    try:
        import matplotlib.backends.backend_agg
        import matplotlib.figure  # noqa: F401
    except ImportError:
        return False
    return True


def _png_of(figure: "Figure") -> bytes:
    from matplotlib.text import Text

    for text in figure.findobj(Text):
        if len(needed := families(text.get_text())) > 1:
            text.set_fontfamily(needed)
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        figure.savefig(
            buffer, format="png", dpi=100 * DENSITY, facecolor=WHITE, metadata={"Software": None}
        )
    return buffer.getvalue()
