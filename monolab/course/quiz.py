"""A quiz, and the two ways to open one for a student."""

from monolab.widgets.quiz.opening import take_quiz
from monolab.widgets.quiz.taking import Quiz

__all__ = ["Quiz", "take_quiz"]
