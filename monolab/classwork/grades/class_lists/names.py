"""When two spellings are exactly one name."""

import re
import unicodedata


def exact(name: str) -> str:
    """A name without what no reader would count as a difference. Accents and order both count.

    >>> exact("O’Neil,  Zoë") == exact("zoë o'neil")
    True
    >>> exact("Lê Thị Hà") == exact("Lê Thị Hạ"), exact("James Thomas") == exact("Thomas James")
    (False, False)
    """
    plain = re.sub("['’ʼ`´]", "", name)
    last, *others = unicodedata.normalize("NFKC", plain).casefold().split(",")
    in_order = " ".join([*others[:1], last, *others[1:]])
    return " ".join(re.sub(r"[-‐–.]", " ", in_order).split())
