"""The university notebook's answers, worked again in numpy from a model written apart."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np

from monolab.course import student_edition
from tests.odds import by_hand

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "university-markov-chains.ipynb"


def the_lesson():
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and "import " in source:
            exec(source, names)
    return names["lesson"]


def answers_by_hand():
    states = [(space, doubles, 0, ()) for space in range(40) if space != 30 for doubles in range(3)]
    states += [(40, 0, tries, ()) for tries in range(3)]
    rows = [by_hand.row(state, "us", "stay", (), 0, 0, 0, ()) for state in states]
    steps = np.array([[row.get(state, 0) for state in states] for row in rows])
    space, doubles = np.array([state[:2] for state in states]).T
    powers = [np.linalg.matrix_power(steps, count) for count in range(60)]
    shares = np.linalg.matrix_power(steps, 1024)[0]

    def visits_before(place):
        return np.linalg.inv(np.eye(len(states)) - steps * (space != place))

    mean = visits_before(39).sum(axis=1)
    rents = 950 * np.isin(space, (16, 18)) + 1000 * (space == 19)
    into_jail = shares * steps[:, states.index((40, 0, 0, ()))]
    return {
        "path": (steps[0] * (space == 4)) @ steps @ (space == 10),
        "return": 1 / shares[space == 24].sum(),
        "passage": visits_before(39)[0] @ (2 * mean - 1) - mean[0] ** 2,
        "visits": visits_before(40)[0] @ (rents > 0),
        "rent": sum(powers[:31])[0] @ rents,
        "reversal": into_jail[doubles == 2].sum() / into_jail.sum(),
        "mixing": sum(abs(power - shares).sum(axis=1).max() / 2 > 0.01 for power in powers),
    }


def test_each_question_accepts_an_answer_worked_apart():
    typed = {key: f"{answer:.6g}" for key, answer in answers_by_hand().items()}
    leave, enter = Fraction(3, 6), Fraction(3, 14)
    typed["fit"] = f"({enter} + ({leave}) * ({1 - leave - enter})^n) / ({leave + enter})"
    typed["lumping"] = "doubles"
    marks = {each.key: each.mark(typed[each.key]).correct for each in the_lesson().exercises}
    assert marks == dict.fromkeys(typed, True) and len(marks) == 9


def test_the_student_edition_gives_nothing_away():
    text = json.dumps(student_edition(NOTEBOOK))
    assert "problem sheet" in text
    assert not [secret for secret in ("solution=", "Kac", "geometric", "0.8716") if secret in text]


def test_the_code_in_hints_and_solutions_runs_and_gives_short_figures():
    names = {"rents": {"St. James Place": 950}}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and ("import " in source or "# Your working" in source):
            exec(source, names)
    checked = 0
    for exercise in names["lesson"].exercises[2:]:
        for code in re.findall(r"`([^`]*\([^`]*)`", f"{exercise.hints} {exercise.solution}"):
            if "start, target" not in code and (value := eval(code, names)) is not None:
                checked += 1
                assert not re.search(r"\d{25}", repr(value)), code
        assert len(exercise.answer_text) < 60
    assert checked > 10
