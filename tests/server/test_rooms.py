"""One hosted table, with no network and a clock that the test turns."""

import json

import pytest
from msgspec.structs import replace

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.classic import EnterDice
from monolab.games.sending import set_up_of, view_to_data
from monolab.games.values import action_to_data
from monolab.server.tables import bots
from monolab.server.tables.designs import Typed, board_in, with_design
from monolab.server.tables.plan import Move, Options, Plan, Seat
from monolab.server.tables.room import BOT_PAUSE, Room
from monolab.widgets.play.remote import RemoteTable

ADA, BEN, CLEO = range(3)
NAMES = ["Ada", "Ben", "Cleo"]
EVERYONE = set(NAMES)


def room_of(game):
    """Each student's ID is their name."""
    plan = Plan("ABCD", tuple(map(Seat, NAMES)), Options("deck"), set_up_of(game), str(game.seed))
    room = Room("t", plan, NAMES)
    room.game = game
    room.attend(EVERYONE, False, 0)
    return room


def dealt(extension="wild", **position):
    return room_of(ml.Game(NAMES, ml.Rules(extension=extension), seed=3, position=position))


def move(room, seat, action, now=0, seen=None):
    made = room.checked(seat, action, len(room.moves) if seen is None else seen)
    if made:
        room.record(made, room.after(made), now)
        room.attend(EVERYONE, False, now)
    return made


def told(room, seat, since=0):
    """Without the set-up, since a test may lay out the hands in it."""
    return json.dumps(room.news(seat, 0, since))


@pytest.mark.parametrize("extension", ["restore", "wild"])
def test_games_that_differ_only_in_what_is_hidden_tell_a_seat_the_same(extension):
    game = ml.Game(NAMES, ml.Rules(extension=extension), seed=7, deal=4)
    other_hands = 0
    for step in range(45):
        run_bots(game, [ml.RandomBot] * 3, steps=3)
        seat = step % 3
        twin = game.view(seat).sample(step)
        other_hands += twin.position.hands != game.position.hands
        real, imagined = room_of(game), room_of(game)
        imagined.game = twin
        imagined.plan = replace(real.plan, seed=str(twin.seed))
        assert told(real, seat, since=None) == told(imagined, seat, since=None)
        assert told(real, seat, since=step) == told(imagined, seat, since=step)
    assert other_hands >= 10


def test_who_is_asked_and_for_how_long_does_not_depend_on_who_can_answer():
    def as_ada_sees_it(bens_card):
        room = dealt("restore", hands={"Ada": [1], "Ben": [bens_card], "Cleo": [2]})
        seen = []
        for seat, action in [(ADA, "roll"), (ADA, ["play_card", 1]), (BEN, "pass"), (CLEO, "pass")]:
            move(room, seat, action)
            seen.append((told(room, ADA), room.due))
        return seen

    assert as_ada_sees_it(-1) == as_ada_sees_it(2)


def test_a_refusal_tells_nothing_of_another_hand():
    def refusals(bens_card):
        room = dealt(hands={"Ada": [1], "Ben": [bens_card]})
        move(room, ADA, ["trade", BEN, [], [], 10, 0, [], [-1]])
        with pytest.raises(ml.IllegalActionError) as refusal:
            move(room, ADA, "accept")
        return str(refusal.value), told(room, ADA)

    assert refusals(-1) == refusals(2)


@pytest.mark.parametrize(
    ("seat", "action", "why"),
    [
        (BEN, "pass", "decision is Ada's"),
        (ADA, ["claim", BEN, 1], "only for yourself"),
        (ADA, ["claim", "Ben", 1], "only for yourself"),
        (ADA, ["offer", BEN, ADA, 500], "only for yourself"),
        (ADA, ["play_card", 2], "holds no"),
        (ADA, ["fly"], "not an action"),
    ],
)
def test_a_seat_makes_only_its_own_legal_moves(seat, action, why):
    room = dealt(hands={"Ada": [1]})
    move(room, ADA, "roll")
    with pytest.raises(ml.IllegalActionError, match=why):
        move(room, seat, action)


@pytest.mark.parametrize("action", [EnterDice(6, 6), ["step_in", BEN], "end_early"])
def test_nobody_chooses_their_dice_steps_in_for_another_or_ends_the_game(action):
    with pytest.raises(ml.IllegalActionError):
        move(dealt(), ADA, action)


def test_a_repeated_move_is_played_once_even_after_a_restart():
    room = dealt()
    move(room, ADA, "roll")
    moves = [(BEN, ["offer", BEN, ADA, 10, 1], 1), (ADA, ["trade", BEN, [], [], 5, 0, [], [1]], 2)]
    for seat, action, seen in moves:
        assert move(room, seat, action, seen=seen)
    restarted = Room("t", room.plan, NAMES, [Move(*json.loads(json.dumps(m))) for m in room.moves])
    for seat, action, seen in [(ADA, "roll", 0), *moves]:
        assert not move(restarted, seat, action, seen=seen)
    assert restarted.game.cash == (1510, 1490, 1500)


