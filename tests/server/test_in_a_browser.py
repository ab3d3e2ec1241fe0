"""A teacher and students in Chromium, at an address that is not secure, and behind nginx."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tab import until
from tests.server.browsers import StudentTab, TeacherTab
from tests.server.clients import PASSPHRASE
from tests.server.servers import ThreadServer

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def shot(tab, name):
    if folder := os.environ.get("SHOTS"):
        for width, height in ((390, 844), (1366, 650)):
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.screenshot(path=f"{folder}/{name}-{width}.png")


def stored(tab):
    return tab.page.evaluate("JSON.stringify(localStorage)")


def test_a_shared_computer_through_a_day(browser, server):
    teacher = TeacherTab(browser, server)
    teacher.page.get_by_label("Name of the class").wait_for()
    shot(teacher, "new")
    code = teacher.make_class(
        names=["Ada Lovelace", "Ben", *(f"Pupil {a}{b}son" for a in "ABCDE" for b in "aeiouy")]
    )
    assert "key" not in teacher.page.url and not teacher.page.evaluate("isSecureContext")

    # The teacher needs no code. A name is taken while someone else is choosing it.
    tool = teacher.page.context.new_page()
    tool.goto(f"{server.url}light/")
    tool.get_by_label("Type your full name").wait_for()
    tool.get_by_role("button", name="Join a class").click()
    tool.get_by_label("class code").fill(code)
    tool.keyboard.press("Enter")
    tool.get_by_role("button", name="Pupil Aason").click()
    server.guest().ask("join", code=code, name="Pupil Aason", passphrase=PASSPHRASE)
    tool.get_by_label("Your new passphrase").fill("other words")
    tool.keyboard.press("Enter")
    tool.get_by_role("button", name="I have forgotten it").wait_for()
    tool.close()

    # Ada works before she joins, and brings that work with her.
    shared = StudentTab(browser, server)
    shared.page.goto(f"{server.url}light/")
    shot(shared, "code")
    shared.choose("Work without a class")
    shared.answer("Type your full name", "ada")
    shared.write("q", "before joining")
    shared.page.goto(f"{server.url}#join={code}")
    shared.dialog.get_by_text("Press your name").wait_for()
    shot(shared, "names")
    shared.choose("Ada Lovelace")
    shot(shared, "bring")
    shared.choose("This is mine")
    shared.answer("passphrase", "abc")
    expect(shared.dialog.get_by_role("alert")).to_contain_text("at least 6")
    shot(shared, "choose")
    shared.answer("passphrase", PASSPHRASE)
    shared.wait_as("Ada Lovelace")
    shared.wait_sync()
    expect(teacher.page.locator(".join-who")).to_contain_text("1 of 32 here")
    shot(teacher, "join")
    shot(shared, "front")
    assert not teacher.accessibility_faults("body") and not shared.accessibility_faults("body")

    # Her work follows her, both ways, through links, the front page and a second tab.
    home = StudentTab(browser, server).join(code, "Ada Lovelace")
    assert home.values() == ["before joining"]
    shared.page.get_by_role("link", name="A light page").click()
    shared.wait_as("Ada Lovelace")
    home.write("q", "at home \ud83d")
    until(lambda: shared.values() == ["at home ?"], "her draft", shared.page.wait_for_timeout)
    home.close()
    second = shared.page.context.new_page()
    second.goto(server.url)
    second.get_by_role("button", name="Ada Lovelace").click()
    second.locator(".ml-sync[data-state=arrived]").wait_for()
    second.close()

    # With the server down she carries on, and leaves. Ben cannot get in by her name.
    server.stop()
    shared.wait_sync("offline")
    shared.write("q", "with no network")
    shared.button("My work").click()
    shot(shared, "offline")
    shared.choose("Close")
    shared.sign_out()
    expect(shared.dialog).to_contain_text("has not been sent yet")
    shot(shared, "left")
    shared.choose("Ada Lovelace")
    expect(shared.dialog.get_by_label("Your passphrase")).to_be_visible()
    shared.choose("Back")
    shared.choose("Work without a class")
    expect(shared.dialog).not_to_contain_text("Ada")
    server.start()
    shared.join(code, "Ben", "his own words")
    assert shared.values() == []
    until(lambda: "with no network" not in stored(shared), "her work to be delivered")

    # She has forgotten her passphrase, and the teacher lets her in.
    shared.sign_out()
    shared.choose("Ada Lovelace")
    shared.answer("Your passphrase", "his own words")
    expect(shared.dialog.get_by_role("alert")).to_contain_text("not the passphrase")
    shared.choose("I have forgotten it")
    shared.answer("passphrase", "a new phrase")
    number = shared.page.locator(".ml-join-number").text_content()
    expect(teacher.page.locator(".request")).to_contain_text(number)
    students = teacher.show("Students")
    shot(teacher, "students")
    shot(shared, "number")
    teacher.page.get_by_role("button", name="Let in").click()
    shared.wait_as("Ada Lovelace")
    assert shared.values() == ["with no network"]

    # A name stays text. Removing her takes her work off this computer too.
    students.get_by_role("button", name="Rename Ada Lovelace").click()
    teacher.dialog.get_by_role("textbox").fill(MARKUP)
    teacher.choose("Rename")
    shared.wait_as(MARKUP)
    students.get_by_role("button", name=f"Reset {MARKUP}").click()
    shot(teacher, "reset")
    teacher.choose("Cancel")
    assert not teacher.accessibility_faults("body") and not teacher.page.locator("[src=x]").count()
    with teacher.page.expect_download() as download:
        students.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "monolab-8B.zip"
    students.get_by_role("button", name=f"Remove {MARKUP}").click()
    teacher.choose("Remove")
    expect(shared.dialog).to_contain_text("taken you out of the class")
    assert "with no network" not in stored(shared) and "onerror" not in stored(shared)

    shared.page.goto(f"{server.url}teacher/")
    expect(shared.page.locator("main")).to_contain_text("not signed in as the teacher")
    shot(shared, "no-teacher")
    students.get_by_role("button", name="Delete for good").click()
    teacher.answer("to confirm", "8b")
    expect(teacher.page.get_by_role("heading", name="Make a class")).to_be_visible()
    shared.page.goto(server.url)
    until(lambda: "Ben" not in stored(shared), "his name to go too")
    expect(shared.dialog.get_by_role("button", name="Ben")).to_have_count(0)
    for tab in (teacher, shared, home):
        assert not tab.thrown and not tab.outside


NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log access.log;
    TEMPORARY
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        LOCATION
    }
}
"""


