import copy
import csv
import io
import random
import tracemalloc
from collections import Counter, deque
from functools import partial

import numpy as np
import pytest
import sympy

import monolab as ml
from monolab.board import board_from_data
from monolab.deck import LEVY
from monolab.odds.model.options import checked_model
from monolab.odds.model.stepper import stepper_for
from monolab.odds.simulation import warm_up
from monolab.odds.simulation.cards import Questions, choices_for
from monolab.odds.simulation.many_tokens import ManyTokensWithDecks
from monolab.odds.simulation.move_arrays import tables_for
from tests.drawing.boards import odd_board, starter

AIM = ml.aim_for("orange")
PACK = [1] * 18 + [-1] * 18 + [2] * 6 + [-2] * 6


def only_plus_one(situation):
    """Every other kind clogs the hand for good."""
    return 1 if 1 in situation.hand else None


def card_board(cards):
    spaces = [{"name": "Go", "kind": "go"}, {"name": "Cell", "kind": "jail"}]
    spaces += [{"name": "Luck", "kind": "card", "deck": "luck"}, {"name": "=1+1", "kind": "free"}]
    data = {"version": 1, "name": "<b>Tiny</b>", "spaces": spaces, "decks": {"luck": cards}}
    return board_from_data(data, "a test")


MODELS = {
    "plain": {},
    "per turn": {"per": "turn", "jail": "stay", "rules": ml.Rules("uk", reroll_after_jail=True)},
    "supply": {"strategy": AIM, "supply": "1/3", "jail": "stay"},
    "hand limit": {"strategy": AIM, "rules": ml.Rules(hand_limit=1)},
    "clogged hands": {"strategy": only_plus_one, "rules": ml.Rules("teaching", hand_limit=2)},
    "countered": {"strategy": AIM, "supply": 1, "countered": 0.3},
    "opponent": {"strategy": AIM, "supply": 1, "opponent": ml.avoid("orange", "red")},
    "first rolls": {"strategy": AIM, "rules": ml.Rules(hand_limit=2), "first_rolls": 7},
    "own board": {"rules": ml.Rules(starter(), dice=(4, 12)), "jail": "stay"},
}


@pytest.mark.parametrize("options", MODELS.values(), ids=MODELS)
def test_intervals_hold_the_models_odds_at_the_stated_rate(options):
    odds = ml.landing_odds(**options, exact=False)
    targets = [t for t in [*range(len(odds)), *odds.board.groups] if odds[t] > 0.005]
    truth = np.array([odds[target] for target in targets])
    runs = [ml.simulate(**options, rolls=50_000, seed=seed) for seed in range(60)]
    for confidence, least, most in (0.95, 0.92, 0.98), (0.5, 0.43, 0.6):
        ends = np.array([[run.interval(t, confidence) for t in targets] for run in runs])
        assert least < np.mean((ends[..., 0] <= truth) & (truth <= ends[..., 1])) < most

    def agrees(measure):
        found = np.array([measure(run) for run in runs])
        return abs(found.mean() - measure(odds)) <= 4.5 * found.std() / 60**0.5 + 1e-12

    assert all(agrees(lambda result, t=target: result[t]) for target in targets)
    assert agrees(lambda result: result.rolls_per_turn)
    for card in LEVY.plays[1:]:
        assert agrees(lambda result, card=card: result.cards_played[card])
        assert agrees(lambda result, card=card: result.cards_earned[card])


def test_intervals_allow_for_correlation_in_both_directions():
    run = ml.simulate(jail="stay", rolls=2 * 10**6, seed=1)

    def against_textbook(target):
        low, high = run.interval(target)
        return (high - low) / (2 * 1.96 * (run[target] * (1 - run[target]) / run.rolls) ** 0.5)

    assert against_textbook("In Jail") > 1.3  # A stay lasts several rolls.
    assert against_textbook(range(20, 30)) < 0.8  # Each lap crosses a side once.


@pytest.mark.parametrize(("rolls", "first_rolls"), [(1, None), (30, None), (7, 10), (45, 10)])
def test_small_runs_are_unbiased_and_their_intervals_err_on_the_wide_side(rolls, first_rolls):
    odds, side = ml.landing_odds(first_rolls=first_rolls, exact=False), range(1, 10)
    runs = [ml.simulate(rolls=rolls, first_rolls=first_rolls, seed=seed) for seed in range(200)]
    for target in side, "In Jail", "Boardwalk":
        ends = [run.interval(target) for run in runs]
        assert sum(low <= odds[target] <= high for low, high in ends) >= 185
    found = np.array([run[side] for run in runs])
    assert abs(found.mean() - odds[side]) < 3.5 * found.std() / 200**0.5


