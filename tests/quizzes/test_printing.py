import json
from pathlib import Path

import pytest

from monolab.classwork.markup import as_paragraphs
from monolab.classwork.publishing.editions import code_cell
from monolab.cli import main
from monolab.course import Quiz, open_lesson
from monolab.course.lessons import numbers
from monolab.course.printing import lesson_pages

SAMPLE = Path(__file__).parents[1] / "samples" / "quiz-v1.toml"


@pytest.mark.parametrize("number", numbers())
def test_only_the_key_has_a_lessons_solutions(number):
    lesson = open_lesson(number)
    sheet, key = lesson_pages(lesson)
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


def test_numbered_versions_and_their_keys(tmp_path):
    assert not main(["print", str(SAMPLE), "--versions", "3", "-o", str(tmp_path)])
    sheets = (tmp_path / "Two-dice-quiz.html").read_text("utf-8").split("<section>")[1:]
    keys = (
        (tmp_path / "answer-keys/Two-dice-quiz-key.html").read_text("utf-8").split("<section>")[1:]
    )
    for version, sheet, key in zip((1, 2, 3), sheets, keys, strict=True):
        assert f"Version {version}" in sheet and f"Version {version}" in key
        for question in Quiz.load(SAMPLE).questions_for(version):
            assert question.question in sheet and question.answer_text in key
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
