"""The parts of docs/teaching/ that are written from the lessons' modules."""

import re
from pathlib import Path

from monolab.course import lessons
from monolab.course.questions import Choice, Code, Prediction

TEACHING = Path(__file__).parents[2] / "docs" / "teaching"
MARK = (
    "<!-- Written by python -m tests.refresh_notebooks from here on. Edit the lesson's module. -->"
)
_BLANK = "\\_" * 24


def page_path(lesson):
    return TEACHING / f"{lesson.notebook}.md"


def worksheet_path(lesson):
    return TEACHING / "worksheets" / f"{lesson.notebook}.md"


def _markdown(text):
    """A lesson's text, safe from being typeset as mathematics or taken for HTML."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"([$<|])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts).replace("\n", "<br>")


def _heading(lesson, question):
    level = getattr(question, "level", "core")
    level = "optional" if getattr(question, "optional", False) else level
    aside = "" if level == "core" else f" *({level})*"
    return f"**{lesson._label(question)}.**{aside} {_markdown(question.question)}"


def _answer(lesson, question):
    lines = [_heading(lesson, question), ""]
    answer = _markdown(question.answer_text)
    if isinstance(question, Prediction):
        return [*lines, f"- Answer: **{answer.removesuffix('.')}**. {_markdown(question.result)}"]
    if isinstance(question, Code):
        return [*lines, _markdown(question.solution), "", "```python", question.answer_text, "```"]
    lines.append(f"- Answer: **{answer.removesuffix('.')}**. {_markdown(question.solution)}")
    if isinstance(question, Choice):
        wrong = [(f"“{k}”", hint) for k, hint in question.options.items() if k != question.answer]
    else:
        wrong = [(question.show(value), hint) for value, hint in question.mistakes]
    return lines + [f"- If they say {_markdown(k)}: {_markdown(hint)}" for k, hint in wrong]


def page(lesson):
    """The teacher's page: what stands above the mark, then the answers."""
    written = page_path(lesson).read_text("utf-8").partition(MARK)[0].rstrip()
    links = (
        f"[Notebook](../../notebooks/{lesson.notebook}.ipynb) · "
        f"[Printable worksheet](worksheets/{lesson.notebook}.md) · [All lessons](README.md)"
    )
    answers = ["\n".join(_answer(lesson, question)) for question in lesson.questions]
    return "\n\n".join([written, MARK, "## Answers", *answers, links]) + "\n"


def worksheet(lesson):
    """The questions with room to work, apart from those that need a computer."""
    parts = [f"# {lesson.number}. {lesson.title}", f"Name {_BLANK} Date {_BLANK}"]
    parts += [lesson.worksheet] if lesson.worksheet else []
    for question in (*lesson.predictions, *lesson.exercises):
        if isinstance(question, Code):
            continue
        parts.append(_heading(lesson, question))
        options = [f"☐ {_markdown(option)}" for option in getattr(question, "options", ())]
        if options:
            parts.append((" &ensp; " if len("".join(options)) < 80 else "<br>\n").join(options))
        if isinstance(question, Prediction):
            parts.append(f"My guess {_BLANK} " * (not options) + f"The result {_BLANK}")
        else:
            parts.append("Why?<br><br><br>" if options else f"<br><br><br>Answer {_BLANK}")
    return "\n\n".join(parts) + "\n"


def refresh(notebook):
    """Rewrite the answers and the worksheet that go with a notebook, if it is a lesson."""
    if int(notebook[:2]) in lessons.numbers():
        lesson = lessons.lesson(int(notebook[:2]))
        worksheet_path(lesson).parent.mkdir(exist_ok=True)
        worksheet_path(lesson).write_text(worksheet(lesson), "utf-8")
        page_path(lesson).write_text(page(lesson), "utf-8")