def test_a_count_of_none_or_all_still_has_an_interval():
    run = ml.simulate(rolls=10_000, seed=1)
    low, high = run.interval("Go To Jail")
    assert low == 0 and 3 / 10_000 < high < 10 / 10_000
    assert run.interval(range(41)) == pytest.approx((1 - high, 1))


def test_dice_that_never_mix_still_give_the_long_run():
    rules = ml.Rules("teaching", dice=(1, 1))
    run = ml.simulate(rules, rolls=1024, seed=1)
    assert run.floats == pytest.approx([0.25, 0] * 4, abs=0.05)


def test_a_warm_up_cut_short_widens_the_intervals_and_says_so(monkeypatch):
    monkeypatch.setattr(warm_up, "_MOST_ROUNDS", 8)
    options = MODELS["clogged hands"]
    run, odds = ml.simulate(**options, rolls=5000, seed=1), ml.landing_odds(**options)
    assert "widened" in repr(run)
    for place in range(len(run)):
        low, high = run.interval(place)
        assert low <= odds[place] <= high and high - low > 0.1


def test_per_turn_intervals_hold_when_games_settle_at_different_rolls_per_turn():
    def keeps_a_minus_two(situation):
        """With a −2 it plays its other card for ever. With none, its hand clogs."""
        return situation.hand[1] if situation.hand[0] == -2 and situation.hand[1:] else None

    options = {"rules": ml.Rules("teaching", hand_limit=2), "strategy": keeps_a_minus_two}
    odds = ml.landing_odds(**options, per="turn", exact=False)
    run = ml.simulate(**options, per="turn", rolls=10**7, seed=1)
    assert "widened" in repr(run) and sum(run.counts.values()) == run.turns
    for place in range(len(run)):
        low, high = run.interval(place)
        assert low <= odds[place] <= high


@pytest.mark.parametrize("rolls", [1, 2, 127, 1025, 100_003])
@pytest.mark.parametrize("options", [{}, {"first_rolls": 3}, {"real_decks": True}])
def test_exactly_the_rolls_asked_for_are_counted(rolls, options):
    run = ml.simulate(rolls=rolls, seed=1, **options)
    assert run.rolls == sum(run.counts.values()) == rolls
    assert run["orange"] == run.counts["orange"] / rolls


def test_a_seed_repeats_a_run_and_is_shown():
    for options in {"supply": 0.5}, {"real_decks": True, "first_rolls": 20}:
        run = partial(ml.simulate, rolls=5000, strategy=AIM, **options)
        first = run()
        assert run(seed=first.seed).counts == first.counts != run().counts
        assert f"seed {first.seed}" in repr(first)


