"""Putting a notebook's own pictures inside its text, so that they go wherever it goes."""

import base64
import html
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from monolab._files import read_bytes
from monolab.classwork.markup import CODE

MAX_BYTES = 5_000_000
KINDS = {
    **{f".{kind}": f"image/{kind}" for kind in ("avif", "bmp", "gif", "jpeg", "png", "webp")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
}
"""The media type of each ending that a picture may have."""

_ADDRESS = re.compile(
    rf"{CODE}"
    r"|!\[(?:[^\[\]]|\[[^\[\]]*\])*\]\(\s*"
    r"(?:<(?P<angled>[^<>\n]+)>|(?P<plain>(?:[^()\n\"']++|\([^()\n]*\)|(?<! )')++))"
    r"|(?i:<img\b[^<>]*?\ssrc)\s*=\s*"
    r"(?:\\?\"(?P<double>[^\"\\]++)\\?\"|\\?'(?P<single>[^'\\]++)\\?'|(?P<bare>[^\s>]+))"
    rf"|(?im:^ *\[[^\[\]]+\]: *<?(?P<defined>[^\s<>]+(?:{'|'.join(map(re.escape, KINDS))}))\b)"
)
_ELSEWHERE = re.compile(r"//|(?!attachment:)[a-zA-Z][\w+]+:")
_ATTACHABLE = re.compile(r"data:(image/(png|jpeg|gif));base64,(.*)")


def with_pictures(text: str, attachments: Any, folder: Path | None) -> str:
    """Text in which each picture that is attached, or lies in `folder`, is a `data:` address.

    >>> with_pictures("![A die](attachment:die.png)", {"die.png": {"image/png": "AAAA"}}, None)
    '![A die](data:image/png;base64,AAAA)'
    """
    attached = attachments if isinstance(attachments, dict) else {}

    def inlined(address: str) -> str:
        if _ELSEWHERE.match(address):
            return address
        name = _name(address)
        if name.startswith("attachment:"):
            keys = (text.removeprefix("attachment:") for text in (address, name))
            return _from_bundle(next(filter(None, map(attached.get, keys)), None)) or address
        kind = KINDS.get(Path(name).suffix.lower())
        if not (kind and folder and is_file(folder / name)):
            return address
        return _data(kind, base64.b64encode(read_bytes(folder / name, MAX_BYTES)).decode())

    return _replaced(text, inlined)


def as_attachments(text: str) -> tuple[str, dict[str, Any]]:
    """Markdown that is short enough to edit again, and the attachments that it now refers to."""
    attachments: dict[str, Any] = {}

    def attached(address: str) -> str:
        if not (picture := _ATTACHABLE.fullmatch(address)):
            return address
        name = f"picture-{len(attachments) + 1}.{picture[2]}"
        attachments[name] = {picture[1]: picture[3]}
        return f"attachment:{name}"

    return _replaced(text, attached), attachments


def pictures_outside(text: str) -> Iterator[str]:
    """The names of the pictures that the text looks for in its folder or its attachments."""
    addresses = (found[group].strip() for found, group in _addresses(text))
    return (_name(address) for address in addresses if not _ELSEWHERE.match(address))


def is_file(path: Path) -> bool:
    """Whether there is such a file. The path may be any text from a notebook."""
    try:
        return path.is_file()
    except OSError:
        return False


def _addresses(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in _ADDRESS.finditer(text):
        if found.lastgroup not in (None, "fence", "ticks"):
            yield found, str(found.lastgroup)


def _replaced(text: str, replace: Callable[[str], str]) -> str:
    parts, place = [], 0
    for found, group in _addresses(text):
        address = found[group].rstrip()
        parts += [text[place : found.start(group)], replace(address)]
        place = found.start(group) + len(address)
    return "".join([*parts, text[place:]])


def _name(address: str) -> str:
    return unquote(html.unescape(address).partition("?")[0].partition("#")[0])


def _from_bundle(bundle: Any) -> str | None:
    for kind, lines in bundle.items() if isinstance(bundle, dict) else ():
        if kind in KINDS.values() and isinstance(lines, str | list):
            content = "".join(map(str, lines))
            is_text = "<" in content  # An SVG may be attached as it is.
            return _data(kind, base64.b64encode(content.encode()).decode() if is_text else content)
    return None


def _data(kind: str, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"
