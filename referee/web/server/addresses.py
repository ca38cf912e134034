"""Where other devices can find this machine."""

import re
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from referee.errors import RefereeError
from referee.user_text import quoted

_VIRTUAL = re.compile(
    # On Linux and macOS, by the interface's name. `br0` and `bridge0` are left out, since they often carry the LAN.
    r"^(?:vboxnet|vmnet|vmenet|vnic|vnet|virbr|bridge1\d\d)"  # Virtual machines.
    r"|^(?:docker|br-[0-9a-f]{12}|veth|podman|cni|flannel|lxcbr|lxdbr|incusbr)"  # Containers.
    r"|^(?:tun|utun|tap|wg|zt|ppp|ipsec)"  # Tunnels.
    # On Windows, by the adapter's description.
    r"|virtual|vpn|tunnel|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)


class Addresses(NamedTuple):
    """The origin of the `proxy`, if there is one, and this machine's on the `lan`, the likeliest first."""

    proxy: str | None
    lan: list[str]

    @property
    def for_other_devices(self) -> list[str]:
        if self.proxy:
            return [self.proxy]
        return self.lan

    def for_guests(self, hosts_origin: str) -> str:
        """The origin to put in links. One by which the host came from another device is known to work."""
        if self.proxy:
            return self.proxy
        if self.lan and _is_loopback(hosts_origin):
            return self.lan[0]
        return hosts_origin


def _is_loopback(origin: str) -> bool:
    name = urlsplit(origin).hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def lan_addresses() -> list[str]:
    """This machine's addresses on private networks, the likeliest for a phone first. Nothing is sent."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):  # IPv6
                continue
            address = IPv4Address(ip.ip)
            if not (address.is_global or address.is_loopback or address.is_link_local):
                ranked.append((_rank(adapter.nice_name, address), address))
    return list(dict.fromkeys(str(address) for _, address in sorted(ranked)))


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, int]:
    """Lower is likelier to be the network that the phones are on."""
    is_virtual = _VIRTUAL.search(adapter) is not None
    # Whatever it is called, a network that this machine made for itself mostly has it as number 1.
    is_gateway = address.packed[3] == 1
    # Home routers mostly hand out 192.168, and some 10.
    rarity = {192: 0, 10: 1}.get(address.packed[0], 2)
    return is_virtual, is_gateway, rarity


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
