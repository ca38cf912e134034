"""What each key sees of a table. All of it comes from the public table, but for a seat's own cards and moves."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from referee.english import opening, whose
from referee.events import Book, Claim
from referee.families import family_of
from referee.family.dealer import Turn
from referee.family.forms import usual_mover
from referee.family.reasons import in_brief
from referee.family.replay import is_unseen
from referee.live import replies
from referee.live.pad.questions import blank_for
from referee.live.pad.rulings import reversals, rulings, waivers
from referee.live.pad.scorekeeper import scorekeepers_forms
from referee.live.table import Table
from referee.live.wording import not_recorded_yet, numbered
from referee.model.cards import Deck
from referee.model.log import Entry
from referee.model.narration import tell
from referee.model.records import to_record
from referee.verdict import words
from referee.verdict.finding_words import Finding, accusation
from referee.verdict.report import Report
from referee.web.server.dealt_sitting import DealtSitting
from referee.web.server.dealt_views import from_the_seat, hand_sizes, with_the_cards
from referee.web.server.evening_views import last_deal, within_the_evening
from referee.web.server.messages import Caller, MoveSeen, OpenQuestion, PlayerShown, Role, TableView, ToUndo
from referee.web.server.refusals import Forbidden
from referee.web.server.scores import scores, teams
from referee.web.server.sitting import ScoredSitting, Sitting
from referee.web.server.tally import Tally
from referee.web.verdict_data import verdict_data

_LAST_MOVES = 8
_NEWS_LASTS = 3
"""For so many lines, a fine is news."""


class KeyView(NamedTuple):
    """One key's view, also as JSON, and all the entries as that key sees them."""

    view: TableView
    encoded: bytes
    entries: Sequence[Entry]


class Snapshot:
    """A table at one moment. It never changes, so it is read while the next move is being judged."""

    def __init__(self, sitting: Sitting, version: int, tally: Tally) -> None:
        table, self.tally = sitting.table, tally
        self.log, self.verdict, self.game = table.log, table.verdict, sitting.game
        self._report, self._sitting = table.verdict.plain, sitting
        self.bot_waits: float | None = None
        self.turn: Turn | None = None
        """With dealt cards, that of the player who is to move. It has that player's hand."""
        self._views: dict[tuple[Role, int | None], KeyView] = {}
        if isinstance(sitting, DealtSitting):
            self.bot_waits = sitting.bot_waits
            game = sitting.dealt.game
            self.turn = game.turn_of(game.turn) if game.turn else None
            to_act = [game.turn] if game.turn else []
            self._of_dealt_game(sitting, _public_view(sitting, version, tally, to_act, hand_sizes(sitting)))
        elif isinstance(sitting, ScoredSitting):
            self._of_scored_game(sitting, _public_view(sitting, version, tally, _expected_to_act(table)))

    def seen_by(self, caller: Caller) -> KeyView:
        if view := self._views.get((caller.role, caller.seat)):
            return view
        raise Forbidden("nobody sits in that seat.")

    def _of_scored_game(self, sitting: ScoredSitting, public: TableView) -> None:
        table = sitting.table
        played = bool(table.seen)
        review = ["review"] * (played and family_of(self.log.game).has_play)
        self._add("onlooker", table.seen, public, may=review * _is_all_public(table))
        self._add(
            "host",
            table.seen,
            public,
            question=_question(sitting),
            forms=scorekeepers_forms(table),
            waivers=waivers(self._report),
            reversals=reversals(self._report, self.log),
            to_undo=_to_undo(table),
            may=[*["undo"] * bool(table.to_undo()), "edit", "rematch", "log", *review],
        )

    def _of_dealt_game(self, sitting: DealtSitting, public: TableView) -> None:
        table, over = sitting.table, self._report.finished
        public = with_the_cards(public, sitting)
        self._add("onlooker", table.seen, public)
        self._add(
            "host",
            table.seen,
            public,
            forms=rulings(table),
            waivers=waivers(self._report),
            reversals=reversals(self._report, self.log),
            may=["rematch", *["review", "log"] * over, *["pace"] * sitting.has_a_pace],
        )
        for player, seat in self.log.game.seats.items():
            if player not in sitting.dealing.bots:
                entries = sitting.dealt.seen_by(player)
                latest = moves_seen(entries, self.log.game.deck, max(len(self.log.players), len(entries) - _LAST_MOVES))
                self._add("seat", entries, from_the_seat(public, sitting, player, entries), seat, moves=latest)

    def _add(
        self, role: Role, entries: Sequence[Entry], public: TableView, seat: int | None = None, **own: object
    ) -> None:
        view = within_the_evening(replace(public, **own), role, self._sitting)
        self._views[role, seat] = KeyView(view, msgspec.json.encode(view), tuple(entries))


