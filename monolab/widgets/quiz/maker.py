"""The widget in which a teacher makes a quiz, from the bank and from questions of their own."""

import secrets
from functools import partial
from random import Random
from typing import Any

import ipywidgets

from monolab._display import counted, escape
from monolab._toml import MAX_BYTES, Table
from monolab.classwork.marking.options import Option
from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.bank import BANK, find_template, question_bank
from monolab.classwork.quizzes.bank.skills import LEVEL_OF, LEVELS
from monolab.classwork.quizzes.library import LIBRARY, save_quiz, saved_quizzes
from monolab.classwork.quizzes.own import OwnQuestion
from monolab.classwork.quizzes.plan import MAX_QUESTIONS, MAX_TITLE, QuizPlan, is_same_quiz
from monolab.classwork.work.work import Work
from monolab.errors import BadValueError, TooLargeError
from monolab.widgets.base import classed, upload_button
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.quiz.editor import QuestionEditor
from monolab.widgets.quiz.sharing import key_file, ways_to_share
from monolab.widgets.quiz.taking import Quiz
from monolab.widgets.store import keep

Chosen = str | OwnQuestion

_SOURCES = Option("bank", "From the bank"), Option("own", "Write your own")
_NO_QUIZ = ("Choose one to open", 0)


def make_quiz() -> "QuizMaker":
    """A widget in which to make a quiz, and get its link or its file. Its `quiz` is the result."""
    return QuizMaker()


