"""Students who share a built site in one browser: their notebooks, and the front page."""

import json

import pytest
from playwright.sync_api import expect

from monolab.classwork.work.files import read_file
from tests.browser.test_students import SAMPLES, download
from tests.site import test_in_a_browser
from tests.site.test_in_a_browser import NOTEBOOK

pytestmark = pytest.mark.browser
browser, tab = test_in_a_browser.browser, test_in_a_browser.tab

CONTENTS = "window.jupyterapp.serviceManager.contents"
LESSON_1 = "notebooks/index.html?path=01-first-roll.ipynb"
WAYS = """def ways(total):
    return max(0, 6 - abs(total - 7))  # By Dev


lesson.check("ways", ways)"""
FILL_DATABASE = """([name, files]) => new Promise((resolve) => {
    const request = indexedDB.open(name, 9);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        for (const [path, file] of Object.entries(files)) store.put(file, path);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


def stored(tab, kind):
    """The entries of this kind in the browser, of every student."""
    texts = tab.page.evaluate("Object.entries(localStorage)")
    entries = [json.loads(text) for key, text in texts if ":work/" in key]
    return [entry for entry in entries if entry["kind"] == kind]


def cell(tab, text):
    return tab.page.locator(".jp-Cell", has_text=text).first


def run_cell(tab, text):
    cell(tab, text).locator(".cm-line").first.click()
    tab.page.keyboard.press("Control+Enter")


def names(tab, folder=""):
    listing = tab.page.evaluate(f"{CONTENTS}.get({folder!r}, {{content: true}})")
    return {file["name"] for file in listing["content"]}


def test_a_notebook_is_its_students_alone(tab):
    tab.open(LESSON_1, student="Dev")
    run_cell(tab, 'lesson.predict("most")')
    card = tab.page.locator(".ml-card", has_text="Prediction 1").first
    card.get_by_role("button", name="7", exact=True).click()
    card.get_by_role("button", name="Commit").click()
    expect(card).to_contain_text("You predict 7")
    tab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    assert not any(entry["value"] for entry in stored(tab, "file"))

    # He solves the coding exercise, and reloads in mid-word.
    cell(tab, "def ways").locator(".cm-content").fill(WAYS)
    run_cell(tab, "def ways")
    expect(cell(tab, "def ways")).to_contain_text("Correct")
    cell(tab, "def ways").locator(".cm-line").last.click()
    tab.page.keyboard.press("End")
    tab.page.keyboard.type("  # unfinis")
    tab.reload()
    expect(cell(tab, "def ways")).to_contain_text("ways)  # unfinis")
    expect(tab.page.get_by_text("Loading widget")).to_have_count(0)
    tab.page.get_by_role("button", name="Run them and carry on").click()
    expect(card).to_contain_text("You predict 7")
    tab.wait_idle()
    his = read_file(download(tab, "Download all my work"), "his.json")
    (notebook,) = (entry.value for entry in his if entry.kind == "file")
    assert "By Dev" in notebook and "widget-view" not in notebook
    tab.page.keyboard.press("Escape")

    tab.switch()
    expect(cell(tab, "def ways")).to_be_hidden()
    with tab.page.expect_navigation():
        tab.start_as("Eve")
    tab.wait_started()
    expect(cell(tab, "def ways")).to_contain_text("Write your code here")
    tab.run_all()
    expect(card.get_by_role("button", name="Commit")).to_be_visible()
    assert {entry["student"] for entry in stored(tab, "right")} == {his[0].student}
    assert not tab.errors()
    tab.page.get_by_role("link", name="Front page").click()
    expect(tab.page).to_have_url(tab.host.url)


def test_earlier_notebooks_two_tabs_and_files(tab, host):
    host.blocked.append("pyodide.asm")  # The editors can do all this with no Python.
    earlier = json.loads((SAMPLES / "browser-notebooks-v1.json").read_text())
    tab.page.goto(f"{host.url}404.html")
    tab.page.evaluate(FILL_DATABASE, ["JupyterLite Storage - /school/maths/", earlier])
    tab.open("")
    tab.page.get_by_role("button", name="Who is working?").click()
    tab.start_as("Zoë")
    offers = tab.page.get_by_role("dialog").get_by_role("button", name="This is mine")
    for left in (2, 1):
        expect(offers).to_have_count(left)
        offers.first.click()
    tab.page.get_by_role("link", name="Notebook: Coins").click()
    expect(cell(tab, "6 * 7")).to_contain_text("Zoë has 42")
    cells = tab.page.evaluate(f"{NOTEBOOK}.context.model.toJSON().cells")
    sources = ["".join(each["source"]) for each in earlier["coins.ipynb"]["content"]["cells"]]
    assert [each["source"] for each in cells] == sources
    assert names(tab, "data") == {"rolls.csv"}

    # Each tab follows the other.
    other = tab.duplicate()
    cell(other, "6 * 7").locator(".cm-content").fill("print(6 * 8)")
    expect(cell(tab, "6 * 8")).to_be_visible()
    tab.page.evaluate(f"void {NOTEBOOK}.context.model.sharedModel.deleteCell(0)")
    expect(other.page.locator(".jp-Cell")).to_have_count(len(cells) - 1)
    before = names(tab)
    assert not any("-from-" in name for name in before)
    other.page.close()

    # What she did to it at home comes in while she is typing here. Both are kept.
    (here,) = (entry for entry in stored(tab, "file") if entry["key"] == "coins.ipynb")
    home = here | {"writer": "home", "value": here["value"].replace("6 * 8", "6 * 9")}
    home |= {"time": here["time"] + 1, "replaces": {here["writer"]: here["time"]}}
    typing = f"{NOTEBOOK}.context.model.sharedModel.cells[0].setSource('# Here')"
    tab.page.evaluate(f"home => {{ {typing}; monolab.addEntries([home]); }}", home)
    (copy,) = names(tab) - before
    kept = {entry["key"]: entry["value"] for entry in stored(tab, "file")}
    assert "# Here" in kept["coins.ipynb"] and "6 * 9" in kept[copy]

    tab.page.evaluate(f"{CONTENTS}.rename({copy!r}, 'Untitled.ipynb')")
    tab.page.evaluate(f"{CONTENTS}.delete('data')")
    tab.page.goto(f"{host.url}tree/index.html")
    expect(tab.page.locator(".jp-DirListing-item", has_text="Untitled.ipynb")).to_be_visible()
    assert not {"data", copy} & names(tab)
    assert tab.page.evaluate(f"{CONTENTS}.newUntitled()")["name"] == "Untitled1.ipynb"
    large = "{type: 'file', format: 'text', content: '7'.repeat(2e6)}"
    tab.page.evaluate(f"void {CONTENTS}.save('many.csv', {large})")
    expect(tab.page.locator("#ml-status")).to_contain_text("many.csv is too large to keep")

    # Nothing of hers is offered to the next student.
    tab.open("")
    tab.page.get_by_role("button", name="Who is working?").click()
    tab.start_as("Ben")
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    tab.page.get_by_role("link", name="My notebooks").click()
    expect(tab.page.locator(".jp-DirListing-item", has_text="coins.ipynb")).to_be_visible()
    assert "Untitled.ipynb" not in names(tab)


def test_the_front_page_gives_all_the_work_and_clears_only_this_site(tab, host):
    tab.page.add_init_script("navigator.storage.persist = () => (window.askedToPersist = true)")
    other_site = host.root / "other"
    other_site.mkdir(exist_ok=True)
    front = (host.folder / "index.html").read_text("utf-8")
    front = front.replace('"monolab/', '"../school/maths/monolab/')
    (other_site / "index.html").write_text(front, "utf-8")
    who = tab.page.get_by_role("button", name="Who is working?")
    tab.page.goto(f"{host.origin}/other/")
    who.click()
    tab.start_as("Olga")
    tab.outside.clear()

    tab.open("")
    who.click()
    expect(tab.page.get_by_role("dialog")).not_to_contain_text("Olga")
    tab.start_as("Zoë")
    assert tab.page.evaluate("window.askedToPersist")
    tab.reload()
    taken_off = "{student: monolab.working(), assignment: '9', kind: 'draft', key: 'a', value: '1'}"
    tab.page.evaluate(f"monolab.revise({taken_off}, [])")
    hers = read_file(download(tab, "Download all my work"), "hers.json")
    assert [entry.value for entry in hers] == ["Zoë", "1"]
    expect(tab.page.get_by_role("dialog")).to_contain_text("after a week with no visit")
    tab.page.keyboard.press("Escape")

    # The first release's work may be the other site's, so that is a second question.
    earlier = json.loads((SAMPLES / "browser-storage-v1.json").read_text())
    tab.page.evaluate("earlier => void Object.assign(localStorage, earlier)", earlier)
    answers = iter(["accept", "dismiss", "accept", "accept"])
    tab.page.on("dialog", lambda dialog: getattr(dialog, next(answers))())
    for words in ("Only the unclaimed work", "No work of this site is left"):
        assert earlier.keys() <= set(tab.page.evaluate("Object.keys(localStorage)"))
        tab.page.get_by_role("button", name="Clear this computer").click()
        expect(tab.page.get_by_role("status")).to_contain_text(words)
    assert all(":/other/:" in key for key in tab.page.evaluate("Object.keys(localStorage)"))
    assert [entry["value"] for entry in stored(tab, "name")] == ["Olga"]
    expect(who).to_be_visible()
