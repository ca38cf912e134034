"""A ledger, as people read it."""

from collections.abc import Iterable, Mapping, Sequence

from referee.display.layout import Blocks, Grid, Line, Span, signed
from referee.display.reports import settlement_lines
from referee.verdict.accounts import GameLine, Ledger
from referee.verdict.words import paid_already


def ledger_lines(ledger: Ledger) -> Blocks:
    if not ledger.games:
        return
    yield _games(ledger.games)
    yield Line()
    if ledger.for_chips:
        yield _running_chips(ledger)
        yield Line()
    yield from total_lines(ledger.chips, ledger)


def _games(games: Sequence[GameLine]) -> Grid:
    columns = {
        "Game": [game.name for game in games],
        "Date": [game.date or "" for game in games],
        "Won by": [_won_by(game) for game in games],
        "Books": [_by_player(game.books) for game in games],
        "Points": [_by_player(game.points) for game in games],
        "Lost": [_by_player(game.lost) for game in games],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    grid = Grid(*columns, left=range(len(columns)))
    for row in zip(*columns.values(), strict=True):
        grid.add_row(*row)
    return grid


def _won_by(game: GameLine) -> str:
    if game.status == "impossible":
        return "(impossible)"
    if len(game.winners) == len(game.chips):
        return "(a tie)"
    return ", ".join(game.winners) or ("(no winner)" if game.finished else "(not finished)")


def _by_player(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{player} {count}" for player, count in counts.items())


def _running_chips(ledger: Ledger) -> Grid:
    rows = [(game.name, totals) for game, totals in ledger.running() if any(game.chips.values())]
    players = dict.fromkeys(player for _, totals in rows for player in totals)
    grid = Grid("Running chips", *players)
    for name, totals in rows:
        grid.add_row(name, *(signed(totals[player]) if player in totals else "" for player in players))
    return grid


def total_lines(players: Iterable[str], ledger: Ledger) -> Blocks:
    """Each player's totals, in this order, and who pays whom."""
    columns: dict[str, Mapping[str, int | Span]] = dict(ledger.counts())
    if ledger.for_chips:
        columns["Chips"] = {player: signed(chips) for player, chips in ledger.chips.items()}
    if ledger.settled:
        columns["Unsettled"] = {player: signed(chips) for player, chips in ledger.owed.items()}
    if ledger.doubts:
        columns["Doubts"] = ledger.doubts
    grid = Grid("", *columns, "Offences", left=(0, len(columns) + 1))
    for player in players:
        grid.add_row(player, *(column[player] for column in columns.values()), ledger.offences_of(player))
    yield grid
    if ledger.for_chips:
        yield Line()
        if ledger.settled:
            yield Line(paid_already(ledger.settled))
        yield from settlement_lines(ledger.settlement)
        if not ledger.settlement:
            yield Line("Nobody owes anything.")
