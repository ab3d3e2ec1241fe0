"""One roll of the landing model: the card that is played, and where token and hand end up.

Chances are whole-number weights out of a known scale, which is many times quicker than fractions.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from monolab.deck import MAX_COPIES, StrategyDeck
from monolab.dice import throws
from monolab.errors import StrategyError
from monolab.movement import (
    Outcome,
    Roll,
    Token,
    can_be_restored,
    dice_outcomes,
    may_play,
    outcomes,
    playable_cards,
    restoring_card,
    with_cards,
)
from monolab.odds.model.options import Hand, Model
from monolab.rules import cards_drawn
from monolab.strategy import Situation, Steering, Strategy, ask, situation, strategy_name

Ends = tuple[tuple[Token, int, int], ...]
"""Each end of a roll: the token, the salaries earned and the weight."""

Moves = dict[tuple[int, int], dict[Token, int]]
"""The weight of each end of a roll, by the card played (0 for none) and the salaries earned."""

SALARIES_KNOWN = 32
"""With earned cards, how many salaries in one roll are told apart. See `outcomes`."""

_ASKED_TWICE = 2000


class Play(NamedTuple):
    """A card, or 0 for none, that is played from a hand on a token's natural roll."""

    token: Token
    hand: Hand
    roll: Roll
    card: int


