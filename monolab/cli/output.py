"""Printing from a command."""

import sys


def print_text(text: str) -> None:
    """Print text, in UTF-8 if the stream's own encoding lacks some of its letters."""
    try:
        sys.stdout.write(text)
    except UnicodeEncodeError:
        sys.stdout.buffer.write(text.encode())
