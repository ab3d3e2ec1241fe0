"""The widget in which a teacher picks a quiz from the bank."""

import secrets
from functools import partial
from random import Random
from typing import Any

import ipywidgets

from monolab._display import counted, escape
from monolab._toml import MAX_BYTES
from monolab.classwork.markup import as_html
from monolab.classwork.publishing.printing import VERSIONS, quiz_pages
from monolab.classwork.quizzes.bank import BANK, question_bank
from monolab.classwork.quizzes.plan import MAX_QUESTIONS, MAX_TITLE
from monolab.classwork.work.work import Work
from monolab.errors import TooLargeError
from monolab.widgets.base import classed, download_link, upload_button
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, file_stem, refill
from monolab.widgets.quiz.taking import Quiz
from monolab.widgets.store import keep

_NEXT = (
    '<p class="ml-muted">Give students the quiz file, which holds no answers. They open it under '
    "<b>Take a quiz</b>. Then put the files that they send you into the gradebook.</p>"
)


def make_quiz() -> "QuizMaker":
    """A widget in which to pick a quiz's questions, and download it. Its `quiz` is the result."""
    return QuizMaker()


class QuizMaker(QuizCard):
    """Shows the bank a lesson at a time. The draft is kept in the browser."""

    def __init__(self) -> None:
        super().__init__("lets you pick a quiz from the bank of questions")
        self.work = Work("quiz-maker", "Make a quiz")
        keep(self.work, self)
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
        self._offer()
        self._memory = self.work.memory("quiz", self._restore)
        self.title.keep_draft(self.work, "title", self)
        self.title.observe(self.guard(lambda _: self._show_links()), "value")
        self.solutions.observe(self.guard(lambda _: self._choose(self._keys)), "value")
        self.work.watch(self._take_up_earlier_draft)

    @property
    def quiz(self) -> Quiz:
        """The quiz as it stands."""
        title = self.title.value.strip() or "Quiz"
        return Quiz(title, self._keys, solutions=self.solutions.value, id=self._id)

    def _offer(self) -> None:
        rows = []
        for key in question_bank(self.lesson.value):
            title, example = BANK[key].title, BANK[key].question(Random(key)).question
            add = self.button("Add", partial(self._add, key), tooltip=f"Add: {title}")
            words = f'<b>{escape(title)}</b><br><span class="ml-muted">{as_html(example)}</span>'
            rows.append(classed("ml-pick", [add, ipywidgets.HTML(words)]))
        refill(self.offered, rows)

    def _add(self, key: str) -> None:
        if len(self._keys) == MAX_QUESTIONS:
            raise TooLargeError(f"A quiz has at most {MAX_QUESTIONS} questions.")
        if not self._keys:
            self._id, self._paper_seed = secrets.token_hex(4), secrets.token_hex(8)
        self._choose([*self._keys, key])

    def _remove(self, place: int) -> None:
        self._choose(self._keys[:place] + self._keys[place + 1 :])
        self.focus_on(self.count)

    def _choose(self, keys: list[str]) -> None:
        self._keys = keys
        self._show_chosen()
        self._memory.save([keys, self.solutions.value, self._id, self._paper_seed])

    def _restore(self, state: Any) -> None:
        keys, solutions, self._id, self._paper_seed = state or ([], True, "", "")
        self._keys = keys
        self._show_chosen()
        self.solutions.value = solutions

    def _show_chosen(self) -> None:
        rows = []
        for place, key in enumerate(self._keys):
            title = BANK[key].title
            remove = self.button("Remove", partial(self._remove, place), tooltip=f"Remove: {title}")
            rows.append(
                classed("ml-pick", [remove, ipywidgets.HTML(f"{place + 1}. {escape(title)}")])
            )
        refill(self.chosen, rows)
        advice = "" if rows else "<p>Press <b>Add</b>. Each student gets their own numbers.</p>"
        self.count.value = (
            f'<h3 aria-live="polite">Your quiz: {counted(len(rows), "question")}</h3>{advice}'
        )
        show(self.clear, rows)
        self._show_links()

    def _show_links(self) -> None:
        if not self._keys:
            self.links.value = ""
            return
        quiz = self.quiz
        stem, (label, versions, key) = file_stem(quiz.title), quiz_pages(quiz, self._paper_seed)
        file = download_link("Download the quiz", f"{stem}.toml", quiz.to_toml())
        paper = download_link(f"{VERSIONS} versions to print", f"{stem}-{label}.html", versions)
        answers = download_link("Their answer key", f"{stem}-{label}-key.html", key)
        self.links.value = f'<p><span class="ml-main">{file}</span> {paper} {answers}</p>{_NEXT}'

    def _open(self, name: str, content: bytes) -> None:
        quiz = Quiz.from_file(content, name)
        self._id, self._paper_seed = quiz.id, secrets.token_hex(8)
        self._choose(quiz.keys)
        self.title.value, self.solutions.value = quiz.title, quiz.solutions

    def _take_up_earlier_draft(self) -> None:
        """The first release kept the draft as a quiz file."""
        if text := self.work.latest("draft", "file"):
            self.work.revise("draft", "file", "")
            self._open("The draft", text.encode())
