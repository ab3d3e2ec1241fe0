"""Results with several numbers to a row: how they show themselves, and their exports."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from monolab import _files
from monolab._display import escape, html_note, html_table, text_table
from monolab.errors import MonolabError


class Part(NamedTuple):
    """One table of a display. The columns numbered in `left` hold words."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    left: Sequence[int] = (0,)


@dataclass(frozen=True, repr=False)
class Sheet:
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


class Tabled(ABC):
    """A result that has a sheet to show and records to export."""

    assumptions: tuple[str, ...]

    @abstractmethod
    def _sheet(self) -> Sheet: ...

    @abstractmethod
    def _records(self) -> list[dict[str, Any]]: ...

    def __repr__(self) -> str:
        return repr(self._sheet())

    def _repr_html_(self) -> str:
        return self._sheet()._repr_html_()

    def to_csv(self, path: _files.FilePath | None = None) -> str | None:
        """Write the table, in floats, to a CSV file or, with no path, return it as text."""
        records = self._records()
        text = _files.csv_text([records[0], *(record.values() for record in records)])
        if path is None:
            return text
        _files.write_text(path, text if text.isascii() else "\ufeff" + text)
        return None

    def to_pandas(self) -> Any:
        """The same table as a pandas DataFrame, with the assumptions in its `attrs`."""
        try:
            import pandas
        except ImportError:
            raise MonolabError("to_pandas needs pandas. Run: pip install pandas") from None
        frame = pandas.DataFrame(self._records())
        frame.attrs["assumptions"] = self.assumptions
        return frame
