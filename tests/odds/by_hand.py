"""The landing model once more, straight from the rules and sharing no code with monolab's."""

import itertools
from collections import Counter

import numpy as np

US_CHANCE = [0, 5, 11, 24, 39, "railroad", "railroad", "utility", "back 3", "jail"]
UK_CHANCE = [0, 11, 15, 24, 39, "back 3", "jail"]
DECKS = {"us": (US_CHANCE, [0, "jail"]), "uk": (UK_CHANCE, [0, "back to 1", "jail"])}
DRAWS = {1: 18 / 48, -1: 18 / 48, 2: 6 / 48, -2: 6 / 48}
FULL = (-2, -1, 1, 2)


def arrive(edition, space, salaries):
    """Each (chance, final space, salaries) after stopping on a space."""
    if space not in (2, 17, 33, 7, 22, 36):
        return [(1, 40 if space == 30 else space, salaries)]
    cards = DECKS[edition][space in (2, 17, 33)]
    ends = [((16 - len(cards)) / 16, space, salaries)]
    for card in cards:
        if card == "jail":
            more = [(1, 40, salaries)]
        elif card in ("back 3", "back to 1"):
            more = arrive(edition, space - 3 if card == "back 3" else 1, salaries)
        else:
            stops = {"railroad": (5, 15, 25, 35), "utility": (12, 28)}.get(card, (card,))
            to = min(stops, key=lambda stop: (stop - space) % 40)
            more = arrive(edition, to, salaries + (to < space))
        ends += [(chance / 16, *rest) for chance, *rest in more]
    return ends


def walk(position, doubles, tries, total, is_double):
    """(start, steps, doubles afterwards), or None if the token does not leave or avoid jail."""
    if position == 40:
        return (10, total, 0) if is_double or tries == 2 else None
    return None if is_double and doubles == 2 else (position, total, (doubles + 1) * is_double)


def steer(targets, wanted, token, total, is_double, hand, played):
    def hits(cards):
        changed = max(0, total + sum(cards))
        route = walk(*token, changed, is_double and not cards)
        return ((route[0] + route[1]) % 40 if route else 40) in targets

    if hits(played) != wanted:
        for card in (1, -1, 2, -2):
            if card in hand and hits([*played, card]) == wanted:
                return [card]
    return []


def row(state, edition, jail, aim, supply, limit, countered, spoil):
    position, doubles, tries, own = state
    token = (10, 0, 0) if position == 40 and jail == "pay" else (position, doubles, tries)
    chances = Counter()
    hands = [(1, own)] if limit else [(supply, FULL), (1 - supply, ())]
    for (share, hand), a, b in itertools.product(hands, range(1, 7), range(1, 7)):
        allowed = token[0] != 40 or a == b or tries == 2
        mine = steer(aim, True, token, a + b, a == b, hand, []) if allowed else []
        theirs = steer(spoil, False, token, a + b, a == b, FULL, mine) if allowed else []
        kept = tuple(sorted((Counter(own) - Counter(mine)).elements()))
        for answered, cards in (1 - countered, mine + theirs), (countered, [*mine, -sum(mine)]):
            cards = cards if mine or theirs else []
            route = walk(*token, max(0, a + b + sum(cards)), a == b and not cards)
            chance = share * answered / 36
            if route is None:
                chances[40, 0, tries + 1 if token[0] == 40 else 0, kept] += chance
                continue
            start, steps, after = route
            paid = int(start + steps >= 40 or start + steps == 0)
            for drawn, end, salaries in arrive(edition, (start + steps) % 40, paid):
                for new in itertools.product(DRAWS, repeat=min(salaries, limit - len(kept))):
                    key = end, after * (end != 40), 0, tuple(sorted(kept + new))
                    chances[key] += chance * drawn * np.prod([DRAWS[card] for card in new])
    return {key: chance for key, chance in chances.items() if chance}


def odds(edition="us", jail="pay", aim=(), supply=1, limit=0, countered=0, spoil=(), rolls=None):
    """The share of rolls that end on each of the 41 places, in floats."""
    start = {(0, 0, 0, (card,)): c for card, c in DRAWS.items()} if limit else {(0, 0, 0, ()): 1}
    rows, waiting = {}, list(start)
    while waiting:
        if (state := waiting.pop()) not in rows:
            rows[state] = row(state, edition, jail, aim, supply, limit, countered, spoil)
            waiting += rows[state]
    number = {state: n for n, state in enumerate(rows)}
    matrix = np.zeros((len(rows), len(rows)))
    for state, chances in rows.items():
        matrix[number[state], [number[end] for end in chances]] = list(chances.values())
    now = np.array([start.get(state, 0.0) for state in rows])
    if rolls:
        now = np.mean([now := now @ matrix for _ in range(rolls)], axis=0)
    else:
        now = now @ np.linalg.matrix_power(matrix, 2**12)
    return np.bincount([state[0] for state in rows], now, minlength=41)


def first_rolls(rolls, jail="pay", aim=(), countered=0, spoil=()):
    """The same over the first rolls of a game in which no hand is ever full."""
    now, odds = {(0, 0, 0, (card,)): chance for card, chance in DRAWS.items()}, np.zeros(41)
    for _ in range(rolls):
        before, now = now, Counter()
        for state, share in before.items():
            for end, chance in row(state, "us", jail, aim, 1, 99, countered, spoil).items():
                now[end] += share * chance
                odds[end[0]] += share * chance / rolls
    return odds
