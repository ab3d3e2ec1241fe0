"""Looking students up on the class lists, by what they typed or by where their file was."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from monolab.classwork.grades.class_lists.model import CANVAS, MOODLE, ClassList, Student
from monolab.classwork.grades.class_lists.names import exact
from monolab.classwork.grades.senders import Sender, sender_in
from monolab.classwork.quizzes.names import name_words, variant_of

_TOKEN = re.compile(r"[^\s,;:#()<>\[\]]+")
_LONG_ID = 4  # A shorter number may as well be a class's, a computer's or a file's.
_ALIKE = 0.8


class Claim(NamedTuple):
    """The students whom some text may mean, by their keys.

    It `is_sure` of one, by an ID or by the exact name, and `is_proved` if not by a typed name
    alone. It `is_close` if the whole of the text fits them. `is_stranger` is for a platform's ID
    that is on no list. One that `is_slight` rests on a single word, as "Math" does for Mathew.
    """

    students: tuple[str, ...] = ()
    is_sure: bool = False
    is_proved: bool = False
    is_close: bool = False
    is_stranger: bool = False
    is_slight: bool = False

    @property
    def sure(self) -> str | None:
        return self.students[0] if self.is_sure else None


class Directory:
    """Everyone on some class lists."""

    def __init__(self, lists: Sequence[ClassList]) -> None:
        self.students = {s.key: s for found in reversed(lists) for s in found.students}
        self._index: dict[tuple[str, str | int], dict[str, None]] = defaultdict(dict)
        self._words: dict[str, set[str]] = {}
        self._kinds: set[str] = set()
        for found in lists:
            for student in found.students:
                self._add(student, found.platform)
        self.typed, self.filed = cache(self._typed), cache(self._filed)

    def _add(self, student: Student, platform: str) -> None:
        words = self._words[student.key] = {w for s in student.spellings for w in name_words(s)}
        terms: list[tuple[str, str | int]] = [("start", word[:3]) for word in words]
        for name in student.spellings:
            parts = name_words(exact(name))
            turns = range(1, len(parts)) or range(1)
            terms += [("slug", "".join(parts[turn:] + parts[:turn])) for turn in turns]
            terms += [("name", exact(name)), ("variant", variant_of(name))]
        own = student.id, student.email, student.username, student.email.partition("@")[0]
        terms += [("id", _as_id(text)) for text in (*own, student.platform_id)]
        terms += [("username", _as_id(student.username))]
        if platform in (CANVAS, MOODLE):
            terms += [(platform, "".join(re.findall(r"\d+", student.platform_id)[:1]))]
        for kind, term in terms:
            if term:
                self._index[kind, term][student.key] = None
                self._kinds.add(kind)

    def _at(self, kind: str, term: str | int) -> list[str]:
        return [*self._index.get((kind, term), ())]

    def with_variant(self, variant: int) -> Claim:
        """Those whose names give this variant of an earlier release's quiz."""
        return Claim((*self._at("variant", variant),), is_close=True)

    def _typed(self, text: str) -> Claim:
        """A name, an ID, an email or a username, or a name with one of those."""
        if named := self._at("name", exact(text)):
            return _only(named)
        tokens = [token for token in _TOKEN.findall(text) if self._is_identifier(token)]
        if not tokens:
            return self._similar(text)
        owners = [key for token in tokens for key in self._at("id", _as_id(token))]
        rest = " ".join(token for token in _TOKEN.findall(text) if token not in tokens)
        named = self._at("name", exact(rest))
        others = named or self._similar(rest).students
        if fitting := [
            key for key in owners if key in named or (not named and self._fit(rest, key))
        ]:
            return _only(fitting, is_proved=True)
        if not rest or (not others and len(tokens[0]) >= _LONG_ID):
            return _only(owners, is_proved=True)
        return Claim((*dict.fromkeys([*others, *owners]),))

    def _is_identifier(self, token: str) -> bool:
        """A username such as "sam" is no more than a name, if anybody is called that."""
        if not self._at("id", _as_id(token)):
            return False
        called = self._at("start", "".join(name_words(token))[:3])
        return not token.isalpha() or not any(self._fit(token, key) for key in called)

    def _filed(self, sender: str) -> Claim:
        """A file's path, or the speaker in a chat."""
        if "\n" in sender:
            either = (self.filed(name).students for name in sender.split("\n"))
            return Claim((*dict.fromkeys(key for keys in either for key in keys),))
        found = sender_in(sender)
        if found.is_platforms:
            return self._on_platform(found)
        claims = [self.typed(p) for p in found.parts if not p.isdigit() or len(p) >= _LONG_ID]
        if sure := [claim for claim in claims if claim.is_sure]:
            return _only([claim.students[0] for claim in sure], sure[0].is_proved)
        return next((claim for claim in claims if claim.is_close), Claim())

    def _on_platform(self, sender: Sender) -> Claim:
        if sender.usernames:
            ids = [*map(_as_id, reversed(sender.usernames))]
            owners = next(filter(None, (self._at("id", found) for found in ids)), [])
            return _only(owners, is_proved=True)._replace(
                is_stranger=not owners and "username" in self._kinds
            )
        if owners := self._at(CANVAS, sender.canvas_id) or self._at(MOODLE, sender.participant):
            return _only(owners, is_proved=True)
        if not sender.canvas_id:
            claim = self.typed(sender.name)
            return claim._replace(is_proved=claim.is_sure)
        # Run together, two names may look alike, so this can only bear out a typed one.
        alike = self._at("slug", "".join(name_words(sender.name)))
        return Claim((*alike,), is_close=True, is_stranger=CANVAS in self._kinds)

    def _similar(self, text: str) -> Claim:
        """Suggestions, and never more."""
        words = name_words(text)[:10]
        near = dict.fromkeys(key for word in words for key in self._at("start", word[:3]))
        fits = {key: self._fit(text, key) for key in near}
        best = max(fits.values(), default=0)
        if not best:
            return Claim((*self._at("slug", "".join(words)),))
        keys = [key for key, fit in fits.items() if fit == best]
        is_close = best >= min(len(words), *(len(self._words[key]) for key in keys))
        return Claim((*keys,), is_close=is_close, is_slight=len(words) == 1)

    def _fit(self, text: str, key: str) -> int:
        """How many words are this student's, shortened or misspelt. Initials alone are none."""
        words = [w for w in name_words(text)[:10] if any(_is_like(w, o) for o in self._words[key])]
        return len(words) if any(len(word) > 1 or not word.isascii() for word in words) else 0


def _only(keys: Iterable[str], is_proved: bool = False) -> Claim:
    students = (*dict.fromkeys(keys),)
    is_sure = len(students) == 1
    return Claim(students, is_sure, is_proved and is_sure, is_close=bool(students))


def _as_id(text: str) -> str:
    """Spreadsheets and students both drop leading zeros.

    >>> _as_id("00120"), _as_id("120.0"), _as_id("No12")
    ('120', '120', 'no12')
    """
    return re.sub(r"^0*(\d+?)(\.0)?$", r"\1", text.casefold())


def _is_like(typed: str, word: str) -> bool:
    if word.startswith(typed):
        return True
    is_near = typed[0] == word[0] and abs(len(typed) - len(word)) <= 2
    return is_near and SequenceMatcher(None, typed, word).ratio() >= _ALIKE
