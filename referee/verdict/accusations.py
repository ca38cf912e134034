"""Findings, put into the report's records and words."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from referee.engine.worlds import Offence
from referee.english import capitalised, opening
from referee.events import Confirm
from referee.family.case import Case, Proof
from referee.family.reasons import Reason
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for
from referee.verdict.confirmation import covers
from referee.verdict.findings import Group
from referee.verdict.payments import consequence, consequence_if_confirmed
from referee.verdict.penalties import Penalties
from referee.verdict.report import DISPUTED, Conflict, Dispute, Doubt, Infraction, Suspect

T = TypeVar("T")


def infraction(case: Case, offence: Offence, proof: Proof, penalties: Penalties) -> Infraction:
    suspect, accusation = _suspect(case, offence), _accusation(case, offence)
    return Infraction(
        suspect.line,
        suspect.move,
        suspect.player,
        suspect.kind,
        suspect.rank,
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation=_explanation([accusation], proof.reasons),
        accusation=accusation,
        reasons=tuple(proof.reasons),
        consequence=consequence(penalties, offence),
    )


def dispute(case: Case, group: Group, proof: Proof, penalties: Penalties) -> Dispute:
    name = case.replay.numbering.name
    accusations = tuple(f"at {name(case.line(offence.at))}, {case.accusation(offence)}" for offence in group)
    return Dispute(
        suspects=tuple(_suspect(case, offence) for offence in group),
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation=_explanation([capitalised(DISPUTED), *(f"- {deed}" for deed in accusations)], proof.reasons),
        accusations=accusations,
        reasons=tuple(proof.reasons),
        decided=any(penalties.rulings.on(offence) for offence in group),
    )


def doubt(case: Case, group: Group, proof: Proof, as_written: Penalties, doubts: Collection[Group]) -> Doubt:
    """One of the log's `doubts`, with no slips yet."""
    suspects = [_suspect(case, offence) for offence in group]
    if len(group) == 1:
        accusation, accusations = _accusation(case, group[0]), tuple[str, ...]()
        explanation = _explanation([accusation], proof.reasons)
    else:
        disputed = dispute(case, group, proof, as_written)
        accusation, accusations, explanation = capitalised(DISPUTED), disputed.accusations, disputed.explanation
    confirm = confirm_for(case, group, doubts)
    consequences = [consequence_if_confirmed(as_written, group)]
    for other in doubts:
        # A confirm names only a move and a player, so it may cover more than this doubt. Nobody is to find that out
        # from the fine.
        if other != group and covers(confirm, other, case):
            consequences.append(f"To confirm it is to confirm this too: {_in_brief(case, other)}")
            consequences.append(consequence_if_confirmed(as_written, other))
    return Doubt(
        line=_shared(suspect.line for suspect in suspects),
        move=_shared(suspect.move for suspect in suspects),
        player=_shared(suspect.player for suspect in suspects),
        kind=_shared(suspect.kind for suspect in suspects),
        rank=_shared(suspect.rank for suspect in suspects),
        suspects=tuple(suspects) if len(group) > 1 else (),
        accusations=accusations,
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation=explanation,
        accusation=accusation,
        reasons=tuple(proof.reasons),
        consequence=" ".join(consequences),
        confirm=line_for(confirm, Sentences(case.replay.game)),
        count={case.replay.players[offence.seat]: case.replay.cards_held(offence.seat) for offence in group},
    )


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
    return Conflict(lines, _explanation([headline], proof.reasons), headline, tuple(proof.reasons))


def _suspect(case: Case, offence: Offence) -> Suspect:
    _, move, line = case.replay.entries[offence.at]
    return Suspect(line, move, case.replay.players[offence.seat], str(offence.kind), offence.rank)


def _accusation(case: Case, offence: Offence) -> str:
    deed = case.replay.outcome.breaches.get(offence) or case.accusation(offence)
    return f"{opening(deed)}."


def _in_brief(case: Case, group: Group) -> str:
    if len(group) == 1:
        return _accusation(case, group[0])
    return f"Either {', or '.join(case.accusation(offence) for offence in group)}."


def _lines(case: Case, proof: Proof) -> tuple[int, ...]:
    return tuple(sorted(set(map(case.line, proof.evidence))))


def _explanation(heading: Iterable[str], reasons: Iterable[Reason]) -> str:
    return "\n".join([*heading, *(reason.text for reason in reasons)])


def _shared(values: Iterable[T]) -> T | None:
    first, *others = set(values)
    return None if others else first
