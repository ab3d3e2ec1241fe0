"""What the commands that start a Jupyter server share."""

import argparse
import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType

from monolab._files import write_text
from monolab.errors import MonolabError

FOLDER = "monolab-notebooks"


def add_server_options(server: argparse.ArgumentParser) -> None:
    server.epilog = "Other options go to Jupyter. Write them as --name=value."
    server.add_argument(
        "folder",
        nargs="?",
        default=FOLDER,
        help=f"where to keep your copy of the notebooks (default: {FOLDER})",
    )
    server.add_argument("--port", type=int, help="the port to serve on")
    server.add_argument("--no-browser", action="store_true", help="only print the address")
    server.set_defaults(for_jupyter=[])


def add_page_options(page: argparse.ArgumentParser) -> None:
    """The options of a command that calls `serve_page`."""
    add_server_options(page)
    page.add_argument("--ip", type=_refuse_ip, help=argparse.SUPPRESS)  # Or Jupyter would get it.


def _refuse_ip(address: str) -> None:
    raise argparse.ArgumentTypeError("to serve a class, run: monolab class --ip 0.0.0.0")


def serve_page(
    notebook: Path, options: argparse.Namespace, environment: Mapping[str, str] | None = None
) -> None:
    """Serve a notebook as a page with no code on it, until the user presses Ctrl+C.

    Each visit runs it in a new kernel, in the notebook's folder and with `environment` set.
    """
    needed("voila.app", "Voilà")
    from monolab.cli.page_server import PageServer

    os.environ.update(environment or {})
    PageServer.launch_instance([str(notebook), *jupyter_arguments(options)])


def serve_widget(title: str, function: str, arguments: str, options: argparse.Namespace) -> None:
    """Serve the widget that a function of `monolab.course` makes, as a page."""
    from monolab.classwork.publishing.notebooks import notebook_json
    from monolab.cli.notebooks import made_folder
    from monolab.course.guided import widget_notebook
    from monolab.widgets.quiz.cards import file_stem

    page = made_folder(Path(options.folder) / "pages") / f"{function}-{file_stem(title)}.ipynb"
    write_text(page, notebook_json(widget_notebook(title, function, arguments)))
    serve_page(page, options)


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
