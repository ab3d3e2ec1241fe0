"""Worksheets, versions of a quiz and their answer keys, as pages that a browser prints.

A page is one file. Its mathematics is MathML, so it needs no library, font or network.
"""

import hashlib
import html
from collections.abc import Mapping, Sequence
from importlib.resources import files

from monolab._display import escape
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.questions import Choice, Code, Prediction, Question, Typed, Written
from monolab.classwork.marking.tree import Tree
from monolab.classwork.markup import as_html, as_paragraphs, cell_html
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.progress import FIRST_OWN, Progress

VERSIONS = 4
MAX_VERSIONS = 200

_CSS = files(__package__).joinpath("print.css").read_text("utf-8")
_FOLD = '<p class="fold">Fold the rest under until you have made your predictions.</p>'
_PRINT = '<button onclick="print()">Print, or save as a PDF</button>'
_LONG_OPTIONS = 70


def worksheet_page(lesson: Progress, introduction: str) -> str:
    """A lesson's worksheet, without the exercises that need a computer."""
    guesses = [_asked(lesson.label(q), q) for q in lesson.predictions]
    exercises = [_asked(lesson.label(q), q) for q in lesson.exercises if not isinstance(q, Code)]
    fold = [_FOLD] if guesses and exercises else []
    opening = [_blanks("Name", "Date"), cell_html(introduction)]
    title = _title_of(lesson)
    return _page(title, [_section(title, "", [*opening, *guesses, *fold, *exercises])])


def lesson_pages(lesson: Progress, introduction: str) -> tuple[str, str]:
    """A lesson's worksheet, and its answer key."""
    answers = [_answered(lesson.label(q), q) for q in (*lesson.predictions, *lesson.exercises)]
    title = _title_of(lesson)
    key = _page(f"{title}: answers", [_section(title, "Answer key", answers)])
    return worksheet_page(lesson, introduction), key


def index_page(title: str, titles: Mapping[str, str]) -> str:
    """A site's list of pages to print, given each one's title by its address."""
    items = "".join(f'<li><a href="{to}">{escape(words)}</a></li>' for to, words in titles.items())
    section = _section(title, "", [f'<ul class="pages">{items}</ul>'])
    return _page(title, [section], lead='<a href="../">Front page</a>')


def quiz_pages(quiz: QuizPlan, seed: str, versions: int = VERSIONS) -> tuple[str, str, str]:
    """The label of a set of versions of a quiz, their sheets and their answer key.

    The seed must be random, and kept from students. The label, on each page, tells sets apart.
    """
    quiz.require_answers()
    label = hashlib.sha256(repr((seed, quiz.title, quiz.keys)).encode()).hexdigest()[:4].upper()
    sheets, keys = [], []
    for version in range(1, versions + 1):
        questions = list(enumerate(quiz.questions_of(f"{seed}/{version}", "practice"), 1))
        which = f"Version {version} of set {label}"
        asked = [_asked(str(number), question) for number, question in questions]
        sheets.append(_section(quiz.title, which, [_blanks("Name", "Date"), *asked]))
        answers = [_answered(str(number), question) for number, question in questions]
        keys.append(_section(quiz.title, f"Answer key: {which}", answers))
    return label, _page(quiz.title, sheets), _page(f"{quiz.title}: answers", keys)


def _title_of(lesson: Progress) -> str:
    return f"{lesson.number}. {lesson.title}" if lesson.number < FIRST_OWN else lesson.title


def _page(title: str, sections: Sequence[str], lead: str = _PRINT) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{html.escape(title)}</title><style>{_CSS}</style></head><body>"
        f'<p class="screen">{lead}</p>'
        f"<main>{''.join(sections)}</main></body></html>\n"
    )


def _section(title: str, aside: str, parts: Sequence[str]) -> str:
    heading = f"<h1><small>{escape(aside)}</small>{escape(title)}</h1>"
    return "\n".join([f"<section>{heading}", *parts, "</section>"])


def _blanks(*labels: str) -> str:
    width = ' class="short"' if len(labels) == 1 else ""
    return f'<p class="blanks">{"".join(f"<span{width}>{label}</span>" for label in labels)}</p>'


def _text(label: str, question: Question) -> str:
    level = (
        "optional" if getattr(question, "optional", False) else getattr(question, "level", "core")
    )
    lead = f"<b>{label}.</b> " if level == "core" else f"<b>{label}.</b> <i>({level})</i> "
    body = as_paragraphs(question.question)
    return (
        f"<p>{lead}{body.removeprefix('<p>')}" if body.startswith("<p>") else f"<p>{lead}</p>{body}"
    )


def _asked(label: str, question: Question) -> str:
    parts = [_text(label, question)]
    if instruction := getattr(question, "instruction", ""):
        parts.append(f'<p class="instruction">{escape(instruction)}</p>')
    if options := getattr(question, "options", ()):
        length = " long" if sum(map(len, options)) > _LONG_OPTIONS else ""
        items = "".join(f"<li>{as_html(option)}</li>" for option in options)
        parts.append(f'<ul class="options{length}">{items}</ul>')
    if isinstance(question, Bars):
        parts.append(question.table_html(blank=""))
    elif isinstance(question, Tree):
        parts.append('<div class="room large"></div>' * 2)
    elif isinstance(question, Prediction):
        parts.append(_blanks("The result") if options else _blanks("My guess", "The result"))
    elif isinstance(question, Choice):
        parts.append('<p>Why?</p><div class="room"></div>')
    elif hasattr(question, "table_html"):
        parts.append(question.table_html(blank=""))
    elif isinstance(question, Written):
        parts.append('<div class="room large"></div>')
    else:
        parts.append(f'<div class="room"></div>{_blanks("Answer")}')
    return f'<div class="question">{"".join(parts)}</div>'


def _answered(label: str, question: Question) -> str:
    answer = getattr(question, "answer_text", "")
    if isinstance(question, Code):
        answer = f"<pre>{html.escape(answer)}</pre>"
    elif answer:
        answer = f"<p>Answer: <b>{as_html(answer)}</b></p>"
    working = getattr(question, "solution", "") or getattr(question, "result", "")
    mistakes = "".join(
        f"<li>If they say {as_html(said)}: {as_html(hint)}</li>"
        for said, hint in _mistakes(question)
    )
    listing = mistakes and f'<ul class="mistakes">{mistakes}</ul>'
    parts = _text(label, question), answer, as_paragraphs(working), listing
    return f'<div class="question">{"".join(parts)}</div>'


def _mistakes(question: Question) -> list[tuple[str, str]]:
    if isinstance(question, Choice):
        wrong = (option for option in question.options if option != question.answer)
        return [(f"“{option}”", option.hint) for option in wrong if option.hint]
    if isinstance(question, Typed):
        return [(question.show(value), hint) for value, hint in question.mistakes]
    return []
