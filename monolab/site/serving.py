"""Showing a site on this computer, as any web host would: plain files, and nothing more."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from monolab._checks import whole
from monolab.errors import BadValueError

PORT = 8000
"""The port stays the same between runs, since a browser keeps work by address."""

_THIS_COMPUTER = ("127.0.0.1", "localhost")


class FileHandler(SimpleHTTPRequestHandler):
    """Serves files quietly, and only to a browser that asks for this computer by name."""

    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".tgz": "application/octet-stream",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> Any:
        if self.headers.get("Host", "").rsplit(":", 1)[0] not in _THIS_COMPUTER:
            return self.send_error(403, "This site is served to this computer only")
        return super().send_head()

    def end_headers(self) -> None:
        """Or a browser may go on showing the site as it was before a rebuild."""
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Like GitHub Pages, it shows the site's own page for an address that is not there."""
        page = Path(self.directory, "404.html")
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:  # The tab was closed.
            return

    def log_message(self, *_: Any) -> None:
        return


def site_server(
    folder: Path, port: int = PORT, handler: type[FileHandler] = FileHandler
) -> ThreadingHTTPServer:
    """A server for the folder, not yet started. Port 0 takes any that is free."""
    address = ("127.0.0.1", whole("--port", port, 0, 65_535))
    try:
        server = ThreadingHTTPServer(address, partial(handler, directory=str(folder)))
    except OSError as error:
        raise BadValueError(
            f"Cannot serve on port {port}: {error.strerror}. Choose another, as in: --port 8001"
        ) from None
    server.socket.listen(128)  # A page asks for dozens of files at once.
    return server
