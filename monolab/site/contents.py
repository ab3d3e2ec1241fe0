"""What a site offers: its pages, its notebooks, and the links to them on the front page."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from monolab._checks import fold, unaccented
from monolab._files import decode, read_bytes
from monolab._toml import parse_toml
from monolab.board import load_board
from monolab.classwork.publishing.editions import student_edition
from monolab.classwork.publishing.notebooks import (
    MAX_BYTES,
    Notebook,
    bundled_notebook,
    notebook_json,
    title_of,
)
from monolab.classwork.publishing.pictures import KINDS, is_file, pictures_outside
from monolab.classwork.publishing.published import (
    files_beside,
    published_cells,
    published_file,
    published_notebook,
    students_cells,
)
from monolab.classwork.quizzes.bank import BANK
from monolab.course import Quiz
from monolab.course.lessons import numbers, open_lesson
from monolab.course.rehearsal import rehearse_copy
from monolab.errors import BadFileError, BadValueError
from monolab.site.openings import opening_of
from monolab.site.page_kinds import (
    Page,
    class_dice_page,
    course_page,
    explore_page,
    gradebook_page,
    guided_page,
    homework_page,
    play_page,
    primer_page,
)

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_TOUR, _PROBLEM_SHEET = "00-start-here", "university-markov-chains"
_LESSON_WITH_CLASS_DICE = 2
# No .json, which is how students hand in their work.
_DATA = (".csv", ".tsv", ".txt", ".xlsx", ".pdf", ".py", *KINDS)
_LINK_TO_NOTEBOOK = re.compile(r"\[([^\]]*)\]\(([\w-]+\.ipynb)\)")
_LINK_TO_MANUAL = re.compile(r"\[([^\]]*)\]\(\.\./[^)]*\)")


@dataclass(frozen=True)
class Entry:
    """An item of the front page. Its title leads to the first of its (label, address) `links`."""

    title: str
    about: str
    links: tuple[tuple[str, str], ...]
    number: int | None = None


@dataclass
class Contents:
    """All that goes into a site. Files are contents by name."""

    pages: list[Page] = field(default_factory=list)
    lessons: list[Entry] = field(default_factory=list)
    own: list[Entry] = field(default_factory=list)
    """The teacher's own notebooks, quizzes and boards."""
    more: list[Entry] = field(default_factory=list)
    tools: list[Page] = field(default_factory=list)
    """Those of the pages that are for teachers."""
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    """The student editions."""
    data: dict[str, bytes] = field(default_factory=dict)
    """The other files that lie beside the notebooks."""
    course_sources: dict[str, bytes] = field(default_factory=dict)
    """What the course's guided pages and held-back texts are made from."""
    own_sources: dict[str, bytes] = field(default_factory=dict)

    def notebook_files(self) -> dict[str, bytes]:
        """The student editions as files, with no link that leads nowhere."""
        return {name: self._file(notebook) for name, notebook in self.notebooks.items()}

    def _file(self, notebook: Notebook) -> bytes:
        """Its `edition` lets static/notebook.js tell that a student's copy is of an older one."""
        cells = [self._with_live_links(cell) for cell in notebook["cells"]]
        edition = hashlib.sha256(notebook_json({"cells": cells}).encode()).hexdigest()[:12]
        metadata = {"kernelspec": _KERNEL, "monolab": {"edition": edition}}
        return notebook_json(notebook | {"cells": cells, "metadata": metadata}).encode()

    def _with_live_links(self, cell: Notebook) -> Notebook:
        if cell["cell_type"] != "markdown":
            return cell
        text = _LINK_TO_NOTEBOOK.sub(
            lambda link: link[0] if link[2] in self.notebooks else link[1], cell["source"]
        )
        return cell | {"source": _LINK_TO_MANUAL.sub(r"\1", text)}


