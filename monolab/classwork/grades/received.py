"""What a teacher has pasted and uploaded, kept in their own log.

The chat is a draft. Uploads are states, whose value is a batch of sources as JSON (version 1:
place, sender, the entries' columns, problem and owner), compressed and in base 64. Clearing
empties them.
"""

import base64
import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from monolab.classwork.grades.sources import MAX_BYTES, Source
from monolab.classwork.work.codes import DAMAGE, columns, from_columns
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import MAX_VALUE, PROFILE, Work
from monolab.errors import TooLargeError

ROOM = 3_000_000
"""Characters of uploads in one log. A browser has about 5 million for everyone who uses it."""

UPLOAD = "upload 1/"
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
    latest = {e.key: e.value for e in work if e.kind == "state" and e.key.startswith(UPLOAD)}
    return {key: batch for key, batch in latest.items() if batch}


def new_among(sources: Iterable[Source], kept: Iterable[Source]) -> list[Source]:
    """What these add. A folder comes again with late work, and a file of everything every week.

    Of an assignment that has come before under the same name, one entry is enough to say who else
    sent it.
    """
    known: dict[frozenset[Entry], set[Entry]] = defaultdict(set)
    places, new = set(), []
    for is_kept, source in [*((True, s) for s in kept), *((False, s) for s in sources)]:
        names = frozenset(entry for entry in source.entries if entry.assignment == PROFILE)
        fresh = [entry for entry in source.entries if entry not in known[names]]
        place = source.place, source.sender, source.problem, names
        if not is_kept and (fresh or place not in places):
            last = {entry.assignment: entry for entry in source.entries}
            new.append(source._replace(entries=[*dict.fromkeys([*fresh, *names, *last.values()])]))
        known[names].update(fresh)
        places.add(place)
    return new


def as_batches(sources: Sequence[Source]) -> Iterator[tuple[str, str]]:
    """The key and the value of each entry that keeps these."""
    for at in range(0, len(sources), _BATCH):
        yield from _halved(sources[at : at + _BATCH])


def _halved(sources: Sequence[Source]) -> Iterator[tuple[str, str]]:
    batch, half = _packed(sources), len(sources) // 2
    if len(batch) > MAX_VALUE and half:
        yield from (*_halved(sources[:half]), *_halved(sources[half:]))
    else:
        yield UPLOAD + hashlib.sha256(batch.encode()).hexdigest()[:12], batch


def keep_upload(work: Work, sources: Sequence[Source]) -> None:
    """Keep all of these, or none. Keeping the same again takes no more room."""
    new = dict(as_batches(sources))
    sizes = [*map(len, (batches_in(work) | new).values())]
    if sum(sizes) > ROOM or max(sizes, default=0) > MAX_VALUE:
        raise TooLargeError(
            "This is more work than the browser can keep. It is all counted now, but the last "
            "upload will be gone after a reload. Save it all before you leave."
        )
    for key, batch in new.items():
        work.revise("state", key, batch)


def clear_uploads(work: Work) -> None:
    for key in batches_in(work):
        work.revise("state", key, "")


def sources_in(batch: str) -> list[Source]:
    try:
        rows = json.loads(zlib.decompressobj().decompress(base64.b64decode(batch), MAX_BYTES))
        return [Source(str(a), str(b), from_columns(c), str(d), str(e)) for a, b, c, d, e in rows]
    except (*DAMAGE, zlib.error):
        return [Source("", problem="Some files that were kept here are damaged. Add them again.")]


def _packed(sources: Sequence[Source]) -> str:
    rows = [source._replace(entries=columns(source.entries))[:5] for source in sources]
    text = json.dumps(rows, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
