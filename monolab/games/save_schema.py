"""What a save must hold. It is imported only to read one, so a site fetches msgspec only then."""

import json
import re
from itertools import accumulate
from typing import Annotated, Any

import msgspec

from monolab._checks import fold, shown
from monolab._files import decode
from monolab._toml import MAX_NESTING, Table
from monolab.errors import BadFileError, TooLargeError
from monolab.games.saves import FORMAT, MAX_ACTIONS, MAX_BYTES, VERSION


class Save(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    format: str
    version: int
    game: str
    revision: Annotated[int, msgspec.Meta(ge=1)]
    players: list[str]
    seed: Annotated[int, msgspec.Meta(ge=0)]
    settings: dict[str, Any] = {}
    start: dict[str, Any] | None = None
    notes: dict[str, str] = {}
    reached: Any
    actions: Annotated[list[Any], msgspec.Meta(max_length=MAX_ACTIONS)]


def read_save(content: object, source: str) -> Save:
    """The save in this text or these bytes. `source` names it in errors."""
    parsed = _parse(content, source)
    top = Table(parsed if isinstance(parsed, dict) else {}, source)
    if fold(str(top.value("format", ""))) != FORMAT:
        top.fail("this is not a saved monolab game. Choose a file that a game was saved to.")
    # Version 1 does not record a revision: all of its saves were played by the first.
    implied = {"version": 1, "revision": 1} if top.version(VERSION) == 1 else {}
    try:
        return msgspec.convert(implied | {key: top.value(key) for key in top}, Save, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        top.fail(f"the save is damaged. {str(error)[:200]}.")


def _parse(content: object, source: str) -> object:
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise BadFileError(f"A save is text or bytes, not {shown(content)}.")
    if len(content) > MAX_BYTES:
        raise TooLargeError(f"{source} is larger than the limit of {MAX_BYTES:,} bytes.")
    text = content if isinstance(content, str) else decode(bytes(content), source)
    text = text.lstrip("\ufeff").replace("\u00a0", " ").strip()
    if not text:
        raise BadFileError(f"{source} is empty. Choose a saved game.")
    brackets = re.findall(r"[][{}]", re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text))
    if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > MAX_NESTING:
        raise TooLargeError(f"{source} is nested more than {MAX_NESTING} levels deep.")
    try:
        return json.loads(text)
    except ValueError as error:
        is_cut = text.startswith("{") and not text.endswith("}")
        cause = "It is cut short" if is_cut else str(error).partition(";")[0]
        raise BadFileError(
            f"{source} is damaged or is not a saved game. {cause}. Try another copy."
        ) from None
