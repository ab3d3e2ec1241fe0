"""A site that needs no network, for tests and benchmarks.

Pyodide's npm package has the runtime and the lock, but no libraries. Wheels from pip stand in for
those of the lock that can be had. scipy cannot, and is left out.
"""

import contextlib
import hashlib
import json
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from monolab.site import downloads, versions

NUMPY = "2.6.0rc1"
"""The only numpy for Pyodide that pip finds."""
SUB_PATH = "school/maths"

# What a stock kernel takes from Pyodide as it starts, besides the libraries of versions.KERNEL.
_ALSO_LOCKED = ("jedi", "parso", "six", "packaging")


def real_lock():
    return json.loads((downloads.runtime() / "pyodide-lock.json").read_bytes())


def offline_pyodide(folder):
    """Make a Pyodide distribution in this new folder, and return it."""
    lock = real_lock()
    names = [name for name in (*versions.KERNEL, *_ALSO_LOCKED) if name in lock["packages"]]
    pins = {name: lock["packages"][name]["version"] for name in names}
    pins |= {"numpy": NUMPY, "comm": versions.KERNEL["comm"]}
    shutil.copytree(downloads.runtime(), folder)
    packages = {}
    for name, wheel in downloads.wheels(pins).items():
        shutil.copy(wheel, folder)
        entry = lock["packages"].get(name) or lock["packages"]["six"] | {"imports": [name]}
        packages[name] = entry | {
            "name": name,
            "version": pins[name],
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))
    return folder


class FileHandler(SimpleHTTPRequestHandler):
    """Any web host: plain files, and no more. Like GitHub Pages, it shows 404.html."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".tgz") else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        if code == 404 and page.is_file():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def handle(self):
        with contextlib.suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def log_message(self, *_):
        return


class Host:
    """Serves `root` on 127.0.0.1. It notes each path asked for, and refuses any in `blocked`.

    With `megabits`, all share a line that fast.
    """

    def __init__(self, root):
        self.root, self.requests, self.blocked = root, [], []
        self._is_down, self.megabits = False, None
        host, line = self, threading.Lock()

        class Handler(FileHandler):
            def send_head(self):
                if host._is_down:
                    return None
                host.requests.append(self.path)
                if any(part in self.path for part in host.blocked):
                    return self.send_error(403)
                return super().send_head()

            def copyfile(self, source, output):
                while host.megabits and (piece := source.read(16_000)):
                    with line:
                        time.sleep(len(piece) * 8 / 1e6 / (host.megabits or float("inf")))
                    output.write(piece)
                super().copyfile(source, output)

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(root)))
        self._server.socket.listen(128)  # A page asks for dozens of files at once.
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/{SUB_PATH}/"
        self.folder = root / SUB_PATH

    @contextlib.contextmanager
    def down(self):
        """Hang up on every request meanwhile, as if there were no network."""
        self._is_down = True
        try:
            yield
        finally:
            self._is_down = False


@contextlib.contextmanager
def hosted(root):
    """A running `Host`."""
    host = Host(root)
    threading.Thread(target=host._server.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host._server.shutdown()
        host._server.server_close()
