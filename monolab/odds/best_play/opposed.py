"""An opponent who thinks: the best reply to a strategy, and perfect play by both sides."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from monolab._display import escape, html_note
from monolab.board import Target
from monolab.errors import BadValueError
from monolab.markov.decisions import unbeaten
from monolab.odds.best_play.choices import check_size
from monolab.odds.best_play.policy import BestStrategy, rounded_up
from monolab.odds.best_play.rewards import Goal, Rewards, checked_goal
from monolab.odds.best_play.throws import Throws
from monolab.odds.best_play.two_sided import TwoSided
from monolab.odds.landing import LandingOdds
from monolab.odds.model.options import Jail, Model, Supply, checked_model
from monolab.odds.model.solving import solve
from monolab.odds.model.stepper import Stepper
from monolab.rules import Extension, Rules
from monolab.strategy import OneSided, Situation, Steering, Strategy, as_strategy, strategy_name

MAX_TWO_SIDED = 1_200
"""States, counted as `landing_odds` counts them."""


def best_reply(
    strategy: Strategy,
    rules: Rules | None = None,
    *,
    rewards: Rewards = None,
    rents: Mapping[Target, int | str] | None = None,
    rent_only: bool = False,
    jail: Jail = "pay",
    supply: Supply = None,
) -> "BestReply":
    """How an opponent with unlimited cards best resists a strategy, in the long run.

    The opponent answers by the rules' extension: "restore", or else "wild". It makes the roller's
    reward as low as it can. `rewards`, `rents` and `rent_only` are as for `best_strategy`. Left
    out, they are what the strategy itself is after. The result can be given as `opponent=`.

    `supply` must be named, as a number: 1 gives the roller unlimited cards too.

    >>> from monolab import aim_for
    >>> reply = best_reply(aim_for("orange"), Rules(extension="restore"), supply=1)
    >>> round(reply.reward_per_roll, 4), round(reply.odds()["orange"], 4)
    (0.088, 0.0880)
    """
    model = _opposed_model(rules, strategy, jail, supply)
    if rewards is None and rents is None and not rent_only:
        goal = _own_goal(model.rules, strategy)
    else:
        goal = checked_goal(model.rules, rewards, rents, rent_only)
    return BestReply(model, goal, strategy_name(strategy))


def equilibrium(
    rewards: Rewards = None,
    rules: Rules | None = None,
    *,
    rents: Mapping[Target, int | str] | None = None,
    rent_only: bool = False,
    jail: Jail = "pay",
    supply: Supply = None,
) -> "Equilibrium":
    """The long run when one player steers and the other resists, both perfectly.

    The opponent has unlimited cards, and answers by the rules' extension: "restore", or else
    "wild". The roller's `supply` must be named, as a number: 1 is unlimited cards too. The other
    arguments are those of `best_strategy`.

    >>> both = equilibrium("orange", Rules(extension="restore"), supply=1)
    >>> round(both.value, 4), round(both.odds()["orange"], 4)
    (0.0883, 0.0883)
    """
    model = _opposed_model(rules, lambda _: None, jail, supply)
    return Equilibrium(model, checked_goal(model.rules, rewards, rents, rent_only))


def _opposed_model(rules: Rules | None, strategy: Strategy, jail: Jail, supply: Supply) -> Model:
    roller = as_strategy("strategy", strategy)
    model = checked_model(rules, jail=jail, strategy=roller, supply=supply, opponent=lambda _: None)
    if model.holds_hand:
        raise BadValueError(
            "A real hand is hidden, so the best answer to it would depend on guessing the cards. "
            "Name a supply, such as supply=1 for unlimited cards, with no hand limit. The opponent "
            "that you get can then be given to ml.landing_odds as opponent=, with any hand."
        )
    if model.symbol is not None:
        raise BadValueError("The best reply changes with the supply. Give it as a number.")
    check_size(model, MAX_TWO_SIDED, "")
    return model


def _own_goal(rules: Rules, strategy: Strategy) -> Goal:
    """What one of our own strategies plays for."""
    if isinstance(strategy, BestStrategy | TabledStrategy):
        Throws(strategy.rules, repr(strategy)).check(rules)
        return replace(strategy.goal, rules=rules)
    if isinstance(strategy, Steering):
        board = rules.board
        jailing = {space.index for space in board.spaces if space.kind == "go_to_jail"}
        places = tuple(board.size if n in jailing else n for n in board.find(strategy.targets))
        return checked_goal(rules, {places: 1 if strategy.wanted else -1}, None, False)
    raise BadValueError(
        f"Say what {strategy_name(strategy)} is after, so that the opponent can resist it: "
        'rewards such as {"orange": 1}, or rents such as {"orange": "hotel"}.'
    )


class TabledStrategy(OneSided):
    """Of the cards in its hand, it plays the one with the highest merit.

    `merits[kind, token, roll, played, card]` is by the card that is on the roll already, if any.
    """

    def __init__(self, name: str, goal: Goal, merits: np.ndarray, tie: float) -> None:
        self._name, self.goal, self.rules = name, goal, goal.rules
        self._merits, self._tie, self._throws = merits, tie, Throws(goal.rules, name)
        self._known: dict[frozenset[int], np.ndarray] = {}

    def __call__(self, asked: Situation) -> int | None:
        self._throws.check(asked.rules)
        if asked.is_roller != self.is_roller or len(asked.played) > (0 if self.is_roller else 1):
            return None
        plays = self.rules.deck.plays
        played = plays.index(sum(asked.played))
        return plays[self._picks(frozenset(asked.hand))[self._throws.find(asked)][played]] or None

    def _picks(self, kinds: frozenset[int]) -> np.ndarray:
        if kinds not in self._known:
            is_held = [not card or card in kinds for card in self.rules.deck.plays]
            merits = np.moveaxis(np.where(is_held, self._merits, -np.inf), -1, 1)
            self._known[kinds] = unbeaten(merits, self._tie).argmax(axis=0)
        return self._known[kinds]

    def __repr__(self) -> str:
        return self._name


class Roller(TabledStrategy):
    is_roller = True


class Opponent(TabledStrategy):
    is_roller = False

    @property
    def extension(self) -> Extension | None:
        return self.rules.extension


class BestReply(Opponent):
    """What `best_reply` returns: a strategy for `opponent=`.

    `reward_per_roll` is what the roller is held to, as a float.
    """

    def __init__(self, model: Model, goal: Goal, against: str) -> None:
        game, stepper = TwoSided(model, goal), Stepper(replace(model, jail="stay"))
        cards = (stepper.plays(token, model.deck.full_hand) for token in game.tokens)
        plays = [list(map(model.deck.plays.index, row)) for row in cards]
        best = game.best_answers(np.array(plays, np.intp))
        super().__init__(f"best_reply({against})", goal, game.merits(best.merits), best.tie)
        self._model = replace(model, opponent=self)
        self.reward_per_roll = 0.0 - float(best.gains[0])
        self.assumptions = _assumptions(self._model, goal, "holds the roller lower", 10 * best.tie)

    def odds(self, exact: bool | None = None) -> LandingOdds:
        """The roller's landing odds against this reply."""
        return LandingOdds(solve(self._model, exact))

    def _repr_html_(self) -> str:
        held = f"{self.goal.noun} per roll is held to {self.goal.amount(self.reward_per_roll)}."
        return _html(repr(self), held, self.assumptions)


