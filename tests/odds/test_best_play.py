"""Best play and the envelope, against brute force, a game played backwards, and rivals."""

import csv
import io
import math
import pickle
import random
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
import sympy

import monolab as ml
from monolab.board import board_from_data
from monolab.markov.decisions import Decisions, best_policy
from tests.drawing.boards import odd_board, starter

KINDS = (-2, -1, 1, 2)
DRAWS = {1: 3 / 8, -1: 3 / 8, 2: 1 / 8, -2: 1 / 8}
HOTELS = {"orange": "hotel", "railroad": 0, "utility": 0}


def ring(size, dice, **rules):
    spaces = [{"name": f"S{n}", "kind": "free" if n else "go"} for n in range(size)]
    board = board_from_data({"version": 1, "name": "Ring", "spaces": spaces}, "a test")
    return ml.Rules(board=board, dice=dice, **rules)


def limit_of(chains):
    """The long-run matrix of each chain. Pausing half the time removes any period."""
    power = (chains + np.eye(chains.shape[-1])) / 2
    for _ in range(30):
        power = power @ power
        power /= power.sum(axis=-1, keepdims=True)
    return power


def random_strategy(seed):
    def play(s):
        key = seed, s.position, s.roll, s.doubles, s.hand
        return random.Random(repr(key)).choice([*s.hand, *[None] * seed])

    return play


@cache
def for_orange(limit):
    return ml.best_strategy({"orange": 1}, ml.Rules(hand_limit=limit))


def test_orange_at_hand_limit_1():
    best = for_orange(1)
    odds = ml.landing_odds(ml.Rules(hand_limit=1), strategy=best)
    assert odds.is_exact and odds["orange"] == best.odds()["orange"]
    assert float(odds["orange"]) == pytest.approx(0.1446914376, abs=1e-10)
    assert best.reward_per_roll == pytest.approx(float(odds["orange"]), abs=1e-13)
    assert best.reward_without_cards == pytest.approx(0.0881317119, abs=1e-10)
    assert "Strategy Cards are played by best_strategy({'orange': 1})." in odds.assumptions


