"""The form that changes an earlier entry, strikes it, or puts a move or a gap before it."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.events import Ask, Gap, Judgement
from referee.families import family_of
from referee.family.sight import PUBLIC
from referee.live.edits import check_place
from referee.live.pad.asking import changes_to
from referee.live.pad.forms import Blank, Form, Tap
from referee.live.pad.scorekeeper import forms_for_the_next_move
from referee.model.log import Log
from referee.model.narration import tell

_ENTRY = "entry"


def edit_form(log: Log, place: int) -> Form:
    """For the entry at this index. It comes to the `place`, `how` it is edited, and any new `entry`."""
    check_place(log, place)
    game, (written, move, _) = log.game, log.entries[place]
    before = family_of(game.rules).case(log.replaying(log.entries[:place]), PUBLIC).replay
    event, moves = before.seen(written, PUBLIC), forms_for_the_next_move(before)
    changes = []
    if isinstance(event, Ask):
        changes = _as_taps(changes_to(event, game), group="a part")
    if not isinstance(event, Judgement):
        changes += _as_taps(moves, group="all of it", prefix="Instead: " if changes else "")
    taps = []
    if changes:
        taps.append(Tap("Change it", "change", then=[Blank("What is wrong?", (_ENTRY,), changes)]))
    taps.append(Tap("Strike it", "strike"))
    if moves:
        taps.append(Tap("Put a move before it", "insert", then=[Blank("Which?", (_ENTRY,), _as_taps(moves))]))
    if Gap in game.rules.events and log.header.kept != "score":
        taps.append(Tap("Put a gap before it: some play was missed", "gap"))
    return Form(
        f"Move {move}: {tell(event, game.deck)}.", {"place": place}, [Blank("What now?", ("how",), taps)], "more"
    )


def _as_taps(forms: Iterable[Form], group: str = "", prefix: str = "") -> list[Tap]:
    return [
        Tap(prefix + form.label, form.entry, group=group, then=[_within_entry(blank) for blank in form.blanks])
        for form in forms
    ]


def _within_entry(blank: Blank) -> Blank:
    taps = [replace(tap, then=[_within_entry(further) for further in tap.then]) for tap in blank.taps]
    return replace(blank, path=(_ENTRY, *blank.path), taps=taps)
