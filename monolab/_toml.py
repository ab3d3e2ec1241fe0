"""Settings written by hand in TOML: forgiving about form, strict about meaning."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from monolab._checks import fold, one_of, shown, suggestion, whole
from monolab._files import FilePath, read_text
from monolab.errors import BadFileError, BadValueError, TooLargeError

MAX_BYTES = 200_000
MAX_NESTING = 16
MAX_AMOUNT = 10**9

_TEXT_OR_COMMENT = re.compile(
    r'"""(?s:[^\\]|\\.)*?"""|\'\'\'(?s:.)*?\'\'\'|"(?:[^"\\\n]|\\.)*"?|\'[^\'\n]*\'?|#[^\n]*'
)
_DOTTED_THOUSANDS = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:\.\d{3})+(?![\w.:-])")
_NUMBER_AND_NEXT = re.compile(r"(\d{1,12})(?=(,\d{3}\b)?)")
_ADVICE = (
    'Text needs straight "quotation marks", a number is digits alone, the items of a list need '
    "commas, and brackets come in pairs."
)


def read_toml(path: FilePath) -> "Table":
    """The top table of a TOML file."""
    return parse_toml(read_text(path, MAX_BYTES), Path(path).name)


def parse_toml(text: str, source: str) -> "Table":
    """The top table of TOML text. `source` names it in errors."""
    if text.lstrip().startswith("{\\rtf"):
        raise BadFileError(f"{source} is rich text (RTF). Save it as plain text.")
    code = _TEXT_OR_COMMENT.sub(lambda found: re.sub(".", "_", found[0]), text)
    _refuse_deep_nesting(code, source)
    if thousands := min(_thousands(code), default=None):
        place, number = thousands
        line, digits = code.count("\n", 0, place) + 1, re.sub(r"\D", "", number)
        raise BadFileError(
            f"{source}, line {line}: {number} looks like thousands. Write it in digits alone, as "
            f"{digits}. Between two numbers in a list, put a space after the comma."
        )
    try:
        data = tomllib.loads(_tidy(text))
    except (ValueError, RecursionError) as error:
        raise BadFileError(f"{source} is not valid TOML. {_quoting(error, text)}") from None
    return Table(data, source)


def _tidy(text: str) -> str:
    """Outside text and comments, turn no-break spaces into spaces and TRUE into true, and put
    quotation marks round a key such as +3.
    """
    signed_key = re.compile(rf"{_TEXT_OR_COMMENT.pattern}|([+−–]\d{{1,9}})(?=\s{{0,9}}=)")
    text = signed_key.sub(lambda m: f'"{m[1]}"' if m[1] else m[0], text)
    outside = re.compile(rf"{_TEXT_OR_COMMENT.pattern}|(\u00a0)|\b((?i:true|false))\b")
    return outside.sub(lambda m: " " if m[1] else m[0].lower() if m[2] else m[0], text)


def _refuse_deep_nesting(code: str, source: str) -> None:
    """The TOML parser recurses on brackets, and takes quadratic time on dotted keys."""
    depth = dots = 0
    for mark in re.findall(r"[][{}.,=\n]", code):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > MAX_NESTING:
            raise TooLargeError(f"{source} is nested more than {MAX_NESTING} levels deep.")


def _thousands(code: str) -> Iterator[tuple[int, str]]:
    """Where TOML would read 15.000 as 15, or 1,500 in a list as 1 and 500.

    Two numbers that rise as a list of rents does, such as 90,160, are taken to be two.
    """
    yield from ((found.start(), found[0]) for found in _DOTTED_THOUSANDS.finditer(code))
    for numbers in re.finditer(r"\[[\d\s,]+\]", code):
        before = 0
        for found in _NUMBER_AND_NEXT.finditer(numbers[0]):
            number = int(found[1])
            if found[2] and 0 < number < 100:
                rises = before <= number < int(found[2][1:]) <= 20 * number
                if not rises:
                    yield numbers.start() + found.start(), found[1] + found[2]
            before = number


def _quoting(error: Exception, text: str) -> str:
    """The parser's own message, with the line at which it stopped."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip()[:200] if place else ""
    quoted = f" The mistake is in `{line}`, or above it." if line else ""
    return f"{str(error)[:200]}.{quoted} {_ADVICE}"


