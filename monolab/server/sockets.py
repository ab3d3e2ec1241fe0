"""One tab's WebSocket. Every message passes here, where its size, rate and sender are checked.

{"id": 7, "do": "rename_student", "with": {"student": "…", "name": "Ada"}}
{"id": 7, "data": …}    or    {"id": 7, "error": "A sentence.", "kind": "refused"}
{"event": "class", "data": …}
"""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from monolab.errors import MonolabError
from monolab.server import limits
from monolab.server.events import PresenceChanged, TabLeft
from monolab.server.feature import Handler, Role
from monolab.server.refusals import RefusedError
from monolab.server.school import Caller, Classroom, School, Student, Tab, log

_FAULT = "Something went wrong in the class server. Its terminal says what."


class _Envelope(msgspec.Struct):
    id: int
    do: limits.Word
    fields: msgspec.Raw = msgspec.field(name="with", default=msgspec.Raw(b"{}"))


def become(tab: Tab, role: Role, within: Classroom | Student | None = None) -> None:
    """Give a tab its role. From now it hears only what that role may."""
    school, before = tab.caller.school, tab.caller.within
    if tab not in school.tabs:  # It closed while it was signing in.
        role, within = Role.GUEST, None
    if tab.caller.role is not Role.GUEST or tab not in school.tabs:
        school.emit(TabLeft(school, tab))
    tab.caller = Caller(school, tab, role, within)
    if isinstance(before, Classroom):
        before.teacher_tabs.discard(tab)
    if isinstance(within, Classroom):
        within.teacher_tabs.add(tab)
    if isinstance(before, Student):
        before.tabs.discard(tab)
        if not before.tabs:
            school.emit(PresenceChanged(before))
    if isinstance(within, Student):
        within.tabs.add(tab)
        if len(within.tabs) == 1:
            school.emit(PresenceChanged(within))


def _tabs_by_address(school: School) -> Counter[str]:
    return Counter()


async def talk(socket: WebSocket, school: School, handlers: Mapping[str, Handler]) -> None:
    """Answer a tab until it goes."""
    tab = Tab(school, socket.client.host if socket.client else "")
    if _is_crowded(school, tab.address):
        return await socket.close()
    await socket.accept()
    school.tabs.add(tab)
    school.part(_tabs_by_address)[tab.address] += 1
    sending = asyncio.create_task(_send_all(socket, tab))
    try:
        await _read_all(socket, tab, handlers)
    finally:
        tab.close()
        sending.cancel()
        school.tabs.discard(tab)
        school.part(_tabs_by_address)[tab.address] -= 1
        become(tab, Role.GUEST)


def _is_crowded(school: School, address: str) -> bool:
    if school.part(_tabs_by_address)[address] < limits.GUESTS:
        return len(school.tabs) >= limits.CONNECTIONS
    guests = sum(tab.address == address and tab.caller.role is Role.GUEST for tab in school.tabs)
    return guests >= limits.GUESTS or len(school.tabs) >= limits.CONNECTIONS


async def _send_all(socket: WebSocket, tab: Tab) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await tab.outbox.get()) is not None:
            await socket.send_text(text)
            tab.unread -= len(text)
        await socket.close()


async def _read_all(socket: WebSocket, tab: Tab, handlers: Mapping[str, Handler]) -> None:
    count, size = limits.messages(), limits.message_bytes()
    in_hand = asyncio.Semaphore(limits.IN_HAND)
    while tab.is_open:
        text = (await socket.receive()).get("text")
        try:
            message = msgspec.json.decode(text or "", type=_Envelope)
        except (msgspec.DecodeError, RecursionError):
            return
        if count.take() and size.take(len(message.fields)):
            await in_hand.acquire()
            # The answer is a task of its own, so a tab that closes cannot stop it half-way.
            task = tab.caller.school.spawn(_answer(tab, handlers.get(message.do), message))
            task.add_done_callback(lambda _: in_hand.release())
        else:
            _reply(tab, message, error="That is too much at once. Wait a moment.", kind="rate")
        await asyncio.sleep(0)  # A tab with much to say waits its turn.


async def _answer(tab: Tab, handler: Handler | None, message: _Envelope) -> None:
    try:
        if handler is None or tab.caller.role not in handler.roles:
            raise RefusedError("You may not do that. Reload the page, and sign in.", "forbidden")
        _reply(tab, message, data=await handler.function(tab.caller, **_fields(handler, message)))
    except MonolabError as error:
        _reply(tab, message, error=str(error), kind=getattr(error, "kind", "refused"))
    except Exception:
        log.exception("The message %s failed", message.do)
        _reply(tab, message, error=_FAULT, kind="fault")


def _fields(handler: Handler, message: _Envelope) -> dict[str, Any]:
    try:
        return msgspec.structs.asdict(handler.fields.decode(message.fields))
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError(f"The server cannot read that: {error!s:.200}", "malformed") from None


def _reply(tab: Tab, message: _Envelope, **parts: object) -> None:
    tab.send(msgspec.json.encode({"id": message.id, **parts}).decode())
