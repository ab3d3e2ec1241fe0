"""Best play: the strategy that earns the most, and the odds that no strategy can get past."""

from collections.abc import Mapping

from monolab.board import Target
from monolab.errors import BadValueError
from monolab.odds.best_play.bounds import Envelope
from monolab.odds.best_play.choices import Choices, check_size, open_model
from monolab.odds.best_play.countdown import CountdownStrategy, check_length
from monolab.odds.best_play.decision_process import DecisionProcess
from monolab.odds.best_play.endless import EndlessStrategy
from monolab.odds.best_play.policy import BestStrategy
from monolab.odds.best_play.rewards import Goal, Rewards, checked_goal
from monolab.odds.model.options import Chance, Jail, Model, Supply
from monolab.odds.steps import Steps, finished
from monolab.rules import Rules
from monolab.strategy import Strategy

# States, counted as `landing_odds` counts them. On the usual board: hand limits 6 and 2.
MAX_BEST_PLAY = 26_000
MAX_ENVELOPE = 2_000


def best_strategy(
    rewards: Rewards = None,
    rules: Rules | None = None,
    *,
    rents: Mapping[Target, int | str] | None = None,
    rent_only: bool = False,
    jail: Jail = "pay",
    supply: Supply = None,
    countered: Chance = 0,
    opponent: Strategy | None = None,
    first_rolls: int | None = None,
) -> BestStrategy:
    """The way to play Strategy Cards that earns the most per roll.

    - `rewards`: what a roll earns by ending on a space or a group, such as `{"orange": 1}`. A
      negative reward is a cost, and rewards for the same space add up. Bare names earn 1,
      and a list with a number for every space goes by the spaces' numbers.
    - `rents`: what opponents own and have built, such as `{"orange": "hotel", "railroad": 0}`.
      The reward is then money: salaries, less rent, taxes and jail fines. The deeds named in a
      group have one owner, and a street's own entry outranks its group's.
    - `rent_only`: count the rent and no other money.
    - `first_rolls`: the length of the game, which is solved by backward induction. Left out, it is
      40 rolls with earned cards, and endless with a supply or a hand limit.

    The other options are those of `landing_odds`. The result is an ordinary strategy. It also has
    `worth(card)`, `plot()` and `odds()`.

    >>> best = best_strategy({"orange": 1}, Rules(hand_limit=1))
    >>> round(best.reward_per_roll, 10), round(best.odds()["orange"], 4)
    (0.1446914376, 0.1447)
    >>> careful = best_strategy(rents={"orange": "hotel"}, rules=Rules(hand_limit=2))
    >>> careful.worth(-1, position="Just Visiting") > careful.worth(-1, position="Free Parking")
    True
    """
    model = open_model(
        rules,
        jail=jail,
        supply=supply,
        countered=countered,
        opponent=opponent,
        first_rolls=first_rolls,
    )
    return finished(best_in_steps(model, checked_goal(model.rules, rewards, rents, rent_only)))


def check_best_size(model: Model) -> None:
    """Refuse a model whose best play is too large to work out."""
    if model.first_rolls:
        check_length(model)
    else:
        check_size(model, MAX_BEST_PLAY, ": the strategy that you get also plays larger hands")


def best_in_steps(model: Model, goal: Goal) -> Steps[BestStrategy]:
    """The best strategy for an `open_model`, as a job. With `first_rolls`, each roll is a step."""
    check_best_size(model)
    if model.first_rolls:
        return (yield from CountdownStrategy(Choices(model, goal), goal).work_backwards())
    return EndlessStrategy(DecisionProcess(Choices(model, goal)), goal)


def envelope(
    rules: Rules | None = None,
    *,
    jail: Jail = "pay",
    supply: Supply = None,
    countered: Chance = 0,
    opponent: Strategy | None = None,
) -> Envelope:
    """The lowest and the highest odds that any way of playing Strategy Cards can give each space.

    The options are those of `landing_odds`, but the game is endless, so it needs a supply or a hand
    limit. Each bound has a strategy of its own, so a group's bounds are not the sums of its
    spaces' bounds.

    >>> bounds = envelope(Rules(hand_limit=1))
    >>> round(bounds["orange"].lowest, 4), round(bounds["orange"].highest, 4)
    (0.0330, 0.1447)
    """
    model = open_model(rules, jail=jail, supply=supply, countered=countered, opponent=opponent)
    if model.earned:
        raise BadValueError(
            "An envelope is for an endless game, which earned cards do not have. Name the cards: "
            "supply=1 for unlimited ones, or a hand limit. For earned cards, ask about one target "
            'with ml.best_strategy({"orange": 1}), and with -1 for its lowest odds.'
        )
    check_size(
        model, MAX_ENVELOPE, ', or ask about one target with ml.best_strategy({"orange": 1})'
    )
    return Envelope(DecisionProcess(Choices(model), often=True))
