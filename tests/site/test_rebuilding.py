"""A site that is built again keeps its choices and files, and is never seen half made."""

import errno
import json
import os
import re
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest

from monolab.errors import BadFileError
from monolab.site import building, contents, installing, libraries
from monolab.site.choices import Choices
from monolab.site.record import MARKER, Record, files_in, read_record

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
QUIZ = SAMPLES / "quiz-v1.toml"
CHOSEN = ("--title", "8B <maths>", "--lessons", "1-2", "--no-coach")


def content_of(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def links(site):
    return set(re.findall(r'href="([^"]*)"', (site / "index.html").read_text("utf-8")))


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


@pytest.fixture
def originals(own_files, tmp_path):
    """A teacher's folder, which also has a notebook that is no lesson."""
    folder = shutil.copytree(own_files, tmp_path / "private-folder")
    cells = [
        nbformat.v4.new_markdown_cell("# Notes\n\n![A die](pictures/die.svg)"),
        nbformat.v4.new_code_cell("1 + 1"),
        nbformat.v4.new_code_cell("'Watch for 1/3.'", metadata={"tags": ["teacher-only"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "Notes é.ipynb")
    (folder / "pictures").mkdir()
    (folder / "pictures" / "die.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (folder / "rolls.csv").write_text("3,4\n")
    return folder


@pytest.fixture
def unrehearsed(monkeypatch):
    """Running a notebook takes a new process, at each build."""
    monkeypatch.setattr(contents, "rehearse_copy", lambda *_, **__: None)


@pytest.mark.usefixtures("unrehearsed")
def test_a_rebuild_needs_no_original_and_publishes_none(quick_build, site, originals, tmp_path):
    assert quick_build(site, *CHOSEN, "--add", originals, originals / "rolls.csv") == 0
    before, linked = content_of(site), links(site)
    for content in (before | libraries.classroom_files(site)).values():
        assert b"Watch for 1/3" not in content and b"private-folder" not in content
    shutil.rmtree(originals)
    site = site.rename(tmp_path / "moved")
    assert quick_build(site) == 0
    assert content_of(site) == before

    assert quick_build(site, "--add", shutil.copy(QUIZ, tmp_path / "week2.toml")) == 0
    assert links(site) == linked | {"quiz-week2/"}
    changed = {name for name in before if content_of(site).get(name) != before[name]}
    assert {name for name in changed if "libraries/" not in name} == {"index.html", MARKER}


def test_each_choice_can_be_undone(quick_build, site, tmp_path):
    assert quick_build(site, *CHOSEN, "--add", QUIZ) == 0
    assert read_record(site).choices == Choices("8B <maths>", "1-2", coach=False)
    undoing = ("--title=", "--lessons=3", "--coach", "--remove", "QUIZ-v1.toml")
    assert quick_build(site, *undoing) == quick_build(tmp_path / "fresh", "--lessons=3") == 0
    now, fresh = content_of(site), content_of(tmp_path / "fresh")
    different = {name for name in now | fresh if now.get(name) != fresh.get(name)}
    gone = {f"{page}/index.html" for page in ("lesson-1", "lesson-2", "class-dice", "quiz-quiz-v1")}
    assert different == {MARKER, *gone}


def test_a_lesson_that_is_taken_off_leads_home_until_it_is_back(quick_build, site):
    page = site / "lesson-1" / "index.html"
    assert quick_build(site, "--lessons=1,3") == quick_build(site, "--remove", "lesson-1") == 0
    assert quick_build(site) == 0
    assert read_record(site).choices.lessons == "3" and "lesson-1/" not in links(site)
    assert '<a href="../">Go to the front page' in page.read_text()
    assert not (site / "files" / "01-first-roll.ipynb").exists()
    assert quick_build(site, "--lessons=1") == 0
    assert "ml-stage" in page.read_text("utf-8")


def test_a_file_of_the_same_name_replaces_the_sites_copy(quick_build, site, tmp_path, capsys):
    first, second = (shutil.copy(QUIZ, tmp_path / name) for name in ("b.toml", "a.toml"))
    assert quick_build(site, "--lessons=none", "--add", first, second) == 0
    first.write_text(QUIZ.read_text().replace("Two dice", "Corrected"))
    assert quick_build(site, "--add", first) == 0
    assert re.search(r"Replaced: b.toml\nKept .*: a.toml\nCorrected: ", capsys.readouterr().out)


@pytest.mark.usefixtures("unrehearsed")
def test_a_file_that_a_kept_notebook_links_to_can_be_updated(quick_build, site, tmp_path):
    notebook, rolls = tmp_path / "notes.ipynb", tmp_path / "rolls.csv"
    cells = [nbformat.v4.new_markdown_cell("[Our rolls](rolls.csv)")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), notebook)
    rolls.write_text("3,4")
    assert quick_build(site, "--lessons=none", "--add", notebook) == 0
    rolls.write_text("5,6")
    assert quick_build(site, "--add", rolls) == 0
    assert (site / "files" / "rolls.csv").read_text() == "5,6"


def test_a_file_that_a_kept_notebook_reads_is_not_taken_off(quick_build, site, tmp_path, capsys):
    notebook, rolls = tmp_path / "notes.ipynb", tmp_path / "rolls.csv"
    cells = [nbformat.v4.new_code_cell("open('rolls.csv').read()")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), notebook)
    rolls.write_text("3,4")
    assert quick_build(site, "--lessons=none", "--add", notebook, rolls) == 0
    assert quick_build(site, "--remove", "rolls.csv") == 2
    assert re.search("notes.ipynb would not open.* the site's copy", capsys.readouterr().err)


def test_a_lost_copy_is_named_and_not_dropped(quick_build, site, capsys):
    assert quick_build(site, "--lessons=none", "--add", QUIZ) == 0
    shutil.rmtree(site / "monolab")
    assert quick_build(site) == 0
    for part in ("monolab", "files"):
        shutil.rmtree(site / part)
    assert quick_build(site) == 2
    assert "copy of quiz-v1.toml has been deleted" in capsys.readouterr().err
    assert quick_build(site, "--remove", "quiz-v1.toml") == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('title = "8B"\nlessons = "1, 3"\ncoach = false', Choices("8B", "1, 3", coach=False)),
        ("\ufeffLessons = [1, 3]\r\nCOACH = False\r\n", Choices(lessons="1,3", coach=False)),
        ("version = 1\nlessons = 3", Choices(lessons="3")),
        ('coach = "no"', "coach must be true or false"),
        ("lesson = 3", "lessons"),
        ('lessons = "99"', "no lesson 99"),
        ("version = 2", "newer"),
    ],
)
def test_choices_may_be_in_a_file(quick_build, site, tmp_path, capsys, text, expected):
    (tmp_path / "site.toml").write_text(text, "utf-8")
    status = quick_build(site, "--add", tmp_path)
    if isinstance(expected, str):
        assert status == 2 and re.search(f"site.toml: .*{expected}", capsys.readouterr().err)
    else:
        assert read_record(site).choices == expected and read_record(site).added == ()


def test_an_option_beats_the_file_which_beats_the_memory(quick_build, site, tmp_path):
    assert quick_build(site, *CHOSEN) == 0
    choices = shutil.copy(SAMPLES / "site-choices-v1.toml", tmp_path / "Site.toml")
    assert quick_build(site, "--lessons=none", "--add", choices) == 0
    assert read_record(site).choices == Choices("Period 3", "none", coach=True)


def test_the_workflow_takes_classroom_and_uses_no_action_on_node_20():
    workflow = (ROOT / ".github" / "workflows" / "site.yml").read_text()
    assert "--add classroom" in workflow and "inputs" not in workflow
    used = dict(re.findall(r"actions/([\w-]+)@v(\d+)", workflow))
    least = {"configure-pages": 6, "upload-pages-artifact": 5, "deploy-pages": 5}
    least |= {"checkout": 5, "setup-python": 6}
    assert all(int(version) >= least[action] for action, version in used.items())


def test_a_site_of_version_1_keeps_its_pages_and_choices(quick_build, site):
    shutil.unpack_archive(SAMPLES / "site-v1-pages.zip", site)
    before = {link for link in links(site) if not link.startswith("monolab/")}
    assert quick_build(site) == 0
    record = read_record(site)
    assert record.choices == Choices("8B <maths> & co", "1,2,13", coach=False)
    notebooks = ("coins.ipynb", "img-tag.ipynb", "plain.ipynb")
    assert record.added == ("Friday dice.toml", *notebooks, "town.toml", "rolls.csv")
    assert before <= links(site)


@pytest.mark.parametrize("sample", ["site-v1.json", "site-v2.json"])
def test_a_sites_list_reaches_nothing_outside(quick_build, site, tmp_path, sample):
    site.mkdir()
    marker = json.loads((SAMPLES / sample).read_text())
    marker["files"] += ["../precious.txt", str(tmp_path / "precious.txt")]
    (site / MARKER).write_text(json.dumps(marker))
    for file in (site / "index.html", tmp_path / "precious.txt"):
        file.write_text("old")
    assert quick_build(site) == 0
    assert (tmp_path / "precious.txt").exists() and "play/" in links(site)


def test_the_teachers_own_files_stay_and_so_does_the_folder(quick_build, site, monkeypatch):
    (site / ".git" / "refs").mkdir(parents=True)
    site.chmod(0o750)
    monkeypatch.chdir(site)
    assert quick_build(".", "--lessons=1") == 0
    for name in ("CNAME", "files/mine.txt", "files/02-fair-dice.ipynb"):
        Path(name).write_text("mine")
    assert quick_build(".", "--lessons=3") == 0
    assert quick_build(".", "--lessons=2") == 2
    assert list(content_of(Path()).values()).count(b"mine") == 3 and Path(".git/refs").is_dir()
    assert site.samefile(".") and site.stat().st_mode & 0o777 == 0o750
    assert os.listdir(site.parent) == ["www"]


def test_two_builds_take_turns_and_both_quizzes_stay(quick_build, site, tmp_path):
    is_waiting = threading.Event()

    def say(words):
        if words.startswith("Waiting"):
            is_waiting.set()
        elif words.startswith("Building"):
            assert is_waiting.wait(60)

    def add(name):
        quiz = shutil.copy(QUIZ, tmp_path / name)
        building.build_site(site, {"lessons": "none"}, [quiz], say=say)

    list(ThreadPoolExecutor().map(add, ["a.toml", "b.toml"]))
    assert {"quiz-a/", "quiz-b/"} <= links(site)


@pytest.fixture
def install(site, tmp_path):
    """Installs a small site, whose every file holds the number of its edition."""

    def install(edition):
        built = tmp_path / f"edition-{edition}"
        for name in ("index.html", "files/quiz.toml", f"quiz-{edition}/index.html"):
            (built / name).parent.mkdir(parents=True, exist_ok=True)
            (built / name).write_text(str(edition))
        record = Record(Choices(str(edition)), files=files_in(built))
        installing.install(built, site, read_record(site), record)

    (site / ".git").mkdir(parents=True)
    (site / ".git" / "HEAD").write_text("mine")
    install(1)
    return install


def after_each_line(action, look):
    """Do it, and `look` at each point in the installing at which it might be killed."""

    def trace(frame, *_):
        if frame.f_globals["__name__"] in (installing.__name__, "monolab._files"):
            look()
            return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(earlier)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot exchange two folders")
def test_at_every_moment_the_folder_is_the_old_site_or_the_new(install, site):
    old, seen = content_of(site), []
    after_each_line(lambda: install(2), lambda: seen.append(content_of(site)))
    new = content_of(site)
    assert old != new and new[".git/HEAD"] == b"mine" and "quiz-1/index.html" not in new
    assert len(seen) > 50 and all(content in (old, new) for content in seen)


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_killed_build_is_mended_by_the_next(install, site, tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(installing, "_exchange", lambda *_: os.rename("absent", "absent"))
    remains = []

    def note():
        found = {folder: content_of(folder) for folder in tmp_path.glob("*www*")}
        if found not in remains:
            remains.append(found)

    after_each_line(lambda: install(2), note)
    assert len(remains) > 5
    for found in remains:
        shutil.rmtree(site)
        for folder, files in found.items():
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        assert (site / "index.html").read_text()
        install(3)
        left = {data for name, data in content_of(site).items() if "monolab-" not in name}
        assert left == {b"3", b"mine"} and [*tmp_path.glob("*www*")] == [site]


def test_a_disk_that_fills_leaves_the_old_site(install, site, monkeypatch):
    old, room = content_of(site), iter(range(2))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(BadFileError, match="Make room"):
        install(2)
    assert content_of(site) == old