def _expected_to_act(table: Table) -> list[str]:
    due = table.to_act()
    return [usual] if (usual := usual_mover(due, table.seen)) else due


def _is_all_public(table: Table) -> bool:
    return tuple(table.seen) == table.log.entries


def _to_undo(table: Table) -> ToUndo | None:
    moves = table.all_to_undo()
    if not moves:
        return None
    events = [table.replay.seen(table.log.events[move - 1], table.replay.sight) for move in reversed(moves)]
    return ToUndo(moves[0], " ".join(f"{tell(event, table.log.game.deck)}." for event in events))


def moves_seen(entries: Sequence[Entry], deck: Deck, first: int = 0) -> list[MoveSeen]:
    """Those from the place `first` on. An event's `meta` is left out, since nobody knows whose secrets it holds."""
    return [
        MoveSeen(move, line, place, f"{tell(event, deck)}.", to_record(replace(event, meta=None)))
        for place, (event, move, line) in enumerate(entries[first:], first)
        if not is_unseen(event)
    ]


def _public_view(
    sitting: Sitting, version: int, tally: Tally, to_act: Sequence[str], cards: Mapping[str, int] | None = None
) -> TableView:
    """`cards` has the sizes of the hands, where they are dealt."""
    table = sitting.table
    log, report, totals = table.log, table.verdict.plain, tally.chips
    if report.conflict:  # A file can come so. A doubt's slips are sought only when it is asked about.
        report = table.report()
    rules, settlement = log.game.rules, tally.settlement
    title, losses = ("", {}) if report.lost is None else words.losses(report.lost, rules)
    has_books, has_turns = Book in rules.events or Claim in rules.events, 0 < len(to_act) < len(log.players)
    score_of, team_of = scores(report, log.game, cards), teams(log.game)
    return TableView(
        version=version,
        game=sitting.game,
        next=len(log.events) + 1,
        finished=report.finished,
        headline=_headline(report, to_act if has_turns else ()),
        players=[
            PlayerShown(
                player,
                to_act=has_turns and player in to_act,
                books=report.books[player] if has_books else None,
                losses=f"{title}: {losses[player]}" if losses else None,
                chips=report.chips[player],
                total=totals[player],
                score=score_of[player],
                team=team_of.get(player),
                cards=cards[player] if cards else None,
            )
            for player in log.players
        ],
        moves=moves_seen(table.seen, log.game.deck, max(len(table.seen) - _LAST_MOVES, 0)),
        fines=[
            f"{found.accusation} {found.consequence}"
            for found in report.infractions
            if found.proven_at > log.last_line - _NEWS_LASTS
        ],
        verdict=verdict_data(report, log),
        settlement=settlement,
        settling=words.settling(settlement),
        evening=tally,
        deal_ended=last_deal(report, log),
    )


def _headline(report: Report, to_act: Sequence[str]) -> str:
    if report.finished:
        return words.result(report)
    return opening(f"{' or '.join(map(whose, to_act))} turn") if to_act else ""


def _question(sitting: ScoredSitting) -> OpenQuestion | None:
    if not (question := sitting.keeper.question):
        return None
    log = sitting.table.log
    grounds: list[str] = []
    found: list[Finding] = []
    rests_on: list[str] = []
    match question:
        case replies.HeldBack(news):
            grounds = [f"{news.told}. That would prove:"]
            found = news.findings()
        case replies.WhichMend(_, clash):
            reasons = in_brief(clash.conflict.reasons, log.numbering) if clash.conflict else ()
            grounds = [not_recorded_yet(question, sitting.table), *(reason.text for reason in reasons)]
        case replies.WhatHappened(doubt, evidence):
            found = [accusation(doubt, log.numbering)]
            rests_on = [numbered(entry, log.game) for entry in evidence.values()]
    return OpenQuestion(
        id=sitting.question_id,
        blank=blank_for(question, log.game),
        holds=sitting.keeper.holds_an_entry,
        grounds=grounds,
        findings=[one.to_dict() for one in found],
        rests_on=rests_on,
    )
