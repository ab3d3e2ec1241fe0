"""The exact results, against hand calculation, brute force and the engine's own frequencies."""

import itertools
import math
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import sympy
from sympy import Rational

import monolab as ml
from monolab.games.revised import Portfolio, effect_chance, load_settings
from tests.games.revised.positions import RULES, give, roll

NAMES = ["Corner Shop", "Gold Mine", "Cinema"]
MINE = Portfolio(NAMES)
OWN = load_settings(Path(__file__).parents[2] / "samples" / "revised-settings-v1.toml")
STEADY = replace(RULES, price_rise=0, bank=10**6)  # No file may stop prices like this.


def close(seen, count, mean, variance=None):
    """Within four standard errors. Without a variance, `mean` is a chance."""
    variance = mean * (1 - mean) if variance is None else variance
    return abs(seen / count - float(mean)) <= 4 * math.sqrt(variance / count)


def turns(seed, debt, level):
    """Ada's account and draw after each of her turns in the real engine, at one price level."""
    game = ml.RevisedGame(["Ada", "Ben"], STEADY, seed=seed, rounds=100_000)
    game.position.level = 100 * level
    give(game, 0, *NAMES[1:], debt=debt)
    while True:
        game.play("roll")
        yield game.accounts[0], game.draw
        for action in ("end_turn", "roll", "end_turn"):
            game.play(action)


def test_the_effect_chance_and_the_expected_charge_by_hand():
    assert effect_chance() == Rational(5, 18)
    deck_total = 4 * (30 + 3 * 10) + 4 * 40 + 3 * 60 + 3 * 80 + 2 * 120 + 200
    assert MINE.charge().mean == Rational(5, 18) * deck_total / 24
    assert MINE.charge(3).mean == 3 * MINE.charge().mean


def test_income_by_brute_force_and_from_its_generating_function():
    mine = Portfolio({"Corner Shop": 1, "Gold Mine": 0, "Empty Lot": 0, "Car Park": 2})
    totals = Counter(
        sum(h.income for h, die in zip(mine.holdings, dice, strict=True) if die <= h.rating)
        for dice in itertools.product(range(1, 7), repeat=4)
    )
    income, x = mine.income, sympy.Symbol("x")
    assert income.distribution == {k: Rational(n, 6**4) for k, n in totals.items()}
    g = income.generating_function
    assert g.expand() == sum(p * x**k for k, p in income.distribution.items())
    assert income.mean == g.diff(x).subs(x, 1)
    assert income.variance == g.diff(x, 2).subs(x, 1) + income.mean - income.mean**2


def test_incomes_effects_and_charges_agree_with_the_engine():
    count = 8000
    seen = list(itertools.islice(turns(1, 0, level=2), count))
    assert close(sum(draw.effect is not None for _, draw in seen), count, effect_chance())
    incomes = [sum(throw.paid for throw in account.throws) for account, _ in seen]
    for exact, amounts in ((MINE.income, incomes), (MINE.charge(2), [d.charge for _, d in seen])):
        assert close(sum(amounts), count, exact.mean, exact.variance)
        assert set(amounts) == set(exact.distribution)
        assert all(close(amounts.count(k), count, p) for k, p in exact.distribution.items())


def test_the_debt_chain_agrees_with_the_engine():
    count, debt, level = 1500, MINE.limit - 305, 6
    risk, jailed_on, stopped_on = MINE.debt_risk(debt, level), [], []
    for seed in range(count):
        stop = None
        for turn, (account, _) in enumerate(turns(seed, debt, level), 1):
            if not stop and (account.jailed_for_debt or not account.debt):
                stop = turn
            if account.jailed_for_debt:
                break
        jailed_on.append(turn)
        stopped_on.append(stop)
    for n in (1, 3, 10):
        assert close(sum(turn <= n for turn in jailed_on), count, risk.jail_within(n))
    first = sum(a == b for a, b in zip(jailed_on, stopped_on, strict=True))
    assert close(first, count, risk.jail_before_clear)
    for waits, mean in ((jailed_on, risk.turns_to_jail), (stopped_on, risk.turns_to_jail_or_clear)):
        assert close(sum(waits), count, mean, sum((w - float(mean)) ** 2 for w in waits) / count)


