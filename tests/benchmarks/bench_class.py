"""One class server under a school's load, on loopback. The clients share its two cores.

    python -m tests.benchmarks.bench_class --students 100 --classes 3 --tables 5 --seconds 15

Each student has earlier work, and then sends a new wrong answer to lesson 1 every 5 s, which is the
dearest kind of entry. Each class's teacher is watching that lesson. A table has four seats and one
of the three games, and at one table in five a seat is a bot's. A player moves after a second.
All the while, one teacher after another opens their gradebook. Times are by the clock.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import os
import random
import statistics
import tempfile
import time
from collections import deque
from pathlib import Path

import psutil
import pytest
from websockets.asyncio.client import connect

from monolab.classwork.work.log import Entry
from monolab.server import limits, logs
from tests.benchmarks.harness import report
from tests.server.clients import PASSPHRASE
from tests.server.players import Player
from tests.server.servers import ProcessServer, ThreadServer, quick_hashes

GAP, THINKING, EARLIER_ENTRIES, GRACE = 5, 1, 100, 10
GAMES = [{"game": "deck", "deal": 3}, {"game": "classic"}, {"game": "revised"}]


class Line:
    """One tab. `hear(event, data)` gets what is pushed to it."""

    async def open(self, server, hear=lambda event, data: None):
        here = f"127.0.0.1:{server.port}"
        options = {"proxy": None, "max_size": None, "open_timeout": 60, "ping_interval": 8}
        self.socket = await connect(f"ws://{here}/live/socket", origin=f"http://{here}", **options)
        self._numbers, self._waiting = itertools.count(), {}
        self._reading = asyncio.create_task(self._read(hear))
        return self

    async def _read(self, hear):
        async for text in self.socket:
            message = json.loads(text)
            if "event" in message:
                hear(message["event"], message["data"])
            elif not (reply := self._waiting.pop(message["id"])).done():
                reply.set_result(message)

    async def ask(self, do, **fields):
        number = next(self._numbers)
        reply = self._waiting[number] = asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps({"id": number, "do": do, "with": fields}))
        assert "error" not in await reply, (do, reply.result())
        return reply.result()["data"]


def enrol(folder, options):
    """Each class as its ID, the teacher's token, its students' grants and its tables' grants."""
    classes = []
    with pytest.MonkeyPatch.context() as patch, ThreadServer(folder) as server:
        quick_hashes(patch)
        for number in range(options.classes):
            teacher, guest = server.new_class(f"Class {number}", []), server.guest()

            def join(name, guest=guest, code=teacher.code):
                return guest.ask("join", code=code, name=name, passphrase=PASSPHRASE)

            students = [
                join(f"Student {n}") for n in range(number, options.students, options.classes)
            ]
            tables = {
                table: [join(f"Player {table} {seat}") for seat in range(3 + bool(table % 5))]
                for table in range(number, options.tables, options.classes)
            }
            server.run(server.school.db.write(lambda db, who=students: add_earlier_work(db, who)))
            classes.append((teacher.id, teacher.token, students, tables))
    return classes


def add_earlier_work(db, students):
    for student in (each["student"] for each in students):
        slots = [(str(2 + n % 5), "wrong", f"q{n % 9}", f"{n}/36") for n in range(EARLIER_ENTRIES)]
        logs.store(db, student, [Entry(n, "w", student, *slot) for n, slot in enumerate(slots)])


