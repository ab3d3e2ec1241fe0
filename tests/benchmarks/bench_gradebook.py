"""Marking a class's files: their time, their memory and the room that they take."""

import multiprocessing
import tempfile
from functools import partial
from pathlib import Path

from monolab.classwork.grades import received
from monolab.classwork.grades.sources import read_path
from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.classwork.work.work import Work
from monolab.course import Quiz, gradebook, open_lesson, question_bank
from tests.benchmarks.harness import peak_megabytes, report, seconds
from tests.grades.students import did, sat

FILES = 3000
QUIZ = Quiz("Ten questions", question_bank()[::5])


def quiz_work(number):
    """Half of the class's answers are right."""
    return sat(QUIZ, f"Student {number}", right=number % 11)


def lesson_work(number):
    """Three tries at every exercise, from among 138 different answers."""
    tries = [("wrong", f"{number % 37}/36"), ("hint", "1"), ("wrong", f"0.{number % 100}")]
    tries += [("draft", "1/6"), ("wrong", "1/6")]
    events = [(kind, q.key, value) for q in open_lesson(1).exercises for kind, value in tries]
    return did(1, f"Student {number}", *events)


def write(folder, make, number):
    Path(folder, f"{number}.json").write_text(file_text(make(number)))


def measure(what, make):
    with tempfile.TemporaryDirectory() as folder:
        with multiprocessing.Pool(1) as apart:  # So that it warms no cache of the marker's.
            apart.map(partial(write, folder, make), range(FILES))
        roster, books = [f"Student {number}" for number in range(FILES)], []
        marking = seconds(lambda: books.append(gradebook(folder, roster)), repeats=1)
        assert not books[0].missing
        report(f"Mark {FILES:,} files of {what}", marking, "s", at_most=15)
        some = [source for n in range(300) for source in read_path(Path(folder, f"{n}.json"))]
    received.keep_upload(work := Work("gradebook"), some)
    size = sum(map(len, received.batches_in(work).values()))
    report("Keep one in the teacher's browser", size / len(some), "characters")
    report("One as a code", len(code_for(make(5))), "characters")


def main():
    measure("a quiz of 10 questions", quiz_work)
    measure("lesson 1", lesson_work)
    report("The most memory held", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
