"""Every limit of size and rate. docs/live.md states them."""

import sys
import time
from typing import Annotated

from msgspec import Meta

MESSAGE_BYTES = 4_000_000
STUDENT_BYTES = 10_000_000
STUDENT_ENTRIES = 50_000
BATCH_ENTRIES = 500

CLASSES = 200
STUDENTS = 300
"""In one class."""
TABS = 20
"""Of one student, at once."""
GUESTS = 1000
"""Tabs at one address that have not signed in."""
CONNECTIONS = 4000

IN_HAND = 32
"""Messages of one tab that have not yet been answered."""
UNREAD_BYTES = 32_000_000
"""What may wait to be sent to one tab."""

Word = Annotated[str, Meta(max_length=200)]
"""A short field of a message, such as an ID, a name or a code."""


def allow_open_files() -> None:
    """Each connection is a file, and macOS allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if most == resource.RLIM_INFINITY else min(most, 10_240)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


class Allowance:
    """A token bucket: `most` at once, and then `per_second`."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most, self._per_second = most, per_second
        self._left, self._time = most, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._most, self._left + (time.monotonic() - self._time) * self._per_second)

    @property
    def is_whole(self) -> bool:
        return self.left == self._most

    def take(self, amount: float = 1) -> bool:
        """Whether there was that much."""
        if self.left < amount:
            return False
        self._left, self._time = self.left - amount, time.monotonic()
        return True

    def give_back(self) -> None:
        """Undo taking one."""
        self._left += 1


def messages() -> Allowance:
    """For one tab."""
    return Allowance(300, 30)


def message_bytes() -> Allowance:
    """For one tab."""
    return Allowance(4 * MESSAGE_BYTES, 1_000_000)


def wrong_guesses() -> Allowance:
    """At codes from one tab, or at one student's passphrase."""
    return Allowance(8, 1 / 60)


def wrong_guesses_at_an_address() -> Allowance:
    """Past this, the address's guesses are answered slowly."""
    return Allowance(200, 1)


SLOW_SECONDS = 2.0
SLOW_AT_ONCE = 100