class Load:
    """The clients, and the seconds that they waited."""

    def __init__(self, server):
        self.server, self.lines = server, []
        self.acknowledged, self.seen, self.moved, self.bot_moved = [], [], [], []
        self.teachers, self.gradebooks = [], 0
        self.unseen = {}  # For each student, the number and time of each answer not yet in a row.

    async def line(self, *hear):
        self.lines.append(line := await Line().open(self.server, *hear))
        return line

    async def teacher(self, classroom, token):
        self.teachers.append(line := await self.line(self._see))
        await line.ask("resume_teaching", token=token)
        await line.ask("open_class", classroom=classroom)
        await line.ask("watch_lesson", page="lesson-1")

    async def mark(self):
        for line in itertools.cycle(self.teachers):
            await line.ask("use_gradebook", request={"do": "show"}, files=[])
            self.gradebooks += 1
            await asyncio.sleep(THINKING)

    def _see(self, event, data):
        for student, row in data["rows"].items() if event == "rows" else ():
            waiting = self.unseen.get(student)
            while row and waiting and waiting[0][0] <= sum(row["tries"].values()):
                self.seen.append(time.monotonic() - waiting.popleft()[1])

    async def student(self, granted):
        line = await self.line()
        await line.ask("resume", token=granted["token"])
        await line.ask("compare_work", have=[])
        return self._answer(line, granted["student"])

    async def _answer(self, line, student):
        chance, self.unseen[student] = random.Random(student), deque()
        due = time.monotonic() + chance.uniform(0, GAP)
        for number in itertools.count(1):
            await asyncio.sleep(due - time.monotonic())
            key, value = chance.choice(["nine", "eight"]), f"{number}/{chance.randrange(500, 999)}"
            entry = {"time": number, "writer": "w", "assignment": "1", "kind": "wrong", "key": key}
            self.unseen[student].append((number, due))
            await line.ask("add_work", entries=[entry | {"value": value}])
            self.acknowledged.append(time.monotonic() - due)
            due += GAP

    async def table(self, number, seats):
        players, changed = [Player() for _ in seats], asyncio.Event()
        moves, bot_asked = [None] * len(seats), []

        def time_bots(news):
            if bot_asked:
                self.bot_moved.append(time.monotonic() - bot_asked.pop())
            if news and "view" in news:
                to_act = news["view"]["seen"]["position"]["to_act"]
                if news["players"][to_act] == "Bot" and self.acknowledged:
                    bot_asked.append(time.monotonic())

        def hear(seat):
            def on(event, data):
                if event == "table":
                    moves[seat] = players[seat].hear(data)
                    changed.set()
                if event == "table" and seat == 0:
                    time_bots(data)

            return on

        async def until(condition):
            while not condition():
                changed.clear()
                await changed.wait()

        lines = [await self.line(hear(seat)) for seat in range(len(seats))]
        for line, granted in zip(lines, seats, strict=True):
            await line.ask("resume", token=granted["token"])
            await line.ask("follow_table")
        await lines[0].ask("open_table")
        await until(lambda: players[0].news)
        for line in lines[1:]:
            await line.ask("join_table", code=players[0].news["code"])
        game = {"options": GAMES[number % 3], "bots": 4 - len(seats)}
        await lines[0].ask("start_table", table=players[0].news["id"], **game)

        async def play():
            await asyncio.sleep(random.uniform(0, THINKING))
            while True:
                await until(lambda: any(moves))
                await asyncio.sleep(THINKING)
                for line, move in [pair for pair in zip(lines, moves, strict=True) if pair[1]]:
                    start, seen = time.monotonic(), move["seen"]
                    await line.ask("make_move", **move)
                    await until(lambda seen=seen: all(p.news["moves"] > seen for p in players))
                    self.moved.append(time.monotonic() - start)

        return play()


def family(server):
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


def processor_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in family(server))


def p95(seconds):
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


async def measure(server, classes, seconds):
    load = Load(server)
    await asyncio.gather(*(load.teacher(classroom, token) for classroom, token, _, _ in classes))
    start = time.monotonic()
    work = await asyncio.gather(*(load.student(s) for each in classes for s in each[2]))
    report("Every student connects at once, and gets their work", time.monotonic() - start, "s")
    work += await asyncio.gather(*(load.table(*t) for each in classes for t in each[3].items()))

    used, memory, start = processor_seconds(server), 0, time.monotonic()
    own = time.process_time()
    async with asyncio.TaskGroup() as group:
        tasks = [*map(group.create_task, [*work, load.mark()])]
        while time.monotonic() - start < seconds:
            memory = max(memory, sum(each.memory_info().rss for each in family(server)))
            await asyncio.sleep(1)
        for task in tasks:
            task.cancel()
    cores = (processor_seconds(server) - used) / (time.monotonic() - start)
    own_cores = (time.process_time() - own) / (time.monotonic() - start)
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(GRACE):
            while any(load.unseen.values()):
                await asyncio.sleep(0.1)
    await asyncio.gather(*(line.socket.close() for line in load.lines))

    report("Answers sent", len(load.acknowledged), "answers")
    report("  that never reached the view", sum(map(len, load.unseen.values())), "", at_most=0)
    report("  acknowledged, 95th percentile", p95(load.acknowledged), "ms")
    report("  in the teacher's view, 95th percentile", p95(load.seen), "ms", at_most=1000)
    report("Moves made", len(load.moved), "moves")
    report("  at every seat, 95th percentile", p95(load.moved), "ms", at_most=200)
    report("A bot's move, with its pause of 900 ms, 95th percentile", p95(load.bot_moved), "ms")
    report("Gradebooks opened", load.gradebooks, "times")
    report("Memory of the server and its workers", memory / 1e6, "MB", at_most=500)
    report("Processor time of the same", cores, "cores")
    report("Processor time of the clients", own_cores, "cores")


def main():
    parser = argparse.ArgumentParser()
    for name, default in {"students": 1000, "classes": 30, "tables": 50, "seconds": 60}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    limits.allow_open_files()
    with tempfile.TemporaryDirectory(prefix="monolab-bench-") as temporary:
        classes = enrol(Path(temporary), options)
        with ProcessServer(Path(temporary)) as server:
            bounded = asyncio.wait_for(
                measure(server, classes, options.seconds), options.seconds + 240
            )
            asyncio.run(bounded)


if __name__ == "__main__":
    main()
