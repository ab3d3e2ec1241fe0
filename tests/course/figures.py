r"""Find the figures in a piece of prose, and tie each to its own computed value.

A comment such as `<!-- figures: outcomes four*3 chances.7 -->` names, in order, the value of every
figure since the last such comment:

| Name | Stands for |
|---|---|
| `four` | One figure: `lesson.figures()["four"]`, or the answer to the question with that key |
| `four*3` | Three in a row, as in "3/36 = 1/12, or 8.33%" |
| `chances` | One figure for each value of a list or a mapping, in order |
| `chances.7`, `matrix.Go.Jail` | One value, by its key or its place. Write a space as `_`. |
| `eight.wrong.0` | The first of an exercise's listed mistakes |
| `-` | A whole number that is the writer's free choice, as in "roll about 20 times" |

A figure is a fraction, a decimal, a percentage, or a whole number above `SMALL`. A smaller number
is one too if it fills a cell of a table, is the 6 in "6 of 16", or is a result above 1, as in
"= 6". A fraction must be exact, and the rest rounded correctly. Signs count.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

import sympy

SMALL = 12
FREE = "-"

_COMMENT = re.compile(r"<!--\s*figures:(.*?)-->", re.S)
_NOT_FIGURES = re.compile(
    r"""```.*?``` | `[^`\n]*` | \]\([^)]*\) | <!--.*?-->
    | (?:7\.SP|HSS-[A-Z]+)[\w.–]* | \b[A-C]\.\d[\d–]*
    | \b(?:[Ll]essons?|[Ss]paces?|[Ee]xercises?|[Ss]teps?)\ \d+(?:(?:,|\ and|\ to|\ or)\ \d+)*
    | \d+(?:–\d+)?\ min(?:utes?)?\b | ^\#+\ \d+\. | ^\ *\d+\.\  | \[\d+\.\ """,
    re.S | re.X | re.M,
)
_HEADING_ROW = re.compile(r"^\|.*\|(?=\n\|[-:| ]+\|$)", re.M)
_WHOLE = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_FIGURE = re.compile(
    rf"(?P<minus>(?<![\w)}}])[−-])?(?<![\d.])(?P<top>{_WHOLE})"
    rf"(?:(?:/|\ in\ (?=\d))(?P<bottom>{_WHOLE})(?!\.?\d)|\.(?P<places>\d+))?(?P<percent>%)?"
)


class Figure(NamedTuple):
    text: str
    value: Fraction
    slack: Fraction
    whole: bool

    def states(self, value):
        return abs(value - self.value) <= self.slack


def find(text):
    """The figures in Markdown with LaTeX."""
    text = _NOT_FIGURES.sub(" ", text).replace("{,}", ",").replace(r"\%", "%")
    text = _HEADING_ROW.sub(lambda row: row[0].replace("|", ";"), text)
    text = re.sub(r"\\[dt]?frac\{([\d,]+)\}\{([\d,]+)\}", r"\1/\2 ", text)
    text = re.sub(r"\\[dt]?frac(\d)(\d)", r"\1/\2 ", text)
    found = []
    for match in _FIGURE.finditer(text):
        figure = _figure(match)
        before, after = text[: match.start()], text[match.end() :]
        if not figure.whole or abs(figure.value) > SMALL or _is_stated(figure, before, after):
            found.append(figure)
    return found


def _figure(match):
    minus, top, bottom, places, percent = (part.replace(",", "") for part in match.groups(""))
    sign = -1 if minus else 1
    if bottom:
        return Figure(match[0], sign * Fraction(int(top), int(bottom)), Fraction(0), False)
    unit = Fraction(1, 10 ** (len(places) + 2 * bool(percent)))
    return Figure(match[0], sign * int(top + places) * unit, unit / 2, unit == 1)


def _is_stated(figure, before, after):
    """Whether a small whole number is a count or a result, and not just a word of its sentence."""
    fills_a_cell = re.search(r"\| \**\Z", before) and re.match(r"\** \|", after)
    counts = re.match(r" of (?:its |the |their )?\d", after)
    is_result = figure.value > 1 and before.endswith("= ") and re.match(r"[$.,]|\Z", after)
    return bool(fills_a_cell or counts or is_result)


def numbers_in(value):
    """A number, or each in a collection, as Fractions."""
    if isinstance(value, str):
        return []
    if isinstance(value, Iterable):
        parts = value.values() if isinstance(value, Mapping) else value
        return [number for part in parts for number in numbers_in(part)]
    if isinstance(value, sympy.Expr):
        if value.free_symbols:
            return []
        return [Fraction(value.p, value.q) if value.is_Rational else Fraction(float(value))]
    return [Fraction(value) if isinstance(value, Fraction | int) else Fraction(float(value))]


def named_figures(lesson):
    """The lesson's own figures, each question's answer as `key` and its mistakes as `key.wrong`."""
    named = {}
    for question in lesson.questions:
        if numbers_in(answer := getattr(question, "answer", None) or ()):
            named[question.key] = answer
        wrong = [value for value, _ in getattr(question, "mistakes", ()) if not callable(value)]
        named[f"{question.key}.wrong"] = wrong
    figures = lesson.figures()
    both = named.keys() & figures.keys()
    assert not both, f"{both} names both a figure and a question's answer."
    return named | dict(figures)


def values_of(name, named):
    """The value of each figure that one name in a comment stands for. None is a free choice."""
    name, _, times = name.partition("*")
    if name == FREE:
        return [None] * int(times or 1)
    root, *path = re.findall(r"\w+\.wrong|[^.]+", name)
    value = named[root]
    for part in path:
        pairs = value.items() if isinstance(value, Mapping) else enumerate(value)
        value = {str(key).replace(" ", "_"): each for key, each in pairs}[part]
    return numbers_in(value) * int(times or 1)


def complaints(text, named):
    """What is wrong with the figures in this text: at most one sentence for each comment."""
    parts = [*_COMMENT.split(text), ""]
    found = (
        _complaint(find(prose), comment.split(), named)
        for prose, comment in zip(parts[::2], parts[1::2], strict=True)
    )
    return [complaint for complaint in found if complaint]


def _complaint(figures, names, named):
    wanted = []
    for name in names:
        try:
            wanted += [(name, value) for value in values_of(name, named)]
        except (KeyError, TypeError):
            return f"The lesson has no figure called {name}."
    typed = " ".join(figure.text for figure in figures)
    for figure, (name, value) in zip(figures, wanted, strict=False):
        if value is None and not figure.whole:
            return f"In [{typed}], {figure.text} is not a whole number, so it needs a name."
        if value is not None and not figure.states(value):
            return f"In [{typed}], {figure.text} is not {name}, which is {float(value):g}."
    if len(figures) != len(wanted):
        return f"[{typed}] has {len(figures)} figures, and {names} names {len(wanted)}."
    return None
