"""How much of a log can be screened, and what that part gives."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

from referee.asking.case import AskingCase
from referee.asking.known import Origins, trace
from referee.asking.replay import AskingReplay
from referee.asking.screen.trials import Trial, trials
from referee.asking.steps import Seen
from referee.engine.solver import OutOfWork, Work
from referee.events import Ask, Deal, Gap
from referee.family.sight import EVERYTHING
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind
from referee.model.vague import is_vague
from referee.user_text import folded

BY_HAND = "it was kept by hand, so a miss may be missing"
_KEPT = {
    "by-hand": BY_HAND,
    "score": "it has only the score",
}
_OPENING = 3
"""The asks that go into a fingerprint. They tell apart most games that a small deck happens to deal alike."""


class Examination(NamedTuple):
    players: tuple[str, ...]
    reason: str | None = None
    """Why the game cannot be used; or, with `line`, why not from there on."""
    line: int | None = None
    trials: tuple[Trial, ...] = ()
    """A game that cannot be used has them too, at their least, if the play itself may be the cause."""
    wary_trials: tuple[Trial, ...] | None = None
    """Where asks name a rank: the trials that stand even if players take their ranks in order."""
    lost_miss: bool = False
    """Whether the record breaks off where anyone might have missed."""
    fingerprint: bytes | None = None
    """The same for each copy of a game, in whatever form. None if the game cannot be used."""


class _Stop(NamedTuple):
    at: int
    reason: str | None = None
    lost_miss: bool = False


def examine(log: Log) -> Examination:
    players = log.players
    if Ask not in log.game.rules.events:
        return Examination(players, "nobody asks for cards in this game")
    if log.header.kept in _KEPT:
        return Examination(players, _KEPT[log.header.kept])
    if log.header.validators:
        return Examination(players, "it was kept under rules of the table's own, which may give cards away")
    case = AskingCase(log, EVERYTHING)
    replay, by_rank = case.replay, case.rules.bare_ranks
    dealt = {event.player for event, _, _ in log.entries if isinstance(event, Deal)}
    all_dealt = case.story.all_dealt
    # Otherwise the play shows where some cards lay, and which ones it shows depends on the hits.
    if (by_rank or not all_dealt) and len(dealt) < len(players) - all_dealt:
        needs = "asks name a rank" if by_rank else "there is a stock"
        return Examination(players, f"the hands are not all recorded, and they are needed where {needs}")
    if reason := _why_unsound(case):
        return Examination(players, reason)
    stop = min([*_stops(replay), _Stop(len(log.entries))], key=lambda stop: stop.at)
    if (lost := _first_untraced_move(replay)) is not None:
        replay = AskingReplay(log, EVERYTHING).apply_all(log.entries[:lost])
    origins, room = trace(replay.story)
    found = tuple(trials(replay, origins, stop.at))
    if any(room[: len(players)]):
        cause = "some play is missing" if lost is not None else "the game is not finished"
        if lost is None and replay.outcome.finished:
            cause = "the game ends without showing where every card was"
        return Examination(players, f"{cause}, and the hands are not recorded", None, found, None, stop.lost_miss)
    wary = tuple(trials(replay, origins, stop.at, wary=True)) if by_rank else None
    line = log.entries[stop.at].line if stop.reason else None
    return Examination(players, stop.reason, line, found, wary, stop.lost_miss, _fingerprint(replay, origins))


def _why_unsound(case: AskingCase) -> str | None:
    """Offences do no harm. But in an impossible log any line may be the slip."""
    impossible = "the log is impossible"
    if not case.replay.outcome.flaw and case.known_offences() is not None:
        return None
    if case.replay.outcome.flaw or case.plainly_impossible():
        return impossible
    try:
        worlds = case.worlds(Work())
        return None if worlds.allow(worlds.up_to()) else impossible
    except OutOfWork:
        return "the solver's limit leaves it open whether the log is possible"


def _stops(replay: AskingReplay) -> Iterator[_Stop]:
    """The entries from which it is no longer known what was alike to an asker, or who held it."""
    story = replay.story
    for offence in replay.outcome.breaches:
        if offence.kind == OffenceKind.OUT_OF_TURN:
            yield _Stop(offence.at, "a move is out of turn, so a miss may be missing", lost_miss=True)
    for at, (event, _, _) in enumerate(() if story.is_plain else replay.entries):
        if isinstance(event, Gap):
            yield _Stop(at, "some play is missing", lost_miss=True)
        elif isinstance(event, Ask) and is_vague(event.wanted, replay.deck):
            yield _Stop(at, "the log does not say just what was asked for", lost_miss=True)
    if draws := story.slots[len(story.seats) :]:
        seen = {step.slot for step in story.scripts[0] if isinstance(step, Seen)}
        for number, slot in enumerate(draws, len(story.seats)):
            if slot.size and (number not in seen or slot.unknown is not None):
                yield _Stop(slot.at, "a card that was drawn is not recorded")


def _first_untraced_move(replay: AskingReplay) -> int | None:
    """The first entry that may have moved a card without saying which."""
    for at, (event, _, _) in enumerate(() if replay.story.is_plain else replay.entries):
        if isinstance(event, Gap) or (isinstance(event, Ask) and event.got and is_vague(event.wanted, replay.deck)):
            return at
    return None


def _fingerprint(replay: AskingReplay, origins: Origins) -> bytes:
    """Of who was dealt what, and how play began. So a game that was saved part way is a copy of the whole."""
    names = dict(enumerate(map(folded, replay.players)))
    deal = [["" if slot is None else names.get(slot, "") for slot in slots] for slots in origins]
    asks = islice((event for event, _, _ in replay.entries if isinstance(event, Ask)), _OPENING)
    opening = [(folded(ask.player), folded(ask.target), ask.wanted) for ask in asks]
    facts = list(map(sorted, deal)) if replay.rules.bare_ranks else deal, opening
    return blake2b(ascii(facts).encode(), digest_size=16).digest()
