"""Drives real Jupyter servers with Chromium. Tests use the fixtures in conftest.py.

A script can use it directly, and several can run at once:

    with chromium() as browser, Server() as lab:
        tab = lab.open(browser, ["import monolab as ml\\nml.explore()"], dark=True, width=800)
        tab.run_all()
        tab.wait_painted()
        tab.button("Roll").click()
        tab.screenshot("explorer.png", ".ml-panel")
        assert not tab.errors()

`tab.page` is Playwright's page, for anything else.
"""

import contextlib
import itertools
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import urllib.request
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import PATIENCE, Tab, until

HOW_TO_GET_CHROMIUM = (
    "Chromium was not found. Put `chromium` on PATH (apt-get install chromium, or brew install "
    "chromium), or run `playwright install chromium`."
)
# Nothing else can be reached. Playwright's routes would do the same, but they turn the cache off
# and pass every request through Python.
_ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class NoChromiumError(Exception):
    pass


@contextlib.contextmanager
def chromium(*switches):
    """A headless browser: the one on PATH, or else Playwright's own. Later switches win.

    The headless shell is preferred, for it takes a tenth less processor time than the whole
    browser. Its `another()` starts one more, with a profile of its own.
    """
    with sync_playwright() as playwright:
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise NoChromiumError(HOW_TO_GET_CHROMIUM)
        expect.set_options(timeout=PATIENCE * 1000)
        arguments = [*_ONLY_LOOPBACK, *switches]
        launch = partial(playwright.chromium.launch, executable_path=path, args=arguments)
        browser = launch()
        browser.another = launch
        with contextlib.closing(browser):
            yield browser


class Server:
    """A server on 127.0.0.1 with its own port, settings and temporary `folder`.

    `program` is "jupyterlab", "notebook" (Notebook 7, if installed) or "voila". `python` may be
    another environment's interpreter.
    """

    def __init__(self, program="jupyterlab", python=sys.executable):
        self.program, self._python = program, python
        self._names = itertools.count(1)

    def __enter__(self):
        self._home = Path(tempfile.mkdtemp(prefix="monolab-browser-"))
        self.folder = self._home / "work"
        self.folder.mkdir()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self._token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
        options = [f"--port={port}", "--no-browser"]
        if self.program == "voila":
            options += [str(self.folder), "--Voila.ip=127.0.0.1", f"--token={self._token}"]
            options += ["--show_tracebacks=True"]
        else:
            app = "LabApp" if self.program == "jupyterlab" else "JupyterNotebookApp"
            options += ["--ip=127.0.0.1", "--allow-root", "--ServerApp.port_retries=0"]
            options += [f"--IdentityProvider.token={self._token}", "--LabApp.news_url=None"]
            options += [
                f"--{app}.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
            ]
            options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {"MONOLAB_SEED": "1"} | os.environ
        environment |= {name: str(self._home / name) for name in private}
        environment["PATH"] = os.pathsep.join([str(Path(self._python).parent), os.environ["PATH"]])
        self._setting("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
        self._setting("notebook-extension/tracker", windowingMode="none")
        with (self._home / "log").open("w") as log:
            self._process = subprocess.Popen(
                [self._python, "-m", self.program, *options],
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            until(self._answers, f"{self.program} to start")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.terminate()
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()
        shutil.rmtree(self._home, ignore_errors=True)

    def _setting(self, plugin, **values):
        folder = self._home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
        file = folder / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))

    def _answers(self):
        assert self._process.poll() is None, (self._home / "log").read_text()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        request = urllib.request.Request(
            self.url, headers={"Authorization": f"token {self._token}"}
        )
        try:
            with direct.open(request, timeout=PATIENCE):
                return True
        except OSError:
            return False

    def open(self, browser, notebook, *, dark=False, width=1280, height=720, density=1):
        """A tab on a copy of a notebook file, or on a new notebook with this list of code cells.

        Voilà runs the notebook by itself. Elsewhere, call `run_all` next.
        """
        number = next(self._names)
        if isinstance(notebook, list):
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            cells = [nbformat.v4.new_code_cell(source) for source in notebook]
            name = f"cells-{number}.ipynb"
            content = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
            nbformat.write(content, self.folder / name)
        else:
            name = Path(shutil.copy(notebook, self.folder)).name
        theme = "Dark" if dark else "Light"
        self._setting("apputils-extension/themes", theme=f"JupyterLab {theme}")
        path = {
            "jupyterlab": f"lab/workspaces/tab-{number}/tree/{name}?",
            "notebook": f"notebooks/{name}?",
            "voila": f"voila/render/{name}?theme={theme.lower()}&",
        }[self.program]
        tab = Tab(browser, self.program != "voila", width, height, density)
        tab.visit(f"{self.url}/{path}token={self._token}")
        return tab
