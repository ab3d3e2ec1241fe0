"""The web application: the site's files, the teacher's page, and one WebSocket.

No address but the socket's gives anything of a class, so nothing else needs to know who is asking.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.websockets import WebSocket

from monolab._files import writing
from monolab.server import pages, sockets
from monolab.server.database import Database
from monolab.server.events import Started
from monolab.server.feature import Feature, Handler
from monolab.server.features import FEATURES
from monolab.server.pool import Pool
from monolab.server.school import School
from monolab.site.serving import Files, OnlyOurAddress

DATABASE = "classes.sqlite"


def private_folder(folder: Path) -> Path:
    """The part of a class's folder that is never served, and that only its owner can read."""
    private = folder / "private"
    with writing(private):
        private.mkdir(mode=0o700, parents=True, exist_ok=True)
        private.chmod(0o700)
        if not (ignored := private / ".gitignore").exists():
            ignored.write_text("*\n")
    return private


def handlers_of(features: Sequence[Feature]) -> dict[str, Handler]:
    """Every message, by its name."""
    handlers = {name: handler for each in features for name, handler in each.handlers.items()}
    assert len(handlers) == sum(len(each.handlers) for each in features), "Two have one name."
    return handlers


def class_app(
    private: Path,
    site: Path,
    url: str,
    features: Sequence[Feature] = FEATURES,
    pool: type[Pool] = Pool,
) -> Starlette:
    """`url` is the address that students are given. It ends with a slash."""
    db = Database(private / DATABASE, "\n;\n".join(each.schema for each in features))
    school = School(features, db, site, url, pool)
    handlers = handlers_of(features)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await school.emit_and_wait(Started(school))
        yield
        await school.close()

    async def talk(socket: WebSocket) -> None:
        await sockets.talk(socket, school, handlers)

    routes = [
        WebSocketRoute("/live/socket", talk),
        *pages.routes(features),
        Mount("/", Files(site)),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(OnlyOurAddress, url)], lifespan=lifespan)
    app.state.school = school
    return app
