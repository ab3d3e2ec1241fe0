"""The parts of docs/teaching/ that are written from the lessons' modules.

Refreshing the notebooks rewrites them. To do only this: python -m tests.course.teaching_pages
"""

import re
from pathlib import Path

from monolab.classwork.grades.standards import STANDARDS
from monolab.classwork.marking.questions import Choice, Code, Prediction, Written
from monolab.course import lessons

TEACHING = Path(__file__).parents[2] / "docs" / "teaching"
MARK = (
    "<!-- Written by python -m tests.refresh_notebooks from here on. Edit the lesson's module. -->"
)
INDEX = TEACHING / "README.md"


def page_path(lesson):
    return TEACHING / f"{lesson.notebook}.md"


def _markdown(text):
    """A lesson's text, safe from being typeset as mathematics or taken for HTML."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"([$<|])", r"\\\1", part) for part in parts[::2]]
    return "`".join(parts).replace("\n", "<br>")


def _heading(lesson, question):
    level = getattr(question, "level", "core")
    level = "optional" if getattr(question, "optional", False) else level
    aside = "" if level == "core" else f" *({level})*"
    return f"**{lesson.label(question)}.**{aside} {_markdown(question.question)}"


def _answer(lesson, question):
    lines = [_heading(lesson, question), ""]
    answer = _markdown(question.answer_text)
    if isinstance(question, Prediction):
        return [*lines, f"- Answer: **{answer.removesuffix('.')}**. {_markdown(question.result)}"]
    if isinstance(question, Written):
        return [*lines, f"- You read this in their record. {_markdown(question.solution)}".strip()]
    if isinstance(question, Code):
        return [*lines, _markdown(question.solution), "", "```python", question.answer_text, "```"]
    lines.append(f"- Answer: **{answer.removesuffix('.')}**. {_markdown(question.solution)}")
    if isinstance(question, Choice):
        wrong = [(f"“{k}”", hint) for k, hint in question.options.items() if k != question.answer]
    else:
        wrong = [(question.show(value), hint) for value, hint in getattr(question, "mistakes", ())]
    return lines + [f"- If they say {_markdown(k)}: {_markdown(hint)}" for k, hint in wrong]


def page(lesson):
    """The teacher's page: what stands above the mark, then the answers."""
    written = page_path(lesson).read_text("utf-8").partition(MARK)[0].rstrip()
    links = (
        f"[Notebook](../../notebooks/{lesson.notebook}.ipynb) · "
        "[All lessons](README.md) · For the worksheet and its key, run `monolab print "
        f"{lesson.number}`."
    )
    answers = ["\n".join(_answer(lesson, question)) for question in lesson.questions]
    return "\n\n".join([written, MARK, "## Answers", *answers, links]) + "\n"


def standards(lesson):
    """The codes on the "Common Core:" line of the teacher's page."""
    line = re.search(r"Common Core:(.*?)\n\n", page_path(lesson).read_text("utf-8"), re.S)[1]
    return re.findall(r"(?:7\.SP|HSS-\w\w)\.\w\.\d", line)


def index():
    """The index page, with each table between `<!-- name -->` and `<!-- end -->` filled in."""
    every = [lessons.open_lesson(number) for number in lessons.numbers()]
    tables = {
        "lessons": ["| # | Teacher's page | Idea | For students |", "|--:|---|---|---|"],
        "standards": ["| Standard | In short | Lessons |", "|---|---|---|"],
    }
    for lesson in every:
        name = lesson.notebook
        tables["lessons"].append(
            f"| {lesson.number} | [{lesson.title}]({name}.md) | {_markdown(lesson.idea)} | "
            f"[Notebook](../../notebooks/{name}.ipynb) |"
        )
    for code, (gist, _) in STANDARDS.items():
        numbers = [str(lesson.number) for lesson in every if code in standards(lesson)]
        tables["standards"].append(f"| {code} | {gist} | {', '.join(numbers) or 'None'} |")
    return re.sub(
        r"(?s)(<!-- (lessons|standards) -->).*?(<!-- end -->)",
        lambda found: "\n".join([found[1], "", *tables[found[2]], "", found[3]]),
        INDEX.read_text("utf-8"),
    )


def refresh(prefixes=()):
    """Rewrite the answers on the pages whose names start so; with no prefix, the index too."""
    for number in lessons.numbers():
        if not prefixes or any(f"{number:02}".startswith(prefix[:2]) for prefix in prefixes):
            lesson = lessons.open_lesson(number)
            page_path(lesson).write_text(page(lesson), "utf-8")
    if not prefixes:
        INDEX.write_text(index(), "utf-8")


if __name__ == "__main__":
    refresh()
