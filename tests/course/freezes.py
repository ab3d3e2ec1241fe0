"""How long a lesson's page keeps Python from answering, as a student works through all of it.

`python -m tests.course.freezes 9` lists the longest pieces of work, in processor time. As in a
browser there are no threads, so slow work takes turns with the student. It runs in Pyodide too.
"""

import asyncio
import contextlib
import json
import pkgutil
import sys
import threading
import time
from collections import deque
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import ipywidgets

import monolab
from monolab.course.activities.card_play import CardPlay
from monolab.course.ahead import WorkAhead
from monolab.course.guided import guided_page
from monolab.course.lessons import open_lesson
from monolab.widgets.base import FAULTS
from monolab.widgets.lesson.controls import Controlled
from monolab.widgets.lesson.question_card import QuestionCard
from monolab.widgets.lesson.slow import SlowView
from monolab.widgets.viewer import Viewer

LARGE = ("flint", "networkx", "numpy", "sympy")
"""Each of these is imported in one piece, which monolab cannot split."""
_SEEN = {"moves": True, "seen": True}


def processor_seconds():
    if sys.platform != "emscripten":
        return time.thread_time()
    files = import_module("js").process.getBuiltinModule("fs")  # Pyodide has only a wall clock.
    return int(files.readFileSync("/proc/thread-self/schedstat", "utf8").split()[0]) / 1e9


class Student:
    """Uses every control of every step. It is also the event loop, which never waits."""

    def __init__(self):
        self.pieces, self._due, self._place = [], deque(), "1"

    def call_later(self, _, callback, *arguments):
        turn = SimpleNamespace(run=partial(callback, *arguments), is_wanted=True)
        turn.cancel = partial(setattr, turn, "is_wanted", False)
        self._due.append(turn)
        return turn

    def timed(self, what, action):
        absent, start = {*LARGE} - sys.modules.keys(), processor_seconds()
        action()
        imported = sorted(absent & sys.modules.keys())
        self.pieces.append((processor_seconds() - start, f"{self._place}: {what}", imported))

    def do(self, what, action, patience=1):
        """Do something, and then wait for the work that it starts, or else stop that."""
        self.timed(what, action)
        for part in _parts(self._page.body):
            if isinstance(part, Viewer) and not part.seen:
                self.timed(what, partial(part.set_state, _SEEN))
        until = processor_seconds() + patience
        while self._due:
            if (turn := self._due.popleft()).is_wanted:
                self.timed(f"a turn of work after {what}", turn.run)
            if processor_seconds() > until:
                for part in _parts(self._page.body):
                    if isinstance(part, SlowView):
                        part.halt("That is enough.")

    def work_through(self, number):
        page, lesson = guided_page(number), open_lesson(number)
        self._page = page
        if sys.platform != "emscripten":
            WorkAhead(lesson, page)
        self.do("reading", lambda: None)
        for place, step in enumerate(page.steps):
            self._place = f"{number}.{place + 1}"
            self.do("opening it", partial(page.go, place), patience=10)
            assert page.step == place and not page.error, page.error
            for part in [*_parts(page.body)]:
                self._use(part)
            for key in step.keys("predict"):
                self.do("committing", partial(lesson.work.append, "prediction", key, "1/2"))
            for key in step.keys("exercise"):
                self.do("marking", partial(lesson.find(key, lesson.exercises).mark, "1/777"))
                self.do("the solution", partial(lesson.work.append, "solution", key))
        assert not FAULTS, FAULTS

    def _use(self, part):
        if part.comm is None or getattr(part, "disabled", False):
            return
        if isinstance(part, ipywidgets.Button):
            self.do(f"pressing {part.description}", part.click)
        elif isinstance(part, CardPlay):
            while part.walk.rolls_left:
                self.do("playing", part.row.children[-1].click)
        elif isinstance(part, Controlled):
            for name, box in part.boxes.items():
                for key, label in box.get_state()["_options"]:
                    self.do(f"{name} = {label}", partial(setattr, box, "value", key))
        elif isinstance(getattr(part, "index", None), int):
            for index in {1, len(part.options) - 1}:
                self.do(f"choosing {part.description}", partial(setattr, part, "index", index))
        elif isinstance(part, ipywidgets.IntSlider | ipywidgets.FloatSlider):
            self.do(f"sliding {part.description}", partial(setattr, part, "value", part.max))


def _parts(widget):
    """What a widget holds that is on show, short of questions."""
    if not isinstance(widget, QuestionCard) and widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _parts(child)


def _no_thread(_):
    raise RuntimeError("can't start new thread")


def pieces_of(number):
    """Each piece of work, longest first: its seconds, what it was, and what it imported."""
    sys.modules.update(dict.fromkeys(["scipy", "vl_convert"]))
    threading.Thread.start, student = _no_thread, Student()
    asyncio.get_running_loop = lambda: student
    student.work_through(number)
    return sorted(student.pieces, reverse=True)


def compile_everything():
    """Leave bytecode behind, as a site has."""
    for module in pkgutil.walk_packages(monolab.__path__, "monolab."):
        if module.name.split(".")[1] not in ("cli", "site", "server", "__main__"):
            with contextlib.suppress(ImportError):
                import_module(module.name)
    import_module("networkx")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*map(json.dumps, pieces_of(int(sys.argv[1]))[:20]), sep="\n")
    else:
        compile_everything()
