"""Students who share a computer, and a student with two. The page is served by Voilà."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "samples"
LESSON = [
    "from monolab.course import open_lesson\nlesson = open_lesson(2)\nlesson.start()",
    "lesson.my_rolls()",
    'lesson.exercise("expected")',
]
FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; n++) {
        try { localStorage.setItem(`other-${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""

SLOW_STORE = """window.Blob = class extends Blob {
    constructor(parts, options) {
        const wait = "await new Promise((go) => setTimeout(go, 2500));";
        super(String(parts?.[0]).includes("store.Store") ? [wait, ...parts] : parts, options);
    }
}"""


def answer(tab):
    return tab.page.get_by_label("Your answer")


def rolls(tab):
    return tab.page.get_by_label("Your totals")


def shows(tab, text):
    return expect(tab.page.locator(".ml-card", has_text=text).first).to_be_visible()


def download(tab, button):
    tab.button("My work").click()
    with tab.page.expect_download() as arriving:
        tab.dialog_button(button).click()
    return Path(arriving.value.path()).read_bytes()


def load(tab, button, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.dialog_button(button).click()
    chooser.value.set_files({"name": "work.json", "mimeType": "text/plain", "buffer": content})


def test_two_students_two_tabs_and_two_computers(open_in_voila):
    tab = open_in_voila(LESSON, height=900)
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    assert not tab.accessibility_faults("dialog")
    tab.start_as("Zoë")
    shows(tab, "Exercise")
    tab.page.wait_for_function("!document.querySelector('.ml-withheld')")
    answer(tab).fill("30")
    tab.button("Check").click()
    shows(tab, "Correct")

    # A reload in mid-word, with a typo among the rolls.
    rolls(tab).press_sequentially("7 4 13 8 9")
    tab.page.reload()
    expect(rolls(tab)).to_have_value("7 4 13 8 9")
    shows(tab, "Rolls: 4.")

    # Another tab asks again. A correction there stands, whatever the first does next.
    other = tab.beside()
    expect(answer(other)).to_be_hidden()
    other.take_up("Zoë")
    expect(rolls(other)).to_have_value("7 4 13 8 9")
    rolls(other).fill("7 4 3 8")
    expect(rolls(tab)).to_have_value("7 4 3 8")
    tab.button("12").click()
    expect(rolls(other)).to_have_value("7 4 3 8 12 ")
    expect(tab.page.get_by_text("You also wrote")).to_have_count(0)

    # Someone types her name. He gets nothing of hers, and her other tab closes to him.
    other.switch()
    other.start_as("Zoë")
    expect(answer(other)).to_have_value("")
    expect(answer(tab)).to_be_hidden()
    answer(other).fill("99")
    other.button("Check").click()
    shows(other, "✗")
    other.page.close()
    tab.button("Who is working?").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Zoë").last.click()
    expect(answer(tab)).to_have_value("30")

    # She takes her work off, and carries on at home.
    hers = download(tab, "Save it and take it off this computer")
    assert b'"99"' not in hers
    expect(tab.page.get_by_role("dialog").get_by_role("button", name="Zoë")).to_have_count(1)
    assert "7 4 3" not in tab.page.evaluate("JSON.stringify(localStorage)")
    tab.page.evaluate("localStorage.clear()")
    load(tab, "I have my work in a file", b"[1]")
    expect(tab.page.get_by_role("dialog")).to_contain_text("work.json is damaged")
    load(tab, "I have my work in a file", hers)
    expect(tab.page.locator("dialog:modal")).to_contain_text("is the work of Zoë")
    tab.dialog_button("I am Zoë").click()
    expect(rolls(tab)).to_have_value("7 4 3 8 12 ")
    shows(tab, "Correct")

    # With the browser full she is told, and her download still has everything.
    tab.page.evaluate(FILL_STORAGE)
    rolls(tab).press_sequentially("5 " * 200)
    expect(tab.page.get_by_role("alert").filter(has_text="no room").first).to_be_visible()
    assert b"5 " * 200 in download(tab, "Download all my work")
    assert not tab.errors()


def test_work_is_saved_on_a_computer_that_is_slow_to_load_the_store(open_in_voila):
    tab = open_in_voila(LESSON[:2])
    tab.page.add_init_script(SLOW_STORE)
    tab.reload()
    tab.start_as("Zoë")
    tab.page.wait_for_function("!document.querySelector('.ml-withheld')")
    tab.button("12").click()
    tab.page.wait_for_function(
        "monolab.entriesOf(monolab.working(), '2').some(e => /12 /.test(e.value))"
    )


def test_what_the_last_release_kept_in_the_browser_is_offered_and_opens(open_in_voila):
    tab = open_in_voila(LESSON, height=900)
    stored = json.loads((SAMPLES / "browser-storage-v1.json").read_text())
    tab.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    tab.start_as("Zoë Adams")
    offers = tab.page.get_by_role("dialog").get_by_role("button", name="This is mine")
    for left in (4, 3, 2, 1):
        expect(offers).to_have_count(left)
        offers.first.click()
    expect(rolls(tab)).to_have_value("7 4 11 7 ")
    expect(tab.page.locator(".ml-who").first).to_contain_text("Zoë Adams")
    entries = json.loads(download(tab, "Save it and take it off"))["entries"]
    assert {"1", "2", "games"} < {entry["assignment"] for entry in entries}
    assert "Zo" not in tab.page.evaluate("JSON.stringify(localStorage)")
