"""Bots: what they may see, how a student's bot goes wrong, and who beats whom."""

import ast
from pathlib import Path

import pytest

import monolab as ml
from monolab.games.bots import run_bots
from monolab.games.classic import Bid, Build, EnterDice, Mortgage, Offer, PlayCard, Trade
from monolab.games.revised import SensibleBot
from tests.games.table import BEN, CRAMPED, NAMES, STARTER, kinds, play, roll, start

BOTS = [ml.RandomBot, ml.Bot, ml.CautiousBot, ml.StrongBot]
DECK = ml.Rules(strategy_deck=True)


@pytest.mark.parametrize("players", [2, 4])
def test_strong_beats_cautious_beyond_the_interval(players):
    result = ml.tournament([ml.StrongBot, ml.CautiousBot] * (players // 2), games=160, seed=1)
    assert result[0].low > max(1 / players, result[1].high)


def test_playing_cards_beats_never_playing_them_beyond_the_interval():
    bots = [ml.StrongBot(), ml.StrongBot(cards=False)]
    result = ml.tournament(bots, games=80, seed=1, rules=DECK)
    assert result["StrongBot"].low > result["StrongBot (no cards)"].high


@pytest.mark.parametrize("bot", BOTS)
def test_each_bot_bids_builds_mortgages_trades_counters_and_plays_cards(bot):
    done = set()
    for seed in range(8):
        game = ml.Game(NAMES[:4], ml.Rules(extension="restore"), seed, rounds=80)
        run_bots(game, [bot] * 4)
        done |= {event.kind for event in game.events}
    assert done >= {"bid", "built", "mortgaged", "traded", "countered", "played"}


@pytest.mark.parametrize("board", ["uk", "teaching", STARTER, CRAMPED], ids=str)
def test_bots_finish_games_on_any_board(board):
    assert ml.tournament(BOTS, 8, 1, ml.Rules(board, extension="wild"), rounds=60).games == 8


@pytest.mark.parametrize("bot", BOTS[1:])
@pytest.mark.parametrize("extension", ["restore", "wild"])
def test_no_choice_depends_on_hidden_cards_or_on_memory(bot, extension):
    game = ml.Game(NAMES[:3], ml.Rules(extension=extension), 1, rounds=25, deal=6)
    views = [game.view(seat) for seat in range(3)]
    while not game.over:
        chosen = bot().choose(game.cut(views[game.to_act]))
        assert bot().choose(game.view().sample(game.turn).view()) == chosen
        game.play(chosen)


def test_a_view_cannot_play_and_shows_no_seed_or_other_hand():
    view = start(rules=DECK, hands={"Ada": [1], "Ben": [2, -2]}).view("Ben")
    assert (view.hand, view.hand_sizes, view.me) == ((-2, 2), (1, 2), BEN)
    assert not {"play", "undo", "seed", "view", "history", "to_json"} & set(dir(view))


def test_a_bot_dodges_a_hotel_and_counters_a_dodge_of_its_own():
    position = {"owners": {"dark blue": "Ben"}, "houses": {"dark blue": 5}, "tokens": {"Ada": 35}}
    game = start(
        rules=ml.Rules(extension="restore"), hands={"Ada": [-2, 1], "Ben": [-1]}, **position
    )
    roll(game, 1, 3)
    run_bots(game, [ml.StrongBot] * 2, steps=2)
    assert game.history[-2:] == [PlayCard(1), PlayCard(-1)]


def test_a_bot_plays_cards_by_a_given_strategy():
    game = start(rules=DECK, hands={"Ada": [-1, 2]}, tokens={"Ada": 10})
    roll(game, 3, 4)
    bot = ml.Bot(cards=ml.aim_for("New York Avenue"))
    assert (bot.choose(game.view()), bot.name) == (PlayCard(2), "Bot (aim_for('New York Avenue'))")


@pytest.mark.parametrize("bot", BOTS[1:])
@pytest.mark.parametrize(("cash", "answer"), [(200, "rejected"), (9000, "traded")])
def test_a_bot_sells_the_last_street_of_a_group_only_dearly(bot, cash, answer):
    game = start(3, cash={"Ada": 9500}, owners={16: "Ada", 18: "Ada", 19: "Ben"})
    play(game, Trade("Ben", get=[19], give_cash=cash))
    run_bots(game, [None, bot, None])
    assert kinds(game.events)[-1] == answer


def test_a_student_overrides_one_decision():
    class Spender(ml.Bot):
        def __init__(self):
            self.asked = []

        def buy(self, view, space):
            self.asked.append(space.name)
            return True

    game, bot = start(cash={"Ada": 0}, owners={39: "Ada"}), Spender()
    roll(game, 1, 2)
    run_bots(game, [bot, None])
    assert (game.history[1], game.deeds("Ada"), bot.asked[0]) == (
        Mortgage(39),
        (3, 39),
        "Baltic Avenue",
    )


def test_a_bot_that_always_proposes_does_so_once_a_turn():
    class Pest(ml.Bot):
        def propose(self, view):
            return Trade("Ben", get=["Boardwalk"], give_cash=1)

    game = start(rounds=3, owners={39: "Ben"})
    run_bots(game, [Pest, ml.Bot])
    assert kinds(game.events).count("rejected") == 3


@pytest.mark.parametrize(
    ("method", "body", "why"),
    [
        ("buy", lambda *_: 1 / 0, "raised ZeroDivisionError"),
        ("buy", lambda *_: None, "buy method returned nothing"),
        ("reserve", lambda *_: None, "reserve method returned nothing"),
        ("reserve", lambda *_: "200", "reserve method returned '200'"),
        ("choose", lambda *_: Bid(5), "chose Bid(amount=5), which is illegal. Bid is not a choice"),
        ("choose", lambda *_: None, "chose None"),
        ("choose", lambda *_: Build("Nowhere"), "No space or group is called 'Nowhere'"),
        ("choose", lambda *_: EnterDice(6, 6), "Only a person"),
        ("choose", lambda *_: Offer("Ben", "Ada", 100), "only for itself"),
    ],
)
def test_a_faulty_bot_is_named_with_the_position(method, body, why):
    game = start()
    roll(game, 1, 2)
    with pytest.raises(ml.StrategyError) as error:
        run_bots(game, [type("Wobbly", (ml.Bot,), {method: body}), None])
    for part in (why, "The bot Wobbly", "round 1", "seed 1", "Ada may buy Baltic Avenue"):
        assert part in str(error.value)
    assert len(game.history) == 1


def test_a_bot_that_never_ends_its_turn_is_stopped_and_named():
    class Looper(ml.Bot):
        def choose(self, view):
            return Trade("Ben", get=[39])

    with pytest.raises(
        ml.StrategyError, match=r"The bot Looper or Bot is going round in circles.*Trade"
    ):
        run_bots(start(owners={39: "Ben"}), [Looper, ml.Bot])


def test_the_built_in_bots_use_only_what_a_students_bot_can():
    games = Path(ml.__file__).parent / "games"
    for path in [games / "bots.py", games / "revised/bots.py", *games.glob("classic/bots/*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        reached = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        private = {name for name in reached if "._" in name.removeprefix("self.")}
        assert not {name for name in private if ".__" not in name}
        assert "classic.rules" not in ast.unparse(tree)


def test_a_bot_cannot_change_the_game_or_read_another_hand():
    game = start(rules=DECK, hands={"Ada": [1], "Ben": [2, -2]})
    view = game.view("Ada")
    for name, value in {"me": BEN, "cash": (0, 0), "owners": (), "round": 9}.items():
        with pytest.raises(AttributeError):
            setattr(view, name, value)
    with pytest.raises(TypeError):
        view.board.groups.pop("railroad")
    assert view.hand == (1,)
    for name in set(dir(view)) - {"memo", "rulebook", "events"}:
        if name[0] != "_":
            value = getattr(view, name)
            assert getattr(value, "__self__", view) is view
            assert value == [] or not isinstance(value, list | dict | set)


@pytest.mark.parametrize(
    ("base", "wrong", "right"),
    [
        (ml.Bot, "Buy", "buy"),
        (ml.Bot, "biy", "buy"),
        (ml.Bot, "reserv", "reserve"),
        (ml.StrongBot, "bidLimit", "bid_limit"),
        (ml.Bot, "playcard", "play_card"),
        (ml.RandomBot, "chose", "choose"),
        (SensibleBot, "accept", "accepts"),
    ],
)
def test_a_misspelt_decision_is_refused(base, wrong, right):
    bot = type("Mine", (base,), {wrong: lambda self, view: 0})
    with pytest.raises(ml.StrategyError, match=f"Mine has a method called {wrong},.* {right}\\?"):
        ml.tournament([bot, base], games=1)


def test_a_decision_that_does_not_exist_is_warned_of():
    class Mine(ml.Bot):
        def wants_it(self, view, space):
            return False

    with pytest.warns(UserWarning, match="wants_it, which the game never asks.*buy, bid_limit"):
        run_bots(start(), [Mine, None], steps=1)


@pytest.mark.filterwarnings("error")
def test_a_bots_own_helpers_are_left_alone():
    class Mine(ml.Bot):
        def buy(self, view, space):
            return any(self.builds(view) for _ in "ab")

        def builds(self, view):
            return True

        def report(self):
            return "fine"

    game = start(rounds=2)
    run_bots(game, [Mine, Mine])
    assert game.over


def test_playing_cards_with_no_deck_is_not_silent():
    class Sharp(ml.Bot):
        def play_card(self, view):
            return None

    bots = [ml.Bot(cards=ml.aim_for("orange")), ml.Bot("Ben", cards=ml.avoid("red")), ml.Bot]
    with pytest.warns(UserWarning, match=r"add rules=ml.Rules\(strategy_deck") as caught:
        played = ml.tournament(bots, games=3, seed=1)
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert "aim_for('orange')" in str(caught[0].message) and "Ben" in str(caught[1].message)
    assert played.outcomes == ml.tournament([ml.Bot] * 3, games=3, seed=1).outcomes
    with pytest.warns(UserWarning, match="no Strategy Cards"):
        run_bots(start(), [Sharp, None], steps=1)


@pytest.mark.parametrize("decision", ["reserve", "worth", "highest_bid", "wants_auction"])
def test_a_revised_decision_that_returns_nothing_is_named(decision):
    bot = type("Mine", (SensibleBot,), {decision: lambda *_: None})
    with pytest.raises(ml.StrategyError, match=f"{decision} method returned nothing"):
        ml.tournament([bot, SensibleBot], games=1, seed=1)
