"""Fonts: matplotlib's DejaVu Sans, and for other scripts whichever system font has the letters."""

import unicodedata
from functools import lru_cache
from pathlib import Path

import matplotlib
from matplotlib import font_manager, ft2font
from PIL import ImageFont

FAMILY = "DejaVu Sans"

_MEASURED_AT = 100


def _dejavu(bold: bool) -> str:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return str(Path(matplotlib.get_data_path(), "fonts", "ttf", name))


@lru_cache(maxsize=16)
def _letters(file: str) -> frozenset[int]:
    try:
        return frozenset(ft2font.FT2Font(file).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()


@lru_cache(maxsize=4096)
def _fallback(letter: str) -> font_manager.FontEntry | None:
    """A system font with this letter, if DejaVu Sans lacks it. Plain sans-serif comes first."""
    if ord(letter) in _letters(_dejavu(False)) or unicodedata.category(letter)[0] in "CZ":
        return None
    return next((font for font in _system_fonts() if ord(letter) in _letters(font.fname)), None)


@lru_cache(maxsize=1)
def _system_fonts() -> list[font_manager.FontEntry]:
    by_family: dict[str, font_manager.FontEntry] = {}
    for font in sorted(
        font_manager.fontManager.ttflist,
        key=lambda font: (font.weight != 400, "Sans" not in font.name, font.name),
    ):
        ours = font.fname.startswith(matplotlib.get_data_path())
        if font.style == "normal" and not ours and "Emoji" not in font.name:
            by_family.setdefault(font.name, font)
    return list(by_family.values())


def families(text: str) -> list[str]:
    """The font families that matplotlib needs for this text."""
    return list(dict.fromkeys([FAMILY, *(font.name for font in map(_fallback, text) if font)]))


@lru_cache(maxsize=256)
def _font(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def font_for(text: str, size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    """The font in which Pillow sets this line of text."""
    other = next(filter(None, map(_fallback, text)), None)
    return _font(other.fname if other else _dejavu(bold), max(size, 1))


@lru_cache(maxsize=8192)
def text_width(text: str, bold: bool = False) -> float:
    """The width of a line of text in a font of size 1."""
    measured = font_for(text, _MEASURED_AT, bold).getlength(text) / _MEASURED_AT
    # A browser may have a font for wide letters that this machine lacks.
    return max(measured, sum(unicodedata.east_asian_width(letter) in "WF" for letter in text))
