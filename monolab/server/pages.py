"""What the class server adds to the site: the teacher's page, and more of each page's script."""

import gzip
import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from monolab.drawing.charts import chart
from monolab.server.feature import Feature
from monolab.site.serving import Files
from monolab.widgets.store import students_script

STATIC = Path(__file__).parent / "static"

_JOINING = ("socket.js", "seats.js", "syncing.js", "bringing.js", "joining.js")
# Vega compiles its expressions. Nothing else can run but our own files, whatever a student types.
_TEACHER_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' ws: wss:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'"
)


def routes(features: Sequence[Feature]) -> list[BaseRoute]:
    """They come before the site's own files."""

    def teacher_page() -> str:
        scripts = [name for each in features for name in each.teacher_scripts]
        return Template(_text("teacher/page.html")).substitute(head=_tags(scripts))

    def students() -> str:
        later = [name for each in features for name in each.student_scripts]
        own = students_script("\n".join(map(_text, _JOINING)), _text("joining.css"), ["live"])
        return "\n".join([own, *(f"{{\n{_text(name)}\n}}" for name in later)])

    policy = {"Content-Security-Policy": _TEACHER_POLICY, "Referrer-Policy": "no-referrer"}
    return [
        _made("/teacher/", "text/html", teacher_page, policy),
        Route("/teacher", lambda request: RedirectResponse("teacher/")),
        _made("/monolab/students.js", "text/javascript", students, {}),
        _made("/live/chart.js", "text/javascript", chart.script, {}),
        _made("/live/gradebook.js", "text/javascript", _gradebook_script, {}),
        Mount("/live", Files(STATIC)),
    ]


def _gradebook_script() -> str:
    from monolab.widgets.gradebook.page import script

    return f"{script()}\nexport {{ mountGradebook, listPicker }};"


def _text(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _tags(names: Sequence[str]) -> str:
    script, style = '<script type="module" src="{}"></script>', '<link rel="stylesheet" href="{}">'
    return "\n".join(
        (style if name.endswith(".css") else script).format(f"../live/{name}") for name in names
    )


def _made(path: str, media_type: str, make: Callable[[], str], headers: dict[str, str]) -> Route:
    """A file that is made when it is first asked for."""

    @cache
    def made() -> tuple[bytes, bytes, str]:
        content = make().encode()
        return content, gzip.compress(content, 6), f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'

    def answer(request: Request) -> Response:
        content, packed, tag = made()
        sent = headers | {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return Response(status_code=304, headers=sent)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(packed, 200, sent | {"Content-Encoding": "gzip"}, media_type)
        return Response(content, 200, sent, media_type)

    return Route(path, answer)
