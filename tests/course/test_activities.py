"""What must hold for every activity: the log keeps it, damage is harmless, and it ends."""

import json
import random
from dataclasses import asdict

import ipywidgets
import pytest

from tests.course.answers import fresh

ACTIVITIES = [
    (1, "roll"),
    (1, "grid"),
    (1, "after_the_cards"),
    (2, "suspects"),
    (3, "roll"),
    (3, "given"),
    (4, "roll"),
    (5, "board"),
    (5, "park"),
    (6, "release"),
    (6, "spread"),
    (7, "play"),
    (8, "play"),
    (9, "play"),
    (9, "supply_map"),
    (10, "play"),
    (10, "dodge"),
    (11, "play"),
    (12, "turns"),
    (13, "play"),
]
every_activity = pytest.mark.parametrize(("number", "name"), ACTIVITIES)


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def on_show(activity):
    if worker := getattr(activity, "worker", None):
        worker.wait()
    return [getattr(part, "value", None) for part in parts(activity)]


def fiddle(activity, moves=8):
    """Use its controls at random, short of starting again."""
    dice = random.Random(1)
    controls = [
        part
        for part in parts(activity)
        if isinstance(part, ipywidgets.Button | ipywidgets.ToggleButton) or hasattr(part, "options")
        if part.description not in ("Start again", "New dice")
    ]
    for control in [controls[0], *dice.choices(controls, k=moves), *controls[1:2]]:
        if isinstance(control, ipywidgets.Button):
            control.click()
        elif isinstance(control, ipywidgets.ToggleButton):
            control.value = not control.value
        else:
            control.index = dice.randrange(1, min(3, len(control.options)))


@every_activity
def test_it_comes_back_in_a_cell_run_again_and_in_a_new_kernel(number, name, tmp_path):
    lesson, other = fresh(number), fresh(number)
    activity, waiting = getattr(lesson, name)(), getattr(other, name)()
    untouched = on_show(activity)
    fiddle(activity)
    lesson.save(tmp_path / "record.json")
    other.load(tmp_path / "record.json")
    assert on_show(getattr(lesson, name)()) == on_show(waiting) == on_show(activity) != untouched
    fiddle(waiting)


@every_activity
def test_a_damaged_state_starts_it_afresh_and_forges_nothing(number, name):
    lesson = fresh(number)
    activity = getattr(lesson, name)()
    fiddle(activity, 2)
    (key,), state = [e.key for e in lesson.work if e.kind == "state"], asdict(activity.state)
    for field in state:
        for damage in ("<img>", ["<img>"], [], [[9]], None, -1, 99):
            lesson.work.revise("state", key, json.dumps(state | {field: damage}))
            assert "<img>" not in str(on_show(activity))


@every_activity
def test_closing_it_lets_go_of_the_log(number, name):
    lesson = fresh(number)
    before = [*lesson.work._watchers]
    activity = getattr(lesson, name)()
    widgets = [*parts(activity)]
    assert lesson.work._watchers != before
    activity.close()
    assert lesson.work._watchers == before and not any(widget.comm for widget in widgets)


def test_the_grid_keeps_each_events_outcomes_and_checks_them():
    grid = fresh(1).grid()
    for pair in (1, 3), (2, 2), (3, 3):
        grid.cells[pair].value = True
    assert "3+3 does not belong" in grid.status.value
    grid.event.value = "total 12"
    assert not any(cell.value for cell in grid.cells.values())
    grid.event.value = "total 4"
    grid.cells[3, 3].value, grid.cells[3, 1].value = False, True
    assert "3/36 = 1/12" in grid.status.value


def test_a_table_is_marked_cell_by_cell_and_comes_back_half_done():
    lesson = fresh(11)
    view = lesson.exercise("table")
    for box, text in zip(view.answer.boxes, ["522", "0", "820"], strict=False):
        box.value = text
    view.check.click()
    assert "every blank" in view.status.value and not lesson.answer("table").tries
    view = lesson.exercise("table")
    for box, text in zip(view.answer.boxes[3:], ["820", "1,640", "1432", "820"], strict=True):
        box.value = text
    view.check.click()
    assert "6 of 7 right" in view.status.value and "Total, Threatens" in view.status.value
    view.answer.boxes[5].enter("522 + 820")
    assert lesson.earned("table")
