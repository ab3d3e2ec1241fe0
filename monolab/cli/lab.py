"""`monolab lab`: JupyterLab, open on the first notebook."""

import argparse
from pathlib import Path

from monolab.cli.notebooks import copy_notebooks
from monolab.cli.serving import add_server_options, jupyter_arguments, needed

SUMMARY = "open the lessons in JupyterLab"
FIRST_NOTEBOOK = "00-start-here.ipynb"


def add_options(lab: argparse.ArgumentParser) -> None:
    add_server_options(lab)
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def run(options: argparse.Namespace) -> None:
    if options.copy_only:
        copy_notebooks(Path(options.folder))
        return
    app = needed("jupyterlab.labapp", "JupyterLab")
    home = f"--ServerApp.root_dir={copy_notebooks(Path(options.folder))}"
    first = f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}"
    app.main([home, first, *jupyter_arguments(options)])
