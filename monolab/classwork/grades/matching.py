"""Whose each piece of work is. What is not sure is left to the teacher, as a doubt."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from monolab._display import listed
from monolab.classwork.grades.class_lists.names import exact
from monolab.classwork.grades.class_log import ClassLog, Piece
from monolab.classwork.grades.decisions import Owner
from monolab.classwork.grades.directory import Claim, Directory
from monolab.classwork.grades.senders import sender_in
from monolab.classwork.grades.sources import Source
from monolab.classwork.quizzes.attempts import attempts_in
from monolab.classwork.quizzes.names import name_words
from monolab.classwork.work.earlier_records import is_earlier
from monolab.classwork.work.work import PROFILE
from monolab.errors import BadFileError

_LONGEST_NAME = 60
_MOST_SUGGESTIONS = 4

_UNKNOWN = "Nobody on the class lists has this name."
_ALIKE = "This is not exactly a name on the class lists."
_SEVERAL = "This could be more than one student."
_UNSURE = _UNKNOWN, _ALIKE, _SEVERAL
_CONFLICT = "The name in this work does not fit its file's name, or who sent it."
_STRANGER = "Your platform filed this under an ID that is on no class list."
_APART = "These were begun apart under one name. They may be one student's, or namesakes'."


@dataclass
class Match:
    """One piece of work. With no `student`, it has `suggestions`, and the `reason` for doubt.

    `names` are those that it was given, the first first. `copiers` are the others who sent it.
    """

    name: str
    names: Sequence[str] = ()
    student: str | None = None
    is_proved: bool = False
    suggestions: tuple[str, ...] = ()
    is_close: bool = False
    reason: str = ""
    notes: list[str] = field(default_factory=list)
    copiers: Sequence[str] = ()

    def settle(self, student: str, is_proved: bool = True) -> None:
        self.student, self.is_proved, self.reason = student, is_proved, ""

    def doubt(self, reason: str, *suggestions: str, is_close: bool = False) -> None:
        self.student, self.is_proved, self.reason = None, False, reason
        self.suggestions, self.is_close = (*dict.fromkeys(suggestions),), is_close


@dataclass(frozen=True)
class Doubt:
    """A question for the teacher. It `is_likely` if one student fits, who has no such work yet."""

    name: str
    reason: str
    pieces: Sequence[Piece]
    suggestions: Sequence[str]
    is_likely: bool


class Matching:
    """`columns` gives, for each number that work may have, that of its assignment.

    Work that is nobody's on a list has a row of its own, whose key is its author's random ID.
    """

    def __init__(
        self,
        log: ClassLog,
        columns: Mapping[int, int],
        directory: Directory,
        owners: Mapping[Piece, Owner],
    ) -> None:
        self._log, self._columns, self._directory = log, columns, directory
        self.matches = {p: self._match(p, sources) for p, sources in log.pieces.items()}
        decided = self._obey(owners)
        self._follow_authors(decided)
        self._follow_names(decided)
        self._part_namesakes()
        self._shortlist()
        self.doubts = self._doubts()

    def row_of(self, piece: Piece) -> str:
        return self.matches[piece].student or piece.author

    def _match(self, piece: Piece, sources: Sequence[Source]) -> Match:
        """What the piece shows by itself."""
        names = _names_in(sources, piece.author)
        labels = (sender_in(s.sender.partition("\n")[0]).label for s in sources)
        unnamed = f"No name {zlib.crc32(piece.author.encode()) % 10_000:04}"
        match = Match(names[0] if names else next(filter(None, labels), unnamed), names)
        if owner := next((s.owner for s in sources if s.owner in self._directory.students), None):
            match.settle(owner)
            return match
        typed = [*map(self._directory.typed, names)] or [self._by_variant(piece)]
        # A name that was only put right is the same student's. Else the first name is the author's.
        claim = next((c for c in typed if c.sure in typed[0].students), typed[0])
        filed = [self._directory.filed(source.sender) for source in sources]
        self._weigh(match, claim, filed)
        everyone = dict.fromkeys(found.sure for found in (*typed[1:], *filed))
        match.copiers = [key for key in everyone if key and match.student not in (None, key)]
        renamed = [name for name in names[1:] if not (match.student and not match.copiers)]
        if others := [self._directory.students[key].name for key in match.copiers] or renamed:
            match.notes.append(f"The same work also came from {listed(others)}.")
        return match

    def _by_variant(self, piece: Piece) -> Claim:
        entries = self._log.entries(piece)
        with suppress(BadFileError):
            for attempt in attempts_in(filter(is_earlier, entries)):
                if isinstance(attempt.seed, int):
                    return self._directory.with_variant(attempt.seed)
        return Claim()

    def _weigh(self, match: Match, typed: Claim, filed: Sequence[Claim]) -> None:
        """An ID comes first, and then the exact name. A folder may be called anything."""
        named = set(typed.students)
        filed = [
            Claim() if found.is_slight and named and named.isdisjoint(found.students) else found
            for found in filed
        ]
        senders = [*dict.fromkeys(found.sure for found in filed if found.sure)]
        proved = {found.sure for found in filed if found.is_proved}
        hinted = [key for found in filed for key in found.students]
        is_contrary = bool(hinted and named) and named.isdisjoint(hinted)
        is_also_unsigned = typed.sure and Claim() in filed
        if typed.sure in senders or (senders and is_also_unsigned):
            match.settle(typed.students[0], typed.is_proved or typed.sure in proved)
        elif len(senders) == 1 and (proved or not is_contrary):
            match.settle(senders[0], bool(proved))
            if is_contrary:
                match.notes.append(f"It was done under the name of {match.name}.")
        elif any(found.is_stranger for found in filed) and not typed.is_proved:
            self._weigh_stranger(match, typed, hinted)
        elif senders or (is_contrary and any(found.is_close for found in filed)):
            match.doubt(_CONFLICT, *typed.students, *hinted)
        elif typed.sure:
            match.settle(typed.sure, typed.is_proved)
        else:
            both = [key for key in typed.students if key in hinted]
            keys = [*dict.fromkeys(both or [*typed.students, *hinted])]
            is_close = typed.is_close or any(found.is_close for found in filed)
            reason = _SEVERAL if keys[1:] else _ALIKE if keys else _UNKNOWN
            match.doubt(reason, *keys, is_close=is_close)

    def _weigh_stranger(self, match: Match, typed: Claim, hinted: Sequence[str]) -> None:
        """It may be a namesake's, in a class whose list is still to come."""
        student = self._directory.students.get(typed.sure or "")
        if student and not (student.platform_id or student.username):
            match.settle(student.key, is_proved=False)
        else:
            match.doubt(_STRANGER, *typed.students, *hinted)

    def _obey(self, owners: Mapping[Piece, Owner]) -> list[Piece]:
        """The teacher's word is final, but "on no list" is asked again if a new list fits."""
        authors, decided = {piece.author for piece in self.matches}, []
        for piece, owner in owners.items():
            match = self.matches.get(piece)
            if match is None or not (owner.key in self._directory.students or owner.key in authors):
                continue
            fitting = [match.student] if match.student else match.suggestions
            if owner.key in authors and owner.is_before_a_list and fitting:
                match.doubt("You put this on no list, but a class list has come since.", *fitting)
            else:
                match.settle(owner.key)
                decided.append(piece)
        return decided

    def _follow_authors(self, decided: Sequence[Piece]) -> None:
        """Other work from one log is the same student's, unless something in it says otherwise."""
        by_author: dict[str, list[Piece]] = defaultdict(list)
        for piece in self.matches:
            by_author[piece.author].append(piece)
        chosen = set(decided)
        for pieces in by_author.values():
            placed = [self.matches[piece] for piece in pieces if self.matches[piece].student]
            if len({match.student for match in placed}) != 1:
                continue
            student, is_chosen = placed[0].student or "", not chosen.isdisjoint(pieces)
            is_proved = any(match.is_proved for match in placed)
            names = {exact(name) for match in placed for name in match.names}
            for match in (self.matches[piece] for piece in pieces):
                has_its_name = {*map(exact, match.names)} <= names or student in match.suggestions
                is_unsure = match.reason in (*_UNSURE, "")
                may_be_theirs = student in match.suggestions or not match.suggestions or is_chosen
                if (
                    has_its_name
                    and may_be_theirs
                    and (is_unsure or (student in match.suggestions and is_chosen))
                ):
                    match.settle(student, is_proved)

    def _follow_names(self, decided: Sequence[Piece]) -> None:
        """A spelling that the teacher has confirmed is known, if it could be nobody else's."""
        meant: dict[str, set[str]] = defaultdict(set)
        for match in (self.matches[piece] for piece in decided):
            meant[exact(match.name)].add(match.student or "")
        for match in self.matches.values():
            keys = meant.get(exact(match.name), set())
            if not (len(keys) == 1 and match.names and match.reason in _UNSURE):
                continue
            if keys >= set(match.suggestions) or self._is_nickname(match.name):
                (key,) = keys
                if key in self._directory.students:
                    match.settle(key, is_proved=False)

    def _is_nickname(self, name: str) -> bool:
        """Whether it is a full name, such as Bobby Hale, that fits nobody as a whole."""
        words = [word for word in name_words(name) if word.isalpha() and word[1:]]
        return len(words) > 1 and not self._directory.typed(name).is_close

    def _part_namesakes(self) -> None:
        """Two logs of one assignment are not made one student's on the strength of a name."""
        authors: dict[tuple[str, int], set[str]] = defaultdict(set)
        for piece, match in self.matches.items():
            if match.student:
                authors[match.student, self._column(piece)].add(piece.author)
        rivals = {(key, one) for (key, _), some in authors.items() if len(some) > 1 for one in some}
        for piece, match in self.matches.items():
            if (match.student, piece.author) in rivals and not match.is_proved:
                match.doubt(_APART, match.student or "")
        if self._directory.students:
            return
        by_name: dict[str, list[Piece]] = defaultdict(list)
        for piece, match in self.matches.items():
            if match.names:
                by_name[exact(match.name)].append(piece)
        for pieces in by_name.values():
            rows = [*dict.fromkeys(map(self.row_of, pieces))]
            placed = (self.matches[piece].student for piece in pieces)
            target = next(filter(None, placed), rows[0])
            for match in (self.matches[piece] for piece in pieces):
                if rows[1:] and not match.student:
                    match.doubt(_APART, target)

    def _shortlist(self) -> None:
        """Of those whom a name fits loosely, or of too many, the likeliest have the least work."""
        placed = {(m.student, self._column(p)) for p, m in self.matches.items() if m.student}
        amounts = Counter(student for student, _ in placed)
        columns: dict[str, set[int]] = defaultdict(set)
        for piece in self.matches:
            columns[piece.author].add(self._column(piece))
        for piece, match in self.matches.items():
            is_loose = not match.is_close or len(match.suggestions) > _MOST_SUGGESTIONS
            if match.reason == _SEVERAL and is_loose:
                ranks = {
                    key: (sum((key, n) in placed for n in columns[piece.author]), amounts[key])
                    for key in match.suggestions
                }
                match.suggestions = (*sorted(ranks, key=ranks.__getitem__)[:_MOST_SUGGESTIONS],)

    def _doubts(self) -> list[Doubt]:
        groups: dict[tuple[object, ...], list[Piece]] = defaultdict(list)
        claimants: dict[tuple[str, int], set[str]] = defaultdict(set)
        for piece, match in self.matches.items():
            for key in [match.student] if match.student else match.suggestions:
                claimants[key, self._column(piece)].add(piece.author)
            is_asked = self._directory.students or match.reason == _APART
            if match.reason and is_asked and piece.number in self._columns:
                author = "" if match.reason == _APART else piece.author
                groups[author, match.reason, match.suggestions].append(piece)
        doubts = []
        for pieces in groups.values():
            match = self.matches[pieces[0]]
            rivals = (claimants[key, self._column(p)] for key in match.suggestions for p in pieces)
            is_alone = len(match.suggestions) == 1 and all(len(some) == 1 for some in rivals)
            is_likely = match.is_close and is_alone
            doubts.append(Doubt(match.name, match.reason, pieces, match.suggestions, is_likely))
        return sorted(doubts, key=lambda doubt: (not doubt.is_likely, doubt.name.casefold()))

    def _column(self, piece: Piece) -> int:
        return self._columns.get(piece.number, piece.number)


def _names_in(sources: Sequence[Source], author: str) -> list[str]:
    """The name that each file had when it was saved, the earliest first."""
    slot = author, PROFILE, "name", ""
    given = ([e for e in s.entries if e.assignment == PROFILE and e.slot == slot] for s in sources)
    latest = sorted(max(entries) for entries in given if entries)
    names = (entry.value[:_LONGEST_NAME] for entry in latest if exact(entry.value))
    return [*{exact(name): name for name in names}.values()]
