"""`monolab site`: the course as a folder of files that any web host can serve."""

import argparse
import contextlib
import webbrowser
from functools import partial
from pathlib import Path

from monolab.errors import BadValueError

SUMMARY = "build a web site on which the course runs in the browser"


def add_options(site: argparse.ArgumentParser) -> None:
    site.add_argument("folder", type=Path, help="a new folder, or a site to build again")
    site.add_argument("--lessons", help="such as 1-4,7 or none (default: all)")
    site.add_argument(
        "--add",
        action="extend",
        nargs="+",
        default=[],
        type=Path,
        metavar="FILE",
        help="notebooks, quizzes and boards of your own, or a folder of them",
    )
    site.add_argument("--title", help="the heading of the front page")
    site.add_argument(
        "--no-coach", action="store_true", help="give no advice or win chances during play"
    )
    site.add_argument(
        "--no-tools", action="store_true", help="leave out the quiz maker and the gradebook"
    )
    site.add_argument(
        "--pyodide",
        metavar="ARCHIVE",
        help="host Pyodide on the site too: its .tar.bz2, the address of that, or its folder",
    )
    site.add_argument(
        "--serve",
        action="store_true",
        help="show the site on this computer. One that exists is built again only if you also "
        "give one of the options above",
    )
    site.add_argument("--port", type=int, help="the port to serve on (default: 8000)")
    site.add_argument("--no-browser", action="store_true", help="only print the address")


def run(options: argparse.Namespace) -> None:
    from monolab.site.building import is_site
    from monolab.site.serving import PORT, site_server

    folder = options.folder.expanduser().resolve()
    if not options.serve:
        if options.port is not None or options.no_browser:
            raise BadValueError("--port and --no-browser go with --serve.")
        _build(folder, options)
        print("Put that folder on any web host, or add --serve to see it here.")
        return
    flags = (options.add, options.no_coach, options.no_tools)
    texts = (options.lessons, options.title, options.pyodide)
    has_choices = any(flags) or any(text is not None for text in texts)
    with site_server(folder, PORT if options.port is None else options.port) as server:
        if has_choices or not is_site(folder):
            _build(folder, options)
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Showing {folder} at {address} until you press Ctrl+C.", flush=True)
        if not options.no_browser:
            webbrowser.open(address)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def _build(folder: Path, options: argparse.Namespace) -> None:
    from monolab.site.building import TITLE, build_site
    from monolab.site.contents import choose_contents, lesson_numbers

    say = partial(print, flush=True)
    lessons = lesson_numbers("all" if options.lessons is None else options.lessons)
    contents = choose_contents(
        lessons, options.add, coach=not options.no_coach, tools=not options.no_tools
    )
    if contents.left_out:
        say(f"Left out, as no notebook, quiz or board: {', '.join(contents.left_out)}")
    build_site(folder, contents, title=options.title or TITLE, pyodide=options.pyodide, say=say)
    for entry in contents.own:
        say(f"{entry.title}: {'  '.join(address for _, address in entry.links)}")
    say(f"Your site is in {folder}")
