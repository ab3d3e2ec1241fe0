"""The teacher's widget for answers: paste the class's codes and see them pooled."""

from typing import TYPE_CHECKING

import ipywidgets

from monolab._display import counted
from monolab.classwork.grades import class_results
from monolab.classwork.work.codes import Answers, Problem, read_answers
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import FIRST_OWN
from monolab.widgets.gradebook.chat_pool import ChatPool

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class AnswersPool(ChatPool):
    """Shows the class's predictions, and which exercise it found hardest."""

    def __init__(self, lesson: Progress, text: str) -> None:
        label = "The class codes for answers"
        super().__init__(label, text, self._refresh, class_results.CSS, lesson)
        self._lesson = lesson
        self._class: list[Answers] = []
        self.reveal = ipywidgets.Checkbox(description="Show the right answers", indent=False)
        self.reveal.observe(self.guard(lambda _: self._refresh()), "value")
        self.fill(self.chat, self.reveal, self.report, self.results)
        self.guard(self._refresh)()

    def _refresh(self) -> None:
        found, lesson = read_answers(self.chat.value), self._lesson
        self._class = []
        for line, work in zip(found.lines, found.entries, strict=True):
            if work.lesson == lesson.number:
                self._class.append(work)
            else:
                other = f"lesson {work.lesson}" if work.lesson < FIRST_OWN else "another lesson"
                found.problems.append(Problem(line, "other", f"This code is for {other}."))
        if self._class:
            self.say(f"{counted(len(self._class), 'student')}: {lesson.title}", found.problems)
            self.results.value = class_results.answers_html(lesson, self._class, self.reveal.value)
        else:
            self.say("No answers yet.", found.problems)
            self.results.value = ""

    def picture(self) -> "Picture | None":
        if self._class and self._lesson.exercises:
            return class_results.answers_picture(self._lesson, self._class)
        return None

    def __repr__(self) -> str:
        return "When the lesson is running, this is a box for the class codes, and a chart of them."
