"""A position is a value: copies, earlier moments, interruptions, and the outcomes of chance."""

import itertools
import sys
from collections import Counter
from dataclasses import fields, is_dataclass
from fractions import Fraction

import pytest

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.classic import Roll
from monolab.games.classic.outcomes import outcomes
from monolab.games.revised import SensibleBot
from tests.games.soak import new_game
from tests.games.table import BEN, CY, LOOPING, NAMES, roll, snapshot, start

KINDS = [(ml.Game, ml.StrongBot), (ml.RevisedGame, SensibleBot)]


def played(kind, bot, steps=300):
    rules = ml.Rules(extension="restore") if kind is ml.Game else None
    game = kind(NAMES[:4], rules, seed=2, rounds=40)
    run_bots(game, [bot] * 4, steps=steps)
    return game


def parts_of(value):
    yield value
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | frozenset):
        for part in value:
            yield from parts_of(part)


@pytest.mark.parametrize("seed", range(6))
def test_a_position_is_plain_data_and_a_copy_shares_nothing_that_changes(seed):
    game = new_game(seed)
    run_bots(game, [ml.RandomBot] * len(game.players), steps=120)
    for before, _, after in game.replay():
        for name in (each.name for each in fields(after)):
            assert name[0] != "_"
            value = getattr(after, name)
            for part in parts_of(value):
                assert not callable(part)
                assert part is value or not isinstance(part, list | dict | set)
                assert not is_dataclass(part) or part.__dataclass_params__.frozen
            assert value is not getattr(before, name) or not isinstance(value, list | dict | set)


@pytest.mark.parametrize(("kind", "bot"), KINDS)
def test_a_copy_has_the_same_past_and_future_but_goes_its_own_way(kind, bot):
    game = played(kind, bot)
    game.notes["bots"] = "all"
    saved, twin, stray = game.to_json(), game.copy(), game.copy()
    assert twin.to_json() == saved
    stray.undo(200)
    stray.notes.clear()
    run_bots(stray, [ml.RandomBot] * 4, steps=300)
    run_bots(twin, [bot] * 4)
    assert game.to_json() == saved
    run_bots(game, [bot] * 4)
    assert (game.position, game.events) == (twin.position, twin.events)
    assert game_from_json(stray.to_json()).events == stray.events


@pytest.mark.parametrize(("kind", "bot"), KINDS)
def test_every_earlier_moment_is_as_it_was(kind, bot):
    game, again = played(kind, bot), played(kind, bot, steps=0)
    for number, (before, action, after) in enumerate(game.replay()):
        if number in (0, 1, 124, 125, 126, 250, 299):
            earlier = game.at(number)
            assert (earlier.position, earlier.events) == (again.position, again.events)
        logged = len(again.events)
        assert before == again.position
        again.play(action)
        assert after == again.position
        assert [entry[0] for entry in after.log] == [e.kind for e in again.events[logged:]]
    with pytest.raises(ml.BadValueError, match=f"at most {len(game.history)}"):
        game.at(len(game.history) + 1)


def interrupted(job, lines):
    """Whether the job was stopped, as by Ctrl-C, after this many lines of Python."""
    counter, tracer = itertools.count(), sys.gettrace()

    def trace(frame, event, argument):
        if frame.f_code.co_name == "gc_callback":  # Hypothesis's, which would swallow the error.
            return None
        if event == "line" and next(counter) == lines:
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        job()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(tracer)
    return False


@pytest.mark.parametrize(("kind", "bot"), KINDS)
@pytest.mark.parametrize("verb", ["undo", "play"])
def test_an_interruption_at_any_line_leaves_the_game_as_it_was(kind, bot, verb):
    """The undo goes back past a checkpoint, and the action played makes one."""
    game = played(kind, bot, steps=255 if verb == "undo" else 250)
    view, saved, events = game.uncut_view(), game.to_json(), len(game.events)
    before, action = game.position.copy(), bot().choose(game.view())
    job = (lambda: game.undo(128)) if verb == "undo" else (lambda: game.play(action))
    lines = 0
    while interrupted(job, lines):
        assert (game.position, len(game.events), view.turn) == (before, events, before.turn)
        assert game.to_json() == saved
        lines += 1
    assert lines > 30
    assert game.events == game_from_json(game.to_json()).events
    assert game_from_json(game.to_json()).position == game.position != before


def test_a_position_says_whose_roll_it_is_and_which_round():
    game = start(3, rounds=6, to_roll="Ben", round=5)
    assert (game.to_act, game.roller, game.round, game.turn) == (BEN, BEN, 5, 14)
    roll(game, 4, 6)
    assert (game.to_act, game.round) == (CY, 5)
    for _ in range(4):
        roll(game, 4, 6)
    assert (game.over, game.round) == (True, 6)
    assert snapshot(game_from_json(game.to_json())) == snapshot(game)


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ({"to_roll": "Benn"}, "Did you mean 'Ben'"),
        ({"to_roll": 2}, "at most 1"),
        ({"round": 0}, "at least 1"),
        ({"round": 9}, "the last round is 8"),
    ],
)
def test_a_turn_that_cannot_be_is_refused(position, why):
    with pytest.raises(ml.BadValueError, match=why):
        start(rounds=8, **position)


def ends(game):
    found = Counter()
    for chance, after in outcomes(game.position, Roll()):
        found[after.tokens[0].position] += chance
    return found


def test_the_outcomes_of_the_first_roll_are_the_models():
    game = ml.Game(NAMES[:2], seed=1, real_decks=False)
    model = ml.landing_odds(first_rolls=1)
    assert ends(game) == {n: Fraction(str(model[n])) for n in range(41) if model[n]}
    assert ends(start())[40] == Fraction(7, 576)


def test_a_card_that_has_gone_under_is_not_an_outcome():
    game = start(tokens={"Ada": 0, "Ben": 0}, to_roll="Ben")
    game.position.decks["chance"] = tuple(range(16))
    drawn = roll(game, 3, 4)[2].drawn
    while game.question != "roll":
        game.play(game.actions[0])
    listed = outcomes(game.position, Roll())
    cards = [e[3] for _, after in listed for e in after.log if e[0] == "drew" and e[2] == "chance"]
    assert len(cards) == 15 and drawn not in cards
    assert sum(chance for chance, _ in listed) == 1


def test_the_outcomes_of_a_loop_of_cards_are_finite():
    game = ml.Game(NAMES[:2], ml.Rules(LOOPING), seed=1, real_decks=False)
    assert ends(game).total() == 1
