"""A student's record of one lesson: predictions, answers and real rolls. It is saved as JSON."""

import json
from dataclasses import asdict, dataclass, field

from monolab._checks import flag, fold, shown, whole
from monolab._files import decode
from monolab._toml import Table
from monolab.course.classdata.codes import answers_code, new_student
from monolab.errors import BadFileError, TooLargeError
from monolab.rules import Rules

FORMAT, VERSION = "monolab record", 1
MAX_BYTES = 1_000_000
MAX_TRIES = 50
MAX_TEXT = 100
MAX_ROLLS = 5000


def kept(typed: str) -> str:
    """Typed text as a record keeps it."""
    return " ".join("".join(c if c.isprintable() else " " for c in typed)[:MAX_TEXT].split())


@dataclass
class Work:
    """What a student has done on one exercise."""

    tries: list[str] = field(default_factory=list)
    solved: bool = False
    hints: int = 0
    solution_seen: bool = False

    def add_try(self, typed: str, correct: bool) -> None:
        """Note an attempt. A repeat, or one made after the exercise was solved, does not count."""
        if not self.solved and (correct or self.tries[-1:] != [kept(typed)]):
            self.tries = [*self.tries[: MAX_TRIES - 1], kept(typed)]
            self.solved = correct

    @property
    def result(self) -> str:
        """The result, in the words that class codes use."""
        if not self.solved:
            return "wrong" if self.tries else "not tried"
        return "right first" if len(self.tries) == 1 and not self.solution_seen else "right later"


@dataclass
class Record:
    """One student's work on one lesson. It holds no name: `student` is a random number."""

    lesson: int
    student: int = field(default_factory=new_student)
    predictions: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Work] = field(default_factory=dict)
    rolls: list[int] = field(default_factory=list)

    def work(self, key: str) -> Work:
        return self.answers.setdefault(key, Work())

    @property
    def code(self) -> str:
        """The class code for the predictions and results so far."""
        results = {key: work.result for key, work in self.answers.items()}
        return answers_code(self.lesson, self.predictions, results, self.student)

    def take_in(self, earlier: "Record") -> None:
        """Add a loaded record. Its predictions came first, so they stand. No progress is lost."""
        self.student = earlier.student
        self.predictions |= earlier.predictions
        self.rolls = self.rolls or earlier.rolls
        for key, old in earlier.answers.items():
            new = self.work(key)
            new.hints = max(old.hints, new.hints)
            new.solution_seen = old.solution_seen or (new.solution_seen and not old.solved)
            if old.solved:
                new.tries, new.solved = old.tries, True
            elif new.tries[: len(old.tries)] != old.tries:
                new.tries = (old.tries + new.tries)[-MAX_TRIES:]

    def to_json(self) -> str:
        """The record in plain ASCII, which survives being saved again in any encoding."""
        data = {
            "format": FORMAT,
            "version": VERSION,
            "lesson": self.lesson,
            "student": self.student,
            "predictions": [{"question": k, "guess": v} for k, v in self.predictions.items()],
            "answers": [
                {"question": key} | asdict(work)
                for key, work in self.answers.items()
                if work != Work()
            ],
            "rolls": self.rolls,
        }
        return json.dumps(data, indent=1) + "\n"


def record_from(content: bytes, source: str) -> Record:
    """The record in the content of a file. `source` names it in errors."""
    top = Table(_parse(content, source), source)
    if fold(str(top.value("format", ""))) != FORMAT:
        top.fail("this is not a lesson record. Choose the file that you downloaded from a lesson.")
    top.version(VERSION)
    top.allow("format", "version", "lesson", "student", "predictions", "answers", "rolls")
    record = Record(top.number("lesson", least=1, most=999), top.number("student", most=2**30))
    for entry in top.tables("predictions", "prediction"):
        entry.allow("question", "guess")
        record.predictions[_new_key(entry, record.predictions)] = entry.text("guess", most=MAX_TEXT)
    for entry in top.tables("answers", "answer"):
        entry.allow("question", *asdict(Work()))
        record.answers[_new_key(entry, record.answers)] = _work(entry)
    with top.located():
        top_total = sum(Rules().dice)
        record.rolls = [whole("A roll", n, 2, top_total) for n in _list(top, "rolls", MAX_ROLLS)]
    return record


def _parse(content: bytes, source: str) -> object:
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{source} is larger than the limit of {MAX_BYTES:,} bytes.")
    try:
        return json.loads(decode(content, source).replace("\u00a0", " "))
    except (ValueError, RecursionError):
        raise BadFileError(
            f"{source} is damaged, or is not a lesson record. Choose the file that you downloaded "
            "from the lesson."
        ) from None


def _new_key(entry: Table, seen: dict) -> str:
    key = entry.text("question").lower()
    if key in seen:
        entry.fail(f"the question {key!r} comes twice. Remove one.")
    return key


def _list(table: Table, key: str, most: int) -> list:
    items = table.value(key)
    if not isinstance(items, list) or len(items) > most:
        table.fail(f"{key} must be a list of at most {most:,} items, not {shown(items)}.")
    return items


def _work(entry: Table) -> Work:
    tries = _list(entry, "tries", MAX_TRIES)
    if not all(isinstance(typed, str) for typed in tries):
        entry.fail('each of the tries must be text in "quotation marks".')
    with entry.located():
        solved, seen = (flag(key, entry.value(key)) for key in ("solved", "solution_seen"))
    if solved and not tries:
        entry.fail("the exercise is marked as solved, but has no tries.")
    return Work([*map(kept, tries)], solved, entry.number("hints", most=99), seen)
