"""Each infraction, dispute, doubt and conflict in words, once: for the terminal, the pages and `explanation`."""

from collections.abc import Sequence
from typing import Literal

from referee.english import capitalised, listed, whom, whose
from referee.events import Ruling
from referee.family.reasons import Reason, citing, in_brief
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for
from referee.model.game import Game
from referee.model.numbering import Numbering
from referee.model.values import Record
from referee.verdict.report import Conflict, Dispute, Doubt, Infraction, Report, Suggestion, Suspect
from referee.verdict.words import perhaps, ruling_made, unpinned

DISPUTED = "At least one of these happened, though the log does not show which:"
_DECIDED = "The log alone shows only that at least one of these happened:"
_AT_THE_END = "add this at the end of the log:"
_IF_RIGHT = "If the log is right, confirm it."


class Remedy(Record, frozen=True):
    """A way to settle or mend something, and the `sentence` that does it when added to the log, if one does.

    The `text` leads up to that sentence. Where a button with the `label` adds it, `before_a_button` stands instead.
    """

    text: str
    sentence: str = ""
    label: str = ""
    before_a_button: str = ""


class Finding(Record, frozen=True, kw_only=True):
    """An infraction, a dispute, a doubt or a conflict, in one shape. `label` names its kind, and `where` its moves.

    `evidence` and `proven_at` are in the `unit` by which the log is cited: lines, or at a table moves. `brief` is
    the `reasons` for plain text, with the gist of a long proof in place of its steps.
    """

    kind: Literal["infraction", "dispute", "doubt", "impossible"]
    label: str
    where: str = ""
    heading: Reason
    suspects: Sequence[Reason] = ()
    reasons: Sequence[Reason] = ()
    brief: Sequence[Reason] = ()
    consequences: Sequence[str] = ()
    remedies: Sequence[Remedy] = ()
    evidence: Sequence[int] = ()
    proven_at: int | None = None
    unit: str


def findings(report: Report, numbering: Numbering, game: Game | None = None) -> list[Finding]:
    """The infractions, the disputes, the doubts and any conflict. With the `game`, a dispute offers its rulings."""
    found = [accusation(infraction, numbering) for infraction in report.infractions]
    found += [_dispute(dispute, report, numbering, game) for dispute in report.disputes]
    found += [accusation(doubt, numbering) for doubt in report.doubts]
    if report.conflict:
        found.append(_conflict(report.conflict, numbering))
    return found


def explanation(found: Infraction | Dispute | Doubt | Conflict) -> str:
    """What is certain and why, a line to each sentence; and for a conflict, any slips that would mend it."""
    lines = [_claim(found), *(f"- {deed}" for deed in _deeds(found))]
    lines += [reason.text for reason in found.reasons]
    if isinstance(found, Conflict) and found.suggestions:
        lines += [_slips_that_mend(found), *(slip.text for slip in found.suggestions)]
    return "\n".join(lines)


def _claim(found: Infraction | Dispute | Doubt | Conflict) -> str:
    if isinstance(found, Dispute):
        return f"A ruling has decided this. {_DECIDED}" if found.decided else DISPUTED
    return found.headline if isinstance(found, Conflict) else found.accusation


def _deeds(found: Infraction | Dispute | Doubt | Conflict) -> list[str]:
    """What each suspect may have done. Each sentence opens with "At" and its line."""
    return [f"{capitalised(deed)}." for deed in found.accusations] if isinstance(found, Dispute | Doubt) else []


def _suspects(found: Infraction | Dispute | Doubt, numbering: Numbering) -> list[Reason]:
    lines = [] if isinstance(found, Infraction) else [suspect.line for suspect in found.suspects]
    deeds = zip(_deeds(found), lines, strict=True)
    return [Reason(deed, line, label=f"At {numbering.name(line)}") for deed, line in deeds]


def _where(offences: Sequence[Suspect]) -> str:
    return f"move {listed(sorted({offence.move for offence in offences}), 'or')}"


# Infractions and doubts


def accusation(found: Infraction | Doubt, numbering: Numbering) -> Finding:
    """A doubt reads as it would in a complete log, and then says how to clear it or confirm it."""
    heading, suspects = Reason(_claim(found)), _suspects(found, numbering)
    if found.line and not suspects:
        later = "" if found.proven_at == found.line else f" Proven at {numbering.name(found.proven_at)}."
        heading = citing(numbering, found.line, f"{heading.text}{later}")
    remedies = []
    if isinstance(found, Doubt):
        for number, slip in enumerate(found.unless):
            lead_in = "So would another." if number else "A slip would explain it."
            remedies.append(_correcting(slip, f"{lead_in} {perhaps(slip)}"))
        remedies.append(Remedy(f"To confirm it, {_AT_THE_END}", found.confirm, "It happened", _IF_RIGHT))
    return Finding(
        kind="doubt" if isinstance(found, Doubt) else "infraction",
        label="Doubt" if isinstance(found, Doubt) else "Infraction",
        where=_where(found.offences if isinstance(found, Doubt) else [found]),
        heading=heading,
        suspects=suspects,
        reasons=found.reasons,
        brief=in_brief(found.reasons, numbering),
        consequences=[found.consequence],
        remedies=remedies,
        evidence=list(map(numbering.number, found.evidence)),
        proven_at=numbering.number(found.proven_at),
        unit=numbering.unit,
    )


