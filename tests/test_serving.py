"""The server behind `monolab play` and `monolab lesson`: whom it answers, and its kernels."""

import pytest

from monolab.cli import main
from tests.browser.harness import until
from tests.serving import Served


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


@pytest.mark.parametrize("command", [["play"], ["lesson", "1"], ["quiz"]])
def test_a_class_is_sent_to_the_class_server(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*command, "--ip", "127.0.0.1"])
    assert "monolab class" in capsys.readouterr().err


def test_voila_cannot_be_told_to_let_in_other_computers(folder, capsys, monkeypatch):
    from monolab.cli.page_server import PageServer

    monkeypatch.setattr(PageServer, "listen", lambda _: pytest.fail("It began to serve."))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    arguments = ["--Voila.ip=0.0.0.0", f"--Voila.connection_dir_root={folder}"]
    assert main(["play", str(folder), *arguments]) == 2
    PageServer.clear_instance()
    assert "monolab class" in capsys.readouterr().err
