"""What `monolab site` puts in a site, what it keeps out, and what it refuses."""

import contextlib
import json
import os
import re
import shutil
import tarfile
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import unquote

import pytest

import monolab as ml
from monolab.classwork.publishing.printing import lesson_pages
from monolab.course import open_lesson
from monolab.course.lessons import numbers
from monolab.site import libraries
from monolab.site.contents import choose_contents, lesson_numbers
from monolab.site.own_files import given_files
from monolab.site.record import MARKER
from tests.site.offline import hosted

SAMPLES = Path(__file__).parents[1] / "samples"


def archive(host, name):
    (file,) = (host.folder / "monolab" / "libraries").glob(f"{name}-{'?' * 12}.tgz")
    with tarfile.open(file) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar}


def test_every_link_of_the_front_page_leads_to_a_file(host):
    front = (host.folder / "index.html").read_text("utf-8")
    addresses = re.findall(r'(?:href|src)="([^"]*)"', front)
    pages = {"play/", "explore/", "lesson-1/", "lesson-5/", "lesson-coins/", "quiz-friday/"}
    assert pages | {"play-my-board/", "explore-my-board/"} <= set(addresses)
    for address in addresses:
        path, _, query = address.partition("?")
        assert (host.folder / path).exists() and not path.startswith("/"), address
        if query.startswith("path="):
            assert (host.folder / "files" / unquote(query.removeprefix("path="))).is_file()
    assert "Coins &amp; &lt;dice&gt;" in front and not (host.folder / "lesson-2").exists()


def test_nothing_for_teachers_eyes_is_published(host):
    files = {path.name: path.read_text("utf-8") for path in (host.folder / "files").rglob("*.*")}
    notebooks = {"00-start-here.ipynb", "01-first-roll.ipynb", "05-states.ipynb", "coins.ipynb"}
    notebooks |= {"trees.ipynb", "own-quiz.ipynb"}
    assert files.keys() == notebooks | {"friday.toml", "my-board.toml", "tree.svg"}
    for name in notebooks:
        assert not any(cell.get("outputs") for cell in json.loads(files[name])["cells"])
        assert not re.search(r"%pip|pool_answers|HH is one|Watch for|BEGIN SOL", files[name])
        assert set(re.findall(r"\]\(([^)]*\.(?:ipynb|md))\)", files[name])) <= notebooks
    packed = archive(host, "monolab-course") | archive(host, "classroom")
    sources = [content for name, content in packed.items() if name.endswith(".ipynb")]
    assert len(sources) == 5
    assert not any(re.search(rb'"outputs"|teacher-only|BEGIN SOL', source) for source in sources)


def test_a_site_has_worksheets_and_no_key(quick_build, tmp_path):
    site = tmp_path / "site"
    assert quick_build(site, "--lessons=1", "--add", SAMPLES / "quiz-v3.toml") == 0
    assert quick_build(site, "--title=Built again") == 0
    lesson = open_lesson(1)
    sheet, key = lesson_pages(lesson, lesson.worksheet)
    assert (site / "worksheets" / "lesson-1.html").read_text("utf-8") == sheet
    assert 'href="lesson-1.html"' in (site / "worksheets" / "index.html").read_text("utf-8")
    published = [path.read_bytes() for path in site.rglob("*.*") if path.is_file()]
    published += libraries.classroom_files(site).values()
    assert "Answer key" in key and sum(b"Is the game fair?" in file for file in published) == 2
    assert not any(re.search(rb"Answer key|\(2/7\)\^2|20/49", file) for file in published)


def test_libraries_come_with_bytecode_and_nothing_names_this_computer(host):
    assert "monolab/__pycache__/__init__.cpython-314.pyc" in archive(host, "monolab")
    for name, module in (("sympy", "sympy"), ("ipython", "IPython")):
        assert archive(host, name).keys() & {f"{module}/__init__.py{c}" for c in ("", "c")} == {
            f"{module}/__init__.pyc"
        }
    for file in (*host.folder.glob("*.json"), *host.folder.glob("*/jupyter-lite.json")):
        assert str(Path.home()) + "/" not in file.read_text("utf-8")


