"""Dice that remember their throws, so that a student's simulation is marked on what it counts.

Doubles and sevens have the same chance, so no test of the count's size could tell them apart.
"""

import random
from collections.abc import Callable
from typing import Any

from monolab.course.activities.dice import FACES, doubles, total_of

_ROLLS = (600, 250)


class WatchedDice(random.Random):
    """Every way of throwing a die goes through `random`, which notes the face."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.faces: list[int] = []

    def random(self) -> float:
        share = super().random()
        self.faces.append(FACES[int(share * len(FACES))])
        return share

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return int(self.choice(range(start) if stop is None else range(start, stop, step)))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)


def observe_doubles(simulation: Callable[[random.Random, int], Any]) -> dict[str, object]:
    """How many dice a simulation throws, and what it counts."""
    found: dict[str, object] = {}
    meanings = set()
    for rolls in _ROLLS:
        dice = WatchedDice(rolls)
        result = simulation(dice, rolls)
        found[f"Dice thrown in {rolls} rolls"] = len(dice.faces)
        meanings.add(_meaning(result, dice.faces))
    found["What it returns"] = meanings.pop() if len(meanings) == 1 else "something else"
    return found


def _meaning(result: object, faces: list[int]) -> str:
    """The dice may be thrown in pairs, or all the red ones first."""
    rolls = len(faces) // 2
    if not rolls:
        return "something else"
    for reds, blues in (faces[::2], faces[1::2]), (faces[:rolls], faces[rolls:]):
        matches = sum(map(doubles, reds, blues))
        known = {
            "the number of doubles": matches,
            "the share of doubles": matches / rolls,
            "the number of sevens": sum(map(total_of(7), reds, blues)),
        }
        for meaning, value in known.items():
            if result == value:
                return meaning
    return "something else"
