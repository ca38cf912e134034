"""`referee serve`: the table on a phone, and an API."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from referee import progress_line
from referee.cli.common import Validators, console, say, validators_in

if TYPE_CHECKING:
    from referee.web.server.running import HostLinks


def serve(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where the games are kept.")] = Path("tables"),
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")] = 8052,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your network join, over plain HTTP.")] = False,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The address of a proxy that stands in front.")
    ] = None,
    validators: Validators = None,
) -> None:
    """Keep score or play in a browser, and answer other programs over HTTP."""
    from referee.web.server import running

    own = validators_in(validators)
    running.serve(folder, port, lan=lan, url=url, validators=own, ready=lambda links: _announce(links, folder, lan))


def _announce(links: HostLinks, folder: Path, lan: bool) -> None:
    progress_line.stop()
    print(links.here, flush=True)
    say(f"That is the host's link, which opens every table. The games are kept in {folder}. Ctrl-C stops the server.")
    if links.elsewhere:
        say("On a phone:")
        print(links.elsewhere[0])
        _print_code(links.elsewhere[0])
    for link in links.elsewhere[1:]:
        print(f"Or, on another network of this machine: {link}")
    if lan and not links.elsewhere:
        say("This machine has no address on a private network, so there is no link for a phone.", style="yellow")
    elif lan:
        say("This is plain HTTP. Use it only on a network that you trust.", style="yellow")
    elif not links.elsewhere:
        say("Only this machine can connect. For phones, add --lan.", style="dim")
    sys.stdout.flush()


def _print_code(link: str) -> None:
    """Black on white, whatever the terminal's own colours."""
    import segno

    code = segno.make_qr(link, error="l")
    if not sys.stdout.encoding.lower().startswith("utf"):
        code.terminal()
        return
    rows = [list(row) for row in code.matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        line = "".join(" ▄▀█"[2 * bool(a) + bool(b)] for a, b in zip(upper, lower, strict=True))
        console().print(Text(line, "#000000 on #ffffff"), soft_wrap=True)
