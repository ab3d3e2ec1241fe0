"""A finished picture, which shows itself in a notebook and says in words what it shows."""

import base64
import html
import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text

from monolab._checks import shown
from monolab._display import Markup
from monolab._files import FilePath
from monolab.drawing.primitives.fonts import families
from monolab.drawing.primitives.palette import WHITE
from monolab.errors import BadFileError

DENSITY = 2
"""Bitmaps have twice the pixels that they take on the page, to stay sharp on dense screens."""


@dataclass(frozen=True, repr=False)
class Picture:
    """An opaque PNG and its text alternative, which is also its `repr`.

    Leave it as the last line of a cell to see it, or call `save("name.png")`.
    """

    png: bytes
    alt: str

    @classmethod
    def of(cls, figure: Figure, alt: str) -> "Picture":
        """A picture of a matplotlib figure, at 100 pixels of the page to the inch.

        Text in a script that DejaVu Sans lacks gets a system font, where there is one.
        """
        for text in figure.findobj(Text):
            if len(needed := families(text.get_text())) > 1:
                text.set_fontfamily(needed)
        buffer = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure.savefig(
                buffer,
                format="png",
                dpi=100 * DENSITY,
                facecolor=WHITE,
                metadata={"Software": None},
            )
        return cls(buffer.getvalue(), alt)

    @property
    def width(self) -> int:
        """The width on the page, in CSS pixels."""
        return int.from_bytes(self.png[16:20]) // DENSITY

    def save(self, path: FilePath) -> None:
        """Write the picture to a file whose name ends in .png."""
        if not isinstance(path, str | Path) or Path(path).suffix.lower() != ".png":
            raise BadFileError(f'Give a file name such as "picture.png", not {shown(path)}.')
        try:
            Path(path).expanduser().write_bytes(self.png)
        except OSError as error:
            raise BadFileError(
                f"Cannot write {path}: {error.strerror}. Choose a folder you can write to."
            ) from None

    def html(self) -> Markup:
        """The picture as an `img` element, to go inside other HTML."""
        alt = html.escape(self.alt)
        return Markup(
            f'<img src="data:image/png;base64,{self._base64()}" alt="{alt}" '
            f'style="width:{self.width}px;max-width:100%;height:auto">'
        )

    def _base64(self) -> str:
        return base64.b64encode(self.png).decode()

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": self._base64(), "text/plain": self.alt}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}
