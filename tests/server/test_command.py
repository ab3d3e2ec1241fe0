"""`monolab class`: what it builds, what it prints, and what it refuses. Nothing here is served."""

import socket
from types import SimpleNamespace

import psutil
import pytest
import uvicorn

from monolab.cli import class_, main, site
from monolab.server import keys
from monolab.server.addresses import Address
from monolab.site import libraries
from monolab.site.record import read_record
from tests.site.conftest import quick_build  # noqa: F401


@pytest.fixture
def run(quick_build, monkeypatch, tmp_path, capsys):  # noqa: F811
    """Runs it on a folder, and gives what it printed. `run.meanwhile()` stands in for serving."""

    def run(*options, status=0):
        arguments = ["class", str(tmp_path / "class"), "--no-browser", *options]
        assert main([*arguments, *([] if "--port" in options else ["--port", "0"])]) == status
        return "".join(capsys.readouterr())

    run.meanwhile, run.folder = lambda: None, tmp_path / "class"
    monkeypatch.setattr(class_, "_build", site.build)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: run.meanwhile())
    return run


def test_it_builds_only_when_something_has_changed(run, monkeypatch):
    options = "--lessons", "none", "--title", "8B"
    printed = run(*options)
    assert "Building" in printed and "Only this computer" in printed
    assert keys.use_link(run.folder / "private", printed.split("#key=")[1].split()[0])
    assert "Building" not in run() + run(*options)
    monkeypatch.setattr(libraries, "edition", lambda: "upgraded")
    assert "Building" in run() and read_record(run.folder / "site").choices.title == "8B"

    def in_a_second_terminal():
        printed = run("--title", "9C")
        assert "Building" in printed and "running already" in printed and "#key=" in printed
        assert "Stop it first" in run("--ip", "127.0.0.2", status=2)

    run.meanwhile = in_a_second_terminal
    run()


def test_students_work_is_never_kept_inside_a_site(run):
    (run.folder.parent / "monolab-site.json").touch()
    assert "may be put on the web" in run(status=2) and not run.folder.exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--ip", "school.test"], "A name goes in --url"),
        (["--url", "school.test/maths"], "https://school.example/maths/"),
        (["--url", "https://a@school.test/?b"], "--url takes"),
        (["--port", "99999"], "--port"),
    ],
)
def test_a_bad_address_is_refused_before_anything_is_built(run, options, words):
    assert words in run(*options, status=2) and not (run.folder / "site").exists()


def test_students_are_given_the_networks_number(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.1.2.3"}
    up = {name: SimpleNamespace(isup=True) for name in cards}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    address = Address.of("0.0.0.0", None, None)
    assert address.for_students() == "http://10.1.2.3:8000/" and "172.17.0.1" in address.advice()
    assert address.from_here() == "http://127.0.0.1:8000/"
    assert Address.of(None, None, None).ip == "127.0.0.1"


def test_the_server_is_not_sent_to_students_browsers():
    assert not [name for name in libraries._own_files() if name.startswith("monolab/server/")]
