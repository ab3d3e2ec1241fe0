"""The picture of the table."""

from pathlib import Path

import pytest

import monolab as ml
from monolab.drawing.board.revised_table import paint_table
from monolab.drawing.primitives.painter import Rect, Text
from monolab.games.bots import RandomBot, run_bots
from monolab.games.revised import Bid, SensibleBot, load_settings
from monolab.games.revised.table import table_of
from tests.games.revised.positions import NAMES, RULES, auction, give, new_game, roll

OWN = load_settings(Path(__file__).parents[2] / "samples" / "revised-settings-v1.toml")


def test_the_table_shows_the_whole_position():
    game = new_game()
    give(game, 1, "Gold Mine", debt=2000)
    roll(game, income=[3], effect="Building grant")
    auction(game, "Cinema")
    game.play(Bid(200))
    painted = " ".join(paint_table(table_of(game)).texts)
    for words in (
        *("$4,000 of $6,000", "×1.00", "Building grant", "Ada leads with $200", "to bid"),
        "Improvements cost 50% of the usual price, up to Cy's turn in round 1",
        *("Ben −1,600 pts Debt $2,000 Limit $900 In jail for debt", "Gold Mine $240 on a 1"),
    ):
        assert words in painted
    assert "Ben owes $2,000 with a limit of $900, is in jail" in game.picture().alt


@pytest.mark.parametrize(("count", "rules"), [(2, RULES), (6, RULES), (3, OWN)])
def test_everything_stays_on_the_table_through_a_game(count, rules):
    game = ml.RevisedGame(["W" * 40, *NAMES[1:count]], rules, seed=3)
    while not game.over:
        run_bots(game, [RandomBot, *[SensibleBot] * (count - 1)], steps=11)
        frame = paint_table(table_of(game))
        for mark in frame.marks:
            if isinstance(mark, Rect | Text):
                x, y = mark.at if isinstance(mark, Text) else mark.box.at(1, 1)
                assert 0 <= x <= frame.size[0] and 0 <= y <= frame.size[1]
    assert "The bank is empty" in frame.texts
