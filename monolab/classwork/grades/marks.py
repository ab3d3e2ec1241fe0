"""Marking one student's work again, from what they typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from monolab._display import listed
from monolab.classwork.grades import earlier_codes
from monolab.classwork.grades.standards import spelt, standards_of_lesson
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import find_option, normalized
from monolab.classwork.marking.questions import Code, Exercise, Prediction, Question, Written
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.quizzes.attempts import UNFINISHED, attempts_in, counted_attempt
from monolab.classwork.quizzes.homework import Homework, Part
from monolab.classwork.quizzes.plan import QuizPlan, numbered
from monolab.classwork.work.answers import answer_to, guess_at
from monolab.classwork.work.earlier_records import is_earlier
from monolab.classwork.work.progress import FIRST_OWN, Progress, is_by_elimination
from monolab.classwork.work.work import Work
from monolab.errors import BadFileError

Assignment = Progress | QuizPlan | Homework

_SLIPS = {
    "rounded": "Right but for the rounding.",
    "percent": "A % sign too many or too few.",
    "above one": "A chance above 1.",
    "unreadable": "It cannot be read.",
}


@dataclass(frozen=True)
class Heading:
    """A question, as a column. `kind` is "marked", "optional", "written" or "prediction".

    `text` is its Markdown, if that is the same for all, and `solution` that of a lesson's.
    """

    label: str
    topic: str
    kind: str
    key: str
    standards: tuple[str, ...] = ()
    text: str = ""
    solution: str = ""
    is_optional: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """One student on one question. What an earlier release's code did not hold is None.

    `wrong` has each wrong answer, with the misconception that it shows, if that is known.
    `result` is "not tried", "wrong", "right later" or "right first", whatever the score.
    `asked` is the question with this student's numbers. The rest is what the teacher has given.
    """

    score: float | None = None
    tries: int | None = None
    hints: int | None = None
    solution_seen: bool | None = None
    answer: str = ""
    wrong: tuple[tuple[str, str], ...] = ()
    result: str = "not tried"
    asked: str = ""
    comments: tuple[str, ...] = ()
    level: int | None = None
    is_by_hand: bool = False
    is_waiting: bool = False
    """Whether it is a written answer that has not been marked since it last changed."""


class Marked(NamedTuple):
    """A mark for each of an assignment's headings, or none, and what the teacher should know."""

    marks: Sequence[Mark] = ()
    notes: Sequence[str] = ()


def numbers_of(assignment: Assignment) -> list[int]:
    """Those by which students' work may know it."""
    return [assignment.number] if isinstance(assignment, Progress) else assignment.numbers


def title_of(assignment: Assignment) -> str:
    is_the_courses = isinstance(assignment, Progress) and assignment.number < FIRST_OWN
    return f"Lesson {assignment.number}: {assignment.title}" if is_the_courses else assignment.title


def headings_of(assignment: Assignment) -> list[Heading]:
    if isinstance(assignment, Progress):
        asked = (*assignment.exercises, *assignment.predictions)
        return [_lesson_heading(assignment, question) for question in asked]
    about = [*enumerate(zip(assignment.topics, map(spelt, assignment.standards), strict=True), 1)]
    if isinstance(assignment, Homework):
        return [Heading(f"Part {n}", topic, "marked", str(n), codes) for n, (topic, codes) in about]
    samples = zip(about, assignment.questions_for(1), numbered(assignment.keys), strict=True)
    return [
        Heading(f"Q{n}", topic, _kind(q), key, codes, q.question if isinstance(q, Written) else "")
        for (n, (topic, codes)), q, key in samples
    ]


def _lesson_heading(lesson: Progress, question: Question) -> Heading:
    return Heading(
        lesson.label(question),
        as_text(as_html(question.question)),
        _kind(question),
        question.key,
        standards_of_lesson(lesson.number),
        question.question,
        question.solution if isinstance(question, Written) else "",
        getattr(question, "optional", False),
    )


def _kind(question: Question) -> str:
    if isinstance(question, Prediction):
        return "prediction"
    if isinstance(question, Written):
        return "written"
    return "optional" if getattr(question, "optional", False) else "marked"


def mark_work(assignment: Assignment, *works: Work) -> Marked:
    """The marks for one student, who may have begun more than one log."""
    try:
        if isinstance(assignment, QuizPlan):
            return _mark_quiz(assignment, works)
        if isinstance(assignment, Homework):
            return _mark_homework(assignment, works)
    except BadFileError as error:
        return Marked(notes=[str(error)])
    work = _united(works)
    marks = [_mark_exercise(exercise, work) for exercise in assignment.exercises]
    return Marked(marks + [Mark(answer=_guess(q, work)) for q in assignment.predictions])


def _united(works: Sequence[Work]) -> Work:
    if len(works) == 1:
        return works[0]
    united = Work(works[0].assignment)
    united.merge(entry._replace(student=united.student) for work in works for entry in work)
    return united


