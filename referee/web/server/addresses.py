"""Where other devices can find this machine."""

from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

from referee.errors import RefereeError
from referee.user_text import quoted


def lan_addresses() -> list[str]:
    """Its addresses on private networks, read from its interfaces. Nothing is sent.

    Home routers mostly hand out 192.168, and 172 is often a bridge for containers, so they come in that order.
    """
    found = {IPv4Address(one.ip) for adapter in ifaddr.get_adapters() for one in adapter.ips if isinstance(one.ip, str)}
    usable = [one for one in found if not (one.is_global or one.is_loopback or one.is_link_local)]
    return [str(one) for one in sorted(usable, key=lambda one: ({192: 0, 10: 1}.get(one.packed[0], 2), one))]


def origin_in(url: str) -> str:
    """The address of a proxy, as a browser sends it in `Origin`."""
    try:
        parts = urlsplit(url.lower().removesuffix("/"))
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path or parts.query or parts.fragment or parts.username) and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual_port}')}"
    except (KeyError, ValueError):
        pass
    raise RefereeError(f"--url takes an address without a path, such as https://cards.example.org, not {quoted(url)}.")
