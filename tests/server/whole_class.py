"""A teacher and four students go through a paced lesson, a quiz and a Strategy Deck game.

    python -m tests.server.whole_class [OUT]

It runs `monolab class` itself, on a real site, at an address that is not secure. Each person has a
browser of their own, and one has a phone. The server gets kill -9 in the quiz, and again in
the game. Screenshots go in OUT, where the site is kept for the next run. It takes some minutes.
"""

import argparse
import contextlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect

from monolab.games import game_from_json
from monolab.server.app import DATABASE
from monolab.widgets.play.app import DOUBLE_CLICK
from tests.browser.tab import PATIENCE, until
from tests.course.answers import fresh
from tests.server.browsers import StudentTab, TeacherTab, school_chromium
from tests.server.quizzing import latest_attempt, own_quiz, right_answers
from tests.server.servers import ROOT, ProcessServer
from tests.site.offline import offline_pyodide

NAMES = ["Ada", "Ben", "Cy", "Dee"]
PHONE = {"width": 390, "height": 844}
PRESS_AGAIN = 8
"""After this many seconds with no move, a student presses once more, and only once."""
TRIES = {
    "nine": {"Ada": ["4"], "Ben": ["3", "4"], "Cy": ["4"], "Dee": ["2", "3", "5"]},
    "eight": {"Ada": ["5/36"], "Ben": ["1/11"], "Cy": ["0.139"], "Dee": []},
}
LESSON_MARKS = {"Ada": 2, "Ben": 1, "Cy": 2, "Dee": 0}
QUIZ_MARKS = {"Ada": 4, "Ben": 3, "Cy": 2, "Dee": 1}
"""Each gets so many of the first four questions right. The fifth is written."""


class CommandServer(ProcessServer):
    """`monolab class`, as a teacher runs it."""

    def start(self):
        self._take_listener().close()
        pyodide, address = self.folder / "pyodide", self.private / "address"
        if not (archive := pyodide.with_suffix(".tar.bz2")).exists():
            shutil.make_archive(offline_pyodide(pyodide), "bztar", self.folder, pyodide.name)
        command = [sys.executable, "-c", "from monolab.cli import main; main()", "class"]
        command += [self.folder, "--port", self.port, "--url", self.url, "--no-browser"]
        command += ["--lessons", 1, "--pyodide", archive]
        address.unlink(missing_ok=True)
        self.process = subprocess.Popen([*map(str, command)], cwd=ROOT, stdout=subprocess.DEVNULL)
        while not address.exists():
            with contextlib.suppress(subprocess.TimeoutExpired):
                raise AssertionError(f"monolab class ended with {self.process.wait(0.2)}")


class Pupil(StudentTab):
    """`heard` has every message that the server has sent them."""

    def __init__(self, browser, server, name, **size):
        super().__init__(browser, server, **size)
        self.name, self.heard = name, []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        self.step, self.main = self.page.locator(".ml-step"), self.page.locator(".ml-main button")

    def _hear(self, text):
        self.heard.append(text)

    def follow(self, words):
        self.page.get_by_role("link", name=words).click()

    def wait_for(self, words):
        self.page.get_by_text(words).locator("visible=true").first.wait_for()

    def press(self, label):
        self.button(label).wait_for()
        self.read()
        self.button(label).click()

    def read(self):
        """A game ignores a press that comes with its question, as one meant for the last."""
        self.page.wait_for_timeout(2000 * DOUBLE_CLICK)

    def wait_for_question(self, lesson, key):
        label = lesson.label(lesson.find(key, lesson.questions))
        self.step.locator(".ml-label b").get_by_text(label, exact=True).wait_for()

    def check(self, typed):
        """Try an answer, and wait until it is in their log."""
        box = self.step.get_by_label("Your answer")
        box.fill(typed)
        box.press("Enter")
        script = """typed => monolab.entriesOf(monolab.working(), "1")
            .some(({ kind, value }) => ["right", "wrong"].includes(kind) && value === typed)"""
        self.page.wait_for_function(script, arg=typed)

    def fill_quiz(self, answers):
        for number, typed in answers.items():
            if typed in ("Heads", "Tails"):
                self.press(typed)
            else:
                self.page.get_by_label(f"Answer {number}").fill(typed)
        script = "typed => monolab.entriesOf(monolab.working()).some(e => e.value === typed)"
        self.page.wait_for_function(script, arg=typed)

    @property
    def table(self):
        """The latest news of it."""
        messages = map(json.loads, reversed(self.heard))
        return next(each["data"] for each in messages if each.get("event") == "table")


