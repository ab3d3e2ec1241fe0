"""The teacher's widget for answers: paste the class's codes and see them pooled."""

from typing import TYPE_CHECKING

import ipywidgets

from monolab._display import counted
from monolab.classwork.grades import class_results
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import mark_work
from monolab.classwork.work.progress import Progress
from monolab.widgets.gradebook.inbox import Inbox, report_html
from monolab.widgets.lesson.cards import Callout

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class AnswersPool(Callout):
    """Shows the class's predictions, and which exercise it found hardest."""

    def __init__(self, lesson: Progress, text: str) -> None:
        super().__init__(css=class_results.CSS)
        self.add_class("ml-pool")
        self._lesson = lesson
        self._class: list[class_results.Marks] = []
        self.reveal = ipywidgets.Checkbox(description="Show the right answers", indent=False)
        self.reveal.observe(self.guard(lambda _: self._draw()), "value")
        self.report, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        self.inbox = Inbox(lesson.work, self, text)
        self.fill(self.inbox, self.message, self.reveal, self.report, self.results)
        self.inbox.watch(self._refresh)

    def _refresh(self, log: ClassLog) -> None:
        lesson, numbers = self._lesson, [self._lesson.number]
        self._class = [mark_work(lesson, work).marks for work in log.works(numbers)]
        summary = f"{counted(len(self._class), 'student')}: {lesson.title}"
        summary = summary if self._class else "No answers yet."
        self.report.value = report_html(summary, log.left_out(numbers))
        self._draw()

    def _draw(self) -> None:
        html = class_results.answers_html(self._lesson, self._class, self.reveal.value)
        self.results.value = html if self._class else ""

    def picture(self) -> "Picture | None":
        if self._class and self._lesson.exercises:
            return class_results.answers_picture(self._lesson, self._class)
        return None

    def __repr__(self) -> str:
        return "When the lesson is running, this is a box for the class codes, and a chart of them."
