"""The chance of a visitor, against every way that the game itself can go."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import monolab as ml
from monolab.board import board_from_data, board_to_data, edition
from monolab.games.classic import EnterDice
from monolab.games.classic.outcomes import outcomes
from monolab.games.classic.visits import chance_of_visit

NAMES = ["Ada", "Ben", "Cy"]


def without_decks():
    data = board_to_data(edition("us"))
    for space in data["spaces"]:
        if space.pop("deck", None):
            space["kind"] = "free"
    return board_from_data({key: data[key] for key in data if key != "decks"}, "test")


RULES = ml.Rules(without_decks(), dice=(2, 3))


def by_playing(game, space, seat, first_turn=None):
    """Enter every throw, and count the landings that the game records."""
    first_turn = first_turn or game.turn
    if game.over or (game.roller == seat and game.turn > first_turn):
        return 0
    if game.question != "roll" or game.roller == seat:
        # Ada's own throws do not matter, so she takes one that ends her turn.
        actions = [EnterDice(1, 2) if game.question == "roll" else game.actions[0]]
    else:
        actions = [EnterDice(*faces) for faces in itertools.product((1, 2), (1, 2, 3))]
    chance = Fraction(0)
    for action in actions:
        before, visitor = game.landings[space], game.roller != seat
        game.play(action)
        landed = visitor and game.landings[space] > before
        chance += 1 if landed else by_playing(game, space, seat, first_turn)
        game.undo()
    return chance / len(actions)


@pytest.mark.parametrize(
    ("tokens", "throws", "seat", "rounds"),
    [
        ((0, 11, 13), [], 0, None),
        ((12, 11, 13), [], 2, None),
        ((12, "In Jail", 13), [(1, 1)], 2, None),
        ((11, 11, 13), [(1, 2)], 1, None),
        ((11, 0, 13), [(1, 2), None], 1, None),
        ((11, 0, 13), [(1, 2), None], 1, 1),
    ],
)
def test_the_chance_is_that_of_playing_every_throw(tokens, throws, seat, rounds):
    game = ml.Game(NAMES, RULES, 1, rounds=rounds, position={"tokens": dict(enumerate(tokens))})
    for faces in throws:
        game.play(EnterDice(*faces) if faces else "buy")
    for space in (14, 16):
        assert chance_of_visit(game, space, seat).chance == by_playing(game, space, seat)


def test_dice_that_are_down_count_as_thrown():
    game = ml.Game(NAMES[:2], ml.Rules(strategy_deck=True), seed=1)
    game.play(EnterDice(2, 4))
    assert game.question == "card"
    assert [chance_of_visit(game, space, 1).chance for space in (6, 8)] == [1, 0]


# The US board, written again from the printed rules. A card is where it leads, or None.
JAIL = 40
CHANCE = [0, 24, 11, 5, 39, "utility", "railroad", "railroad", "back", JAIL] + [None] * 6
CHEST = [0, JAIL] + [None] * 14
DECK_AT = {7: 0, 22: 0, 36: 0, 2: 1, 17: 1, 33: 1}


def drawing(place, decks, shared):
    """Each way that a stop can end, with the cards that are then left in the decks."""
    if place not in DECK_AT:
        yield Fraction(1), JAIL if place == 30 else place, decks
        return
    pile = decks[DECK_AT[place]]
    for card, copies in Counter(pile).items():
        at, left = pile.index(card), list(decks)
        left[DECK_AT[place]] = pile[:at] + pile[at + 1 :] if shared else pile
        leads = {"back": place - 3, "utility": 28 if place == 22 else 12}
        leads["railroad"] = {7: 15, 22: 25}.get(place, 5)
        onward = drawing(leads.get(card, card), tuple(left), shared)
        for chance, end, rest in [(1, place, tuple(left))] if card is None else onward:
            yield chance * Fraction(copies, len(pile)), end, rest


@cache
def missing(place, tries, hand, decks, targets, shared, doubles=0):
    """The decks that one turn can leave without landing on a target, with their chances."""
    found = Counter()
    throws = Counter((a + b, a == b) for a in range(1, 7) for b in range(1, 7))
    for (total, is_double), ways in throws.items():

        def stop(card, total=total, is_double=is_double):
            is_double = is_double and not card
            is_held = not is_double and tries < 2 if place == JAIL else is_double and doubles == 2
            return JAIL if is_held else ((10 if place == JAIL else place) + total + card) % 40

        ways_out = [c for c in (1, -1, 2, -2) if c in hand and stop(c) not in targets]
        card = ways_out[0] if ways_out and stop(0) in targets else 0
        for chance, end, left in drawing(stop(card), decks, shared):
            if end in targets:
                continue
            again = is_double and not card and JAIL not in (place, end)
            rest = missing(end, 0, hand, left, targets, shared, doubles + 1) if again else {left: 1}
            for after, onward in rest.items():
                found[after] += Fraction(ways, 36) * chance * onward
    return found


def by_dealing(opponents, targets, held=0, shared=True):
    """Follow the decks from one opponent to the next, card by card."""
    states = {(tuple(CHANCE[: 16 - held]), tuple(CHEST)): Fraction(1)}
    for opponent in opponents:
        before, states = states, Counter()
        for decks, chance in before.items():
            for left, onward in missing(*opponent, decks, targets, shared).items():
                states[left] += chance * onward
    return 1 - sum(states.values())


def position_with(opponents, **more):
    tokens, tries, hands = (dict(enumerate(part, 1)) for part in zip(*opponents, strict=True))
    return {"tokens": tokens, "jail_tries": tries, "hands": hands, **more}


@pytest.mark.parametrize(
    ("group", "opponents", "held"),
    [
        ("dark blue", [(JAIL, 2, ()), (32, 0, ())], 0),
        ("railroad", [(JAIL, 0, ()), (JAIL, 1, ()), (JAIL, 2, ())], 1),
        ("orange", [(14, 0, (2, -2)), (JAIL, 2, (-1,))], 0),
    ],
)
def test_opponents_share_the_decks_and_dodge_with_their_cards(group, opponents, held):
    rules, names = ml.Rules(strategy_deck=True), [*NAMES, "Di"][: len(opponents) + 1]
    position, targets = position_with(opponents, jail_cards={0: held}), rules.board.groups[group]
    found = chance_of_visit(ml.Game(names, rules, position=position), group, "Ada", dodging=True)
    assert found.shares_decks and found.chance == by_dealing(opponents, targets, held)
    assert found.by_player[names[-1]] == by_dealing(opponents[-1:], targets, held)

    game = ml.Game(names, rules, position=position, real_decks=False)
    full = chance_of_visit(game, group, "Ada", dodging=True)
    assert full.chance == by_dealing(opponents, targets, shared=False) != found.chance
    assert "from a full deck" in " ".join(full.assumptions)


def by_the_engine(game, places):
    """List every throw and draw of the game itself, until Ada is to roll."""
    if game.roller == 0 and game.question == "roll":
        return 0
    chance = Fraction(0)
    for share, after in outcomes(game.position, game.legal()[0]):
        landed = any(after.landings[place] for place in places)
        chance += share * (1 if landed else by_the_engine(ml.Game.from_position(after), places))
    return chance


def test_the_shared_decks_are_those_of_the_game_itself():
    position = {"tokens": {1: 33, 2: 33}, "jail_cards": {0: 2}, "to_roll": 1}
    game = ml.Game(NAMES, ml.Rules("uk", dice=(1, 2), auctions=False), 1, position=position)
    assert 0 < chance_of_visit(game, "dark blue", 0).chance == by_the_engine(game, (37, 39))


def test_paying_to_leave_jail_is_a_turn_from_just_visiting():
    jailed, visiting = (ml.Game(NAMES[:2], position={"tokens": {1: n}}) for n in (JAIL, 10))
    paying = chance_of_visit(jailed, "orange", "Ada", jail="pay")
    assert paying.chance == chance_of_visit(visiting, "orange", "Ada").chance
    assert "pays at once" in repr(paying)


def test_decks_that_could_run_out_are_taken_to_be_full():
    found = chance_of_visit(ml.Game(list("ABCDEFGH")), "light blue", "A")
    assert not found.shares_decks
    assert found.chance == 1 - (1 - by_dealing([(0, 0, ())], (6, 8, 9), shared=False)) ** 7


def test_what_cannot_apply_is_refused():
    with pytest.raises(ml.BadValueError, match="no Strategy Deck"):
        chance_of_visit(ml.Game(NAMES), "orange", 0, dodging=True)
    with pytest.raises(ml.BadValueError, match="a view hides"):
        chance_of_visit(ml.Game(NAMES, ml.Rules(strategy_deck=True)).view(), 1, 0, dodging=True)
    with pytest.raises(ml.BadValueError, match="Ben is not in jail"):
        ml.Game(NAMES, position={"jail_tries": {"Ben": 1}})
