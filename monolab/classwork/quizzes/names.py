"""When two spellings are one student's name."""

import hashlib
import re

from monolab._checks import unaccented


def name_words(name: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    bare = re.sub("['’]", "", unaccented(name).casefold())
    return re.findall(r"[^\W_]+", bare)


def variant_of(name: str) -> int:
    """The number that fixes a student's questions. The order of their names does not matter.

    >>> variant_of("Zoë O'Neil") == variant_of(" oneil, ZOE")
    True
    """
    spelt = " ".join(sorted(name_words(name)))
    return int.from_bytes(hashlib.sha256(spelt.encode(errors="replace")).digest()[:4])