def _mark_quiz(quiz: QuizPlan, works: Sequence[Work]) -> Marked:
    attempts = [attempt for work in works for attempt in attempts_in(work)]
    attempts.sort(key=lambda attempt: (attempt.warning == UNFINISHED, attempt.time))
    attempt = counted_attempt(attempts, quiz)
    if attempt is None and attempts:
        return Marked(notes=["This work is for another quiz with the same title."])
    if attempt is None or attempt.warning == UNFINISHED:
        return Marked(notes=["The quiz was begun, but not handed in."])
    answers = attempt.answers_to(quiz)
    marks = [replace(_mark_answer(q, typed), asked=q.question) for q, typed in answers]
    notes = attempt.warnings(quiz)
    if len(attempts) > 1:
        notes.append(f"It was taken {len(attempts)} times, and the first counts.")
    return Marked(marks, notes)


def _mark_homework(homework: Homework, works: Sequence[Work]) -> Marked:
    """Each log has its own draws, so of several the best at each part counts."""
    rivals = zip(*map(homework.parts, works), strict=True)
    parts = [max(part, key=lambda found: (found.score, len(found.met))) for part in rivals]
    levels = [level for level in dict.fromkeys(part.level for part in parts) if level]
    notes = [] if levels in ([], ["core"]) else [f"It was done at this level: {listed(levels)}."]
    return Marked([*map(_mark_part, parts)], notes)


def _mark_part(part: Part) -> Mark:
    if not part.met:
        return Mark(0, 0, 0, False)
    each = [_mark_tries(q, did.tries, did.hints, did.solution_seen) for q, did in part.met]
    tries = sum(mark.tries or 0 for mark in each)
    return replace(
        each[-1],
        score=part.score,
        tries=tries,
        hints=sum(mark.hints or 0 for mark in each),
        wrong=tuple(pair for mark in each for pair in mark.wrong),
        result=_result(tries, bool(part.score)),
        asked=part.met[-1][0].question,
    )


def _mark_answer(question: Exercise, typed: str) -> Mark:
    if isinstance(question, Written):
        return Mark(answer=typed)
    return _mark_tries(question, [typed] if typed.strip() else [])


def _mark_exercise(exercise: Exercise, work: Work) -> Mark:
    """Students' code is never run, so it is right if their log says so."""
    answer = answer_to(work, exercise.key)
    coded = earlier_codes.result_in(work, exercise.key) or "not tried"
    if isinstance(exercise, Written):
        result = _result(1, answer.solved) if answer.solved else coded
        return Mark(answer=_explanation(work, exercise.key), result=result)
    if coded != "not tried" and not answer.solved and not (answer.tries and coded == "wrong"):
        score = int(coded != "wrong" and not answer.solution_seen)
        return Mark(score, 1 if coded == "right first" else None, answer=coded, result=coded)
    if isinstance(exercise, Code):
        tries, seen = len(answer.tries), answer.solution_seen
        score, result = int(answer.solved and not seen), _result(tries, answer.solved, seen)
        return Mark(score, tries, answer.hints, seen, answer.text, result=result)
    mark = _mark_tries(exercise, answer.tries, answer.hints, answer.solution_seen)
    if is_by_elimination(work, exercise):
        return replace(mark, score=0)
    right = work.at("right", exercise.key)[:1]
    if right and is_earlier(right[0]) and _verdict(exercise, right[0].value).kind == "unreadable":
        # Today it would be asked about. It was accepted then, and its student cannot be asked.
        result = _result(len(answer.tries), True, answer.solution_seen)
        return replace(
            mark, score=int(not answer.solution_seen), wrong=mark.wrong[:-1], result=result
        )
    return mark


def _mark_tries(
    question: Exercise, tries: Sequence[str], hints: int = 0, solution_seen: bool = False
) -> Mark:
    """The tries count as far as the first that is right."""
    wrong, last, count, is_right = {}, "", 0, False
    for typed in tries:
        verdict, count = _verdict(question, typed), count + 1
        last = str(find_option(typed, getattr(question, "options", ())) or typed)
        if is_right := verdict.correct:
            break
        wrong[last] = verdict.message if verdict.kind == "mistake" else _SLIPS.get(verdict.kind, "")
    score, result = int(is_right and not solution_seen), _result(count, is_right, solution_seen)
    return Mark(score, count, hints, solution_seen, last, tuple(wrong.items()), result)


@lru_cache(maxsize=50_000)
def _verdict(question: Exercise, typed: str) -> Verdict:
    return question.mark(typed)


def _result(tries: int, is_right: bool, solution_seen: bool = False) -> str:
    if not is_right:
        return "wrong" if tries else "not tried"
    return "right first" if tries == 1 and not solution_seen else "right later"


def _explanation(work: Work, key: str) -> str:
    """A try holds only the start of a long draft, and a code leaves out a short one's draft."""
    newest = sorted([*work.at("draft", key), *work.at("right", key)])[-1:]
    text, draft = "".join(entry.value for entry in newest), work.latest("draft", key) or ""
    return draft if normalized(draft) == text else text


def _guess(prediction: Prediction, work: Work) -> str:
    guess = guess_at(work, prediction.key)
    if guess is None:
        return str(earlier_codes.guess_in(work, prediction.key, prediction.options) or "")
    return str(prediction.wording(guess))
