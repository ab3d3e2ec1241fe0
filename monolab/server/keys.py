"""Secrets: tokens, class codes, passphrases, and the teacher's link. None is stored as it is."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from pathlib import Path

from monolab._files import writing

LINK_SECONDS = 3600

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # As in RFC 8628: no word can be spelt, and no digit mistaken.


def new_token() -> str:
    """256 random bits."""
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """What is stored in place of a token."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_code(length: int = 8) -> str:
    """Letters to read off a screen."""
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def code_in(typed: str) -> str:
    """A code, however it was typed.

    >>> code_in(" wdjb–MJHT.")
    'WDJBMJHT'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


def plain_passphrase(typed: str) -> str:
    """Capitals and spaces do not count, since a phone adds both."""
    return "".join(unicodedata.normalize("NFKC", typed).casefold().split())


def hashed(passphrase: str, salt: bytes = b"") -> bytes:
    """A salt and a hash. It is slow on purpose."""
    salt = salt or secrets.token_bytes(16)
    return salt + hashlib.scrypt(
        plain_passphrase(passphrase).encode(), salt=salt, n=2**14, r=8, p=1
    )


def matches(passphrase: str, stored: bytes) -> bool:
    """Whether `hashed` made that of this."""
    return hmac.compare_digest(hashed(passphrase, stored[:16]), stored)


def teacher_link(private: Path, url: str) -> str:
    """A link that signs in one browser, once, within the hour.

    So it is of no use to whoever finds it later in a terminal, a log or a browser's history. Its
    digest is the name of an empty file, which lets a second `monolab class` make one too.
    """
    key = new_token()
    with writing(private):
        for old in private.glob("link-*"):
            if _has_expired(old):
                old.unlink(missing_ok=True)
        (private / f"link-{digest(key)}").touch(mode=0o600)
    return f"{url}teacher/#key={key}"


def use_link(private: Path, key: str) -> bool:
    """Whether this is the key of such a link, which it then no longer is."""
    file = private / f"link-{digest(key)}"
    if not file.exists():
        return False
    is_fresh = not _has_expired(file)
    file.unlink()
    return is_fresh


def _has_expired(link: Path) -> bool:
    return time.time() - link.stat().st_mtime > LINK_SECONDS
