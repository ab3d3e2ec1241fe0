"""What the commands that start a Jupyter server share."""

import argparse
from importlib import import_module
from types import ModuleType

from monolab.errors import MonolabError


def add_server_options(server: argparse.ArgumentParser) -> None:
    server.epilog = "Other options go to Jupyter. Write them as --name=value."
    server.add_argument(
        "folder",
        nargs="?",
        default="monolab-notebooks",
        help="where to keep your copy of the notebooks (default: %(default)s)",
    )
    server.add_argument("--port", type=int, help="the port to serve on")
    server.add_argument("--no-browser", action="store_true", help="only print the address")
    server.set_defaults(for_jupyter=[])


def jupyter_arguments(options: argparse.Namespace) -> list[str]:
    arguments = list(options.for_jupyter)
    if options.no_browser:
        arguments.append("--no-browser")
    if options.port is not None:
        arguments.append(f"--port={options.port}")
    return arguments


def needed(module: str, name: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise MonolabError(
            f'This needs {name}. In monolab\'s folder, run: pip install ".[lab]"'
        ) from None
