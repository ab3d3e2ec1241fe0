"""Marking a class's records: 300 of them, and ten times as many."""

import json
import tempfile
from pathlib import Path

from monolab.classwork.quizzes.attempts import ACTIVITY, Attempt, plan_state
from monolab.classwork.quizzes.plan import fingerprint
from monolab.classwork.work.record import Activity, Record, Work
from monolab.course import Quiz, gradebook, open_lesson, question_bank
from tests.benchmarks.harness import report, seconds

QUIZ = Quiz("Ten questions", question_bank()[::5])


def quiz_record(number):
    record = Record(QUIZ.number, name=f"Student {number}")
    questions = QUIZ.questions_for(record.name)
    answers = [str(q.answer if number % 3 else q.mistakes[0][0]) for q in questions]
    attempt = Attempt(0, 0, 0, fingerprint(questions), answers, True, plan_state(QUIZ))
    record.activities[ACTIVITY] = Activity(json.dumps(attempt.state()), 1)
    return record


def lesson_record(number):
    tries = [f"{number}/36", f"0.{number}", "1/6"]
    answers = {exercise.key: Work(tries) for exercise in open_lesson(1).exercises}
    return Record(1, answers=answers, name=f"Student {number}")


def marking(make, count):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.json").write_text(make(number).to_json())
        roster = [f"Student {number}" for number in range(count)]
        return seconds(lambda: gradebook(folder, roster).to_xlsx(), repeats=1)


def main():
    for what, make in ("a quiz of 10 questions", quiz_record), ("lesson 1", lesson_record):
        usual = marking(make, 300)
        report(f"Mark 300 records of {what}, to xlsx", usual, "s", at_most=5)
        report("Mark ten times as many", marking(make, 3000) / usual, "× as long", at_most=12)


if __name__ == "__main__":
    main()