@contextlib.contextmanager
def nginx(folder, port, upstream):
    """With the manual's own lines."""
    manual = (Path(__file__).parents[2] / "docs" / "installing.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    text = NGINX.replace("TEMPORARY", " ".join(f"{kind}_temp_path {kind};" for kind in kinds))
    text = text.replace("PORT", str(port)).replace("LOCATION", location)
    (folder / "nginx.conf").write_text(text.replace(":8000/", f":{upstream}/"))
    openssl = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -keyout key.pem"
    subprocess.run([*openssl.split(), "-out", "certificate.pem"], cwd=folder, check=True)
    command = ["nginx", "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            until(lambda: (folder / "nginx.pid").exists() or process.poll(), "nginx to start")
            yield
        finally:
            process.terminate()


def test_at_a_sub_path_behind_nginx_with_tls(browser, tmp_path, site):
    if not shutil.which("nginx"):
        required = os.environ.get("MONOLAB_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("nginx was not found.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"https://school.test:{port}/maths/"
    with ThreadServer(tmp_path, site, url=url) as server, nginx(tmp_path, port, server.port):
        teacher = TeacherTab(browser, server)
        code = teacher.make_class(names=[])
        expect(teacher.page.locator(".join-url")).to_have_text(url.rstrip("/"))
        ada = StudentTab(browser, server)
        ada.page.goto(f"{url}light")
        ada.answer("class code", code)
        ada.answer("full name", "Ada")
        ada.answer("passphrase", PASSPHRASE)
        ada.wait_as("Ada")
        ada.write("q", "1/6")
        ada.wait_sync()
        elsewhere = server.guest()
        elsewhere.enter(elsewhere.ask("join", code=code, name="Ada", passphrase=PASSPHRASE))
        assert [entry["value"] for entry in elsewhere.work()] == ["1/6"]
        secret = teacher.page.evaluate("localStorage['monolab-teacher:/maths/']")
        for tab in (teacher, ada):
            assert not tab.thrown and not tab.outside
            tab.close()
    logged = (tmp_path / "access.log").read_text()
    assert "/maths/teacher/" in logged and secret not in logged and "key" not in logged
