"""The bank of questions, and the widgets that draw on it."""

from monolab.classwork.quizzes.bank import question_bank
from monolab.widgets.quiz.maker import make_quiz
from monolab.widgets.quiz.practice import practice
from monolab.widgets.quiz.setting import set_homework

__all__ = ["make_quiz", "practice", "question_bank", "set_homework"]
