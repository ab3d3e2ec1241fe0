"""From what a user writes to labels and checked rows, in which states are 0 to n − 1."""

import math
import numbers
import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import sympy
from scipy import sparse

from monolab._checks import shown, suggestion
from monolab.errors import BadValueError, TooLargeError

Entry = Any
"""A Fraction, a float in a chain that is not exact, or a sympy expression that is not rational."""
Row = dict[int, Entry]
_Table = Mapping[Hashable, Any]

MAX_STATES = 5_000
MAX_ARROWS = 250_000

_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)", re.ASCII)
_EXAMPLE = '{"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}'


def read_chain(source: Any, labels: Any = None) -> tuple[list[Hashable], list[Row]]:
    """The labels and rows of a nested dict, a matrix, a pandas table or a networkx graph."""
    if hasattr(source, "is_multigraph"):
        table = _from_graph(source)
    elif hasattr(source, "columns") and hasattr(source, "index"):
        table = _from_frame(source)
    elif isinstance(source, Mapping):
        table = source
    else:
        table, labels = _from_matrix(source, labels), None
    if labels is not None:
        raise BadValueError("labels is only for a matrix. These states have their names already.")
    if not table:
        raise BadValueError(f"A chain needs at least one state, as in {_EXAMPLE}.")
    _check_size(len(table), sum(len(row) for row in table.values() if isinstance(row, Mapping)))
    index = {label: n for n, label in enumerate(table)}
    rows = []
    for label, row in table.items():
        name = f"Row {shown(label)}"
        if not isinstance(row, Mapping):
            raise BadValueError(
                f"{name} must be a dict from each next state to its chance, not {shown(row)}."
            )
        chances = read_chances(row, name)
        for target in chances:
            if target not in index:
                near = suggestion(target, [known for known in index if isinstance(known, str)])
                stay = f"{shown(target)}: {{{shown(target)}: 1}}"
                raise BadValueError(
                    f"{name} leads to {shown(target)}, which has no row.{near} "
                    f"If the chain stays there, add {stay}."
                )
        rows.append({index[target]: chance for target, chance in chances.items()})
    return list(table), rows


def read_chances(row: _Table, name: str) -> dict[Hashable, Entry]:
    """The non-zero chances in `row`, which must add up to 1.

    Floats that miss 1 only by their own rounding stay floats.
    """
    chances = {}
    for label, written in row.items():
        chance = as_entry(written)
        if chance is None:
            raise BadValueError(
                f"{name} gives {shown(written)} for {shown(label)}, which is not a chance. "
                'Write a number such as 0.25 or "1/4", or use a sympy.Symbol.'
            )
        if chance < 0 if isinstance(chance, Fraction) else chance.is_negative:
            raise BadValueError(
                f"{name} gives {_said(chance)} for {shown(label)}, but a chance cannot be negative."
            )
        if chance != 0:
            chances[label] = chance
    known = sum((x for x in chances.values() if isinstance(x, Fraction)), Fraction(0))
    formulas = [x for x in chances.values() if not isinstance(x, Fraction)]
    total = sympy.cancel(sympy.Add(*formulas) + known) if formulas else known
    if formulas and known >= 1:
        raise BadValueError(f"{name} has numbers that add up to {_said(known)}, besides formulas.")
    if total == 1 or (formulas and sympy.simplify(total) == 1):
        return chances
    has_floats = any(isinstance(written, float | np.floating) for written in row.values())
    if has_floats and not formulas and abs(total - 1) < 1e-14:
        return {label: float(chance) for label, chance in chances.items()}
    if not chances:
        fix = "If the chain stays in a state, give the step to itself a chance of 1."
    elif not formulas and abs(total - 1) <= Fraction(1, 50):
        fix = 'If they are rounded, write them as fractions, such as "1/3".'
    else:
        fix = "A row holds the chance of each next state." if name.startswith("Row") else ""
    raise BadValueError(f"{name} adds up to {_said(total)}, but must add up to 1. {fix}".strip())


def as_entry(value: object) -> Entry:
    """The exact number or formula that `value` means, or None. Text is never run as code.

    >>> [str(as_entry(value)) for value in (0.1, 1 / 3, 1 - 0.9, "2/6", "25%", "p")]
    ['1/10', '1/3', '1/10', '1/3', '1/4', 'None']
    """
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | np.floating | sympy.Float):
        return _from_float(float(value if isinstance(value, sympy.Float) else str(value)))
    if isinstance(value, str | Decimal):
        text = re.sub(" ?/ ?", "/", str(value).strip().replace("−", "-"))
        number = text.removesuffix("%").rstrip()
        if len(text) > 1000 or not _NUMBER.fullmatch(number):
            return None
        return Fraction(number) / (100 if text.endswith("%") else 1)
    if not isinstance(value, sympy.Expr) or not value.is_commutative:
        return None
    decimals = {x: _from_float(float(x)) for x in value.atoms(sympy.Float)}
    if None in decimals.values() or value.has(sympy.nan, sympy.oo, -sympy.oo, sympy.zoo, sympy.I):
        return None
    formula = value.xreplace({x: sympy.Rational(exact) for x, exact in decimals.items()})
    plain = sympy.cancel(formula)
    return Fraction(plain.p, plain.q) if plain.is_Rational else formula


