"""A view holds nothing that its player may not know."""

import gc
import pickle
from functools import partial
from types import FunctionType, ModuleType

import pytest

import monolab as ml
from monolab.games import game_from_json
from monolab.games.bots import run_bots
from monolab.games.chance import Chance, derived_seed

SEED = 987_654_321
NAMES = ["Ada", "Ben", "Cy"]
GAMES = {
    "classic": lambda: ml.Game(NAMES, seed=SEED, rounds=12),
    "wild": lambda: ml.Game(NAMES, ml.Rules(extension="wild"), SEED, rounds=12),
    "full decks": lambda: ml.Game(
        NAMES, ml.Rules(strategy_deck=True), SEED, rounds=12, real_decks=False
    ),
    "revised": lambda: ml.RevisedGame(NAMES, seed=SEED, rounds=6),
}


def moments(name):
    game = GAMES[name]()
    while not game.over:
        yield game
        run_bots(game, [ml.RandomBot] * 3, steps=13)


def reachable(thing):
    """Every object that it holds, short of code."""
    found, waiting = {}, [thing]
    while waiting:
        part = waiting.pop()
        if id(part) not in found and not isinstance(part, type | ModuleType | FunctionType):
            found[id(part)] = part
            waiting += gc.get_referents(part)
    return list(found.values())


def holds_no_secret(view, game):
    parts = reachable(view)
    seeds = {part.seed for part in parts if isinstance(part, Chance)}
    positions = [part for part in parts if isinstance(part, type(game.position))]
    numbers = {part for part in parts if isinstance(part, int)}
    return seeds == {0} and SEED not in numbers and positions == [game.view(view.me).position]


@pytest.mark.parametrize("name", GAMES)
def test_games_that_differ_only_in_hidden_cards_and_seed_give_equal_views(name):
    for game in moments(name):
        for seat in range(3):
            view = game.view(seat)
            twin = view.sample(game.turn)
            assert twin.position != game.position and twin.view(seat) == view
            assert twin.table_view() == game.table_view() != view


def test_another_hand_changes_only_its_holders_view():
    def dealt(seed, hand):
        position = {"hands": {"Ada": [1], "Ben": hand}}
        return ml.Game(NAMES[:2], ml.Rules(strategy_deck=True), seed, position=position)

    one, other = dealt(1, [2, 2]), dealt(2, [-1, -2])
    assert one.view("Ada") == other.view("Ada") and one.view("Ben") != other.view("Ben")
    assert one.view("Ada").sample(0).to_json() == other.view("Ada").sample(0).to_json()


@pytest.mark.parametrize("name", GAMES)
def test_a_view_holds_no_secret_and_travels_as_json(name):
    run_bots(game := GAMES[name](), [ml.RandomBot] * 3, steps=150)
    view = game.view("Ben")
    assert holds_no_secret(view, game)
    assert game_from_json(view.sample(0).to_json()).view("Ben") == view
    assert str(SEED) not in view.sample(0).to_json()
    assert pickle.loads(pickle.dumps(view)) == view


def test_a_view_stays_as_it_was():
    view = (game := GAMES["classic"]()).view()
    game.play("roll")
    assert (view.positions, len(view.events), view.question) == ((0, 0, 0), 0, "roll")


@pytest.mark.parametrize("method", ["choose", "reserve", "develop", "play_card"])
@pytest.mark.parametrize("where", ["class", "instance"])
def test_whatever_a_student_overrides_gets_a_cut_view_and_plays_the_same(method, where):
    def own(bot, view):
        bot.checked += [holds_no_secret(view, game)] * (len(bot.checked) < 3)
        return getattr(ml.StrongBot, method)(bot, view)

    bot = type("Mine", (ml.StrongBot,), {method: own})() if where == "class" else ml.StrongBot()
    if where == "instance":
        setattr(bot, method, partial(own, bot))
    bot.checked = []
    start = {"owners": {"orange": "Ada"}, "hands": {"Ada": [1, 2]}}
    game = ml.Game(NAMES, ml.Rules(strategy_deck=True), SEED, rounds=10, position=start)
    usual = game.copy()
    run_bots(game, [bot, ml.Bot, ml.Bot])
    run_bots(usual, [ml.StrongBot, ml.Bot, ml.Bot])
    assert bot.checked and all(bot.checked) and game.history == usual.history


def test_a_view_is_up_to_date_however_a_method_reaches_it():
    class Roundabout(ml.Bot):
        def buy(self, view, space):
            self.turns.append((lambda: view.turn)())
            return True

        def propose(self, view):
            self.turns.append(locals()["view"].turn)

        def reserve(*arguments):
            arguments[0].turns.append(arguments[1].turn)
            return 0

        def leave_jail(self, view):
            return True

    class Turns(list):
        def append(self, turn):
            super().append(turn == game.turn)

    game, bot = GAMES["classic"](), Roundabout()
    bot.turns = Turns()
    run_bots(game, [bot, ml.Bot, ml.Bot], until_turn=60)
    assert len(bot.turns) > 20 and all(bot.turns)


def test_a_students_bot_is_given_no_secret_and_the_games_own_random_numbers():
    class Curious(ml.Bot):
        def buy(self, view, space):
            checked.append(holds_no_secret(view, game))
            assert view.random() == derived_seed(SEED, "bot", len(game.history), 1) / 2**53
            return True

    game, checked = GAMES["wild"](), []
    run_bots(game, [Curious, ml.Bot, ml.Bot], until_turn=10)
    assert checked and all(checked)
