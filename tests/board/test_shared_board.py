import copy
import json
import operator
import pickle

import pytest

import monolab as ml

CHANGES = [
    lambda mapping: mapping.pop(next(iter(mapping))),
    lambda mapping: mapping.clear(),
    lambda mapping: mapping.popitem(),
    lambda mapping: mapping.update(a=1),
    lambda mapping: mapping.setdefault("a", 1),
    lambda mapping: operator.setitem(mapping, "a", 1),
    lambda mapping: operator.delitem(mapping, next(iter(mapping))),
    lambda mapping: operator.ior(mapping, {"a": 1}),
]


@pytest.mark.parametrize("name", ["groups", "decks", "colours"])
def test_no_part_of_a_board_can_be_changed(name):
    board = ml.Rules().board
    for twin in board, copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
        for change in CHANGES:
            with pytest.raises(TypeError, match="cannot be changed"):
                change(getattr(twin, name))
        with pytest.raises(AttributeError):
            setattr(twin, name, {})
        assert twin == board


def test_the_parts_still_behave_as_dicts():
    groups = ml.Rules().board.groups
    assert json.loads(json.dumps(groups))["railroad"] == [5, 15, 25, 35]
    assert groups.copy().pop("utility") == (12, 28)
