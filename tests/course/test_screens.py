"""A student has something to do on at least every other screen, and a box for each reason."""

import pytest

from monolab.course import lessons
from tests.course.screens import faults, screens


@pytest.mark.parametrize("number", lessons.numbers(), ids="lesson{:02}".format)
def test_no_two_screens_in_a_row_are_idle_and_every_why_has_a_box(number):
    found = faults(screens(number))
    assert not found, "\n".join(found)
