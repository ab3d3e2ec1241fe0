"""The widget in which a teacher picks a quiz from the bank."""

from functools import partial
from random import Random

import ipywidgets

from monolab._display import counted, escape
from monolab._toml import MAX_BYTES
from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.bank import BANK, question_bank
from monolab.classwork.quizzes.plan import MAX_QUESTIONS, MAX_TITLE
from monolab.course.printing import quiz_pages
from monolab.course.quiz import Quiz
from monolab.errors import TooLargeError
from monolab.widgets.base import classed, download_link, free, upload_button
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, file_stem

_DRAFT = "quiz-draft"
_VERSIONS = 4
_NEXT = (
    '<p class="ml-muted">Give students the quiz file, which holds no answers. They open it under '
    "<b>Take a quiz</b>. Then put the records that they send you into the gradebook.</p>"
)


def make_quiz() -> "QuizMaker":
    """A widget in which to pick a quiz's questions, and download it. Its `quiz` is the result."""
    return QuizMaker()


class QuizMaker(QuizCard):
    """Shows the bank a lesson at a time. The draft is kept in the browser."""

    def __init__(self) -> None:
        super().__init__("lets you pick a quiz from the bank of questions")
        self._keys: list[str] = []
        self.title = AnswerBox("Title", most=MAX_TITLE, placeholder="such as: 8B, two dice")
        lessons = {f"Lesson {t.lesson}": t.lesson for t in BANK.values()}
        self.lesson = ipywidgets.Dropdown(description="Questions from", options=lessons)
        self.solutions = ipywidgets.Checkbox(
            True, description="Show marks and solutions once it is handed in", indent=False
        )
        self.offered, self.chosen = ipywidgets.VBox(), ipywidgets.VBox()
        self.count, self.links = ipywidgets.HTML(), ipywidgets.HTML()
        self.upload = upload_button(self, "Open a quiz file", ".toml", self._open, MAX_BYTES)
        self.clear = self.button("Start again", lambda: self._choose([]))
        self.fill(
            *(ipywidgets.HTML("<h2>Make a quiz</h2>"), self.title, self.lesson, self.offered),
            *(self.count, self.chosen, self.solutions, self.message, self.links),
            classed("ml-row", [self.upload, self.clear]),
        )
        self.lesson.observe(self.guard(lambda _: self._offer()), "value")
        for control in self.title, self.solutions:
            control.observe(self.guard(lambda _: self._changed()), "value")
        self._offer()
        self._show_chosen()
        self._show_links()
        self.browser.watch(_DRAFT, self._bring_back)

    @property
    def quiz(self) -> Quiz:
        """The quiz as it stands."""
        title = self.title.value.strip() or "Quiz"
        return Quiz(title, self._keys, solutions=self.solutions.value)

    def _offer(self) -> None:
        rows = []
        for key in question_bank(self.lesson.value):
            title, example = BANK[key].title, BANK[key].question(Random(key)).question
            add = self.button("Add", partial(self._add, key), tooltip=f"Add: {title}")
            words = f'<b>{escape(title)}</b><br><span class="ml-muted">{as_html(example)}</span>'
            rows.append(classed("ml-pick", [add, ipywidgets.HTML(words)]))
        _refill(self.offered, rows)

    def _add(self, key: str) -> None:
        if len(self._keys) == MAX_QUESTIONS:
            raise TooLargeError(f"A quiz has at most {MAX_QUESTIONS} questions.")
        self._choose([*self._keys, key])

    def _remove(self, place: int) -> None:
        self._choose(self._keys[:place] + self._keys[place + 1 :])
        self.focus_on(self.count)

    def _choose(self, keys: list[str]) -> None:
        self._keys = keys
        self._show_chosen()
        self._changed()

    def _show_chosen(self) -> None:
        rows = []
        for place, key in enumerate(self._keys):
            title = BANK[key].title
            remove = self.button("Remove", partial(self._remove, place), tooltip=f"Remove: {title}")
            rows.append(
                classed("ml-pick", [remove, ipywidgets.HTML(f"{place + 1}. {escape(title)}")])
            )
        _refill(self.chosen, rows)
        advice = "" if rows else "<p>Press <b>Add</b>. Each student gets their own numbers.</p>"
        self.count.value = (
            f'<h3 aria-live="polite">Your quiz: {counted(len(rows), "question")}</h3>{advice}'
        )
        show(self.clear, rows)

    def _changed(self) -> None:
        self._show_links()
        if self._keys:
            self.browser.store(_DRAFT, self.quiz.to_toml())
        else:
            self.browser.discard(_DRAFT)

    def _show_links(self) -> None:
        if not self._keys:
            self.links.value = ""
            return
        quiz = self.quiz
        stem, (versions, key) = file_stem(quiz.title), quiz_pages(quiz, range(1, _VERSIONS + 1))
        file = download_link("Download the quiz", f"{stem}.toml", quiz.to_toml())
        paper = download_link(f"{_VERSIONS} versions to print", f"{stem}-quiz.html", versions)
        answers = download_link("Their answer key", f"{stem}-key.html", key)
        self.links.value = f'<p><span class="ml-main">{file}</span> {paper} {answers}</p>{_NEXT}'

    def _open(self, name: str, content: bytes) -> None:
        quiz = Quiz.from_file(content, name)
        self.title.value, self.solutions.value = quiz.title, quiz.solutions
        self._choose(quiz.keys)

    def _bring_back(self) -> None:
        if not self._keys and _DRAFT in self.browser.stored:
            self._open("The draft", self.browser.stored[_DRAFT].encode())


def _refill(box: ipywidgets.Box, rows: list[ipywidgets.Box]) -> None:
    old, box.children = box.children, rows
    for row in old:
        free(row)
