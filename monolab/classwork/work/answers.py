"""What the entries of a lesson's log come to.

| Kind             | Its value                                                          |
|------------------|--------------------------------------------------------------------|
| `prediction`     | What was typed, or an option's key. The first one stands.          |
| `right`, `wrong` | A try, likewise, by how it was marked then. A teacher marks again. |
| `hint`           | The number of the hint                                             |
| `solution`       | Nothing: the solution was shown                                    |
| `draft`          | What stands in a box, or a student's code. It is revised.          |
| `state`          | An activity's state, as JSON. It is revised.                       |
"""

import re
from typing import NamedTuple

from monolab.classwork.work.work import Work

PLACE = "page"
"""The key of the state that says which step of a guided page is on show."""
ROLLS = "my rolls"
"""The key of the draft that holds the totals of a student's real dice."""
SIMULATED_ROLLS = "simulated"
"""The kind of an entry which says that some of those totals came from the computer."""
MAX_ROLLS = 5000

_TOTALS = {str(total): total for total in range(2, 13)}


class Answer(NamedTuple):
    """What a student has done on one exercise, up to their first right try."""

    tries: tuple[str, ...] = ()
    solved: bool = False
    hints: int = 0
    solution_seen: bool = False
    text: str = ""
    """Their explanation, their code, or whatever stands in the box."""

    @property
    def is_done(self) -> bool:
        return self.solved or self.solution_seen


def answer_to(work: Work, key: str) -> Answer:
    """Where an exercise stands."""
    right = work.at("right", key)[:1]
    wrong, hints, solutions = (
        [entry for entry in work.at(kind, key) if not right or entry < right[0]]
        for kind in ("wrong", "hint", "solution")
    )
    tries = tuple(entry.value for entry in (*wrong, *right))
    text = work.latest("draft", key) or ""
    return Answer(tries, bool(right), len({hint.value for hint in hints}), bool(solutions), text)


def first_tries(work: Work) -> list[bool]:
    """For each exercise that was tried or given up on, whether it was right first time."""
    first: dict[str, bool] = {}
    for entry in work:
        if entry.kind in ("right", "wrong", "solution"):
            first.setdefault(entry.key, entry.kind == "right")
    return [*first.values()]


def guess_at(work: Work, key: str) -> str | None:
    """The prediction that the student committed to, if they have."""
    return next((entry.value for entry in work.at("prediction", key)), None)


def roll_words(typed: str) -> list[str]:
    """Typed totals, parted by spaces or commas. A last "1" is the start of 10, 11 or 12.

    >>> roll_words("7, 12 x 1")
    ['7', '12', 'x']
    """
    return re.findall(r"[^\s,;.]+", re.sub(r"(?<![^\s,;.])1\Z", "", typed))


def rolls_of(work: Work) -> list[int]:
    """The student's real rolls. A word that is no total is left out until they mend it."""
    words = roll_words(work.latest("draft", ROLLS) or "")
    return [_TOTALS[word] for word in words if word in _TOTALS][:MAX_ROLLS]
