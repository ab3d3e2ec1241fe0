"""Tournaments, here and on executors."""

import multiprocessing
import sys
import types
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import monolab as ml
from monolab.games.batches import in_batches
from monolab.games.bots import run_bots
from monolab.games.standings import GameResult, Standings


def notebook_bot():
    """A class that, like one from a notebook, no worker can import."""
    cell = """
class Moody(ml.Bot):
    bought = 0
    def buy(self, view, space):
        self.bought += 1
        return self.bought < 4 or view.random() < 0.5
"""
    names = {"ml": ml, "__name__": "__main__"}
    exec(cell, names)
    return names["Moody"]


def short(bots=None, **options):
    bots = bots or [notebook_bot(), ml.RandomBot(), ml.StrongBot()]
    return ml.tournament(bots, 12, 7, ml.Rules(extension="restore"), rounds=25, **options)


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        yield executor


def test_seats_rotate_and_any_game_can_be_replayed_from_its_seed():
    bots = [ml.Bot(), ml.RandomBot(), ml.StrongBot()]
    result = short(bots)
    assert set(Counter(pair for o in result.outcomes for pair in enumerate(o.order)).values()) == {
        4
    }
    assert sum(rate.wins for rate in result.values()) == pytest.approx(12)
    assert result.hit_round_limit == result.lengths.count(25) > 0
    last = result.outcomes[-1]
    game = ml.Game(["A", "B", "C"], ml.Rules(extension="restore"), last.seed, rounds=25)
    run_bots(game, [bots[n] for n in last.order])
    assert (game.winners, game.turn) == (last.winning_seats, last.turns)


@pytest.mark.parametrize("wins", [0, 7, 20])
def test_the_interval_is_wilsons(wins):
    from scipy.stats import binomtest

    outcomes = [GameResult(n, (0, 1), (int(n >= wins),), 9, 18, False) for n in range(20)]
    expected = binomtest(wins, 20).proportion_ci(method="wilson")
    assert Standings(["a", "b"], outcomes, 1, "x")["a"][1:] == pytest.approx((wins / 20, *expected))


def test_a_tie_splits_the_win():
    result = Standings(["a", "b"], [GameResult(1, (1, 0), (0, 1), 9, 18, True)], 1, "x")
    assert (result["a"].wins, result.by_seat[1].wins) == (0.5, 0.5)


def test_display_and_progress(capsys):
    result = short([ml.Bot("<b>"), ml.Bot("<B>")], progress=True)
    assert "0/12" in capsys.readouterr().err
    assert list(result) == ["<b> (1)", "<B> (2)"]
    assert "&lt;b&gt; (1)" in result._repr_html_()
    assert "Estimated from 12 simulated games" in repr(result)
    assert "hit the round limit" in repr(result)


def test_threads_and_processes_give_the_same_results(pool):
    with ThreadPoolExecutor(3) as threads:
        assert short(executor=threads).outcomes == short(executor=pool).outcomes == short().outcomes


def test_a_dask_cluster_gives_the_same_results():
    from dask.distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=quiet, **local) as cluster,
        Client(cluster) as client,
    ):
        assert short(executor=client.get_executor()).outcomes == short().outcomes


def test_a_bots_error_comes_back_from_a_worker(pool):
    class Wobbly(ml.Bot):
        def buy(self, view, space):
            return space.colour

    with pytest.raises(ml.StrategyError, match=r"Wobbly, .* has no 'colour'.*may buy"):
        short([Wobbly, ml.Bot], executor=pool)


def test_a_bot_that_cannot_be_sent_fails_with_the_fix(pool):
    bot = ml.Bot()
    bot.moves = (move for move in ())
    with pytest.raises(ml.StrategyError, match="cannot be sent to a worker"):
        list(in_batches(print, bot, 1, pool))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"bots": ml.Bot()}, "must be a list"),
        ({"bots": [ml.Bot()]}, "2 to 8 players"),
        ({"bots": [ml.Bot(), "strong"]}, "is not a bot"),
        ({"games": 10**7}, "at most 1,000,000"),
        ({"executor": 4}, "must be an Executor"),
        ({"round": 5}, "Did you mean 'rounds'"),
        ({"game": "classic"}, "ml.Game or ml.RevisedGame"),
        ({"game": ml.RevisedGame}, "plays the classic game"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(arguments, why):
    with pytest.raises(ml.BadValueError, match=why):
        ml.tournament(**{"bots": [ml.Bot, ml.Bot], **arguments})


def test_each_bot_plays_its_own_side_of_a_position():
    won = {"owners": {"orange": 0, "red": 0}, "houses": {"orange": 4, "red": 4}, "cash": {1: 100}}
    result = ml.tournament([ml.Bot("Rich"), ml.Bot("Poor")], 20, 1, position=won)
    assert result["Rich"].rate == result.by_seat[0].rate > 0.9
    assert "keeps its seat" in repr(result) and "from a position of your own" in repr(result)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "of the classic game, at most"),
        ({"rules": ml.Rules(extension="wild")}, "the Strategy Deck game with extension='wild'"),
        ({"rules": ml.Rules(auctions=False), "deal": 2}, "with auctions=False and deal=2"),
        ({"rules": ml.Rules("teaching")}, f"on the board {ml.Rules('teaching').board.name!r}"),
        ({"game": ml.RevisedGame}, "of Monopoly Revised, at most 2 rounds"),
    ],
)
def test_the_printout_names_the_variant(options, name):
    assert name in repr(ml.tournament([ml.RandomBot] * 2, 1, 1, rounds=2, **options))


SAVER = """
LIMIT = {limit}
class Saver(ml.Bot):
    asked = 0
    def buy(self, view, space):
        type(self).asked += 1
        return view.my_cash {sign} LIMIT
"""


@pytest.mark.parametrize("module", ["__main__", "my_bots"])
@pytest.mark.parametrize("change", [{"limit": 9000, "sign": ">"}, {"limit": 0, "sign": "<"}])
def test_a_reused_pool_never_plays_an_old_definition(monkeypatch, module, change):
    notebook = types.ModuleType(module)
    notebook.ml, notebook.__file__ = ml, f"{module}.py"
    monkeypatch.setitem(sys.modules, module, notebook)

    def play(executor=None):
        return ml.tournament([notebook.Saver, ml.Bot], 4, 1, None, executor, rounds=20).outcomes

    exec(SAVER.format(limit=0, sign=">"), vars(notebook))
    before = play()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as kept:
        assert play(kept) == play(kept) == before
        exec(SAVER.format(**change), vars(notebook))
        assert play(kept) == play() != before
