"""Putting a notebook's own pictures inside its text, so that a widget can show them."""

import base64
import mimetypes
import re
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from monolab._files import read_bytes

MAX_BYTES = 5_000_000
_PICTURE = re.compile(r"(!\[[^\]]*\]\()([^)\s]+)")
_KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp")


def with_pictures(text: str, attachments: Any, folder: Path | None) -> str:
    """Markdown in which each picture that is attached, or lies in `folder`, is a `data:` address.

    >>> with_pictures("![A die](attachment:die.png)", {"die.png": {"image/png": "AAAA"}}, None)
    '![A die](data:image/png;base64,AAAA)'
    """
    attached = attachments if isinstance(attachments, dict) else {}
    return _PICTURE.sub(partial(_inline, attached, folder), text)


def _inline(attached: dict[str, Any], folder: Path | None, found: re.Match[str]) -> str:
    name = unquote(found[2])
    kind = mimetypes.guess_type(name.removeprefix("attachment:"))[0]
    if kind in _KINDS and name.startswith("attachment:"):
        data = "".join(attached.get(name.removeprefix("attachment:"), {}).get(kind, ""))
    elif kind in _KINDS and folder and "://" not in name and (folder / name).is_file():
        data = base64.b64encode(read_bytes(folder / name, MAX_BYTES)).decode()
    else:
        return found[0]
    return f"{found[1]}data:{kind};base64,{''.join(data.split())}"
