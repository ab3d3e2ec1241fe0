"""`monolab site`: the course as a folder of files that any web host can serve."""

import argparse
import contextlib
import webbrowser
from dataclasses import fields
from pathlib import Path

from monolab.cli.output import say
from monolab.cli.serving import needed
from monolab.errors import BadValueError

SUMMARY = "build a web site on which the course runs in the browser"


def add_options(site: argparse.ArgumentParser) -> None:
    site.description = (
        "A site that is built again keeps its choices and files, but for any you name."
    )
    site.add_argument("folder", type=Path, help="a new folder, or a site to build again")
    add_build_options(site)
    site.add_argument(
        "--serve",
        action="store_true",
        help="show the site on this computer. One that exists is built again only if you also "
        "give one of the options above",
    )
    site.add_argument("--port", type=int, help="the port to serve on (default: 8000)")
    site.add_argument("--no-browser", action="store_true", help="only print the address")


def add_build_options(site: argparse._ActionsContainer) -> None:
    """Those that `build` reads."""
    site.add_argument("--lessons", help="such as 1-4,7 or none (at first: all)")
    site.add_argument(
        "--add",
        action="extend",
        nargs="+",
        default=[],
        type=Path,
        metavar="FILE",
        help="notebooks, quizzes and boards of your own, or a folder of them",
    )
    site.add_argument(
        "--remove",
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME",
        help="take off a file of yours, such as friday.toml, or a lesson, such as lesson-3",
    )
    site.add_argument("--title", help="the heading of the front page")
    switch = argparse.BooleanOptionalAction
    site.add_argument("--coach", action=switch, help="give advice and win chances during play")
    pyodide = site.add_mutually_exclusive_group()
    pyodide.add_argument(
        "--pyodide",
        metavar="ARCHIVE",
        help="host Pyodide on the site too: its .tar.bz2, the address of that, or its folder",
    )
    pyodide.add_argument(
        "--no-pyodide", action="store_const", const=False, dest="pyodide", help="stop hosting it"
    )


def run(options: argparse.Namespace) -> None:
    from monolab.site.record import is_site

    folder = options.folder.expanduser().resolve()
    if not options.serve:
        if options.port is not None or options.no_browser:
            raise BadValueError("--port and --no-browser go with --serve.")
        build(folder, options)
        print("Put that folder on any web host, or add --serve to see it here.")
        return
    needed("uvicorn", "uvicorn")
    from monolab.site.serving import PORT, listening, server_for, site_app

    with listening(PORT if options.port is None else options.port) as listener:
        if changes(options) or options.add or options.remove or not is_site(folder):
            build(folder, options)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"Showing {folder} at {address} until you press Ctrl+C.", flush=True)
        if not options.no_browser:
            webbrowser.open(address)
        with contextlib.suppress(KeyboardInterrupt):
            server_for(site_app(folder)).run([listener])


def changes(options: argparse.Namespace) -> dict[str, object]:
    """The site's choices that the options name."""
    from monolab.site.choices import Choices

    given = {field.name: getattr(options, field.name) for field in fields(Choices)}
    return {name: value for name, value in given.items() if value is not None}


def build(folder: Path, options: argparse.Namespace) -> None:
    """Build the site, with the changes that the options name."""
    from monolab.site.building import build_site

    build_site(folder, changes(options), options.add, options.remove, say)
    say(f"Your site is in {folder}")
