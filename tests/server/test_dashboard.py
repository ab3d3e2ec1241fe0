"""The teacher's view of a lesson, its pace and its comments."""

import json
import subprocess
import sys
from random import Random

import nbformat
import pytest

from monolab.server import pacing
from monolab.server.dashboard import standing, views
from monolab.server.dashboard.shelf import taught
from monolab.server.events import PauseChanged
from monolab.server.refusals import RefusedError
from monolab.site import libraries
from monolab.site.choices import Choices
from monolab.site.record import Record
from tests.publishing.notebooks import COINS, code, notebook
from tests.server.servers import ThreadServer, quick_hashes

PAGE = "lesson-1"


def step_asking(teacher, key):
    columns = teacher.ask("watch_lesson", page=PAGE)["columns"]
    return next(column["step"] for column in columns if column["key"] == key)


def go_to(student, step):
    place = json.dumps({"step": step, "name": taught(student.server.site, PAGE).steps[step].name})
    student.add(student.entry("1", "state", "page", place, replaces={}))


def tries(student, key, *typed, kind="wrong"):
    student.add(*(student.entry("1", kind, key, text) for text in typed))


def row(teacher, student, where):
    def has_it(news):
        return bool(found := news["rows"].get(student.id)) and where(found)

    return teacher.event("rows", has_it)["rows"][student.id]


