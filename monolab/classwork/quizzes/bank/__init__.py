"""The bank of question templates, by key and in the order of the lessons."""

from monolab._checks import fold, shown, suggestion
from monolab._display import html_table, text_table
from monolab.classwork.quizzes.bank import basics, cards, chains, dice, evidence, money
from monolab.classwork.quizzes.bank.skills import LEVEL_OF
from monolab.classwork.quizzes.templates import Template
from monolab.errors import UnknownNameError

_FOUND = [
    value
    for module in (dice, evidence, chains, cards, money, basics)
    for value in vars(module).values()
    if isinstance(value, Template)
]
BANK = {template.key: template for template in sorted(_FOUND, key=lambda found: found.lesson)}


def find_template(key: str) -> Template:
    """The template with this key."""
    spelt = fold(key).replace(" ", "-")
    if spelt not in BANK:
        hint = suggestion(key, BANK) or " Run: monolab quiz --list"
        raise UnknownNameError(f"The bank has no question called {shown(key)}.{hint}")
    return BANK[spelt]


class QuestionBank(list[str]):
    """The keys of the bank's questions. It shows as a table, with their lessons and levels."""

    def _table(self) -> tuple[list[str], list[tuple[object, ...]], tuple[int, ...]]:
        rows = [(BANK[key].lesson, key, LEVEL_OF[key], BANK[key].title) for key in self]
        return ["Lesson", "Key", "Level", "Question"], [*rows], (1, 2, 3)

    def __repr__(self) -> str:
        return text_table(*self._table())

    def _repr_html_(self) -> str:
        return html_table(*self._table())


def question_bank(*lessons: int) -> QuestionBank:
    """The keys of the bank's questions for these lessons, or for all.

    >>> list(question_bank(9))
    ['card-on-some-rolls', 'supply-needed']
    """
    known = sorted({template.lesson for template in BANK.values()})
    for lesson in lessons:
        if lesson not in known:
            raise UnknownNameError(
                f"The bank has no lesson {shown(lesson)}. Give numbers from 1 to {known[-1]}."
            )
    return QuestionBank(key for key in BANK if not lessons or BANK[key].lesson in lessons)
