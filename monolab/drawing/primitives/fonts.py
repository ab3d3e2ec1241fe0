"""Measuring and fitting text, in matplotlib's DejaVu Sans or a system font for other scripts."""

import math
import unicodedata
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import matplotlib
from matplotlib import font_manager, ft2font
from PIL import ImageFont

FAMILY = "DejaVu Sans"

LINE_HEIGHT = 1.14

_MEASURED_AT = 100
_SMALLEST = 6.5
_SQUEEZE = 0.86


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


def narrowing(text: str) -> float:
    """How much Pillow narrows this line. DejaVu Sans is wider than a browser's usual font."""
    return 1.0 if any(map(_fallback, text)) else 0.89


@lru_cache(maxsize=8192)
def text_width(text: str, bold: bool = False) -> float:
    """The width of a line of text in a font of size 1."""
    measured = font_for(text, _MEASURED_AT, bold).getlength(text) / _MEASURED_AT
    # A browser may have a font for wide letters that this machine lacks.
    return max(measured * narrowing(text), sum(map(_is_wide, text)))


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in ("W", "F")


@lru_cache(maxsize=4096)
def fit(
    text: str, width: float, height: float, size: float, bold: bool = False
) -> tuple[float, tuple[str, ...]]:
    """The largest font up to `size` in which the text fits a box, and its lines.

    A line may need squeezing a little. Words are broken only to avoid tiny print, and text that
    will not fit even so is cut short.

    >>> fit("Community Chest", 60, 40, 11)
    (11, ('Community', 'Chest'))
    """
    words = _words(text)
    least = min(size, _SMALLEST)
    for breaking, floor in ((False, max(least, size * 0.72)), (True, least)):
        trial = size
        while trial >= floor:
            for squeeze in (1, _SQUEEZE):
                lines = _wrap(words, width / trial / squeeze, bold, breaking)
                if lines is not None and (len(lines) * LINE_HEIGHT - 0.15) * trial <= height:
                    return trial, tuple(lines)
            trial -= max(0.5, round(trial / 12) / 2)
    lines = _wrap(words, width / least / _SQUEEZE, bold, True) or [""]
    kept = lines[: max(1, int(height / least / LINE_HEIGHT))]
    if len(kept) < len(lines):
        kept[-1] = kept[-1][:-1].rstrip() + "…"
    return least, tuple(kept)


def _words(text: str) -> list[str]:
    """The pieces between which a line may break. Each keeps the space or hyphen after it."""
    pieces = [""]
    for letter in " ".join(text.split()):
        last = pieces[-1][-1:]
        starts = unicodedata.category(letter)[0] not in "MPZ"
        if last and starts and (last in " -" or _is_wide(last) or _is_wide(letter)):
            pieces.append("")
        pieces[-1] += letter
    return pieces


def _wrap(words: list[str], room: float, bold: bool, breaking: bool) -> list[str] | None:
    lines = [""]
    for word in words:
        if text_width((lines[-1] + word).rstrip(), bold) <= room:
            lines[-1] += word
        elif (width := text_width(word.rstrip(), bold)) <= room:
            lines.append(word)
        elif breaking:
            lines += _broken(word, math.ceil((width + 0.5) / room * 1.08))
        else:
            return None
    return [line.rstrip() for line in lines if line]


def _broken(word: str, parts: int) -> list[str]:
    """A word in nearly equal parts, never parting a letter from its accents."""
    starts = [n for n, letter in enumerate(word.rstrip()) if unicodedata.category(letter)[0] != "M"]
    cuts = sorted({0, *(starts[len(starts) * n // parts] for n in range(1, parts) if starts)})
    return [word[a:b] + "-" for a, b in pairwise(cuts)] + [word[cuts[-1] :]]
