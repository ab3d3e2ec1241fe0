"""Bytes as letters and digits that survive a chat, which may wrap, quote or restyle them."""

import base64
import json
import re
import unicodedata
import zlib
from typing import Any

CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32 has no I, L, O or U, so those can be read as their look-alikes."""
RFC_4648 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
AS_CROCKFORD = str.maketrans("OILU", "011V")
GAP = r"[-\s>]"
"""What may come between two symbols of one code."""
RUN = re.compile(r"[-\s>0-9A-Z]*")

_MAX_UNPACKED = 300_000
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
_AS_DIGITS = {
    CROCKFORD: str.maketrans(CROCKFORD + "OILU", _DIGITS + "011R"),
    RFC_4648: str.maketrans(RFC_4648 + "0189", _DIGITS + "E816"),
}
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТХУІЅЈ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "‐‑‒–—―−_×",
    "ABEKMHOPCTXYISJ" + "ABEZHIKMNOPTYX" + "--------X",
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\\",
)


def plain(text: str) -> str:
    """The same lines, in Latin capitals with plain dashes."""
    lines = unicodedata.normalize("NFKC", "\n".join(text.splitlines()))
    return lines.upper().translate(_LOOK_ALIKES)


def packed(data: Any, dictionary: bytes) -> str:
    """Data as compressed JSON in Crockford's symbols. The compression has a checksum."""
    packer = zlib.compressobj(9, zdict=dictionary)
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    content = packer.compress(text.encode(errors="replace")) + packer.flush()
    return base64.b32encode(content).decode().translate(str.maketrans(RFC_4648, CROCKFORD, "="))


def unpacked(text: str, alphabet: str, dictionary: bytes = b"") -> tuple[Any, int]:
    """The data that starts some plain text, and where it ends. Damage raises ValueError.

    The compression knows its own end, so the words of a chat may follow.
    """
    run = next(RUN.finditer(text))[0]
    digits = re.sub(GAP, "", run).translate(_AS_DIGITS[alphabet])
    size, spare = divmod(5 * len(digits), 8)
    unpacker = zlib.decompressobj(zdict=dictionary)
    try:
        content = unpacker.decompress((int(digits, 32) >> spare).to_bytes(size), _MAX_UNPACKED)
    except zlib.error as error:
        raise ValueError from error
    used = -(-8 * (size - len(unpacker.unused_data)) // 5)
    # Honest work never shrinks this much, so a chat cannot unpack to more than memory holds.
    if not unpacker.eof or len(content) > 20_000 + 10 * used:
        raise ValueError
    return json.loads(content), next(re.finditer(f"(?:{GAP}*+.){{{used}}}", run)).end()
