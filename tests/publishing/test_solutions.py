"""What other graders mark as a solution or a hidden test is in nothing that students get."""

import json

import nbformat
import pytest

from monolab.classwork.publishing.published import published_notebook
from monolab.course import guided_page, student_edition
from monolab.errors import BadFileError
from tests.publishing.notebooks import CASES, DICE, code, every_step, notebook, text, unsealed

raw = nbformat.v4.new_raw_cell


def graded(cell, **fields):
    cell.metadata["nbgrader"] = {"grade_id": "q", "checksum": "SECRET", **fields}
    return cell


def block(name, *cells):
    return [raw(f"# BEGIN {name}\nname: SECRET"), *cells, raw(f"# END {name}")]


MARKED = {
    "region": [
        code("def f():\n    ### BEGIN SOLUTION\n    return SECRET\n    ### END SOLUTION\nKEPT = 1")
    ],
    "small letters": [code("KEPT = 1\n#begin solution\nx = SECRET\n# end solution ")],
    "Windows": [code("KEPT = 1\r\n# BEGIN SOLUTION\r\nx = SECRET\r\n# END SOLUTION\r\n")],
    "hidden tests": [code("KEPT = 1\n### BEGIN HIDDEN TESTS\nassert SECRET\n### END HIDDEN TESTS")],
    "mark scheme": [text("KEPT\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===")],
    "in text": [text("KEPT\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->")],
    "on one line": [text("KEPT\n\nBEGIN SOLUTION SECRET END SOLUTION")],
    "answer cells": [
        graded(code("x = SECRET"), solution=True),
        graded(text("SECRET"), solution=True),
        graded(code("KEPT = 1"), solution=False),
    ],
    "lines": [
        code("KEPT = SECRET # SOLUTION\nf(SECRET == 1) #SOLUTION\ny = SECRET # SOLUTION NO PROMPT")
    ],
    "in a call": [code("KEPT = dict(\n    a=SECRET,  # SOLUTION\n    b=2,\n)")],
    "prompt": [
        code(
            "# BEGIN SOLUTION NO PROMPT\nx = SECRET\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\nKEPT = ...\n"""; # END PROMPT'
        )
    ],
    "ignored": [
        code("KEPT = 1\nseed(SECRET) # SEED\nSECRET # IGNORE"),
        code("## Ignore ##\nSECRET"),
    ],
    "blocks": [
        raw("# ASSIGNMENT CONFIG\nseed: SECRET"),
        *block(
            "QUESTION",
            text("KEPT"),
            *block("SOLUTION", text("SECRET"), code("x = SECRET")),
            *block("TESTS", code("# HIDDEN\nSECRET"), code("x == SECRET")),
        ),
    ],
    "Colab": [
        text("```otter\n# BEGIN SOLUTION\n```"),
        text("SECRET"),
        text("```otter\n# END SOLUTION\n```"),
        text("KEPT"),
    ],
    "jassign": [
        text("KEPT\n```\nBEGIN QUESTION\nname: SECRET\n```"),
        text("**Solution:** SECRET"),
        code("# HIDDEN TEST\nSECRET"),
        code("## Hidden Test ##\nSECRET"),
    ],
    "test config": [
        code('""" # BEGIN TEST CONFIG\nhidden: true\n""" # END TEST CONFIG\nSECRET'),
        text("KEPT"),
    ],
    "whole cells": [code("# SOLUTION\nx = SECRET"), text("SECRET", "solution"), text("KEPT")],
    "sealed": [
        code("KEPT = 1\nx = SECRET # SOLUTION", "sealed"),
        text("### BEGIN SOLUTION\nSECRET\n### END SOLUTION", "after:a"),
    ],
}


@pytest.mark.parametrize("cells", MARKED.values(), ids=MARKED)
def test_it_is_in_neither_the_edition_nor_the_page(cells):
    source = notebook(DICE, *cells, code('lesson.exercise("a")'))
    edition, published = student_edition(source), published_notebook(source)
    nbformat.validate(edition)
    for given in unsealed(edition), json.dumps(published):
        assert "SECRET" not in given and "KEPT" in given
    assert "SECRET" not in every_step(guided_page(source))
    assert published_notebook(published) == published and student_edition(published) == edition


def test_a_solution_leaves_a_gap_to_fill():
    cells = student_edition(CASES / "solution-markers.ipynb")["cells"]
    assert cells[1]["source"] == "def no_six(rolls):\n    ...  # Write your code here."


def test_a_picture_in_a_solution_goes_with_it():
    cell = text("KEPT\n### BEGIN SOLUTION\n![](attachment:a.png)\n### END SOLUTION")
    cell["attachments"] = {"a.png": {"image/png": "SECRET00"}}
    source = notebook(cell)
    assert "SECRET" not in json.dumps([student_edition(source), published_notebook(source)])


@pytest.mark.parametrize(
    "cell",
    [
        text("## Solution\n\n**Solution:** KEPT. We begin solution of it, and end solution there."),
        code("# Solution of the equations\nKEPT = 1  # solution"),
        text("KEPT", "solution", "after:a"),
    ],
)
def test_a_worked_example_stays(cell):
    assert "KEPT" in unsealed(student_edition(notebook(DICE, cell)))


@pytest.mark.parametrize(
    "cell",
    [
        code("### BEGIN SOLUTION\nx = 1"),
        code("x = 1\n### END SOLUTION"),
        code("### BEGIN SOLUTION\nx = 1\n### END HIDDEN TESTS"),
        raw("# BEGIN SOLUTION"),
        raw("# END TESTS"),
    ],
)
def test_marks_that_do_not_pair_up_are_refused(cell):
    with pytest.raises(BadFileError, match=r"Cell 2 .* do not pair up"):
        student_edition(notebook(DICE, cell))


def test_a_page_leaves_out_only_what_needs_the_students_code():
    cells = [
        "import math\n### BEGIN SOLUTION\np = 1 / 6\n### END SOLUTION",
        "q = 1 - p\nprint('Not a six:', q)",
        "print('Ways:', math.comb(5, 2))",
    ]
    shown = every_step(guided_page(published_notebook(notebook(DICE, *map(code, cells)))))
    assert "Ways: 10" in shown and "Not a six" not in shown


@pytest.mark.parametrize("answer", ["p", "'1/6',  # SOLUTION\n"])
def test_a_question_that_is_made_from_a_solution_is_refused(answer):
    question = code(f"six = Typed(key='six', question='?', answer={answer})")
    with pytest.raises(BadFileError, match=r"Cell 3 .* makes questions from"):
        student_edition(notebook(DICE, code("p = 1 / 6  # SOLUTION"), question))
