"""Marking a unit: its time, its memory, and the room that it takes in a browser."""

import json
import multiprocessing
import tempfile
from functools import partial
from pathlib import Path

from monolab.course import gradebook
from tests.benchmarks.harness import peak_megabytes, report, seconds
from tests.grades.teacher import Teacher
from tests.grades.units import assignments, canvas_list, handed_in

STUDENTS = 120
_KEY = 80  # Characters in the key of a stored entry.


def write(folder, student):
    for assignment in assignments():
        path, text = handed_in(student, assignment)
        (file := Path(folder, path)).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)


def mark(folder, students):
    roster, books = Path(folder, "list.csv"), []
    roster.write_text(canvas_list(students), "utf-8")
    time = seconds(lambda: books.append(gradebook(f"{folder}/work", roster)), repeats=1)
    assert not (books[0].missing or books[0].doubts) and len(books[0].columns) == 9
    what = f"Mark {students:,} students × 9 assignments"
    report(what, time, "s", at_most=10 * students // STUDENTS)
    report("The most memory held", peak_megabytes(), "MB", at_most=500)


def keep(folder, students):
    teacher = Teacher(canvas_list(students), lessons=())
    teacher.ask("add", {str(p): p.read_bytes() for p in Path(folder).rglob("*.json")})
    for written in teacher.ask("show", view={"group": ""})["view"]["written"]:
        where = {name: written[name] for name in ("number", "question")}
        for answer in teacher.see("marking", group="", **where)["answers"]:
            mark = {"level": 1, "comments": ["Say how you counted."], "answer": answer["digest"]}
            give = partial(teacher.ask, "mark", student=answer["key"], mark=mark, **where)
            time = seconds(partial(give, view={"page": "marking", **where}), repeats=1)
    report("Keep one mark given by hand", 1000 * time, "ms")
    entries = teacher.page.computer.entries(teacher.page.student)
    size = sum(len(json.dumps(entry, separators=(",", ":"))) + _KEY for entry in entries)
    report("All of it in a browser, marked by hand", size, "characters", at_most=2_500_000)


def apart(job, *arguments):
    """So that it finds no cache warm."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.starmap(job, arguments)


def main():
    for students, jobs in (STUDENTS, [mark, keep]), (10 * STUDENTS, [mark]):
        with tempfile.TemporaryDirectory() as folder:
            apart(write, *((f"{folder}/work", student) for student in range(students)))
            for job in jobs:
                apart(job, (folder, students))


if __name__ == "__main__":
    main()
