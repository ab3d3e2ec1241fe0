"""What `best_strategy` returns: its plays, what a card is worth to it, and how it shows itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from decimal import ROUND_CEILING, Context
from typing import TYPE_CHECKING

import numpy as np

from monolab._checks import shown, whole
from monolab._display import counted, escape, html_note, html_table, signed
from monolab.board import Target
from monolab.errors import BadValueError
from monolab.movement import Token
from monolab.odds.best_play.choices import Choices
from monolab.odds.best_play.rewards import Goal
from monolab.odds.best_play.throws import Throws
from monolab.odds.landing import LandingOdds
from monolab.odds.model.options import Hand
from monolab.odds.model.solving import solve
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES
from monolab.strategy import OneSided, Situation

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class BestStrategy(OneSided, ABC):
    """A strategy that no other beats under its `assumptions`.

    `reward_per_roll` is what it earns, and `reward_without_cards` what a player who never plays a
    card earns. Both are floats.

    It also plays under another hand limit, supply or jail policy, where it may not be the best. It
    plays one card at most, and only on its own rolls.
    """

    is_roller = True
    reward_per_roll: float

    def __init__(self, choices: Choices, goal: Goal) -> None:
        self._model, self.goal, self.rules = choices.model, goal, choices.model.rules
        self._throws = Throws(self.rules, repr(self))
        self._question = choices.questions.of_throw
        self._roll_chances = choices.roll_chances
        self.reward_without_cards = choices.reward_without_cards(choices.rewards(goal.rewards))

    @abstractmethod
    def _picks(self, hand: Hand, rolls_left: int | None, asked: Situation | None) -> np.ndarray:
        """The number of the best play with this hand, by question.

        It is asked either with so many rolls left, or in a situation.
        """

    @abstractmethod
    def _worth(self, held: Hand, more: Hand, token: int | None, rolls_left: int | None) -> float:
        """How much better off the larger hand is, for one token or on average."""

    @property
    @abstractmethod
    def error_bound(self) -> float:
        """No strategy earns more than `reward_per_roll` and this."""

    def __call__(self, asked: Situation) -> int | None:
        self._throws.check(asked.rules)
        if asked.played or not asked.is_roller:
            return None
        picks = self._picks(tuple(asked.hand), None, asked)
        return self.rules.deck.plays[picks[self._question[self._throws.find(asked)]]] or None

    def _checked_hand(self, hand: Iterable[int]) -> Hand:
        cards = hand if isinstance(hand, Iterable) else [hand]
        return tuple(sorted(map(self.rules.deck.checked, cards)))

    def _checked_rolls(self, rolls_left: int | None) -> int | None:
        if rolls_left is None:
            return self._model.first_rolls
        if self._model.first_rolls is None:
            raise BadValueError(
                "rolls_left cannot apply: this strategy is for an endless game. Give "
                "ml.best_strategy the length of a game, such as first_rolls=40."
            )
        return whole("rolls_left", rolls_left, 1, self._model.first_rolls)

    def worth(
        self,
        card: int,
        position: Target | None = None,
        hand: Iterable[int] = (),
        rolls_left: int | None = None,
    ) -> float:
        """What one more card adds to all future rewards: the most to pay for it in a trade.

        The player holds `hand` and is about to roll from `position`. With no position, this is the
        average over the places that rolls start from. With no `rolls_left`, the whole game is to
        come. Under a hand limit it is negative if the card is only in the way of a better draw.

        Under a supply no card is kept, so it is the worth for one roll.
        """
        held, limit = self._checked_hand(hand), self.rules.hand_limit
        more = self._checked_hand([*held, card])
        if limit is not None and len(more) > limit:
            raise BadValueError(
                f"With hand_limit={limit} there is no room for another card. Give a smaller hand, "
                f"or call ml.best_strategy with hand_limit={len(more)}."
            )
        token = None
        if position is not None:
            places = self.rules.board.find(position)
            if len(places) != 1:
                raise BadValueError(
                    f"position must be one space, and {shown(position)} is {len(places)}. Use a "
                    "space's number."
                )
            token = self._throws.tokens[self._model.ready(Token(places[0]))]
        return self._worth(held, more, token, self._checked_rolls(rolls_left))

    def odds(self, exact: bool | None = None) -> LandingOdds:
        """The landing odds of this strategy, under the options that it was worked out for."""
        return LandingOdds(solve(replace(self._model, strategy=self), exact))

    @property
    def assumptions(self) -> tuple[str, ...]:
        model = replace(self._model, strategy=self)
        return (
            f"{model.equipment}: the most reward per roll {model.span}.",
            *self.goal.sentences,
            *model.jail_policy(),
            *model.card_play()[1:],
            *model.opposition(),
            *model.draws(),
            "On a tie, no card is played.",
            f"Found in floats: no strategy earns more, to within {rounded_up(self.error_bound)} a "
            "roll.",
        )

    def plot(
        self,
        hand: Iterable[int] | None = None,
        doubles_so_far: int = 0,
        rolls_left: int | None = None,
    ) -> "Picture":
        """The card to play from each space on each roll, with this hand.

        With no hand given it shows each card held alone or, under a supply, every kind.
        """
        from monolab.drawing.charts.policy import policy_picture

        board, rolls_left = self.rules.board, self._checked_rolls(rolls_left)
        doubles = whole("doubles_so_far", doubles_so_far, 0, DOUBLES_TO_JAIL - 1)
        if hand is not None:
            hands = [self._checked_hand(hand)]
        elif self._model.holds_hand:
            hands = [(card,) for card in self.rules.deck.kinds]
        else:
            hands = [self.rules.deck.full_hand]
        tokens = [Token(s.index, doubles) for s in board.spaces if s.kind != "go_to_jail"]
        if self._model.jail == "stay" and not doubles:
            tokens += [Token(board.size, 0, tries) for tries in range(JAIL_TRIES)]
        questions = self._question[[self._throws.tokens[token] for token in tokens]]
        cards = np.array(self.rules.deck.plays, np.int8)
        plays = {held: cards[self._picks(held, rolls_left, None)[questions]] for held in hands}
        title = "When to play a card"
        if doubles:
            title += f", after {doubles} doubles"
        if rolls_left:
            title += f", with {counted(rolls_left, 'roll')} left"
        return policy_picture(board, tokens, list(self._throws.rolls), plays, title)

    def __repr__(self) -> str:
        return f"best_strategy({self.goal.written})"

    def _meaning_of_worth(self) -> str:
        if not self._model.holds_hand:
            return (
                "With this supply no card is kept, so this is its worth for one roll, and no price "
                "to pay in a trade."
            )
        rolls = self._model.first_rolls
        future = f"the {counted(rolls, 'roll')} to come" if rolls else "all future rolls"
        return (
            f"A card's worth is what it adds to {future}, averaged over the board: the most to pay "
            "for it in a trade."
        )

    def _repr_html_(self) -> str:
        amount = self.goal.amount
        earns = (
            f"{self.goal.noun} per roll: {amount(self.reward_per_roll)} with best play, "
            f"{amount(self.reward_without_cards)} if no card is played."
        )
        room = 3 if self._model.earned else min(self.rules.hand_limit or 1, 3)
        rows = [
            [f"Worth with {held} like it in hand" if held else "Worth to an empty hand"]
            + [amount(self.worth(card, hand=[card] * held)) for card in self.rules.deck.kinds]
            for held in range(room)
        ]
        return (
            f"<div><b>{escape(repr(self))}</b><p>{escape(earns)}</p>"
            f"{html_table(['Card', *map(signed, self.rules.deck.kinds)], rows)}"
            f"{html_note(self._meaning_of_worth())}"
            f"{self.plot().html()}{html_note(*self.assumptions)}</div>"
        )


def rounded_up(bound: float) -> str:
    """A bound to one significant digit, with no exponent.

    >>> rounded_up(0.000123), rounded_up(1e-9)
    ('0.0002', '0.000000001')
    """
    digits = Context(prec=1, rounding=ROUND_CEILING)
    return f"{digits.create_decimal(f'{bound:.9e}'):f}"
