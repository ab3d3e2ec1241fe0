"""Voilà, made fit to leave running in a classroom.

Stock Voilà answers anybody and never ends a kernel. Here:

- It listens only on loopback, and answers only to loopback names. Otherwise any web page that the
  teacher visits could reach it by pointing its own name at 127.0.0.1.
- A page that is closed or reloaded ends its kernel. If the page had no time to ask, the kernel is
  ended once nobody has been connected to it for `abandoned_after` seconds.
"""

import ipaddress
import time
from typing import Any

from jupyter_core.utils import ensure_async
from tornado import httputil, ioloop, routing, web
from traitlets import Float
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from monolab.errors import BadValueError

ONLY_HERE = "This page is for its own computer. To serve a class, run: monolab class --ip 0.0.0.0"


def is_loopback(host: str) -> bool:
    """Whether a name or an address can only mean this computer.

    >>> [is_loopback(host) for host in ("localhost", "[::1]", "0.0.0.0", "", "localhost.example")]
    [True, True, False, False, False]
    """
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class PageServer(Voila):
    """Serves one notebook as a page."""

    abandoned_after = Float(
        180, config=True, help="Seconds for which a kernel may have no page before it is ended."
    )

    def init_settings(self) -> dict[str, Any]:
        if not is_loopback(self.ip):
            raise BadValueError(ONLY_HERE)
        return super().init_settings()

    def init_handlers(self) -> list[Any]:
        handlers = [
            (path, _Page if handler is TornadoVoilaHandler else handler, *rest)
            for path, handler, *rest in super().init_handlers()
        ]
        return [routing.Rule(_ForeignHost(), _Refusal), *handlers]

    def listen(self) -> None:
        self._last_seen: dict[str, float] = {}
        ioloop.PeriodicCallback(self._end_abandoned, 1000 * self.abandoned_after / 4).start()
        super().listen()

    async def _end_abandoned(self) -> None:
        """Jupyter's own culler spares a kernel that is active, as it is while bots play."""
        manager, now = self.kernel_manager, time.monotonic()
        self._last_seen = {
            kernel["id"]: now if kernel["connections"] else self._last_seen.get(kernel["id"], now)
            for kernel in manager.list_kernels()
        }
        for kernel_id, seen in self._last_seen.items():
            if now - seen > self.abandoned_after and kernel_id in manager:
                await ensure_async(manager.shutdown_kernel(kernel_id))


class _Page(TornadoVoilaHandler):
    """Sets the cookie without which a page's request to end its kernel is refused."""

    async def get(self, path: str | None = None) -> None:
        self.xsrf_token  # noqa: B018
        await super().get(path)


class _ForeignHost(routing.Matcher):
    def match(self, request: httputil.HTTPServerRequest) -> dict[str, Any] | None:
        return None if is_loopback(request.host_name) else {}


class _Refusal(web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish(ONLY_HERE)
