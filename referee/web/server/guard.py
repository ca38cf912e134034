"""What every request must pass, and every reply carries. It keeps other sites out, through a browser or its DNS."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.web.server.refusals import Forbidden
from referee.web.server.routing import refusal_response

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
REVIEW_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
"""A review page is one file, with its scripts in it. It runs with no origin, no network and so no key."""
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Guard:
    """A request may name as its host the loopback, the address at which it came in, or that of the `url`."""

    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._url = app, url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(scope)
        await (refusal_response(Forbidden(objection)) if objection else self._app)(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        direct = (name := _name_in(host)) in (*_LOOPBACK, scope["server"][0])
        if not (direct or (self._url and name == urlsplit(self._url).hostname)):
            return "this server does not go by that name. To reach it through a proxy, start it with --url."
        if headers.get("origin") not in (None, self._url, direct and f"http://{host}"):
            return "requests from other sites are refused."
        return None


def _name_in(host: str) -> str | None:
    try:
        parts = urlsplit(f"//{host}")
        _ = parts.port
    except ValueError:
        return None
    return parts.hostname if parts.netloc == host and "@" not in host else None
