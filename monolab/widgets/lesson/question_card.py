"""The one card that asks a question, in a lesson, a quiz or practice."""

import html
from collections.abc import Callable, Collection

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.questions import MAX_WRITTEN, Code, Exercise, Question, Written
from monolab.classwork.marking.tree import Tree
from monolab.classwork.markup import as_html, as_paragraphs
from monolab.classwork.work.comments import comment_on
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import BLUE, SKY
from monolab.widgets.base import Panel, classed
from monolab.widgets.lesson.cards import Callout, note, show
from monolab.widgets.lesson.drawn_inputs import BarsInput, TreeInput
from monolab.widgets.lesson.inputs import AnswerBox, Control, fit_a_line
from monolab.widgets.store import keep


class CommentView(ipywidgets.HTML):
    """What the teacher has said of the question with this key, if anything."""

    def __init__(self, work: Work, key: str, panel: Panel) -> None:
        super().__init__(_dom_classes=["ml-said"])
        self._work, self._key = work, key
        work.watch(self._refresh, panel)

    def _refresh(self) -> None:
        lines = "<br>".join(map(escape, comment_on(self._work, self._key).splitlines()))
        self.value = lines and note(f"<b>Your teacher says:</b> {lines}", SKY)
        show(self, lines)


class QuestionCard(Callout):
    """A question, with a control whose draft the student's log keeps under `key`.

    Whoever asks it puts `buttons` under it, and writes its `status` and `help`. `on_enter` is
    called on Enter, and `otherwise` gives the control's text while there is no draft.
    """

    def __init__(
        self,
        work: Work,
        question: Question,
        heading: str,
        on_enter: Callable[[], object],
        *,
        key: str = "",
        otherwise: Callable[[], str] = str,
        private: bool = False,
        colour: str = BLUE,
    ) -> None:
        super().__init__(colour)
        self.work, self.question, self.key = work, question, key or question.key
        self._text = question_html(heading, question)
        self.answer = self.make_answer(self.guard(on_enter), otherwise, private)
        self.buttons = classed("ml-row", [])
        self.status, self.help, self._other_drafts = (ipywidgets.HTML() for _ in range(3))
        self.comment = CommentView(work, self.key, self)
        asked = question.instruction if isinstance(question, Exercise) else ""
        self.instruction = ipywidgets.HTML(asked and f'<p class="ml-muted">{escape(asked)}</p>')
        self.fill(
            *(ipywidgets.HTML(self._text), self.answer, self.instruction, self._other_drafts),
            *(self.buttons, self.message, self.status, self.comment, self.help),
        )
        show(self.answer, not isinstance(question, Code))
        keep(work, self)
        if isinstance(question, Written | Code):
            work.watch(self._show_other_drafts)

    def make_answer(
        self, on_enter: Callable[[], object], otherwise: Callable[[], str], private: bool
    ) -> ipywidgets.DOMWidget:
        """The control that takes the answer. Its `value` is text, to read, set and observe."""
        box: Control
        if isinstance(self.question, Bars):
            box = BarsInput(self.question, on_enter)
        elif isinstance(self.question, Tree):
            box = TreeInput(self.question, on_enter)
        elif isinstance(self.question, Written | Code):
            box = AnswerBox("Your explanation", rows=4, most=MAX_WRITTEN)
        else:
            box = AnswerBox("Your answer", on_enter, getattr(self.question, "options", ()))
        box.keep_draft(self.work, self.key, self, otherwise, private)
        return box

    def _show_other_drafts(self) -> None:
        self._other_drafts.value = other_drafts_html(self.work, self.key)

    def static_html(self) -> str:
        if isinstance(self.question, Bars):
            return self._text + self.question.table_html()
        return self._text + _bullets(getattr(self.question, "options", ()))


def question_html(heading: str, question: Question) -> str:
    """A question's text, under a heading that is HTML of our own."""
    label = heading and f'<p class="ml-label">{heading}</p>'
    return label + as_paragraphs(question.question)


def solution_html(question: Question, with_answer: bool = True) -> str:
    """How to get the answer, and the answer."""
    answer = getattr(question, "answer_text", "") if with_answer else ""
    return worked_html(question, getattr(question, "solution", ""), answer)


def worked_html(question: Question, solution: str, answer: str) -> str:
    """The same, for a question whose solution and answer come apart from it."""
    lead = "One way to put it" if isinstance(question, Written) else "Solution"
    working = as_paragraphs(solution).replace("<p>", f"<p><b>{lead}.</b> ", 1)
    if not answer:
        return working
    if isinstance(question, Code):
        return working + code_html(answer)
    return f"{working}<p>Answer: <b>{as_html(answer)}</b></p>"


def other_drafts_html(work: Work, key: str) -> str:
    """What the student wrote elsewhere, before the two computers' work came together."""
    drafts = [entry.value for entry in work.at("draft", key)]
    others = [text for text in dict.fromkeys(drafts[:-1]) if text.strip() not in drafts[-1]]
    if not others:
        return ""
    summary = "<summary>You also wrote something else here, in another place</summary>"
    return f"<details>{summary}{''.join(map(code_html, others))}</details>"


def code_html(source: str) -> str:
    return f'<pre tabindex="0">{html.escape(source)}</pre>'


def _bullets(options: Collection[str]) -> str:
    if fit_a_line(options):
        return f"<p>Options: {' · '.join(map(as_html, options))}</p>" if options else ""
    return f"<ul>{''.join(f'<li>{as_html(option)}</li>' for option in options)}</ul>"
