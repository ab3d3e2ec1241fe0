"""Where a student may go among a lesson's steps."""

from collections.abc import Sequence
from itertools import takewhile

from monolab.classwork.publishing.steps import Step
from monolab.classwork.work.progress import Progress


class Route:
    """The main path, the optional depth off it, and what bars the way. Steps count from 0."""

    def __init__(self, steps: Sequence[Step], lesson: Progress) -> None:
        self._steps, self._lesson = steps, lesson
        self.path = [number for number, step in enumerate(steps) if not step.is_deeper]
        """The steps that are not optional depth."""
        self.first, self.last = 0, len(steps) - 1
        """The ends of the lesson, or of the part that a teacher holds the class to."""

    def hold(self, ends: Sequence[int] | None) -> None:
        """Keep to the steps from one of these to the other or, with None, to all."""
        final = len(self._steps) - 1
        self.first, self.last = (min(end, final) for end in ends or (0, final))

    @property
    def furthest(self) -> int:
        """The last step that may show: the first with a prediction still to commit."""
        for number in self.path:
            if not self._lesson.earned(*self._steps[number].keys("predict")):
                return number
        return len(self._steps) - 1

    def nearest(self, step: int) -> int:
        """The nearest that may show. A latecomer makes their predictions on the way to a hold."""
        return min(max(step, self.first), self.last, self.furthest)

    def after(self, step: int) -> int:
        """Where Next leads."""
        is_by_one = self._steps[step].is_deeper or self.on_path(step, 1) > self.last
        return step + 1 if is_by_one else self.on_path(step, 1)

    def before(self, step: int) -> int:
        """Where Back leads."""
        return step - 1 if self._steps[step].is_deeper else self.on_path(step, -1)

    def on_path(self, step: int, way: int) -> int:
        """The nearest step of the main path: after this one for 1, and before it for -1."""
        return next((number for number in self.path[::way] if (number - step) * way > 0), step)

    def passed(self, step: int) -> list[int]:
        """The main path, as far as this step."""
        return [number for number in self.path if number <= step]

    def depth_after(self, step: int) -> list[Step]:
        return [*takewhile(lambda each: each.is_deeper, self._steps[step + 1 :])]

    def asking(self, key: str) -> int | None:
        """The step that asks this question."""
        asks = (key in step.keys("predict", "exercise") for step in self._steps)
        return next((number for number, is_here in enumerate(asks) if is_here), None)
