"""A template is a question whose numbers are drawn afresh for each student."""

import inspect
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from random import Random
from typing import Any, Literal

from monolab._display import raised
from monolab.classwork.marking.questions import Typed

Number = Fraction | float | int
Choices = Sequence[Any] | Callable[..., Sequence[Any]]
"""The values that a given may take, or a function of earlier givens that lists them."""
Pool = Literal["practice", "quiz", "version 1"]
"""Half of all answers are kept for quizzes on screen. Practice and paper never show those."""

_TOO_ALIKE = 0.02
_REMEMBERED = 20_000  # In a large class, many students get the same numbers for a question.


@dataclass(frozen=True, eq=False)
class Worked:
    """A question with its numbers filled in.

    `mistakes` maps each misconception to the answer that it leads to. Its words hold no number of
    the question, so that the gradebook can count it over students with different numbers.
    """

    question: str
    answer: Number
    solution: str
    mistakes: Mapping[str, Number] = field(default_factory=dict)
    is_chance: bool = True
    unit: str = ""

    @cached_property
    def pool(self) -> Pool:
        return "quiz" if zlib.crc32(f"{float(self.answer):.6g}".encode()) % 2 else "practice"

    @cached_property
    def tells_mistakes_apart(self) -> bool:
        """Whether the answer and the mistakes all differ, even after rounding."""
        values = sorted(map(float, (self.answer, *self.mistakes.values())))
        gaps = pairwise(values)
        return all(high - low > _TOO_ALIKE * max(abs(low), abs(high)) for low, high in gaps)


@dataclass(frozen=True)
class Template:
    """One kind of question, and the lesson that teaches it.

    Work holds no numbers, only a seed and what was typed. So once a template is released, its key,
    its givens and its mistakes must stay as they are: add a new template to change them.
    """

    lesson: int
    title: str
    pose: Callable[..., Worked]
    choices: Mapping[str, Choices]
    first_choices: Mapping[str, Choices]
    """The choices for attempts of version 1, which were few enough to learn by heart."""

    @property
    def key(self) -> str:
        return self.pose.__name__.replace("_", "-")

    def draw(self, random: Random, pool: Pool = "practice") -> tuple[dict[str, Any], Worked]:
        """Givens for which no mistake looks like the answer, and the question that they make."""
        all_choices = self.first_choices if pool == "version 1" else self.choices
        while True:
            givens: dict[str, Any] = {}
            for name, choices in all_choices.items():
                values = (
                    choices(*map(givens.get, _needs(choices))) if callable(choices) else choices
                )
                # Python promises the same series from random() in every version, and no more.
                givens[name] = values[int(random.random() * len(values))]
            worked = _posed(self.pose, **givens)
            if pool in ("version 1", worked.pool) and worked.tells_mistakes_apart:
                return givens, worked

    def question(self, random: Random, pool: Pool = "practice") -> Typed:
        """One question of this kind."""
        _, worked = self.draw(random, pool)
        return _as_typed(self.key, worked)


@lru_cache(maxsize=_REMEMBERED, typed=True)
def _posed(pose: Callable[..., Worked], /, **givens: Any) -> Worked:
    return pose(**givens)


@lru_cache(maxsize=_REMEMBERED)
def _as_typed(key: str, worked: Worked) -> Typed:
    return Typed(
        key=key,
        question=worked.question,
        answer=worked.answer,
        solution=raised(worked.solution.replace("^", "**")),
        mistakes=[(value, words) for words, value in worked.mistakes.items()],
        probability=worked.is_chance,
        unit=worked.unit,
    )


def template(
    lesson: int, title: str, *, now: Mapping[str, Choices] | None = None, **choices: Choices
) -> Callable[[Callable[..., Worked]], Template]:
    """Make a template of a function, given the values that each of its arguments may take.

    `now` has those that have been widened or added since attempts of version 1.
    """
    added = {name: given for name, given in (now or {}).items() if name not in choices}
    return lambda pose: Template(lesson, title, pose, {**added, **choices, **(now or {})}, choices)


@cache
def _needs(choices: Callable[..., Sequence[Any]]) -> list[str]:
    return [*inspect.signature(choices).parameters]
