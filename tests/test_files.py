"""Text is the same however it was saved."""

import random

import pytest

from monolab._files import decode
from monolab.errors import BadFileError

WORDS = ["Zoë", "José", "Öztürk", "Ñu", "Éa", "Søren", "O’Neil", "ÁNGEL", "€", "½", "7,2", "Ada"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_lists_of_names(encoding):
    pick = random.Random(1)
    words = WORDS if encoding == "cp1252" else [*WORDS, "Lê Thị Hạ", "王伟", "Иван"]
    for _ in range(200):
        lines = pick.sample(words, pick.randint(2, 5))
        assert decode("\r\n".join(lines).encode(encoding), "x") == "\n".join(lines)


def test_what_a_file_says_of_its_own_encoding_is_only_text():
    text = "# encoding: windows-1252\nZoë"
    assert decode(text.encode(), "x") == text and decode(b"", "x") == ""


@pytest.mark.parametrize("content", [b"Name,Total\nAda\0,7\nBen,8\nCyril,9\n\n", b"\x81\x8d\xff"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(BadFileError, match="not a text file"):
        decode(content, "x")
