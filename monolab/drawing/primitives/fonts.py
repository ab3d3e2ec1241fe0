"""Fonts for still pictures: matplotlib's DejaVu Sans, or a system font for other scripts.

matplotlib is slow to import, so it is loaded only to look for one of those.
"""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

FAMILY = "DejaVu Sans"


@lru_cache(maxsize=2)
def _dejavu(bold: bool) -> str:
    """Its file. A bare name leaves Pillow to look among the system's fonts."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    try:
        package = find_spec("matplotlib")
    except (ImportError, ValueError):
        return name
    if package is None or package.origin is None:
        return name
    return str(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name)


@lru_cache(maxsize=16)
def _letters(file: str) -> frozenset[int]:
    from matplotlib import ft2font

    try:
        return frozenset(ft2font.FT2Font(file).get_charmap())
    except (OSError, RuntimeError):
        return frozenset()


def _is_common(letter: str) -> bool:
    """Latin, Greek, Cyrillic, punctuation or mathematics, all of which DejaVu Sans has."""
    return letter < "\u0500" or "\u2000" <= letter < "\u2300"


@lru_cache(maxsize=4096)
def _fallback(letter: str) -> Any:
    """A system font with this letter, if DejaVu Sans lacks it. Plain sans-serif comes first."""
    if _is_common(letter) or unicodedata.category(letter)[0] in "CZ":
        return None
    try:
        if ord(letter) in _letters(_dejavu(False)):
            return None
        return next((font for font in _system_fonts() if ord(letter) in _letters(font.fname)), None)
    except ImportError:
        return None


@lru_cache(maxsize=1)
def _system_fonts() -> list[Any]:
    import matplotlib
    from matplotlib import font_manager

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
def _font(file: str, size: float) -> Any:
    from PIL import ImageFont

    try:
        return ImageFont.truetype(file, size)
    except OSError:
        return ImageFont.load_default(size)


def font_for(text: str, size: float, bold: bool = False) -> Any:
    """The font in which Pillow sets this line of text."""
    other = next(filter(None, map(_fallback, text)), None)
    return _font(other.fname if other else _dejavu(bold), max(size, 1))


def narrowing(text: str) -> float:
    """How much Pillow narrows this line. DejaVu Sans is wider than a browser's usual font."""
    return 1.0 if any(map(_fallback, text)) else 0.89
