"""A quiz to give a class, and what only the server knows of it."""

import base64

from monolab.classwork.quizzes.own import OwnQuestion
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.server.app import DATABASE
from monolab.server.marking import reading


def own_quiz(chance="37/91", side="Tails", model="MODEL: there are more ways."):
    """Two questions from the bank, and a typed, a choice and a written one of the teacher's."""
    own = [
        OwnQuestion("bag", "typed", "What is the chance of a red bead?", chance),
        OwnQuestion("coin", "choice", "Which side was it?", side, ("Heads", "Tails")),
        OwnQuestion("why", "written", "Why is 7 the likeliest total?", model),
    ]
    return QuizPlan("Friday quiz", ["one-total", "mean-wait", *own])


def give(teacher, quiz):
    """Gives its number in the class."""
    content = base64.b64encode(quiz.to_toml().encode()).decode()
    return teacher.ask("give_quiz", name="key.toml", content=content)["number"]


def latest_attempt(server, student, number):
    """The quiz and the seed, from the database, for the student with this ID."""
    sql = (
        "SELECT file, seed FROM attempts JOIN quizzes ON number = quiz "
        "WHERE student = ? AND quiz = ? ORDER BY serial DESC"
    )
    with reading(server.private / DATABASE) as db:
        file, seed = db.execute(sql, (student, number)).fetchone()
    return QuizPlan.from_file(file.encode(), "The key"), seed


def seed_of(student, number):
    return latest_attempt(student.server, student.id, number)[1]


def right_answers(student, number):
    """`student` has a `server` and an `id`."""
    quiz, seed = latest_attempt(student.server, student.id, number)
    return [str(getattr(each, "answer", "More ways.")) for each in quiz.questions_of(seed)]
