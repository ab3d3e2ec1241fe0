"""The published tables, which are kept beside the repository and not in it."""

import csv
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "shared" / "reference"


def _text(name):
    if not (FOLDER / name).exists():
        in_ci = os.environ.get("CI", "").lower() == "true"
        (pytest.fail if in_ci else pytest.skip)(f"{name} is not in ../shared/reference")
    return (FOLDER / name).read_text("utf-8")


def table(name):
    return list(csv.DictReader(line for line in _text(name).splitlines() if line[:1] != "#"))


def facts():
    return json.loads(_text("board-facts.json"))
