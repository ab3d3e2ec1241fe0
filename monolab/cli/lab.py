"""`monolab lab`: JupyterLab, open on the first notebook."""

import argparse
from pathlib import Path

from monolab.cli.notebooks import copy_notebooks
from monolab.cli.serving import FOLDER, add_server_options, jupyter_arguments, needed

SUMMARY = "open the lessons in JupyterLab"
FIRST_NOTEBOOK = "00-start-here.ipynb"
FULL_FOLDER = "monolab-full-edition"


def add_options(lab: argparse.ArgumentParser) -> None:
    add_server_options(lab)
    lab.add_argument(
        "--full",
        action="store_true",
        help=f"the teacher's edition, with outputs and answers (default folder: {FULL_FOLDER})",
    )
    lab.add_argument(
        "--add",
        action="append",
        default=[],
        type=Path,
        metavar="NOTEBOOK",
        help="copy a notebook of your own too, in the same edition",
    )
    lab.set_defaults(folder=None)
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def run(options: argparse.Namespace) -> None:
    app = None if options.copy_only else needed("jupyterlab.labapp", "JupyterLab")
    folder = Path(options.folder or (FULL_FOLDER if options.full else FOLDER))
    home = copy_notebooks(folder, full=options.full, own=options.add)
    if app:
        first = f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}"
        app.main([f"--ServerApp.root_dir={home}", first, *jupyter_arguments(options)])
