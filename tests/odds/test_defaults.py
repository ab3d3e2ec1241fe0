"""With no supply named, cards are earned as in Levy's rules, over the first 40 rolls."""

import copy
import csv
import dataclasses
import io
from fractions import Fraction
from functools import cache

import pytest

import monolab as ml
from monolab.cli import main
from monolab.games.classic import EnterDice, PlayCard
from monolab.odds.model import solving
from tests.odds.test_best_play import ring

AIM = ml.aim_for("orange")
TEACHING = ml.Rules("teaching")


@cache
def aiming():
    return ml.landing_odds(strategy=AIM)


def test_landing_odds():
    assert round(aiming()["orange"], 4) == 0.1672 and "first 40 rolls" in aiming().assumptions[0]
    with_deck = ml.Rules("teaching", strategy_deck=True)
    named = ml.landing_odds(TEACHING, strategy=AIM, supply="earned", first_rolls=40).floats
    assert ml.landing_odds(with_deck, strategy=AIM).floats == named
    assert ml.landing_odds(TEACHING, strategy=AIM, first_rolls=40).floats == named
    assert ml.landing_odds(TEACHING, strategy=AIM, supply=1).at("earned").floats == named


def test_the_command(capsys):
    main(["odds", "--aim-for", "orange", "--format", "csv"])
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert round(sum(float(rows[n]["odds"]) for n in (16, 18, 19)), 4) == 0.1672


def test_best_play_beats_aiming_in_the_real_game():
    best = ml.best_strategy("orange")
    assert round(best.reward_per_roll, 4) == round(ml.landing_odds(strategy=best)["orange"], 4)
    assert round(best.reward_per_roll, 4) == 0.1793


def test_money():
    assert round(ml.best_strategy(rents={"orange": "hotel"}).worth(1)) == 417
    assert round(ml.expected_rent(strategy=ml.avoid("orange")).payback("orange", "hotel")) == 139


@pytest.mark.parametrize("real_decks", [False, True])
def test_simulate(real_decks):
    seen = ml.simulate(strategy=AIM, real_decks=real_decks, rolls=400_000, seed=1)
    assert seen["orange"] == pytest.approx(0.168, abs=0.002) and seen.games == 10_000


def test_waits():
    assert round(ml.time_to_reach("orange", strategy=AIM).within(3), 3) == 0.660
    short_laps, aim = ml.Rules("teaching", dice=(6, 6)), ml.aim_for(3)
    wait = ml.time_to_reach(3, short_laps, strategy=aim, per="roll")
    first = ml.landing_odds(short_laps, strategy=aim, first_rolls=1)[3]
    assert wait.within(1) == pytest.approx(float(first)) and wait.within(38) > 0.999
    for too_much in lambda: wait.mean, lambda: wait.within(40):
        with pytest.raises(ml.TooLargeError, match=r"first 38 rolls.*hand_limit=3.*supply=1"):
            too_much()
    assert ml.time_to_reach(3, short_laps, strategy=aim, supply=1).mean > 1


@pytest.mark.parametrize(
    "call",
    [
        lambda **cards: ml.envelope(TEACHING, **cards),
        lambda **cards: ml.equilibrium("orange", TEACHING, **cards),
        lambda **cards: ml.best_reply(AIM, TEACHING, **cards),
        lambda **cards: ml.landing_odds(TEACHING, strategy=AIM, per="turn", **cards),
        lambda **cards: ml.simulate(TEACHING, strategy=AIM, per="turn", rolls=100, **cards),
        lambda **cards: ml.roll_distribution(strategy=AIM, **cards),
    ],
)
def test_what_cannot_follow_earned_cards_asks_for_a_supply_and_takes_it(call):
    with pytest.raises(ml.BadValueError, match="supply=1"):
        call()
    assert call(supply=1).assumptions != call(supply=0.5).assumptions


def test_compare_uses_one_horizon():
    forwards = ml.compare(ml.landing_odds(), aiming())
    backwards = ml.compare(aiming(), ml.landing_odds())
    assert round(float(forwards.before["orange"]), 4) == 0.0893
    assert forwards.before.floats == backwards.after.floats
    assert "from 8.93% to 16.72%" in forwards.why("orange")
    assert not any("long run" in line for line in forwards.assumptions)
    for other in {"first_rolls": 20}, {"per": "turn"}:
        with pytest.raises(ml.BadValueError, match=next(iter(other))):
            ml.compare(ml.landing_odds(**other), aiming())


def test_compare_shows_the_length_of_the_game_when_nothing_else_differs():
    long, short = ml.landing_odds(), ml.landing_odds(first_rolls=40)
    change = ml.compare(long, short)
    assert change["orange"] == change.knock_on["orange"] == short["orange"] - long["orange"]


