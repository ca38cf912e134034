"""The evening's tally: how each of a table's games stands, what has been paid, and who pays whom.

It is added up afresh from the games' own logs, as the ledger is, so a correction to any of them counts at once.
"""

from collections.abc import Iterator, Sequence

import msgspec

from referee.english import counted, does, opening, subject, whom
from referee.events import Judgement, SettleUp
from referee.families import family_of
from referee.model.log import Log
from referee.model.presets import title_of
from referee.model.values import Record
from referee.verdict import words
from referee.verdict.ledger import settle, still_owed
from referee.verdict.report import Report, Transfer


class Settled(Record, frozen=True):
    """A `payment` that settled a debt, and the `move` of the `game` that records it. `text` tells it."""

    game: int
    move: int
    payment: Transfer
    text: str


class GameResult(Record, frozen=True, kw_only=True):
    """How one game stands: its `result` and its `score` in sentences, and a `caveat` if it counts for less.

    A game that cannot be read has no `title`, and counts for nothing. `to_review` is whether it has any play.
    """

    game: int
    title: str | None = None
    result: str
    score: str = ""
    caveat: str = ""
    finished: bool = False
    to_review: bool = False
    winners: Sequence[str] = ()
    chips: dict[str, int] = msgspec.field(default_factory=dict)
    settled: Sequence[Settled] = ()


class Total(Record, frozen=True):
    """A player's `wins` and `chips` over the evening. `owed` is what is left of those, once payments are taken off."""

    player: str
    wins: int
    chips: int
    owed: int


class Tally(Record, frozen=True):
    """An evening so far. `settlement` is who has yet to pay whom, and `debts` has each of those in words.

    `standing` says how it all stands, in a line or two.
    """

    games: Sequence[GameResult]
    totals: Sequence[Total]
    settlement: Sequence[Transfer]
    debts: Sequence[str]
    standing: str

    @property
    def chips(self) -> dict[str, int]:
        return {total.player: total.chips for total in self.totals}

    @property
    def owed(self) -> dict[str, int]:
        return {total.player: total.owed for total in self.totals}


def result_of(game: int, log: Log, report: Report) -> GameResult:
    settled = [
        Settled(game, move, Transfer(event.player, event.to, event.chips), _has_paid(event))
        for event, move, _ in log.entries
        if type(event) is SettleUp
    ]
    title = title_of(log.game.name)
    if report.conflict:
        caveat = "Its moves cannot all be true, so it counts for nothing until they are put right."
        return GameResult(game=game, title=title, result="No result.", caveat=caveat, settled=settled)
    has_begun = any(not isinstance(event, Judgement) for event, _, _ in log.entries)
    result = "Not finished." if has_begun else "Not begun."
    return GameResult(
        game=game,
        title=title,
        result=words.result(report) if report.finished else result,
        score=_score_of(report, log) if has_begun else "",
        caveat=f"Not settled, and so not charged: {counted(len(report.doubts), 'doubt')}." if report.doubts else "",
        finished=report.finished,
        to_review=has_begun and family_of(log.game).has_play,
        winners=report.winners,
        chips=report.chips,
        settled=settled,
    )


def _has_paid(event: SettleUp) -> str:
    return opening(f"{subject(event.player)} paid {whom(event.to)} {counted(event.chips, 'chip')}")


def no_result(game: int, why: str) -> GameResult:
    return GameResult(game=game, result="No result.", caveat=f"{why}, so its chips are not counted.")


def _score_of(report: Report, log: Log) -> str:
    """The sets, books, points, lives or letters."""
    of_teams = list(words.team_scores(report))
    if of_teams:
        return of_teams[0]
    if report.lost is not None:
        title, cells = words.losses(report.lost, log.game.rules, "none")
    elif report.scores:
        title, cells = "Points", report.scores
    elif any(report.books.values()):
        title, cells = "Books", {player: len(books) for player, books in report.books.items()}
    else:
        return ""
    return f"{title}: {'; '.join(f'{player} {cell}' for player, cell in cells.items())}."


def tally_of(players: Sequence[str], games: Sequence[GameResult]) -> Tally:
    """A player who is only in an earlier game, whose file someone has edited, comes after the `players`."""
    payments = [settled.payment for game in games for settled in game.settled]
    payers_and_payees = (player for payment in payments for player in (payment.payer, payment.payee))
    chips = dict.fromkeys([*players, *payers_and_payees], 0)
    for game in games:
        for player, net in game.chips.items():
            chips[player] = chips.get(player, 0) + net
    owed = still_owed(chips, payments)
    totals = [
        Total(player, sum(player in game.winners for game in games), chips[player], owed[player]) for player in chips
    ]
    settlement = settle(owed)
    money = words.settling(settlement) or ("All settled up." if payments else "")
    debts = [opening(f"{does(one.payer, 'pays')} {whom(one.payee)} {counted(one.chips, 'chip')}") for one in settlement]
    return Tally(games, totals, settlement, debts, " ".join(filter(None, [*_standing(games, totals), money])))


def _standing(games: Sequence[GameResult], totals: Sequence[Total]) -> Iterator[str]:
    last = games[-1]
    yield last.result if len(games) == 1 else f"Game {last.game}: {last.result}"
    if not last.finished:
        yield last.score
    most = max(total.wins for total in totals)
    if most and len(games) > 1:
        leaders = [total.player for total in totals if total.wins == most]
        each = " each" if len(leaders) > 1 else ""
        yield opening(f"{does(leaders, 'has')}{each} won {counted(most, 'game')}.")
