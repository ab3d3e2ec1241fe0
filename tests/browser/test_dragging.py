"""Bars, a tree and the chain editor, by mouse, finger and keyboard, and again after a reload."""

from playwright.sync_api import expect

CELLS = [
    """import monolab as ml
from monolab.course import Bars, Lesson, Tree

third = {"Head": "1/3", "Tail": "2/3"}
lesson = Lesson("Coins", [
    Bars(key="heads", question="?", labels=[0, 1, "<i>2"], answer=[0.25, 0.5, 0.25], axis="Heads"),
    Tree(key="tree", question="?", answer=third | {"Tail": ("2/3", third)}, stages=["One", "Two"]),
])
lesson.predict("heads")""",
    'lesson.reveal("heads")',
    'lesson.exercise("tree")',
    "ml.edit_chain()",
]


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def touch(page, start, end=None):
    """Tap, or else drag a finger. The browser takes the drag for a scroll, unless told not to."""
    screen = page.context.new_cdp_session(page)

    def send(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    send("touchStart", start)
    for share in (0.25, 0.5, 0.75, 1) if end else ():
        send("touchMove", [a + share * (b - a) for a, b in zip(start, end, strict=True)])
    send("touchEnd")


def draw_and_grow(tab):
    page, keys = tab.page, tab.page.keyboard
    bars = page.get_by_role("slider")
    x, y = middle(bars.nth(0))
    touch(page, (x, y + 60), (x, y - 60))
    expect(bars.nth(0)).to_have_attribute("aria-valuetext", "70%")
    drag(page, middle(bars.nth(0)), middle(bars.nth(2)))
    keys.press("ArrowLeft")
    keys.press("End")
    touch(page, middle(page.get_by_role("button", name="Grow branches at the start")))
    expect(page.get_by_label("Chance on the branch Head", exact=True)).to_be_focused()
    keys.type("1/3")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("1/2")
    tab.reload()
    expect(bars.nth(1)).to_have_attribute("aria-valuetext", "80%")
    tab.button("Commit").click()
    expect(page.get_by_text("Spot on")).to_be_visible()
    expect(bars.nth(5)).to_have_accessible_name("Heads <i>2")

    tail = page.get_by_label("Chance on the branch Tail", exact=True)
    expect(tail).to_have_value("1/2")
    tail.press("Enter")
    expect(tail).to_have_attribute("aria-invalid", "true")
    tail.fill("2/3")
    keys.press("Tab")
    keys.press("Space")
    keys.type("1/3")
    keys.press("Tab")
    keys.type("2/3\n")
    expect(page.get_by_text("path: 4/9")).to_be_visible()


def edit(tab):
    page, keys = tab.page, tab.page.keyboard
    states, shares = page.locator(".ml-chain-state"), page.locator(".ml-chain-shares")
    expect(shares).to_contain_text("2/3 ≈ 66.7%")
    x, y = middle(page.locator(".ml-chain-chance").nth(1))
    page.mouse.move(x, y)
    page.mouse.down()
    expect(page.get_by_text("One arrow is one entry")).to_be_visible()
    page.mouse.move(x, y - 32)
    expect(shares).to_contain_text("1/2 = 50.0%")  # The button is still down.
    page.mouse.up()
    for pixels, share in (32, "2/3 ≈ 66.7%"), (-32, "1/2 = 50.0%"):
        x, y = middle(page.locator(".ml-chain-chance").nth(1))
        touch(page, (x, y), (x, y + pixels))
        expect(shares).to_contain_text(share)
    tab.button("Add a state").click()
    expect(states).to_have_count(3)
    page.locator(".ml-chain-graph").evaluate("graph => graph.scrollIntoView({block: 'center'})")
    touch(page, middle(states.nth(1)), middle(states.nth(2)))
    expect(page.get_by_role("button", name="From B to C: 1/4")).to_be_visible()
    page.get_by_role("button", name="From C", exact=True).press("ArrowRight")
    keys.press("Space")
    expect(page.get_by_text("The entry is 0")).to_be_visible()
    keys.press("Tab")
    keys.press("End")
    expect(page.get_by_role("button", name="From C to A: 1")).to_be_visible()
    keys.press("Tab")
    keys.type("1/7\n")
    expect(page.get_by_role("button", name="From C to C: 6/7")).to_be_visible()
    tab.button("1,000 steps").click()
    expect(shares).to_contain_text("1,000 steps")
    tab.reload()
    expect(shares).to_contain_text("1,000 steps")
    expect(page.get_by_role("button", name="From A to B: 1/2")).to_be_visible()


def test_bars_a_tree_and_a_chain(open_in_voila):
    tab = open_in_voila(CELLS, dark=True, width=390, height=844)
    tab.start_as("Ada")
    draw_and_grow(tab)
    edit(tab)
    assert not tab.accessibility_faults()
    assert not tab.errors()
