"""`monolab play`: the game alone, served by Voilà. It autosaves into the folder."""

import argparse
from pathlib import Path

from monolab.cli.notebooks import copy_notebooks
from monolab.cli.serving import add_server_options, jupyter_arguments, needed

SUMMARY = "play in a browser"
GAME_NOTEBOOK = "play.ipynb"


def add_options(play: argparse.ArgumentParser) -> None:
    add_server_options(play)


def run(options: argparse.Namespace) -> None:
    app = needed("voila.app", "Voilà")
    folder = copy_notebooks(Path(options.folder), GAME_NOTEBOOK)
    app.main([str(folder / GAME_NOTEBOOK), *jupyter_arguments(options)])
