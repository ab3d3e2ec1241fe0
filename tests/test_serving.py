"""The server behind `monolab play` and `monolab lesson`: whom it answers, and its kernels."""

import re

import pytest

from monolab.cli import main
from tests.browser.harness import until
from tests.serving import Served

# It is set up as for a public address, and then listens on loopback all the same.
AS_IF_PUBLIC = """
import sys
from monolab.cli import main, page_server
listen = page_server.PageServer.listen
page_server.PageServer.listen = lambda app: (setattr(app, "ip", "127.0.0.1"), listen(app))
sys.exit(main())
"""


@pytest.fixture
def folder(tmp_path):
    """A folder with a picture, and a notebook that starts quickly."""
    nbformat = pytest.importorskip("nbformat")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("6 * 7")])
    nbformat.write(notebook, tmp_path / "play.ipynb")
    (tmp_path / "class.png").write_bytes(b"picture")
    return tmp_path


def test_loopback_refuses_other_names_and_ends_a_kernel_with_no_page(folder):
    with Served(folder, "play", "--PageServer.abandoned_after=3") as served:
        for path in ("/", "/voila/files/class.png", "/voila/static/voila.js", "/api/kernels/x"):
            for host in ("school.example", "localhost.example:80", "127.0.0.1.example"):
                assert served.get(path, Host=host).status == 403
        assert not served.kernels()
        assert served.get("/voila/files/class.png", Host="localhost").status == 200
        assert served.get("/").status == 200 and len(served.kernels()) == 1
        until(lambda: not served.kernels(), "the kernel to be ended")


def test_any_other_address_needs_the_token_that_is_printed(folder):
    with Served(folder, "play", "--ip=0.0.0.0", launcher=["-c", AS_IF_PUBLIC]) as served:
        token = until(lambda: re.search(r"token=(\w{32,})", served.log()), "the link")[1]
        for path in ("/", "/?token=wrong", "/voila/files/class.png"):
            assert served.get(path).getheader("Location").startswith("/login")
        assert served.get("/login").status == 200 and not served.kernels()
        picture = served.get(f"/voila/files/class.png?token={token}", Host="school.example")
        assert picture.status == 200


def test_an_empty_token_is_refused_on_such_an_address(folder, capsys, monkeypatch):
    from monolab.cli.page_server import PageServer

    monkeypatch.setattr(PageServer, "listen", lambda _: pytest.fail("It began to serve."))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    arguments = ["--ip=0.0.0.0", "--Voila.token=", f"--Voila.connection_dir_root={folder}"]
    assert main(["play", str(folder), *arguments]) == 2
    PageServer.clear_instance()
    assert "needs a token" in capsys.readouterr().err
