"""Calling out a bot that may have cheated: the terms, and the ruling that answers a call."""

from collections.abc import Iterator, Sequence

from referee.english import counted, does, listed, opening, subject, verb, whom
from referee.events import Ruling
from referee.family.forms import Blank, Form, Tap
from referee.live.news import all_but
from referee.live.table import Table
from referee.model.game import Game
from referee.verdict.audit import audit
from referee.verdict.report import Infraction

FALSE_ACCUSATION = "false-accusation"
CALL_OUT = "call-out"
"""It stands where an entry names its event. It is none, since the referee answers it with a ruling."""


def call_out_form(suspects: Sequence[str], game: Game) -> Form:
    fines = sorted(set(map(game.imposed_price, (*game.rules.kinds, *(own.kind for own in game.validators)))))
    fine = listed([*fines[:-1], counted(fines[-1], "chip")], "or")
    terms = (
        f"If that bot has cheated and not yet paid for it, it pays every other player {fine}. "
        f"If not, you pay every other player {counted(game.imposed_price(FALSE_ACCUSATION), 'chip')}. "
        "What it has been fined for already does not count."
    )
    who = Blank("Whom do you call out?", ("against",), [Tap(name, name) for name in suspects], note=terms)
    return Form("Call out a cheat", {"event": CALL_OUT}, [who], "beside")


def ruling_on_call(table: Table, caller: str, accused: str) -> Ruling:
    """The accused pays for its first offence that has cost it nothing so far. If there is none, the caller pays.

    An offence that the table has not proven may be paid for all the same: as one of several of which one is certain,
    or as the same card kept back again. A ruling on it would move no chip, so each is tried first.
    """
    for found in _unproven(table, accused):
        reason = f"{does(caller, 'was')} right to call out {whom(accused)}: {found.accusation.removesuffix('.')}"
        ruling = Ruling(found.move, accused, "impose", opening(reason), found.kind, found.rank)
        if accused in table.check(ruling).fined:
            return ruling
    if table.verdict.plain.charged[accused]:
        why = f"{subject(accused)} had been fined already, and {verb(accused, 'has')} got away with nothing"
    else:
        why = f"{does(accused, 'has')} got away with nothing"
    reason = f"{does(caller, 'was')} wrong to call out {whom(accused)}: {why}"
    return Ruling(len(table.log.events), caller, "impose", opening(reason), FALSE_ACCUSATION)


def _unproven(table: Table, player: str) -> Iterator[Infraction]:
    """The player's offences that take every hand to prove, and that nobody has ruled on."""
    known = table.verdict.plain
    ruled = {(ruling.move, ruling.player, ruling.kind, ruling.rank) for ruling in known.rulings}
    in_hindsight = audit(table.log, validators=table.log.game.validators)
    for found in all_but(in_hindsight.infractions, known.infractions):
        if found.player == player and (found.move, player, found.kind, found.rank) not in ruled:
            yield found
