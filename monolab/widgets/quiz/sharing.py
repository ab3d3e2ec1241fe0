"""The ways in which a finished quiz leaves the quiz maker."""

import ipywidgets

from monolab._display import escape
from monolab.classwork.publishing.printing import VERSIONS, quiz_pages
from monolab.classwork.quizzes.links import code_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.errors import TooLargeError
from monolab.widgets.base import download_link
from monolab.widgets.lesson.cards import note
from monolab.widgets.quiz.cards import file_stem
from monolab.widgets.quiz.links import LinkBox

_NEXT = "The link holds no answers. Put what students hand in into the gradebook."
_KEPT = (
    "The link holds no answers, so only you can mark it. The gradebook has your answers, in this "
    "browser and under your name. On another computer it needs the answer key, which is in your "
    "downloads. Keep that from students."
)


def key_file(quiz: QuizPlan) -> tuple[str, str] | None:
    """The name and text of the teacher's copy, if that holds more than the students' does."""
    text = quiz.to_toml()
    is_secret = text != quiz.for_students().to_toml()
    return (f"{file_stem(quiz.title)}-answer-key.toml", text) if is_secret else None


def ways_to_share(quiz: QuizPlan, paper_seed: str) -> list[ipywidgets.Widget]:
    """Its link, its files and its pages to print."""
    try:
        link: ipywidgets.Widget = LinkBox("For students", "quiz", code_of(quiz))
    except TooLargeError as error:
        link = ipywidgets.HTML(note(escape(error)))
    stem, key = file_stem(quiz.title), key_file(quiz)
    files = [download_link("The students' file", f"{stem}.toml", quiz.for_students().to_toml())]
    files += [download_link("Your answer key", *key)] if key else []
    varies = not all(map(quiz.is_fixed, range(len(quiz.keys))))
    label, sheets, answers = quiz_pages(quiz, paper_seed, VERSIONS if varies else 1)
    paper = [
        download_link(
            f"{VERSIONS} versions" if varies else "The quiz", f"{stem}-{label}.html", sheets
        ),
        download_link("The answers", f"{stem}-{label}-key.html", answers),
    ]
    rest = (
        f'<p class="ml-muted">{_KEPT if key else _NEXT}</p>'
        f'<p class="ml-files">As a file: {" ".join(files)}</p>'
        f'<p class="ml-files">To print: {" ".join(paper)}</p>'
    )
    return [link, ipywidgets.HTML(rest)]
