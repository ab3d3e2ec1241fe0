"""The strategy that `best_strategy` returns: its plays, and what a card is worth to it."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from monolab._checks import shown, whole
from monolab._display import escape, html_note, html_table, minus, signed
from monolab.board import Target
from monolab.errors import BadValueError
from monolab.markov.decisions import best_policy, unbeaten
from monolab.movement import Roll, Token
from monolab.odds.best_play.decision_process import DecisionProcess
from monolab.odds.best_play.rewards import Goal
from monolab.odds.landing import LandingOdds
from monolab.odds.model.options import FULL_HAND, PLAYS, Hand
from monolab.odds.model.solving import solve
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES, STRATEGY_CARDS, cards_drawn
from monolab.strategy import OneSided, Situation

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class BestStrategy(OneSided):
    """A strategy that no other beats under its `assumptions`.

    `reward_per_roll` is what it earns in the long run, and `reward_without_cards` what a player
    who never plays a card earns. Both are floats.

    It also plays under another hand limit, supply or jail policy, where it may not be the best. It
    plays one card at most, and only on its own rolls.
    """

    is_roller = True

    def __init__(self, choices: DecisionProcess, goal: Goal) -> None:
        self._model, self._goal, self.rules = choices.model, goal, choices.model.rules
        self._tokens = {token: n for n, token in enumerate(choices.tokens)}
        self._rolls = {roll: n for n, roll in enumerate(choices.rolls)}
        self._hands = {hand: n for n, hand in enumerate(choices.hands)}
        self._allowed, self._roll_chances = choices.allowed, choices.roll_chances
        rewards = goal.of_plays(choices)
        best = best_policy(choices.problem, choices.for_options(rewards))
        self._merits, self._tie = best.merits.reshape(-1, *choices.shape), best.tie
        shares = choices.long_run(best.policy)
        self._token_shares = shares.reshape(len(self._tokens), -1).sum(axis=1)
        self.reward_per_roll = float(choices.start @ best.gains)
        self.reward_without_cards = float(choices.without_cards @ rewards)
        self._picks: dict[Hand, np.ndarray] = {}
        self._thrifty: dict[Hand, np.ndarray] = {}

    def __call__(self, asked: Situation) -> int | None:
        board, dice = self.rules.board, self.rules.dice
        if (asked.rules.board is not board and asked.rules.board != board) or (
            asked.rules.dice != dice
        ):
            raise BadValueError(
                f"{self!r} was worked out for the board {board.name!r} with dice {dice}, and this "
                f"is another board or other dice. Call ml.best_strategy again with {asked.rules}."
            )
        if asked.played or not asked.is_roller:
            return None
        token = self._tokens.get(Token(asked.position, asked.doubles_so_far, asked.jail_tries))
        roll = self._rolls.get(Roll(asked.roll, asked.doubles))
        if token is None or roll is None:
            raise BadValueError(f"{asked} cannot happen. Check its position, roll and doubles.")
        hand, limit = tuple(asked.hand), self.rules.hand_limit
        if limit and len(hand) >= limit and cards_drawn(asked.rules, len(hand), 1):
            return PLAYS[self._thrifty_picks(hand, max(limit - 1, 1))[token, roll]] or None
        return PLAYS[self._picks_with(hand)[token, roll]] or None

    def _thrifty_picks(self, hand: Hand, size: int) -> np.ndarray:
        """The play that gains most for any `size` of these cards, by token and roll.

        A full hand wastes cards to make room for a draw. This is for rules that leave room.
        """
        cards = tuple(kind for kind in FULL_HAND for _ in range(min(hand.count(kind), size)))
        if cards not in self._thrifty:
            merits = [self._merits_with(part) for part in set(combinations(cards, size))]
            gained = np.max([merit - merit[..., :1] for merit in merits], axis=0)
            self._thrifty[cards] = self._best_plays(gained)
        return self._thrifty[cards]

    def _best_plays(self, merits: np.ndarray) -> np.ndarray:
        return unbeaten(np.moveaxis(merits, -1, 1), self._tie).argmax(axis=0).astype(np.int8)

    def _merits_with(self, hand: Hand) -> np.ndarray:
        """Each kind of merit, by token, roll and play. A play that is not open has −∞."""
        limit = self.rules.hand_limit or 0
        merits = np.full(self._merits.shape[:-1], -np.inf)
        for n, card in enumerate(PLAYS):
            if not card or card in hand:
                left = Counter(hand) - Counter([card])
                cards = [kind for kind in FULL_HAND for _ in range(min(left[kind], limit))]
                kept = [self._hands[k] for k in set(combinations(cards, min(len(cards), limit)))]
                merits[..., n] = self._merits[..., n, :][..., kept].max(axis=-1)
        return np.where(self._allowed, merits, -np.inf)

    def _picks_with(self, hand: Hand) -> np.ndarray:
        """The number of the best play, by token and roll."""
        if hand not in self._picks:
            self._picks[hand] = self._best_plays(self._merits_with(hand))
        return self._picks[hand]

    def _outlook(self, hand: Hand) -> np.ndarray:
        """Each kind of merit of holding this hand before the dice are thrown, by token."""
        picks = self._picks_with(hand)[None, :, :, None]
        return np.take_along_axis(self._merits_with(hand), picks, -1)[..., 0] @ self._roll_chances

    def worth(self, card: int, position: Target | None = None, hand: Iterable[int] = ()) -> float:
        """What one more card adds to all future rewards: the most to pay for it in a trade.

        The player holds `hand` and is about to roll from `position`. With no position, this is the
        average over the places that rolls start from. It is negative if the card is only in the
        way of a better draw. Under a supply no card is kept, so it is the worth for one roll.
        """
        held, limit = _checked_hand(hand), self.rules.hand_limit
        more = _checked_hand([*held, card])
        if limit is not None and len(more) > limit:
            raise BadValueError(
                f"With hand_limit={limit} there is no room for another card. Give a smaller hand, "
                f"or call ml.best_strategy with hand_limit={len(more)}."
            )
        *gains, added = self._outlook(more) - self._outlook(held)
        shares = self._token_shares
        if position is not None:
            places = self.rules.board.find(position)
            if len(places) != 1:
                raise BadValueError(
                    f"position must be one space, and {shown(position)} is {len(places)}. Use a "
                    "space's number."
                )
            shares = np.eye(len(shares))[self._tokens[self._model.ready(Token(places[0]))]]
        if gains and abs(lasting := shares @ gains[0]) > self._tie:
            return math.copysign(
                math.inf, lasting
            )  # The card changes the reward per roll for ever.
        return float(shares @ added)

    def odds(self, exact: bool | None = None) -> LandingOdds:
        """The landing odds of this strategy, under the options that it was worked out for."""
        return LandingOdds(solve(replace(self._model, strategy=self), exact))

    @property
    def assumptions(self) -> tuple[str, ...]:
        model = replace(self._model, strategy=self)
        within = np.format_float_positional(10 * self._tie, 1, fractional=False, trim="-")
        return (
            f"{self.rules.board.name}: the most reward per roll in the long run.",
            *self._goal.sentences,
            *model.jail_policy(),
            *model.card_play()[1:],
            *model.opposition(),
            *model.draws(),
            "On a tie, no card is played.",
            f"Found in floats: no strategy earns more, to within {within} a roll.",
        )

    def plot(self, hand: Iterable[int] | None = None, doubles_so_far: int = 0) -> "Picture":
        """The card to play from each space on each roll, with this hand.

        With no hand given it shows each card held alone or, under a supply, all four kinds.
        """
        from monolab.drawing.charts.policy import policy_picture

        board = self.rules.board
        doubles = whole("doubles_so_far", doubles_so_far, 0, DOUBLES_TO_JAIL - 1)
        if hand is not None:
            hands = [_checked_hand(hand)]
        else:
            hands = [(card,) for card in STRATEGY_CARDS] if self.rules.hand_limit else [FULL_HAND]
        tokens = [Token(s.index, doubles) for s in board.spaces if s.kind != "go_to_jail"]
        if self._model.jail == "stay" and not doubles:
            tokens += [Token(board.size, 0, tries) for tries in range(JAIL_TRIES)]
        rows = [self._tokens[token] for token in tokens]
        plays = {held: np.array(PLAYS)[self._picks_with(held)[rows]] for held in hands}
        after = f", after {doubles} doubles" if doubles else ""
        return policy_picture(
            board, tokens, list(self._rolls), plays, f"When to play a card{after}"
        )

    def __repr__(self) -> str:
        return f"best_strategy({self._goal.written})"

    def _amount(self, amount: float) -> str:
        if self._goal.holdings is None or math.isinf(amount):
            return minus(f"{amount:z,.4f}".replace("inf", "∞"))
        one = self.rules.board.money(-1 if round(amount, 2) < 0 else 1)
        return one.replace("1", f"{abs(amount):,.2f}", 1)

    def _repr_html_(self) -> str:
        counted = "Reward" if self._goal.holdings is None else "Money"
        earns = (
            f"{counted} per roll: {self._amount(self.reward_per_roll)} with best play, "
            f"{self._amount(self.reward_without_cards)} if no card is played."
        )
        rows = [
            [f"Worth with {held} like it in hand" if held else "Worth to an empty hand"]
            + [self._amount(self.worth(card, hand=[card] * held)) for card in STRATEGY_CARDS]
            for held in range(min(self.rules.hand_limit or 1, 3))
        ]
        meaning = (
            "A card's worth is what it adds to all future rolls, averaged over the board: the most "
            "to pay for it in a trade."
            if self.rules.hand_limit
            else "Under a supply no card is kept, so this is its worth for one roll. For a price "
            "to pay in a trade, use ml.Rules(hand_limit=3)."
        )
        return (
            f"<div><b>{escape(repr(self))}</b><p>{escape(earns)}</p>"
            f"{html_table(['Card', *map(signed, STRATEGY_CARDS)], rows)}{html_note(meaning)}"
            f"{self.plot().html()}{html_note(*self.assumptions)}</div>"
        )


def _checked_hand(hand: Iterable[int]) -> Hand:
    cards = list(hand) if isinstance(hand, Iterable) else [hand]
    for card in cards:
        if isinstance(card, bool) or card not in FULL_HAND:
            raise BadValueError(f"A Strategy Card is 1, -1, 2 or -2, not {shown(card)}.")
    return tuple(sorted(map(int, cards)))