def test_the_whole_course_has_a_link_for_each_lesson():
    contents = choose_contents(numbers(), [])
    assert [entry.number for entry in contents.lessons] == numbers()
    assert len({page.folder for page in contents.pages}) == len(contents.pages)
    assert [page.folder for page in contents.tools] == [
        "make-quiz",
        "set-homework",
        "gradebook",
        "class-dice",
    ]


def test_every_page_makes_its_widget(own_files, monkeypatch):
    monkeypatch.chdir(own_files)
    monkeypatch.setattr(os, "chdir", lambda _: None)
    monkeypatch.setenv("MONOLAB_BOARD", "")  # So that a page's own choice is undone afterwards.
    for page in choose_contents([2], given_files([own_files])[0]).pages:
        *opening, last = page.code.splitlines()
        names = {}
        exec("\n".join(opening), names)
        with contextlib.closing(eval(last, names)) as widget:
            assert widget.error is None and widget.children, page.folder


def test_a_teachers_board_is_the_one_chosen_on_its_page(monkeypatch):
    monkeypatch.setenv("MONOLAB_BOARD", str(SAMPLES / "board-v1.toml"))
    game = ml.play()._form().seating().game
    assert game.rules.board == ml.load_board(SAMPLES / "board-v1.toml")


@pytest.mark.parametrize("name", ["essay.docx", MARKER])
def test_a_folder_that_is_no_site_is_left_alone(quick_build, tmp_path, capsys, name):
    (tmp_path / name).write_text("mine")
    for folder in (tmp_path, tmp_path / name):
        assert quick_build(folder, "--lessons", "none") == 2
        assert "left alone" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.glob("[!.]*")] == ["mine"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--lessons", "99"], "no lesson 99"),
        (["--lessons", "4-1"], "like 1-4,7"),
        (["--lessons", ""], "like 1-4,7"),
        (["--add", "absent.ipynb"], "absent.ipynb"),
        (["--add", str(SAMPLES / "record-v2.json")], "cannot take record-v2.json"),
        (["--add", str(SAMPLES.parents[1] / "notebooks" / "05-states.ipynb")], "already has"),
        (["--remove", "friday.toml"], "no 'friday.toml' to take off. It has: lesson-5."),
        (["--add", "a.toml", "--remove", "a.toml"], "both added and removed"),
        (["--port", "8001"], "go with --serve"),
    ],
)
def test_bad_options_are_refused_in_words(quick_build, tmp_path, capsys, options, words):
    assert quick_build(tmp_path / "site", "--lessons", "5", *options) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("names", "status", "words"),
    [
        (["Contrôle 1"], 0, " quiz-controle-1/"),
        (["3", "тест", "зачёт"], 0, " quiz-3-"),
        (["Friday quiz", "friday-quiz"], 2, "would have the link quiz-friday-quiz/"),
        (["Quiz #1"], 2, "because of the #"),
    ],
)
def test_a_teachers_file_gets_a_plain_link(quick_build, tmp_path, capsys, names, status, words):
    files = [shutil.copy(SAMPLES / "quiz-v1.toml", tmp_path / f"{name}.toml") for name in names]
    assert quick_build(tmp_path / "site", "--lessons=none", "--add", *map(str, files)) == status
    assert words in "".join(capsys.readouterr())


def test_an_ending_may_be_in_capitals(own_files, tmp_path):
    for name in ("coins.IPYNB", "friday.TOML"):
        shutil.copy(own_files / name.lower(), tmp_path / name)
    contents = choose_contents([], given_files([tmp_path])[0])
    assert [entry.about for entry in contents.own] == ["Lesson", "Quiz"]
    assert "coins.ipynb" in contents.notebooks


def test_an_address_that_is_gone_leads_home(host):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with hosted(host.folder) as alone, pytest.raises(urllib.error.HTTPError) as gone:
        direct.open(f"{alone.origin}/lesson-2/")
    assert gone.value.code == 404 and b"Go to the front page" in gone.value.read()
    assert gone.value.headers["Cache-Control"] == "no-cache"


def test_lessons_may_be_written_loosely():
    assert lesson_numbers(" 3 - 5; 1, 3,") == [1, 3, 4, 5]
    assert lesson_numbers("ALL") == numbers()
