"""A computer and a phone on a network of their own: two Linux network namespaces, joined by a virtual cable.

They are made inside a new user namespace, so this takes no privilege, and nothing of the machine's network changes.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

COMPUTER, PHONE = "192.168.77.20", "192.168.77.30"
CONTAINERS = "172.17.0.1"
"""The computer's address on another network, which the phone is not on."""


class Machine:
    """A namespace, which lasts as long as the process that `start` leads to."""

    def __init__(self, stack, *start):
        command = [*start, "sh", "-c", "echo ready; exec cat"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        holder = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
        if holder.stdout.readline() != "ready\n":
            _cannot(holder.stderr.read())
        self.pid = holder.pid
        self.inside = ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"]
        """What to put before a command, to run it on this machine."""

    def set_up(self, *commands):
        done = subprocess.run(
            [*self.inside, "ip", "-batch", "-"], input="\n".join(commands), text=True, capture_output=True
        )
        if done.returncode:
            _cannot(done.stderr)


def _cannot(why):
    """Skip the test; or fail it, where it must run."""
    stop = pytest.fail if os.environ.get("REFEREE_REQUIRE_NETWORKS") else pytest.skip
    stop(f"network namespaces cannot be made here: {why.strip()}")


@contextmanager
def home_network():
    """Gives the computer and the phone."""
    for name in ("unshare", "nsenter", "ip"):
        if not shutil.which(name):
            _cannot(f"there is no {name} on the PATH. It takes Linux, with util-linux and iproute2.")
    with ExitStack() as stack:
        computer = Machine(stack, "unshare", "--user", "--map-root-user", "--net")
        phone = Machine(stack, *computer.inside, "unshare", "--net")
        computer.set_up(
            "link set lo up",
            "link add name docker0 type veth peer name container",
            f"address add {CONTAINERS}/16 dev docker0",
            "link set docker0 up",
            f"link add name wlan0 type veth peer name wifi netns {phone.pid}",
            f"address add {COMPUTER}/24 dev wlan0",
            "link set wlan0 up",
        )
        # An IPv6 address would arrive a moment later, and Chromium drops its requests when the network changes.
        no_ipv6 = "link set wifi addrgenmode none"
        phone.set_up("link set lo up", no_ipv6, f"address add {PHONE}/24 dev wifi", "link set wifi up")
        yield computer, phone
