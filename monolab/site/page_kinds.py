"""The kinds of page that start by themselves: the code that each runs, and its libraries."""

from dataclasses import dataclass

from monolab.course.ahead import large_libraries
from monolab.site.libraries import CLASSROOM, COURSE

_IN_CLASSROOM = f"import os\nos.chdir({CLASSROOM!r})\n"

_FOR_TEXT = (COURSE, "classroom", "latex2mathml", "mistune")
_FOR_ODDS = ("classroom", "networkx", "numpy", "python-flint")
_FOR_ALGEBRA = ("mpmath", "networkx", "numpy", "python-flint", "sympy")
_LIBRARY_OF = {"flint": "python-flint"}

_OPENINGS = {
    "play": "Play with friends at this computer, or against bots. You choose the players and the "
    "rules first. The game is saved after every move, so you can stop and come back.",
    "explore": "Which spaces do tokens land on most? Press any space to see its exact chance. Then "
    "change the rules, and watch the odds move.",
    "primer": "Players roll two dice, move round the board, buy the streets that they land on, and "
    "charge each other rent. Press one button to see each rule happen. It takes two minutes.",
    "practice": "Each question is marked on the spot, and there is always another. Type an answer "
    "as a fraction such as 3/8, a decimal, a percentage or a calculation.",
    "take_quiz": "Type each answer as a fraction such as 3/8, a decimal, a percentage or a "
    "calculation. Your answers are saved as you type. Press Hand in when you have finished.",
    "make_quiz": "Choose questions or write your own, and get a link for your class.",
    "set_homework": "Choose skills, and get a link to homework at each of three levels.",
    "homework": "Each question is marked on the spot. Type an answer as a fraction such as 3/8, a "
    "decimal, a percentage or a calculation. Press Hand in when you have enough right.",
    "gradebook": "Add your class lists and the work that was handed in, and get the marks. "
    "Everything is marked in this browser, and is sent nowhere.",
    "class_dice": "Paste the codes of your students' rolls, to see the whole class's dice at once.",
}


@dataclass(frozen=True)
class Page:
    """A page with no code in sight. It shows the value of `code`, and lives in `folder`.

    It waits for the libraries in `first`, and fetches those in `later` once it has started. Any
    other is fetched when it is imported. Meanwhile it shows the HTML of its `opening` and, if it
    `keeps_work`, asks who is working.
    """

    folder: str
    title: str
    opening: str
    code: str
    first: tuple[str, ...]
    later: tuple[str, ...]
    keeps_work: bool = True


def play_page(folder: str, title: str, coach: bool, board: str = "") -> Page:
    """The game, on the teacher's `board` file if one is named."""
    choice = f"os.environ['MONOLAB_BOARD'] = {board!r}\n" if board else ""
    code = f"{_IN_CLASSROOM}{choice}import monolab as ml\nml.play(coach={coach})"
    return Page(folder, title, _OPENINGS["play"], code, ("classroom",), ())


def explore_page(folder: str, title: str, board: str = "") -> Page:
    """The explorer, likewise."""
    rules = f"ml.Rules(ml.load_board({board!r}))" if board else ""
    code = f"{_IN_CLASSROOM}import monolab as ml\nml.explore({rules})"
    return Page(
        folder, title, _OPENINGS["explore"], code, _FOR_ODDS, _FOR_ALGEBRA, keeps_work=False
    )


def guided_page(folder: str, title: str, opening: str, source: int | str, then: str = "") -> Page:
    """A lesson, by its number or the name of the teacher's notebook. It may `then` lead on."""
    call = f"linked_page({source!r}, {then!r})" if then else f"guided_page({source!r})"
    code = f"{_IN_CLASSROOM}from monolab.course.guided import guided_page, linked_page\n{call}"
    modules = large_libraries(source) if isinstance(source, int) else ()
    later = tuple(_LIBRARY_OF.get(module, module) for module in modules)
    return Page(folder, title, opening, code, _FOR_TEXT, later)


def primer_page() -> Page:
    """The rules, for a student who has never played."""
    code = "from monolab.course import how_monopoly_works\nhow_monopoly_works()"
    opening = _OPENINGS["primer"]
    return Page("rules", "How Monopoly works", opening, code, _FOR_TEXT, (), keeps_work=False)


def course_page(folder: str, title: str, function: str, *arguments: object) -> Page:
    """The widget that this function of `monolab.course` makes."""
    call = f"{function}({', '.join(map(repr, arguments))})"
    code = f"{_IN_CLASSROOM}from monolab.course import {function}\n{call}"
    return Page(folder, title, _OPENINGS.get(function, ""), code, _FOR_TEXT, ())


def homework_page() -> Page:
    """Where a link to homework leads."""
    code = "from monolab.widgets.quiz.opening import Opener\nOpener('Homework')"
    return Page("homework", "Homework", _OPENINGS["homework"], code, _FOR_TEXT, ())


def gradebook_page(notebooks: list[str]) -> Page:
    """It can also mark the lessons in these notebooks of the teacher's."""
    opening = "from monolab.course.grading import site_gradebook"
    code = f"{_IN_CLASSROOM}{opening}\nsite_gradebook({notebooks!r})"
    return Page("gradebook", "Gradebook", _OPENINGS["gradebook"], code, _FOR_TEXT, ())


def class_dice_page() -> Page:
    """Where the teacher pools lesson 2's rolls."""
    code = "from monolab.course.class_dice import ClassDice\nClassDice()"
    return Page(
        "class-dice",
        "The class's dice",
        _OPENINGS["class_dice"],
        code,
        (*_FOR_TEXT, *_FOR_ALGEBRA),
        (),
    )
