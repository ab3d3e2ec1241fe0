"""How a label or a number is written in a table, on an arrow or in LaTeX."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import sympy

from monolab._checks import shown
from monolab._display import escape, html_note, html_table, minus, percent, raised
from monolab.markov.entries import is_formula, is_infinite

_LATEX_TEXT = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"}\backslash\text{", "^": r"}\hat{\ }\text{", "~": r"}{\sim}\text{"}
    | {mark: "}{" + mark + r"}\text{" for mark in "<>|"}
)


def name_of(label: Any) -> str:
    """A label as it is shown. A named tuple leaves out the fields that have their default."""
    if hasattr(label, "_field_defaults") and type(label).__str__ is object.__str__:
        first, *rest = label._asdict().items()
        said = [first, *(field for field in rest if field not in label._field_defaults.items())]
        label = ", ".join(f"{field} {_printed(value)}" for field, value in said)
    text = " ".join((label if isinstance(label, str) else _printed(label)).split())
    return text if len(text) <= 60 else text[:59] + "…"


def _printed(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        return shown(value)


def short(value: Any, room: int = 13) -> str | None:
    """The exact value as text, if it has one that fits in `room` characters."""
    if isinstance(value, float):
        return None
    if value is sympy.oo:
        return "∞"
    if any(max(abs(x.p), x.q) > 10**room for x in value.atoms(sympy.Rational)):
        return None
    text = minus(raised(str(value)).replace("*", "·"))
    return text if len(text) <= room else None


def decimal(value: Any, as_percent: bool = False) -> str:
    """The value as a decimal, with ≈ if that is not exactly right."""
    if is_infinite(value):
        return "∞"
    if value != 0 and not 1e-4 <= abs(float(value)) < 1e11:
        rounded = Decimal(str(sympy.N(value, 15)))  # A float might overflow.
        return minus(f"≈ {100 * rounded:.2e}%" if as_percent else f"≈ {rounded:.2e}")
    text = percent(value) if as_percent else f"{float(value):,.4f}".rstrip("0").rstrip(".")
    exact = not isinstance(value, float) and (value * 10**4).is_Integer
    return minus(text if exact else f"≈ {text}")


def chance_text(chance: Any, room: int) -> str:
    """A chance as it fits in a cell or on an arrow: exact if it is short, or marked as rounded."""
    if is_formula(chance):
        return short(chance, 3 * room) or "(long)"
    return short(chance, room) or decimal(chance)


def titled(title: str, head: Sequence[str], rows: list[list[str]], notes: Sequence[str]) -> str:
    """A table in HTML, between its title and its small print."""
    table = html_table(head, rows) if rows else ""
    return f"<div><strong>{escape(title)}</strong>{table}{html_note(*notes)}</div>"


def latex_text(text: str) -> str:
    r"""Text as it is set inside a formula, by LaTeX and by MathJax alike.

    >>> print(latex_text("50% & up"))
    \text{50\% \& up}
    """
    return rf"\text{{{text.translate(_LATEX_TEXT)}}}"


def latex_number(value: Any) -> str:
    """A value in LaTeX: exact if it is short enough to read, and otherwise marked as rounded."""
    if is_formula(value):
        names = {x: latex_text(x.name) for x in value.free_symbols if not x.name.isidentifier()}
        return sympy.latex(value, symbol_names=names)
    if short(value, 25):
        return sympy.latex(value)
    if value == 0 or is_infinite(value):
        return r"\infty" if value else "0"
    return rf"\approx {sympy.latex(sympy.N(value, 5))}"


def latex_table(head: Sequence[str], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """An array with labelled rows and columns, to go between dollar signs."""
    lines = [" & ".join(["", *map(latex_text, head)]) + r" \\ \hline"]
    for name, row in zip(names, rows, strict=True):
        lines.append(" & ".join([latex_text(name), *map(latex_number, row)]) + r" \\")
    return "\n".join([rf"\begin{{array}}{{l|{'c' * len(head)}}}", *lines, r"\end{array}"])