def test_a_debt_chain_by_hand():
    """Income of 30 with chance 2/3 and no charges: 60 is cleared in 2 ÷ (2/3) turns."""
    risk = Portfolio("Corner Shop").debt_risk(60, price_level=0)
    assert isinstance(risk.chain, ml.Chain) and risk.chain.states == [0, 30, 60, "jail"]
    assert (risk.turns_to_jail_or_clear, risk.turns_to_jail) == (3, sympy.oo)
    assert risk.jail_within(10) == risk.jail_before_clear == 0
    empty = Portfolio([])
    assert empty.debt_risk(empty.limit).jail_within(1) == Rational(5, 18) * Rational(17, 24)


def test_payback_and_fair_bid_by_hand():
    tax = Rational(5, 18) * Rational(4, 24) * 10  # Four cards in 24 each charge 10 more.
    assert MINE.payback("cinema").value == 200 / (Rational(4, 6) * 80 - Rational(3, 6) * 60 - tax)
    assert MINE.fair_bid("Bakery", 12).value == 260 + 12 * (Rational(5, 6) * 20 - tax)
    assert MINE.fair_bid("Bakery", 0).value == 260
    assert MINE.payback("Cinema", price_level=1000).value == sympy.oo


def test_a_fair_bid_leaves_the_engines_points_unchanged_on_average():
    count, left, gains = 400, 6, []
    fair = Portfolio("Corner Shop").fair_bid("Cinema", left).value
    for seed in range(count):
        points = []
        for bought in ([], ["Cinema"]):
            game = ml.RevisedGame(
                ["a", "b"], replace(STEADY, debt_limit=10**5, jail_penalty=0), seed=seed, rounds=99
            )
            give(game, 0, *bought, debt=5000)
            for action in ("roll", "end_turn") * 2 * left:
                game.play(action)
            points.append(game.points[0])
        gains.append(points[1] - points[0])
    assert close(sum(gains), count, fair, sum((g - float(fair)) ** 2 for g in gains) / count)


def test_our_improvements_pay_back_soon():
    steps = itertools.product(RULES.deeds, range(len(RULES.improvements)))
    waits = sorted(Portfolio({p.name: level}).payback(p.name).value for p, level in steps)
    assert waits[len(waits) // 2] < 6 and waits[-1] < 11


def test_a_games_portfolio_is_the_players_own():
    game = ml.RevisedGame(["Ada", "Ben"], seed=1)
    give(game, 0, *NAMES[1:])
    roll(game)
    assert game.portfolio("ada").holdings == MINE.holdings
    assert game.portfolio(0).limit == game.accounts[0].limit


def test_results_state_their_assumptions_and_keep_names_as_text():
    mine = Portfolio(["Café", "<b>$x$</b>"], OWN)
    risk = mine.debt_risk(50, 1.5)
    for result in (mine.charge(1.5), risk, mine.payback("<b>$x$</b>", 1.5)):
        assert "The price level stays at 1.5." in repr(result)
        assert "The price level stays at 1.5." in result._repr_html_()
    for result in (OWN, mine, mine.fair_bid("<b>$x$</b>", 3)):
        assert "&lt;b&gt;<span>$</span>x" in result._repr_html_()
    assert "A debt of 50" in risk.plot().alt
    assert "Income in a turn" in Portfolio([]).income.plot().alt


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Portfolio(["Gold Min"]), "Did you mean 'Gold Mine'"),
        (lambda: Portfolio(3), "list of property names"),
        (lambda: Portfolio(itertools.repeat("Cinema")), "at most 61"),
        (lambda: Portfolio({"Cinema": 4}), "at most 3"),
        (lambda: MINE.charge("high"), "must be a number"),
        (lambda: MINE.charge(float("nan")), "must be from 0"),
        (lambda: MINE.charge(-1), "must be from 0"),
        (lambda: MINE.debt_risk(MINE.limit + 1), "in jail already"),
        (lambda: MINE.debt_risk(0).jail_within(10**9), "at most 100"),
        (lambda: MINE.payback("Bakery"), "not in this portfolio"),
        (lambda: Portfolio({"Cinema": 3}).payback("Cinema"), "every improvement"),
        (lambda: Portfolio("Café", replace(OWN, debt_limit=10**6)).debt_risk(0), "different debts"),
    ],
)
def test_bad_questions_get_clear_answers(ask, message):
    with pytest.raises(ml.MonolabError, match=message):
        ask()
