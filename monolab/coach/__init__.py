"""Luck or skill: an instant estimate, measured chances, advice, a review and a bot to beat.

Each slow job also comes as `..._steps`, an iterator of the result so far, for a widget to run
between clicks.
"""

from monolab.coach.advice import Advice, advice_steps, advise
from monolab.coach.chances import WinChances, win_chances, win_chances_steps
from monolab.coach.evaluation import Evaluation, evaluate
from monolab.coach.expert import ExpertBot
from monolab.coach.reviews import Review, review, review_steps

__all__ = [
    "Advice",
    "Evaluation",
    "ExpertBot",
    "Review",
    "WinChances",
    "advice_steps",
    "advise",
    "evaluate",
    "review",
    "review_steps",
    "win_chances",
    "win_chances_steps",
]
