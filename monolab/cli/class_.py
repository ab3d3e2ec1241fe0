"""`monolab class`: the site, and with it a live class. Its folder holds site/ and private/."""

import argparse
import contextlib
import multiprocessing
import webbrowser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from monolab._files import write_text
from monolab.cli import site
from monolab.cli.output import say
from monolab.cli.serving import needed
from monolab.errors import BadFileError, BadValueError

SUMMARY = "run a live class: students join with a code, and you see their work"
FOLDER = "monolab-class"


def add_options(live: argparse.ArgumentParser) -> None:
    live.description = "Run it again while it is running, to change the site or to get a new link."
    live.add_argument(
        "folder",
        nargs="?",
        default=FOLDER,
        type=Path,
        help=f"where to keep the site and your classes (default: {FOLDER})",
    )
    live.add_argument(
        "--ip",
        metavar="ADDRESS",
        help="0.0.0.0 lets in other computers, or name one of this computer's addresses "
        "(default: this computer only)",
    )
    live.add_argument("--port", type=int, help="the port to serve on (default: 8000)")
    live.add_argument("--url", help="the address that students use, if it has a name or a proxy")
    live.add_argument("--no-browser", action="store_true", help="only print your link")
    site.add_build_options(live.add_argument_group("the site, which remembers these"))


def run(options: argparse.Namespace) -> None:
    needed("pebble", "the class server's libraries")
    from filelock import FileLock, Timeout

    from monolab.server.addresses import Address
    from monolab.server.app import private_folder

    address = Address.of(options.ip, options.port, options.url)
    folder = options.folder.expanduser().resolve()
    _refuse_if_published(folder)
    private = private_folder(folder)
    try:
        running = FileLock(private / "running.lock", mode=0o600).acquire(timeout=0)
    except Timeout:
        return _while_running(folder, private, options)
    with running, contextlib.suppress(KeyboardInterrupt):
        from monolab.server import limits
        from monolab.server.app import class_app
        from monolab.site.serving import listening, server_for

        (private / "address").unlink(missing_ok=True)
        with listening(address.port, address.ip) as listener:
            address = address._replace(port=listener.getsockname()[1])
            _build_if_changed(folder, private, options)
            app = class_app(private, folder / "site", address.for_students())
            write_text(private / "address", address.text())
            say(f"Your classes are kept in {folder}\n{address.advice()}")
            _give_link(private, options)
            say("Press Ctrl+C to stop.")
            limits.allow_open_files()
            server_for(app, limits.MESSAGE_BYTES).run([listener])


def _refuse_if_published(folder: Path) -> None:
    from monolab.site.record import is_site

    if published := next(filter(is_site, [folder, *folder.parents]), None):
        raise BadFileError(
            f"{published} is a site, and all that is in it may be put on the web. Students' work "
            "must be kept elsewhere. Name another folder, as in: monolab class ~/my-classes"
        )


def _while_running(folder: Path, private: Path, options: argparse.Namespace) -> None:
    from monolab.server.addresses import Address

    if not (private / "address").exists():
        raise BadValueError(f"The server of {folder} is starting already. Wait for it.")
    address = Address.from_text((private / "address").read_text("utf-8"))
    asked = Address.of(options.ip, options.port, options.url)._asdict()
    for name, value in asked.items():
        if getattr(options, name) and value != getattr(address, name):
            raise BadValueError(f"The server is running with another --{name}. Stop it first.")
    if _has_changes(folder, options):
        _build_if_changed(folder, private, options)
    say(f"The server of {folder} is running already.\n{address.advice()}")
    _give_link(private, options)


def _give_link(private: Path, options: argparse.Namespace) -> None:
    from monolab.server.addresses import Address
    from monolab.server.keys import teacher_link

    address = Address.from_text((private / "address").read_text("utf-8"))
    link = teacher_link(private, address.for_students())
    say(f"Your own link, which signs in one browser, once, within the hour:\n    {link}")
    if not options.no_browser:
        webbrowser.open(address.from_here() + link.removeprefix(address.for_students()))


def _has_changes(folder: Path, options: argparse.Namespace) -> bool:
    """Yesterday's command changes nothing, unless it adds files."""
    from monolab.site.record import read_record

    choices = read_record(folder / "site").choices
    asked = site.changes(options)
    if asked.get("pyodide"):
        asked["pyodide"] = True
    differs = any(value != getattr(choices, name) for name, value in asked.items())
    return bool(differs or options.add or options.remove)


def _build_if_changed(folder: Path, private: Path, options: argparse.Namespace) -> None:
    from monolab.site.libraries import edition
    from monolab.site.record import is_site

    stamp, now = private / "built-with", edition()
    is_current = is_site(folder / "site") and stamp.exists() and stamp.read_text("utf-8") == now
    if not is_current or _has_changes(folder, options):
        _build(folder / "site", options)
        write_text(stamp, now)


def _build(folder: Path, options: argparse.Namespace) -> None:
    """In another process, or the server would keep all the memory that a build takes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        process.submit(site.build, folder, options).result()