@pytest.mark.parametrize("seed", range(40))
def test_the_solver_matches_every_policy_of_a_random_problem(seed):
    """Few links make for traps, cycles and gains that differ between states."""
    from scipy import sparse

    rng, size = np.random.default_rng(seed), 6
    moves = np.zeros((2 * size, size))
    for option, row in enumerate(moves):
        lowest = 2 * (option // 4) * (seed % 2)
        np.add.at(row, rng.integers(lowest, size, rng.integers(1, 3)), 1)
    moves /= moves.sum(axis=1, keepdims=True)
    rewards, options = rng.integers(0, 4, 2 * size).astype(float), np.arange(2 * size)
    asks = sparse.csr_array(np.eye(size))
    best = best_policy(
        Decisions(asks, options.reshape(size, 2).T, sparse.csr_array(moves)), rewards
    )
    policies = np.array(list(product(*options.reshape(size, 2))))
    gains = np.einsum("pij,pj->pi", limit_of(moves[policies]), rewards[policies])
    assert best.gains == pytest.approx(gains.max(axis=0), abs=1e-9)
    assert limit_of(moves[best.policy]) @ rewards[best.policy] == pytest.approx(best.gains)


@pytest.mark.parametrize(("supply", "countered"), [(1, 0), (0.5, 0), (0.5, 0.25), (0, 0), (1, 1)])
def test_no_policy_does_better_on_a_tiny_periodic_board(supply, countered):
    """Every roll is 2, so a policy is one of five plays on each of four spaces."""
    rewards, works = [0, 5, 1, -2], supply * (1 - countered)
    plays = np.array(list(product((0, *KINDS), repeat=4)))
    natural = np.arange(4) + 2
    chains = works * np.eye(4)[(natural + plays) % 4] + (1 - works) * np.eye(4)[natural % 4]
    shares = limit_of(chains)[:, 0]
    rules, options = ring(4, (1, 1)), {"supply": supply, "countered": countered}
    best = ml.best_strategy(rewards, rules, **options)
    assert best.reward_per_roll == pytest.approx((shares @ rewards).max())
    assert np.dot(best.odds().floats, rewards) == pytest.approx(best.reward_per_roll)
    bounds = np.array([shares.min(axis=0), shares.max(axis=0)]).T
    assert np.array(ml.envelope(rules, **options).floats) == pytest.approx(bounds, abs=1e-9)


def played_backwards(limit, earns, rolls):
    """The most that the last `rolls` rolls can earn on the teaching board, by space and hand."""
    hands = [h for n in range(limit + 1) for h in combinations_with_replacement(KINDS, n)]
    values = dict.fromkeys(product(range(8), hands), 0.0)

    def after(position, steps, hand, card):
        kept = list(hand)
        if card:
            kept.remove(card)
        end, paid = (position + steps) % 8, position + steps >= 8 or position == steps == 0
        if not paid or len(kept) == limit:
            return earns(end, paid) + values[end, tuple(kept)]
        draws = (p * values[end, tuple(sorted([*kept, new]))] for new, p in DRAWS.items())
        return earns(end, paid) + sum(draws)

    for _ in range(rolls):
        last, values = (
            values,
            {
                (at, hand): sum(
                    chance * max(after(at, roll + card, hand, card) for card in {0, *hand})
                    for roll, chance in ((2, 1 / 4), (3, 1 / 2), (4, 1 / 4))
                )
                for at, hand in values
            },
        )
    return values, values[0, ()] - last[0, ()]


@pytest.mark.parametrize("limit", [1, 2])
def test_money_and_worth_match_a_long_game_played_backwards(limit):
    owed = {3: 50, 4: 950, 6: 2 * 18, 7: 2 * 22}
    values, per_roll = played_backwards(limit, lambda end, paid: 50 * paid - owed.get(end, 0), 250)
    rules = ml.Rules(board="teaching", hand_limit=limit)
    best = ml.best_strategy(rules=rules, rents={"orange": "hotel", "blue": 0})
    assert best.reward_per_roll == pytest.approx(per_roll, abs=1e-7)
    for (at, hand), card in product(values, KINDS):
        if len(hand) < limit:
            added = values[at, tuple(sorted([*hand, card]))] - values[at, hand]
            assert best.worth(card, at, hand) == pytest.approx(added, abs=1e-6)
    by_place = [best.worth(2, at) for at in range(8)]
    assert best.worth(2) == pytest.approx(np.dot(best.odds().floats, by_place))


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (ml.Rules(), {"supply": 1}),
        (ml.Rules(board="uk", reroll_after_jail=True), {"jail": "stay", "supply": "1/3"}),
        (ml.Rules(hand_limit=1), {"jail": "stay", "countered": 0.5}),
        (ml.Rules(), {"supply": 1, "opponent": ml.avoid(6, 8, 9)}),
        (ml.Rules(board=starter(), hand_limit=1), {}),
        (ml.Rules(board=odd_board(12, jail=3), dice=(1, 1), hand_limit=2), {}),
        (ml.Rules(board=odd_board(11), dice=(3, 8), hand_limit=1), {}),
    ],
)
def test_no_rival_does_better(rules, options):
    rng = random.Random(1)
    rewards = [rng.randint(-3, 3) + 9 * (n in (6, 8, 9)) for n in range(len(rules.board.names))]

    def earns(strategy):
        odds = ml.landing_odds(rules, strategy=strategy, exact=False, **options)
        return np.dot(odds.floats, rewards)

    best = ml.best_strategy(rewards, rules, **options)
    assert earns(best) == pytest.approx(best.reward_per_roll, abs=1e-10)
    assert earns(lambda s: None) == pytest.approx(best.reward_without_cards, abs=1e-10)
    rivals = [ml.aim_for(6, 8, 9), ml.avoid(6, 8, 9), *map(random_strategy, (0, 3))]
    near_misses = [
        lambda s, at=at: random_strategy(1)(s) if s.position == at else best(s) for at in (0, 4)
    ]
    for rival in rivals + near_misses:
        assert earns(rival) <= best.reward_per_roll + 1e-10


