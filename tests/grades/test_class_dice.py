"""The page on which a teacher pools lesson 2's rolls."""

from monolab.course.class_dice import ClassDice
from tests.grades.students import rolls_code


def test_the_test_is_of_the_pool_and_goes_when_the_pool_changes():
    page = ClassDice()
    assert page.test.layout.display == "none"
    page.pool.inbox.chat.value = f"Ada {rolls_code([7] * 100)}\nBen {rolls_code([2] * 100)}"
    page.test.click()
    # Half are sevens and half are twos: 100²/(200/6) + 100²/(200/36) − 200.
    (test,) = page.verdict.children
    assert "1900" in test.result().html(in_widget=True).replace(",", "") and page.error is None
    page.pool.inbox.chat.value += f"\nCy {rolls_code([8])}"
    assert not page.verdict.children and page.test.layout.display != "none"
