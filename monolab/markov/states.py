"""A chain's states: their labels, their numbers from 0 to n − 1, and how they are asked for."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from monolab._checks import shown, suggestion
from monolab.errors import BadValueError, UnknownNameError
from monolab.markov.notation import name_of


class StateSpace:
    """The labels of a chain. A subclass may give its states names, and names to sets of them."""

    def __init__(self, labels: Sequence[Hashable]) -> None:
        self.labels = labels

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def index(self) -> dict[Hashable, int]:
        return {label: n for n, label in enumerate(self.labels)}

    def part(self, states: Iterable[int]) -> "StateSpace":
        """The same kind of space, with only these states."""
        return StateSpace([self.labels[n] for n in states])

    def name(self, state: int) -> str:
        """What a table or a sentence calls the state."""
        return name_of(self.labels[state])

    def names(self) -> list[str]:
        return [self.name(state) for state in range(len(self))]

    def keys(self) -> Sequence[Hashable]:
        """What a pandas table calls the states."""
        return self.labels

    def describe(self, states: Iterable[int]) -> str:
        """What a sentence calls a set of states."""
        names = [self.name(state) for state in sorted(states)]
        shortened = ", ".join(names if len(names) <= 4 else [*names[:3], "…"])
        return names[0] if len(names) == 1 else f"{{{shortened}}}"

    def is_label(self, value: object) -> bool:
        try:
            return value in self.index
        except TypeError:
            return False

    def one(self, label: Any) -> int:
        """The number of the one state that `label` means."""
        if self.is_label(label):
            return self.index[label]
        near = suggestion(label, [known for known in self.labels if isinstance(known, str)])
        some = ", ".join(map(shown, self.labels[:6])) + (", ..." if len(self) > 6 else ".")
        raise UnknownNameError(
            f"There is no state {shown(label)} here.{near or ' The states are ' + some}"
        )

    def start(self, label: Any) -> dict[int, Fraction]:
        """The distribution that `label` means as a start."""
        return {self.one(label): Fraction(1)}

    def several(self, labels: Any) -> set[int]:
        """The numbers of one state, or of a list of them. A tuple that is a label is a label."""
        if self.is_label(labels) or not self._is_list(labels):
            return self._meant_by(labels)
        return {state for label in labels for state in self._meant_by(label)}

    def target(self, labels: Any) -> set[int]:
        """Like `several`, but not empty."""
        if not (goal := self.several(labels)):
            raise BadValueError("target needs at least one state.")
        return goal

    def _meant_by(self, label: Any) -> set[int]:
        return {self.one(label)}

    def _is_list(self, value: object) -> bool:
        if isinstance(value, tuple):  # Among labels that are tuples, it is a mistyped one.
            return not value or not any(isinstance(label, tuple) for label in self.labels)
        return isinstance(value, Iterable) and not isinstance(value, str | bytes)
