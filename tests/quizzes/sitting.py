import re

from monolab.classwork.quizzes.sitting import Sitting
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import PROFILE
from tests.widgets.pages import Page


def words(widget):
    """All the text that a widget shows, and that its links would download."""
    if widget.layout.display == "none":
        return ""
    own = re.sub("(?s)<style>.*?</style>|<[^>]*>", " ", str(getattr(widget, "value", "")))
    return " ".join(" ".join([own, *map(words, getattr(widget, "children", ()))]).split())


def answers(questions, right=99):
    """Those of a student who gets so many right, and makes the first listed mistake on the rest."""
    return [str(q.answer if n < right else q.mistakes[0][0]) for n, q in enumerate(questions)]


def begin(quiz, page=None):
    view = (page or Page()).open(quiz.start())
    view.start.click()
    return view


def fill(view, typed):
    for card, text in zip(view.questions.children, typed, strict=False):
        card.answer.value = text


def sit(quiz, name, right=99, hand_in=True):
    """A student's work on a quiz, made with no widgets."""
    work = Sitting(quiz)
    work.merge([Entry(1, "first", work.student, PROFILE, "name", "", name, True)])
    work.start()
    for place, typed in enumerate(answers(work.questions, right)):
        work.type(place, typed)
    if hand_in:
        work.hand_in()
    return work
