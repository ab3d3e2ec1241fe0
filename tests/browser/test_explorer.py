"""The first notebook and its explorer, used by mouse and keyboard."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_base import NO_THREADS

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "00-start-here.ipynb"
SHORT_GAME = 'import monolab as ml\nml.explore(supply="earned", first_rolls=10)'


def open_view(tab, title):
    tab.page.locator(".ml-explorer").get_by_role("tab", name=title).click()


def slide(tab, name, share):
    """Drag a slider's handle to this share of its track."""
    slider = tab.page.locator(".ml-explorer .widget-slider").filter(has_text=name)
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=8)
    tab.page.mouse.up()


def changes_the_board(tab, action):
    before = tab.fingerprint()
    action()
    tab.until(lambda: tab.fingerprint() != before, "the board to change")


def test_the_first_notebook_followed_in_order_and_reloaded(open_in_lab):
    tab = open_in_lab(NOTEBOOK)
    tab.run_all()
    tab.wait_painted()
    side = tab.page.locator(".ml-side")
    expect(side).to_contain_text("The orange group: 8.934483%")
    assert tab.page.locator(".ml-explorer").bounding_box()["height"] < 600
    tab.page.get_by_title("Go To Jail").click()
    expect(side).to_contain_text("Go To Jail: 0.000000%")

    changes_the_board(tab, lambda: open_view(tab, "Roll"))
    changes_the_board(tab, tab.button("Roll").click)
    expect(side).to_contain_text("of your 1 roll ")
    tab.button("×100,000").click()
    expect(side).to_contain_text("of your 100,001 rolls")

    open_view(tab, "Odds")
    tab.button("Earned at Go").click()
    expect(side).to_contain_text("The orange group: 16.7228%")
    side.get_by_label("Colours").select_option(label="Change from classic")
    open_view(tab, "Why")
    expect(side).to_contain_text("to 16.72%")
    open_view(tab, "Game")
    slide(tab, "On roll", -0.05)
    expect(side).to_contain_text("On roll 1:")

    tab.button("Supply").click()
    slide(tab, "Supply", 1.05)
    expect(side).to_contain_text("unlimited cards")
    open_view(tab, "Roll")
    tab.button("Roll").click()
    side.get_by_role("button", name="Play +2").click()
    expect(side).to_contain_text("The model says 21.43%")
    open_view(tab, "Odds")

    tab.reload()
    tab.wait_painted()
    changes_the_board(tab, lambda: slide(tab, "Supply", -0.05))
    expect(side).to_contain_text("The orange group: 8.934483%")
    assert not tab.errors()


def test_every_tab_by_keyboard_in_both_themes_with_no_threads(open_in_lab):
    tab = open_in_lab([NO_THREADS, SHORT_GAME], width=800)
    tab.run_all()
    tab.wait_painted()
    side, press = tab.page.locator(".ml-side"), tab.page.keyboard.press
    side.get_by_label("Board", exact=True).focus()
    tab.tab_to("Supply", most=6)
    press("Enter")
    expect(side.get_by_label("Long run")).to_be_enabled()
    side.get_by_label("Long run").press("Space")
    expect(side).to_contain_text("The orange group: 15.163702%")
    tab.tab_to("Table")
    press("Space")
    expect(tab.page.locator(".ml-tables")).to_contain_text("Boardwalk")

    tab.tab_to("Odds", most=1)
    faults = tab.accessibility_faults()
    for text in (
        "A new setting starts a new tally",
        "up from 8.81% to 15.16%",
        "On roll 40:",
        "within 3 turns from Go",
        "Earned",
        "0.08813 + 0.13118p",
        "What one card adds",
        "The model's 15.16% is",
    ):
        press("ArrowRight")
        press("Enter")
        expect(side.locator(".widget-tab-contents")).to_contain_text(text)
        faults += tab.accessibility_faults()
    press("ArrowRight")
    press("Enter")
    tab.start_as("Ada")
    tab.tab_to("+3")
    press("ArrowUp")
    expect(side).to_contain_text("you hold +1, −1, +2, −2 and +3")
    faults += tab.accessibility_faults()
    tab.button("Reset").click()
    tab.set_theme(dark=True)
    for title in "Design", "Wait", "Best", "Roll":
        open_view(tab, title)
        tab.wait_idle()
        faults += tab.accessibility_faults()

    tab.button("Roll").focus()
    for rolls in range(1, 4):
        while f"of your {rolls} roll" not in side.inner_text():
            press("Enter")
            tab.wait_idle()
            tab.until(tab.focused, "a button to take the focus")
            assert tab.focused().startswith(("Roll", "No card"))
    assert not faults + tab.accessibility_faults()
    panel = tab.page.locator(".ml-explorer")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth + 1")
    assert not tab.errors()


def test_voila_slides_by_keyboard_and_the_wheel_scrolls_over_the_board(open_in_voila):
    tab = open_in_voila(["import monolab as ml\nml.explore()"], height=400)
    tab.wait_painted()
    tab.page.get_by_role("slider", name="Supply").press("ArrowRight")
    expect(tab.page.locator(".ml-words")).to_contain_text("on 1 roll in 100")

    top = tab.canvas().bounding_box()["y"]
    tab.page.mouse.move(300, 250)
    tab.page.mouse.wheel(0, 100)
    tab.until(lambda: tab.canvas().bounding_box()["y"] < top, "the page to scroll")
