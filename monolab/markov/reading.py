"""From what a user writes to labels and checked rows, in which states are 0 to n − 1."""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from monolab._checks import shown, suggestion
from monolab.errors import BadValueError
from monolab.markov.entries import Entry, Vector, as_entry
from monolab.markov.states import StateSpace
from monolab.markov.tables import Table, as_table, is_list

_ROUNDING = Fraction(1, 50)


def read_chain(
    source: Any, labels: Any = None, exact: bool = True, normalize: bool = False
) -> tuple[list[Hashable], list[Vector]]:
    """The labels and the rows of a chain. If one row needs floats, they all get them."""
    table = as_table(source, labels)
    index = {label: n for n, label in enumerate(table)}
    rows: list[Vector] = []
    for label, row in table.items():
        name = f"Row {shown(label)}"
        if not isinstance(row, Mapping):
            raise BadValueError(
                f"{name} must be a dict from each next state to its chance, not {shown(row)}."
            )
        weights = _read_weights(row, name)
        chances = _normalized(weights, row) if normalize else _as_chances(weights, row, name)
        if chances is None:
            raise _wrong_total(name, weights, _fix_for(weights, table))
        for target in chances:
            if target not in index:
                near = suggestion(target, [known for known in index if isinstance(known, str)])
                stay = f"{shown(target)}: {{{shown(target)}: 1}}"
                raise BadValueError(
                    f"{name} leads to {shown(target)}, which has no row.{near} "
                    f"If the chain stays there, add {stay}."
                )
        rows.append({index[target]: chance for target, chance in chances.items()})
    if not exact or any(isinstance(x, float) for row in rows for x in row.values()):
        rows = [in_floats(row) for row in rows]
    return list(table), rows


def in_floats(row: Vector) -> Vector:
    try:
        return {j: float(x) for j, x in row.items()}
    except TypeError:
        raise BadValueError(
            'Symbols need exact arithmetic. Use exact=True and fractions such as "1/3".'
        ) from None


def read_start(start: Any, space: StateSpace) -> tuple[Vector, str]:
    """The chance of beginning in each state, and what a title calls that."""
    given = None if space.is_label(start) else by_label(start, space, "The start")
    if given is None:
        begin = space.start(start)
        return begin, space.describe(begin)
    places = {label: space.start(label) for label in given}
    weights = _read_weights(given, "The start")
    chances = _as_chances(weights, given, "The start")
    if chances is None and _is_single_precision(given) and abs(_total(weights) - 1) < 1e-6:
        chances = _normalized(weights, given)
    if chances is None:
        raise _wrong_total("The start", weights, "Divide each chance by their sum.")
    mixed: dict[int, Entry] = {}
    for label, chance in chances.items():
        for state, share in places[label].items():
            mixed[state] = mixed.get(state, 0) + chance * share
    return mixed, "the given start"


def by_label(values: Any, space: StateSpace, name: str) -> Table | None:
    """A dict, a Series, or a list or array in the order of the states, as a dict. Or else None."""
    if isinstance(values, Mapping):
        return values
    if hasattr(values, "to_numpy") and hasattr(values, "index"):
        if values.ndim == 2 and 1 in values.shape:
            values = values.squeeze(axis=values.shape.index(1))
        labels = list(values.index)
        unnamed = labels == list(range(len(space))) and not all(map(space.is_label, labels))
        if values.ndim == 1 and not unnamed:
            if len(set(labels)) < len(labels):
                raise BadValueError(f"{name} has a label twice. Give each state one value.")
            return dict(zip(labels, values.to_numpy(), strict=True))
        values = values.to_numpy()
    if isinstance(values, sympy.MatrixBase):
        values = np.array(values.tolist(), object)
    if isinstance(values, np.ndarray) and values.ndim == 2 and 1 in values.shape:
        values = np.asarray(values).ravel()
    among_tuples = any(isinstance(label, tuple) for label in space.labels)
    if not is_list(values) or (isinstance(values, tuple) and among_tuples):
        return None
    if len(values) == 1 and is_list(values[0]):
        values = values[0]
    if len(values) != len(space):
        raise BadValueError(
            f"{name} is a list of {len(values):,}, and the chain has {len(space):,} states. Give "
            "a number for each state in the order of chain.states, or a dict by state."
        )
    return dict(zip(space.labels, values, strict=True))


