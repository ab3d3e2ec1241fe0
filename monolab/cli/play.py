"""`monolab play`: the game alone, served by Voilà."""

import argparse
from pathlib import Path

from monolab.cli.notebooks import copy_notebooks
from monolab.cli.serving import add_page_options, serve_page

SUMMARY = "play in a browser"
GAME_NOTEBOOK = "play.ipynb"


def add_options(play: argparse.ArgumentParser) -> None:
    add_page_options(play)
    play.add_argument(
        "--no-coach", action="store_true", help="give no advice or win chances during play"
    )


def run(options: argparse.Namespace) -> None:
    folder = copy_notebooks(Path(options.folder), GAME_NOTEBOOK)
    serve_page(
        folder / GAME_NOTEBOOK, options, {"MONOLAB_COACH": "off"} if options.no_coach else {}
    )
