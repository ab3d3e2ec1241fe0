"""The lessons. Lesson 7 is the subclass of `Lesson` in l07_orange_or_blue/lesson.py."""

import pkgutil
import re
from functools import cache
from importlib import import_module

from monolab._checks import whole
from monolab.course.lesson import Lesson
from monolab.errors import BadValueError


def _packages() -> dict[int, str]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {int(name[1:3]): name for name in names if re.match(r"l\d\d_", name)}


def numbers() -> list[int]:
    """The number of every lesson, in order."""
    return sorted(_packages())


def open_lesson(number: int) -> Lesson:
    """The lesson with this number. Opening it again keeps the student's work so far.

    >>> open_lesson(1).title
    'Where will the first roll land?'
    """
    number = whole("The number of a lesson", number)
    if number not in numbers():
        raise BadValueError(f"There is no lesson {number}. They run from 1 to {numbers()[-1]}.")
    return _opened(number)


@cache
def _opened(number: int) -> Lesson:
    module = import_module(f"{__name__}.{_packages()[number]}.lesson")
    kinds = (kind for kind in vars(module).values() if isinstance(kind, type))
    return next(kind for kind in kinds if issubclass(kind, Lesson) and kind.notebook)()
