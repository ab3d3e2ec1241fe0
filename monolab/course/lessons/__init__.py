"""The lessons. Lesson 7 is the subclass of `Lesson` in lesson07.py, and so on."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from monolab._checks import whole
from monolab.errors import BadValueError

if TYPE_CHECKING:
    from monolab.course.lesson import Lesson


def numbers() -> list[int]:
    """The number of every lesson, in order."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(int(name[-2:]) for name in names if re.fullmatch(r"lesson\d\d", name))


def lesson(number: int) -> "Lesson":
    """The lesson with this number. Opening it again keeps the student's work so far.

    >>> lesson(1).title
    'Where will the first roll land?'
    """
    number = whole("The number of a lesson", number)
    if number not in numbers():
        raise BadValueError(f"There is no lesson {number}. They run from 1 to {numbers()[-1]}.")
    return _opened(number)


@cache
def _opened(number: int) -> "Lesson":
    from monolab.course.lesson import Lesson

    name = import_module(f"{__name__}.lesson{number:02}").__name__
    return next(kind for kind in Lesson.__subclasses__() if kind.__module__ == name)()
