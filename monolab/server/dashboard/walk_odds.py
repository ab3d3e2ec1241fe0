"""The odds that the rules give for a walk on the board, to set a class's tally against."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from monolab.course.activities.walk import Walk
from monolab.movement import Token, dice_outcomes, move, outcomes

_MOVES = ("ready", "roll", "throw", "play", "_finish", "_first_move")
_SETTLED = 1e-13
_MOST_ROLLS = 30_000


def has_fair_dice(walk: Walk) -> bool:
    """Whether it keeps every throw of the dice."""
    return type(walk).next_dice is Walk.next_dice


def has_known_odds(walk: Walk) -> bool:
    """Whether its tokens move by the rules alone, with no card played and no rule of its own."""
    is_plain = all(getattr(type(walk), name) is getattr(Walk, name) for name in _MOVES)
    return is_plain and has_fair_dice(walk) and not walk.rules.strategy_deck


class LandingChances:
    """Where each roll of a walk ends, from the first on."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._ends = walk, cache(self._ends_from)
        self._later = self._each_roll()
        self._so_far: list[list[float]] = []

    def shares(self, tokens: Counter[int]) -> list[Fraction] | list[float]:
        """The expected share of landings on each place, given how many tokens made so many rolls.

        Tokens that set out together take dozens of rolls to spread, so this is not the long run.
        It is in fractions if every roll starts afresh.
        """
        places = range(len(self._walk.landings))
        if self._walk.afresh:
            ends = self._ends(self._walk.start)
            return [
                sum((p for t, p in ends.items() if t.position == n), Fraction()) for n in places
            ]
        while len(self._so_far) < max(tokens) and (chances := next(self._later, None)):
            self._so_far.append(chances)
        weights = [
            sum(n for rolls, n in tokens.items() if rolls > r) for r in range(len(self._so_far))
        ]
        landings = sum(rolls * count for rolls, count in tokens.items())
        weights[-1] += landings - sum(weights)  # Every later roll is like the last.
        pairs = [*zip(weights, self._so_far, strict=True)]
        return [sum(weight * chances[n] for weight, chances in pairs) / landings for n in places]

    def _each_roll(self) -> Iterator[list[float]]:
        """Each place's chance on each roll, until a roll changes nothing."""
        ends = cache(lambda token: [(end, float(p)) for end, p in self._ends(token).items()])
        now = {self._walk.start: 1.0}
        for _ in range(_MOST_ROLLS):
            after: dict[Token, float] = defaultdict(float)
            chances = [0.0] * len(self._walk.landings)
            for token, chance in now.items():
                for end, onward in ends(token):
                    after[end] += chance * onward
            for token, chance in after.items():
                chances[token.position] += chance
            yield chances
            if all(abs(chance - now.get(token, 0)) < _SETTLED for token, chance in after.items()):
                return
            now = after

    def _ends_from(self, token: Token) -> dict[Token, Fraction]:
        rules, token = self._walk.rules, self._walk.ready(token)
        ends: dict[Token, Fraction] = defaultdict(Fraction)
        for roll, thrown in dice_outcomes(rules.dice):
            if self._walk.draws:
                for outcome in outcomes(rules, token, roll):
                    ends[outcome.token] += thrown * outcome.chance
            else:
                ends[move(rules, token, roll).token] += thrown
        return ends
