"""Routes as data. One declaration checks the key, reads the body, and describes the route."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from referee import limits
from referee.english import listed
from referee.errors import LogError, RefereeError
from referee.formats.json_values import check_nesting
from referee.formats.reading import Options, checked_kept
from referee.formats.typed_header import names_in
from referee.web.server.keys import Keyring
from referee.web.server.messages import Caller, Role
from referee.web.server.refusals import Forbidden, NoKey, Refusal, TooLarge, told

JSON, EVENT_STREAM = "application/json", "text/event-stream"
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
_ADVICE = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "2"},
}
_KEYS = {"host": "the host's key", "seat": "a seat's key", "onlooker": "an onlooker's key"}


class Endpoint(NamedTuple):
    """A handler gets what its parameters name: `caller`, `table`, `origin`, `body`, and the query's parameters.

    A body of `bytes` is a log, and `supplied` is what the query gives for its header. What the handler returns is
    sent as `media`.
    """

    method: str
    path: str
    roles: tuple[Role, ...]
    media: str
    status: HTTPStatus
    handler: Callable[..., Awaitable[Any]]

    @property
    def takes(self) -> dict[str, Any]:
        return {name: kind for name, kind in get_type_hints(self.handler).items() if name != "return"}

    @property
    def gives(self) -> Any:
        """`Annotated[bytes, T]` is a T that is JSON already, and a stream gives its items."""
        kind = get_type_hints(self.handler, include_extras=True)["return"]
        kind = get_args(kind)[0] if self.media == EVENT_STREAM else kind
        return get_args(kind)[1] if get_origin(kind) is Annotated else kind

    @property
    def who(self) -> str:
        return listed((_KEYS[role] for role in self.roles), "or")

    def served_by(self, api: object, keyring: Keyring) -> Callable[[Request], Awaitable[Response]]:
        takes = self.takes

        async def respond(request: Request) -> Response:
            try:
                given = await self._arguments(request, keyring, takes)
                return self._response(await self.handler(api, **{name: given[name] for name in takes}))
            except RefereeError as error:
                return refusal_response(error)
            except ClientDisconnect:
                return refusal_response(Refusal("the request was cut short."))

        return respond

    async def _arguments(self, request: Request, keyring: Keyring, takes: dict[str, Any]) -> dict[str, Any]:
        caller, table = _caller_of(request, keyring), request.path_params.get("table")
        if caller.role not in self.roles:
            raise Forbidden(f"this needs {self.who}.")
        if table and caller.table not in (None, table):
            raise Forbidden("this key is for another table.")
        query = request.query_params
        # Beside a log, `game` is the name of the game. At a table, it says which of the evening's is meant.
        game_number = query.get("game") if "game" in takes else None
        return {
            "caller": caller,
            "table": table,
            "origin": str(request.base_url).rstrip("/"),
            "game": _number(game_number, '"game" is the number of a game of the evening.'),
            "place": _number(query.get("place"), '"place" is the place of a move, counted from 0.'),
            "entry": query.get("entry", ""),
            "supplied": _supplied_by(query),
            "body": await _body_of(request, takes["body"]) if "body" in takes else None,
        }

    def _response(self, reply: Any) -> Response:
        if self.media == EVENT_STREAM:
            return StreamingResponse(_as_events(reply), media_type=self.media, headers={"X-Accel-Buffering": "no"})
        encode = self.media == JSON and not isinstance(reply, bytes)
        return Response(msgspec.json.encode(reply) if encode else reply, self.status, media_type=self.media)


ENDPOINTS: list[Endpoint] = []


def route(
    method: str, path: str, *roles: Role, media: str = JSON, status: HTTPStatus = HTTPStatus.OK
) -> Callable[[Handler], Handler]:
    """Without `roles`, any key will do."""

    def register(handler: Handler) -> Handler:
        ENDPOINTS.append(Endpoint(method, f"/api{path}", roles or get_args(Role), media, status, handler))
        return handler

    return register


def refusal_response(error: RefereeError) -> Response:
    status, problem = told(error)
    return Response(msgspec.json.encode(problem), status, _ADVICE.get(status), JSON)


def _caller_of(request: Request, keyring: Keyring) -> Caller:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise NoKey('this needs a key, sent as "Authorization: Bearer KEY".')
    if caller := keyring.caller_with(key.strip()):
        return caller
    raise NoKey("this key is not one of this server's. Ask the host for a new link.")


def _supplied_by(query: Mapping[str, str]) -> Options:
    return {
        "game": query.get("game") or None,
        "players": names_in(query.get("players", "")) or None,
        "kept": checked_kept(query.get("kept")),
    }


def _number(text: str | None, refusal: str) -> int | None:
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 9):
        raise Refusal(refusal)
    return None if text is None else int(text)


async def _body_of(request: Request, kind: Any) -> Any:
    most, body = limits.LOG_BYTES if kind is bytes else limits.REQUEST_BYTES, bytearray()
    too_large = TooLarge(f"the request is over the limit of {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    if kind is bytes:
        return bytes(body)
    try:
        check_nesting(body.decode())
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise LogError(f"the request cannot be read: {error}.") from None


async def _as_events(items: AsyncIterator[bytes | None]) -> AsyncIterator[bytes]:
    """Server-sent events. None is sent as a comment, which shows that the line is alive."""
    async for item in items:
        yield b":\n\n" if item is None else b"data: " + item + b"\n\n"