def _read_weights(row: Table, name: str) -> dict[Hashable, Entry]:
    """The entries of a row that are not 0."""
    weights = {}
    for label, written in row.items():
        weight = as_entry(written)
        if weight is None:
            blank = isinstance(written, float | np.floating) and np.isnan(written)
            fix = 'Write a number such as 0.25 or "1/4", or use a sympy.Symbol.'
            raise BadValueError(
                f"{name} gives {shown(written)} for {shown(label)}, which is not a chance. "
                + ("If a blank means 0, write 0, as table.fillna(0) does." if blank else fix)
            )
        if weight < 0 if isinstance(weight, Fraction) else weight.is_negative:
            raise BadValueError(
                f"{name} gives {_said(weight)} for {shown(label)}, but a chance cannot be negative."
            )
        if weight != 0:
            weights[label] = weight
    return weights


def _total(weights: Table) -> Entry:
    known = sum((x for x in weights.values() if isinstance(x, Fraction)), Fraction(0))
    formulas = [x for x in weights.values() if not isinstance(x, Fraction)]
    return sympy.cancel(sympy.Add(*formulas) + known) if formulas else known


def _as_chances(weights: Table, written: Table, name: str) -> Table | None:
    """The weights, if they add up to 1. Floats that miss only by their own rounding stay floats."""
    total = _total(weights)
    if isinstance(total, Fraction):
        if total == 1:
            return weights
        has_floats = any(isinstance(x, float | np.floating | sympy.Float) for x in written.values())
        if has_floats and abs(total - 1) < 1e-14:
            return {label: float(weight) for label, weight in weights.items()}
        return None
    known = sum(x for x in weights.values() if isinstance(x, Fraction))
    if known >= 1:
        raise BadValueError(f"{name} has numbers that add up to {_said(known)}, besides formulas.")
    return weights if total == 1 or sympy.simplify(total) == 1 else None


def _normalized(weights: Table, written: Table) -> Table | None:
    """The weights divided by their sum. Floats that are no short decimals or fractions stay so."""
    total = _total(weights)
    if total == 0:
        return None
    if not isinstance(total, Fraction):
        return {label: as_entry(sympy.cancel(x / total)) for label, x in weights.items()}
    rounded = any(
        isinstance(written[label], float | sympy.Float)
        and weight.denominator > 10**6
        and float(f"{float(weight):.12g}") != float(weight)
        for label, weight in weights.items()
    )
    return {label: float(x / total) if rounded else x / total for label, x in weights.items()}


def _is_single_precision(written: Table) -> bool:
    return any(isinstance(x, np.float32) for x in written.values())


def _wrong_total(name: str, weights: Table, fix: str) -> BadValueError:
    return BadValueError(f"{name} adds up to {_said(_total(weights))}, but must add up to 1. {fix}")


def _fix_for(weights: Table, table: Table) -> str:
    if not weights:
        return "If the chain stays in a state, give the step to itself a chance of 1."
    total = _total(weights)
    if isinstance(total, Fraction) and abs(total - 1) <= _ROUNDING:
        return 'If they are rounded, add normalize=True, or write fractions such as "1/3".'
    if _columns_add_up_to_one(table):
        return (
            "The columns do, so transpose the matrix: a row holds the chance of each next state. "
            "Or add normalize=True to divide each row by its sum."
        )
    return (
        "A row holds the chance of each next state. If these are counts, weights or percentages, "
        "add normalize=True to divide each row by its sum."
    )


def _columns_add_up_to_one(table: Table) -> bool:
    totals = dict.fromkeys(table, Fraction(0))
    for row in table.values():
        for target, written in row.items() if isinstance(row, Mapping) else ():
            if not isinstance(weight := as_entry(written), Fraction) or target not in totals:
                return False
            totals[target] += weight
    return all(abs(total - 1) <= _ROUNDING for total in totals.values())


def _said(value: Entry) -> str:
    if not isinstance(value, Fraction):
        return shown(value)
    if max(abs(value.numerator), value.denominator) < 100:
        return str(value)
    return f"{(Decimal(value.numerator) / value.denominator):.20g}"
