"""Rolling on until the shares settle, against solving the chain."""

import pytest

import monolab as ml
from monolab.games.classic.view import plain_odds
from monolab.odds.settling import settled_shares
from tests.odds.test_best_play import ring
from tests.odds.test_loops import PAST_GO

USUAL = [ml.Rules(), ml.Rules("uk"), ml.Rules(reroll_after_jail=True), ml.Rules(PAST_GO)]


@pytest.mark.parametrize("rules", USUAL)
def test_the_usual_boards_settle_on_their_long_run(rules):
    solved = ml.landing_odds(rules, exact=False).floats
    assert settled_shares(rules) == pytest.approx([*solved], abs=1e-12)
    assert plain_odds(rules) == tuple(round(share, 9) for share in solved)


def test_bots_still_know_a_board_that_is_slow_to_settle():
    rules = ring(40, (2, 2))
    assert settled_shares(rules) is None
    assert plain_odds(rules) == pytest.approx([1 / 40] * 40)
