"""Tabs with no browser. Each speaks to a server of servers.py over a real WebSocket."""

import itertools
import json
import time

from websockets.sync.client import connect

from monolab.classwork.work.files import entry_data
from monolab.classwork.work.log import Entry, new_id
from monolab.server.refusals import RefusedError
from tests.browser.tab import PATIENCE

PASSPHRASE = "green tea cup"


class Client:
    """`received` has the text of all that it was sent. A student's has an `id` and a `name`."""

    def __init__(self, server):
        self.server, self.token = server, None
        self.received, self._events, self._replies = [], [], {}
        self._numbers, self._writer, self._time = itertools.count(1), new_id(), 0
        self._connect()
        server._clients.append(self)

    def _connect(self):
        here = f"127.0.0.1:{self.server.port}"
        options = {"proxy": None, "max_size": None, "max_queue": None, "ping_interval": None}
        address = f"ws://{here}/live/socket"
        opening = connect(address, origin=f"http://{here}", open_timeout=PATIENCE, **options)
        self.socket = opening.__enter__()

    def close(self):
        self.socket.close()

    def reconnect(self):
        """As after a reload, or a restart of the server."""
        self.close()
        self._connect()
        if self.token:
            self._resume()
        return self

    def _resume(self):
        self.ask("resume", token=self.token)

    def send(self, do, /, **fields):
        """Without waiting. Gives a number for `reply`."""
        number = next(self._numbers)
        self.socket.send(json.dumps({"id": number, "do": do, "with": fields}))
        return number

    def reply(self, number):
        """The whole answer, with its `data`, or its `error` and `kind`."""
        while number not in self._replies:
            self._receive()
        return self._replies.pop(number)

    def ask(self, do, /, **fields):
        """The answer's data. A refusal raises RefusedError."""
        reply = self.reply(self.send(do, **fields))
        if "error" in reply:
            raise RefusedError(reply["error"], reply["kind"])
        return reply["data"]

    def refusal(self, do, /, **fields):
        """The kind of the refusal, or None if there was none."""
        return self.reply(self.send(do, **fields)).get("kind")

    def event(self, name, where=lambda data: True):
        """Wait for such an event, and give its data. It and earlier ones of the name are used."""
        while True:
            for message in [each for each in self._events if each["event"] == name]:
                self._events.remove(message)
                if where(message["data"]):
                    return message["data"]
            self._receive()

    def events(self, name):
        """The data of each such event that has been sent so far, and not been used."""
        self.ask("ping")
        found = [each["data"] for each in self._events if each["event"] == name]
        self._events = [each for each in self._events if each["event"] != name]
        return found

    def _receive(self):
        self.received.append(self.socket.recv(PATIENCE))
        message = json.loads(self.received[-1])
        if "event" in message:
            self._events.append(message)
        else:
            self._replies[message["id"]] = message

    def enter(self, granted):
        """Become the student whom `join`, `sign_in` or `let_in` has let in."""
        self.id, self.name = granted["student"], granted["name"]
        self.token, self.drop_key = granted["token"], granted["drop_key"]
        self._resume()
        return self

    def elsewhere(self):
        """The same student, on another computer."""
        other = Client(self.server)
        return other.enter(other.ask("sign_in", student=self.id, passphrase=PASSPHRASE))

    def entry(self, assignment, kind, key="", value="", **more):
        """A new entry of this tab's, as JSON. `replaces={}` makes it a revision."""
        self._time = max(self._time + 1, time.time_ns() // 10**6)
        entry = Entry(self._time, self._writer, self.id, assignment, kind, key, value)
        return entry_data(entry) | more

    def add(self, *entries):
        """Send entries, as JSON or as those of a `Work`, and wait until they are acknowledged."""
        data = [entry_data(each) if isinstance(each, Entry) else each for each in entries]
        return self.ask("add_work", entries=data)

    def work(self, assignment=None):
        """What the server has of this student's, as JSON: on one assignment, or all but a name."""
        entries = self.ask("compare_work", have=[])["entries"]
        if assignment:
            return [entry for entry in entries if entry["assignment"] == assignment]
        return [entry for entry in entries if entry["assignment"] != "student"]


class Teacher(Client):
    """With a class open, it has the class's `id` and `code`."""

    def __init__(self, server):
        super().__init__(server)
        self.id = None
        self.token = self.ask("use_teacher_link", key=server.teacher_link().split("#key=")[1])
        self._resume()

    def _resume(self):
        self.classes = self.ask("resume_teaching", token=self.token)
        if self.id:
            self.open(self.id)

    def open(self, classroom):
        view = self.ask("open_class", classroom=classroom)
        self.id, self.code = view["id"], view["code"]
        return view

    def join(self, name):
        """A tab of a student who has joined this class."""
        tab = Client(self.server)
        return tab.enter(tab.ask("join", code=self.code, name=name, passphrase=PASSPHRASE))
