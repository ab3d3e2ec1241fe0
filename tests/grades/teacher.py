"""A teacher at the gradebook's page, with no browser."""

import base64
import json

from monolab.classwork.work.files import file_text
from monolab.course import Lesson, Typed, Written, open_gradebook
from tests.grades.students import did
from tests.widgets.pages import Page


def lesson_called(title):
    questions = [Typed(key=key, question="?", answer=1) for key in "ab"]
    return Lesson(title, [*questions, Written(key="why", question="Why?")])


DICE, COINS = map(lesson_called, ["Dice", "Coins"])


def work(name, right="ab", lesson=DICE, why="", to=()):
    events = [("right" if key in right else "wrong", key, str(int(key in right))) for key in "ab"]
    return did(lesson.number, name, *events, *[("draft", "why", why)] * bool(why), to=to)


class Teacher:
    def __init__(self, *lists, lessons=(DICE, COINS)):
        self.page, self._lessons = Page(name="Ms Okafor"), [*lessons]
        self.reload()
        for number, text in enumerate(lists, 1):
            self.ask("lists", {f"class {number}.csv": text})

    def reload(self):
        self.widget = self.page.open(open_gradebook(self._lessons))

    @property
    def book(self):
        return self.widget.book

    def ask(self, do, files=None, **fields):
        """As through a browser, only JSON passes."""
        given = [(path, _bytes(content)) for path, content in (files or {}).items()]
        reply = self.widget.ask(json.loads(json.dumps({"do": do, **fields})), given)
        return json.loads(json.dumps(reply))

    def add(self, *works, **files):
        return self.ask("add", {f"{id(entries)}x.json": entries for entries in works} | files)

    def see(self, page, **view):
        return self.ask("show", view={"page": page, **view})["view"]["screen"]

    def doubts(self):
        """Each doubt's name, with the labels of its suggestions."""
        found = self.see("check")["doubts"]
        return [(doubt["name"], [s["label"] for s in doubt["suggestions"]]) for doubt in found]

    def confirm(self, suggestion=0):
        doubt = self.see("check")["doubts"][0]
        pieces = [piece for found in doubt["works"] for piece in found["pieces"]]
        student = "" if suggestion is None else doubt["suggestions"][suggestion]["key"]
        self.ask("give", gifts=[{"pieces": pieces, "student": student}])

    def mark(self, place, question="", lesson=DICE, **mark):
        """On a written question, it is for the answer as the page shows it."""
        student = self.book.students[place].key
        if question == "why":
            answers = self.see("marking", number=lesson.number, question="why", group="")["answers"]
            mark["answer"] = next(found["digest"] for found in answers if found["key"] == student)
        return self.ask("mark", number=lesson.number, student=student, question=question, mark=mark)

    def scores(self):
        return [row.score for row in self.book.students]

    def download(self, kind="marks", **view):
        return base64.b64decode(self.ask("download", kind=kind, view=view)["download"]["content"])


def _bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else file_text(content)).encode()
