import json
import re
from pathlib import Path

import pytest

from monolab.classwork.markup import as_paragraphs
from monolab.classwork.publishing.editions import code_cell
from monolab.classwork.publishing.printing import lesson_pages
from monolab.cli import main
from monolab.course import open_lesson
from monolab.course.lessons import numbers

SAMPLE = Path(__file__).parents[1] / "samples" / "quiz-v1.toml"


@pytest.mark.parametrize("number", numbers())
def test_only_the_key_has_a_lessons_solutions(number):
    lesson = open_lesson(number)
    sheet, key = lesson_pages(lesson, lesson.worksheet)
    for question in lesson.questions:
        working = as_paragraphs(
            getattr(question, "solution", "") or getattr(question, "result", "")
        )
        assert working in key and (not working or working not in sheet)
    assert (
        "Answer:" not in sheet
        and "<script" not in sheet
        and "\\frac" not in sheet.split("alttext")[0]
    )


def test_each_printing_is_a_new_set_with_a_key_of_its_own(tmp_path):
    for _ in range(2):
        assert not main(["print", str(SAMPLE), "--versions", "3", "-o", str(tmp_path)])
    sets = []
    for path in tmp_path.glob("Two-dice-*.html"):
        sheet = path.read_text("utf-8")
        key = (tmp_path / "answer-keys" / f"{path.stem}-key.html").read_text("utf-8")
        asked = re.findall(r"<b>\d\.</b>(.*?)</p>", sheet)
        assert len(asked) == sheet.count("significant figures") == key.count("Answer:") == 9
        assert asked == re.findall(r"<b>\d\.</b>(.*?)</p>", key) and "Answer:" not in sheet
        assert all(f"Version 3 of set {path.stem[-4:]}" in page for page in (sheet, key))
        sets.append(asked)
    assert len(sets) == 2 and sets[0] != sets[1]
    assert main(["print", "1", "--versions", "3", "-o", str(tmp_path)]) == 2


def test_a_teachers_own_notebook_has_its_mathematics_set(tmp_path):
    source = (
        "from monolab.course import *\n"
        r"lesson = Lesson('A <b>', [Typed(key='a', question=r'$\frac{1}{6}$ of $30?', answer=5)])"
    )
    notebook = {"cells": [code_cell(source)], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook))
    assert not main(["print", str(tmp_path / "mine.ipynb"), "-o", str(tmp_path)])
    sheet = (tmp_path / "A-b-worksheet.html").read_text("utf-8")
    assert "<mfrac>" in sheet and "<span>$</span>30" in sheet and "A &lt;b&gt;" in sheet
