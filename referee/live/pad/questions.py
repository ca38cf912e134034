"""A scorekeeper's question, with its answers as choices. Each gives the word that would be typed."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from referee.family.forms import Blank, Tap
from referee.live import replies
from referee.live.edits import How
from referee.live.mends import Mend
from referee.live.wording import numbered, put
from referee.model.game import Game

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
        case replies.HeldBack(_, _, evidence):
            earlier = _an_earlier_move(evidence, game)
            return [Tap("A slip: withdraw it", "slip"), *earlier, Tap("It happened: let it stand", "no")]
        case replies.WhoMoved(players):
            return [*(Tap(player, player) for player in players), _WITHDRAW]
        case replies.BookDue() | replies.Unfinished():
            return [_YES, _NO]
        case replies.BookFirst():
            return [_YES, _NO, _WITHDRAW]
        case replies.WhatHappened():
            return _ways_to_settle(question, game)
        case replies.WhichMend(mends, _, _, evidence):
            return [*_choices(mends, 1), *_an_earlier_move(evidence, game), _WITHDRAW]
        case _:
            assert_never(question)


def _ways_to_settle(question: replies.WhatHappened, game: Game) -> list[Tap]:
    evidence, first_missing = question.evidence, len(question.wrong) + 1
    change = Tap("Change a move myself", group="own", then=[_which_move(evidence, game)])
    wrong = _which_move(evidence, game)
    if question.wrong:
        wrong = Blank("Is it one of these?", _ANSWER, [*_choices(question.wrong, 1), change])
    where = Blank("Before which move?", _ANSWER, _taps_to_edit(question.stretch, game, "insert"))
    put_in = Tap("Put a move in myself", group="own", then=[where])
    missing = Blank("Is it one of these?", _ANSWER, [*_choices(question.missing, first_missing), put_in])
    return [
        Tap("It happened", replies.HAPPENED),
        Tap("One of these moves is wrong", then=[wrong]),
        Tap("Something is missing", then=[missing]),
        Tap("Leave it open", ""),
    ]


def _an_earlier_move(evidence: replies.Evidence, game: Game) -> list[Tap]:
    return [Tap("Change an earlier move myself", then=[_which_move(evidence, game)])] if evidence else []


def _which_move(evidence: replies.Evidence, game: Game) -> Blank:
    return Blank("Which?", _ANSWER, _taps_to_edit(evidence, game))


def _taps_to_edit(entries: replies.Evidence, game: Game, how: How | None = None) -> list[Tap]:
    return [Tap(numbered(entry, game), how, edit=place) for place, entry in entries.items()]


def _choices(mends: Sequence[Mend], first: int) -> list[Tap]:
    return [Tap(mend.text, str(number)) for number, mend in enumerate(mends, first)]
