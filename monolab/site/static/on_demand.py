"""Runs in the browser before the kernel does, and fetches a library when it is first imported."""

import importlib
import io
import json
import sys
import sysconfig
import time
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

RETRY_AFTER = 20
"""Seconds for which a download that has failed is not tried again."""

_FOLDERS = {"site": sysconfig.get_path("purelib"), "dynlib": "/usr/lib"}
_GZIP = 31


class OnDemand:
    """The last finder that `import` asks. `bridge` is its other half, in kernel.js."""

    def __init__(self, bridge: Any) -> None:
        self._bridge = bridge
        self.libraries = json.loads(bridge.table)
        self._library_of = {
            module: name for name, entry in self.libraries.items() for module in entry["imports"]
        }
        self._failed_at: dict[str, float] = {}

    def find_spec(
        self, module: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        name = self._library_of.get(module)
        if name is None:
            return None
        if time.time() > self._failed_at.get(name, 0) + RETRY_AFTER:
            if self.load(name):
                importlib.invalidate_caches()
                return PathFinder.find_spec(module, path)
            self._failed_at[name] = time.time()
            self._bridge.failed(name)
        message = f"{name} could not be downloaded. Check your connection, and reload the page."
        raise ModuleNotFoundError(message, name=module)

    def is_on_its_way(self, module: str) -> bool:
        """Whether a module is being fetched ahead, so that to import it now would be a wait."""
        name = self._library_of.get(module)
        return name is not None and bool(self._bridge.isOnItsWay(name))

    def load(self, name: str) -> bool:
        """Unpack a library, after those that it needs. Say whether all of them came."""
        for needed in self._bridge.missing(name):
            content = self._bridge.content(needed)
            if content is None:
                return False
            try:
                self._unpack(needed, content.to_bytes())
            except (zlib.error, zipfile.BadZipFile):  # A web filter sent a page of its own.
                return False
            self._bridge.done(needed)
        return True

    def _unpack(self, name: str, content: bytes) -> None:
        kind = self.libraries[name]["kind"]
        if kind == "tar":
            # Some hosts label the file so that the browser decompresses it.
            is_plain = content[257:262] == b"ustar" or not content.strip(b"\0")
            self._bridge.untar(name, content if is_plain else zlib.decompress(content, _GZIP))
        else:
            zipfile.ZipFile(io.BytesIO(content)).extractall(_FOLDERS[kind])


def install(bridge: Any, first: Iterable[str], without: Iterable[str]) -> None:
    """Unpack the libraries in `first`, and make the modules in `without` fail to import."""
    finder = OnDemand(bridge)
    for name in first:
        if not finder.load(name):
            raise ConnectionError(f"The network gave a damaged copy of {name}.")
    importlib.invalidate_caches()
    sys.modules.update(dict.fromkeys(without))  # type: ignore[arg-type]
    sys.meta_path.append(finder)