def _from_float(value: float) -> Fraction | None:
    """A short decimal as it was typed, or else the simple fraction that was rounded to this."""
    if not math.isfinite(value):
        return None
    typed = Fraction(repr(value))
    if float(f"{value:.12g}") == value:
        return typed
    simple = typed.limit_denominator(10**6)
    return simple if simple and abs(simple - typed) < 2.3e-16 else typed


def _said(value: Entry) -> str:
    if not isinstance(value, Fraction):
        return shown(value)
    if max(abs(value.numerator), value.denominator) < 100:
        return str(value)
    return f"{(Decimal(value.numerator) / value.denominator):.20g}"


def _check_size(states: int, arrows: int = 0) -> None:
    for count, most, what in (states, MAX_STATES, "states"), (arrows, MAX_ARROWS, "transitions"):
        if count > most:
            raise TooLargeError(
                f"A chain may have {most:,} {what}, and this has {count:,}. Merge similar states."
            )


def _distinct(labels: Iterable[Any]) -> list[Hashable]:
    seen: dict[Hashable, None] = {}
    for label in labels:
        try:
            repeated = label in seen
        except TypeError:
            raise BadValueError(
                f"{shown(label)} cannot label a state. Use text, a number or a tuple."
            ) from None
        if repeated:
            raise BadValueError(f"Two states have the label {shown(label)}. Rename one.")
        seen[label] = None
    return list(seen)


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _from_matrix(matrix: Any, labels: Any) -> _Table:
    if isinstance(matrix, sympy.MatrixBase) or sparse.issparse(matrix):
        _check_size(max(matrix.shape))
        matrix = matrix.toarray() if sparse.issparse(matrix) else matrix.tolist()
    if isinstance(matrix, np.matrix):
        matrix = np.asarray(matrix)
    if not _is_list(matrix):
        raise BadValueError(
            f"A chain is made from a dict such as {_EXAMPLE}, a square matrix or a networkx "
            f"graph, not {shown(matrix)}."
        )
    size = len(matrix)
    _check_size(size)
    if labels is None:
        labels = range(size)
    if isinstance(labels, set | frozenset) or not isinstance(labels, Collection):
        raise BadValueError(f"labels must be a list, in the rows' order, not {shown(labels)}.")
    if len(labels) != size:
        raise BadValueError(f"There are {len(labels):,} labels for {size:,} rows. Give one each.")
    names = _distinct(labels.tolist() if isinstance(labels, np.ndarray) else labels)
    table, arrows = {}, 0
    for name, row in zip(names, matrix, strict=True):
        if not _is_list(row) or len(row) != size:
            raise BadValueError(
                f"The matrix must be square, so row {shown(name)} must be a list of {size:,} "
                f"chances, not {shown(row)}."
            )
        if isinstance(row, np.ndarray) and row.ndim == 1 and row.dtype.kind in "iuf":
            table[name] = {names[j]: row[j] for j in np.flatnonzero(row)}
        else:
            cells = zip(names, row, strict=True)
            table[name] = {to: x for to, x in cells if not (isinstance(x, int | float) and x == 0)}
        arrows += len(table[name])
        _check_size(size, arrows)
    return table


def _from_frame(frame: Any) -> _Table:
    names, columns = _distinct(frame.index), _distinct(frame.columns)
    if set(names) != set(columns):
        raise BadValueError("The table's rows and columns must have the same labels.")
    place = {label: n for n, label in enumerate(columns)}
    return _from_matrix(frame.to_numpy()[:, [place[name] for name in names]], names)


def _from_graph(graph: Any) -> _Table:
    """Edges carry a "probability" or a "weight". With neither, each way out is equally likely.

    An undirected graph's weights are scaled at each node, as is usual for a random walk.
    """
    _check_size(len(graph), graph.number_of_edges())
    given = {key for *_, data in graph.edges(data=True) for key in data}
    key = next((key for key in ("probability", "weight") if key in given), None)
    table = {}
    for node in graph:
        row: dict[Hashable, Entry] = {}
        for _, target, data in graph.edges(node, data=True):
            chance: Entry = as_entry(data.get(key)) if key else Fraction(1)
            if chance is None or (isinstance(chance, Fraction) and chance < 0):
                raise BadValueError(
                    f'Row {shown(node)}: the edge to {shown(target)} needs a "{key}" such as 0.25 '
                    f'or "1/4", not {shown(data.get(key))}.'
                )
            first = data[key] if key else chance
            row[target] = as_entry(row[target]) + chance if target in row else first
        if key is None or (key == "weight" and not graph.is_directed()):
            weights: dict[Hashable, Entry] = {to: as_entry(x) for to, x in row.items()}
            total = sum(weights.values()) or 1
            row = {target: weight / total for target, weight in weights.items()}
        table[node] = row
    return table
