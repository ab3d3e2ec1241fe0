"""Compare a lesson's answers with ones that were worked out apart from it."""

import json

from monolab.course import open_lesson
from monolab.course.activities.walk import ROLL


def fresh(number):
    """A lesson with an empty log."""
    return type(open_lesson(number))()


def commit_all(lesson):
    """Commit to every prediction, with a guess that means nothing."""
    for prediction in lesson.predictions:
        lesson.work.append("prediction", prediction.key, "?")


def give_up_all(lesson):
    """See the solution of every exercise."""
    for exercise in lesson.exercises:
        lesson.work.append("solution", exercise.key)


def finish_game(lesson):
    """Put a game in the log in which every roll is made with no card, and return it."""
    game = {"seed": 1, "actions": [[ROLL, lesson.game.contest.rolls]]}
    lesson.work.revise("state", lesson.game.key, json.dumps(game))
    return lesson.game.walk()


def questions(number):
    return {question.key: question for question in open_lesson(number).questions}


def answers(number):
    """The answer to each question that has a number, a formula or an option for one."""
    return {
        key: question.answer_text if getattr(question, "options", None) else question.answer
        for key, question in questions(number).items()
        if hasattr(question, "answer")
    }
