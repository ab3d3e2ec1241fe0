"""An exercise that is a tree diagram, which the student grows."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from monolab._checks import shown
from monolab.classwork.marking.base import Exercise
from monolab.classwork.marking.checker import Verdict, check
from monolab.classwork.marking.lazy import Lazy
from monolab.classwork.marking.precision import Precision
from monolab.errors import BadValueError

Path = tuple[str, ...]
"""The outcomes from the root to the end of a branch."""

MAX_STAGES, MAX_BRANCHES = 4, 60
THEN = " → "


def path_name(path: Path) -> str:
    return THEN.join(path)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Tree(Exercise):
    """Answered by growing a tree, and writing the chance on each branch.

    `answer` maps each first outcome to its chance or, where the tree goes on, to a pair: its
    chance, and such a mapping of what comes next. `stages` names the columns. When it is done,
    each tip shows the chance of its whole path, unless `products=False`.

    >>> tosses = {"Head": "1/2", "Tail": ("1/2", {"Head": "1/2", "Tail": "1/2"})}
    >>> tree = Tree(key="t", question="Toss for a head, twice at most.", answer=tosses)
    >>> tree.answer_text
    'Head: 1/2; Tail: 1/2; Tail → Head: 1/2; Tail → Tail: 1/2'
    >>> tree.mark("Head: 50%; Tail: 0.5").message
    'The tree does not stop after “Tail”. Grow it there.'
    """

    answer: Lazy[Any] = Lazy()
    stages: Sequence[str] = ()
    products: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._convert("answer", self._as_branches)

    def _as_branches(self, given: Any) -> dict[Path, Any]:
        """The chance on each branch, by its path."""
        branches = dict(self._walk(given, ()))
        if len(branches) > MAX_BRANCHES:
            raise BadValueError(f"{self.key!r} can have at most {MAX_BRANCHES} branches.")
        depth = max(map(len, branches))
        if self.stages and (isinstance(self.stages, str) or len(self.stages) != depth):
            raise BadValueError(f"The stages of {self.key!r} are a list of {depth} names.")
        return branches

    def _walk(self, fork: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        if not isinstance(fork, Mapping) or not fork:
            raise BadValueError(
                f'Give the branches of {self.key!r} as in {{"Head": "1/2", "Tail": ("1/2", '
                f"{{...}})}}, not {shown(fork)}."
            )
        if len(path) == MAX_STAGES:
            raise BadValueError(f"{self.key!r} can have at most {MAX_STAGES} stages.")
        chances = []
        for outcome, branch in fork.items():
            name = str(outcome).strip()
            if not name or set(name) & set(";:→"):
                raise BadValueError(f"A branch of {self.key!r} needs a name with no ; : or →.")
            goes_on = isinstance(branch, tuple | list) and len(branch) == 2
            chances.append(self._as_value(branch[0] if goes_on else branch))
            yield (*path, name), chances[-1]
            if goes_on:
                yield from self._walk(branch[1], (*path, name))
        is_formula = any(getattr(chance, "free_symbols", None) for chance in chances)
        if is_formula or min(chances) < 0 or abs(sum(chances) - 1) > 1e-9:
            where = f"after “{path_name(path)}”" if path else "at the start"
            raise BadValueError(f"The branches of {self.key!r} {where} need chances that make 1.")

    def after(self, path: Path) -> list[str]:
        """The outcomes that a student can grow here.

        Where the true tree stops early they are those of a fork in the same column, so that
        stopping is the student's own decision.
        """
        forks = [each[:-1] for each in self.answer if len(each) == len(path) + 1]
        fork = path if path in forks else next(iter(forks), None)
        return [each[-1] for each in self.answer if each[:-1] == fork]

    @cached_property
    def _precision(self) -> Precision:
        return Precision.of([*self.answer.values()])

    @property
    def instruction(self) -> str:
        return f"Write the chance on each branch. {self._precision.instruction}".strip()

    @property
    def answer_text(self) -> str:
        return "; ".join(f"{path_name(path)}: {chance}" for path, chance in self.answer.items())

    def tips(self) -> dict[Path, str]:
        """The chance of each whole path, as it is written."""
        forks = {path[:-1] for path in self.answer}
        return {
            path: str(math.prod(self.answer[path[: n + 1]] for n in range(len(path))))
            for path in self.answer
            if path not in forks
        }

    def read(self, attempt: str) -> dict[Path, str]:
        """What is written on each branch that the student has grown."""
        pairs = (part.partition(":") for part in str(attempt).split(";") if part.strip())
        return {tuple(name.strip().split(THEN)): text.strip() for name, _, text in pairs}

    def verdicts(self, attempt: str) -> dict[Path, Verdict]:
        """The verdict on each true branch that has something written on it."""
        return {
            path: check(text, self.answer[path], precision=self._precision)
            for path, text in self.read(attempt).items()
            if text and path in self.answer
        }

    def mark(self, attempt: str) -> Verdict:
        grown = self.read(attempt)
        if not grown:
            return Verdict("unreadable", "Press + to grow the first branches.", is_blank=True)
        if not all(grown.values()):
            return Verdict("unreadable", "Write a chance on every branch first.")
        verdicts = self.verdicts(attempt)
        for path, verdict in verdicts.items():
            if not verdict.costs_a_try:
                return Verdict("unreadable", f"“{path_name(path)}”: {verdict.message}")
        if extra := [path for path in grown if path not in self.answer]:
            stop = path_name(min(extra, key=len)[:-1])
            return Verdict("wrong", f"Nothing more happens after “{stop}”. Cut the tree there.")
        if wrong := [path for path, verdict in verdicts.items() if not verdict.correct]:
            return Verdict(
                "wrong",
                f"{len(grown) - len(wrong)} of {len(grown)} branches are right. Look again at "
                f"“{path_name(wrong[0])}”.",
            )
        if missing := [path for path in self.answer if path not in grown]:
            stop = path_name(missing[0][:-1])
            return Verdict("wrong", f"The tree does not stop after “{stop}”. Grow it there.")
        return Verdict("correct", "Correct. The tree is complete.")
