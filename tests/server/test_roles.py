"""Every message and address, as every role. A feature that is added later is tried too."""

import gzip
import http.client
import json
import socket

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from monolab.server import limits
from monolab.server.app import handlers_of
from monolab.server.feature import Role
from monolab.server.features import FEATURES

HANDLERS = handlers_of(FEATURES)
# Any message that is in neither list is the teacher's alone.
FOR_GUESTS = """
    ping find_class join sign_in ask_teacher stop_asking resume is_removed drop_off
    use_teacher_link resume_teaching
"""
FOR_STUDENTS = """
    ping is_removed compare_work add_work drop_off my_game follow_table open_table join_table
    start_table make_move more_time stand_in leave_table
    class_pace lesson_pages my_quizzes my_paper start_quiz hand_in_quiz
"""


def test_each_message_is_refused_to_each_role_that_may_not_send_it(server, teacher):
    tabs = {
        Role.GUEST: server.guest(),
        Role.STUDENT: teacher.join("Ada"),
        Role.HOST: server.teacher(),
        Role.TEACHER: teacher,
    }
    let_through = {}
    for role, tab in tabs.items():
        kinds = {name: tab.refusal(name, no_such_field=1) for name in [*HANDLERS, "no_such"]}
        assert set(kinds.values()) == {"forbidden", "malformed"}
        let_through[role] = {name for name, kind in kinds.items() if kind == "malformed"}
        assert let_through[role] == {name for name in HANDLERS if role in HANDLERS[name].roles}
    assert let_through[Role.GUEST] == set(FOR_GUESTS.split())
    assert let_through[Role.STUDENT] == set(FOR_STUDENTS.split())


def example(kind, text):
    """A value of this type, in which any text is the one given."""
    info = msgspec.inspect
    match kind:
        case info.Metadata():
            return example(kind.type, text)
        case info.UnionType():
            return example(kind.types[0], text)
        case info.StructType():
            return {field.encode_name: example(field.type, text) for field in kind.fields}
        case info.ListType() | info.VarTupleType() | info.SetType():
            return [example(kind.item_type, text)]
        case info.LiteralType():
            return kind.values[0]
        case info.DictType():
            return {}
        case info.BoolType():
            return True
        case info.IntType() | info.FloatType():
            return 1
    return text


@pytest.mark.parametrize("role", [Role.GUEST, Role.STUDENT, Role.TEACHER])
def test_no_message_reaches_into_another_class(server, role):
    """A teacher's tab reaches another class only by opening it."""
    theirs = server.new_class("Nine C", ["Quentin"])
    quentin = theirs.join("Quentin")
    quentin.add(entry := quentin.entry("1", "right", "q", "his words"))
    before, ours = theirs.open(theirs.id), server.new_class()
    tab = {Role.GUEST: server.guest(), Role.STUDENT: ours.join("Ada"), Role.TEACHER: ours}[role]
    tab.received.clear()
    ending = ["delete_class", "sign_out_teacher"]
    # Whoever knows a student's ID may try their passphrase, or ask their teacher.
    skipped = {"open_class", "sign_in", "ask_teacher", *ending}
    for name, handler in HANDLERS.items():
        if role in handler.roles and name not in skipped:
            for text in (quentin.id, theirs.id):
                tab.refusal(name, **example(msgspec.inspect.type_info(handler.fields.type), text))
    assert not [text for text in tab.received if "Quentin" in text or "his words" in text]
    assert theirs.open(theirs.id) == before and quentin.work() == [entry]


def get(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    try:
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def test_no_address_gives_anything_of_a_class(server, teacher):
    ada = teacher.join("Ada")
    routes = [route.path or "/" for route in server._server.config.app.routes]
    assert len(routes) == 8  # Data go only by the socket. Think before you add a route.
    outside = ["private/classes.sqlite", "../private/classes.sqlite", "%2e%2e/private/.gitignore"]
    for path in [*routes, *(f"{start}{each}" for start in ("/", "/live/") for each in outside)]:
        response = get(server, path)
        assert (response.status == 404) or path in routes
        assert not [s for s in (teacher.code, ada.id, "SQLite") if s.encode() in response.body]
        assert get(server, path, "POST").status in (404, 405)
        assert get(server, path, Host="other.test").status == 403
    assert get(server, "/live/../app.py").status == 404


def test_only_our_own_pages_can_open_the_socket(server):
    def is_let_in(host, origin):
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            try:
                with connect(f"ws://{host}/live/socket", sock=raw, origin=origin):
                    return True
            except InvalidStatus:
                return False

    ours, number = f"school.test:{server.port}", f"127.0.0.1:{server.port}"
    assert is_let_in(ours, f"http://{ours}") and is_let_in(number, f"http://{number}")
    for origin in (None, "null", "http://other.test", "http://127.0.0.1:1", f"http://{ours}.test"):
        assert not is_let_in(number, origin)
    for host in ("other.test", "127.0.0.1.test", "localhost.test"):
        assert not is_let_in(host, f"http://{host}")


def test_files_are_compressed_and_checked_again_and_links_stay_relative(server):
    for path in ("/monolab/page.js", "/monolab/students.js"):
        plain, packed = get(server, path), get(server, path, Accept_Encoding="gzip")
        assert gzip.decompress(packed.body) == plain.body and len(packed.body) < len(plain.body)
        assert packed.headers["Content-Type"].startswith("text/javascript")
        assert packed.headers["Cache-Control"] == "no-cache"
        assert get(server, path, If_None_Match=packed.headers["ETag"]).status == 304
    assert get(server, "/light?a=b").headers["Location"] == "./light/?a=b"
    assert b"not on this site" in get(server, "/lesson-99/").body


def test_past_a_limit_a_tab_is_refused_and_nobody_else(server, teacher, monkeypatch):
    ada = teacher.join("Ada")
    for text in ("x" * (limits.MESSAGE_BYTES + 1), "[" * 100_000, b"\0", json.dumps({"id": "a"})):
        guest = server.guest()
        with pytest.raises(ConnectionClosed):
            guest.socket.send(text)
            guest.ask("ping")
    assert ada.refusal("add_work", entries=[{}] * (limits.BATCH_ENTRIES + 1)) == "malformed"
    monkeypatch.setattr(limits, "messages", lambda: limits.Allowance(3, 0))
    hasty = server.guest()
    assert [hasty.refusal("ping") for _ in range(4)] == [None, None, None, "rate"]
    monkeypatch.setattr(limits, "TABS", 1)
    assert server.guest().refusal("resume", token=ada.token) == "tabs"
    monkeypatch.setattr(limits, "GUESTS", 2)
    with pytest.raises(InvalidStatus):
        server.guest()
    assert ada.work() == []
