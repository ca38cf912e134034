"""The parts of a report that the terminal and the page both put into sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from referee.english import does, listed, opening, whom, whose
from referee.errors import mend_command
from referee.events import Claim, Ruling
from referee.family.outcome import Ending, Purpose
from referee.family.reasons import Reason
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for
from referee.model.game import Game
from referee.model.match_rules import MatchRules
from referee.model.narration import holders_named, tell
from referee.model.numbering import Numbering
from referee.model.rules import Rules
from referee.model.values import Record
from referee.verdict.payments import paying
from referee.verdict.report import Conflict, Decision, Dispute, Doubt, Infraction, Payment, Report, Suggestion, Transfer

WHY_IN_DOUBT = "The log was kept by hand, so nothing in doubt is charged until someone confirms it."
GUESS_COULD_FINE = (
    "The log is taken as complete, so a correction that is only a guess could fine somebody. "
    'Unless you are sure of it, first put "kept: by-hand" in the header.'
)
AT_THE_END = "add this at the end of the log:"
NOBODY_CHARGED = "Any of these lines may be the slip, so nobody is charged and no chips move."
Column = Mapping[str, int | str]
"""A cell for each player."""


class Remedy(Record, frozen=True):
    """A way to settle or mend something, and the `sentence` that does it when added to the log, if one does."""

    text: str
    sentence: str = ""


class PaymentRow(Record, frozen=True):
    """Like payments, told together."""

    line: int | None
    payers: str
    payees: str
    reason: str
    chips: str


def result(report: Report) -> str:
    if report.scores and len(report.winners) == len(report.players):
        return "The teams tie."
    if report.winners:
        return f"{opening(does(report.winners, 'wins'))}."
    if not report.finished:
        return "The game is not finished."
    return (
        "The game was stopped, with no winner."
        if report.ending is Ending.STOPPED
        else "The game is over, with no winner named."
    )


def settling(transfers: Sequence[Transfer]) -> str:
    """Who pays whom; nothing if nobody does."""
    debts = "; ".join(f"{does(t.payer, 'pays')} {whom(t.payee)} {t.chips}" for t in transfers)
    return debts and f"To settle up: {debts}."


def ruling_made(ruling: Decision, report: Report, numbering: Numbering) -> Reason:
    """The ruling, its reason, and what comes of it."""
    kind = f" ({ruling.kind})" if ruling.kind else ""
    what = f"{whose(ruling.player)} penalty for move {ruling.move}{kind}"
    text = f"{numbering.label(ruling.line)}: a ruling {ruling.decision}s {what}: {ruling.reason}"
    paid = [p for p in report.payments if (p.purpose, p.line, p.payer) == (Purpose.RULING, ruling.line, ruling.player)]
    if not ruling.stands:
        text = f"{text.removesuffix('.')}. A later ruling replaces it."
    elif paid:
        text = f"{text.removesuffix('.')}. {opening(paying(ruling.player, paid[0].chips, [p.payee for p in paid]))}."
    return Reason(text, ruling.line)


def when_proven(found: Infraction | Doubt, numbering: Numbering) -> str:
    """What to add to the accusation, if the proof came later than the offence."""
    if found.proven_at == found.line:
        return ""
    return f" Proven at {numbering.name(found.proven_at)}."


# Slips and doubts


def slips_that_mend(conflict: Conflict) -> str:
    """What to say before a conflict's suggestions."""
    if conflict.slips is None:
        return "No slips were found that would explain it."
    if conflict.slips > 1:
        return f"No one slip was found to explain it, but {conflict.slips} together would. This is the first:"
    return (
        "Any one of these slips would explain it:" if len(conflict.suggestions) > 1 else "This slip would explain it:"
    )


def perhaps(slip: Suggestion) -> str:
    return f"Perhaps {slip.text[0].lower()}{slip.text[1:]}"


def correcting(slip: Suggestion, text: str) -> Remedy:
    """The text, and then how to put the slip right, if that can be said."""
    return Remedy(f"{text} If so, {AT_THE_END}", slip.correct) if slip.correct else Remedy(text)


def slips_that_clear(doubt: Doubt) -> Iterator[Remedy]:
    for number, slip in enumerate(doubt.unless):
        lead_in = "So would another." if number else "A slip would explain it."
        yield correcting(slip, f"{lead_in} {perhaps(slip)}")


def confirming(doubt: Doubt) -> Remedy:
    return Remedy(f"To confirm it, {AT_THE_END}", doubt.confirm)


def how_to_mend(source: str | None) -> str:
    return f"To mend the log, run: {mend_command(source)}"


def in_brief(doubt: Doubt) -> str:
    """The accusation, in one sentence even for a dispute."""
    return f"{doubt.accusation} {'; or '.join(doubt.accusations)}." if doubt.suspects else doubt.accusation


