"""Reading a lesson record, of any version, from the file that a student saved."""

import json
from collections.abc import Container

from monolab._checks import flag, fold, shown, whole
from monolab._files import decode
from monolab._toml import Table
from monolab.classwork.marking.options import MAX_TEXT, normalized
from monolab.classwork.marking.questions import MAX_WRITTEN
from monolab.classwork.work.codes import MAX_LESSON
from monolab.classwork.work.record import (
    FORMAT,
    MAX_BYTES,
    MAX_NAME,
    MAX_ROLLS,
    MAX_TRIES,
    VERSION,
    Activity,
    Record,
    Work,
)
from monolab.classwork.work.version1 import option_keys
from monolab.errors import BadFileError, TooLargeError

_HIGHEST_TOTAL = 12
_PARTS = ("lesson", "title", "student", "name", "predictions", "answers", "rolls", "activities")


def record_from(content: bytes, source: str) -> Record:
    """The record in the content of a file. `source` names it in errors."""
    top = Table(_parse(content, source), source)
    if fold(str(top.value("format", ""))) != FORMAT:
        top.fail("this is not a lesson record. Choose the file that you downloaded from a lesson.")
    version = top.version(VERSION)
    top.allow("format", "version", *_PARTS)
    record = Record(
        top.number("lesson", least=1, most=MAX_LESSON),
        top.number("student", most=2**30),
        name=normalized(_text(top, "name", MAX_NAME)),
        title=normalized(_text(top, "title", MAX_TEXT)),
    )
    for entry in top.tables("predictions", "prediction"):
        entry.allow("question", "guess")
        key = _new_key(entry, "question", record.predictions)
        record.predictions[key] = entry.text("guess", most=MAX_TEXT)
    for entry in top.tables("answers", "answer"):
        entry.allow("question", *vars(Work()))
        record.answers[_new_key(entry, "question", record.answers)] = _work(entry)
    for entry in top.tables("activities", "activity") if "activities" in top else ():
        entry.allow("activity", "state", "changes")
        activity = Activity(_text(entry, "state", MAX_BYTES), entry.number("changes"))
        record.activities[_new_key(entry, "activity", record.activities)] = activity
    with top.located():
        rolls = _list(top, "rolls", MAX_ROLLS)
        record.rolls = [whole("A roll", total, 2, _HIGHEST_TOTAL) for total in rolls]
    return _with_option_keys(record) if version == 1 else record


def _with_option_keys(record: Record) -> Record:
    def key_of(question: str, wording: str) -> str:
        keys = {normalized(text): key for text, key in option_keys(record.lesson, question).items()}
        return keys.get(wording, wording)

    record.predictions = {
        question.lower(): key_of(question.lower(), guess)
        for question, guess in record.predictions.items()
    }
    record.answers = {question.lower(): work for question, work in record.answers.items()}
    for question, work in record.answers.items():
        work.tries = [key_of(question, wording) for wording in work.tries]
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


def _new_key(entry: Table, kind: str, seen: Container[str]) -> str:
    key = entry.text(kind)
    if key in seen:
        entry.fail(f"the {kind} {key!r} comes twice. Remove one.")
    return key


def _list(table: Table, key: str, most: int) -> list:
    items = table.value(key)
    if not isinstance(items, list) or len(items) > most:
        table.fail(f"{key} must be a list of at most {most:,} items, not {shown(items)}.")
    return items


def _text(table: Table, key: str, most: int) -> str:
    """Optional text, with its spaces and line breaks as they are."""
    text = table.value(key, "")
    if not isinstance(text, str) or len(text) > most:
        table.fail(f"{key} must be text of at most {most:,} characters, not {shown(text)}.")
    return text.encode(errors="replace").decode()


def _work(entry: Table) -> Work:
    tries = _list(entry, "tries", MAX_TRIES)
    if not all(isinstance(typed, str) for typed in tries):
        entry.fail('each of the tries must be text in "quotation marks".')
    with entry.located():
        solved, seen = (flag(key, entry.value(key)) for key in ("solved", "solution_seen"))
    if solved and not tries:
        entry.fail("the exercise is marked as solved, but has no tries.")
    hints, text = entry.number("hints", most=99), _text(entry, "text", MAX_WRITTEN)
    return Work([*map(normalized, tries)], solved, hints, seen, text)
