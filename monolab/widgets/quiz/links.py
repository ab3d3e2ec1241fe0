"""A link for a teacher to copy, and the link by which a student came."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import traitlets

from monolab.widgets.lesson.inputs import beside
from monolab.widgets.scripted import Scripted

_SCRIPT = beside("draft.js") + files(__package__).joinpath("links.js").read_text("utf-8")
_WORDS = {
    "copy": "Copy",
    "copied": "Copied.",
    "byHand": "Select it, and copy it yourself.",
    "noSite": "With no site, students paste this code into Take a quiz.",
}


class LinkBox(Scripted):
    """The link to a site's page in `folder`, with this code. Away from a site, it is the code."""

    module = _SCRIPT
    _link: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str, folder: str, code: str) -> None:
        link = {"label": label, "folder": folder, "code": code} | _WORDS
        super().__init__(_link=link, _dom_classes=["jupyter-widgets", "ml-input", "ml-link"])
        self.code = code


class Address(Scripted):
    """Calls `on_fragment` with what follows the # of a site's page, now and when that changes."""

    module = _SCRIPT

    def __init__(self, on_fragment: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _, message, buffers: on_fragment(message["fragment"]))

    def show(self, code: str) -> None:
        """Put a code into the address, so that a reload comes back to it."""
        self.send({"code": code})
