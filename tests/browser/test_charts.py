"""Charts in a real browser: drawn from their data, at any width, by scripts that come once."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

NASTY = "<img src=x onerror=alert(1)> $a$ '"
CELLS = [
    f"""from fractions import Fraction
from monolab.course import bar_chart
bar_chart([{NASTY!r}, "b"], [Fraction(5, 36), 0.5], percent=True, title={NASTY!r})""",
    """from monolab.widgets.chart import LiveChart
import ipywidgets
live, more = LiveChart(), ipywidgets.Button(description="More")
more.on_click(lambda _: live.show(bar_chart("ab", [300, 100], title="Later")))
live.show(bar_chart("ab", [1, 2], title="First"))
ipywidgets.VBox([more, live])""",
]


def tip_of(chart, n):
    """What the chart says when the pointer is over its nth bar."""
    chart.locator(".hover_marks path").nth(n).hover()
    return chart.locator(".tip").inner_text()


def test_charts_follow_the_pointer_the_width_and_their_data(open_in_lab):
    tab = open_in_lab(CELLS)
    tab.run_all()
    still, live = tab.page.locator("ml-chart").first, tab.page.locator("ml-chart").last
    assert tip_of(still, 0) == f"{NASTY}\nValue: 5/36 ≈ 13.8889%"
    expect(still.locator("figcaption")).to_have_text(NASTY)

    expect(live.locator("figcaption")).to_have_text("First")
    drawing = live.locator("svg").element_handle()
    tab.page.get_by_text("The figures as a table").last.click()
    tab.page.get_by_role("button", name="More", exact=True).click()
    expect(tab.page.get_by_role("cell", name="300")).to_be_visible()
    assert tip_of(live, 0) == "a\nValue: 300" and drawing.evaluate("svg => svg.isConnected")

    with tab.page.expect_download() as arriving:
        live.get_by_role("button", name="Save as SVG").click()
    assert ">Later<" in arriving.value.path().read_text("utf-8")

    tab.page.set_viewport_size({"width": 500, "height": 800})
    tab.until(lambda: float(still.locator("svg").get_attribute("width")) < 500, "a narrow chart")
    assert not tab.errors()
