"""The landing model with the strategy left open: every card that could go on every roll."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from monolab.errors import BadValueError, TooLargeError
from monolab.odds.best_play.rewards import Goal
from monolab.odds.model.limits import size_of
from monolab.odds.model.options import Model, checked_model
from monolab.odds.model.roll_arrays import Questions, Weights, arrays_for
from monolab.odds.model.solution import Solution
from monolab.odds.model.stepper import stepper_for
from monolab.odds.steps import finished
from monolab.rules import Rules


def open_model(rules: Rules | None, **options: Any) -> Model:
    """The model of these options of `landing_odds`, for a strategy that is still to be found."""
    model = checked_model(rules, strategy=lambda _: None, **options)
    if model.symbol is not None:
        raise BadValueError("Best play changes with the supply. Give it as a number, such as 0.5.")
    return replace(model, strategy=None)


def check_size(model: Model, most: int, alternative: str) -> None:
    """Refuse a model that is too large, naming the highest hand limit that is not."""
    if size_of(model) > most:
        limits = range(1, model.rules.hand_limit or 0)
        fits = [limit for limit in limits if size_of(model, limit) <= most]
        smaller = f"hand_limit={fits[-1]}" if fits else "a supply in place of a hand limit"
        raise TooLargeError(
            f"This model counts as {size_of(model):,} states, and the limit here is {most:,}. "
            f"Use {smaller if model.rules.hand_limit else 'dice with fewer sides'}{alternative}."
        )


class Choices:
    """The questions that the dice put to the roller, and where each answer leads.

    A token is as it is when the dice are thrown. Tokens in jail are listed even if the model pays
    at once: a strategy may meet them in a game. Money counts if the `goal` says so.

    - `landings[ending, place]`: the chance that the roll ends there.
    - `arrivals[salaries][token, ending]`: the weight of the next token, out of `scale`.
    """

    def __init__(self, model: Model, goal: Goal | None = None) -> None:
        self.model = model
        arrays = arrays_for(stepper_for(replace(model, jail="stay")))
        self.tokens, self.rolls, self.endings = arrays.tokens, arrays.rolls, arrays.endings
        self.roll_chances = np.array(arrays.ways, np.float64) / sum(arrays.ways)
        self.scale = arrays.stepper.ends_scale
        money = np.zeros(arrays.shape, np.float64)
        if goal is not None and goal.holdings is not None:
            plays = product(self.tokens, self.rolls, model.deck.plays)
            for index, play in enumerate(plays):
                if arrays.allowed.flat[index]:
                    money.flat[index] = goal.money(arrays.stepper, model.jail, *play)
        self.questions = Questions(arrays, money)
        self._money = money[self.questions.tokens, self.questions.rolls]
        self._ready = [self.tokens.index(model.ready(token)) for token in self.tokens]
        self.landings = np.zeros((self.endings, len(model.rules.board.names)), np.float64)
        self.arrivals: dict[int, Weights] = {}
        for salaries, weights in arrays.arrivals.items():
            self.arrivals[salaries] = Counter()
            for (token, ending), weight in weights.items():
                self.arrivals[salaries][self._ready[token], ending] += weight
                self.landings[ending, arrays.places[token]] += weight / self.scale

    def rewards(self, by_place: tuple[float, ...]) -> np.ndarray:
        """The expected reward by question and play, from that for ending on each place."""
        return (self.landings @ np.array(by_place, np.float64))[self.questions.ending] + self._money

    @cached_property
    def without_cards(self) -> Solution:
        """The model solved for a player who never plays a card."""
        rules = replace(self.model.rules, hand_limit=None)
        model = replace(self.model, rules=rules, supply=None, earned=False)
        return finished(Solution(model, is_exact=False).solve())

    @cached_property
    def starts_without_cards(self) -> np.ndarray:
        """The share of that player's rolls that each token makes."""
        shares = np.zeros(len(self.tokens), np.float64)
        for state, share in self.without_cards.starts(with_hands=False).items():
            shares[self._ready[self.tokens.index(state.token)]] += share
        return shares

    def reward_without_cards(self, rewards: np.ndarray) -> float:
        by_token = rewards[self.questions.of_throw, 0] @ self.roll_chances
        return float(self.starts_without_cards @ by_token)
