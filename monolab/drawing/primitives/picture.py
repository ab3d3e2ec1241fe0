"""A finished picture, which shows itself in a notebook and says what it shows."""

import base64
import html
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from monolab._checks import shown
from monolab._display import Markup, escape, html_table, is_served, text_table
from monolab._files import FilePath, write_bytes
from monolab.errors import BadFileError, MonolabError

DENSITY = 2
"""Bitmaps have twice the pixels that they take on the page, to stay sharp on dense screens."""

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class FigureTable:
    """The figures behind a chart, as text. `title` is the chart's.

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


class Picture:
    """A drawing, its text alternative (which is also its `repr`) and its table of figures.

    Leave it as the last line of a cell to see it, or `save` it as "name.svg" or "name.png".
    """

    for_phones: "Callable[[], Picture] | None" = None
    """Draws it again for a narrow window, if it would shrink past reading."""

    def __init__(self, svg: str, width: int, alt: str, table: FigureTable | None = None) -> None:
        self._svg = svg
        self.width = width
        """The most that it takes on the page, in CSS pixels."""
        self.alt = alt
        self.table = table

    @cached_property
    def svg(self) -> str:
        """The text of an SVG file."""
        return _NOT_IN_XML.sub("", self._draw())

    @cached_property
    def png(self) -> bytes:
        """The bytes of an opaque PNG file."""
        return _compressed(converter().svg_to_png(self.svg, scale=DENSITY))

    def save(self, path: FilePath) -> None:
        """Write a file whose name ends in .svg or .png. A failure keeps any earlier file."""
        ending = Path(path).suffix.lower() if isinstance(path, str | Path) else ""
        if ending not in (".svg", ".png"):
            raise BadFileError(
                f'Give a file name such as "picture.svg" or "picture.png", not {shown(path)}.'
            )
        write_bytes(path, self.svg.encode() if ending == ".svg" else self.png)

    def html(self, in_widget: bool = False) -> Markup:
        """The picture with its table beside it, or under it on a narrow page.

        What a widget shows is never saved, so it can do without the time that a PNG takes.
        """
        table = self.table.folded() if self.table else ""
        return Markup(
            '<div style="display:flex;flex-wrap:wrap;gap:0 1em;align-items:flex-start">'
            f"{self._figure(needs_png() and not in_widget)}{table}</div>"
        )

    def _draw(self) -> str:
        return self._svg

    def _figure(self, with_png: bool) -> str:
        image = (
            f'<img src="{self._address(with_png)}" alt="{html.escape(self.alt)}" '
            f'style="width:{self.width}px;max-width:100%;height:auto">'
        )
        if with_png or self.for_phones is None:
            return image
        tall = self.for_phones()._address(with_png=False)
        return f'<picture><source media="(max-width: 520px)" srcset="{tall}">{image}</picture>'

    def _address(self, with_png: bool) -> str:
        kind, content = ("png", self.png) if with_png else ("svg+xml", self.svg.encode())
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"text/plain": self.alt, "text/html": str(self.html())}
        if not needs_png():
            return data, {}
        data["image/png"] = base64.b64encode(self.png).decode()
        return data, {"image/png": {"width": self.width, "alt": self.alt}}


def needs_png() -> bool:
    """Whether output may be saved in a notebook, where only a PNG shows on GitHub or untrusted.

    Voilà saves nothing, and a browser's Python cannot make one.
    """
    return sys.platform != "emscripten" and not is_served()


def converter() -> Any:
    """vl-convert, which turns Vega-Lite into SVG and SVG into PNG."""
    if sys.platform == "emscripten":
        raise MonolabError(
            "Python in a browser cannot make this file. Use Save as SVG, under a chart, or save "
            'a board or a diagram with a name such as "picture.svg".'
        )
    import vl_convert

    return vl_convert


def _compressed(png: bytes) -> bytes:
    """vl-convert's PNG at a third of the size. It has one chunk of pixels, barely compressed."""
    start = png.index(b"IDAT")
    end = start + 4 + int.from_bytes(png[start - 4 : start])
    pixels = zlib.compress(zlib.decompress(png[start + 4 : end]))
    chunk = len(pixels).to_bytes(4) + b"IDAT" + pixels + zlib.crc32(b"IDAT" + pixels).to_bytes(4)
    return png[: start - 4] + chunk + png[end + 4 :]
