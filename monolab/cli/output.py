"""Printing from a command."""

import io
import sys


def print_text(text: str) -> None:
    """Print text. A pipe or a file always gets UTF-8, and a terminal gets what it can show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.stdout.isatty():
            sys.stdout.reconfigure(errors="replace")
        else:
            sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def say(words: str) -> None:
    """Print a line at once, for a command that runs on."""
    print_text(f"{words}\n")
    sys.stdout.flush()