class Equilibrium:
    """What `equilibrium` returns.

    With `strategy` the roller earns at least `value` a roll, whatever the opponent does. With
    `opponent` the other side holds the roller to that, whatever the roller does. It is a float.
    """

    def __init__(self, model: Model, goal: Goal) -> None:
        game, self._goal, self.rules = TwoSided(model, goal), goal, model.rules
        mine, theirs, lowest, highest = game.saddle_point()
        name = f"equilibrium({goal.written})"
        self.strategy = Roller(f"{name}.strategy", goal, mine[None, :, :, None], game.tie)
        self.opponent = Opponent(f"{name}.opponent", goal, theirs[None], game.tie)
        self._model = replace(model, strategy=self.strategy, opponent=self.opponent)
        self.value = (lowest + highest) / 2
        self.assumptions = _assumptions(
            self._model, goal, "does better for either side", 20 * game.tie
        )

    def odds(self, exact: bool | None = None) -> LandingOdds:
        """The roller's landing odds when both sides play so."""
        return LandingOdds(solve(self._model, exact))

    def _summary(self) -> tuple[str, str]:
        title = f'Perfect play by both sides, with the "{self.rules.extension}" extension'
        value = f"{self._goal.noun} per roll: {self._goal.amount(self.value)}."
        return title, f"{value} For the odds of each space, use .odds()."

    def __repr__(self) -> str:
        return "\n".join([*self._summary(), *self.assumptions])

    def _repr_html_(self) -> str:
        return _html(*self._summary(), self.assumptions)


def _assumptions(model: Model, goal: Goal, better: str, bound: float) -> tuple[str, ...]:
    return (
        f"{model.equipment}: the roller's reward per roll in the long run, which one "
        "opponent plays to lower.",
        *goal.sentences,
        *model.assumptions[1:],
        "On a tie, no card is played.",
        f"Found in floats: no other play {better}, to within {rounded_up(bound)} a roll.",
    )


def _html(title: str, sentence: str, assumptions: tuple[str, ...]) -> str:
    return f"<div><b>{escape(title)}</b><p>{escape(sentence)}</p>{html_note(*assumptions)}</div>"
