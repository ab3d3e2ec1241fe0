"""A template is a question whose numbers are drawn afresh for each student."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any

from monolab._display import raised
from monolab.classwork.marking.questions import Typed

Number = Fraction | float | int
Choices = Sequence[Any] | Callable[..., Sequence[Any]]
"""The values that a given may take, or a function of earlier givens that lists them."""

_TOO_ALIKE = 0.02


@dataclass(frozen=True)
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

    @property
    def tells_mistakes_apart(self) -> bool:
        """Whether the answer and the mistakes all differ, even after rounding."""
        values = sorted(map(float, (self.answer, *self.mistakes.values())))
        gaps = pairwise(values)
        return all(high - low > _TOO_ALIKE * max(abs(low), abs(high)) for low, high in gaps)


@dataclass(frozen=True)
class Template:
    """One kind of question, and the lesson that teaches it.

    Records hold no numbers, only what was typed. So once a template is released, its key, its
    givens and its mistakes must stay as they are: add a new template to change them.
    """

    lesson: int
    title: str
    pose: Callable[..., Worked]
    choices: Mapping[str, Choices]

    @property
    def key(self) -> str:
        return self.pose.__name__.replace("_", "-")

    @cached_property
    def _needs(self) -> dict[str, list[str]]:
        functions = {name: given for name, given in self.choices.items() if callable(given)}
        return {name: [*inspect.signature(f).parameters] for name, f in functions.items()}

    def draw(self, random: Random) -> tuple[dict[str, Any], Worked]:
        """Givens for which no mistake looks like the answer, and the question that they make."""
        while True:
            givens: dict[str, Any] = {}
            for name, choices in self.choices.items():
                values = (
                    choices(*map(givens.get, self._needs[name])) if callable(choices) else choices
                )
                # Python promises the same series from random() in every version, and no more.
                givens[name] = values[int(random.random() * len(values))]
            worked = self.pose(**givens)
            if worked.tells_mistakes_apart:
                return givens, worked

    def question(self, random: Random, key: str | None = None) -> Typed:
        """One question of this kind."""
        _, worked = self.draw(random)
        return Typed(
            key=key or self.key,
            question=worked.question,
            answer=worked.answer,
            solution=raised(worked.solution.replace("^", "**")),
            mistakes=[(value, words) for words, value in worked.mistakes.items()],
            probability=worked.is_chance,
            unit=worked.unit,
        )


def template(
    lesson: int, title: str, **choices: Choices
) -> Callable[[Callable[..., Worked]], Template]:
    """Make a template of a function, given the values that each of its arguments may take."""
    return lambda pose: Template(lesson, title, pose, choices)
