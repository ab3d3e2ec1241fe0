"""A teacher and students in Chromium, each in a profile of their own."""

from types import SimpleNamespace

from tests.browser.harness import chromium
from tests.server.clients import PASSPHRASE
from tests.site.visiting import SiteTab


def school_chromium():
    """It finds school.test at 127.0.0.1, which is no secure address, and finds no other name."""
    names = "MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return chromium(f"--host-resolver-rules={names}", "--ignore-certificate-errors")


class _ClassTab(SiteTab):
    """`thrown` lists what the page's scripts threw."""

    def __init__(self, browser, server, width=1366, height=650):
        host = SimpleNamespace(url=server.url, origin="/".join(server.url.split("/")[:3]))
        super().__init__(browser, host, width, height)
        self.server, self.thrown = server, []
        self._context.on("weberror", lambda error: self._note_thrown(error.error.stack))

    def _note_thrown(self, stack):
        """Under load anywidget reports its missed deadline, from which a `Scripted` recovers."""
        if "[anywidget] Failed to initialize model" not in stack:
            self.thrown.append(stack)

    @property
    def dialog(self):
        return self.page.locator("dialog[open]")

    def choose(self, label):
        """Press a button of the dialog that is open."""
        self.dialog.get_by_role("button", name=label).click()

    def answer(self, label, text):
        """Fill a box of that dialog, and press Enter."""
        box = self.dialog.get_by_label(label)
        box.fill(text)
        box.press("Enter")


class TeacherTab(_ClassTab):
    """It has followed the teacher's link."""

    def __init__(self, browser, server, **size):
        super().__init__(browser, server, **size)
        self.page.goto(server.teacher_link())

    def make_class(self, name="8B", names=("Ada", "Ben", "Cy", "Dee")):
        """Gives its code, as the projector shows it."""
        if "?class=" in self.page.url:
            self.page.get_by_label("Class", exact=True).select_option("New class…")
        self.page.get_by_label("Name of the class").fill(name)
        self.page.get_by_label("Class list.").fill("\n".join(names))
        self.page.get_by_role("button", name="Make the class").click()
        return self.page.locator(".join-code").text_content()

    def show(self, title):
        """Go to a tab of the page, and give its panel."""
        self.page.get_by_role("tab", name=title, exact=True).click()
        return self.page.get_by_role("tabpanel")


class StudentTab(_ClassTab):
    """After `join`, `open("lesson-1/")` opens a page of a built site as that student."""

    def join(self, code, name, passphrase=PASSPHRASE):
        """From the front page: the code, a name on the list, and its passphrase, new or old."""
        self.page.goto(self.server.url)
        self.pick(code, name)
        self.answer("passphrase", passphrase)
        self.wait_as(name)
        return self

    def pick(self, code, name):
        self.answer("class code", code)
        self.dialog.locator(".ml-join-names").get_by_role("button", name=name, exact=True).click()

    def wait_as(self, name):
        self.page.locator("#ml-name > b", has_text=name).wait_for()

    def wait_sync(self, state="arrived"):
        """Until the page says that its work has "arrived", or that it is "offline"."""
        self.page.locator(f"#ml-name .ml-sync[data-state={state}]").wait_for()

    def sign_out(self):
        self.page.locator("#ml-name").get_by_role("button", name="Sign out").click()

    def write(self, key, value, assignment="1", kind="draft"):
        """Revise something in the log, as a page's Python would."""
        self.page.evaluate(
            """([assignment, kind, key, value]) => {
                const student = monolab.working();
                const bases = monolab.revisions(student, assignment, kind).get(key) ?? [];
                monolab.revise({ student, assignment, kind, key, value }, bases);
            }""",
            [assignment, kind, key, value],
        )

    def values(self, assignment="1"):
        """Those of the working student's entries in this browser."""
        script = "name => monolab.entriesOf(monolab.working(), name).map(({ value }) => value)"
        return self.page.evaluate(script, assignment)
