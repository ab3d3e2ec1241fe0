"""Marking a class's files: 300 of them, and ten times as many. The room that they take."""

import tempfile
from pathlib import Path

from monolab.classwork.grades import received
from monolab.classwork.grades.sources import read_path
from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.classwork.work.work import Work
from monolab.course import Quiz, gradebook, open_lesson, question_bank
from tests.benchmarks.harness import peak_megabytes, report, seconds
from tests.grades.students import did, sat

QUIZ = Quiz("Ten questions", question_bank()[::5])


def quiz_work(number):
    return sat(QUIZ, f"Student {number}", right=number % 11)


def lesson_work(number):
    tries = [("wrong", f"{number}/36"), ("hint", "1"), ("wrong", f"0.{number}")]
    tries += [("draft", "1/6"), ("wrong", "1/6")]
    events = [(kind, q.key, value) for q in open_lesson(1).exercises for kind, value in tries]
    return did(1, f"Student {number}", *events)


def measure(what, make, count, at_most):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.json").write_text(file_text(make(number)))
        roster, books = [f"Student {number}" for number in range(count)], []
        marking = seconds(lambda: books.append(gradebook(folder, roster)), repeats=1)
        assert not books[0].missing
        report(f"Mark {count:,} files of {what}", marking, "s", at_most=at_most)
        report("Write their xlsx", seconds(books[0].to_xlsx, repeats=1), "s")
        if count < 1000:
            received.keep_upload(work := Work("gradebook"), read_path(folder))
            size = sum(map(len, received.batches_in(work).values()))
            report("Keep one in the teacher's browser", size / count, "characters")
            report("One as a code", len(code_for(make(count))), "characters")


def main():
    for what, make in ("a quiz of 10 questions", quiz_work), ("lesson 1", lesson_work):
        measure(what, make, 300, at_most=5)
        measure(what, make, 3000, at_most=15)
    report("The most memory held", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
