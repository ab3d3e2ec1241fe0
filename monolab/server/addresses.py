"""Where the server listens, and where students are told to go."""

import ipaddress
import re
import socket
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import msgspec
import psutil

from monolab._checks import shown
from monolab.errors import BadValueError
from monolab.site.serving import LOOPBACK, PORT

_URL = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~%-]+)*/?", re.I | re.A)
# Networks that end inside this computer, or far from the classroom.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|u?tun|tap|wg|tailscale|zt", re.I
)


class Address(NamedTuple):
    """The options `--ip`, `--port` and `--url`."""

    ip: str = LOOPBACK
    port: int = PORT
    url: str | None = None

    @classmethod
    def of(cls, ip: str | None, port: int | None, url: str | None) -> Self:
        """From what was typed, or left out."""
        try:
            number = ipaddress.ip_address(LOOPBACK if ip in (None, "localhost") else str(ip))
        except ValueError:
            raise BadValueError(
                f"--ip takes a number such as 0.0.0.0, not {shown(ip)}. A name goes in --url."
            ) from None
        return cls(str(number), PORT if port is None else port, None if url is None else _url(url))

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(*msgspec.json.decode(text))

    def text(self) -> str:
        return msgspec.json.encode(tuple(self)).decode()

    def for_students(self) -> str:
        """By number, since a school's computers seldom know one another's names."""
        return self.url or self._at(self._numbers()[0])

    def from_here(self) -> str:
        """For a browser on this computer. Loopback crosses no network, and never changes."""
        return self._at(LOOPBACK) if self.ip == "0.0.0.0" and not self.url else self.for_students()

    def advice(self) -> str:
        """What the terminal says of it."""
        first, *others = self._numbers()
        lines = [f"Students go to {self.for_students()}"]
        if self.url:
            return lines[0]
        if ipaddress.ip_address(self.ip).is_loopback:
            lines.append("Only this computer can reach that. To let others in, add: --ip 0.0.0.0")
        elif ipaddress.ip_address(first).is_loopback:
            lines.append("This computer is on no network. Connect it, and start again.")
        elif others:
            lines.append(f"If they cannot reach that, start again with --ip {' or '.join(others)}")
        return "\n".join(lines)

    def _numbers(self) -> list[str]:
        number = ipaddress.ip_address(self.ip)
        if not number.is_unspecified:
            return [self.ip]
        if number.version == 4:
            return _network_addresses(socket.AF_INET) or [LOOPBACK]
        return _network_addresses(socket.AF_INET6) or ["::1"]

    def _at(self, ip: str) -> str:
        host = f"[{ip}]" if ":" in ip else ip
        return f"http://{host}/" if self.port == 80 else f"http://{host}:{self.port}/"


def _url(typed: str) -> str:
    """As a browser would write it.

    >>> _url("HTTPS://Maths.School.test:443/8B")
    'https://maths.school.test/8B/'
    """
    if not _URL.fullmatch(typed):
        raise BadValueError(
            f"--url takes an address such as https://school.example/maths/, not {shown(typed)}."
        )
    parts = urlsplit(typed)
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}/"


def _network_addresses(family: int) -> list[str]:
    """This computer's, with the likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (bool(_VIRTUAL.match(name)), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == family
    ]
    in_order = (number for _, number in sorted(found, key=lambda pair: pair[0]))
    return [str(number) for number in in_order if not (number.is_loopback or number.is_link_local)]
