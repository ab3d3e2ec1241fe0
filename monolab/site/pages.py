"""The site's own HTML: the front page, and the pages that start by themselves."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from monolab.board import edition
from monolab.drawing.board.pieces import Piece, paint_die
from monolab.drawing.board.spaces import paint_board
from monolab.drawing.primitives.palette import SERIES
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.site import jupyterlite, worksheets
from monolab.site.contents import Contents, Entry
from monolab.site.page_kinds import Page
from monolab.widgets.store import STUDENTS_SCRIPT

_HERE = Path(__file__).parent
_STUDENTS = "students.js"
# The files of static/ that each kind of page loads, in order.
_WHO = (_STUDENTS, "files.js", "earlier.js", "name.js", "name.css")
_FRONT_FILES = ("front.css", *_WHO, "offline.js", "front.js")
_PAGE_FILES = ("page.css", "status.js", *_WHO, "offline.js", "page.js")
_EDITOR_FILES = ("page.css", "status.js", *_WHO, "drive.js", "notebook.js", "missing.js")
# These run before JupyterLite can start. The other scripts are modules, which wait for the page.
_BLOCKING = ("status.js", _STUDENTS, "files.js", "drive.js")
# What a page with one widget has no use for. static/offline.js starts the service worker.
_UNUSED_PLUGINS = (
    "@jupyterlab/application-extension:context-menu",
    "@jupyterlab/apputils-extension:notification",
    "@jupyterlab/codemirror-extension:commands",
    "@jupyterlab/shortcuts-extension",
    "@jupyterlab/tooltip-extension",
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyterlite/repl-extension:console",
)


def write_pages(site: Path, contents: Contents, title: str) -> None:
    """Add them to a JupyterLite that has been built."""
    unwanted = shutil.ignore_patterns("__pycache__")
    shutil.copytree(_HERE / "static", site / "monolab", dirs_exist_ok=True, ignore=unwanted)
    (site / "monolab" / _STUDENTS).write_text(STUDENTS_SCRIPT, "utf-8")
    _board_picture().save(site / "monolab" / "board.svg")
    jupyterlite.write_workers(site)
    editors = _head(_EDITOR_FILES, keeps_work=True)
    jupyterlite.configure_notebooks(site, editors)
    for page in contents.pages:
        (site / page.folder).mkdir()
        _write_page(site, page, title)
    lessons = [entry.number for entry in contents.lessons if entry.number]
    worksheets.write_worksheets(site, lessons)
    front = _filled(
        "front.html",
        title=escape(title),
        head=_head(_FRONT_FILES, keeps_work=False, root=""),
        own=_section("From your teacher", contents.own),
        lessons=_section("Lessons", contents.lessons),
        more=_section("More", contents.more),
        tools=_tools(contents.tools, has_worksheets=bool(lessons)),
    )
    (site / "index.html").write_text(front, "utf-8")
    (site / "404.html").write_text(_filled("404.html"), "utf-8")


def _board_picture() -> Picture:
    """A game under way. A picture of the odds would give lesson 6 away."""
    pieces = [Piece(colour, letter) for colour, letter in zip(SERIES, "ABC", strict=False)]
    tokens = zip((7, 19, 31), pieces, strict=True)
    painter, (left, top, width, height) = paint_board(edition("us"), tokens=tokens)
    for face, across in ((3, 0.35), (4, 0.65)):
        paint_die(painter, (left + across * width, top + height / 2), face, size=0.24 * width)
    return as_picture(painter, "The board")


def _write_page(site: Path, page: Page, site_title: str) -> None:
    libraries = jupyterlite.libraries_for(site, page.first, page.later, without=["jedi"])
    config = jupyterlite.page_config(libraries)
    config |= {"disabledExtensions": _UNUSED_PLUGINS, "monolabCode": page.code}
    stock = json.loads((site / "repl" / "jupyter-lite.json").read_bytes())
    stock["jupyter-config-data"] |= config
    (site / page.folder / "jupyter-lite.json").write_text(json.dumps(stock, indent=1))
    shutil.copy(site / "repl" / "jupyter-lite.ipynb", site / page.folder)
    bundle, starter = jupyterlite.console_scripts(site)
    html = _filled(
        "page.html",
        title=escape(page.title),
        site=escape(site_title),
        head=_head(_PAGE_FILES, page.keeps_work),
        opening=page.opening,
        libraries=escape(json.dumps(libraries)),
        bundle=bundle,
        starter=starter,
    )
    (site / page.folder / "index.html").write_text(html, "utf-8")


def _filled(template: str, **parts: str) -> str:
    return Template((_HERE / "templates" / template).read_text("utf-8")).substitute(parts)


def _address(name: str) -> str:
    """A static file's address. It changes with the file, so no browser keeps a stale copy."""
    file = _HERE / "static" / name
    content = STUDENTS_SCRIPT.encode() if name == _STUDENTS else file.read_bytes()
    return f"monolab/{name}?{hashlib.sha256(content).hexdigest()[:8]}"


def _head(files: Iterable[str], keeps_work: bool, root: str = "../") -> str:
    tags = ['<meta name="monolab-keeps-work" content="yes">'] if keeps_work else []
    for name in files:
        if name.endswith(".css"):
            tags.append(f'<link rel="stylesheet" href="{root}{_address(name)}">')
        else:
            kind = "" if name in _BLOCKING else ' type="module"'
            tags.append(f'<script{kind} src="{root}{_address(name)}"></script>')
    return "\n".join(tags) + "\n"


def _section(heading: str, entries: Iterable[Entry]) -> str:
    items = "\n".join(map(_item, entries))
    return (
        f'<section>\n<h2>{heading}</h2>\n<ul role="list">\n{items}\n</ul>\n</section>'
        if items
        else ""
    )


def _tools(pages: Iterable[Page], has_worksheets: bool) -> str:
    titles = {page.folder: page.title for page in pages}
    titles |= {worksheets.FOLDER: "Worksheets"} if has_worksheets else {}
    links = "".join(f'<a href="{to}/">{escape(title)}</a>' for to, title in titles.items())
    return f'<section>\n<h2>For teachers</h2>\n<p class="tools">{links}</p>\n</section>'


def _item(entry: Entry) -> str:
    (_, address), *others = entry.links
    title = escape(entry.title)
    number = "" if entry.number is None else f'<span class="number">{entry.number}</span>'
    words = f"<span><b>{title}</b><small>{escape(entry.about)}</small></span>"
    links = "".join(
        f'<a class="other" href="{escape(to)}" aria-label="{label}: {title}">{label}</a>'
        for label, to in others
    )
    return f'<li><a class="main" href="{escape(address)}">{number}{words}</a>{links}</li>'
