"""The teacher's widget for answers: paste the class's codes and see them pooled."""

from collections import Counter

import ipywidgets

from monolab._display import counted
from monolab.course.classdata import class_results
from monolab.course.classdata.chat_pool import ChatPool
from monolab.course.classdata.codes import Answers, Problem, read_answers
from monolab.course.lesson import Lesson
from monolab.course.lessons import open_lesson
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError


def pool_answers(lesson: int | Lesson | None = None, text: str = "") -> "AnswersPool":
    """A widget that shows the class's predictions, and which exercise it found hardest.

    Paste the chat with the students' codes in it, or pass it as `text`. Left out, the lesson is
    the one that most of the codes are for.
    """
    if lesson is None or isinstance(lesson, Lesson):
        return AnswersPool(lesson, text)
    return AnswersPool(open_lesson(lesson), text)


class AnswersPool(ChatPool):
    """The widget that `pool_answers` makes."""

    def __init__(self, lesson: Lesson | None, text: str) -> None:
        super().__init__("The class codes for answers", text, self._refresh, class_results.CSS)
        self._wanted = self._lesson = lesson
        self._class: list[Answers] = []
        self.reveal = ipywidgets.Checkbox(description="Show the right answers", indent=False)
        self.reveal.observe(self.guard(lambda _: self._refresh()), "value")
        self.fill(self.chat, self.reveal, self.report, self.results)
        self.guard(self._refresh)()

    def _refresh(self) -> None:
        found = read_answers(self.chat.value)
        lesson = self._wanted
        for number, _ in Counter(work.lesson for work in found.entries).most_common():
            try:
                lesson = lesson or open_lesson(number)
            except BadValueError:
                continue  # Reported below, as a code for another lesson.
        self._lesson, self._class = lesson, []
        for line, work in zip(found.lines, found.entries, strict=True):
            if lesson and work.lesson == lesson.number:
                self._class.append(work)
            else:
                message = f"This code is for lesson {work.lesson}."
                found.problems.append(Problem(line, "other", message))
        if lesson and self._class:
            students = counted(len(self._class), "student")
            self.say(f"{students} on lesson {lesson.number}: {lesson.title}", found.problems)
            self.results.value = class_results.answers_html(lesson, self._class, self.reveal.value)
        else:
            self.say("No answers yet.", found.problems)
            self.results.value = ""

    def picture(self) -> Picture | None:
        if self._lesson and self._class:
            return class_results.answers_picture(self._lesson, self._class)
        return None

    def __repr__(self) -> str:
        return "When the lesson is running, this is a box for the class codes, and a chart of them."
