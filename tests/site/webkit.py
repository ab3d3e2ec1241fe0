"""Debian's WebKitGTK on a virtual screen, by WebDriver. It is Safari's engine, but no iPad."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request

PROGRAMS = ("xvfb-run", "WebKitWebDriver")
PATIENCE = 180

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(check, describe):
    """The first true result of `check`. If none comes, fail with what `describe` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.2)
    return result


class WebKit:
    """One window."""

    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        self._address += "/" + self.ask("", {"capabilities": {}})["sessionId"]

    def ask(self, path, data=None):
        body = None if data is None else json.dumps(data).encode()
        with _DIRECT.open(self._address + path, body, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    def run(self, script):
        return self.ask("/execute/sync", {"script": script, "args": []})

    def text(self):
        return self.run("return document.body.innerText")

    def find(self, xpath):
        """Wait for an element, and give its path for `ask`."""
        query = {"using": "xpath", "value": xpath}
        first, *_ = until(lambda: self.ask("/elements", query), self.text)
        return f"/element/{next(iter(first.values()))}"

    def click(self, xpath):
        self.ask(f"{self.find(xpath)}/click", {})


@contextlib.contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        subprocess.Popen(
            command, env=os.environ | {"TMPDIR": scratch}, start_new_session=True
        ) as driver,
    ):
        try:
            until(is_listening, lambda: "WebKitWebDriver did not start")
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
