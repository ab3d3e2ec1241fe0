"""A class's answers to one question, with those that say the same thing together."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from monolab._display import escape
from monolab.classwork.grades.marks import Mark
from monolab.classwork.marking.questions import MAX_WRITTEN, Choice, Code, Exercise, Typed, Written
from monolab.classwork.marking.working import number_in
from monolab.classwork.markup import as_html
from monolab.errors import MonolabError
from monolab.widgets.lesson.question_card import solution_html

_EXAMPLES = 4
_LONGEST = 1000


class Group(msgspec.Struct, frozen=True):
    """Students who gave one answer, or made one mistake. `answers` and `why` are HTML.

    `seats` gave it last, and those `moved_on` have tried something else since.
    """

    answers: list[str]
    seats: list[str]
    moved_on: list[str] = []
    is_right: bool | None = None
    why: str = ""


def question_view(question: Exercise, marks: Mapping[str, Mark], reveal: bool) -> dict[str, Any]:
    """The groups, the students who are in none, and with `reveal` the solution's HTML."""
    groups = groups_of(question, marks, reveal)
    heard = {seat for group in groups for seat in group.seats + group.moved_on}
    return {
        "groups": groups,
        "silent": [seat for seat in marks if seat not in heard],
        "solution": solution_html(question) if reveal else "",
        "form": _form_of(question),
    }


def _form_of(question: Exercise) -> str:
    if isinstance(question, Code):
        return "code"
    return "written" if isinstance(question, Written) else "marked"


def groups_of(question: Exercise, marks: Mapping[str, Mark], reveal: bool) -> list[Group]:
    """The largest first. Unless `reveal`, nothing says which is right, or what is wrong."""
    if isinstance(question, Written | Code):
        return [
            Group(
                [escape(mark.answer[:MAX_WRITTEN])],
                [seat],
                is_right=_is_right_code(question, mark, reveal),
            )
            for seat, mark in marks.items()
            if mark.answer.strip()
        ]
    typed: dict[tuple[bool, str, object], Counter[str]] = defaultdict(Counter)
    seats: dict[tuple[bool, str, object], dict[str, bool]] = defaultdict(dict)
    for seat, mark in marks.items():
        tries = [(text, False, why) for text, why in mark.wrong]
        tries += [(mark.answer, True, "")] if mark.result.startswith("right") else []
        for text, is_right, why in tries:
            is_one_idea = (is_right or why) and not isinstance(question, Choice)
            kind = is_right, why, None if is_one_idea else _meaning(question, text)
            typed[kind][text] += 1
            seats[kind][seat] = seats[kind].get(seat, False) or text == mark.answer
    groups = [
        Group(
            [_shown(question, text) for text, _ in typed[kind].most_common(_EXAMPLES)],
            [seat for seat, is_last in members.items() if is_last],
            [seat for seat, is_last in members.items() if not is_last],
            kind[0] if reveal else None,
            as_html(kind[1]) if reveal else "",
        )
        for kind, members in seats.items()
    ]
    return sorted(groups, key=lambda g: (-len(g.seats + g.moved_on), -len(g.seats), g.answers))


def _is_right_code(question: Exercise, mark: Mark, reveal: bool) -> bool | None:
    return mark.result.startswith("right") if reveal and isinstance(question, Code) else None


def _meaning(question: Exercise, text: str) -> object:
    """The value, so that 1/4, 0.25 and 25% go together."""
    if isinstance(question, Typed) and not question.letters:
        with suppress(MonolabError):
            return number_in(text).values[0]
    return "".join(text.split()).casefold()


def _shown(question: Exercise, text: str) -> str:
    """An option is the teacher's Markdown. Anything else is a student's text."""
    is_option = isinstance(question, Choice) and text in question.options
    return as_html(text) if is_option else escape(text[:_LONGEST])
