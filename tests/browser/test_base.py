"""The live canvas, the guard and files in and out, in real browsers."""

from pathlib import Path

from playwright.sync_api import expect

PANEL = """
import ipywidgets
from monolab.board import edition
from monolab.drawing.board import paint_board
from monolab.widgets.base import LiveCanvas, Panel, classed, download_link, upload_button

board, panel, log = edition("us"), Panel(), ipywidgets.HTML(_dom_classes=["log"])

def pick(place):
    log.value += f"[{place}]"
    canvas.show(paint_board(board, highlights=[place])[0])

def uploaded(name, content):
    log.value += f"[{content.decode()}]"

canvas = LiveCanvas(panel.guard(pick))
canvas.set_board(board)
canvas.show(paint_board(board)[0])
panel.fill(canvas, log, classed("ml-row", [
    panel.button("Break", lambda: 1 / 0),
    ipywidgets.HTML(download_link("Save", "note.txt", "héllo")),
    upload_button(panel, "Load", ".txt", uploaded, 100),
]))
panel
"""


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

    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Save").click()
    saved = Path(download.value.path()).read_bytes()
    for times in (1, 2):
        with tab.page.expect_file_chooser() as chooser:
            tab.page.locator(".widget-upload").click()
        chooser.value.set_files({"name": "note.txt", "mimeType": "text/plain", "buffer": saved})
        expect(log).to_have_text("[40][10]" + "[héllo]" * times)

    assert not tab.errors()
    tab.button("Break").click()
    expect(tab.page.locator(".ml-fault")).to_contain_text("ZeroDivisionError")
    assert tab.errors()


def test_canvas_is_live_on_first_load_in_voila(open_in_voila):
    tab = open_in_voila([PANEL], height=900)
    tab.wait_painted()
    click_board(tab, 0.5, 0.05)
    expect(tab.page.locator(".log")).to_have_text("[25]")
