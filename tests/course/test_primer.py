"""“How Monopoly works” shows what it says, by the game's own rules."""

from monolab.course import guided_page, how_monopoly_works
from monolab.course.primer import MOMENTS, Primer
from tests.publishing.notebooks import first

SHOWN = [
    "",
    "moved",
    "bought",
    "rent",
    "",
    "built",
    "moved",
    "jailed",
    "salary",
    "drew",
    "bankrupt",
]


def test_each_rule_happens_in_the_game_and_then_it_starts_again():
    primer = how_monopoly_works()
    for kind in SHOWN[1:]:
        game, before = primer.game, len(primer.game.events)
        primer.next.click()
        news = primer.game.events[before if primer.game is game else 0 :]
        assert not primer.error and (not kind or kind in [event.kind for event in news])
    assert len(SHOWN) == len(MOMENTS) and primer.game.winners == (0,)
    primer.next.click()
    assert primer.game.positions == (0, 0) and "1,500" in primer.rule.value


def test_a_lessons_first_step_offers_it():
    page = guided_page(1)
    page.extras.children[0].click()
    assert first(Primer, page.body)
    page.back.click()
    assert page.step == 0 and page.extras.layout.display is None
