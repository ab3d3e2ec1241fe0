"""A lesson's screens, and whether each gives the student something to do.

`python -m tests.course.screens 4 9` lists those of these lessons. With no number it counts all.
"""

import re
import sys
from itertools import pairwise
from typing import NamedTuple

import anywidget
import ipywidgets

from monolab.classwork.marking.questions import Written
from monolab.classwork.publishing.steps import Step, shows
from monolab.course import lessons
from monolab.widgets.lesson.controls import has_controls
from monolab.widgets.lesson.slow import SlowView
from tests.course.answers import commit_all, fresh, give_up_all

_WHY = re.compile(r"[^.?!\n]*\b[Ww]hy\b(?:[^.?!\n]|\.\d)*\?|\bExplain\b[^.?!\n]*")
_STOCK_CONTROLS = ("Button", "Slider", "Dropdown", "Select", "Checkbox", "Text")
_ONLY_SHOW = ("Browser", "Store", "LiveChart", "Viewer", "Pieces")


class Screen(NamedTuple):
    number: int
    """Its place among all the steps, from 1."""
    step: Step
    is_active: bool
    unboxed: list[str]
    """Its requests for a reason, if it has no box for one."""


def has_something_to_do(page, number):
    """Whether a step asks a question or has a control. Reading, Next and Stop do not count."""
    step = page.steps[number]
    showing = [cell for cell in step.code if shows(cell)]
    if step.keys("predict", "exercise") or any(has_controls(cell.source) for cell in showing):
        return True
    if all(cell.keys("reveal") for cell in showing):
        return False
    page.go(number)
    assert not page.error, f"Step {number + 1}: {page.error!r}"
    return _has_control(page.body)


def _has_control(widget):
    kinds = [kind.__name__ for kind in type(widget).__mro__]
    if isinstance(widget, SlowView) or getattr(widget.layout, "display", None) == "none":
        return False
    if isinstance(widget, anywidget.AnyWidget):
        return not any(kind.endswith(_ONLY_SHOW) for kind in kinds)
    if isinstance(widget, ipywidgets.Box):
        return any(map(_has_control, widget.children))
    return any(word in kind for kind in kinds for word in _STOCK_CONTROLS)


def screens(number):
    """Every screen of the lesson with this number."""
    lesson = fresh(number)
    commit_all(lesson)
    give_up_all(lesson)
    page, found = lesson.page(), []
    boxes = {exercise.key for exercise in lesson.exercises if isinstance(exercise, Written)}
    for place, step in enumerate(page.steps):
        prose = "\n".join(cell.source for cell in (*step.text, *step.notes))
        prose = re.sub(r"(?m)^#.*", "", prose)
        unboxed = [] if boxes & {*step.keys("exercise")} else _WHY.findall(prose)
        found.append(Screen(place + 1, step, has_something_to_do(page, place), unboxed))
    page.close()
    return found


def faults(found):
    """Each two idle screens in a row, with or without the depth, and each "Why?" with no box."""
    main = [screen for screen in found if not screen.step.is_deeper]
    pairs = [*pairwise(found), *pairwise(main)]
    idle = sorted({(a.number, b.number) for a, b in pairs if not (a.is_active or b.is_active)})
    return [f"Screens {a} and {b} both have nothing to do." for a, b in idle] + [
        f"Screen {s.number} has no box for: {why.strip()}" for s in found for why in s.unboxed
    ]


def _count(found):
    return f"{len(found)} screens, {sum(not s.is_active for s in found)} with nothing to do"


def main(numbers):
    for number in numbers or lessons.numbers():
        found = screens(number)
        for place, step, is_active, _ in found if numbers else ():
            code = "; ".join(cell.source.splitlines()[-1] for cell in step.code if shows(cell))
            marks = f"{'' if is_active else 'idle':4} {'deeper' if step.is_deeper else '':6}"
            print(f"{place:4} {marks} {step.title[:36]:36} {code[:70]}")
        path, depth = ([s for s in found if s.step.is_deeper == deep] for deep in (False, True))
        print(f"Lesson {number}: {_count(path)}" + (f". Deeper: {_count(depth)}" if depth else ""))
        for fault in faults(found):
            print(f"  {fault}")


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])
