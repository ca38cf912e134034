"""The form that changes an earlier entry, strikes it, or puts a move or a gap before it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee.events import Gap, Judgement
from referee.families import family_of
from referee.family.forms import Blank, Form, Tap
from referee.family.sight import PUBLIC
from referee.live.edits import check_place
from referee.live.wording import numbered
from referee.model.log import Log

_ENTRY = "entry"


def edit_form(log: Log, place: int) -> Form:
    """For the entry at this index. It comes to the `place`, `how` it is edited, and any new `entry`."""
    check_place(log, place)
    game, entry = log.game, log.entries[place]
    before = family_of(game).case(log.replaying(log.entries[:place]), PUBLIC).replay
    event, scorekeeping = before.seen(entry.event, PUBLIC), family_of(game).scorekeeping
    moves, changes = list(scorekeeping.forms(before)), scorekeeping.changes_to(event, game)
    taps = []
    if (moves or changes) and not isinstance(event, Judgement):
        taps.append(Tap("Change it", "change", then=[_what_instead(changes, moves)]))
    taps.append(Tap("Strike it", "strike"))
    if moves:
        taps.append(Tap("Put a move before it", "insert", then=[_which_move(moves)]))
    if game.counts(Gap):
        taps.append(Tap("Put a gap before it: some play was missed", "gap"))
    label = numbered(entry._replace(event=event), game)
    return Form(label, {"place": place}, [Blank("What now?", ("how",), taps)], "more")


def _what_instead(changes: Sequence[Form], moves: Sequence[Form]) -> Blank:
    """A move that has no `changes` to one part of it is entered anew."""
    if not changes:
        return _which_move(moves)
    taps = [_as_tap(change) for change in changes]
    if moves:
        taps.append(Tap("All of it: it was another move", then=[_which_move(moves)]))
    return Blank("What is wrong?", (_ENTRY,), taps)


def _which_move(moves: Iterable[Form]) -> Blank:
    """The move that was expected stands apart from the rarer ones."""
    taps = [_as_tap(move, group="expected" if move.place == "open" else "") for move in moves]
    return Blank("What was the move?", (_ENTRY,), taps)


def _as_tap(form: Form, group: str = "") -> Tap:
    return Tap(form.label, form.entry, group=group, then=[_within_entry(blank) for blank in form.blanks])


def _within_entry(blank: Blank) -> Blank:
    taps = [replace(tap, then=[_within_entry(further) for further in tap.then]) for tap in blank.taps]
    return replace(blank, path=(_ENTRY, *blank.path), taps=taps)
