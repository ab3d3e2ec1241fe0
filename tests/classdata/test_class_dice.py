"""The page on which a teacher pools lesson 2's rolls."""

from monolab.classwork.work.codes import rolls_code
from monolab.course.class_dice import ClassDice


def test_the_test_is_of_the_pool_and_goes_when_the_pool_changes():
    page = ClassDice()
    assert page.test.layout.display == "none"
    page.pool.chat.value = f"Ada {rolls_code([7] * 100, 1)}\nBen {rolls_code([2] * 100, 2)}"
    page.test.click()
    # Half are sevens and half are twos: 100²/(200/6) + 100²/(200/36) − 200.
    assert "1900" in page.verdict.value.replace(",", "") and page.error is None
    page.pool.chat.value += f"\nCy {rolls_code([8], 3)}"
    assert not page.verdict.value and page.test.layout.display != "none"