def test_rent_alone_is_what_the_rent_table_says():
    rules = ml.Rules(hand_limit=1)
    best = ml.best_strategy(rules=rules, rents=HOTELS, rent_only=True, countered="1/4")
    table = ml.expected_rent(best.odds())
    for rent, reward in (
        (table, best.reward_per_roll),
        (table.without_cards, best.reward_without_cards),
    ):
        assert -reward == pytest.approx(float(sum(rent[pair] for pair in HOTELS.items())))


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_salaries_taxes_and_fines_count(jail):
    odds = ml.landing_odds(ml.Rules(strategy_deck=True), jail=jail)
    fines = odds["In Jail"]
    if jail == "stay":  # Of each 36 arrivals, 30 try again and 25 try a third time.
        fines *= sympy.Rational(25, 36 + 30 + 25) * 5 / 6
    taxes = sum(s.amount * odds[s.index] for s in odds.board.spaces if s.kind == "tax")
    cash = 200 * odds.cards_earned.total - taxes - 50 * fines
    assert ml.best_strategy(rents={}, jail=jail, supply=1).reward_without_cards == pytest.approx(
        float(cash)
    )


def test_a_streets_own_entry_outranks_its_group_and_rewards_add_up():
    def plain(*rewards, **goal):
        return ml.best_strategy(*rewards, supply=1, **goal).reward_without_cards

    rent, odds = ml.expected_rent(), ml.landing_odds()
    mixed = plain(rents={"Boardwalk": 4, "dark blue": 3}, rent_only=True)
    assert -mixed == pytest.approx(float(rent[39, 4] + rent[37, 3]))
    assert plain({"orange": 1, 19: 2}) == pytest.approx(float(odds["orange"] + 2 * odds[19]))
    assert plain(["orange", 0]) == pytest.approx(float(odds["orange"] + odds[0]))


@pytest.mark.parametrize("reward", [0, 1])
def test_ties_go_to_no_card(reward):
    best = ml.best_strategy([reward] * 41, ml.Rules(hand_limit=1))
    assert best.odds().cards_played.total == 0
    assert best.worth(1) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_the_unit_of_reward_does_not_matter(scale):
    best = ml.best_strategy({"orange": scale}, ml.Rules(hand_limit=1))
    assert best.odds()["orange"] == for_orange(1).odds()["orange"]


def test_it_plays_outside_its_assumptions_and_survives_pickling():
    best = pickle.loads(pickle.dumps(for_orange(2)))
    for rules, options in (
        (ml.Rules(), {"supply": 0.2}),
        (ml.Rules(hand_limit=3), {}),
        (ml.Rules(hand_limit=1, reroll_after_jail=True), {"jail": "stay"}),
    ):
        odds = [
            ml.landing_odds(rules, strategy=strategy, exact=False, **options)["orange"]
            for strategy in (best, ml.aim_for("orange"))
        ]
        assert odds[0] > odds[1]
    assert best(ml.Situation(10, 5, False, (-2,) * 6 + (1,) * 18)) == 1
    assert best(ml.Situation(10, 5, False, ())) is None
    assert best(ml.Situation(10, 5, False, KINDS, is_roller=False)) is None
    assert best(ml.Situation(10, 5, False, KINDS, played=(-1,))) is None
    assert best(ml.Situation(40, 5, False, KINDS)) is None
    assert best(ml.Situation(40, 5, False, (1,), jail_tries=2)) == 1


def test_it_plays_whole_games():
    bots = [ml.StrongBot(cards=for_orange(1)), ml.StrongBot(cards=False)]
    standings = ml.tournament(bots, games=2, seed=1, rules=ml.Rules(extension="wild"))
    assert "StrongBot (best_strategy(" in repr(standings)


def test_a_card_that_frees_a_trapped_token_is_priceless():
    best = ml.best_strategy({1: 1}, ring(4, (1, 1)), supply=0)
    assert best.reward_per_roll == 0
    assert best.worth(1, position=0) == math.inf
    assert "∞" in best._repr_html_()