def test_a_late_move_is_refused_but_others_talk_makes_none_late():
    room = dealt()
    move(room, BEN, ["step_in", BEN])
    move(room, BEN, "done")
    for seen in (0, 3):
        with pytest.raises(ml.IllegalActionError, match="too late"):
            move(room, ADA, "roll", seen=seen)
    move(room, ADA, "roll")
    move(room, BEN, ["claim", BEN, 2], seen=3)
    with pytest.raises(ml.IllegalActionError, match="too late"):
        move(room, BEN, ["claim", BEN, 1], seen=3)
    assert move(room, ADA, "pass", seen=3)


def test_a_slow_player_gets_a_stand_in():
    room = dealt()
    assert (room.due, room.news(BEN, 14.5)["seconds_left"]) == (60, 46)
    room.plan = room.time_out(60)
    room.attend(EVERYONE, False, 60)
    assert room.is_played_by_bot(ADA)
    assert room.due == BOT_PAUSE
    with pytest.raises(ml.IllegalActionError, match="bot is playing"):
        move(room, ADA, "roll")


def test_talk_does_not_wind_the_clock_back_and_runs_out():
    room = dealt()
    move(room, ADA, "roll", now=5)
    for now in range(10, 16):
        move(room, ADA, ["claim", ADA, 1], now)
    assert room.due == 65
    with pytest.raises(ml.IllegalActionError, match="enough table talk"):
        move(room, ADA, ["claim", ADA, 1], 20)


def test_endless_offers_use_up_the_turn_of_whoever_makes_them():
    room, now = dealt(owners={"orange": "Ben"}), 0
    while not room.is_played_by_bot(ADA):
        move(room, ADA, ["trade", BEN, [], [16], 1], now)
        move(room, BEN, "reject", now := now + 50)
    assert len(room.moves) == 20
    assert not room.is_played_by_bot(BEN)
    while room.game.turn == 1:
        played = Move(int(room.game.to_act), room.game.legal()[0])
        room.record(played, room.after(played), now)
    room.attend(EVERYONE, False, now)
    assert not room.is_played_by_bot(ADA)


def test_busy_work_cannot_stretch_a_turn_past_three_decisions():
    room = dealt(owners={"orange": "Ada"})
    for number, kind in enumerate(["build", "sell", "build"], 1):
        move(room, ADA, [kind, 16], now=55 * number)
    assert room.due == 180
    assert room.time_out(180) == room.plan
    assert room.is_played_by_bot(ADA)


def test_more_time_comes_out_of_the_turn_and_only_for_ones_own_decision():
    room, deadlines = dealt(), []
    for now in (50, 100, 150, 179):
        assert not room.clock.wind(BEN, now)
        room.clock.wind(ADA, now)
        deadlines.append(room.clock.deadline)
    assert deadlines == [110, 160, 180, 180]
    room = dealt(owners={"orange": "Ben"})
    move(room, ADA, ["trade", BEN, [], [16], 1])
    assert not room.clock.wind(BEN, 50)


@pytest.mark.parametrize(
    ("present", "is_paused"), [(EVERYONE, True), ([], False), (["Ada"], False)]
)
def test_the_clock_stands_still_unless_someone_is_kept_waiting(present, is_paused):
    room = dealt()
    for now in (50, 1000, 2000, 3000):
        room.attend(set(present), is_paused, now)
        assert room.due is None
        room.attend(EVERYONE, False, now + 900)
        assert room.due == now + 960


def test_a_paused_table_takes_no_move():
    room = dealt()
    room.attend(EVERYONE, True, 1)
    with pytest.raises(ml.IllegalActionError, match="paused"):
        move(room, ADA, "roll")


def test_a_stand_in_trades_nothing_away():
    game = dealt(owners={"Baltic Avenue": "Ben"}).game
    game.play(["trade", BEN, [], [3], 1400])
    asked = set_up_of(game), view_to_data(game.view(BEN))
    assert [bots.choose(*asked, is_stand_in) for is_stand_in in (False, True)] == [
        "accept",
        "reject",
    ]


@pytest.mark.parametrize("kind", ["classic", "deck", "revised"])
def test_a_game_that_is_ended_keeps_its_moves_and_finishes_the_round(kind):
    plan = Plan("ABCD", (Seat("Ada"), Seat("Ben"))).started(Options(kind), bots=1)
    room = Room("t", plan, NAMES)
    while room.game.turn < 5:
        view = view_to_data(room.game.view())
        played = Move(int(room.game.to_act), bots.choose(plan.set_up, view, False))
        room.record(played, room.after(played), 0)
    assert "save" not in room.news(0, 0)
    assert plan.seed not in told(room, 0, since=None)
    rest = bots.finish(plan.set_up, int(plan.seed), [each.action for each in room.moves])
    ended = Room("t", plan, NAMES, [*room.moves, *(Move(*each) for each in rest)])
    game = game_from_json(ended.news(0, 0)["save"])
    assert (game.over, game.round, game.turn) == (True, 2, 6)
    assert game.at(len(room.moves)).to_json() == room.game.to_json()


