"""Questions with their answers taken off, as a student's computer may have them."""

from dataclasses import dataclass, field
from fractions import Fraction

from monolab.classwork.marking.checker import Verdict, check
from monolab.classwork.marking.formula import Formula
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.precision import Precision
from monolab.classwork.marking.questions import Exercise, Typed, Written
from monolab.classwork.marking.working import number_in
from monolab.errors import BadFileError, BadValueError

NO_ANSWERS = (
    "This copy of the quiz lacks an answer to a question of your own, as the students' copy does. "
    "Use its answer key, which Make a quiz downloads."
)
_ANY_CHANCE, _ANY_NUMBER = Fraction(1, 987_653), Fraction(987_653, 7)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Unkeyed(Exercise):
    """What a student may know of a `Choice` or, if it has no options, of a `Typed` question."""

    options: tuple[Option, ...] = ()
    precision: Precision = field(default_factory=Precision)
    is_chance: bool = False

    @property
    def answer_text(self) -> str:
        return ""

    @property
    def instruction(self) -> str:
        return "" if self.options else self.precision.instruction

    def mark(self, attempt: str) -> Verdict:
        raise BadFileError(NO_ANSWERS)

    def try_reading(self, attempt: str) -> Verdict:
        """The verdict against a made-up answer of the right form, which shows what is readable."""
        letters, number = self.precision.letters, _ANY_CHANCE if self.is_chance else _ANY_NUMBER
        made_up = Formula("+".join(letters)) if letters else number
        return check(attempt, made_up, precision=self.precision)


def unkeyed(question: Exercise) -> Exercise:
    """The question with no answer, hint or solution."""
    if isinstance(question, Written):
        return Written(key=question.key, question=question.question)
    options = tuple(Option(option.key, option) for option in getattr(question, "options", ()))
    precision = getattr(question, "precision", Precision())
    return Unkeyed(
        key=question.key, question=question.question, options=options, precision=precision
    )


def query(question: Exercise, typed: str) -> str:
    """What to ask about an answer that cannot be read, or may be rounded too far.

    It says nothing of being right.
    """
    if not typed.strip() or getattr(question, "options", None):
        return ""
    verdict = question.try_reading(typed) if isinstance(question, Unkeyed) else question.mark(typed)
    if verdict.kind == "unreadable":
        return verdict.message
    if isinstance(question, Typed | Unkeyed) and _is_short(typed, question.precision):
        figures = question.precision.figures
        return f"Is that exact? If it is rounded, give {figures} significant figures."
    return ""


def _is_short(typed: str, precision: Precision) -> bool:
    try:
        return precision.is_short(number_in(typed))
    except BadValueError:
        return False
