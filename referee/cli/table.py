"""`referee table`: keep score at a prompt."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import common, exits
from referee.cli.prompt import Prompt, in_a_terminal
from referee.errors import LogError
from referee.formats import typed_header
from referee.formats.reading import checked_kept


def table(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The log to start or resume: .jsonl, or .txt for sentences.")
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="For a new file; by default authors.")
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help='For a new file, clockwise: "Ann, Ben, Cat".')
    ] = None,
    dealer: Annotated[str | None, typer.Option(metavar="PLAYER", help="For a new file; by default the last.")] = None,
    kept: Annotated[
        common.Keeping | None,
        typer.Option(help="How far to trust the entries, unless the file says. By default by-hand."),
    ] = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    deck: common.DeckName = None,
) -> None:
    """Referee a game as it is played. The screen is shared, so it proves only what is public.

    With input from a pipe, exits 2 if any entry was refused.
    """
    from referee.cli.scoreboard import Scoreboard
    from referee.live.table import Table

    own = common.validators_in(validators)
    if file.exists() and file.stat().st_size:
        live = Table.open(file, public=True, cite_moves=True, kept=checked_kept(kept), validators=own)
        if any((game, players, dealer, rule, deck)) or kept not in (None, live.log.header.kept):
            live.notices.append("The file has its own header, so the options for a new game are not used.")
    else:
        names = typed_header.names_in(players or _ask_for_players(file))
        live = Table.create(
            file,
            game or "authors",
            names,
            public=True,
            cite_moves=True,
            validators=own,
            dealer=dealer or next(reversed(names), None),
            rules=common.house_rules(rule),
            deck=common.deck_of(deck),
            kept=checked_kept(kept) or "by-hand",
            date=date.today().isoformat() if in_a_terminal() else None,
        )
    board = Scoreboard(live)
    board.run()
    raise exits.Finished(exits.UNREADABLE if board.refused and not board.prompt.interactive else exits.CLEAN)


def _ask_for_players(file: Path) -> str:
    prompt = Prompt([])
    if prompt.interactive and (names := prompt.read("Players, clockwise, with the dealer last: ")):
        return names
    raise LogError(f'{file} is a new game, so say who plays: --players "Ann, Ben, Cat".')
