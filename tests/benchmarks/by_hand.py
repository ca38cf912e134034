"""Logs kept by hand: who is charged when one entry is dropped, and how often that entry is found."""

from collections import Counter
from random import Random
from unittest.mock import patch

from measuring import Figure
from msgspec.structs import replace

import referee
from referee.events import Ask, Book

GAMES = 500
TABLES = [("authors", 4), ("go-fish", 4), ("literature", 6)]


def with_one_dropped(game, players, seed, can_drop):
    log = referee.simulate(game, players, seed=seed).log
    at = Random(seed).choice([at for at, event in enumerate(log.events) if can_drop(event)])
    return replace(log.header, kept="by-hand"), log.events[:at] + log.events[at + 1 :], log.events[at]


@patch("referee.verdict.audit.suggestions", lambda *_: ())
@patch("referee.verdict.audit.variants_that_fit", lambda *_: ())
@patch("referee.verdict.doubts.insertions", lambda *_: ())
@patch("referee.verdict.doubts.ByHandFindings._count_that_settles", lambda *_: {})
def audit_without_suggestions(log):
    """They take most of the time, and have no bearing on what is charged."""
    return referee.audit(log)


def dropped():
    found = Counter()
    for seed in range(GAMES):
        header, events, _ = with_one_dropped(*TABLES[seed % 3], seed, lambda event: isinstance(event, Ask | Book))
        for lines in [*range(10, len(events), 10), len(events)]:
            report = audit_without_suggestions(referee.Log(header, events[:lines]))
            found["audits"] += 1
            found["charged"] += any(report.charged.values()) or report.status == "infractions"
            found["with a doubt"] += bool(report.doubts)
            found[report.status] += report.status in ("impossible", "undecided")
    charged, detail = found.pop("charged"), ", ".join(f"{number:,} {what}" for what, number in (+found).items())
    yield Figure(
        f"audits that charge anyone, in {GAMES} games with an entry dropped", charged, at_most=0, detail=f"[{detail}]"
    )


def players_of(event):
    return type(event), event.player, event.target if isinstance(event, Ask) else None


def found_again(games=100):
    found = 0
    for seed in range(games):
        header, events, entry = with_one_dropped("authors", 4, seed, lambda event: isinstance(event, Book) or event.got)
        report = referee.audit(referee.Log(header, events))
        offered = (
            report.conflict.suggestions
            if report.conflict
            else [mend for doubt in report.doubts for mend in doubt.unless]
        )
        found += any(mend.insert and players_of(mend.insert) == players_of(entry) for mend in offered)
    yield Figure(f"dropped hits and books whose players are suggested, of {games} games", found / games, at_least=0.9)


def cheats_pay(games=100):
    differ = cheated = 0
    for seed in range(games):
        log = referee.simulate("authors", 4, seed=seed, cheating=0.02).log
        complete, by_hand = (
            referee.audit(log),
            referee.audit(referee.Log(replace(log.header, kept="by-hand"), log.events)),
        )
        cheated += any(complete.charged.values())
        differ += (by_hand.charged, by_hand.chips) != (complete.charged, complete.chips)
    yield Figure(
        f"games of {games} in which cheats pay otherwise by hand",
        differ,
        at_most=0,
        detail=f"[{cheated} with a charge]",
    )


ALL = [dropped, found_again, cheats_pay]