def test_each_answer_reaches_the_view_and_is_marked_again(server, teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")
    tries(ben, "nine", "4", kind="right")
    step = step_asking(teacher, "eight")
    assert row(teacher, ben, bool)["states"] == {"nine": "right"}

    go_to(ada, step)
    tries(ada, "most", "7", kind="prediction")
    tries(ada, "nine", "2")
    tries(ada, "nine", "4", kind="right")
    tries(ada, "eight", "1/11", kind="right")  # The log lies.
    assert ada.add(ada.entry("1", "coded result", "0", "right first"))["refused"]
    tries(ada, "light_blue", "", kind="solution")
    tries(ada, "ways", "Correct.", kind="right")  # Code, which is never run.
    seen = row(teacher, ada, lambda found: "ways" in found["states"])
    assert seen["step"] == step and seen["tries"] == {"nine": 2, "eight": 1, "ways": 1}
    assert seen["states"] == {
        **{"most": "predicted", "nine": "later", "eight": "wrong"},
        **{"light_blue": "shown", "ways": "right"},
    }

    teacher.events("rows")
    stranger = server.new_class("9C", ["Eve"]).join("Eve")
    tries(stranger, "nine", "2")
    ada.add(ada.entry("2", "wrong", "nine", "2"))
    tries(ben, "eight", "1/6")
    assert [*teacher.event("rows")["rows"]] == [ben.id]


def test_who_seems_stuck(teacher):
    ada, step = teacher.join("Ada"), step_asking(teacher, "eight")
    go_to(ada, step)
    tries(ada, "eight", "1/11", "1/12")
    seen = row(teacher, ada, lambda found: found["tries"])
    assert not seen["is_struggling"] and 0 < seen["stuck_in"] <= standing.PATIENCE
    tries(ada, "eight", "1/7")
    assert row(teacher, ada, lambda found: found["tries"]["eight"] == 3)["is_struggling"]
    tries(ada, "eight", "5/36", kind="right")
    seen = row(teacher, ada, lambda found: found["tries"]["eight"] == 4)
    assert not seen["is_struggling"] and seen["stuck_in"] is None


@pytest.mark.parametrize("place", ["", "[]", '{"step": 1e999, "name": 3}', '{"step": "x"}'])
def test_a_student_with_no_readable_place_is_at_their_last_answer(teacher, place):
    ada, step = teacher.join("Ada"), step_asking(teacher, "eight")
    ada.add(ada.entry("1", "state", "page", place, replaces={}))
    tries(ada, "eight", "1/11")
    assert row(teacher, ada, lambda found: found["tries"])["step"] == step


def test_a_row_that_takes_too_long_costs_no_other(teacher, monkeypatch):
    students, standing = [*map(teacher.join, ["Ada", "Ben", "Cy"])], views._standing

    def slowly(db, site, page, student):
        if student == students[1].id:
            raise RefusedError("The class server could not finish that in time.", "slow")
        return standing(db, site, page, student)

    monkeypatch.setattr(views, "_standing", slowly)
    monkeypatch.setattr(views, "_SLICE", -1)
    for student in students:
        tries(student, "nine", "2")
    teacher.ask("watch_lesson", page=PAGE)
    for student in students[::2]:
        assert row(teacher, student, bool)["tries"] == {"nine": 1}


def test_no_log_can_break_the_view(teacher):
    ada, random = teacher.join("Ada"), Random(1)
    keys = [
        each["key"] for each in teacher.ask("watch_lesson", page=PAGE)["columns"] if each["key"]
    ]
    kinds = ["right", "wrong", "hint", "solution", "draft", "prediction", "state", "record", "read"]
    texts = ["", "{}", "9^9^9^9", "1e999", "nan", "0 " * 11, "$<script>", "x" * 20_000, "-1/0"]
    ada.add(*(ada.entry("1", *map(random.choice, (kinds, keys, texts))) for _ in range(300)))
    assert row(teacher, ada, lambda found: found["states"])
    for key in keys:
        view = json.dumps(teacher.ask("lesson_answers", page=PAGE, key=key, reveal=True))
        assert "<script" not in view and len(view) < 20_000


def test_answers_are_grouped_by_value_and_by_misconception(teacher):
    ada, ben, cy, dee = map(teacher.join, ["Ada", "Ben", "Cy", "Dee"])
    tries(ada, "eight", "1/11", "<img src=x>")
    tries(ada, "eight", "0.139", kind="right")
    tries(ben, "eight", "1/2", "0.0909")
    tries(cy, "eight", "50%", "1/11")
    shown, hidden = (
        teacher.ask("lesson_answers", page=PAGE, key="eight", reveal=reveal)
        for reveal in (True, False)
    )
    groups = {group["answers"][0]: group for group in shown["groups"]}
    assert shown["groups"][0] == groups["1/11"] and "11 totals" in groups["1/11"]["why"]
    assert groups["1/11"]["answers"] == ["1/11", "0.0909"]
    assert (groups["1/11"]["seats"], groups["1/11"]["moved_on"]) == ([ben.id, cy.id], [ada.id])
    assert groups["1/2"]["answers"] == ["1/2", "50%"] and "&lt;img src=x&gt;" in groups
    assert [name for name, group in groups.items() if group["is_right"]] == ["0.139"]
    assert shown["silent"] == [dee.id] and "5/36" in shown["solution"]
    assert {(group["is_right"], group["why"]) for group in hidden["groups"]} == {(None, "")}
    assert "5/36" not in json.dumps(hidden)


def test_predictions_show_no_answer_until_the_reveal(teacher):
    for name, most in {"Ada": "7", "Ben": "same", "Cy": "<b>7"}.items():
        tries(student := teacher.join(name), "most", most, kind="prediction")
        tries(student, "shape", "10 " * 11, kind="prediction")

    def html(key, reveal):
        return teacher.ask("lesson_answers", page=PAGE, key=key, reveal=reveal)["question"]

    assert "3 predictions" in html("most", False) and "<b>7" not in html("most", False)
    assert "✓" not in html("most", False) and "Answer" not in html("most", False)
    assert "✓" in html("most", True)
    assert "mean of 3 predictions" in html("shape", False) and "16.7%" not in html("shape", False)
    assert "16.7%" in html("shape", True)


def test_the_classs_rolls_are_pooled(server, teacher, monkeypatch):
    monkeypatch.setattr("monolab.server.dashboard.views._SLICE", 0.001)
    play = teacher.ask("list_plays", page=PAGE)[0]
    students = [*map(teacher.join, ["Ada", "Ben"]), server.new_class("9C", ["Eve"]).join("Eve")]
    for seed, student in enumerate(students):
        for rolls in (5, 700):
            state = json.dumps({"seed": seed, "actions": [[0, rolls]]})
            student.add(student.entry("1", "state", play["key"], state, replaces={}))
    figures = teacher.ask("class_rolls", page=PAGE, key=play["key"], reveal=True)
    assert "1,400 rolls by 2 students" in figures[0]["spec"]
    assert teacher.refusal("class_rolls", page=PAGE, key="none", reveal=True)
    assert teacher.refusal("watch_lesson", page="../lesson-1")


def test_a_pace_reaches_its_class_alone_and_outlasts_a_restart(server, teacher):
    ada, eve = teacher.join("Ada"), server.new_class("9C", ["Eve"]).join("Eve")
    teacher.ask("pause_class", is_paused=True)
    teacher.ask("hold_class", page=PAGE, first=1, last=3)
    pace = ada.event("pace", lambda news: news["hold"])
    assert pace["is_paused"] and pace["hold"]["labels"] == ["2", "4"]
    assert not eve.events("pace") and not eve.ask("class_pace")["is_paused"]
    for first, last in [(3, 1), (-1, 2), (0, 999)]:
        assert teacher.refusal("hold_class", page=PAGE, first=first, last=last)

    server.restart()
    again = ada.reconnect().ask("class_pace")
    assert again["is_paused"] and again["hold"] == pace["hold"]
    assert server.school.classes[teacher.id].is_paused
    teacher.reconnect().ask("end_hold")
    assert ada.event("pace")["hold"] is None


def test_a_forgotten_pause_lapses(server, teacher, monkeypatch):
    ada, heard = teacher.join("Ada"), []
    monkeypatch.setattr(pacing, "LASTS", 0.01)
    monkeypatch.setattr(pacing.feature, "listeners", [(PauseChanged, heard.append)])
    teacher.ask("pause_class", is_paused=True)
    assert ada.event("pace")["is_paused"] and not ada.event("pace")["is_paused"]
    ada.ask("ping")
    assert len(heard) == 2 and not server.school.classes[teacher.id].is_paused


def test_comments_go_to_their_students_and_no_student_can_write_one(server, teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")

    def say(words, *students):
        ids = [student.id for student in students]
        return teacher.refusal("comment", students=ids, assignment=1, key="eight", words=words)

    for words in ("Count again.", "Draw the grid.", "Draw the grid."):
        assert not say(words, ada)
    assert [entry["value"] for entry in ada.work("1")] == ["Draw the grid."] and not ben.work("1")
    view = teacher.ask("lesson_answers", page=PAGE, key="eight", reveal=True)
    assert view["comments"][ada.id] == "Draw the grid."
    forged = [ben.entry("1", kind, "eight", "Full marks.") for kind in ("comment", "feedback")]
    assert ben.add(*forged)["refused"] == [0, 1]
    assert say("Hello.", ben, server.new_class("9C", ["Eve"]).join("Eve")) == "unknown"
    assert not ben.work("1")


def test_the_servers_own_process_does_not_import_the_lessons():
    program = "import sys, monolab.server.features; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "monolab.server.pacing" in loaded and "dashboard.views" not in loaded
    assert not {"sympy", "scipy"} & {*loaded.split()}


def test_the_teachers_own_lesson_is_watched_even_if_it_is_added_later(tmp_path, monkeypatch):
    """The site's record and its copy of the notebook are all that the view reads."""
    rolls = code("from monolab.course import BoardPlay\nBoardPlay(lesson, 'walk', start=5)")
    own = nbformat.writes(notebook(*COINS.cells, rolls)).encode()
    monkeypatch.setattr(libraries, "classroom_files", lambda site: {"Our coins.ipynb": own})
    site = tmp_path / "site"
    site.mkdir()
    quick_hashes(monkeypatch)
    with ThreadServer(tmp_path, site) as server:
        teacher, page = server.new_class(), "lesson-our-coins"
        assert page not in [lesson["page"] for lesson in teacher.ask("list_lessons")]
        Record(Choices(lessons="2"), ("Our coins.ipynb",)).write(site)
        titles = {lesson["page"]: lesson["title"] for lesson in teacher.ask("list_lessons")}
        assert titles == {"lesson-2": "2. Are our dice fair?", page: "Three coins"}
        ada, outline = teacher.join("Ada"), teacher.ask("watch_lesson", page=page)
        assert [each["sign"] for each in outline["columns"] if each["key"]] == [
            "P1",
            "E1",
            "E2",
            "E3",
        ]
        assert ada.ask("lesson_pages")[page] == outline["lesson"]
        ada.add(ada.entry(str(outline["lesson"]), "right", "two", "0.375"))
        assert row(teacher, ada, bool)["states"] == {"two": "right"}
        assert [play["key"] for play in teacher.ask("list_plays", page=page)] == ["walk"]
