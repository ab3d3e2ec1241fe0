"""The first notebook and its explorer, used by mouse and keyboard."""

from pathlib import Path

from playwright.sync_api import expect

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "00-start-here.ipynb"
EXPLORE = "import monolab as ml\nml.explore()"


def open_view(tab, title):
    tab.page.locator(".ml-explorer").get_by_role("tab", name=title).click()


def slide(tab, share):
    """Drag the supply slider's handle to this share of its track."""
    handle = tab.page.locator(".ml-explorer .noUi-handle").first
    handle.hover()
    track = tab.page.locator(".ml-explorer .noUi-base").first.bounding_box()
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=8)
    tab.page.mouse.up()


def changes_the_board(tab, action):
    before = tab.fingerprint()
    action()
    tab.until(lambda: tab.fingerprint() != before, "the board to change")


def settle(tab):
    tab.wait_painted()
    tab.until(lambda: not tab.page.locator(".ml-busy").count(), "the background work")


def test_the_first_notebook_rolls_slides_and_survives_a_reload(open_in_lab):
    tab = open_in_lab(NOTEBOOK)
    tab.run_all()
    settle(tab)
    side = tab.page.locator(".ml-side")
    expect(side).to_contain_text("The orange group: 8.813171%")
    assert tab.page.locator(".ml-explorer").bounding_box()["height"] < 600

    changes_the_board(tab, lambda: open_view(tab, "Roll"))
    changes_the_board(tab, tab.button("Roll").click)
    expect(side).to_contain_text("of your 1 roll ")
    tab.button("×100,000").click()
    expect(side).to_contain_text("of your 100,001 rolls")

    changes_the_board(tab, lambda: slide(tab, 1.05))
    expect(side).to_contain_text("Unlimited cards")
    tab.button("Roll").click()
    side.get_by_role("button", name="Play +2").click()
    expect(side).to_contain_text("The model says 21.11%")
    open_view(tab, "Odds")
    expect(side).to_contain_text("The orange group: 21.112553%")

    tab.reload()
    settle(tab)
    changes_the_board(tab, lambda: slide(tab, -0.05))
    expect(side).to_contain_text("The orange group: 8.813171%")
    changes_the_board(tab, tab.page.get_by_title("Illinois Avenue").click)
    expect(side).to_contain_text("Illinois Avenue: 3.18")
    assert not tab.errors()


def test_the_deeper_views_in_a_narrow_dark_window(open_in_lab):
    tab = open_in_lab([EXPLORE], dark=True, width=800)
    tab.run_all()
    settle(tab)
    side = tab.page.locator(".ml-side")
    slide(tab, 1.05)
    for title, text in {
        "Why": "up from 8.81% to 21.11%",
        "Formula": "0.08813 + 0.13118p",
        "Simulate": "The model's 21.11% is",
        "Hand": "Earned",
    }.items():
        open_view(tab, title)
        expect(side).to_contain_text(text)
    side.get_by_label("Limit").select_option(label="1 card")
    open_view(tab, "Best")
    expect(tab.page.locator(".ml-explorer img")).to_be_visible()
    side.get_by_label("Strategy").select_option(label="Best play for the targets")
    open_view(tab, "Odds")
    expect(side).to_contain_text("The orange group: 14.469144%")

    side.get_by_label("Board", exact=True).select_option(label="UK edition")
    tab.button("On board").click()
    tab.page.get_by_title("Mayfair").click()
    expect(side).to_contain_text("The orange group and Mayfair:")
    panel = tab.page.locator(".ml-explorer")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth + 1")
    assert not tab.errors()


def test_voila_by_keyboard_and_the_wheel_scrolls_over_the_board(open_in_voila):
    tab = open_in_voila([EXPLORE], height=400)
    settle(tab)
    tab.page.get_by_label("Board", exact=True).focus()
    for key in ["Tab"] * 5 + ["ArrowRight"]:
        tab.page.keyboard.press(key)
    expect(tab.page.locator(".ml-words")).to_contain_text("On 1 roll in 100")

    top = tab.canvas().bounding_box()["y"]
    tab.page.mouse.move(300, 250)
    tab.page.mouse.wheel(0, 100)
    tab.until(lambda: tab.canvas().bounding_box()["y"] < top, "the page to scroll")
