"""A teacher's own notebook, and ways to read what widgets show."""

import re
from pathlib import Path

import nbformat

from monolab.classwork.markup import as_text
from monolab.classwork.publishing.sealing import opened
from tests.course.answers import give_up_all

CASES = Path(__file__).parent / "cases"


def text(source, *tags):
    return nbformat.v4.new_markdown_cell(source, metadata={"tags": [*tags]})


def code(source, *tags):
    return nbformat.v4.new_code_cell(source, metadata={"tags": [*tags]})


def notebook(*cells):
    return nbformat.v4.new_notebook(cells=[*cells])


DICE = code(
    "from monolab.course import Lesson, Typed\n"
    'lesson = Lesson("Dice", [Typed(key="a", question="One six?", answer="1/6")])'
)
SET_UP = r"""
from monolab.course import Choice, Lesson, Prediction, Typed, Written

lesson = Lesson("Three coins", [
    Prediction(key="likely", question="Likelier?", options=["3 heads", "2 heads"], answer="2 heads",
               result="It has three ways."),
    Typed(key="two", question=r"Find $P(\text{2 heads})$.", answer=TWO, hints=["List all eight."]),
    Choice(key="none", question="No heads?", options=[r"$\frac18$", r"$\frac14$"],
           answer=r"$\frac18$"),
    Written(key="why", question="Why are they not equal?"),
])
lesson.start()
"""
COINS = nbformat.v4.new_notebook(
    metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
    cells=[
        text("# Three coins\n\nToss three.<!-- notebook --> Run each cell.<!-- /notebook -->"),
        code("from fractions import Fraction\nTWO = Fraction(3, 8)"),
        code(SET_UP),
        text("## Predict"),
        code('lesson.predict("likely")'),
        text("## Count\n\n<!-- page: Try more coins. -->"),
        code('# Try: coins = 3, 10\ncoins = 3\nprint("Outcomes:", 2**coins)'),
        code('print("Pattern:", "HHT"[::-1])'),
        code('lesson.exercise("two")'),
        text("## Why\n\nThe ways are HHT, HTH and THH.", "after:two"),
        code('lesson.reveal("likely")'),
        code('lesson.exercise("none")'),
        code('lesson.exercise("why")'),
        text("Mind the slow ones.", "teacher-only"),
        code("lesson.pool_answers()"),
    ],
)


def parts(widget):
    """The widget and all that it shows."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def words(widget):
    values = (getattr(part, "value", "") for part in parts(widget))
    return " ".join(as_text(value) for value in values if isinstance(value, str))


def every_step(page, raw=False):
    """All that a page shows to a student who has earned every answer, as words or as HTML."""
    give_up_all(page._lesson)
    shown = []
    for step in range(len(page.steps)):
        page.go(step)
        assert not page.error
        shown += (getattr(part, "value", "") for part in parts(page.body))
    markup = " ".join(value for value in shown if isinstance(value, str))
    return markup if raw else as_text(markup)


def unsealed(edition):
    """All that an edition holds, with each seal opened."""
    cells = "\n".join(
        f"{c['source']} {c['metadata']} {c.get('attachments')}" for c in edition["cells"]
    )
    return re.sub(r'"""(sealed1\n[^"]*)"""', lambda seal: opened(seal[1]), cells)


def first(kind, widget):
    return next(part for part in parts(widget) if isinstance(part, kind))
