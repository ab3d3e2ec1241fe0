"""No answer is on show before it is earned: not in the text, a result or another question."""

import html
import re
from fractions import Fraction

import nbformat
import pytest

from monolab.course import lessons
from tests.course import figures
from tests.refresh_notebooks import NOTEBOOKS

RANDOM = r"\.(simulate|tournament|intervals|keep_rolling|many_students|test_die)\("
COINCIDENCES = {
    1: "jail shape",
    2: "expected halve",
    3: "third turn",
    4: "two_of_four ninety tree",
    6: "two_states",
    9: "one_move half",
    12: "mean variance",
    14: "z_score",
    16: "doubles",
}
"""By lesson: answers that are also the value of something else in it, so figures cannot tell."""


def telling_values(lesson):
    """Each question's answer, if it is a number that would be known again."""
    for question in lesson.questions:
        answer = getattr(question, "answer", None)
        if answer is None or getattr(question, "options", None):
            continue
        for value in figures.numbers_in(answer):
            if question.key not in COINCIDENCES.get(lesson.number, "").split():
                yield question.key, value


def states(text, value):
    """Whether the text has this value exactly, or to three figures or more."""
    return any(
        figure.states(value) and (figure.slack <= abs(value) / 200 or figure.value == value)
        for figure in figures.find(text)
    )


def shown_by(cell):
    if cell.cell_type == "markdown":
        return cell.source
    texts = [cell.source]
    for output in cell.outputs:
        data = output.get("data", {})
        page = re.sub("(?s)<!--answers-->.*?<!--/answers-->", "", data.get("text/html", ""))
        texts += [output.get("text", ""), data.get("text/plain", "")]
        texts.append(html.unescape(re.sub("(?s)<style.*?</style>|<[^>]*>", " ", page)))
    return "\n".join(texts)


def spoilers(lesson, cells):
    found, committed = [], set()
    for cell in cells:
        earned = {tag.removeprefix("after:") for tag in cell.metadata.get("tags", ())}
        if cell.cell_type == "code":
            if re.search(RANDOM, cell.source) or "An example" in shown_by(cell):
                continue  # Estimates are evidence, and may hit the answer by luck.
            if "open" not in earned and not re.search(r"(?m)^(\w+ =|for |import )", cell.source):
                earned |= committed
            committed |= set(re.findall(r'predict\("(\w+)"', cell.source))
            for key in re.findall(r'reveal\("(\w+)"', cell.source):
                prediction = lesson.find(key, lesson.predictions)
                cell.source += f"\n{prediction.answer_text} {prediction.result}"
        text = shown_by(cell)
        found += [
            f"{cell.source[:40]!r} gives away {key}"
            for key, value in telling_values(lesson)
            if key not in earned and states(text, value)
        ]
    return found


def cells_of(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson.notebook}.ipynb", as_version=4).cells


@pytest.mark.parametrize("number", lessons.numbers())
def test_whatever_states_an_answer_waits_for_its_question(number):
    lesson = lessons.open_lesson(number)
    found = "\n".join(spoilers(lesson, cells_of(lesson)))
    assert not found


@pytest.mark.parametrize(("number", "key"), [(1, "eight"), (4, "escape"), (11, "real")])
def test_a_missing_tag_is_noticed(number, key):
    lesson = lessons.open_lesson(number)
    cells = cells_of(lesson)
    for cell in cells:
        cell.metadata.tags = [tag for tag in cell.metadata.get("tags", ()) if tag != f"after:{key}"]
    assert any(fault.endswith(key) for fault in spoilers(lesson, cells))


def test_a_rough_figure_gives_nothing_away():
    assert states("It is 13.9%.", Fraction(5, 36)) and not states("About 14%.", Fraction(5, 36))


@pytest.mark.parametrize("number", lessons.numbers())
def test_a_cell_waits_only_for_questions_above_it(number):
    asked = set()
    for cell in cells_of(lessons.open_lesson(number)):
        tags = cell.metadata.get("tags", ())
        assert {tag[6:] for tag in tags if tag.startswith("after:")} <= asked, cell.source
        asked |= set(re.findall(r'lesson\.(?:predict|exercise)\("(\w+)"', cell.source))
