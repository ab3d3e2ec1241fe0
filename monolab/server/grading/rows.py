"""Which row of the gradebook each student of a class is."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

from monolab.classwork.grades.class_lists.model import ClassList
from monolab.classwork.grades.class_lists.names import exact

_KEY = re.compile(r"\b(?:row|seat)-[0-9a-f]+\b")


class Rows:
    """The class's own list or, once the teacher adds some, those: a platform's has its IDs.

    A row's key changes with its name and its list. So what is stored names the student instead.
    """

    def __init__(self, db: sqlite3.Connection, classroom: str, added: Sequence[ClassList]) -> None:
        sql = "SELECT id, name FROM students WHERE class = ? ORDER BY place"
        self.names: dict[str, str] = dict(db.execute(sql, [classroom]))
        (title,) = db.execute("SELECT name FROM classes WHERE id = ?", [classroom]).fetchone()
        cells = [[name] for name in self.names.values()]
        own = ClassList(classroom, title, ["Name"], cells, {"name": 0})
        self.lists = [] if added else [own]
        own_keys = dict(zip(self.names, (row.key for row in own.students), strict=True))
        self.owners = {} if added else own_keys
        """The rows that are surely theirs. On an added list, the gradebook does the matching."""
        self._keys = {f"seat-{s}": key for s, key in (own_keys | self._named_in(added)).items()}
        self._seats = {key: seat for seat, key in self._keys.items()}

    def _named_in(self, lists: Sequence[ClassList]) -> dict[str, str]:
        keys = defaultdict(set)
        for row in (row for found in lists for row in found.students):
            keys[exact(row.name)].add(row.key)
        names = [*map(exact, self.names.values())]
        return {
            seat: min(keys[name])
            for seat, name in zip(self.names, names, strict=True)
            if len(keys[name]) == 1 and names.count(name) == 1
        }

    def to_store(self, text: str) -> str:
        return _KEY.sub(lambda found: self._seats.get(found[0], found[0]), text)

    def from_store(self, text: str) -> str:
        return _KEY.sub(lambda found: self._keys.get(found[0], found[0]), text)
