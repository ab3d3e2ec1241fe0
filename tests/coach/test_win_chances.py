from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest

import monolab as ml
from monolab.coach import win_chances_steps
from monolab.games.revised import NeverBidsBot
from tests.coach import endgames
from tests.coach.games import DECK, NAMES, played, two


def test_the_simplest_endgame_can_be_counted_by_hand():
    # Ben leads by 30, so loses only if two coins marked 1 and 2 take him 3 to the Toll Gate. After
    # doubles he can reach it only by way of Go, whose salary pays the toll.
    assert endgames.exact_chance(endgames.ENDGAMES["last turn"]()) == Fraction(1, 2)


@pytest.mark.parametrize("name", endgames.ENDGAMES)
def test_intervals_cover_the_exact_chance(name):
    assert endgames.coverage(endgames.ENDGAMES[name](), runs=30, games=40) >= 26 / 30


def test_intervals_narrow_as_it_runs():
    steps = list(win_chances_steps(two(rounds=1), games=320))
    widths = [high - low for low, high in (step.interval("Ada") for step in steps)]
    assert widths[-1] < widths[0] / 3
    assert [step.progress for step in steps] == [step.games / 320 for step in steps]
    assert steps[-1].progress == 1


def test_only_the_hand_of_seen_by_matters():
    def chances(seen_by, ada, ben, seed):
        hotels = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}, "cash": {"Ada": 900, 1: 0}}
        hands = {"Ada": [ada], "Ben": [ben]}
        game = two(DECK, (4, 5), seed, 2, tokens={"Ada": 10}, hands=hands, **hotels)
        return str(ml.win_chances(game, seen_by, games=40))

    assert chances(None, 1, 2, seed=1) == chances(None, -1, -2, seed=2)
    assert chances("Ada", 1, 2, seed=1) == chances("Ada", 1, -2, seed=2)
    assert "Ada can see" in chances("Ada", 1, 2, seed=1)


def test_a_known_card_changes_the_chance():
    def chance(card):
        hotels = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}}
        cash, hands = {"Ada": 3000, "Ben": 500}, {"Ada": [card]}
        game = two(DECK, (4, 5), rounds=1, tokens={"Ada": 10}, cash=cash, hands=hands, **hotels)
        return ml.win_chances(game, "Ada", games=20)["Ada"]

    assert chance(1) > 0.9 > 0.1 > chance(-1)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_changes_nothing(pool):
    game = two(DECK, rounds=3)
    with pool(1) as executor:
        assert ml.win_chances(game, games=40, executor=executor) == ml.win_chances(game, games=40)


def test_revised_games_and_the_bots_assumed():
    game = ml.RevisedGame(NAMES[:2], seed=1)
    before = game.to_json()
    found = ml.win_chances(game, "Ben", games=6, bots=[NeverBidsBot, ml.RandomBot()])
    assert sum(found.values()) == pytest.approx(1) and game.to_json() == before
    assert "NeverBidsBot for Ada and RandomBot for Ben" in str(found)
    assert ml.win_chances(game, games=1).bots == ("SensibleBot", "SensibleBot")


def test_a_game_that_would_never_end_is_cut_short_and_says_so():
    class Miser(ml.Bot):
        def reserve(self, view):
            return 10**9

    assert "2 games had not ended after 200" in str(ml.win_chances(two(), games=2, bots=Miser))


def test_a_finished_game_is_certain():
    game = played([ml.Bot(), ml.Bot()], rounds=2, deal=3)
    assert ml.win_chances(game).interval(game.winners[0]) == (1, 1)


def test_shows_progress(capsys):
    ml.win_chances(two(rounds=1), games=20, progress=True)
    assert "%|" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "at least 1"),
        ({"games": 10**9}, "at most"),
        ({"seen_by": "Adda"}, "Did you mean 'Ada'"),
        ({"bots": [ml.Bot()]}, "each of the 2 players"),
        ({"bots": "expert"}, "not a bot"),
        ({"bots": NeverBidsBot}, "revised"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(options, words):
    with pytest.raises(ml.MonolabError, match=words):
        win_chances_steps(two(), **options)