def lines_in_doubt(doubts: Iterable[Doubt]) -> set[int]:
    return {offence.line for doubt in doubts for offence in doubt.offences}


# Disputes


def standing(dispute: Dispute) -> str:
    if dispute.decided:
        return "A ruling has decided it."
    first, *others = {suspect.player for suspect in dispute.suspects}
    return "Each of them could be innocent of it." if others else f"Whichever it was, it was {whose(first)} offence."


def unpinned(report: Report, players: Iterable[str] | None = None) -> Iterator[str]:
    """The penalties that are certain though their offences are not: everyone's, or those of some players."""
    payers = set(report.players if players is None else players)
    paid = [p for p in report.payments if p.purpose is Purpose.UNPINNED and p.payer in payers]
    for (payer, chips, reason), group in groupby(paid, lambda p: (p.payer, p.chips, p.reason)):
        yield f"For {reason}: {paying(payer, chips, [payment.payee for payment in group])}."


def paid_for(dispute: Dispute, report: Report) -> list[str]:
    """Who pays for a dispute that no ruling has decided."""
    if dispute.decided:
        return []
    if len(players := {suspect.player for suspect in dispute.suspects}) > 1:
        return ["So nobody pays for it, unless a ruling decides it."]
    return list(unpinned(report, players)) or ["No chips are charged for it."]


def rulings_that_decide(dispute: Dispute, game: Game, numbering: Numbering) -> Iterator[Remedy]:
    for suspect in () if dispute.decided else dispute.suspects:
        alike = sum(other.move == suspect.move and other.kind == suspect.kind for other in dispute.suspects)
        rank = suspect.rank if alike > 1 else None
        ruling = Ruling(suspect.move, suspect.player, "impose", "agreed at the table", suspect.kind, rank)
        text = f"If the table finds that it was {whom(suspect.player)}, at {numbering.name(suspect.line)}, {AT_THE_END}"
        yield Remedy(text, line_for(ruling, Sentences(game)))


# The score


def payment_rows(payments: Iterable[Payment]) -> Iterator[PaymentRow]:
    for (line, reason, chips), group in groupby(payments, lambda p: (p.line, p.reason, p.chips)):
        payers_of: dict[str, list[str]] = {}
        for payment in group:
            payers_of.setdefault(payment.payee, []).append(payment.payer)
        for payers, payees in groupby(payers_of, payers_of.__getitem__):
            names = list(payees)
            each = " each" if len(payers) * len(names) > 1 else ""
            yield PaymentRow(line, ", ".join(payers), ", ".join(names), reason, f"{chips}{each}")


def standings(report: Report, rules: Rules | None) -> dict[str, Column]:
    """The columns that come before the chips, by their titles."""
    columns: dict[str, Column] = {}
    if any(report.books.values()):
        columns["Sets" if report.scores else "Books"] = {player: len(books) for player, books in report.books.items()}
    if report.lost is not None:
        columns.update([losses(report.lost, rules)])
    if any(report.charged.values()):
        columns["Charged"] = report.charged
    return columns


def losses(lost: Mapping[str, int], rules: Rules | None, no_letters: str = "-") -> tuple[str, Column]:
    """A title and a column. With the `rules`, what is lost is shown as letters, or as the lives that are left."""
    if not isinstance(rules, MatchRules):
        return "Lost", lost
    if rules.word:
        return "Letters", {p: (rules.word[:n] or no_letters) + ", out" * puts_out(n, rules) for p, n in lost.items()}
    return "Lives left", {p: "out" if puts_out(n, rules) else (rules.lives or 0) - n for p, n in lost.items()}


def puts_out(lost: int, rules: Rules) -> bool:
    """Whether a player who has lost so many lives or letters is out."""
    return isinstance(rules, MatchRules) and rules.losses_allowed is not None and lost > rules.losses_allowed


def team_scores(report: Report) -> Iterator[str]:
    if report.scores:
        unit = "Sets" if sum(report.scores.values()) == sum(map(len, report.books.values())) else "Points"
        yield f"{unit}: " + "; ".join(f"{team} {score}" for team, score in report.scores.items()) + "."


def is_right(claim: Claim) -> bool:
    return claim.outcome == "right" if claim.outcome else claim.true_holders == claim.holders


def claim_made(claim: Claim, report: Report, game: Game) -> list[str]:
    """The claim, what it named if that was wrong, and who has the set."""
    sentences = [f"{tell(claim, game.deck)}."]
    if wrong := {card: player for card, player in (claim.holders or {}).items() if claim.true_holders[card] != player}:
        sentences.append(f"The claim said that {holders_named(wrong, game.deck)}.")
    for player in (player for player, books in report.books.items() if claim.set in books):
        team = [game.players[seat] for seat in game.asking_rules.side_of(game.seats[player], len(game.players))]
        return [*sentences, f"The set goes to {listed(map(whom, team))}."]
    return [*sentences, "Nobody scores the set."]
