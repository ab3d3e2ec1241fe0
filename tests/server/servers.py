"""Class servers on loopback: one on a thread, which is quick, and one that can be killed."""

import asyncio
import functools
import hashlib
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

from monolab.server import keys, limits
from monolab.server.app import class_app, private_folder
from monolab.server.features import FEATURES
from monolab.server.pool import Pool
from monolab.site import serving
from tests.server.clients import Client, Teacher

ROOT = Path(__file__).parents[2]


class ThreadPool(Pool):
    """In place of a process, which takes a second to start."""

    def __init__(self, niceness):
        pass

    async def run(self, function, *arguments, seconds=20):
        return await asyncio.to_thread(function, *arguments)

    def close(self):
        pass


def quick_hashes(monkeypatch):
    """Real passphrases take 50 ms each."""
    real = hashlib.scrypt
    monkeypatch.setattr(hashlib, "scrypt", lambda text, **how: real(text, **how | {"n": 2}))


@functools.cache
def _light_pages():
    from monolab.site import pages

    sections = dict.fromkeys(("own", "more", "tools"), "")
    link = '<section><ul><li><a class="main" href="light/">A light page</a></li></ul></section>'
    head = pages._head(pages._FRONT_FILES, keeps_work=False, root="")
    front = pages._filled("front.html", title="8B maths", head=head, lessons=link, **sections)
    light = (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Light</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root="..">'
        f"{{}}</script>{pages._head(pages._WHO, keeps_work=True)}<body><main><h1>Light</h1></main>"
    )
    return {"index.html": front, "light/index.html": light, "404.html": pages._filled("404.html")}


def light_site(site):
    """The real front page, and at light/ a page that keeps work. Neither has any Python."""
    for name, html in _light_pages().items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(html, "utf-8")
    shutil.copytree(ROOT / "monolab/site/static", site / "monolab", dirs_exist_ok=True)
    return site


class _Server:
    """`url` is where students go. With `host`, such as school.test, it is not a secure address."""

    def __init__(self, folder, site=None, host="127.0.0.1", url=None, port=0):
        self.folder, self.private = folder, private_folder(folder)
        self.site = site or light_site(folder / "site")
        self._listener = serving.listening(port)
        self.port = self._listener.getsockname()[1]
        self.url = url or f"http://{host}:{self.port}/"
        self._clients = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def restart(self):
        """At the same address. Each client must then `reconnect()`."""
        self.stop()
        self.start()

    def teacher_link(self):
        return keys.teacher_link(self.private, self.url)

    def guest(self):
        """A tab that has not signed in."""
        return Client(self)

    def teacher(self):
        """The teacher, with no class open."""
        return Teacher(self)

    def new_class(self, name="8B", names=("Ada", "Ben", "Cy", "Dee")):
        """The teacher, with a new class open. `teacher.join("Ada")` gives a student's tab."""
        teacher = self.teacher()
        teacher.open(teacher.ask("make_class", name=name, names=[*names]))
        return teacher

    def _take_listener(self):
        listener, self._listener = self._listener or serving.listening(self.port), None
        return listener

    def _close_clients(self):
        for client in self._clients:
            client.close()


class ThreadServer(_Server):
    """In this process, so that a test can patch it, and look at its `school`."""

    features = FEATURES

    def start(self):
        app = class_app(self.private, self.site, self.url, self.features, ThreadPool)
        self.school = app.state.school
        self._server = serving.server_for(app, limits.MESSAGE_BYTES)
        self._server.config.log_config = None
        listener, started = self._take_listener(), threading.Event()

        async def serve():
            self._loop = asyncio.get_running_loop()
            started.set()
            await self._server.serve([listener])

        self._thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        started.wait()

    def stop(self):
        self._close_clients()
        self._server.should_exit = True
        self._thread.join()

    def run(self, coroutine):
        """On the server's event loop. Gives its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


class ProcessServer(_Server):
    """In a process of its own, with its real pools. `kill()` is kill -9, and `start()` follows."""

    def start(self):
        with self._take_listener() as listener:
            arguments = [self.private, self.site, self.url, listener.fileno()]
            command = [sys.executable, "-m", __name__, *map(str, arguments)]
            self.process = subprocess.Popen(command, cwd=ROOT, pass_fds=[listener.fileno()])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self._close_clients()
        self.process.terminate()
        self.process.wait()


if __name__ == "__main__":
    _, private, site, url, descriptor = sys.argv
    app = class_app(Path(private), Path(site), url)
    serving.server_for(app, limits.MESSAGE_BYTES).run([socket.socket(fileno=int(descriptor))])
