"""The teacher's tab of games, and the button that leads a student to theirs."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PATIENCE
from tests.server.browsers import StudentTab, TeacherTab
from tests.server.clients import PASSPHRASE
from tests.server.players import Seated

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_teacher_deals_watches_ends_and_reviews(browser, server):
    teacher = TeacherTab(browser, server)
    code = teacher.make_class(names=["Ada", MARKUP])
    ada, other = StudentTab(browser, server, width=390).join(code, "Ada"), server.guest()
    seat = Seated(other.enter(other.ask("join", code=code, name=MARKUP, passphrase=PASSPHRASE)))

    games = teacher.show("Games")
    games.get_by_role("button", name="Deal into tables").click()
    teacher.dialog.get_by_text("Board and house rules").click()
    assert teacher.dialog.get_by_label("Free Parking").is_disabled()
    teacher.dialog.get_by_label("There are no auctions").check()
    teacher.dialog.get_by_label("Extension").select_option("restore")
    teacher.dialog.get_by_text("Own deck and dice").click()
    teacher.dialog.get_by_label("Design").select_option("Only +3 and −3")
    teacher.dialog.get_by_label("Design").select_option("Ordinary dice")
    teacher.answer("Faces of die 2", "1-1000")
    refusal = teacher.dialog.get_by_role("alert")
    expect(refusal).to_have_text("Die 2: A face is a whole number from 0 to 100, not 1000.")
    teacher.dialog.get_by_role("combobox", name="Board").select_option(index=1)
    expect(refusal).to_have_count(0)
    teacher.dialog.get_by_label("Faces of die 2").fill("1-8")
    teacher.choose("Deal")
    news = seat.wait_for(bool)
    assert news["set_up"]["settings"]["extension"] == "restore"
    board = news["set_up"]["settings"]["board"]
    assert (board["strategy_deck"]["cards"], board["dice"]) == ({"+3": 12, "-3": 12}, [6, 8])
    ada.page.reload()
    assert ada.page.get_by_role("link", name=news["code"]).get_attribute("href") == "/play/"
    games.get_by_text(MARKUP).wait_for()
    card = games.get_by_role("article").inner_text()
    assert all(words in card for words in ("UK", "12 of +3", "6 and 8", "Restore", "no auctions"))

    teacher.page.get_by_label("Hide names").check()
    games.get_by_role("button", name="Watch").click()
    teacher.dialog.get_by_text("is to roll").wait_for()
    assert "Student" in teacher.dialog.locator("img").get_attribute("src")
    assert "Ada" not in teacher.dialog.inner_html() + games.inner_html()
    teacher.choose("Close")
    teacher.page.get_by_label("Hide names").uncheck()

    games.get_by_role("button", name="End table").click()
    teacher.choose("End")
    games.get_by_role("button", name="Review").click()
    teacher.dialog.get_by_role("cell", name=MARKUP).wait_for()
    assert not teacher.dialog.locator("img[src=x]").count()
    teacher.page.set_viewport_size({"width": 390, "height": 844})
    figures = teacher.dialog.locator(".tables-review > table")
    assert figures.evaluate("table => table.scrollWidth <= table.clientWidth")
    expect(ada.page.locator("#ml-my-game")).to_have_count(0, timeout=PATIENCE * 1000)

    teacher.choose("Close")
    games.get_by_role("button", name="Deal into tables").click()
    teacher.choose("Deal")
    again = seat.wait_for(lambda later: later and later["id"] != news["id"])
    assert again["set_up"]["settings"] == news["set_up"]["settings"]
    assert not teacher.thrown + ada.thrown
