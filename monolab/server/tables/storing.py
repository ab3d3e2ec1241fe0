"""Tables in the database. A game is its plan and its moves, and is loaded by playing them again."""

import json
import sqlite3
from collections.abc import Iterable, Iterator

import msgspec

from monolab.server.tables.plan import Move, Plan

SCHEMA = """
CREATE TABLE game_tables (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    plan TEXT NOT NULL
);
CREATE INDEX game_tables_of_class ON game_tables (class);
CREATE TABLE moves (
    game_table TEXT NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    action TEXT NOT NULL,
    seen INTEGER NOT NULL,
    PRIMARY KEY (game_table, number)
) WITHOUT ROWID
"""


def add_tables(db: sqlite3.Connection, classroom: str, plans: dict[str, Plan]) -> None:
    rows = [(table, classroom, _text(plan)) for table, plan in plans.items()]
    db.executemany("INSERT INTO game_tables VALUES (?, ?, ?)", rows)


def set_plan(db: sqlite3.Connection, table: str, plan: Plan) -> None:
    db.execute("UPDATE game_tables SET plan = ? WHERE id = ?", (_text(plan), table))


def add_moves(db: sqlite3.Connection, table: str, played: int, moves: Iterable[Move]) -> None:
    """Put these after the `played` moves so far."""
    rows = [
        (table, number, move.seat, json.dumps(move.action), move.seen)
        for number, move in enumerate(moves, played)
    ]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)


def delete_table(db: sqlite3.Connection, table: str) -> None:
    db.execute("DELETE FROM game_tables WHERE id = ?", [table])


def tables_of(db: sqlite3.Connection, classroom: str) -> Iterator[tuple[str, Plan, list[Move]]]:
    """A class's tables, the oldest first."""
    tables = "SELECT id, plan FROM game_tables WHERE class = ? ORDER BY rowid"
    its_moves = "SELECT seat, action, seen FROM moves WHERE game_table = ? ORDER BY number"
    for table, plan in db.execute(tables, [classroom]).fetchall():
        rows = db.execute(its_moves, [table])
        moves = [Move(seat, json.loads(action), seen) for seat, action, seen in rows]
        yield table, msgspec.json.decode(plan, type=Plan), moves


def _text(plan: Plan) -> str:
    return msgspec.json.encode(plan).decode()
