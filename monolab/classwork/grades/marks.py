"""Marking one submission again, from what was typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from monolab.classwork.grades.submissions import Submission
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import find_option
from monolab.classwork.marking.questions import Code, Exercise, Prediction, Question, Written
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.quizzes.attempts import Attempt
from monolab.classwork.quizzes.plan import QuizPlan, fingerprint
from monolab.classwork.work.codes import Answers
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import Record, Work
from monolab.errors import BadFileError

Assignment = Progress | QuizPlan

_SLIPS = {
    "rounded": "Right but for the rounding.",
    "percent": "A % sign too many or too few.",
    "above one": "A chance above 1.",
    "unreadable": "It cannot be read.",
}


@dataclass(frozen=True)
class Heading:
    """A column of the gradebook. `kind` is "marked", "optional", "written" or "prediction"."""

    label: str
    topic: str
    kind: str


@dataclass(frozen=True)
class Mark:
    """One student on one question. What a class code does not hold is None.

    `wrong` has each wrong answer, with the misconception that it shows, if that is known.
    """

    score: int | None = None
    tries: int | None = None
    hints: int | None = None
    solution_seen: bool | None = None
    answer: str = ""
    wrong: tuple[tuple[str, str], ...] = ()


def headings_of(assignment: Assignment) -> list[Heading]:
    if isinstance(assignment, QuizPlan):
        pairs = zip(assignment.questions_of(0), assignment.topics, strict=True)
        return [Heading(f"Q{n}", topic, _kind(q)) for n, (q, topic) in enumerate(pairs, 1)]
    return [
        Heading(assignment.label(q), as_text(as_html(q.question)), _kind(q))
        for q in (*assignment.exercises, *assignment.predictions)
    ]


def _kind(question: Question) -> str:
    if isinstance(question, Prediction):
        return "prediction"
    if isinstance(question, Written):
        return "written"
    return "optional" if getattr(question, "optional", False) else "marked"


def marks_of(assignment: Assignment, submission: Submission) -> list[Mark]:
    """A mark for each of the assignment's headings."""
    work = submission.work
    if isinstance(assignment, QuizPlan) and isinstance(work, Attempt):
        questions = assignment.questions_of(work.variant)
        if fingerprint(questions) != work.fingerprint or len(questions) != len(work.answers):
            raise BadFileError(
                f"{submission.source} was answered with other numbers than its name gives. Its "
                "name, or a question of the quiz, has been changed since."
            )
        return [_in_quiz(q, typed) for q, typed in zip(questions, work.answers, strict=True)]
    if isinstance(assignment, Progress) and isinstance(work, Record):
        marks = [_in_record(q, work.answers.get(q.key, Work())) for q in assignment.exercises]
        guesses = [q.wording(work.predictions.get(q.key, "")) for q in assignment.predictions]
        return marks + [Mark(answer=str(guess)) for guess in guesses]
    if isinstance(assignment, Progress) and isinstance(work, Answers):
        marks = [_in_code(q, work.result(q.key)) for q in assignment.exercises]
        told = [work.prediction(q.key, q.options) for q in assignment.predictions]
        return marks + [Mark(answer=guess or "") for guess in told]
    raise BadFileError(f"{submission.source} is damaged: it is neither a lesson's nor a quiz's.")


@lru_cache(maxsize=10_000)
def _verdict(question: Exercise, typed: str) -> Verdict:
    return question.mark(typed)


def _wording(question: Exercise, typed: str) -> str:
    return str(find_option(typed, getattr(question, "options", ())) or typed)


def _wrong(question: Exercise, tries: Sequence[str]) -> tuple[tuple[str, str], ...]:
    verdicts = {typed: _verdict(question, typed) for typed in tries}
    return tuple(
        (_wording(question, typed), v.message if v.kind == "mistake" else _SLIPS.get(v.kind, ""))
        for typed, v in verdicts.items()
        if not v.correct
    )


def _in_quiz(question: Exercise, typed: str) -> Mark:
    tries = [typed] if typed.strip() else []
    if isinstance(question, Written):
        return Mark(answer=typed)
    score = int(_verdict(question, typed).correct)
    return Mark(score, len(tries), 0, False, _wording(question, typed), _wrong(question, tries))


def _in_record(question: Exercise, work: Work) -> Mark:
    """An answer given after the solution was seen scores nothing. Students' code is never run."""
    if isinstance(question, Written):
        return Mark(answer=work.text)
    if isinstance(question, Code):
        score = int(work.solved and not work.solution_seen)
        return Mark(score, len(work.tries), work.hints, work.solution_seen, work.text)
    right = [n for n, typed in enumerate(work.tries, 1) if _verdict(question, typed).correct]
    tries = work.tries[: right[0]] if right else work.tries
    score, last = int(bool(right) and not work.solution_seen), "".join(tries[-1:])
    wrong = _wrong(question, tries)
    return Mark(score, len(tries), work.hints, work.solution_seen, _wording(question, last), wrong)


def _in_code(question: Exercise, result: str) -> Mark:
    if isinstance(question, Written):
        return Mark()
    tries = {"not tried": 0, "right first": 1}.get(result)
    return Mark(int(result.startswith("right")), tries, answer=result)