def _correcting(slip: Suggestion, text: str) -> Remedy:
    """The text, and then how to put the slip right, if that can be said."""
    if not slip.correct:
        return Remedy(text)
    return Remedy(f"{text} If so, {_AT_THE_END}", slip.correct, "Correct it so", text)


# Disputes


def _dispute(dispute: Dispute, report: Report, numbering: Numbering, game: Game | None) -> Finding:
    return Finding(
        kind="dispute",
        label="Decided dispute" if dispute.decided else "Dispute",
        where=_where(dispute.suspects),
        heading=Reason(_claim(dispute)),
        suspects=_suspects(dispute, numbering),
        reasons=dispute.reasons,
        brief=in_brief(dispute.reasons, numbering),
        consequences=_rulings_on(dispute, report, numbering) if dispute.decided else _who_pays(dispute, report),
        remedies=_rulings_that_decide(dispute, report, game, numbering) if game and not dispute.decided else (),
        evidence=list(map(numbering.number, dispute.evidence)),
        unit=numbering.unit,
    )


def _rulings_on(dispute: Dispute, report: Report, numbering: Numbering) -> list[str]:
    deciding = (ruling for ruling in report.rulings if ruling.stands and any(map(ruling.speaks_of, dispute.suspects)))
    return [ruling_made(ruling, report, numbering).text for ruling in deciding]


def _who_pays(dispute: Dispute, report: Report) -> list[str]:
    player, *others = {suspect.player for suspect in dispute.suspects}
    if others:
        return ["Each of them could be innocent of it.", "So nobody pays for it, unless a ruling decides it."]
    paid = list(unpinned(report, [player])) or ["No chips are charged for it."]
    return [f"Whichever it was, it was {whose(player)} offence.", *paid]


def _rulings_that_decide(dispute: Dispute, report: Report, game: Game, numbering: Numbering) -> list[Remedy]:
    """A ruling names its kind of offence only where it would mean something else without."""
    remedies = []
    accused = [*report.infractions, *(suspect for other in report.disputes for suspect in other.suspects)]
    apart = {(other.move, other.player) for other in accused if other not in dispute.suspects}
    for suspect in dispute.suspects:
        alike = sum(other.move == suspect.move and other.kind == suspect.kind for other in dispute.suspects)
        rank = suspect.rank if alike > 1 else None
        takes_in_more = (suspect.move, suspect.player) in apart
        kind = suspect.kind if rank or takes_in_more or game.price(suspect.kind) != game.price("") else None
        ruling = Ruling(suspect.move, suspect.player, "impose", "agreed at the table", kind, rank)
        culprit = f"{whom(suspect.player)}, at {numbering.name(suspect.line)}"
        text = f"If the table finds that it was {culprit}, {_AT_THE_END}"
        remedies.append(Remedy(text, line_for(ruling, Sentences(game)), f"It was {culprit}"))
    return list(dict.fromkeys(remedies))  # Two suspects at one move may come to the same ruling.


# Conflicts


def _conflict(conflict: Conflict, numbering: Numbering) -> Finding:
    return Finding(
        kind="impossible",
        label="Impossible",
        heading=Reason(_claim(conflict)),
        reasons=conflict.reasons,
        brief=in_brief(conflict.reasons, numbering),
        consequences=["Any of these lines may be the slip, so nobody is charged and no chips move."],
        remedies=[Remedy(_slips_that_mend(conflict)), *(_correcting(slip, slip.text) for slip in conflict.suggestions)],
        evidence=list(map(numbering.number, conflict.lines)),
        unit=numbering.unit,
    )


def _slips_that_mend(conflict: Conflict) -> str:
    """What to say before a conflict's suggestions."""
    if conflict.slips is None:
        return "No slips were found that would explain it."
    if conflict.slips > 1:
        return f"No one slip was found to explain it, but {conflict.slips} together would. This is the first:"
    if len(conflict.suggestions) > 1:
        return "Any one of these slips would explain it:"
    return "This slip would explain it:"
