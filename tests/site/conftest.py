"""Fixtures for the site's tests. They need Node, for Pyodide's runtime, and download it once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from monolab.cli import main
from monolab.errors import MonolabError
from monolab.site import bytecode, downloads, jupyterlite, libraries, pages
from tests.site.offline import hosted, offline_pyodide

SAMPLES = Path(__file__).parents[1] / "samples"
CASES = Path(__file__).parents[1] / "publishing" / "cases"

collect_ignore = ["kernel_startup.py"]  # It runs only inside a kernel.


@pytest.fixture(scope="session")
def runtime():
    """The folder of Pyodide's npm package."""
    try:
        if not shutil.which("node"):
            raise MonolabError("Node.js was not found. The site's tests need it, to get Pyodide.")
        jupyterlite.require_jupyterlite()
        return downloads.runtime()
    except MonolabError as error:
        (pytest.fail if os.environ.get("MONOLAB_REQUIRE_BROWSER") == "1" else pytest.skip)(
            str(error)
        )


@pytest.fixture
def quick_build(monkeypatch):
    """`monolab site`, less its slow parts: JupyterLite, the libraries and the board's picture."""

    def bare_jupyterlite(site, workshop, files):
        config = b'{"jupyter-config-data": {}}'
        console = b"../build/repl/bundle.js ../config-utils.js"
        made = {f"files/{name}": content for name, content in files.items()}
        made["service-worker.js"] = b""
        made["extensions/@jupyterlite/kernel/static/comlink.worker.0.js"] = b""
        for app in ("repl", *jupyterlite.NOTEBOOK_APPS):
            made |= {f"{app}/jupyter-lite.json": config, f"{app}/index.html": console}
        for name, content in (made | {"repl/jupyter-lite.ipynb": b""}).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content)
        if (workshop / "static").exists():
            shutil.copytree(workshop / "static", site / "static")

    monkeypatch.setattr(jupyterlite, "build_jupyterlite", bare_jupyterlite)
    monkeypatch.setattr(libraries, "carried_wheels", dict)
    monkeypatch.setattr(libraries, "_own_files", dict)
    monkeypatch.setattr(bytecode, "find_compiler", lambda: None)
    monkeypatch.setattr(pages, "_board_picture", Mock)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return lambda folder, *options: main(["site", str(folder), *map(str, options)])


@pytest.fixture(scope="session")
def own_files(tmp_path_factory):
    """A teacher's folder: a lesson, a quiz, a board, and things that must not be published."""
    import nbformat

    folder = tmp_path_factory.mktemp("own")
    lesson = [
        nbformat.v4.new_markdown_cell("# Coins & <dice>\n\nToss two coins."),
        nbformat.v4.new_code_cell(
            "from monolab.course import Lesson, Typed\n"
            'lesson = Lesson("Coins", [Typed(key="hh", question="Two heads?", answer="1/4", '
            'solution="HH is one of four.")])'
        ),
        nbformat.v4.new_code_cell('lesson.exercise("hh")'),
        nbformat.v4.new_markdown_cell("Watch for 1/3.", metadata={"tags": ["teacher-only"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=lesson), folder / "coins.ipynb")
    shutil.copy(SAMPLES / "quiz-v1.toml", folder / "friday.toml")
    command = [sys.executable, "-c", "from monolab.cli import main; main(['board', 'new'])"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "answer-key.html").write_text("1/4")
    (folder / "roster.csv").write_text("Name\nAda\n")
    return folder


@pytest.fixture(scope="session")
def host(runtime, own_files, tmp_path_factory):
    """A host with a site of lessons 1 and 5 and the teacher's files, under a sub-path."""
    pyodide = offline_pyodide(tmp_path_factory.mktemp("offline") / "pyodide")
    archive = shutil.make_archive(pyodide, "bztar", pyodide.parent, pyodide.name)
    with hosted(tmp_path_factory.mktemp("www")) as host:
        options = ["--lessons", "1,5", "--add", str(own_files), "--pyodide", archive]
        options += ["--add", str(CASES / "trees.ipynb"), str(CASES / "own-quiz.ipynb")]
        assert main(["site", str(host.folder), *options]) == 0
        yield host