def test_memory_does_not_grow_with_the_rolls():
    def peak(rolls):
        tracemalloc.start()
        ml.simulate(rolls=rolls, seed=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    small = peak(4 * 10**6)
    assert peak(2 * 10**7) < 1.5 * small


def plain_game(throws, decks, pack, jail, limit):
    """One game on the US board that aims for orange, sharing no rule with the library."""
    position, doubles, tries, hand, kept = 0, 0, 0, [pack.popleft()], []
    for total, is_double in throws:
        if position == 40 and jail == "pay":
            position = 10
            if kept:
                deck, card = kept.pop(0)
                decks[deck].append(card)
        jailed, start = position == 40, 10 if position == 40 else position
        moves = is_double or tries == 2 if jailed else not (is_double and doubles == 2)
        if not (moves and (start + total) % 40 in (16, 18, 19)) and (not jailed or tries == 2):
            for card in 1, -1, 2, -2:
                if card in hand and (start + total + card) % 40 in (16, 18, 19):
                    hand.remove(card)
                    pack.append(card)
                    total, is_double, moves = total + card, False, True
                    break
        doubles = doubles + 1 if is_double and not jailed else 0
        tries = tries + 1 if jailed and not moves else 0
        salaries, position = divmod(start + total, 40) if moves else (0, None)
        while position in (2, 17, 33, 7, 22, 36):
            deck = "chance" if position in (7, 22, 36) else "community_chest"
            card = decks[deck].popleft()
            if card.effect == "get_out_of_jail_free":
                kept.append((deck, card))
                break
            decks[deck].append(card)
            if card.effect == "go_to_jail":
                position = None
            elif card.effect == "move_back":
                position -= 3
            elif card.effect.startswith("advance_to"):
                goals = {"railroad": [5, 15, 25, 35], "utility": [12, 28], None: [card.target]}
                goal = next((n for n in goals[card.group] if n > position), goals[card.group][0])
                salaries, position = salaries + (goal < position), goal
            else:
                break
        if position in (None, 30):
            position, doubles = 40, 0
        for _ in range(salaries):
            if pack and len(hand) < (limit or 48):
                hand.append(pack.popleft())
        yield position, tuple(sorted(hand))


def in_order(piles, game):
    return np.roll(piles.cards[game], -piles.top[game])[: piles.left[game]].tolist()


@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize(("jail", "limit"), [("pay", None), ("stay", None), ("pay", 2)])
def test_real_decks_match_a_plain_loop_roll_for_roll_and_keep_all_48_cards(jail, limit, asked):
    model = checked_model(ml.Rules(hand_limit=limit), jail=jail, strategy=AIM)
    tables, rng, games = tables_for(stepper_for(model)), np.random.default_rng(1), range(12)
    walkers = ManyTokensWithDecks(
        model, tables, (Questions if asked else choices_for)(tables), 12, rng
    )
    same_rng = copy.deepcopy(rng)
    faces = np.array([same_rng.integers(36, size=12, dtype=np.uint16) for _ in range(1500)])
    plain = []
    for game in games:
        piles = zip(model.rules.board.decks.items(), walkers.decks.piles, strict=True)
        decks = {name: deque(cards[n] for n in in_order(p, game)) for (name, cards), p in piles}
        pack = deque(LEVY.plays[n] for n in in_order(walkers.strategy_deck, game))
        pack.extendleft(walkers.numbering.hand_of(walkers.hands[game]))
        throws = [tables.rolls[n] for n in tables.roll_of[faces[:, game]]]
        plain.append(plain_game(throws, decks, pack, jail, limit))
    for expected in zip(*plain, strict=True):
        walkers.roll()
        hands = [walkers.numbering.hand_of(hand) for hand in walkers.hands]
        assert tuple(zip(tables.place[walkers.stops], hands, strict=True)) == expected
        pack = [LEVY.plays[n] for n in in_order(walkers.strategy_deck, 0)]
        assert Counter([*pack, *hands[0]]) == Counter(PACK)
    assert max(map(len, hands)) == (limit or 48)


def test_real_decks_agree_with_a_plain_loop_that_has_its_own_dice_and_shuffles():
    chance, board, shares = random.Random(1), ml.Rules().board, []
    for _ in range(3000):
        dice = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(40)]
        decks = {name: deque(chance.sample(cards, 16)) for name, cards in board.decks.items()}
        pack, throws = deque(chance.sample(PACK, 48)), [(a + b, a == b) for a, b in dice]
        places = [place for place, _ in plain_game(throws, decks, pack, "pay", None)]
        shares.append(np.bincount(places, minlength=41) / 40)
    run = ml.simulate(rolls=2 * 10**6, seed=1, real_decks=True, strategy=AIM, first_rolls=40)
    error = np.std(shares, axis=0) / 3000**0.5
    assert np.all(abs(np.mean(shares, axis=0) - run.floats) <= 4 * error)
    assert (
        run.interval("orange")[1]
        < ml.landing_odds(strategy=AIM, supply=1, first_rolls=40)["orange"]
    )


def test_a_first_roll_is_the_same_with_real_decks():
    run = ml.simulate(rolls=200_000, seed=1, real_decks=True, first_rolls=1)
    odds = ml.landing_odds(first_rolls=1)
    for place in range(41):
        low, high = run.interval(place, 0.9999)
        assert low <= odds[place] <= high


def test_a_jail_card_that_is_kept_leaves_its_deck():
    free, jail = {"effect": "get_out_of_jail_free"}, {"effect": "go_to_jail"}
    run = partial(ml.simulate, rolls=20_000, seed=1, jail="stay", real_decks=True)
    assert run(ml.Rules(card_board([free, jail]))).counts["Luck"] == 0
    assert run(ml.Rules(card_board([free, jail])), jail="pay").counts["Luck"] > 0
    assert run(ml.Rules(card_board([free]))).counts["Luck"] > 0


