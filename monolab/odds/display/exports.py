"""Results as CSV and as pandas tables."""

from abc import ABC, abstractmethod
from typing import Any, overload

from monolab import _files
from monolab.errors import MonolabError
from monolab.odds.model.amounts import exact_text
from monolab.odds.model.symbols import is_sympy


class Exported(ABC):
    """A result that is a list of records. Numbers are floats, apart from a column "exact"."""

    assumptions: tuple[str, ...]

    @abstractmethod
    def _records(self) -> list[dict[str, Any]]: ...

    def to_records(self) -> list[dict[str, Any]]:
        """The rows of the table as plain data, in which a fraction is text."""
        return [
            {key: exact_text(v) if is_sympy(v) else v for key, v in record.items()}
            for record in self._records()
        ]

    @overload
    def to_csv(self, path: None = None) -> str: ...

    @overload
    def to_csv(self, path: _files.FilePath) -> None: ...

    def to_csv(self, path: _files.FilePath | None = None) -> str | None:
        """Write the table to a CSV file or, with no path, return it as text."""
        records = self.to_records()
        text = _files.csv_text([records[0], *(record.values() for record in records)])
        if path is None:
            return text
        # Without the mark, Excel reads other scripts as Windows-1252.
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