class Stepper:
    """The model's single step. It remembers its answers, so a strategy is asked only once.

    The weights of `ends` add up to `ends_scale`, those of `moves` to `moves_scale`, and those of
    `hands_after` to `hand_scale` under a hand limit. `rolls` holds each natural roll with its
    number of ways.

    A stepper shares what it learns with one that is `like` it but for its deck and dice.
    """

    def __init__(self, model: Model, like: "Stepper | None" = None) -> None:
        self.model, self.rules = model, model.rules
        ways = len(throws(self.rules.dice))
        self.rolls = tuple((roll, int(c * ways)) for roll, c in dice_outcomes(self.rules.dice))
        self._draw_scale = math.lcm(
            *(
                end.chance.denominator
                for space in self.rules.board.spaces
                if space.deck
                for end in self.outcomes(Token(space.index), Roll(0, False))
            )
        )
        self.ends_scale = self._draw_scale * model.countered.denominator
        self.moves_scale = self.ends_scale * ways
        self._card_scale = math.lcm(
            *(chance.denominator for chance in self.rules.deck.chances.values())
        )
        self.hand_scale = self._card_scale ** (self.rules.hand_limit or 0)
        self._cards: dict[tuple[Token, Hand], dict[Roll, int]] = like._cards if like else {}
        self._ends: dict[tuple[Token, Roll, int], Ends] = like._ends if like else {}
        twin = like if like and like.rolls == self.rolls else None
        self._plays: dict[tuple[Token, Hand], tuple[int, ...]] = twin._plays if twin else {}
        self._moves: dict[tuple[Token, tuple[int, ...]], Moves] = twin._moves if twin else {}
        self._hands: dict[tuple[Hand, int, int], dict[Hand, int]] = {}
        self._questions, self._is_shared = 0, _is_ours(model.strategy)
        self.explored: dict[object, Any] = {}
        """Chains that `Transitions` has built from these steps."""

    def outcomes(self, token: Token, roll: Roll) -> tuple[Outcome, ...]:
        """How a roll ends, once every Strategy Card is on it."""
        return outcomes(self.rules, token, roll, SALARIES_KNOWN if self.model.earned else 1)

    def seen(self, hand: Hand) -> Hand:
        """As much of a hand as the strategy looks at."""
        if isinstance(self.model.strategy, Steering):  # The kinds held, but never how many.
            return tuple(dict.fromkeys(hand))
        return () if self.model.strategy is None else hand

    def plays(self, token: Token, hand: Hand) -> tuple[int, ...]:
        """The card played on each of `rolls`, or 0."""
        hand = self.seen(hand)
        if (token, hand) not in self._plays:
            self._plays[token, hand] = self._work_out_plays(token, hand)
        return self._plays[token, hand]

    def _work_out_plays(self, token: Token, hand: Hand) -> tuple[int, ...]:
        if hand[1:] and self.model.holds_hand and isinstance(self.model.strategy, Steering):
            # It plays the first of its cards that it would play if it held no other.
            alone = [self.plays(token, (card,)) for card in self.rules.deck.kinds if card in hand]
            return tuple(next(filter(None, cards), 0) for cards in zip(*alone, strict=True))
        known = self._cards.setdefault((token, hand), {}) if self._is_shared else {}
        for roll, _ in self.rolls:
            if roll not in known:
                known[roll] = self.play(token, roll, hand)
        return tuple(known[roll] for roll, _ in self.rolls)

    def play(self, token: Token, roll: Roll, hand: Hand) -> int:
        """The card played on one roll, or 0. This answer is not remembered."""
        strategy = self.model.strategy
        return self._ask(strategy, token, roll, hand) if strategy and hand else 0

    def _ask(
        self, strategy: Strategy, token: Token, roll: Roll, hand: Hand, played: Hand | None = None
    ) -> int:
        """The card that a strategy plays. An opponent is told what has been `played`."""
        token = self.model.ready(token)
        if not may_play(self.rules, token, roll):
            return 0
        asked = situation(self.rules, token, roll, hand, played or (), is_roller=played is None)
        return self.answer(strategy, asked)

    def answer(self, strategy: Strategy, asked: Situation) -> int:
        """The card played, or 0. At first a strategy is asked twice, in case it is random."""
        card = ask(strategy, asked)
        self._questions += 1
        doubted = self._questions < _ASKED_TWICE and not _is_ours(strategy)
        if doubted and ask(strategy, asked) != card:
            raise StrategyError(
                f"The strategy {strategy_name(strategy)} gave two different answers in "
                f"{asked}. Exact odds need one answer for each situation: take the randomness "
                "out of it, or use ml.simulate(real_decks=True)."
            )
        return card or 0

    def changed_rolls(self, token: Token, roll: Roll, card: int) -> list[tuple[Roll, int]]:
        """The roll after this card and any answer to it, out of the denominator of `countered`."""
        countered, opponent = self.model.countered, self.model.opponent
        played: Hand = (card,) if card else ()
        if opponent:
            answers = playable_cards(self.rules, self.rules.deck.full_hand, played, is_roller=False)
            if answers and (answer := self._ask(opponent, token, roll, answers, played)):
                played += (answer,)
        restored = countered.numerator if card and can_be_restored(self.rules, card) else 0
        undone = card, restoring_card(card)
        options = ((played, countered.denominator - restored), (undone, restored))
        return [(with_cards(roll, cards), weight) for cards, weight in options if weight]

    def ends(self, token: Token, roll: Roll, card: int) -> Ends:
        """How a natural roll ends if the roller plays `card`, which is 0 for none."""
        key = token, roll, card
        if key not in self._ends:
            ready, scale = self.model.ready(token), self._draw_scale
            self._ends[key] = tuple(
                (end, salaries, weight * chance.numerator * (scale // chance.denominator))
                for changed, weight in self.changed_rolls(token, roll, card)
                for chance, end, salaries, _ in self.outcomes(ready, changed)
            )
        return self._ends[key]

    def moves(self, token: Token, hand: Hand) -> Moves:
        """Everything that one throw of the dice can do to a token whose player holds `hand`."""
        cards = self.plays(token, hand)
        if (token, cards) not in self._moves:
            moves: Moves = {}
            for (roll, ways), card in zip(self.rolls, cards, strict=True):
                for end, salaries, weight in self.ends(token, roll, card):
                    ends = moves.setdefault((card, salaries), {})
                    ends[end] = ends.get(end, 0) + ways * weight
            self._moves[token, cards] = moves
        return self._moves[token, cards]

    def starting_hands(self) -> dict[Hand, int]:
        """The hands that a game starts with."""
        return self._after_draws((), self.model.cards_dealt)

    def hands_after(self, hand: Hand, card: int, salaries: int) -> dict[Hand, int]:
        """The hands that follow a play and the draws. Under a supply, none is remembered."""
        if not self.model.holds_hand:
            return {(): 1}
        key = hand, card, salaries
        if key not in self._hands:
            kept = list(hand)
            if card:
                kept.remove(card)
            draws = cards_drawn(self.rules, len(kept), salaries)
            self._hands[key] = self._after_draws(tuple(kept), draws)
        return self._hands[key]

    def _after_draws(self, hand: Hand, draws: int) -> dict[Hand, int]:
        deck = self.rules.deck
        scale = self._card_scale**draws if self.model.earned else self.hand_scale
        hands, out_of = deck.hands_after(hand, draws), deck.size**draws
        return {after: ways * scale // out_of for after, ways in hands.items()}


def _is_ours(strategy: Strategy | None) -> bool:
    return strategy is None or isinstance(strategy, Steering)


def stepper_for(model: Model) -> Stepper:
    """A stepper for the model. A user's function may change between calls, so it gets a new one."""
    steps_only = replace(model, per="roll", supply=None, first_rolls=None)
    if _is_ours(model.strategy) and _is_ours(model.opponent):
        return _shared_stepper(steps_only if model.holds_hand else _without_counts(steps_only))
    return Stepper(steps_only)


def _without_counts(model: Model) -> Model:
    """The model with a deck that stands for all that have the same kinds of card."""
    if not model.rules.strategy_deck:
        return model
    deck = StrategyDeck(dict.fromkeys(model.deck.kinds, MAX_COPIES))
    return replace(model, rules=replace(model.rules, strategy_deck=deck))


def _plainer(model: Model) -> Model:
    """A model that is one change nearer to the board's own deck and dice, and steps alike.

    A play ends alike with any deck, unless an opponent answers it from that deck.
    """
    rules = model.rules
    if (plain := _without_counts(model)) != model:
        return plain
    if rules.strategy_deck and not (model.opponent or model.countered or rules.hand_limit):
        usual = _without_counts(replace(model, rules=replace(rules, strategy_deck=True)))
        if usual != model:
            return usual
    return replace(model, rules=replace(rules, dice=rules.board.dice))


@lru_cache(maxsize=16)
def _shared_stepper(model: Model) -> Stepper:
    plain = _plainer(model)
    return Stepper(model, None if plain == model else _shared_stepper(plain))
