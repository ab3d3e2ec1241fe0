"""Cards that can lead round in a loop."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import monolab as ml
from monolab import movement
from monolab.board import board_from_data
from monolab.board.loops import has_loop, has_paying_loop
from monolab.movement import Roll, Token, move, outcomes

BACK, FORWARD = {"effect": "move_back", "steps": 3}, {"effect": "move_forward", "steps": 3}


def board(cards, at=(3, 6), size=10):
    spaces = [{"name": f"S{n}", "kind": "free" if n else "go"} for n in range(size)]
    for place in at:
        spaces[place] |= {"kind": "card", "deck": "luck"}
    return board_from_data({"spaces": spaces, "decks": {"luck": cards}}, "test")


BACK_AND_FORTH = board([BACK, FORWARD, {"effect": "nothing", "count": 8}])
PAST_GO = board([BACK, FORWARD, {"effect": "nothing"}], at=(2, 9))


def test_back_and_forth_by_hand():
    """From 3, a token is back on 3 with chance 1/100, so it draws there 100/99 times."""
    ends = Counter()
    for end in outcomes(ml.Rules(BACK_AND_FORTH), Token(), Roll(3, False)):
        ends[end.token.position] += end.chance
    assert ends == {place: Fraction(n, 99) for place, n in {0: 10, 3: 80, 6: 8, 9: 1}.items()}
    assert has_loop(BACK_AND_FORTH) and not has_paying_loop(BACK_AND_FORTH)


@pytest.mark.parametrize("edition", ["us", "uk"])
def test_solving_for_loops_changes_nothing_where_there_is_none(edition):
    plain = ml.Rules(edition).board
    assert not has_loop(plain)
    for token in (Token(space.index, 1) for space in plain.spaces if space.deck):
        solved = movement._looping_draws(plain, token, float("inf"))
        assert set(solved) == set(movement._draws(plain, token))


def unrolled(rules, token, roll):
    """The chance of each end, salaries and last card, following 150 draws one by one."""
    first, ends = move(rules, token, roll), Counter()
    waiting = {(first.token, first.deck, first.salaries, None): 1.0}
    for _ in range(150):
        before, waiting = waiting, Counter()
        for (at, deck, salaries, mover), chance in before.items():
            if deck is None:
                ends[at, salaries, mover] += chance
                continue
            for card in (cards := rules.board.decks[deck]):
                step = move(rules, at, card)
                key = step.token, step.deck, salaries + step.salaries, card if step.steps else mover
                waiting[key] += chance / len(cards) * (chance > 1e-16)
        waiting = +waiting
    return ends


@pytest.mark.parametrize("seed", range(12))
def test_random_loops_agree_with_following_every_draw(seed):
    rng = random.Random(seed)
    effects = [rng.choice(["move_back", "move_forward"]) for _ in range(3)]
    cards = [{"effect": effect, "steps": rng.randint(1, 7)} for effect in effects]
    rules = ml.Rules(board([*cards, {"effect": "nothing", "count": 2}], (1, 2, 4, 5), size=6))
    expected = unrolled(rules, Token(3), Roll(2, True))
    found = outcomes(rules, Token(3), Roll(2, True), known=3)
    assert sum(end.chance for end in found) == 1
    for end in found:
        if end.salaries < 3:
            assert end.chance == pytest.approx(expected[end[1:]], abs=1e-12)
    for place in range(6):
        mean = sum(c * salaries for (at, salaries, _), c in expected.items() if at[0] == place)
        ours = sum(end.chance * end.salaries for end in found if end.token.position == place)
        assert ours == pytest.approx(mean, abs=1e-12)


@pytest.mark.parametrize("looping", [BACK_AND_FORTH, PAST_GO], ids=["unpaid", "paid"])
@pytest.mark.parametrize("limit", [None, 2])
def test_the_simulator_agrees_with_the_exact_odds(looping, limit):
    rules, aim = ml.Rules(looping, hand_limit=limit), ml.aim_for(4, 5)
    odds = ml.landing_odds(rules, strategy=aim, supply=None if limit else 1)
    seen = ml.simulate(rules, strategy=aim, supply=None if limit else 1, rolls=300_000, seed=1)
    assert odds.is_exact and sum(odds.values()) == 1
    assert seen.floats == pytest.approx(odds.floats, abs=0.004)
    assert seen.cards_earned.total == pytest.approx(float(odds.cards_earned.total), abs=0.006)


def test_real_decks_that_would_repeat_for_ever_let_the_token_out():
    seen = ml.simulate(ml.Rules(board([FORWARD, BACK])), rolls=300, first_rolls=3, real_decks=True)
    assert sum(seen.counts.values()) == 300 and seen.counts[[3, 6]] == 0
    assert "taken at random" in repr(seen)


@pytest.mark.parametrize(
    ("cards", "at", "words"),
    [
        ([{"effect": "move_forward", "steps": 5}], (1, 6), r"S1 \(space 1\) and S6 \(space 6\)"),
        ([{"effect": "advance_to", "target": 3}], (3, 6), r"on S3 \(space 3\) would"),
    ],
)
def test_only_a_loop_that_cannot_end_is_refused(cards, at, words):
    with pytest.raises(ml.BadFileError, match=words):
        board(cards, at)
    assert has_loop(board([*cards, {"effect": "nothing"}], at))
