"""Version 1 of records and class codes knew an option by its wording. Today it has a key.

version1.json holds each wording as it was released, with its key. It never changes.
"""

import json
from functools import cache
from importlib.resources import files


@cache
def _table() -> dict[str, dict[str, dict[str, str]]]:
    return json.loads(files(__package__).joinpath("version1.json").read_text("utf-8"))


def option_keys(lesson: int, question: str) -> dict[str, str]:
    """The key of each option of a question, by its wording in version 1."""
    return _table().get(str(lesson), {}).get(question, {})
