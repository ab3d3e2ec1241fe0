"""Compare a lesson's answers with ones that were worked out apart from it."""

from monolab.course import open_lesson
from monolab.course.marking.questions import Code


def fresh(number):
    """A lesson with an empty record."""
    return type(open_lesson(number))()


def questions(number):
    return {question.key: question for question in open_lesson(number).questions}


def answers(number):
    """The answer to every question but those that ask for code. An option is given in words."""
    return {
        key: question.answer_text if getattr(question, "options", None) else question.answer
        for key, question in questions(number).items()
        if not isinstance(question, Code)
    }