class QuizMaker(QuizCard):
    """The draft, and each quiz that has been shared, are kept in the teacher's log."""

    def __init__(self) -> None:
        super().__init__("lets you make a quiz")
        self.add_class("ml-maker")
        self.work = Work(LIBRARY, "Make a quiz")
        self._store = keep(self.work, self)
        self._items: list[Chosen] = []
        self.title = AnswerBox("Title", most=MAX_TITLE, placeholder="such as: 8B, two dice")
        self.solutions = ipywidgets.Checkbox(
            True, description="Show the bank's marks and solutions after handing in", indent=False
        )
        self.count, self.chosen, self.links = (
            ipywidgets.HTML(),
            ipywidgets.VBox(),
            ipywidgets.VBox(),
        )
        self.share = self.button("Get the link", self._share, button_style="primary")
        self.undo = self.button("Undo", self._undo)
        self.clear = self.button("New quiz", self._begin_anew)
        self.upload = upload_button(self, "Open a quiz file", ".toml", self._load, MAX_BYTES)
        self.saved = ipywidgets.Dropdown(description="Your quizzes", options=[_NO_QUIZ])
        made = [self.count, self.title, self.chosen, self.solutions, self.message]
        made += [classed("ml-row", [self.share, self.undo]), self.links]
        self.fill(
            classed("ml-row", [ipywidgets.HTML("<h2>Make a quiz</h2>"), self.clear, self.upload]),
            self.saved,
            classed("ml-halves", [self._sources(), ipywidgets.VBox(made)]),
        )
        self._memory = self.work.memory("quiz", self._restore)
        self.title.keep_draft(self.work, "title", self)
        self.title.observe(self.guard(lambda _: refill(self.links, [])), "value")
        self.solutions.observe(self.guard(lambda _: self._choose(self._items)), "value")
        self.saved.observe(self.guard(lambda _: self._open_saved()), "value")
        self._listed: object = None
        self.work.watch(self._list_saved)
        self.work.watch(self._take_up_earlier_draft)

    @property
    def quiz(self) -> Quiz:
        """The quiz as it stands."""
        title = self.title.value.strip() or "Quiz"
        return Quiz(title, self._items, solutions=self.solutions.value, id=self._id)

    def _sources(self) -> ipywidgets.VBox:
        self.source = AnswerBox("Where questions come from", options=_SOURCES)
        lessons = {f"Lesson {t.lesson}": t.lesson for t in BANK.values()}
        self.lesson = ipywidgets.Dropdown(description="Questions from", options=lessons)
        self.offered, self.editor = ipywidgets.VBox(), QuestionEditor(self.work, self._put_in)
        bank = ipywidgets.VBox([self.lesson, self.offered])

        def switch(_: object) -> None:
            show(bank, self.source.value == "bank")
            show(self.editor, self.source.value == "own")

        self.source.observe(switch, "value")
        self.source.keep_draft(self.work, "source", self, lambda: "bank")
        self.lesson.observe(self.guard(lambda _: self._offer()), "value")
        self._offer()
        return ipywidgets.VBox([self.source, bank, self.editor])

    def _offer(self) -> None:
        rows = []
        for key in sorted(
            question_bank(self.lesson.value), key=lambda k: LEVELS.index(LEVEL_OF[k])
        ):
            title, example = BANK[key].title, BANK[key].question(Random(key)).question
            add = self.button("Add", partial(self._add, key), tooltip=f"Add: {title}")
            words = (
                f"<b>{escape(title)}</b> <i>({LEVEL_OF[key]})</i><br>"
                f'<span class="ml-muted">{as_html(example)}</span>'
            )
            rows.append(classed("ml-pick", [add, ipywidgets.HTML(words)]))
        refill(self.offered, rows)

    def _add(self, item: Chosen) -> None:
        if len(self._items) == MAX_QUESTIONS:
            raise TooLargeError(f"A quiz has at most {MAX_QUESTIONS} questions.")
        if not self._items:
            self._id, self._paper_seed = secrets.token_hex(4), secrets.token_hex(8)
        self._choose([*self._items, item])

    def _put_in(self, own: OwnQuestion) -> None:
        """In place of the question that it was made from, or else at the end."""
        changed = [own if getattr(item, "key", "") == own.key else item for item in self._items]
        if own in changed:
            self._choose(changed)
        else:
            self._add(own)

    def _edit(self, own: OwnQuestion) -> None:
        self._refuse_if_writing()
        self.source.value = "own"
        self.editor.edit(own)
        self.focus_on(self.editor.question, scroll=True)

    def _refuse_if_writing(self) -> None:
        if self.editor.is_begun:
            self.source.value = "own"
            raise BadValueError("First finish the question that you are writing, or press Cancel.")

    def _move_up(self, place: int) -> None:
        items = [*self._items]
        items.insert(place - 1, items.pop(place))
        self._choose(items)
        self.focus_on(self.chosen.children[place - 1])

    def _remove(self, place: int) -> None:
        self._replace(self._items[:place] + self._items[place + 1 :])
        self.focus_on(self.count)

    def _begin_anew(self) -> None:
        self._replace([])
        self.title.value = ""

    def _replace(self, items: list[Chosen], quiz: QuizPlan | None = None) -> None:
        """A change that drops questions, and so can be undone."""
        before = self._state(), self.title.value
        if quiz:
            self._id, self._paper_seed = quiz.id, secrets.token_hex(8)
            self.title.value, self.solutions.value = quiz.title, quiz.solutions
        self._choose(items)
        self._before = before
        show(self.undo, before[0][0])

    def _undo(self) -> None:
        state, self.title.value = self._before
        self._restore(state)
        self._choose(self._items)
        self.focus_on(self.count)

    def _choose(self, items: list[Chosen]) -> None:
        self._items = items
        self._show_chosen()
        self._memory.save(self._state())

    def _state(self) -> list[Any]:
        items = [item if isinstance(item, str) else item.as_data() for item in self._items]
        return [items, self.solutions.value, self._id, self._paper_seed]

    def _restore(self, state: Any) -> None:
        items, solutions, self._id, self._paper_seed = state or ([], True, "", "")
        self._items = [
            find_template(q).key if isinstance(q, str) else OwnQuestion.from_table(Table(q, ""))
            for q in items
        ]
        self._show_chosen()
        self.solutions.value = solutions

    def _show_chosen(self) -> None:
        refill(self.chosen, [self._row(place, item) for place, item in enumerate(self._items)])
        advice = (
            "" if self._items else "<p>Add a question. The bank's get new numbers each time.</p>"
        )
        count = counted(len(self._items), "question")
        self.count.value = f'<h3 aria-live="polite">Your quiz: {count}</h3>{advice}'
        show(self.solutions, any(isinstance(item, str) for item in self._items))
        show(self.clear, self._items)
        show(self.share, self._items)
        show(self.undo, False)
        refill(self.links, [])

    def _row(self, place: int, item: Chosen) -> ipywidgets.Box:
        number = place + 1
        text = BANK[item].title if isinstance(item, str) else item.exercise.question
        up = self.button("Up", partial(self._move_up, place), tooltip=f"Move {number} up")
        remove = self.button("Remove", partial(self._remove, place), tooltip=f"Remove {number}")
        buttons = [up, remove] if place else [remove]
        if isinstance(item, OwnQuestion):
            buttons.insert(
                0, self.button("Edit", partial(self._edit, item), tooltip=f"Edit {number}")
            )
        return classed(
            "ml-chosen", [ipywidgets.HTML(f"<b>{number}.</b> {as_html(text)}"), *buttons]
        )

    def _share(self) -> None:
        """Save the teacher's copy first, since no link or students' file can mark the quiz."""
        self._refuse_if_writing()
        earlier = self._saved(self.quiz.number)
        if earlier and not is_same_quiz(earlier.keys, self.quiz.keys):
            self._id = secrets.token_hex(4)  # Work on the earlier one still needs its key.
            self._choose(self._items)
        quiz = self.quiz
        is_new = not earlier or earlier.to_toml() != quiz.to_toml()
        save_quiz(self.work, quiz)
        if is_new and (key := key_file(quiz)):
            self._store.download(*key)
        refill(self.links, ways_to_share(quiz, self._paper_seed))
        self.focus_on(self.links, scroll=True)

    def _saved(self, number: int) -> QuizPlan | None:
        return next((quiz for quiz in saved_quizzes(self.work) if quiz.number == number), None)

    def _list_saved(self) -> None:
        if self._listed != (entries := [entry for entry in self.work if entry.kind == "quiz"]):
            self._listed, quizzes = entries, saved_quizzes(self.work)
            labels = (f"{q.title} ({counted(len(q.keys), 'question')})" for q in quizzes)
            self.saved.options = [_NO_QUIZ, *zip(labels, (q.number for q in quizzes), strict=True)]
            self.saved.value = 0
            show(self.saved, quizzes)

    def _open_saved(self) -> None:
        if quiz := self._saved(self.saved.value):
            self._open(quiz)
            self.saved.value = 0

    def _load(self, name: str, content: bytes) -> None:
        self._open(QuizPlan.from_file(content, name).require_answers())

    def _open(self, quiz: QuizPlan) -> None:
        self._replace([item for item in quiz.items if isinstance(item, Chosen)], quiz)

    def _take_up_earlier_draft(self) -> None:
        """The first release kept the draft as a quiz file."""
        if text := self.work.latest("draft", "file"):
            self.work.revise("draft", "file", "")
            self._load("The draft", text.encode())
