"""Saving a draft and a try, in a lesson's usual log and in one that is ten times as large."""

from itertools import count

from tests.benchmarks.harness import report, seconds
from tests.course.answers import fresh
from tests.widgets.pages import Page

USUAL = 60
"""Entries in the log of a student who has finished a lesson with some slips and hints."""


def milliseconds(entries):
    lesson, page, numbers = fresh(1), Page(), count(2)
    cards = [page.open(lesson.exercise(exercise.key)) for exercise in lesson.exercises]
    for n in range(entries):
        lesson.work.append("wrong", cards[1 + n % (len(cards) - 1)].key, str(n + 100))

    def type_and_ask():
        for _ in range(100):
            cards[0].answer.value = str(next(numbers))
        lesson.work.append("hint", cards[0].key, "1")

    return seconds(type_and_ask) * 10


usual, large = milliseconds(USUAL), milliseconds(10 * USUAL)
report(f"Saving a change and refreshing every card, {USUAL} entries", usual, "ms")
report("The same with ten times the entries", large / usual, "times", at_most=1.5)
