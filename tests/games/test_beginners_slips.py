"""The slips that a student makes in a first bot or strategy are each named, with their cure."""

import re
import warnings

import pytest

import monolab as ml
from monolab.games.tournaments import tournament_steps

DECK = ml.Rules(strategy_deck=True)


def play(bot, rules=None):
    return ml.tournament([bot, ml.Bot()], games=10, seed=1, rules=rules, rounds=10)


@pytest.mark.parametrize(
    ("buy", "advice"),
    [
        (lambda self, view, space: "no", "returned 'no'. Return True or False"),
        (lambda self, view, space: view.money > 9, "no 'money'. Did you mean 'my_cash'?"),
        (lambda self, view, space: view.my_cahs > 9, "Did you mean 'my_cash'?"),
        (lambda self, view, space: space.color == "red", "no 'color'. Did you mean 'group'?"),
        (lambda view, space: True, "def buy(self, view, space):"),
    ],
)
def test_a_slip_in_a_decision(buy, advice):
    with pytest.raises(ml.StrategyError, match=re.escape(advice)):
        play(type("Mine", (ml.Bot,), {"buy": buy, "__module__": __name__})())


def test_a_slip_in_a_strategy():
    with pytest.raises(ml.StrategyError, match=r"no 'cards'\. Did you mean 'hand'"):
        play(ml.Bot(cards=lambda situation: situation.cards[0]), DECK)


def test_a_strategy_that_never_plays_gets_a_warning_and_no_other_does():
    def by_name(situation):
        return next((card for card in situation.hand if situation.lands_on(card) == "red"), None)

    with pytest.warns(UserWarning, match="Mine never played a Strategy Card"):
        play(ml.Bot("Mine", cards=by_name), DECK)
    with warnings.catch_warnings(action="error"):
        play(ml.Bot(cards=ml.aim_for("orange")), DECK)
        play(ml.Bot(cards=False), DECK)


def test_a_tournament_in_steps_ends_as_the_whole_one_does():
    steps = [*tournament_steps([ml.CautiousBot(), ml.Bot()], 10, seed=1, rounds=10)]
    assert [step.games for step in steps] == [*range(1, 11)]
    assert steps[-1].outcomes == play(ml.CautiousBot()).outcomes
