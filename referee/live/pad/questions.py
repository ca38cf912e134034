"""A scorekeeper's question, with its answers as choices. Each gives the word that would be typed."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from referee.live import replies
from referee.live.mends import Mend
from referee.live.pad.forms import Blank, Tap
from referee.live.wording import put
from referee.model.game import Game
from referee.model.narration import tell

_WITHDRAW = Tap("Withdraw the entry", "slip", group="out")
_YES, _NO = Tap("Yes", "yes"), Tap("No", "no")
_ANSWER = ("answer",)


def blank_for(question: replies.Query, game: Game) -> Blank:
    return Blank(put(question, game), _ANSWER, _taps(question, game))


def answers_to(blank: Blank) -> Iterator[object]:
    for tap in blank.taps:
        yield tap.value
        for further in tap.then:
            yield from answers_to(further)


def _taps(question: replies.Query, game: Game) -> list[Tap]:
    match question:
        case replies.HeldBack():
            return [Tap("A slip: withdraw it", "slip"), Tap("It happened: let it stand", "no")]
        case replies.WhoMoved(players):
            return [*(Tap(player, player) for player in players), _WITHDRAW]
        case replies.BookDue() | replies.Unfinished():
            return [_YES, _NO]
        case replies.BookFirst():
            return [_YES, _NO, _WITHDRAW]
        case replies.WhatHappened():
            return _ways_to_settle(question, game)
        case replies.WhichMend(mends):
            return [*_numbered(mends, 1), _WITHDRAW]
        case _:
            assert_never(question)


def _ways_to_settle(question: replies.WhatHappened, game: Game) -> list[Tap]:
    evidence = question.evidence
    by_hand = [
        Tap(f"Change move {entry.move} myself: {tell(entry.event, game.deck)}.", edit=place, group="by hand")
        for place, entry in evidence.items()
    ]
    wrong = Blank("Which is right?", _ANSWER, [*_numbered(question.wrong, 1), *by_hand])
    put_in = Tap("Put a move in myself", edit=max(evidence), group="by hand")
    missing = Blank("What is missing?", _ANSWER, [*_numbered(question.missing, len(question.wrong) + 1), put_in])
    return [
        Tap("It happened", replies.HAPPENED),
        Tap("One of these moves is wrong", then=[wrong]),
        Tap("Something is missing", then=[missing]),
        Tap("Leave it open", ""),
    ]


def _numbered(mends: Sequence[Mend], first: int) -> list[Tap]:
    return [Tap(mend.text, str(number)) for number, mend in enumerate(mends, first)]
