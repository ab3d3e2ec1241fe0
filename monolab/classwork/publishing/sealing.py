"""Sealed text, in which a student edition carries the answers of a teacher's own notebook.

It keeps them from the eye and from a search. It is no secret from a student who knows Python.
"""

import base64
import textwrap
import zlib
from typing import Any

from monolab.classwork.publishing.running import Names, run
from monolab.errors import BadValueError

_VERSION = "sealed1"


def sealed(text: str) -> str:
    """Text, sealed and written as a Python string."""
    packed = base64.b64encode(zlib.compress(text.encode(errors="replace"))).decode()
    return '"""{}\n{}"""'.format(_VERSION, "\n".join(textwrap.wrap(packed, 96)))


def opened(seal: str) -> str:
    """The text in a seal.

    >>> import ast
    >>> opened(ast.literal_eval(sealed("5/36")))
    '5/36'
    """
    version, _, packed = str(seal).partition("\n")
    try:
        if version == _VERSION:
            return zlib.decompress(base64.b64decode(packed)).decode()
    except (ValueError, zlib.error):
        pass
    raise BadValueError(
        "This cell has been changed. Undo that, or get a fresh copy of the notebook."
    )


def run_sealed(seal: str, names: Names) -> Any:
    """Run a cell that a student edition has sealed, among the notebook's `names`."""
    return run(opened(seal), names)
