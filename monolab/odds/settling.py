"""The long run by rolling on until nothing changes, which spares a game in a browser numpy."""

from collections import defaultdict
from operator import mul, sub

from monolab.movement import Token, dice_outcomes, outcomes, released
from monolab.rules import Rules

_MOST_ROLLS = 400
_SETTLED = 1e-14


def settled_shares(rules: Rules) -> list[float] | None:
    """`landing_odds(rules).floats` with no Strategy Cards, or None if they are slow to settle.

    >>> round(settled_shares(Rules())[24], 6)
    0.031858
    """
    arrivals = _arrivals(rules)
    number = {token: n for n, token in enumerate(arrivals)}
    columns = [([*map(number.__getitem__, ways)], [*ways.values()]) for ways in arrivals.values()]
    shares = [float(token == Token()) for token in arrivals]
    for _ in range(_MOST_ROLLS):
        before = shares
        shares = [sum(map(mul, map(before.__getitem__, at), chances)) for at, chances in columns]
        if max(map(abs, map(sub, shares, before))) < _SETTLED:
            by_place = [0.0] * len(rules.board.names)
            for token, share in zip(arrivals, shares, strict=True):
                by_place[token.position] += share
            return by_place
    return None


def _arrivals(rules: Rules) -> dict[Token, dict[Token, float]]:
    """For each token that can be reached from Go, the chance of it from each token before."""
    found = [Token()]
    arrivals: dict[Token, dict[Token, float]] = {Token(): defaultdict(float)}
    for token in found:  # The list grows as new tokens turn up.
        for roll, thrown in dice_outcomes(rules.dice):
            for end in outcomes(rules, released(rules, token), roll):
                if end.token not in arrivals:
                    found.append(end.token)
                    arrivals[end.token] = defaultdict(float)
                arrivals[end.token][token] += float(thrown) * float(end.chance)
    return arrivals
