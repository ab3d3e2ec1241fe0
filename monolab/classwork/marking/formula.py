"""A formula that is marked without sympy, which a browser would first have to download."""

import re

from monolab.classwork.marking.arithmetic import Number, Point
from monolab.classwork.marking.expressions import evaluate
from monolab.classwork.marking.spelling import plain


class Formula(str):
    """A formula as a student would type it. Each lone letter in it stands for a whole number.

    >>> at_least_once = Formula("1 - (5/6)^n")
    >>> at_least_once.letters, str(at_least_once.at({"n": 2}))
    (['n'], '11/36')
    """

    @property
    def letters(self) -> list[str]:
        return sorted({*re.findall(r"(?<![a-zA-Z])[a-z](?![a-zA-Z])", self)})

    def at(self, point: Point) -> Number:
        """Its value, for these values of its letters."""
        return evaluate(plain(self), [point]).values[0]
