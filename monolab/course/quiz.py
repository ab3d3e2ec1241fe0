"""A quiz, and the two ways to open one for a student."""

from monolab.widgets.quiz.taking import Quiz, take_quiz

__all__ = ["Quiz", "take_quiz"]
