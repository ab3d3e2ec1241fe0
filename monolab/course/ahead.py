"""What a lesson's page does while the student reads, so that no later step has to wait."""

import gc
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

from monolab.course.lesson import Lesson
from monolab.widgets.base import Panel, Worker

_ALGEBRA = ("mpmath", "sympy")
_EXACT_ODDS = ("numpy", "networkx", *_ALGEBRA)
_LIBRARIES = {
    2: ("numpy",),
    6: _EXACT_ODDS,
    7: _EXACT_ODDS,
    8: ("numpy",),
    9: ("flint", *_EXACT_ODDS),
    10: ("numpy", *_ALGEBRA),
    11: _EXACT_ODDS,
    12: _EXACT_ODDS,
    13: ("numpy", *_ALGEBRA),
    14: ("numpy",),
    16: ("numpy", *_ALGEBRA),
}
_LOOK_AGAIN = 0.5
"""Seconds between looks for a library that is still on its way."""


def large_libraries(number: int) -> tuple[str, ...]:
    """Those that a lesson's page imports. The site fetches them ahead."""
    return _LIBRARIES.get(number, ())


def spare_flint(number: int) -> None:
    """sympy imports python-flint, which takes a browser seconds. Only large formulas repay that."""
    if "flint" not in large_libraries(number):
        os.environ.setdefault("SYMPY_GROUND_TYPES", "python")


class WorkAhead:
    """Imports each library once it has arrived, and then does the lesson's `work_ahead`.

    An import cannot take turns with the student, so it is best done before they need it. All that
    this makes is kept, so the garbage collector is then told not to pause and look through it.
    """

    def __init__(self, lesson: Lesson, page: Panel) -> None:
        self._lesson, self._worker = lesson, Worker(page)
        self._wanted = [*large_libraries(lesson.number)]
        self._go_on()

    def _go_on(self, _: object = None) -> None:
        if not self._wanted:
            self._worker.start(self._lesson.work_ahead, lambda _: gc.freeze())
        elif _is_on_its_way(self._wanted[0]):
            self._worker.start(lambda: None, self._go_on, after=_LOOK_AGAIN)
        else:
            self._worker.start(self._import_next, self._go_on)

    def _import_next(self) -> Iterator[None]:
        name = self._wanted.pop(0)
        find_spec(name)  # On the site this unpacks it.
        yield
        import_module(name)


def _is_on_its_way(module: str) -> bool:
    """The site's finder knows: site/static/on_demand.py."""
    finders = (finder for finder in sys.meta_path if hasattr(finder, "is_on_its_way"))
    return any(finder.is_on_its_way(module) for finder in finders)
