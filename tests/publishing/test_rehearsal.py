"""A notebook is run before it is given to a class, and refused if it would not open."""

import json

import nbformat
import pytest

from monolab.cli import main
from monolab.course import rehearsal
from monolab.errors import BadFileError
from monolab.site.contents import choose_contents
from tests.publishing.notebooks import DICE, code, notebook, text

pytestmark = pytest.mark.native("a subprocess")
ASK = code("lesson.exercise('a')")
SLOW = "from monolab.course import slow\n@slow\ndef late():\n    yield 0.5\n    return 1 / 0"


def saved(folder, *cells):
    nbformat.write(notebook(*cells), folder / "mine.ipynb")
    return folder / "mine.ipynb"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([code("lesson.exercise('typo')")], r"Cell 2 \(lesson.exercise\('typo'\)\) .* no exercise"),
        ([ASK, code("print(1 / 0)", "after:a", "page-only")], "Cell 3 .* ZeroDivisionError"),
        ([code("p = 1", "teacher-only"), code("q = p")], "Cell 3 .* NameError: name 'p'"),
        ([code("p = 1", "notebook-only"), ASK, code("print(p)")], "Cell 4 .* NameError"),
        ([code(SLOW), code("late()")], "Cell 2 .* ZeroDivisionError"),
        ([code("print(1")], "Cell 2 .* SyntaxError"),
        ([code("print(await p)")], "Cell 2 .* 'await' outside function\\. "),
        ([code("open('marks.csv')")], "Cell 2 .* after --add"),
        ([text("![](gone.png)")], "Cell 2 .* picture gone.png is missing"),
        ([text("Why", "after:typo")], "Cell 2 .* 'typo'"),
        ([code("# Try: rolls = 1, 2\nprint(1)")], "Cell 2 .* no rolls="),
        ([code("p = 1", "after:a"), code("print(p)\nlesson.exercise('a')")], "Cell 3 .* never"),
    ],
)
def test_a_site_refuses_it_and_names_the_cell(cells, said, tmp_path):
    (tmp_path / "marks.csv").write_text("Ada,1")
    with pytest.raises(BadFileError, match=rf"^mine\.ipynb would not open for students\. {said}"):
        choose_contents([], [saved(tmp_path, DICE, *cells)])


def test_a_cell_that_never_ends_is_stopped(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(rehearsal, "SECONDS", 2)
    path = saved(tmp_path, text("# Wait"), code("import time\nwhile True: time.sleep(1)"))
    assert main(["lesson", str(path)]) == 2
    assert "Cell 2 (import time) was still running after 2 seconds" in capsys.readouterr().err


def untidy(folder):
    """What works in Jupyter, or is meant not to, with files beside it."""
    files = {
        "data/rolls.csv": "7",
        "art/die.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
        "helper.py": "SIDES = 6\nP = 'SECRET'  # SOLUTION",
        "marks.csv": "SECRET",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)
    cells = [
        "%pip install no-such-library\n!pip install no-such-library\nimport helper",
        "from IPython.display import SVG\nprint(open('data/rolls.csv').read())\nSVG('art/die.svg')",
        "def no_six(rolls):\n    return 'SECRET'  # SOLUTION",
        "assert no_six(1) == 5 / 6",
        "guess = int(input())",
        "%%time\nsides = helper.SIDES",
        "%time print(sides)",
    ]
    others = [code("1 / 0", "raises-exception"), code("open('marks.csv')", "teacher-only")]
    others.append(code("import piplite\nawait piplite.install('a')", "notebook-only"))
    return saved(folder, DICE, *map(code, cells), *others)


def test_a_site_takes_its_pictures_and_the_files_that_were_added(tmp_path):
    given = [untidy(tmp_path), tmp_path / "data/rolls.csv", tmp_path / "helper.py"]
    contents = choose_contents([], given)
    assert {*contents.data} == {"art/die.svg", "data/rolls.csv", "rolls.csv", "helper.py"}
    published = contents.data | contents.own_sources | contents.notebook_files()
    assert not any(b"SECRET" in content for content in published.values())


def test_what_a_site_has_published_can_be_added_again(tmp_path):
    cells = code("# SOLUTION\np = 1"), code("p + 1"), text("[Rolls](rolls.csv)")
    (tmp_path / "rolls.csv").write_text("7")
    path = saved(tmp_path, *cells)
    first = choose_contents([], [path])
    path.write_bytes(first.notebook_files()[path.name])
    again = choose_contents([], [path])
    assert again.notebook_files() == first.notebook_files() and again.data == {"rolls.csv": b"7"}


def test_the_lab_command_copies_the_files_that_students_cells_read(tmp_path, capsys):
    folder = tmp_path / "class"
    assert main(["lab", str(folder), "--copy-only", "--add", str(untidy(tmp_path))]) == 0
    assert "read: art/die.svg, data/rolls.csv, helper.py\n" in capsys.readouterr().out
    assert (folder / "data/rolls.csv").read_text() == "7" and not (folder / "marks.csv").exists()
    assert json.loads((folder / "mine.ipynb").read_text())["cells"]
    assert "SECRET" not in (folder / "helper.py").read_text() + (folder / "mine.ipynb").read_text()
