r"""Find the figures in a piece of prose, and check them against a lesson's computed ones.

Every fraction, decimal and percentage must be accounted for, in order, by the next comment of the
form `<!-- figures: seven two -->`. Each name covers one or more figures in a row, as in
"6/36 = 1/6, or 16.7%". A name for a list covers figures that equal any of its values. Fractions
must be exact, and the rest rounded correctly. Signs are ignored. A whole number above `SMALL`
must be one of the lesson's figures, but is not named in the comment.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

import sympy

SMALL = 12

_COMMENT = re.compile(r"<!--\s*figures:(.*?)-->", re.S)
_NOT_FIGURES = re.compile(
    r"""```.*?``` | `[^`\n]*` | \]\([^)]*\) | <!--.*?-->
    | (?:7\.SP|HSS-[A-Z]+)[\w.–]* | \b[A-C]\.\d[\d–]*
    | \b(?:[Ll]essons?|[Ss]paces?|[Ee]xercises?)\ \d+(?:(?:,|\ and|\ to|\ or)\ \d+)*
    | \d+(?:–\d+)?\ min(?:utes?)?\b | ^\#+\ \d+\. | ^\ *\d+\.\ """,
    re.S | re.X | re.M,
)
_WHOLE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_FIGURE = re.compile(
    rf"(?<![\d.])(?P<top>{_WHOLE})"
    rf"(?:(?:/|\ in\ (?=\d))(?P<bottom>{_WHOLE})(?!\.?\d)|\.(?P<places>\d+))?(?P<percent>%)?"
)


class Figure(NamedTuple):
    text: str
    value: Fraction
    slack: Fraction
    whole: bool

    def is_one_of(self, values):
        return any(abs(abs(value) - self.value) <= self.slack for value in values)


def find(text):
    """The figures in Markdown with LaTeX."""
    text = _NOT_FIGURES.sub(" ", text).replace("{,}", ",").replace(r"\%", "%")
    text = re.sub(r"\\[dt]?frac\{([\d,]+)\}\{([\d,]+)\}", r" \1/\2 ", text)
    text = re.sub(r"\\[dt]?frac(\d)(\d)", r" \1/\2 ", text)
    found = []
    for match in _FIGURE.finditer(text):
        top, bottom, places, percent = (part.replace(",", "") for part in match.groups(""))
        if bottom:
            found.append(Figure(match[0], Fraction(int(top), int(bottom)), Fraction(0), False))
        else:
            unit = Fraction(1, 10 ** (len(places) + 2 * bool(percent)))
            found.append(Figure(match[0], int(top + places) * unit, unit / 2, unit == 1))
    return found


def numbers_in(value):
    """A figure, or each of a collection of them, as Fractions. A formula gives its numbers."""
    if isinstance(value, str):
        return []
    if isinstance(value, Iterable):
        parts = value.values() if isinstance(value, Mapping) else value
        return [number for part in parts for number in numbers_in(part)]
    if isinstance(value, sympy.Expr):
        if value.free_symbols:
            return numbers_in(value.atoms(sympy.Number))
        return [Fraction(value.p, value.q) if value.is_Rational else Fraction(float(value))]
    return [Fraction(value) if isinstance(value, Fraction | int) else Fraction(float(value))]


def named_figures(lesson):
    """The lesson's own figures, each question's answer as `key` and its mistakes as `key.wrong`."""
    named = {}
    for question in lesson.questions:
        named[question.key] = numbers_in(getattr(question, "answer", ()))
        wrong = [value for value, _ in getattr(question, "mistakes", ()) if not callable(value)]
        named[f"{question.key}.wrong"] = numbers_in(wrong)
    for name, value in lesson.figures().items():
        assert not named.get(name), f"{name!r} names both a figure and a question's answer."
        named[name] = numbers_in(value)
    return named


def strays(figures, named):
    """A complaint for each of these figures that is none of the named ones."""
    known = [number for numbers in named.values() for number in numbers]
    return [
        f"{figure.text} is not among the lesson's figures"
        for figure in figures
        if not (figure.whole and figure.value <= SMALL) and not figure.is_one_of(known)
    ]


def complaints(text, named):
    """What is wrong with the figures in this text."""
    found = strays([figure for figure in find(text) if figure.whole], named)
    parts = [*_COMMENT.split(text), ""]
    for prose, comment in zip(parts[::2], parts[1::2], strict=True):
        names = comment.split()
        figures = [figure for figure in find(prose) if not figure.whole]
        if unknown := [name for name in names if name not in named]:
            found.append(f"the lesson has no figure called {', '.join(unknown)}")
        elif not _in_order(figures, [named[name] for name in names]):
            options = "; ".join(
                f"{figure.text} could be "
                + (
                    " or ".join(name for name in named if figure.is_one_of(named[name]))
                    or "NOTHING"
                )
                for figure in figures
            )
            found.append(f"{prose.strip()[:50]!r}... does not match {names}: {options}")
    return found


def _in_order(figures, values):
    """Whether the figures split into one run for each of the values."""
    reached = {-1}
    for figure in figures:
        onward = {n + step for n in reached for step in (0, 1)} & set(range(len(values)))
        reached = {n for n in onward if figure.is_one_of(values[n])}
    return len(values) - 1 in reached
