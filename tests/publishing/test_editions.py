"""The student edition gives nothing away, as a file or as the copy that a student saves."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import monolab as ml
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.publishing.notebooks import bundled_notebook, bundled_notebooks
from monolab.cli import main
from monolab.course import lessons, open_lesson, run_sealed, student_edition
from tests.course.answers import commit_all, give_up_all
from tests.course.test_spoilers import states, telling_values
from tests.publishing.notebooks import COINS, words

ROOT = Path(__file__).parents[2]


def sources(notebook):
    return "\n".join(cell["source"] for cell in notebook["cells"])


def solutions(lesson):
    """What a student must earn, in pieces long enough to be known again."""
    texts = [prediction.result for prediction in lesson.predictions]
    texts += [
        text for exercise in lesson.exercises for text in (exercise.solution, *exercise.hints)
    ]
    return [piece for text in texts if len(piece := as_text(as_html(text))[:70]) > 45]


@pytest.mark.parametrize("path", bundled_notebooks(), ids=lambda path: path.stem)
def test_an_edition_is_a_valid_notebook_with_no_output(path):
    edition = student_edition(path)
    nbformat.validate(edition)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in edition["cells"])
    assert not re.search("pool_answers|<!--|answer=", sources(edition))


@pytest.mark.parametrize("number", lessons.numbers())
def test_an_edition_holds_no_answer_and_can_fetch_all_that_it_holds_back(number):
    lesson = type(open_lesson(number))()
    text = sources(student_edition(bundled_notebook(lesson.notebook)))
    assert not [key for key, value in telling_values(lesson) if states(text, value)]
    assert not [piece for piece in solutions(lesson) if piece in text]
    assert "sealed" not in text
    calls = re.findall(r'lesson\.explain\("(\w+)"(?:, (\d+))?\)', text)
    gates = [lesson.explain(key, int(part or 1)) for key, part in calls]
    assert gates and all("would give an answer away" in words(gate) for gate in gates)
    commit_all(lesson)
    give_up_all(lesson)
    assert not any("would give an answer away" in words(gate) or gate.error for gate in gates)


RUN_ALL = """
import json, sys
import ipywidgets
from IPython.core.interactiveshell import InteractiveShell
shell, saved = InteractiveShell.instance(), []
for cell in json.load(sys.stdin):
    result = shell.run_cell(cell)
    result.raise_error()
    saved.append(shell.display_formatter.format(result.result)[0])
print(json.dumps([saved, ipywidgets.Widget.get_manager_state()], default=str, ensure_ascii=False))
"""


def saved_after_run_all(edition, *more):
    """Every output, and the state of every widget, with no question answered."""
    cells = [cell["source"] for cell in edition["cells"] if cell["cell_type"] == "code"]
    command, given = [sys.executable, "-X", "utf8", "-c", RUN_ALL], json.dumps([*cells, *more])
    run = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr[-2000:]
    return run.stdout


def test_running_every_cell_earns_no_answer_in_outputs_pictures_or_widget_state():
    lesson = open_lesson(1)
    edition = student_edition(bundled_notebook(lesson.notebook))
    # The rules come with a picture of the board, which answers nothing.
    edition["cells"] = [c for c in edition["cells"] if "how_monopoly_works" not in c["source"]]
    saved = saved_after_run_all(edition)
    assert "Which total is" in saved and "would give an answer away" in saved
    assert not re.search("image/png|Answer:|5/36|diagonal", saved)
    assert not [piece for piece in solutions(lesson) if piece in as_text(saved)]


def test_a_teachers_own_notebook_is_sealed_and_still_works():
    edition = student_edition(COINS)
    secrets = "Fraction.3|3/8|three ways|List all|HTH|THH|slow ones|Try more"
    assert not re.search(secrets, sources(edition)) and "## Why" in sources(edition)
    assert not re.search(secrets, saved_after_run_all(edition))
    guess = "lesson.work.append('prediction', 'likely', '3 heads')"
    earned = saved_after_run_all(edition, guess, "lesson.exercise('two').answer.enter('3/8')")
    assert "HHT, HTH and THH" in earned and "Pattern: THH" in earned and "three ways" in earned


def test_the_version_1_seal_opens_and_an_edited_one_says_what_to_do():
    seal = (ROOT / "tests/samples/sealed-v1.txt").read_text()
    assert run_sealed(seal, {}) == 5 / 36
    with pytest.raises(ml.BadValueError, match="fresh copy"):
        run_sealed(seal[:20], {})


@pytest.mark.parametrize("content", ["", "[]", '{"cells": 3}', '{"cells": [{"source": 1}]}'])
def test_what_is_not_a_notebook_is_refused(content, tmp_path):
    (tmp_path / "mine.ipynb").write_text(content)
    with pytest.raises(ml.BadFileError, match=r"mine\.ipynb is not a notebook"):
        student_edition(tmp_path / "mine.ipynb")


def test_the_lab_command_copies_the_edition_that_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nbformat.write(COINS, "coins.ipynb")
    for flags in (["--add", "coins.ipynb"], ["--full"]):
        assert main(["lab", "--copy-only", *flags]) == 0
    first = bundled_notebook("01-first-roll")
    for name, source in ((first.name, first), ("coins.ipynb", COINS)):
        assert json.loads(Path("monolab-notebooks", name).read_text()) == student_edition(source)
    assert Path("monolab-full-edition", first.name).read_bytes() == first.read_bytes()
    assert main(["lab", ".", "--copy-only", "--add", "coins.ipynb"]) == 2


@pytest.mark.skipif(not shutil.which("bash"), reason="Binder's script needs bash.")
def test_binders_last_step_leaves_only_the_student_edition(tmp_path):
    for folder in ("notebooks", "docs/teaching"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    program = "import sys; from monolab.cli import main; sys.exit(main())"
    monolab = f'monolab() {{ "{sys.executable}" -c "{program}" "$@"; }}'
    script = f"{monolab}\n{(ROOT / 'binder/postBuild').read_text()}"
    subprocess.run(["bash", "-c", script], cwd=tmp_path, check=True, capture_output=True)
    for path in bundled_notebooks():
        assert json.loads((tmp_path / "notebooks" / path.name).read_text()) == student_edition(path)
    assert not (tmp_path / "docs/teaching").exists()
