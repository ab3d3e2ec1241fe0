"""Voilà, made fit to leave running in a classroom.

Stock Voilà answers anybody and never ends a kernel. Here:

- On a loopback address it answers only to loopback names. Otherwise any web page that the teacher
  visits could reach it by pointing its own name at 127.0.0.1.
- On any other address it demands a token.
- A page that is closed or reloaded ends its kernel. If the page had no time to ask, the kernel is
  ended once nobody has been connected to it for `abandoned_after` seconds.
"""

import ipaddress
import threading
import time
import webbrowser
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import JupyterHandler
from tornado import httputil, ioloop, routing, web
from traitlets import Float
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from monolab.errors import BadValueError, MonolabError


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
        private = is_loopback(self.ip)
        if not private:
            self.auto_token = True
        settings = super().init_settings()
        if not private and not self.identity_provider.token:
            raise BadValueError(
                "Other computers could reach this address, so it needs a token. Leave out the "
                "empty one, and one is made for you."
            )
        return settings

    def init_handlers(self) -> list[Any]:
        ours = {TornadoVoilaHandler: _Page, AllowListFileHandler: _Files}
        handlers: list[Any] = [
            (path, ours.get(handler, handler), *rest)
            for path, handler, *rest in super().init_handlers()
        ]
        if is_loopback(self.ip):
            handlers.insert(0, routing.Rule(_ForeignHost(), _Refusal))
        return handlers

    def listen(self) -> None:
        self._last_seen: dict[str, float] = {}
        ioloop.PeriodicCallback(self._end_abandoned, 1000 * self.abandoned_after / 4).start()
        try:
            super().listen()
        except OSError as error:
            raise MonolabError(
                f"Cannot serve on {self.ip}: {error.strerror}. Use an address of this computer, or "
                "0.0.0.0 for all of them."
            ) from None

    def launch_browser(self) -> None:
        """Voilà leaves the token out of the address that it opens."""
        if token := self.identity_provider.token:
            host = "localhost" if self.ip in ("", "0.0.0.0", "::") else self.ip
            address = f"http://{host}:{self.port}{self.base_url}"
            link = httputil.url_concat(address, {"token": token})
            threading.Thread(target=webbrowser.open, args=[link]).start()
        else:
            super().launch_browser()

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


class _Files(JupyterHandler, AllowListFileHandler):
    """The pictures beside the notebook, for those who may see the page."""

    @web.authenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        await AllowListFileHandler.get(self, path, include_body)


class _ForeignHost(routing.Matcher):
    def match(self, request: httputil.HTTPServerRequest) -> dict[str, Any] | None:
        return None if is_loopback(request.host_name) else {}


class _Refusal(web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("This page is for its own computer. To let others in, add --ip=0.0.0.0.")
