import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.board import Card
from monolab.movement import Roll, Token, may_play, move, outcomes, released, with_cards

US, IN_JAIL = ml.Rules(), 40


@pytest.mark.parametrize(
    ("token", "roll", "after", "salaries"),
    [
        (Token(0), Roll(6, True), Token(6, 1), 0),
        (Token(6, 1), Roll(5, False), Token(11), 0),
        (Token(35), Roll(5, False), Token(0), 1),
        (Token(38, 2), Roll(4, True), Token(IN_JAIL), 0),
        (Token(26, 1), Roll(4, True), Token(IN_JAIL), 0),
        (Token(IN_JAIL), Roll(5, False), Token(IN_JAIL, 0, 1), 0),
        (Token(IN_JAIL, 0, 1), Roll(4, True), Token(14), 0),
        (Token(IN_JAIL, 0, 2), Roll(5, False), Token(15), 0),
        (Token(0), Roll(0, False), Token(0), 1),
        (Token(5), Roll(0, False), Token(5), 0),
    ],
)
def test_one_roll(token, roll, after, salaries):
    moved = move(US, token, roll)
    assert (moved.token, moved.salaries) == (after, salaries)


def test_doubles_after_the_fine_and_under_the_house_rule_roll_again():
    assert move(US, released(US, Token(IN_JAIL)), Roll(4, True)).token == Token(14, 1)
    house = ml.Rules(reroll_after_jail=True)
    assert move(house, Token(IN_JAIL), Roll(4, True)).token == Token(14, 1)


def test_any_card_cancels_doubles_and_no_total_is_negative():
    assert with_cards(Roll(4, True), [1, -1]) == Roll(4, False)
    assert with_cards(Roll(2, True), [-2, -1]) == Roll(0, False)
    assert with_cards(Roll(2, True), []) == Roll(2, True)


def test_in_jail_a_card_goes_only_on_doubles_or_the_third_try():
    assert not may_play(US, Token(IN_JAIL, 0, 1), Roll(5, False))
    assert may_play(US, Token(IN_JAIL), Roll(4, True))
    assert may_play(US, Token(IN_JAIL, 0, 2), Roll(5, False))


def test_back_three_draws_again_and_going_backwards_earns_nothing():
    assert move(US, Token(36), Card("move_back", steps=3)).deck == "community_chest"
    assert move(US, Token(2), Card("move_back", steps=3)).salaries == 0
    assert move(US, Token(1), Card("move_back", steps=1)).salaries == 0


def test_one_roll_can_earn_two_salaries_and_jail_keeps_the_first():
    ends = {(end.token.position, end.salaries) for end in outcomes(US, Token(39), Roll(3, False))}
    assert ends == {(2, 1), (0, 2), (IN_JAIL, 1)}


def test_every_lap_of_a_small_board_earns_a_salary():
    assert move(ml.Rules("teaching"), Token(7), Roll(17, False)).salaries == 3


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["us", "uk"]), st.integers(0, 40), st.integers(0, 30), st.booleans())
def test_a_rolls_outcomes_add_up_and_never_end_on_go_to_jail(board, position, total, doubles):
    ends = outcomes(ml.Rules(board), Token(position), Roll(total, doubles))
    assert sum(end.chance for end in ends) == 1
    assert all(end.token.position != 30 for end in ends)


def test_steering_plays_only_when_it_helps_and_tries_cards_in_order():
    def asked(roll, hand, position=10):
        return ml.Situation(position, roll, False, hand)

    aim, avoid = ml.aim_for("orange"), ml.avoid("orange")
    assert aim(asked(6, (-1, 2))) is None and aim(asked(3, (1, 2))) is None
    assert [aim(asked(7, hand)) for hand in [(-1, 1, 2), (-1, 2), (-2, 2)]] == [1, -1, 2]
    assert avoid(asked(7, (1,))) is None and avoid(asked(8, (-1, 1))) == -1
    assert ml.avoid("In Jail")(asked(5, (2,), position=25)) == 2