@pytest.mark.parametrize("kind", ["classic", "revised"])
def test_a_game_can_be_ended_at_every_kind_of_decision(kind):
    poor = {"cash": dict.fromkeys(NAMES, 300), "owners": {"orange": "Ada"}, "houses": {"orange": 3}}
    game = ml.Game(NAMES, ml.Rules(extension="wild"), 33, rounds=9, position=poor)
    questions = {"roll", "card", "counter", "buy", "bid", "trade", "debt"}
    if kind == "revised":
        game, questions = ml.RevisedGame(NAMES, seed=1), {"roll", "manage", "bid", "trade"}
    while questions:
        assert not game.over
        if game.question in questions:
            questions.remove(game.question)
            moves = [Move(0, action_to_data(action)) for action in game.history]
            rest = bots.finish(set_up_of(game), game.seed, [each.action for each in moves])
            room = Room("t", room_of(game).plan, NAMES, [*moves, *(Move(*each) for each in rest)])
            table = RemoteTable(room.news(ADA, 0), print)
            assert (table.is_over, table.view().round) == (True, game.round)
            if kind == "classic":
                *_, review = table.review()
                assert review.end[room.game.winners[0]] > 0
        run_bots(game, [ml.RandomBot] * 3, steps=1)


def test_inflation_can_be_left_out_and_a_bad_file_is_refused():
    assert not Options("revised", inflation=False, short=True).new_game(NAMES, 1).rules.price_rise
    for bad in {"board": {"spaces": 3}}, {"board": {"name": "x" * 300_000}}:
        with pytest.raises(ml.MonolabError, match=r"spaces|larger"):
            Options("deck", **bad).new_game(NAMES, 1)


@pytest.mark.parametrize("cards", ["+3: 12, -3: 6", " 3=12;−3 = 6, ", "{+ 3:12 – 3:6}"])
def test_an_empty_box_of_a_design_stays_as_the_board_has_it(cards):
    options = with_design(Options("deck", "teaching"), Typed(cards, second_die="1-4"))
    rules = options.new_game(NAMES, 1).rules
    assert (rules.deck, rules.dice) == (ml.StrategyDeck({3: 12, -3: 6}), (2, 4))
    again = with_design(options, Typed(dealt="0")).new_game(NAMES, 1).rules
    assert (again.deck, again.dice) == (ml.StrategyDeck({3: 12, -3: 6}, dealt=0), (2, 4))


@pytest.mark.parametrize(
    ("game", "typed", "why"),
    [
        ("deck", Typed("3 -3"), "each card and then its count"),
        ("deck", Typed("12: 3"), "Write the card first"),
        ("deck", Typed("3: 101"), "100"),
        ("deck", Typed("3: 2", dealt="3"), "cannot deal 3"),
        ("deck", Typed(dealt="11"), "Cards dealt.*10"),
        ("deck", Typed(per_salary="1.5"), "Cards at Go"),
        ("deck", Typed(first_die="8"), "type 1-8"),
        ("deck", Typed(second_die="one two"), "A face is a whole number"),
        ("classic", Typed("3: 12"), "need the Strategy Deck"),
        ("revised", Typed(first_die="1-4"), "own dice"),
    ],
)
def test_a_design_that_cannot_be_played_is_refused(game, typed, why):
    with pytest.raises(ml.BadValueError, match=why):
        with_design(Options(game), typed).new_game(NAMES, 1)


@pytest.mark.parametrize(
    ("content", "why"), [(b"#" * 200_001, "larger"), (b"a,b", "not valid")], ids=["large", "csv"]
)
def test_a_boards_file_is_refused_by_its_name(content, why):
    with pytest.raises(ml.BadValueError, match=f"ours.toml is {why}"):
        board_in(content, "ours.toml")


@pytest.mark.parametrize(
    "options",
    [
        {"game": "classic", "extension": "wild"},
        {"game": "revised", "deal": 2},
        {"game": "deck", "house_rules": ("free_parking_jackpot",)},
        {"game": "deck", "house_rules": ("board",)},
        {"game": "deck", "board": "/etc/board.toml"},
        {"game": "deck", "short": True, "rounds": 3},
        {"game": "deck", "seconds": 0},
        {"game": "deck", "inflation": False, "short": True},
        {"game": "revised", "inflation": False},
    ],
)
def test_options_that_cannot_apply_are_refused(options):
    with pytest.raises(ml.BadValueError):
        Options(**options).new_game(NAMES, 1)
