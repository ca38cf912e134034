"""Running the application, on uvicorn."""

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import uvicorn

from referee.errors import RefereeError
from referee.model.validator import Validator
from referee.web.server.addresses import Addresses, lan_addresses, origin_in
from referee.web.server.api import Api
from referee.web.server.app import application
from referee.web.server.folder import Folder
from referee.web.server.keys import HOST, Keyring


class HostLinks(NamedTuple):
    """The host's link on this machine, and from `elsewhere`, the likeliest first."""

    here: str
    elsewhere: list[str]


def serve(
    path: Path,
    port: int,
    *,
    lan: bool,
    url: str | None,
    ready: Callable[[HostLinks], None],
    validators: Sequence[Validator] = (),
) -> None:
    """Serve until a signal stops it. `ready` is called once connections are accepted."""
    url = url and origin_in(url)
    path.mkdir(0o700, parents=True, exist_ok=True)
    with closing(Keyring(path)) as keyring, _listener(port, lan) as listener:
        folder, port = Folder(path, validators), listener.getsockname()[1]
        on_the_lan = [f"http://{address}:{port}" for address in lan_addresses()] if lan else []
        addresses = Addresses(url, on_the_lan)
        places = [f"http://127.0.0.1:{port}", *addresses.for_other_devices]
        here, *elsewhere = (f"{place}/?key={keyring.key_of(HOST)}" for place in places)
        api = Api(folder, keyring, addresses)
        config = uvicorn.Config(
            application(api, keyring, url),
            access_log=False,  # A link has its key in its address.
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        _Server(config, lambda: ready(HostLinks(here, elsewhere)), api.stop).run([listener])


def _listener(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        why = os.strerror(error.errno or 0).lower()
        raise RefereeError(f"port {port} cannot be used: {why}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    """uvicorn waits for every reply to end before it stops, and a stream does not end by itself."""

    def __init__(self, config: uvicorn.Config, started: Callable[[], None], stopping: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_start, self._on_stop = started, stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stop()
        await super().shutdown(sockets)
