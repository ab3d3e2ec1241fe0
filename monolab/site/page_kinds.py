"""The kinds of page that start by themselves: the code that each runs, and its libraries."""

from dataclasses import dataclass

from monolab.site.libraries import CLASSROOM

_IN_CLASSROOM = f"import os\nos.chdir({CLASSROOM!r})\n"

_FOR_TEXT = ("classroom", "latex2mathml", "mistune")
_FOR_ODDS = ("classroom", "networkx", "numpy", "python-flint")
_FOR_ALGEBRA = ("mpmath", "networkx", "numpy", "python-flint", "sympy")


@dataclass(frozen=True)
class Page:
    """A page with no code in sight. It shows the value of `code`, and lives in `folder`.

    It waits for the libraries in `first`, and fetches those in `later` once it has started. Any
    other is fetched when it is imported. If it `keeps_work`, it asks meanwhile who is working.
    """

    folder: str
    title: str
    code: str
    first: tuple[str, ...]
    later: tuple[str, ...]
    keeps_work: bool = True


def play_page(folder: str, title: str, coach: bool, board: str = "") -> Page:
    """The game, on the teacher's `board` file if one is named."""
    choice = f"os.environ['MONOLAB_BOARD'] = {board!r}\n" if board else ""
    code = f"{_IN_CLASSROOM}{choice}import monolab as ml\nml.play(coach={coach})"
    return Page(folder, title, code, ("classroom", "numpy"), ())


def explore_page(folder: str, title: str, board: str = "") -> Page:
    """The explorer, likewise."""
    rules = f"ml.Rules(ml.load_board({board!r}))" if board else ""
    code = f"{_IN_CLASSROOM}import monolab as ml\nml.explore({rules})"
    return Page(folder, title, code, _FOR_ODDS, _FOR_ALGEBRA, keeps_work=False)


def guided_page(folder: str, title: str, source: int | str) -> Page:
    """A lesson, by its number or the name of the teacher's notebook."""
    code = f"{_IN_CLASSROOM}from monolab.course import guided_page\nguided_page({source!r})"
    return Page(folder, title, code, (*_FOR_TEXT, "numpy"), _FOR_ALGEBRA)


def course_page(folder: str, title: str, function: str, *arguments: object) -> Page:
    """The widget that this function of `monolab.course` makes."""
    call = f"{function}({', '.join(map(repr, arguments))})"
    code = f"{_IN_CLASSROOM}from monolab.course import {function}\n{call}"
    return Page(folder, title, code, _FOR_TEXT, ())


def gradebook_page(notebooks: list[str]) -> Page:
    """It can also mark the lessons in these notebooks of the teacher's."""
    opening = "from monolab.course.grading import site_gradebook"
    code = f"{_IN_CLASSROOM}{opening}\nsite_gradebook({notebooks!r})"
    return Page("gradebook", "Gradebook", code, _FOR_TEXT, ())


def class_dice_page() -> Page:
    """Where the teacher pools lesson 2's rolls."""
    code = "from monolab.course.class_dice import ClassDice\nClassDice()"
    return Page("class-dice", "The class's dice", code, (*_FOR_TEXT, *_FOR_ALGEBRA), ())
