"""Colours. Series and heat maps stay distinct under the common kinds of colour blindness."""

from collections.abc import Sequence

INK = "#1c2430"
MUTED = "#566170"
GRID = "#dde1e6"
WHITE = "#ffffff"
PAPER = "#fdfbf5"
"""The face of a space."""
FELT = "#e9efe6"
"""The middle of the board."""
NOTICE = "#fff1cf"
"""Behind something that has just happened, or is under way."""

# From Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PURPLE, SKY, YELLOW, GREY = "#cc79a7", "#56b4e9", "#f0e442", "#555555"

SERIES = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY, YELLOW)
"""One colour for each series of a chart, or for each of eight players."""

# After ColorBrewer's YlGnBu and PuOr, by Cynthia Brewer, lightened so that names stay legible.
SEQUENTIAL = ("#fffffa", "#fafbdc", "#e9f5c8", "#c4e8c8", "#7fcbd6", "#3a8fc7", "#1b3a8c")
"""A heat map's colours from nothing to the most. Each is darker than the last."""
DIVERGING = ("#54278f", "#8f85bb", "#cfcde5", "#fbfbfb", "#fedca8", "#f39f3d", "#a84c04")
"""Purple for a fall, white for no change, orange for a rise."""


def rgb(colour: str) -> tuple[int, int, int]:
    """The three parts of a colour written as "#rrggbb"."""
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def mix(first: str, second: str, share: float) -> str:
    """The colour that is `share` of the way from the first to the second.

    >>> mix("#000000", "#ff8000", 0.5)
    '#804000'
    """
    parts = zip(rgb(first), rgb(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in parts)


def along(scale: Sequence[str], share: float) -> str:
    """The colour at `share`, from 0 to 1, along a scale such as `SEQUENTIAL`."""
    position = min(max(share, 0.0), 1.0) * (len(scale) - 1)
    below = min(int(position), len(scale) - 2)
    return mix(scale[below], scale[below + 1], position - below)


def luminance(colour: str) -> float:
    """How light a colour looks, from 0 to 1, as WCAG defines it."""
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in rgb(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(background: str) -> str:
    """A colour for text that has a contrast of at least 4.5 with this background."""
    lightness = luminance(background)
    return INK if lightness > 0.26 else "#000000" if lightness > 0.18 else WHITE
