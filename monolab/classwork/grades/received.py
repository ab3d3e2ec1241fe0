"""What a teacher has pasted and uploaded, kept in their own log.

The chat is a draft. Uploads are states, whose value is a batch of sources as JSON (version 1:
place, sender, the entries' columns and problem), compressed and in base 64. Clearing empties them.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress

from monolab.classwork.grades.sources import MAX_BYTES, Source
from monolab.classwork.work.codes import DAMAGE, columns, from_columns
from monolab.classwork.work.work import MAX_VALUE, Work
from monolab.errors import TooLargeError

ROOM = 2_000_000
"""Characters of uploads in one log. A browser has about 5 million for everyone who uses it."""

_UPLOAD = "upload 1/"
_BATCH = 100  # Sources to an entry.
_EARLIER_CHATS = ("The class codes for rolls", "The class codes for answers")


def earlier_chat(work: Work) -> str:
    """What the boxes of an earlier release kept in the teacher's record."""
    chats = []
    for name in _EARLIER_CHATS:
        with suppress(ValueError, RecursionError):
            chats.append(json.loads(work.latest("state", name) or ""))
    return "\n".join(chat for chat in chats if chat and isinstance(chat, str))


def batches_in(work: Work) -> dict[str, str]:
    """The uploads that have not been cleared, the oldest first, by their keys."""
    latest = {e.key: e.value for e in work if e.kind == "state" and e.key.startswith(_UPLOAD)}
    return {key: batch for key, batch in latest.items() if batch}


def keep_upload(work: Work, sources: Sequence[Source]) -> None:
    """Keep all of these, or none. Keeping the same again takes no more room."""
    packed = (_packed(sources[at : at + _BATCH]) for at in range(0, len(sources), _BATCH))
    new = {_UPLOAD + hashlib.sha256(batch.encode()).hexdigest()[:12]: batch for batch in packed}
    sizes = [*map(len, (batches_in(work) | new).values())]
    if sum(sizes) > ROOM or max(sizes, default=0) > MAX_VALUE:
        raise TooLargeError(
            "This is more work than the browser can keep. It is all counted now, but the last "
            "upload will be gone after a reload. Download the marks before you leave."
        )
    for key, batch in new.items():
        work.revise("state", key, batch)


def clear_uploads(work: Work) -> None:
    for key in batches_in(work):
        work.revise("state", key, "")


def sources_in(batch: str) -> list[Source]:
    try:
        rows = json.loads(zlib.decompressobj().decompress(base64.b64decode(batch), MAX_BYTES))
        return [Source(str(a), str(b), from_columns(c), str(d)) for a, b, c, d in rows]
    except (*DAMAGE, zlib.error):
        return [Source("", problem="Some files that were kept here are damaged. Add them again.")]


def _packed(sources: Sequence[Source]) -> str:
    rows = [source._replace(entries=columns(source.entries)) for source in sources]
    text = json.dumps(rows, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
