"""A student's record of one lesson: predictions, answers, real rolls and activities."""

import json
from dataclasses import asdict, dataclass, field

from monolab._files import safe_stem
from monolab.classwork.marking.options import normalized
from monolab.classwork.work.codes import answers_code, new_student

FORMAT, VERSION = "monolab record", 2
MAX_BYTES = 1_000_000
MAX_TRIES = 50
MAX_ROLLS = 5000
MAX_NAME = 60
FIRST_OWN = 1000
"""The course's lessons have numbers below this. A teacher's own get one from their key."""


@dataclass
class Work:
    """What a student has done on one exercise. A try at a choice is the option's key."""

    tries: list[str] = field(default_factory=list)
    solved: bool = False
    hints: int = 0
    solution_seen: bool = False
    text: str = ""
    """Their explanation, their code, or what stands in the box and has not been checked."""

    def add_try(self, typed: str, correct: bool) -> None:
        """Note an attempt. A repeat, or one made after the exercise was solved, does not count."""
        if not self.solved and (correct or self.tries[-1:] != [normalized(typed)]):
            self.tries = [*self.tries[: MAX_TRIES - 1], normalized(typed)]
            self.solved = correct

    @property
    def result(self) -> str:
        """The result, in the words that class codes use."""
        if not self.solved:
            return "wrong" if self.tries else "not tried"
        return "right first" if len(self.tries) == 1 and not self.solution_seen else "right later"

    def take_in(self, earlier: "Work") -> None:
        """Add earlier work on the same exercise."""
        self.hints = max(earlier.hints, self.hints)
        self.solution_seen = earlier.solution_seen or (self.solution_seen and not earlier.solved)
        if earlier.solved and not (self.solved and self.tries == earlier.tries):
            self.tries, self.solved, self.text = earlier.tries, True, earlier.text or self.text
            return
        self.text = self.text or earlier.text
        if self.tries[: len(earlier.tries)] != earlier.tries:
            since = [typed for typed in self.tries if typed not in earlier.tries]
            self.tries = (earlier.tries + since)[-MAX_TRIES:]


@dataclass(frozen=True)
class Activity:
    """Where an activity stands, as JSON, and how many changes brought it there."""

    state: str
    changes: int


@dataclass
class Record:
    """One student's work on one lesson. `student` is a random number, and `name` is optional.

    A prediction is what was typed, or the key of the option chosen.
    """

    lesson: int
    student: int = field(default_factory=new_student)
    predictions: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Work] = field(default_factory=dict)
    rolls: list[int] = field(default_factory=list)
    activities: dict[str, Activity] = field(default_factory=dict)
    name: str = ""
    title: str = ""

    def work(self, key: str) -> Work:
        return self.answers.setdefault(key, Work())

    @property
    def has_work(self) -> bool:
        """Whether anything has been done, other than giving a name."""
        answered = any(work != Work() for work in self.answers.values())
        return bool(answered or self.predictions or self.rolls or self.activities)

    @property
    def code(self) -> str:
        """The class code for the predictions and results so far. It holds no name."""
        results = {key: work.result for key, work in self.answers.items() if work.tries}
        return answers_code(self.lesson, self.predictions, results, self.student)

    @property
    def file_name(self) -> str:
        """A name for the record's file, safe on any system.

        >>> Record(2, name="Zoë O'Neil/..").file_name, Record(2345, title="Two dice?").file_name
        ('monolab-lesson-02-Zoë-O-Neil.json', 'monolab-Two-dice.json')
        """
        lesson = f"lesson {self.lesson:02}" if self.lesson < FIRST_OWN else self.title[:20]
        return safe_stem(f"monolab {lesson} {self.name[:40]}") + ".json"

    def become(self, other: "Record") -> None:
        """Hold another record's contents in place of these."""
        vars(self).update(vars(other))

    def take_in(self, earlier: "Record") -> None:
        """Add the same student's earlier work. Its predictions came first, so they stand.

        Rolls made under another number are added on. Of two copies of one series of rolls, or of
        one activity, the one that has gone further is kept.
        """
        if earlier.student == self.student:
            self.rolls = max(self.rolls, earlier.rolls, key=len)
        else:
            self.rolls = (earlier.rolls + self.rolls)[:MAX_ROLLS]
        self.student, self.name = earlier.student, self.name or earlier.name
        self.predictions |= earlier.predictions
        for key, work in earlier.answers.items():
            self.work(key).take_in(work)
        for name, activity in earlier.activities.items():
            if name not in self.activities or activity.changes > self.activities[name].changes:
                self.activities[name] = activity

    def to_json(self) -> str:
        """The record in plain ASCII, which survives being saved again in any encoding."""
        data = {
            "format": FORMAT,
            "version": VERSION,
            "lesson": self.lesson,
            "title": self.title,
            "student": self.student,
            "name": self.name,
            "predictions": [{"question": k, "guess": v} for k, v in self.predictions.items()],
            "answers": [
                {"question": key} | asdict(work)
                for key, work in self.answers.items()
                if work != Work()
            ],
            "rolls": self.rolls,
            "activities": [
                {"activity": name} | asdict(activity) for name, activity in self.activities.items()
            ],
        }
        return json.dumps(data, indent=1) + "\n"
