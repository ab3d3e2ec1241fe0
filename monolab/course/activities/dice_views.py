"""Dice and tallies as HTML, which is quick enough to redraw at every click."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from monolab._display import Markup, escape, signed
from monolab.drawing.primitives import palette

RED, BLUE, LIT = "#c8372d", palette.BLUE, "#f0c24b"

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
_CELL = "padding:0;border:0;text-align:center;vertical-align:bottom;white-space:nowrap"


def die_html(face: int, colour: str, size: int = 40) -> Markup:
    pips = "".join(
        f'<circle cx="{10 + 10 * (int(n) % 3)}" cy="{10 + 10 * (int(n) // 3)}" r="3.8"/>'
        for n in _PIPS.get(face, "")
    )
    pips = pips or f'<text x="20" y="28" font-size="22" text-anchor="middle">{face}</text>'
    return Markup(
        f'<svg role="img" aria-label="{face}" viewBox="0 0 40 40" width="{size}" height="{size}" '
        f'style="vertical-align:middle;margin:1px"><rect width="40" height="40" rx="7" '
        f'fill="{colour}"/><g fill="#fff">{pips}</g></svg>'
    )


def pair_html(pair: Sequence[int], size: int = 40) -> Markup:
    red, blue = pair
    return Markup(die_html(red, RED, size) + die_html(blue, BLUE, size))


def cards_html(cards: Iterable[int | None]) -> Markup:
    """Strategy Cards: blue forwards, red backwards, and None face down."""

    def one(card: int | None) -> str:
        colour = palette.MUTED if card is None else BLUE if card > 0 else "#b84a00"
        return (
            '<b style="display:inline-block;width:30px;line-height:40px;margin:1px;color:#fff;'
            f'text-align:center;border-radius:5px;background:{colour}">'
            f"{'?' if card is None else signed(card)}</b>"
        )

    return Markup(" ".join(map(one, cards)))


def latest_html(line: str) -> Markup:
    """HTML of our own about the latest trial. It has room for dice, and screen readers say it."""
    return Markup(f'<p role="status" style="min-height:44px;align-content:center">{line}</p>')


def bars_html(
    title: str, counts: Mapping[Any, int], height: int = 110, lit: object = None, width: int = 48
) -> Markup:
    """A small bar chart of counts. It is a table too, so a screen reader has every figure.

    The bar whose label is `lit` stands out, and `width` is the most that a bar takes.
    """
    top = max(5, *counts.values())
    digits = len(f"{top:,}") * len(counts)
    bars = "".join(
        f'<td style="{_CELL};height:{height + 22}px;font-size:min(0.93em,{150 / digits:.1f}cqw)">'
        f'{count:,}<div style="height:{height * count / top:.1f}px;margin:0 2px;'
        f'background:{palette.ORANGE if label == lit else BLUE}"></div></td>'
        for label, count in counts.items()
    )
    labels = "".join(
        f'<th scope="col" style="{_CELL};border-top:1px solid #888;vertical-align:top;'
        f'white-space:normal;font-size:min(1em,{60 / len(counts):.1f}cqw)">{escape(label)}</th>'
        for label in counts
    )
    return Markup(
        f'<div style="container-type:inline-size;max-width:{width * len(counts)}px">'
        f'<table aria-label="{title}" style="width:100%;table-layout:fixed;margin:0">'
        f'<tr style="background:none">{bars}</tr><tr style="background:none">{labels}</tr>'
        "</table></div>"
    )
