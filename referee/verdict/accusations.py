"""Findings, put into the report's records and words."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from referee.engine.worlds import Offence
from referee.english import capitalised, opening
from referee.events import Confirm
from referee.family.case import Case, Proof
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for
from referee.model.offence_kinds import kind_name
from referee.verdict.confirmation import covers
from referee.verdict.finding_words import DISPUTED, explanation
from referee.verdict.findings import Group
from referee.verdict.payments import consequence, consequence_if_confirmed
from referee.verdict.penalties import Penalties
from referee.verdict.report import Conflict, Dispute, Doubt, Infraction, Suspect
from referee.verdict.words import in_one_sentence

T = TypeVar("T")
Found = TypeVar("Found", Infraction, Dispute, Doubt, Conflict)


def infraction(case: Case, offence: Offence, proof: Proof, penalties: Penalties) -> Infraction:
    suspect = _suspect(case, offence)
    found = Infraction(
        suspect.line,
        suspect.move,
        suspect.player,
        suspect.kind,
        suspect.rank,
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation="",
        accusation=_accusation(case, offence),
        reasons=tuple(proof.reasons),
        consequence=consequence(penalties, offence),
    )
    return explained(found)


def dispute(case: Case, group: Group, proof: Proof, penalties: Penalties) -> Dispute:
    found = Dispute(
        suspects=tuple(_suspect(case, offence) for offence in group),
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation="",
        accusations=_accusations(case, group),
        reasons=tuple(proof.reasons),
        decided=any(penalties.rulings.on(offence) for offence in group),
    )
    return explained(found)


def doubt(case: Case, group: Group, proof: Proof, as_written: Penalties, doubts: Collection[Group]) -> Doubt:
    """One of the log's `doubts`, with no slips yet."""
    suspects = [_suspect(case, offence) for offence in group]
    accusation, alternatives = _charge(case, group)
    confirm = confirm_for(case, group, doubts)
    consequences = [consequence_if_confirmed(as_written, group)]
    for other in doubts:
        # A confirm names only a move and a player, so it may cover more than this doubt. Nobody is to find that out
        # from the fine.
        if other != group and covers(confirm, other, case):
            consequences.append(f"To confirm it is to confirm this too: {in_one_sentence(*_charge(case, other))}")
            consequences.append(consequence_if_confirmed(as_written, other))
    found = Doubt(
        line=_shared(suspect.line for suspect in suspects),
        move=_shared(suspect.move for suspect in suspects),
        player=_shared(suspect.player for suspect in suspects),
        kind=_shared(suspect.kind for suspect in suspects),
        rank=_shared(suspect.rank for suspect in suspects),
        suspects=tuple(suspects) if alternatives else (),
        accusations=alternatives,
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation="",
        accusation=accusation,
        reasons=tuple(proof.reasons),
        consequence=" ".join(consequences),
        confirm=line_for(confirm, Sentences(case.replay.game)),
        count={case.replay.players[offence.seat]: case.replay.cards_held(offence.seat) for offence in group},
    )
    return explained(found)


def confirm_for(case: Case, group: Group, doubts: Collection[Group]) -> Confirm:
    """The shortest confirm that covers this doubt and no other, or failing that as few others as can be."""
    moves = [case.replay.entries[offence.at].move for offence in group]
    players = [case.replay.players[offence.seat] for offence in group]
    choices = [*map(Confirm, moves), *map(Confirm, moves, players)]
    return min(choices, key=lambda confirm: sum(covers(confirm, other, case) for other in doubts))


def conflict(case: Case, proof: Proof) -> Conflict:
    """With no slips yet."""
    lines = _lines(case, proof)
    cannot = {1: "cannot", 2: "cannot both"}.get(len(lines), "cannot all")
    headline = f"{capitalised(case.replay.numbering.names(lines))} {cannot} be true."
    return explained(Conflict(lines, "", headline, tuple(proof.reasons)))


def explained(found: Found) -> Found:
    """The same, with the `explanation` that its other fields make."""
    return replace(found, explanation=explanation(found))


def _suspect(case: Case, offence: Offence) -> Suspect:
    _, move, line = case.replay.entries[offence.at]
    return Suspect(line, move, case.replay.players[offence.seat], kind_name(offence.kind), offence.rank)


def _accusation(case: Case, offence: Offence) -> str:
    deed = case.replay.outcome.breaches.get(offence) or case.accusation(offence)
    return f"{opening(deed)}."


def _charge(case: Case, group: Group) -> tuple[str, tuple[str, ...]]:
    """A doubt's accusation; and if it is a dispute, the alternatives."""
    if len(group) == 1:
        return _accusation(case, group[0]), ()
    return DISPUTED, _accusations(case, group)


def _lines(case: Case, proof: Proof) -> tuple[int, ...]:
    return tuple(sorted(set(map(case.line, proof.evidence))))


def _accusations(case: Case, group: Group) -> tuple[str, ...]:
    name = case.replay.numbering.name
    return tuple(f"at {name(case.line(offence.at))}, {case.accusation(offence)}" for offence in group)


def _shared(values: Iterable[T]) -> T | None:
    first, *others = set(values)
    return None if others else first
