"""What every widget is built from, in real browsers."""

from pathlib import Path

from playwright.sync_api import expect

from monolab.widgets.scripted import script

PANEL = """
import ipywidgets
from monolab.board import edition
from monolab.drawing.board.spaces import paint_board
from monolab.widgets.base import LiveCanvas, Panel, Worker, classed, download_link, upload_button

class Trial(Panel):
    def __init__(self):
        super().__init__()
        self.board, self.worker = edition("us"), Worker(self)
        self.notes = ipywidgets.HTML(_dom_classes=["log"])
        self.canvas = LiveCanvas(self.guard(self.pick))
        self.canvas.set_board(self.board)
        self.canvas.show(paint_board(self.board)[0])
        self.stop = self.button("Stop", lambda: (self.worker.cancel(), self.note("stopped")))
        self.fill(self.button("Work", self.work), self.canvas, self.notes,
            self.worker.bar, classed("ml-row", [
                self.button("Break", lambda: 1 / 0),
                ipywidgets.HTML(download_link("Save", "note.txt", "héllo")),
                upload_button(self, "Load", ".txt", lambda _, data: self.note(len(data)), 12 << 20),
                ipywidgets.Dropdown(options=["a"], tooltip="A list"),
                ipywidgets.IntSlider(description="A slider"),
                self.stop,
            ]))

    def note(self, text):
        self.notes.value += f"[{text}]"

    def pick(self, place):
        self.note(place)
        self.canvas.show(paint_board(self.board, highlights=[place])[0])

    def work(self):
        def endless():
            while True:
                yield 0.5
        self.worker.start(endless, self.note)
        self.focus_on(self.stop)

Trial()
"""
NO_THREADS = """
import threading
def refuse(thread, start=threading.Thread.start):
    if type(thread) is threading.Thread:  # The kernel's own threads are of other classes.
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = refuse
"""
COUNT = "len(ipywidgets.widgets.widget._instances)"


def click_board(tab, across, down):
    tab.canvas().scroll_into_view_if_needed()
    box, before = tab.canvas().bounding_box(), tab.fingerprint()
    tab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    tab.until(lambda: tab.fingerprint() != before, "the click to be drawn")


def test_clicks_files_and_faults_in_lab(open_in_lab):
    tab = open_in_lab([PANEL], height=900)
    tab.run_all()
    tab.wait_painted()
    click_board(tab, 0.1, 0.88)
    tab.reload()
    tab.wait_painted()
    click_board(tab, 0.02, 0.98)
    log = tab.page.locator(".log")
    expect(log).to_have_text("[40][10]")

    tab.upload("Load", "film.txt", bytes(13 << 20))
    expect(tab.page.locator(".ml-message")).to_contain_text("film.txt is larger than the limit")
    tab.upload("Load", "long.txt", bytes(11 << 20))
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Save").click()
    for times in (1, 2):
        tab.upload("Load", "note.txt", Path(download.value.path()).read_bytes())
        expect(log).to_have_text(f"[40][10][{11 << 20}]" + "[6]" * times)

    assert not tab.errors()
    tab.button("Break").click()
    expect(tab.page.locator(".ml-fault")).to_contain_text("ZeroDivisionError")
    assert tab.errors()


def test_keys_jobs_and_endings_in_a_lab_without_threads(open_in_lab):
    tab = open_in_lab([NO_THREADS, PANEL, COUNT], height=900)
    tab.run_all()
    tab.wait_painted()
    count = tab.page.locator(".jp-OutputArea-output").last
    widgets = count.inner_text()
    tab.run_all()
    tab.wait_painted()
    assert count.inner_text() == widgets and int(widgets) > 100

    tab.button("Work").focus()
    tab.tab_to("Break", most=1)
    tab.button("Work").press("Enter")
    expect(tab.page.locator("progress")).to_be_visible()
    expect(tab.button("Stop")).to_be_focused()
    for _ in range(3):
        tab.page.keyboard.down("Enter")
    tab.page.keyboard.up("Enter")
    tab.wait_idle()
    expect(tab.page.locator(".log")).to_have_text("[stopped]")
    assert not tab.page.locator("progress").count()

    assert not tab.accessibility_faults()
    tab.set_theme(dark=True)
    assert not tab.accessibility_faults()
    tab.page.locator(".log").evaluate("log => log.innerHTML = '<button></button>'")
    assert tab.accessibility_faults()[0].startswith("button-name")

    tab.restart_kernel()
    expect(tab.page.locator(".ml-notice")).to_contain_text("Python has stopped")


def test_a_late_request_does_not_take_the_focus_from_a_box_until_enter_is_pressed(browser):
    with browser.new_page() as page:
        step = "<h2 class=heading>A step</h2><p class=ml-named><input></p>"
        page.set_content(f"<div id=panel class=jupyter-widgets>{step}</div>")
        page.add_script_tag(content=script("keyboard"))
        page.evaluate("keepMended(panel, new AbortController().signal)")
        page.get_by_role("textbox").click()
        page.evaluate("moveFocus(panel, 'heading')")
        page.keyboard.type("5/36\n")
        assert page.get_by_role("textbox").input_value() == "5/36"
        page.evaluate("moveFocus(panel, 'heading')")
        expect(page.get_by_role("heading")).to_be_focused()


def test_a_board_is_painted_and_clicked_in_voila(open_in_voila):
    first = open_in_voila([PANEL], height=900)
    first.wait_painted()
    click_board(first, 0.5, 0.05)
    expect(first.page.locator(".log")).to_have_text("[25]")