def lesson_numbers(text: str) -> list[int]:
    """The lessons that a teacher names, in order.

    >>> lesson_numbers("7, 1-3"), lesson_numbers("none")
    ([1, 2, 3, 7], [])
    """
    if fold(text) in ("all", "none"):
        return numbers() if fold(text) == "all" else []
    chosen: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip(" ,"))):
        ends = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise BadValueError(f"Write the lessons like 1-4,7 or all or none, not {text!r}.")
        chosen.update(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return [open_lesson(number).number for number in sorted(chosen)]


def choose_contents(
    lessons: Sequence[int],
    own: Sequence[Path],
    *,
    kept: Sequence[Path] = (),
    coach: bool = True,
) -> Contents:
    """The game, the explorer, these lessons, and the teacher's `own` files.

    Those in `kept` are copies from an earlier build.
    """
    contents = Contents()
    contents.pages.append(play_page("play", "Play", coach))
    contents.pages.append(explore_page("explore", "Explore"))
    if lessons:
        contents.pages.append(primer := primer_page())
        about = "Never played? The rules in two minutes"
        contents.more.append(Entry(primer.title, about, (("Page", f"{primer.folder}/"),)))
    for number in lessons:
        _add_lesson(contents, number, has_next=number + 1 in lessons)
    _add_practice(contents, lessons)
    contents.pages.append(course_page("quiz", "Take a quiz", "take_quiz"))
    contents.more.append(Entry("Take a quiz", "From your teacher's link", (("Page", "quiz/"),)))
    contents.pages.append(homework_page())
    contents.more.append(Entry("Homework", "From your teacher's link", (("Page", "homework/"),)))
    _add_extra(contents, _TOUR, "Start here", "A five-minute tour, in Python")
    if len(contents.lessons) == len(numbers()):
        _add_extra(contents, _PROBLEM_SHEET, "Markov chains", "A university problem sheet")
    notebooks = [path for path in own if path.suffix.lower() == ".ipynb"]
    for path in own:
        _add_own(contents, path, coach)
    for path in notebooks:
        _add_files_beside(contents, path)
    for path in notebooks:
        _rehearse(contents, path, is_kept=path in kept)
    contents.tools.append(course_page("make-quiz", "Make a quiz", "make_quiz"))
    contents.tools.append(course_page("set-homework", "Set homework", "set_homework"))
    contents.tools.append(gradebook_page([*contents.own_sources]))
    if _LESSON_WITH_CLASS_DICE in lessons:
        contents.tools.append(class_dice_page())
    contents.pages += contents.tools
    return contents


def _add_practice(contents: Contents, lessons: Sequence[int]) -> None:
    asked = {template.lesson for template in BANK.values()}
    if chosen := [number for number in lessons if number in asked]:
        contents.pages.append(course_page("practice", "Practice", "practice", *chosen))
        about = "Endless questions, marked on the spot"
        contents.more.append(Entry("Practice", about, (("Page", "practice/"),)))


def _add_notebook(contents: Contents, path: Path) -> tuple[str, str]:
    name = f"{path.stem}.ipynb"  # In capitals, JupyterLite might not know it for a notebook.
    contents.notebooks[name] = student_edition(path)
    return "Notebook", f"notebooks/index.html?path={quote(name)}"


def _add_extra(contents: Contents, name: str, title: str, about: str) -> None:
    contents.more.append(Entry(title, about, (_add_notebook(contents, bundled_notebook(name)),)))


def _add_lesson(contents: Contents, number: int, has_next: bool) -> None:
    lesson = open_lesson(number)
    path = bundled_notebook(lesson.notebook)
    links = [_add_notebook(contents, path)]
    contents.course_sources[path.name] = _source_of_page(path)
    if not lesson.needs_code:
        then = f"../lesson-{number + 1}/" if has_next else ""
        contents.pages.append(
            guided_page(f"lesson-{number}", lesson.title, opening_of(path), number, then)
        )
        links.insert(0, ("Page", f"lesson-{number}/"))
    contents.lessons.append(Entry(lesson.title, lesson.idea, tuple(links), number))


def _source_of_page(path: Path) -> bytes:
    return notebook_json(published_notebook(path)).encode()


def _add_own(contents: Contents, path: Path, coach: bool) -> None:
    content = read_bytes(path, MAX_BYTES)
    if path.name.casefold() in map(str.casefold, [*contents.notebooks, *contents.data]):
        raise BadFileError(f"The site already has a file called {path.name}. Rename yours.")
    if sign := re.search(r"[#?%:\\]", path.name):
        raise BadFileError(
            f"A link to {path.name} would not open, because of the {sign[0]}. Rename the file."
        )
    ending = path.suffix.lower()
    if ending == ".ipynb":
        _add_own_notebook(contents, path)
        return
    if ending == ".toml" and "questions" in parse_toml(decode(content, path.name), path.name):
        _add_quiz(contents, path)
    elif ending == ".toml":
        _add_board(contents, path, coach)
    elif ending not in _DATA:
        raise BadFileError(
            f"A site cannot take {path.name}. Add notebooks (.ipynb), quizzes, boards (.toml), or "
            f"files that your notebooks read ({', '.join(_DATA)})."
        )
    contents.data[path.name] = published_file(path)


def _add_own_notebook(contents: Contents, path: Path) -> None:
    links = [_add_notebook(contents, path)]
    cells = students_cells(published_cells(path))
    title = title_of(cells) or path.stem
    if any(call for cell in cells for call in cell.calls("Lesson", "Quiz", "open_lesson")):
        folder = _folder_for(contents, "lesson", path)
        contents.own_sources[path.name] = _source_of_page(path)
        contents.pages.append(guided_page(folder, title, opening_of(path), path.name))
        links.insert(0, ("Page", f"{folder}/"))
    contents.own.append(Entry(title, "Lesson" if links[1:] else "Notebook", tuple(links)))


def _add_files_beside(contents: Contents, path: Path) -> None:
    """Its pictures, the files that it links to, and any that was added go where it looks for them.

    A file that only its code names is not taken unasked: a spreadsheet may hold students' names.
    """
    cells = students_cells(published_cells(path))
    linked = files_beside(path, [cell for cell in cells if cell.kind == "markdown"])
    for name, file in files_beside(path, cells).items():
        if name in linked or file.suffix.lower() in KINDS:
            content = published_file(file)
        elif file.name in contents.data:
            content = contents.data[file.name]
        else:
            continue
        if contents.data.setdefault(name, content) != content:
            raise BadFileError(f"The site has another file called {name}. Rename {path.name}'s.")


def _rehearse(contents: Contents, path: Path, is_kept: bool) -> None:
    """A site of version 1 never held a notebook's pictures, and keeps the notebook without them."""
    texts = (cell.source for cell in published_cells(path) if cell.kind == "markdown")
    pictures = (path.parent / name for text in texts for name in pictures_outside(text))
    if is_kept and not all(map(is_file, pictures)):
        return
    try:
        rehearse_copy(path, contents.data, page=path.name in contents.own_sources)
    except BadFileError as error:
        advice = " That is the site's copy, so --add the mended one, or --remove it."
        raise BadFileError(f"{error}{advice if is_kept else ''}") from None


def _add_quiz(contents: Contents, path: Path) -> None:
    title, folder = Quiz.load(path).title, _folder_for(contents, "quiz", path)
    contents.pages.append(course_page(folder, title, "take_quiz", path.name))
    contents.own.append(Entry(title, "Quiz", (("Page", f"{folder}/"),)))


def _add_board(contents: Contents, path: Path, coach: bool) -> None:
    name = load_board(path).name
    play, explore = (_folder_for(contents, kind, path) for kind in ("play", "explore"))
    contents.pages.append(play_page(play, f"Play {name}", coach, path.name))
    contents.pages.append(explore_page(explore, f"Explore {name}", path.name))
    links = (("Play", f"{play}/"), ("Explore", f"{explore}/"))
    contents.own.append(Entry(name, "Play on this board", links))


def _folder_for(contents: Contents, kind: str, path: Path) -> str:
    folder = page_folder(kind, path)
    if any(page.folder == folder for page in contents.pages):
        raise BadFileError(f"Two of your files would have the link {folder}/. Rename {path.name}.")
    return folder


def page_folder(kind: str, path: Path) -> str:
    """A page's address comes from its file's name alone, so a shared link outlives a rebuild.

    >>> page_folder("quiz", Path("Contrôle 1 (dés).toml"))
    'quiz-controle-1-des'
    """
    plain = unaccented(path.stem.casefold())
    words = re.findall(r"[a-z0-9]+", plain)
    has_other_letters = any(letter.isalpha() and not letter.isascii() for letter in plain)
    if has_other_letters or not re.search("[a-z]", plain):  # Or 3.ipynb would be lesson 3.
        words.append(hashlib.sha256(plain.encode()).hexdigest()[:4])
    return "-".join([kind, *words])
