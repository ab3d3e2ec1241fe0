"""What has been said and paid at the table, and how far each player's word can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from monolab.games.classic.bots.log_reader import LogReader
from monolab.games.classic.view import PlayerView
from monolab.movement import restoring_card

BLUFFING_RATES = (1 / 20, 1 / 3, 1)
"""Three kinds of player, at first equally likely, by how often they claim a card that they lack."""
_REMEMBERED = 20
_FIRST_TRUST = 0.8


def believed(prior: float, record: list[bool]) -> float:
    """The chance that a player holds a card once they have claimed it, by Bayes' rule.

    `prior` is the chance before they spoke. `record` says which of their earlier threats proved
    true, and so which of the `BLUFFING_RATES` is likely to be theirs.

    >>> round(believed(0.25, []), 2), round(believed(0.25, [True] * 3), 2)
    (0.42, 0.75)
    """
    if prior in (0, 1):
        return prior
    return prior / (prior + (1 - prior) * _bluffing(prior, record))


def _bluffing(prior: float, record: list[bool]) -> float:
    weights = []
    for rate in BLUFFING_RATES:
        true = prior / (prior + (1 - prior) * rate)
        weights.append(true ** record.count(True) * (1 - true) ** record.count(False))
    return sum(w * rate for w, rate in zip(weights, BLUFFING_RATES, strict=True)) / sum(weights)


class Hearsay(LogReader):
    """It is read from the log, so it is the same after an undo or from a save.

    - `claims[seat]`: the cards claimed since that player's own last roll, and not played since.
    - `threats[seat]` and `promises[seat]`: whether each that was put to the test was kept.
    - `paid[seat][card]`: the money taken on this roll to play that card, or None for no card.
    """

    def __init__(self) -> None:
        self.claims: dict[int, set[int]] = defaultdict(set)
        self.threats: dict[int, list[bool]] = defaultdict(list)
        self.promises: dict[int, list[bool]] = defaultdict(list)
        self._begin_roll()

    def _begin_roll(self) -> None:
        self.paid: dict[int, Counter[int | None]] = defaultdict(Counter)
        self._said: set[tuple[int, int]] = set()
        self._played: int | None = None
        self._answers: dict[int, int] = {}

    def _take_in(self, news: Sequence[tuple[Any, ...]], view: PlayerView) -> None:
        for entry in news:
            match entry:
                case "rolled", seat, _, _:
                    self._end_roll()
                    self.claims[seat].clear()
                case "claimed", seat, card:
                    self.claims[seat].add(card)
                    if self._played is None:
                        self._said.add((seat, card))
                case "offer", _, to, amount, card:
                    self.paid[to][card] += amount
                case "played", seat, card, _:
                    self.claims[seat].discard(card)
                    self._played = self._played or card
                case "countered", seat, card, _:
                    self.claims[seat].discard(card)
                    self._answers.setdefault(seat, card)

    def _end_roll(self) -> None:
        """A word is tested only if the roller played, and nobody else got an answer in first."""
        if self._played is not None:
            called = restoring_card(self._played)
            bought_off = [seat for seat, paid in self.paid.items() if paid[None]]
            for seat in bought_off:
                if seat in self._answers or not self._answers:
                    self.promises[seat].append(seat not in self._answers)
            for seat, card in self._said:
                if self._answers.get(seat) == card:
                    self.threats[seat].append(True)
                elif card == called and not self._answers and seat not in bought_off:
                    self.threats[seat].append(False)
                    self.claims[seat].discard(card)
        self._begin_roll()

    def chance_held(self, seat: int, card: int, prior: float) -> float:
        """Nothing is read into silence."""
        if card not in self.claims[seat]:
            return prior
        return believed(prior, self.threats[seat][-_REMEMBERED:])

    def bluffing(self, seat: int, prior: float) -> float:
        """How often a player seems to claim a card that they lack, if the `prior` is below 1."""
        return _bluffing(prior, self.threats[seat][-_REMEMBERED:])

    def trust(self, seat: int) -> float:
        """The chance that a player who is paid to hold back does so."""
        return (sum(self.promises[seat]) + _FIRST_TRUST) / (len(self.promises[seat]) + 1)
