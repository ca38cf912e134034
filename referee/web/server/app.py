"""The application: the API, and the pages that use it."""

from collections.abc import Iterator
from importlib.resources import files

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from referee.web.server.api import Api
from referee.web.server.guard import REVIEW_POLICY, Guard
from referee.web.server.keys import Keyring
from referee.web.server.messages import Problem
from referee.web.server.routing import ENDPOINTS

_MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_SHORT_PATHS = {"index.html": "/", "learn.html": "/learn"}


def application(api: Api, keyring: Keyring, url: str | None) -> ASGIApp:
    """`url` is the address of a proxy, if there is one."""
    routes = [Route(one.path, one.served_by(api, keyring), methods=[one.method]) for one in ENDPOINTS]
    handlers = {HTTPException: _no_such_route, Exception: _crashed}
    return Guard(Starlette(routes=[*routes, *_pages()], exception_handlers=handlers), url)


def _pages() -> Iterator[Route]:
    """Each is read now, so no request leads to the disk. They hold no data, and need no key."""
    for place in ("server/pages", "components", "learn"):
        for file in files("referee.web").joinpath(place).iterdir():
            if media := _MEDIA.get(file.name.rpartition(".")[2]):
                headers = {"Content-Security-Policy": REVIEW_POLICY} if file.name == "frame.html" else {}
                path = _SHORT_PATHS.get(file.name, f"/{place}/{file.name}")
                yield _page(path, file.read_bytes(), media, headers)


def _page(path: str, content: bytes, media: str, headers: dict[str, str]) -> Route:
    async def respond(_: Request) -> Response:
        return Response(content, headers=headers, media_type=media)

    return Route(path, respond)


async def _no_such_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    problem = Problem(f"{error.detail.lower()}. /api/openapi.json describes every route.")
    return JSONResponse(problem.to_dict(), error.status_code, error.headers)


async def _crashed(_: Request, error: Exception) -> Response:
    return JSONResponse(Problem("the server has failed at this. Its terminal says how.").to_dict(), 500)