class Table:
    """A table of settings that knows its place in the file, for error messages.

    Keys match in any letter case. A getter without a default makes its key compulsory, and
    `allow` refuses keys that nothing would read.
    """

    def __init__(self, data: object, place: str) -> None:
        self.place = place
        if not isinstance(data, dict):
            self.fail(f"expected settings of the form key = value, but found {shown(data)}.")
        self._data: dict[str, Any] = {}
        self._spelling: dict[str, str] = {}
        for key, value in data.items():
            name = fold(str(key)).replace(" ", "_")
            if name in self._data:
                self.fail(f"{self._spelling[name]!r} and {key!r} are the same key. Remove one.")
            self._data[name], self._spelling[name] = value, str(key).strip()

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def fail(self, problem: str) -> NoReturn:
        raise BadFileError(f"{self.place}: {problem}") from None

    @contextmanager
    def located(self) -> Iterator[None]:
        """Add this table's place to a complaint about a value."""
        try:
            yield
        except BadFileError:
            raise
        except TooLargeError as error:
            raise TooLargeError(f"{self.place}: {error}") from None
        except BadValueError as error:
            self.fail(str(error))

    def allow(self, *keys: str) -> None:
        for key in self._data:
            if key not in keys:
                hint = suggestion(key, keys) or f" The keys here are: {', '.join(keys)}."
                self.fail(f"{shown(self._spelling[key])} has no meaning here.{hint}")

    def version(self, newest: int) -> int:
        """The format version, 1 if none is given."""
        found = self.number("version", 1, least=1)
        if found > newest:
            self.fail(f"format version {found} is newer than this monolab reads. Upgrade monolab.")
        return found

    def value(self, key: str, default: Any = None) -> Any:
        if key in self._data:
            return self._data[key]
        if default is None:
            self.fail(f"{key!r} is missing. Add it, as {key} = ...")
        return default

    def text(self, key: str, default: str | None = None, most: int = 80) -> str:
        value = self.value(key, default)
        if not isinstance(value, str):
            self.fail(f'{key} must be text in "quotation marks", not {shown(value)}.')
        text = unicodedata.normalize("NFC", " ".join(value.split()))
        if not text and default is None:
            self.fail(f"{key} is empty. Write something between the quotation marks.")
        if len(text) > most:
            self.fail(f"{key} has {len(text):,} characters. Shorten it to {most}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            self.fail(f"{key} holds a control character. Type it again.")
        return text

    def option(self, key: str, options: Sequence[str], default: str | None = None) -> str:
        with self.located():
            return one_of(key, self.value(key, default), options)

    def number(
        self, key: str, default: int | None = None, least: int = 0, most: int = MAX_AMOUNT
    ) -> int:
        with self.located():
            return whole(key, self.value(key, default), least, most)

    def numbers(
        self, key: str, default: Sequence[int] | None = None, least: int = 0, most: int = MAX_AMOUNT
    ) -> tuple[int, ...]:
        values = self.value(key, default)
        if not isinstance(values, list | tuple) or not values:
            self.fail(f"{key} must be a list of numbers such as [1, 2], not {shown(values)}.")
        with self.located():
            return tuple(whole(f"each number in {key}", value, least, most) for value in values)

    def table(self, key: str) -> "Table":
        """A table inside this one, empty if it is left out."""
        return Table(self.value(key, {}), f"{self.place}, [{key}]")

    def tables(self, key: str, each: str, start: int = 1) -> list["Table"]:
        """A list of tables. Errors call each by the word `each`, its number and its name."""
        items = self.value(key)
        if not isinstance(items, list):
            self.fail(f"{key} must be a list, with one {{ ... }} for each {each}.")
        tables = [Table(item, f"{self.place}, {each} {n}") for n, item in enumerate(items, start)]
        for table in tables:
            if "name" in table:
                table.place += f" ({shown(table.value('name'))})"
        return tables