def test_a_random_strategy_is_asked_on_every_roll_or_refused():
    coin, hands = random.Random(1), []

    def whim(situation):
        hands.append(situation.hand)
        return coin.choice([None, situation.hand[0]])

    run = ml.simulate(rolls=4000, seed=1, real_decks=True, first_rolls=1, strategy=whim)
    assert len(hands) == 4000 and set(hands) == {(1,), (-1,), (2,), (-2,)}
    assert run.cards_played.total == pytest.approx(0.5, abs=0.03)
    with pytest.raises(ml.StrategyError, match="real_decks=True"):
        ml.simulate(rolls=100, strategy=whim, supply=1)
    with pytest.raises(ml.StrategyError, match="not a card in its hand"):
        ml.simulate(rolls=100, real_decks=True, strategy=lambda situation: 3)


@pytest.mark.parametrize("real_decks", [False, True])
@pytest.mark.parametrize(("size", "dice", "jail"), [(4, (20, 20), None), (100, (1, 3), 50)])
def test_awkward_boards(size, dice, jail, real_decks):
    options = {"rules": ml.Rules(odd_board(size, jail), dice, hand_limit=1), "first_rolls": 30}
    options["strategy"] = ml.aim_for(2)
    run = ml.simulate(**options, rolls=60_000, seed=1, real_decks=real_decks)
    assert run.floats == pytest.approx(ml.landing_odds(**options, exact=False).floats, abs=0.015)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rolls": 0}, "at least 1"),
        ({"rolls": 2.5}, "whole number"),
        ({"rolls": 10**9 + 1}, "at most 1,000,000,000"),
        ({"seed": -1}, "seed"),
        ({"real_decks": "no"}, "True or False"),
        ({"progress": "bar"}, "True or False"),
        ({"supply": 0.5}, "nobody plays"),
        ({"strategy": AIM, "supply": sympy.Symbol("p")}, "as a number"),
        ({"strategy": AIM, "rules": ml.Rules(hand_limit=20)}, "real_decks=True"),
        ({"rules": ml.Rules(odd_board(4), (1, 1), hand_limit=19)}, "real_decks=True"),
        ({"strategy": AIM, "supply": 1, "real_decks": True}, "supply cannot"),
        ({"strategy": AIM, "countered": 0.5, "real_decks": True}, "countered cannot"),
        ({"opponent": AIM, "real_decks": True}, "opponent cannot"),
        ({"strategy": only_plus_one, "real_decks": True, "rolls": 10**8}, "at most 10,000,000"),
    ],
)
def test_what_cannot_apply_is_refused(options, message):
    with pytest.raises(ml.BadValueError, match=message):
        ml.simulate(**options)


def test_bad_questions_to_a_result_are_refused():
    run = ml.simulate(rolls=100, seed=1)
    for confidence in 95, 1, 0, "high", float("nan"):
        with pytest.raises(ml.BadValueError, match=r"confidence .* such as 0\.95"):
            run.interval("Go", confidence)
    for odds in ml.landing_odds(per="turn"), ml.landing_odds(ml.Rules("uk")), run:
        with pytest.raises(ml.BadValueError, match="beside needs"):
            run.beside(odds)


def test_progress_is_reported_only_when_wanted(capsys):
    shares = []
    watched = ml.simulate(rolls=10**6, seed=1, progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1 and 50 < len(set(shares) - {0}) <= 100
    assert ml.simulate(rolls=10**6, seed=1).counts == watched.counts
    assert capsys.readouterr() == ("", "")
    ml.simulate(rolls=100, progress=True)
    assert "to go" in capsys.readouterr().err


def test_the_display_and_exports_say_what_they_are():
    rules = ml.Rules(card_board([{"effect": "go_to_jail"}, {"effect": "nothing"}]))
    run = ml.simulate(rules, rolls=1000, seed=7)
    both = run.beside()
    assert not run.is_exact and "A simulation" in repr(run) and "Model" not in repr(run)
    assert "<b>Tiny" not in both._repr_html_() and "Inside?" in both._repr_html_()
    assert "Model" in repr(both.plot())
    row = list(csv.DictReader(io.StringIO(both.to_csv())))[3]
    assert not row["name"].startswith("=")
    assert (float(row["low_95"]), float(row["high_95"])) == run.interval(3)
    assert (int(row["count"]), float(row["estimate"])) == (run.counts[3], run[3])
    assert float(row["model"]) == pytest.approx(float(ml.landing_odds(rules)[3]))
    assert "seed 7" in run.to_pandas().attrs["assumptions"][0]
