"""Text and HTML that every result shares. Users' text passes through `escape` and stays text."""

import html
import numbers
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, SupportsFloat

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Markup(str):
    """HTML of our own, which `escape` leaves alone."""


class Prose(str):
    """Plain text, which a notebook shows as a paragraph rather than in quotation marks."""

    def _repr_html_(self) -> str:
        return f'<p style="max-width:46em">{escape(self)}</p>'


def escape(text: object) -> Markup:
    r"""Text as HTML. Dollar signs and backslashes stand alone, so Jupyter typesets no maths.

    >>> escape("<b>$5")
    '&lt;b&gt;<span>$</span>5'
    """
    if isinstance(text, Markup):
        return text
    safe = html.escape(str(text))
    return Markup(safe.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>"))


def minus(text: str) -> str:
    """A formatted number with a true minus sign."""
    return text.replace("-", "−")


def raised(formula: str) -> str:
    """A formula as sympy prints it, with whole powers raised and a caret for the rest.

    >>> raised("p**2 + 3**n")
    'p² + 3^n'
    """
    return re.sub(r"\*\*(\d+)", lambda power: power[1].translate(_RAISED), formula).replace(
        "**", "^"
    )


def money(amount: int, currency: str) -> str:
    """An amount. A symbol goes before it, and a word after it."""
    sign, digits = "−" if amount < 0 else "", f"{abs(amount):,}"
    if not currency or currency[-1].isalpha():
        return f"{sign}{digits} {currency}".rstrip()
    return f"{sign}{currency}{digits}"


def signed(card: int) -> str:
    """A Strategy Card as it is printed: +1, −2."""
    return minus(f"{card:+d}")


def percent(share: SupportsFloat, places: int = 2) -> str:
    """A share as a rounded percentage.

    >>> percent(1 / 6)
    '16.67%'
    """
    if isinstance(share, numbers.Rational):  # An exact half rounds away from zero, as at school.
        top, bottom = 2 * 10 ** (places + 2) * int(share.numerator), int(share.denominator)
        if top % bottom == 0:
            share = float(share) * (1 + 1e-12)
    return minus(f"{100 * float(share):z.{places}f}%")


def estimated(chance: float) -> str:
    """An estimated chance in whole percent. Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else percent(chance, 0)


def points(change: SupportsFloat, places: int = 2) -> str:
    """A change of share in percentage points, without the unit. Only a zero has no sign.

    >>> points(0.0123), points(-0.0123), points(0), points(-0.00001)
    ('+1.23', '−1.23', '0.00', '0.00')
    """
    text = f"{100 * float(change):+.{places}f}"
    return minus(text) if float(text) else text[1:]


def counted(count: int, noun: str) -> str:
    """A number and its noun: 1 step, 2 steps."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def is_watched() -> bool:
    """Whether somebody would see a progress bar: in a notebook or a terminal."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def is_served() -> bool:
    """Whether the page is Voilà's, whose visitors have no notebook and do not own the kernel."""
    return "VOILA_KERNEL_ID" in os.environ


def threadless_bar(**options: Any) -> Any:
    """A tqdm progress bar that starts no thread."""
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # Monitoring needs a thread, and a browser has none.

    return Bar(**options)


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Items as a sentence lists them: a, b and c."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def html_note(*sentences: object) -> Markup:
    """Small print, such as a result's assumptions."""
    style = "max-width:46em;margin:.4em 0;font-size:.9em;color:var(--jp-ui-font-color2,#555)"
    return Markup(f'<p style="{style}">{" ".join(map(escape, sentences))}</p>')


def html_table(
    head: Sequence[object], rows: Iterable[Sequence[object]], left: Sequence[int] = (0,)
) -> Markup:
    """A table. The columns numbered in `left` are aligned left, and the rest right."""

    def line(cells: Sequence[object], tag: str) -> str:
        return "".join(
            f'<{tag} style="text-align:{"left" if n in left else "right"};padding:.15em .6em">'
            f"{escape(cell)}</{tag}>"
            for n, cell in enumerate(cells)
        )

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows)
    return Markup(
        '<table style="font-variant-numeric:tabular-nums;margin-left:0;table-layout:auto">'
        f"<thead><tr>{line(head, 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def text_table(
    head: Sequence[object], rows: Iterable[Sequence[object]], left: Sequence[int] = (0,)
) -> str:
    """The same table for a terminal."""
    lines = [[str(cell) for cell in row] for row in (head, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if n in left else cell.rjust(width)
            for n, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )
