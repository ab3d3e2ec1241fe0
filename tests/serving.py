"""Running a command that serves a page, such as `monolab play`, on a port of its own."""

import http.client
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.harness import PATIENCE, until

_MONOLAB = ("-c", "import sys; from monolab.cli import main; sys.exit(main())")


class Served:
    """`with Served(folder, "play") as served:` gives its `url`, for a `Tab` to visit."""

    def __init__(self, folder, *arguments):
        self.folder = folder
        words = [word for word in arguments if not word.startswith("--")]
        flags = [word for word in arguments if word.startswith("--")]
        self._command = [sys.executable, *_MONOLAB, *words, str(folder), *flags]

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory(prefix="monolab-served-")
        self._home = home = Path(self._scratch.name)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        options = [f"--port={self._port}", "--no-browser", f"--Voila.connection_dir_root={home}"]
        private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {"MONOLAB_SEED": "1"} | os.environ
        environment |= {name: str(home / name) for name in private}
        environment["PATH"] = os.pathsep.join(
            [str(Path(sys.executable).parent), os.environ["PATH"]]
        )
        with (home / "log").open("w") as log:
            self._process = subprocess.Popen(
                [*self._command, *options],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            until(self._running, "the server to start")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _running(self):
        assert self._process.poll() is None, self.log()
        return "is running at" in self.log()

    def log(self):
        return (self._home / "log").read_text("utf-8")

    def kernels(self):
        """The connection file of each kernel that is running."""
        return list(self._home.glob("voila_*/kernel-*.json"))

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        try:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.read()
            return response
        finally:
            connection.close()
