"""However a teacher marks a cell as their own, it is either left out or refused."""

import pytest

from monolab.course import student_edition
from monolab.errors import BadFileError


def edition(kind, source, *tags):
    cell = {"cell_type": kind, "source": source, "metadata": {"tags": tags}}
    return student_edition({"cells": [cell]})["cells"]


@pytest.mark.parametrize(
    "cell",
    [
        *(("markdown", "1/4", tag) for tag in ("Teacher only", "teachers-only", "teacher_only")),
        ("markdown", "<!-- teacher-only -->\n1/4"),
        ("markdown", "1/4 <!--Teachers only-->"),
        ("code", "# teacher-only: the answer\nprint(1/4)"),
    ],
)
def test_it_is_left_out(cell):
    assert edition(*cell) == []


@pytest.mark.parametrize("tag", ["teacher", "teahcer-only", "teacher-note"])
def test_a_near_miss_is_refused(tag):
    with pytest.raises(BadFileError, match=f"Cell 1 .* '{tag}'.* spell it teacher-only"):
        edition("markdown", "1/4", tag)


def test_other_tags_and_comments_change_nothing():
    assert edition("code", "# Ask your teacher only if you are stuck.", "notebook-only", "slide")
