"""An answer that is a matrix, with a row and a column for each state."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

from monolab._display import text_table
from monolab.markov.notation import chance_text, latex_table, titled
from monolab.markov.results import Visits, as_floats, pandas
from monolab.markov.states import StateSpace

if TYPE_CHECKING:
    import pandas as pd

SHOWN_UP_TO = 14


def labelled_frame(cells: np.ndarray, space: StateSpace) -> "pd.DataFrame":
    states = pandas().Index(space.keys(), tupleize_cols=False)
    return pandas().DataFrame(cells, states, states)


class StateMatrix(Mapping[Hashable, Visits]):
    """A matrix that is read by label, as `m[a][b]` or `m[a, b]`. `m.matrix` is a sympy Matrix."""

    def __init__(
        self,
        space: StateSpace,
        cells: np.ndarray,
        finished: Callable[[Any], Any],
        title: str,
        note: str,
    ) -> None:
        self._space, self._cells, self._finished = space, cells, finished
        self._title, self._note = title, note

    @property
    def states(self) -> list[Hashable]:
        """The labels of the rows, and of the columns."""
        return list(self)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self)

    @property
    def matrix(self) -> sympy.Matrix:
        """The entries as a sympy Matrix, exact if the chain is."""
        return sympy.Matrix(self.tolist())

    def __getitem__(self, label: Any) -> Any:
        if isinstance(label, tuple) and len(label) == 2 and not self._space.is_label(label):
            return self[label[0]][label[1]]
        row = self._space.one(label)
        title = f"{self._title}: the row for {self._space.name(row)}"
        return Visits(self._space, map(self._finished, self._cells[row]), title, self._note)

    def __contains__(self, label: object) -> bool:
        return self._space.is_label(label)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._space.labels)

    def __len__(self) -> int:
        return len(self._space)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, sympy.MatrixBase):
            return bool(self.matrix == other)
        return super().__eq__(other)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.to_numpy(), dtype)

    def tolist(self) -> list[list[Any]]:
        """The entries as a list of rows, exact if the chain is."""
        return [list(map(self._finished, row)) for row in self._cells]

    def to_numpy(self) -> np.ndarray:
        """The entries as floats."""
        return np.array([as_floats(row) for row in self.tolist()], np.float64)

    def to_pandas(self) -> "pd.DataFrame":
        """The entries as a labelled DataFrame of floats."""
        return labelled_frame(self.to_numpy(), self._space)

    def to_latex(self) -> str:
        """The labelled matrix as a LaTeX array."""
        names = self._space.names()
        return latex_table(names, names, self.tolist())

    def _table(self) -> tuple[list[str], list[list[str]], list[str]]:
        if len(self) > SHOWN_UP_TO:
            return [], [], [f"It has {len(self):,} rows: look up a state to see one.", self._note]
        names = self._space.names()
        rows = [
            [name, *(chance_text(entry, 11) for entry in row)]
            for name, row in zip(names, self.tolist(), strict=True)
        ]
        return ["From ↓ to →", *names], rows, [self._note]

    def __repr__(self) -> str:
        head, rows, notes = self._table()
        table = [text_table(head, rows)] if rows else []
        return "\n".join([self._title, *table, " ".join(notes)])

    def _repr_html_(self) -> str:
        return titled(self._title, *self._table())