def test_under_a_supply_a_card_is_worth_its_one_roll():
    """On four spaces the four kinds reach everywhere, so only this roll's reward can change."""
    best = ml.best_strategy({3: 8}, ring(4, (1, 2)), supply=1)
    assert best.worth(1, position=0) == pytest.approx(4)
    assert best.worth(1, position=0, hand=[1]) == 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ml.best_strategy(), "what to play for"),
        (lambda: ml.best_strategy(ml.Rules()), "Rules go second"),
        (lambda: ml.best_strategy({}), "at least one"),
        (lambda: ml.best_strategy({"orang": 1}), "Did you mean"),
        (lambda: ml.best_strategy({"orange": "hotel"}), "rents="),
        (lambda: ml.best_strategy({"orange": math.nan}), "must be a number"),
        (lambda: ml.best_strategy({"orange": 10**400}), "15 digits"),
        (lambda: ml.best_strategy([1] * 42), "no space 41"),
        (lambda: ml.best_strategy("orange", rent_only=True), "needs rents"),
        (lambda: ml.best_strategy(rents="orange"), "rents must say"),
        (lambda: ml.best_strategy(rents={"railroad": 4}), "Nothing is built"),
        (lambda: ml.best_strategy(rents={"orange": 6}), "not a level"),
        (lambda: ml.best_strategy(rents={"Go": 0}), "Nobody owns Go"),
        (lambda: ml.best_strategy("orange", supply=sympy.Symbol("p")), "as a number"),
        (lambda: ml.best_strategy("orange", ml.Rules(hand_limit=1), supply=1), "Keep one"),
        (lambda: ml.best_strategy("orange", ml.Rules(hand_limit=48)), "Use hand_limit=6"),
        (lambda: ml.envelope(ml.Rules(hand_limit=3)), "Use hand_limit=2, or ask"),
        (lambda: ml.landing_odds(ml.Rules(board="uk"), strategy=for_orange(1)), "another board"),
        (lambda: ml.landing_odds(ml.Rules(dice=(4, 4)), strategy=for_orange(1)), "other dice"),
        (lambda: for_orange(1)(ml.Situation(0, 7, True, (1,))), "cannot happen"),
        (lambda: ml.best_strategy({1: 1}, ring(4, (1, 1)), supply=1e-12), "rounding errors"),
        (lambda: for_orange(1).worth(3), "1, -1, 2 or -2"),
        (lambda: for_orange(1).worth(1, hand=[2]), "hand_limit=2"),
        (lambda: for_orange(1).worth(1, "orange"), "one space"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ml.BadValueError, match=words):
        call()


@pytest.mark.native("vl-convert")
def test_the_display_states_its_assumptions_and_keeps_text_as_text():
    rules = ml.Rules(board=odd_board(12, jail=3), hand_limit=2)
    best = ml.best_strategy(rules=rules, rents={4: 2}, jail="stay")
    shown = best._repr_html_()
    assert "<b>$x" not in shown and "&lt;b&gt;" in shown
    assert "Found in floats" in shown and "<img" in shown and "jail fines count" in shown
    assert "Holding −2 and +1: play in" in best.plot(hand=[1, -2], doubles_so_far=2).alt


def test_the_envelope_holds_every_strategy():
    bounds = ml.envelope(supply="1/2", jail="stay")
    lowest, highest = np.array(bounds.floats).T
    for strategy in (ml.aim_for("orange"), ml.avoid("In Jail"), random_strategy(0)):
        odds = ml.landing_odds(strategy=strategy, supply="1/2", jail="stay", exact=False).floats
        assert np.all(lowest - 1e-12 <= odds) and np.all(odds <= highest + 1e-12)
    for place in (0, 24, 30, 40):
        assert all(isinstance(bound, sympy.Rational) for bound in bounds[place])
        assert tuple(map(float, bounds[place])) == pytest.approx(bounds.floats[place], abs=1e-10)
    assert bounds["orange"].highest < highest[[16, 18, 19]].sum() - 0.01
    rows = list(csv.DictReader(io.StringIO(bounds.to_csv())))
    assert float(rows[24]["without_cards"]) == pytest.approx(
        ml.landing_odds(jail="stay").floats[24]
    )
    assert bounds.to_pandas()["highest"].tolist() == highest.tolist()
    assert "supply 1/2" in bounds.plot().alt and "Illinois" in bounds._repr_html_()


def test_unlimited_cards_can_dodge_a_space_for_ever():
    assert ml.envelope(supply=1)["Boardwalk"].lowest == 0
