"""Measuring text, and fitting it into a box. It needs no font file."""

import math
import unicodedata
from functools import lru_cache
from itertools import pairwise

FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif'
LINE_HEIGHT = 1.14
BASELINE = 0.36
"""How far a line's baseline is below its middle, in a font of size 1."""

_SMALLEST = 6.5
_SQUEEZE = 0.86

# The letters of each width, in thousandths of the font's size. The fonts in FONT share them.
_REGULAR = {
    191: "'",
    222: "ijl’",
    260: "|",
    278: " !,./:;I[\\]ft·",
    333: "()-`r",
    334: "{}",
    355: '"',
    389: "*",
    469: "^",
    500: "Jcksvxyz",
    556: "#$0123456789?L_abdeghnopqu£€–",
    584: "+<=>~−×",
    611: "FTZ",
    667: "&ABEKPSVXY",
    722: "CDHNRUw",
    778: "GOQ",
    833: "Mm",
    889: "%",
    944: "W",
    1000: "…—",
    1015: "@",
}
_BOLD = {
    238: "'",
    278: " ,./I\\ijl’·",
    280: "|",
    333: "!()-:;[]`ft",
    389: "*r{}",
    474: '"',
    500: "z",
    556: "#$0123456789J_aceksvxy£€–",
    584: "+<=>^~−×",
    611: "?FLTZbdghnopqu",
    667: "EPSVXY",
    722: "&ABCDHKNRU",
    778: "GOQw",
    833: "M",
    889: "%m",
    944: "W",
    975: "@",
    1000: "…—",
}
_WIDTHS = {
    bold: {letter: width / 1000 for width, letters in table.items() for letter in letters}
    for bold, table in ((False, _REGULAR), (True, _BOLD))
}


@lru_cache(maxsize=8192)
def text_width(text: str, bold: bool = False) -> float:
    """The width of a line of text in a font of size 1. Outside the Latin script it is a guess."""
    known = _WIDTHS[bold]
    letters = unicodedata.normalize("NFC", text)
    return sum(known.get(letter) or _guess_width(letter, bold) for letter in letters)


def _guess_width(letter: str, bold: bool) -> float:
    if _is_wide(letter):
        return 1.0
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return _WIDTHS[bold].get(unaccented, 0.75 if letter.isupper() else 0.62)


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
