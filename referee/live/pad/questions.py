"""A scorekeeper's question, with its answers as choices. Each gives the word that would be typed."""

from typing import assert_never

from referee.live import replies
from referee.live.pad.forms import Blank, Tap
from referee.live.wording import put
from referee.model.game import Game

_SLIP = Tap("The last entry was a slip: take it back", "slip", group="out")
_DOUBT = Tap("Leave it in doubt", "", group="out")
_WITHDRAW = Tap("Withdraw the entry", "slip", group="out")
_YES, _NO = Tap("Yes", "yes"), Tap("No", "no")


def blank_for(question: replies.Query, game: Game) -> Blank:
    is_count = isinstance(question, replies.CountWanted)
    return Blank(put(question, game), ("answer",), _taps(question), typed="number" if is_count else None)


def _taps(question: replies.Query) -> list[Tap]:
    match question:
        case replies.HeldBack():
            return [Tap("A slip: withdraw it", "slip"), Tap("It happened: let it stand", "no")]
        case replies.WhoMoved(players):
            return [*(Tap(player, player) for player in players), _WITHDRAW]
        case replies.BookDue() | replies.Unfinished():
            return [_YES, _NO]
        case replies.BookFirst():
            return [_YES, _NO, _WITHDRAW]
        case replies.CountWanted(_, cards):
            return [*([] if cards is None else [Tap(f"It is {cards}", str(cards))]), _DOUBT, _SLIP]
        case replies.WhichMend(mends, clash):
            ways = [Tap(mend.text, str(number)) for number, mend in enumerate(mends, 1)]
            return [*ways, _WITHDRAW] if clash else [*ways, _DOUBT, _SLIP]
        case _:
            assert_never(question)
