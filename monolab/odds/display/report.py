"""Results with several numbers to a row: how they show themselves."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from monolab._display import escape, html_note, html_table, text_table
from monolab.odds.display.exports import Exported


class Part(NamedTuple):
    """One table of a display. The columns numbered in `left` hold words."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    left: Sequence[int] = (0,)


@dataclass(frozen=True, repr=False)
class Report:
    """Tables and their small print, for a notebook or a terminal."""

    parts: Sequence[Part]
    notes: Sequence[str]

    def __repr__(self) -> str:
        tables = [f"{p.title}\n{text_table(p.head, p.rows, p.left)}\n" for p in self.parts]
        return "\n".join([*tables, *self.notes])

    def _repr_html_(self) -> str:
        style = "white-space:nowrap;overflow-x:auto;margin-bottom:.8em"
        tables = "".join(
            f'<b>{escape(title)}</b><div style="{style}">{html_table(head, rows, left)}</div>'
            for title, head, rows, left in self.parts
        )
        return f"<div>{tables}{html_note(*self.notes)}</div>"


class Tabled(Exported):
    """A result that has a sheet to show and records to export."""

    @abstractmethod
    def _sheet(self) -> Report: ...

    def __repr__(self) -> str:
        return repr(self._sheet())

    def _repr_html_(self) -> str:
        return self._sheet()._repr_html_()
