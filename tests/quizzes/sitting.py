import re
import uuid

from tests.widgets.pages import Page


def words(widget):
    """All the text that a widget shows, and that its links would download."""
    if widget.layout.display == "none":
        return ""
    own = re.sub("(?s)<style>.*?</style>|<[^>]*>", " ", str(getattr(widget, "value", "")))
    return " ".join(" ".join([own, *map(words, getattr(widget, "children", ()))]).split())


def begin(quiz, name, page=None):
    view = quiz.start()
    (page or Page(tab=uuid.uuid4().hex, storage={})).open(view)
    view.name.enter(name)
    return view


def sit(quiz, name, right=99, hand_in=True):
    """A student who gets so many right, and makes the first listed mistake on the rest."""
    view = begin(quiz, name)
    for place, asked in enumerate(view.questions.children):
        question = asked.question
        asked.box.value = str(question.answer if place < right else question.mistakes[0][0])
    if hand_in:
        view.hand_in.click()
    return view
