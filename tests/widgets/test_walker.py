import numpy as np
import pytest

import monolab as ml
from monolab.odds.simulation.one_token import OneToken
from tests.drawing.boards import starter

AIM = ml.aim_for("orange")
MODELS = {
    "classic": {},
    "stay, supply, counters": {"jail": "stay", "strategy": AIM, "supply": 0.7, "countered": 0.4},
    "real hand": {"rules": ml.Rules("uk", hand_limit=1), "strategy": AIM},
    "small board": {"rules": ml.Rules(starter(), hand_limit=2), "strategy": ml.aim_for("sport")},
}


def strays(walker, odds):
    """The largest gap between tally and odds, in standard errors of independent rolls."""
    expected = np.array(odds.floats) * walker.rolls
    return np.max(np.abs(walker.tally - expected) / np.sqrt(expected + 1e-9))


@pytest.mark.parametrize("options", MODELS.values(), ids=MODELS)
def test_tallies_approach_the_odds_by_hand_and_in_bulk(options):
    odds = ml.landing_odds(**options, exact=False)
    walker = OneToken(odds, seed=1)
    assert strays(walker.after(60_000), odds) < 4
    assert walker.rolls == 0
    for _ in range(6_000):
        walker.play(walker.throw().advice)
        assert len(walker.hand) <= (odds.rules.hand_limit or 0)
    assert strays(walker, odds) < 4 and walker.departures == 0


def test_a_card_moves_the_token_where_it_promised():
    walker = OneToken(ml.landing_odds(ml.Rules("teaching"), strategy=AIM, supply=1), seed=2)
    for card in (-2, -1, 0, 1, 2) * 4:
        start, throw = walker.token.position, walker.throw()
        walker.play(card)
        assert walker.token.position == throw.stops[card] == (start + sum(throw.dice) + card) % 8
        assert (
            walker.story[-1]
            == f"You land on {ml.Rules('teaching').board.names[throw.stops[card]]}."
        )
    assert walker.departures > 0


def test_dice_on_the_table_count_once_and_cannot_be_thrown_again():
    walker = OneToken(ml.landing_odds(), seed=1)
    with pytest.raises(ml.IllegalActionError):
        walker.play(0)
    walker.throw()
    for illegal in (walker.throw, lambda: walker.play(1)):
        with pytest.raises(ml.IllegalActionError):
            illegal()
    assert walker.after(10).rolls == 10 and walker.after(10).tally == walker.after(10).tally