class Period:
    """One period of 8B's."""

    def __init__(self, browser, server, out):
        self.server, self._out, self._shots = server, out, 0
        self.teacher = TeacherTab(browser, server)
        self.pupils = [
            Pupil(browser.another(), server, name, **PHONE if name == "Dee" else {})
            for name in NAMES
        ]
        self.ada, self.ben, self.cy, self.dee = self.pupils

    def look(self, what, *tabs):
        self._shots += 1
        print(what, flush=True)
        for tab in tabs:
            tab.page.wait_for_timeout(500)
            name = f"{self._shots:02}-{what}-{getattr(tab, 'name', 'teacher')}.png"
            tab.screenshot(self._out / name)

    def join(self):
        code = self.teacher.make_class(names=NAMES)
        for pupil in self.pupils:
            pupil.join(code, pupil.name)
            assert not pupil.page.evaluate("isSecureContext")
        self.look("joined", self.teacher, self.dee)

    def lesson(self):
        lesson, panel = fresh(1), self.teacher.show("Lesson")
        route = lesson.page().route
        self._hold(panel, route.asking("most"))
        for pupil in self.pupils:
            pupil.follow("Your class is on this lesson now")
        for pupil, guess in zip(self.pupils, "7767", strict=True):
            pupil.wait_started()
            pupil.press(guess)
            pupil.press("Commit")
            pupil.wait_for(f"You predict {guess}")
            expect(pupil.button("Next")).to_be_disabled()
        panel.get_by_role("button", name="Open Prediction 1").click()
        panel.get_by_text("4 predictions").wait_for()
        self.look("predictions", self.teacher, self.ada)
        panel.get_by_role("button", name="All students").click()

        panel.get_by_role("button", name="Next step").click()
        for pupil in self.pupils:
            pupil.wait_for_question(lesson, "least")
            pupil.press("7")
            pupil.press("Commit")
            pupil.wait_for("You predict 7")
        panel.get_by_role("button", name="Next step").click()
        for pupil in self.pupils:
            pupil.step.get_by_role("slider").first.click()
            pupil.press("Commit")
            pupil.wait_for("That is your prediction")

        for key, tries in TRIES.items():
            self._hold(panel, route.asking(key))
            for pupil in self.pupils:
                pupil.wait_for_question(lesson, key)
                for typed in tries[pupil.name]:
                    pupil.check(typed)
            if key == "nine":
                self._help_dee(panel)
        for pupil in self.pupils:
            pupil.wait_sync()
        panel.get_by_role("button", name="Open Exercise 2").click()
        panel.get_by_text("There are 11 totals").wait_for()
        self.look("answers", self.teacher, self.ben)
        panel.get_by_role("button", name="Let go").click()

    def _hold(self, panel, step):
        panel.get_by_role("button", name=re.compile("^(Hold to steps|Change)")).click()
        for end in ("From step", "To step"):
            self.teacher.dialog.get_by_label(end).select_option(value=str(step))
        self.teacher.choose("Hold")

    def _help_dee(self, panel):
        panel.get_by_text("May be stuck: Dee").wait_for()
        self.look("stuck", self.teacher, self.dee)
        self.teacher.page.get_by_role("button", name="Pause").click()
        for pupil in self.pupils:
            pupil.wait_for("has paused the class")
        self.teacher.page.get_by_role("button", name="Resume").click()
        panel.get_by_role("button", name="Open Exercise 1").click()
        panel.get_by_role("button", name="Dee").first.click()
        self.teacher.dialog.get_by_role("textbox").fill("Count 3 and 6 both ways round.")
        self.teacher.choose("Send")
        self.dee.wait_for("Count 3 and 6 both ways round.")
        assert not [text for text in self.ada.heard if "both ways round" in text]
        self.look("comment", self.dee)
        panel.get_by_role("button", name="All students").click()

    def quiz(self):
        panel, key = self.teacher.show("Quizzes"), own_quiz().to_toml().encode()
        panel.get_by_role("button", name="Give a quiz").click()
        file = {"name": "key.toml", "mimeType": "text/plain", "buffer": key}
        self.teacher.dialog.get_by_label("answer key").set_input_files(file)
        self.teacher.choose("Add")
        panel.get_by_role("button", name="Open for the class").click()
        for pupil in self.pupils:
            pupil.follow("A quiz is open")
        answers, secrets = {}, ["MODEL"]
        for pupil in self.pupils:
            pupil.page.wait_for_url("**/quiz/#class-*")
            pupil.wait_started()
            pupil.press("Start")
            pupil.page.get_by_label("Answer 1").wait_for()
            number = int(pupil.page.url.rpartition("-")[2])
            who = SimpleNamespace(server=self.server, id=pupil.page.evaluate("monolab.working()"))
            secrets.append(latest_attempt(self.server, who.id, number)[1])
            right, wrong = QUIZ_MARKS[pupil.name], ["1/997", "997", "1/997", "Heads"]
            typed = [*right_answers(who, number)[:right], *wrong[right:], "It has most ways."]
            answers[pupil] = [*enumerate(typed, 1)]
            pupil.fill_quiz(dict(answers[pupil][:2]))
            pupil.wait_sync()

        self.server.kill()
        for pupil in self.pupils:
            pupil.fill_quiz(dict(answers[pupil][2:]))
            pupil.wait_sync("offline")
        self.ada.press("Hand in")
        self.ada.wait_for("not handed in yet")
        self.look("killed", self.teacher, self.ada, self.dee)
        self.server.start()
        for pupil in self.pupils:
            pupil.wait_sync()

        for pupil in self.pupils[:3]:
            pupil.press("Hand in")
            pupil.wait_for("You have finished")
        panel.get_by_text("3 of 4 handed in").wait_for()
        panel.get_by_role("button", name="Close and collect").click()
        self.teacher.choose("Close and collect")
        self.dee.wait_for("You have finished")
        for pupil in self.pupils:
            assert not [each for each in secrets if each in "".join(pupil.heard)]
            assert "You got" not in pupil.page.inner_text("body")
        assert "37/91" not in "".join(self.dee.heard)
        panel.get_by_role("button", name="Release solutions").click()
        self.teacher.choose("Release")
        for pupil in self.pupils:
            pupil.wait_for(f"You got {QUIZ_MARKS[pupil.name]} out of 4")
            row = panel.get_by_role("row").filter(has_text=pupil.name)
            expect(row).to_contain_text(f"{QUIZ_MARKS[pupil.name]} / 4")
        self.look("released", self.teacher, self.ben, self.dee)

    def game(self):
        panel = self.teacher.show("Games")
        panel.get_by_role("button", name="Deal into tables").click()
        self.teacher.dialog.get_by_label("Clock").select_option(value="300")
        self.teacher.dialog.get_by_text("Own deck and dice").click()
        self.teacher.dialog.get_by_label("Design").select_option("Only +3 and −3")
        self.teacher.choose("Deal")
        for pupil in self.pupils:
            pupil.follow("You have a game at table")
        for pupil in self.pupils:
            pupil.page.wait_for_url("**/play/")
            pupil.wait_started()
            pupil.wait_for(f"You are {pupil.name}")
        self.look("dealt", self.ada, self.dee)
        self._play_until(16)
        self.look("game", self.teacher, self.ada, self.dee)

        self.server.kill()
        for pupil in self.pupils:
            pupil.wait_for("Your seat is kept")
        self._press_for(self._to_act())  # It is played once, when the server is back.
        self.look("game-killed", self._to_act())
        self.server.start()
        self._wait_for_move(17)
        self._play_until(32)
        self.hands = [pupil.page.locator(".ml-hand").all_inner_texts() for pupil in self.pupils]
        panel.get_by_role("button", name="Watch").click()
        self.teacher.dialog.locator("img[src]").wait_for()
        self.look("watched", self.teacher, self.ben)
        self.teacher.choose("Close")

        assert not [p for p in self.pupils for text in p.heard if re.search(r'seed\\?"', text)]
        panel.get_by_role("button", name="End table").click()
        self.teacher.choose("End")
        for pupil in self.pupils:
            pupil.press("Review the game")
        for pupil in self.pupils:
            pupil.wait_for("Chance of winning")
        self.look("review", self.teacher, self.ada, self.dee)

    def _to_act(self):
        seat = self.ada.table["view"]["seen"]["position"]["to_act"]
        return next(pupil for pupil in self.pupils if pupil.table["seat"] == seat)

    def _press_for(self, pupil):
        expect(pupil.main).not_to_contain_text("Waiting for")
        pupil.read()
        if pupil.main.is_disabled() or pupil.main.inner_text().startswith("Bid"):
            pupil.button("Leave the auction").click()
        else:
            pupil.main.click()

    def _play_until(self, moves):
        """We hear of a question before a busy page draws it, so a press may come too early."""
        while (played := self.ada.table["moves"]) < moves:
            pupil, deadline = self._to_act(), time.monotonic() + PRESS_AGAIN
            self._press_for(pupil)
            while pupil.table["moves"] == played and time.monotonic() < deadline:
                pupil.page.wait_for_timeout(100)
            if pupil.table["moves"] == played:
                print(f"{pupil.name} presses “{pupil.main.inner_text()}” again", flush=True)
                self._press_for(pupil)
            self._wait_for_move(played + 1)

    def _wait_for_move(self, number):
        def has_come():
            return all(pupil.table["moves"] == number for pupil in self.pupils)

        until(has_come, f"move {number}", lambda _: self.ada.page.wait_for_timeout(100))

    def marks(self):
        panel = self.teacher.show("Gradebook")
        for name in NAMES:
            cells = panel.get_by_role("row").filter(has_text=name).get_by_role("cell")
            cells.first.wait_for()
            found = [text.rstrip("*? ") for text in cells.all_inner_texts()]
            assert found[:2] == [str(LESSON_MARKS[name]), str(QUIZ_MARKS[name])], (name, found)
        self.look("gradebook", self.teacher)

    def export(self):
        """The whole game shows that each screen had its own player's hand, and no other."""
        with self.teacher.page.expect_download() as started:
            self.teacher.show("Students").get_by_role("button", name="Export").click()
        with zipfile.ZipFile(started.value.path()) as archive:
            (name,) = (each for each in archive.namelist() if each.startswith("games/"))
            game = game_from_json(archive.read(name).decode())
        assert game.over and game.rules.deck.kinds == (3, -3)
        for pupil, shown in zip(self.pupils, self.hands, strict=True):
            cards = re.findall(r"[+-]\d+", "".join(shown).replace("−", "-"))
            assert sorted(map(int, cards)) == sorted(game.at(32).view(pupil.name).hand)
        assert any(self.hands)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("out", nargs="?", type=Path)
    out = (parser.parse_args().out or Path(tempfile.mkdtemp(prefix="monolab-class-"))).resolve()
    folder = out / "whole-class"
    for file in folder.glob(f"private/{DATABASE}*"):
        file.unlink()
    expect.set_options(timeout=1000 * PATIENCE)
    with CommandServer(folder, folder / "site", "school.test") as server, school_chromium() as web:
        period = Period(web, server, out)
        tabs = [period.teacher, *period.pupils]
        try:
            for part in ("join", "lesson", "quiz", "game", "marks", "export"):
                getattr(period, part)()
        except Exception:
            period.look("failed", *tabs)
            raise
        assert not [fault for tab in tabs for fault in (*tab.thrown, *tab.outside)]
    print(f"The marks are right. The screenshots are in {out}")


if __name__ == "__main__":
    main()
