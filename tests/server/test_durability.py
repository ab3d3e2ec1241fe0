"""Nothing that was acknowledged is lost: to kill -9, a restart, or a full disk."""

import asyncio
import contextlib
import sqlite3
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from monolab.errors import BadFileError
from monolab.server.database import Database
from monolab.server.marking import reading
from monolab.server.pool import Pool
from monolab.server.refusals import RefusedError
from tests.browser.tab import until
from tests.server.servers import ProcessServer


@pytest.fixture(scope="module")
def process(tmp_path_factory, site):
    with ProcessServer(tmp_path_factory.mktemp("class"), site) as running:
        yield running


def test_kill_9_in_the_middle_of_writing(process):
    teacher = process.new_class("Killed")
    students = [teacher.join(name) for name in ("Ada", "Ben")]
    teacher.ask("export_class")
    workers = psutil.Process(process.process.pid).children()
    sent = {each: [each.entry("1", "wrong", "q", "x" * n) for n in range(200)] for each in students}
    for awaited in (10, 120):
        numbers = {s: [s.send("add_work", entries=[entry]) for entry in sent[s]] for s in students}
        acknowledged = {student: [] for student in students}
        for student in students:
            for number, entry in zip(numbers[student], sent[student], strict=True):
                if len(acknowledged[student]) == awaited:
                    process.kill()
                with contextlib.suppress(ConnectionClosed):
                    assert "data" in student.reply(number)
                    acknowledged[student].append(entry)
        process.start()
        assert len(acknowledged[students[0]]) >= awaited
        for student in students:
            kept = student.reconnect().work()
            assert all(entry in kept for entry in acknowledged[student])
    for student in students:
        student.add(*sent[student])
        assert student.work() == sent[student]

    def has_ended(worker):
        with contextlib.suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    assert workers and until(lambda: all(map(has_ended, workers)), "its workers to end")


def fill(student):
    """Send until the server has no room. Gives what it acknowledged, and what it refused."""
    acknowledged = []
    for _ in range(200):
        entry = student.entry("1", "wrong", "q", "x" * 20_000)
        if kind := student.refusal("add_work", entries=[entry]):
            assert kind == "disk"
            return acknowledged, entry
        acknowledged.append(entry)
    pytest.fail("The disk did not fill.")


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="Only Linux can do this.")
def test_files_that_cannot_grow_and_then_kill_9(process):
    ada = process.new_class("Full").join("Ada")
    size = max(file.stat().st_size for file in process.private.glob("classes.sqlite*"))
    limit = size + 200_000, psutil.RLIM_INFINITY
    psutil.Process(process.process.pid).rlimit(psutil.RLIMIT_FSIZE, limit)
    acknowledged, refused = fill(ada)
    assert acknowledged and ada.reconnect().work() == acknowledged
    process.kill()
    process.start()
    assert ada.reconnect().work() == acknowledged
    ada.add(refused)
    assert ada.work() == [*acknowledged, refused]


def test_a_full_disk_changes_nothing_and_needs_no_restart(server, teacher):
    ada, db = teacher.join("Ada"), server.school.db
    [(pages,)] = server.run(db.rows("PRAGMA page_count"))
    server.run(db.execute(f"PRAGMA max_page_count = {pages + 12}"))
    acknowledged, refused = fill(ada)
    many = [f"Student number {n}" for n in range(290)]
    assert teacher.refusal("make_class", name="9C", names=many) == "disk"
    assert len(teacher.reconnect().classes) == 1 and ada.work() == acknowledged
    server.run(db.execute("PRAGMA max_page_count = 1000000"))
    ada.add(refused)
    assert ada.work() == [*acknowledged, refused]


def test_a_restart_keeps_classes_sittings_and_locks(server, teacher):
    ada = teacher.join("Ada")
    ada.add(entry := ada.entry("1", "right", "q", "1/6"))
    teacher.ask("lock_class", is_locked=True)
    teacher.ask("rename_class", name="8B maths")
    before = teacher.open(teacher.id)
    server.restart()
    assert ada.reconnect().work() == [entry] and teacher.reconnect().open(teacher.id) == before


def test_a_job_that_fails_undoes_only_itself(tmp_path):
    def fails(connection):
        connection.execute("INSERT INTO numbers VALUES (2)")
        raise RefusedError("No.")

    async def together():
        db = Database(tmp_path / "db", "CREATE TABLE numbers (n)")
        one, three = (db.execute("INSERT INTO numbers VALUES (?)", n) for n in (1, 3))
        outcomes = await asyncio.gather(one, db.write(fails), three, return_exceptions=True)
        assert isinstance(outcomes[1], RefusedError)
        assert await db.rows("SELECT n FROM numbers") == [(1,), (3,)]
        await db.close()

    asyncio.run(together())


def test_scrubbing_waits_for_a_long_read_and_holds_up_no_write(tmp_path):
    async def together():
        db = Database(tmp_path / "db", "CREATE TABLE words (word)")
        await db.execute("INSERT INTO words VALUES ('Quentin')")
        with reading(db.path) as worker:
            worker.execute("BEGIN")
            worker.execute("SELECT * FROM words").fetchall()
            await db.execute("DELETE FROM words")
            scrubbing = asyncio.create_task(db.scrub())
            for _ in range(5):
                await db.execute("INSERT INTO words VALUES ('Ada')")
            assert not scrubbing.done()
        await scrubbing
        assert not [file for file in tmp_path.iterdir() if b"Quentin" in file.read_bytes()]
        await db.close()

    asyncio.run(together())


def test_a_newer_or_damaged_database_is_left_alone(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "newer")) as connection:
        connection.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    for name, words in (("newer", "newer monolab"), ("damaged", "Cannot open")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(BadFileError, match=words):
            Database(tmp_path / name, "")
        assert (tmp_path / name).read_bytes() == before


def test_a_job_that_overruns_is_ended_and_the_next_one_runs():
    async def two_jobs():
        pool = Pool(niceness=0)
        with pytest.raises(RefusedError, match="in time"):
            await pool.run(time.sleep, 1000, seconds=0.05)
        assert await pool.run(abs, -3, seconds=100) == 3
        pool.close()

    asyncio.run(two_jobs())
