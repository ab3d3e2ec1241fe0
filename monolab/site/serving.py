"""Serving a site's files, for `monolab site --serve` and for the class server."""

import contextlib
import errno
import gzip
import ipaddress
import os
import re
import socket
import threading
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, urlsplit

import uvicorn
from anyio import to_thread
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from monolab._checks import whole
from monolab.errors import BadValueError

PORT = 8000
"""The port stays the same between runs, since a browser keeps work by address."""
LOOPBACK = "127.0.0.1"

# Windows takes these from its registry, where they are often wrong.
_COMPRESSIBLE = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_NAMED_BY_CONTENT = re.compile(r"monolab/libraries/.+-[0-9a-f]{12}\.tgz$")
_compressing = threading.Lock()


class Files(StaticFiles):
    """As a web host would serve them. Each is compressed once, however many browsers ask."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, html=True)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, RedirectResponse):  # A proxy may have put us under another path.
            query = scope["query_string"].decode("latin-1")
            return RedirectResponse(f"./{quote(Path(path).name)}/{'?' * bool(query)}{query}")
        if isinstance(response, FileResponse):
            response = await _prepared(response, Headers(scope=scope))
        # Any other file may change at a rebuild, so a browser must ask each time.
        lasts = response.status_code != 404 and _NAMED_BY_CONTENT.search(scope["path"])
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if lasts else "no-cache"
        response.headers["Vary"] = "Accept-Encoding"
        return response


async def _prepared(file: FileResponse, request: Headers) -> Response:
    ending = Path(file.path).suffix
    if ending in (*_COMPRESSIBLE, ".tgz"):
        file.headers["Content-Type"] = _COMPRESSIBLE.get(ending, "application/octet-stream")
    file.chunk_size = 2**18
    if ending not in _COMPRESSIBLE or "gzip" not in request.get("Accept-Encoding", ""):
        return file

    def compress() -> bytes:
        with _compressing:
            return _compressed(os.fspath(file.path), file.headers["ETag"])

    headers = {name: file.headers[name] for name in ("Content-Type", "Last-Modified")}
    headers |= {"ETag": f"W/{file.headers['ETag']}", "Content-Encoding": "gzip"}
    return Response(await to_thread.run_sync(compress), file.status_code, headers)


@lru_cache(maxsize=1000)
def _compressed(path: str, edition: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 4)


class OnlyOurAddress:
    """Refuses another site's name that points here, and another site's page that opens a socket.

    Nobody else can own a number or `localhost`, so those pass, with the host of the `url`.
    """

    def __init__(self, app: ASGIApp, url: str = "") -> None:
        self._app, self._url = app, urlsplit(url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and not self._is_our_host(Headers(scope=scope)):
            app = PlainTextResponse("This site is not served under that name.", 403)
        if scope["type"] == "websocket" and not self._is_our_page(Headers(scope=scope)):
            app = WebSocketClose()
        await app(scope, receive, send)

    def _is_our_host(self, headers: Headers) -> bool:
        with contextlib.suppress(ValueError):
            name = urlsplit(f"//{headers.get('Host', '')}").hostname or ""
            return name in ("localhost", self._url.hostname) or bool(ipaddress.ip_address(name))
        return False

    def _is_our_page(self, headers: Headers) -> bool:
        origins = f"http://{headers.get('Host')}", f"{self._url.scheme}://{self._url.netloc}"
        return self._is_our_host(headers) and headers.get("Origin") in origins


def site_app(folder: Path) -> Starlette:
    """Plain files, and nothing more."""
    return Starlette(routes=[Mount("/", Files(folder))], middleware=[Middleware(OnlyOurAddress)])


def listening(port: int = PORT, ip: str = LOOPBACK) -> socket.socket:
    """A socket to serve on. Port 0 takes any that is free."""
    address = ip, whole("--port", port, 0, 65_535)
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise BadValueError(f"{ip} is no address of this computer. Try: --ip 0.0.0.0") from None
        raise BadValueError(
            f"Cannot serve on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another, as in: --port 8001"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(app: ASGIApp, message_bytes: int = 0) -> uvicorn.Server:
    """A quiet one: it logs no request. `run([listener])` serves until Ctrl+C."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=message_bytes,
        ws_per_message_deflate=False,  # It would take 300 kB for each tab.
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
