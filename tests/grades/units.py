"""A unit's work from several classes, as Canvas hands it over."""

import random
from functools import cache

from monolab.classwork.marking.questions import Typed, Written
from monolab.classwork.work.files import file_text
from monolab.course import Quiz, open_lesson, question_bank
from tests.grades.students import did, sat

_FIRST = (
    "Nia Minh Zoë Ben Ada Dev Efua Lucía Omar Priya Sam Tom Yuki Ivan Hana Leo Maya Kofi Elif Noor"
)
_LAST = (
    "Osei Tran Müller O'Neil Okri Patel Prado Haddad Rao Hale Sato Novak Kim Rossi Mensah Kaya Diaz"
)
_WORDS = (
    "there are more ways to roll seven than any other total because each die has six faces so the "
    "chance is higher and doubles do not depend on what came before I think it is fair when counted"
)


@cache
def assignments():
    """Five lessons, and four quizzes of ten questions."""
    quizzes = [Quiz(f"Quiz {n + 1}", question_bank()[n::4][:10]) for n in range(4)]
    return [*map(open_lesson, range(1, 6)), *quizzes]


def name_of(student):
    first, last = _FIRST.split(), _LAST.split()
    return first[student % len(first)], last[student % len(last)]


def canvas_list(students):
    """Thirty to a section."""
    rows = (
        f'"{last}, {first}",{1000 + n},{n:06},user{n},Period {n // 30 + 1},8'
        for n, (first, last) in enumerate(map(name_of, range(students)))
    )
    header = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (5)\n    Points Possible,,,,,10"
    return "\n".join([header, *rows])


def handed_in(student, assignment):
    """The path and the text of one file."""
    chance, (first, last) = random.Random(f"{student}/{assignment.number}"), name_of(student)
    name, ability = f"{first} {last}", random.Random(student).uniform(0.3, 1)
    if isinstance(assignment, Quiz):
        entries = sat(assignment, name, round(10 * ability + chance.uniform(-2, 2)))
    else:
        events = [event for q in assignment.exercises for event in _tries(q, chance, ability)]
        entries = did(assignment.number, name, *events)
    slug = "".join(filter(str.isalpha, f"{last}{first}".lower()))
    path = f"{assignment.number}/{slug}_{1000 + student}_{chance.randrange(10**7)}_monolab.json"
    return path, file_text(entries)


def _tries(question, chance, ability):
    if isinstance(question, Written):
        words = " ".join(chance.choices(_WORDS.split(), k=40))
        yield from [("draft", question.key, words), ("right", question.key, words)]
    elif isinstance(question, Typed) and not question.letters:
        for _ in range(chance.randrange(3)):
            usual = [str(value) for value, _ in question.mistakes]
            yield "wrong", question.key, chance.choice([*usual, f"{chance.randrange(37)}/37"])
            yield "hint", question.key, "1"
        if chance.random() < ability:
            yield "right", question.key, str(question.answer)
    elif hasattr(question, "options"):
        yield "right", question.key, question.answer.key