def test_a_landing_is_where_the_roll_ends_in_every_call():
    assert ml.chance_to_hit("Illinois Avenue", 0) == Fraction(1, 96)
    first = ml.landing_odds(first_rolls=1)
    for place in range(41):
        assert ml.chance_to_hit(place) == 1 - ml.chance_to_dodge(place) == first[place]
    assert ml.time_to_reach("Illinois Avenue", per="roll").within(1) == Fraction(1, 96)


def test_best_play_counts_its_rolls_in_a_game(tmp_path):
    """Its answer to one throw changes as the rolls run out. Only its own rolls count."""
    rules = ring(40, (2, 3), strategy_deck=True)
    best = ml.best_strategy([n % 2 / 10 + (n % 3 == 0) for n in range(40)], rules, first_rolls=4)
    hands = {"Ada": [1], "Ben": [1]}
    game, bot = (
        ml.Game(["Ada", "Ben"], rules, seed=1, position={"hands": hands}),
        ml.Bot(cards=best),
    )
    changed, save = False, tmp_path / "game.json"
    for made, left in enumerate([4, 3, 2, 1, 4, 4]):
        for dice in (1, 2), (1, 3), (2, 3):
            game.play(EnterDice(*dice))
            game.save(save)
            twins = game, game.copy(), ml.load_game(save), game.view().sample(1)
            assert [twin.view().situation.rolls_so_far for twin in twins] == [made] * 4
            asked = game.view().situation
            card = best.card(game.tokens[0], (asked.roll, False), asked.hand, left)
            assert bot.play_card(game.view()) == (card or None)
            changed |= card != best.card(game.tokens[0], (asked.roll, False), asked.hand, 4)
            game.undo()
        for _ in "Ada", "Ben":
            game.play(EnterDice(1, 3))
            game.play(next(each for each in game.actions if not isinstance(each, PlayCard)))
    assert changed


@pytest.mark.parametrize("cards", [{}, {"supply": 0.5}], ids=str)
@pytest.mark.parametrize("per", ["roll", "turn"])
def test_best_play_counts_its_rolls_in_a_wait(per, cards):
    rules, prizes = ring(6, (2, 3)), {2: 0.1, 4: 1}
    last, early = (ml.best_strategy(prizes, rules, first_rolls=n, **cards) for n in (1, 4))
    for best in last, early:
        wait = ml.time_to_reach(2, rules, strategy=best, per=per, **cards)
        on_first_roll = best.odds(exact=False).by_roll.on_roll(1)[2]
        assert wait.within(1) >= on_first_roll - 1e-12 and wait.within(40) > 0.9
        assert per == "turn" or wait.within(1) == pytest.approx(on_first_roll)


def test_a_wait_counts_down_as_the_odds_do():
    """No token can reach the far space twice, so its landings add up to the chance of any."""
    rules = ring(30, (2, 3))
    best = ml.best_strategy({9: 1, 4: 0.4, 14: 0.7}, rules, first_rolls=4)
    wait = ml.time_to_reach(17, rules, strategy=best, per="roll")
    assert wait.within(4) == pytest.approx(4 * best.odds(exact=False)[17]) != 0


READERS = {
    "stops": lambda s: AIM(s),
    "position": lambda s: s.hand[s.position % len(s.hand)] if s.position % 3 else None,
    "roll": lambda s: s.hand[0] if s.lands_on() % 2 and s.roll > 6 else None,
    "doubles": lambda s: s.hand[-1] if s.doubles else None,
    "late": lambda s: s.hand[0] if s.hand[1:] and (s.doubles_so_far or s.jail_tries) else None,
    "replace": lambda s: AIM(dataclasses.replace(s, position=s.position // 2)),
    "copy": lambda s: s.hand[0] if copy.copy(s).roll == 4 and isinstance(s, ml.Situation) else None,
}


@pytest.mark.parametrize("reader", READERS)
def test_a_strategy_of_ones_own_is_followed_whatever_it_reads(reader):
    """The chain asks about every throw, where `by_roll` asks once for those that look alike."""
    options = {"strategy": READERS[reader], "jail": "stay", "first_rolls": 4, "exact": False}
    rules = ml.Rules(hand_limit=2)
    odds = ml.landing_odds(rules, **options)
    by_roll = [sum(each) / 4 for each in odds.by_roll.values()]
    assert by_roll == pytest.approx(odds.floats, abs=1e-13)


def test_a_strategy_of_ones_own_is_asked_once_for_throws_that_look_alike(monkeypatch):
    asked, bars = [], []

    def own(situation):
        asked.append(situation.hand)
        return AIM(situation)

    def with_bar(steps, wait):
        return solving.finished(steps, bars.append)

    monkeypatch.setattr(solving, "is_watched", lambda: True)
    monkeypatch.setattr(solving, "finished_with_bar", with_bar)
    odds = ml.landing_odds(strategy=own, first_rolls=10)
    usual = ml.landing_odds(strategy=AIM, first_rolls=10)
    assert odds.floats == pytest.approx(usual.floats, abs=1e-6)
    assert len(asked) < 100 * len(set(asked))
    assert bars == [n / 10 for n in range(1, 11)]
