"""A widget whose other half is a script of ours. Each one outlasts a slow computer."""

import uuid
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

SCRIPTS = files(__package__) / "scripts"


def script(*names: str) -> str:
    """These files from scripts/, joined into one JavaScript module."""
    return "\n".join((SCRIPTS / f"{name}.js").read_text("utf-8") for name in names)


class Scripted(anywidget.AnyWidget):
    """Set `module` to JavaScript that defines `widget`, with anywidget's `initialize` or `render`.

    On a busy computer, a custom message that is sent before the script has run may be lost. So
    let the script speak first, or use a trait.
    """

    module: str
    _own_id = traitlets.Unicode().tag(sync=True)

    def __init_subclass__(cls, **options: Any) -> None:
        if "module" in vars(cls):
            cls._esm = f"{cls.module}\n{script('scripted')}"
        super().__init_subclass__(**options)

    def __init__(self, **traits: Any) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, _own_id=own_id, **traits)
