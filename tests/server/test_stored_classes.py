"""A database of each version keeps opening, with all that is in it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from monolab.server import database
from monolab.server.app import DATABASE, private_folder
from monolab.server.features import FEATURES
from tests.server.clients import PASSPHRASE
from tests.server.players import Seated, play
from tests.server.servers import ThreadServer
from tests.server.test_gradebook import marks, said_to

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(version):
    return (SAMPLES / f"class-v{version}.sql").read_text("utf-8")


def test_a_change_to_the_tables_comes_with_a_new_version_and_its_sample():
    def tables(script):
        with closing(sqlite3.connect(":memory:")) as db:
            db.executescript(script)
            rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
            return {name: sql.split() for name, sql in rows}

    schema = "\n;\n".join(each.schema for each in FEATURES)
    assert tables(schema) == tables(sample(database.VERSION))


def test_version_1(tmp_path, site):
    with closing(sqlite3.connect(private_folder(tmp_path) / DATABASE)) as db:
        db.executescript(sample(1))
    with ThreadServer(tmp_path, site) as server:
        teacher = server.teacher()
        teacher.open(teacher.classes[0]["id"])
        guest = server.guest()
        wrong = {"code": teacher.code, "name": "Ada", "passphrase": PASSPHRASE + "s"}
        assert guest.refusal("join", **wrong) == "passphrase"
        ada, ben = teacher.join("Ada"), teacher.join("Ben")
        assert [entry["value"] for entry in ada.work("1")] == ["4", "5/36", "7/5"]

        (quiz,) = teacher.ask("list_quizzes")
        teacher.ask("release_quiz", number=quiz["number"])
        assert {name: scores for name, (_, scores) in marks(teacher).items()} == {
            "Ada": ["2", "4"],
            "Ben": ["1.5", "1"],
            "Cy": ["EX", "–"],
        }
        assert said_to(ben, 1) == {"eight": "Nearly."}
        assert [entry["value"] for entry in ada.work(str(quiz["number"]))] == ["Well put."]

        (table,) = teacher.ask("list_tables")["tables"]
        assert (table["round"], table["scores"]) == (6, ["$2,112", "$2,008"])
        assert [news["moves"] for news in play([Seated(ada), Seated(ben)], 1)] == [31, 31]
