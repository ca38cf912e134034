"""The parts of a report that the terminal and the pages both put into sentences. `finding_words` has the findings."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from referee.english import does, listed, opening, subject, whom, whose
from referee.errors import mend_command
from referee.events import Claim
from referee.family.outcome import Ending, Purpose
from referee.family.reasons import Reason, citing
from referee.how_to import HowTo
from referee.model.game import Game
from referee.model.match_rules import MatchRules
from referee.model.narration import holders_named, tell
from referee.model.numbering import Numbering
from referee.model.offence_kinds import offence_in_words
from referee.model.rules import Rules
from referee.model.values import Record
from referee.verdict.payments import paying
from referee.verdict.report import Decision, Doubt, Payment, Report, Suggestion, Transfer

WHY_IN_DOUBT = "The log was kept by hand, so nothing in doubt is charged until someone confirms it."
GUESS_COULD_FINE = (
    f"The log is taken as complete, so a correction that is only a guess could fine somebody. {HowTo.GUESS_SAFELY}"
)
Column = Mapping[str, int | str]
"""A cell for each player."""


class PaymentRow(Record, frozen=True):
    """Like payments, told together."""

    line: int | None
    payers: str
    payees: str
    reason: str
    chips: str


def result(report: Report) -> str:
    if _has_teams(report) and len(report.winners) == len(report.players):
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


def _has_teams(report: Report) -> bool:
    """Otherwise any `scores` are each player's own points."""
    return report.scores is not None and report.scores.keys() != set(report.players)


def settling(transfers: Sequence[Transfer]) -> str:
    """Who pays whom; nothing if nobody does."""
    debts = "; ".join(f"{does(t.payer, 'pays')} {whom(t.payee)} {t.chips}" for t in transfers)
    return debts and f"To settle up: {debts}."


def paid_already(settled: Sequence[Transfer]) -> str:
    payments = "; ".join(f"{subject(paid.payer)} paid {whom(paid.payee)} {paid.chips}" for paid in settled)
    return f"Settled already: {payments}."


def ruling_made(ruling: Decision, report: Report, numbering: Numbering) -> Reason:
    """The ruling, its reason, and what comes of it."""
    kind = f" ({offence_in_words(ruling.kind)})" if ruling.kind else ""
    what = f"{whose(ruling.player)} penalty for move {ruling.move}{kind}"
    text = f"a ruling {ruling.decision}s {what}: {ruling.reason}"
    paid = [p for p in report.payments if (p.purpose, p.line, p.payer) == (Purpose.RULING, ruling.line, ruling.player)]
    if not ruling.stands:
        text = f"{text.removesuffix('.')}. A later ruling replaces it."
    elif paid:
        text = f"{text.removesuffix('.')}. {opening(paying(ruling.player, paid[0].chips, [p.payee for p in paid]))}."
    return citing(numbering, ruling.line, text)


# Slips and doubts


def perhaps(slip: Suggestion) -> str:
    return f"Perhaps {slip.text[0].lower()}{slip.text[1:]}"


def how_to_mend(source: str | None) -> str:
    return f"To mend the log, run: {mend_command(source)}"


def in_brief(doubt: Doubt) -> str:
    return in_one_sentence(doubt.accusation, doubt.accusations)


def in_one_sentence(accusation: str, alternatives: Sequence[str]) -> str:
    """The accusation; and for a dispute, each of the things that may have happened."""
    return f"{accusation} {'; or '.join(alternatives)}." if alternatives else accusation


def lines_in_doubt(doubts: Iterable[Doubt]) -> set[int]:
    return {offence.line for doubt in doubts for offence in doubt.offences}


# The score


def unpinned(report: Report, players: Iterable[str] | None = None) -> Iterator[str]:
    """The penalties that are certain though their offences are not: everyone's, or those of some players."""
    payers = set(report.players if players is None else players)
    paid = [p for p in report.payments if p.purpose is Purpose.UNPINNED and p.payer in payers]
    for (payer, chips, reason), group in groupby(paid, lambda p: (p.payer, p.chips, p.reason)):
        yield f"For {reason}: {paying(payer, chips, [payment.payee for payment in group])}."


def payment_rows(payments: Iterable[Payment]) -> Iterator[PaymentRow]:
    for (line, reason, chips), group in groupby(payments, lambda p: (p.line, _reason_for(p), p.chips)):
        payers_of: dict[str, list[str]] = {}
        for payment in group:
            payers_of.setdefault(payment.payee, []).append(payment.payer)
        for payers, payees in groupby(payers_of, payers_of.__getitem__):
            names = list(payees)
            each = " each" if len(payers) * len(names) > 1 else ""
            yield PaymentRow(line, ", ".join(payers), ", ".join(names), reason, f"{chips}{each}")


def _reason_for(payment: Payment) -> str:
    """A fine's own `reason` is the kind of its offence, which is for programs."""
    return offence_in_words(payment.reason) if payment.purpose is Purpose.OFFENCE else payment.reason


def standings(report: Report, rules: Rules | None) -> dict[str, Column]:
    """The columns that come before the chips, by their titles."""
    columns: dict[str, Column] = {}
    if any(report.books.values()):
        columns["Sets" if _has_teams(report) else "Books"] = {
            player: len(books) for player, books in report.books.items()
        }
        if report.scores and not _has_teams(report):
            columns["Points"] = report.scores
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
        letters = {player: rules.word[:number] or no_letters for player, number in lost.items()}
        return "Letters", {p: f"{word}, out" if puts_out(lost[p], rules) else word for p, word in letters.items()}
    return "Lives left", {player: _lives_left(number, rules) for player, number in lost.items()}


def _lives_left(lost: int, rules: MatchRules) -> int | str:
    if puts_out(lost, rules):
        return "out"
    return "0, swimming" if is_swimming(lost, rules) else (rules.lives or 0) - lost


def is_swimming(lost: int, rules: MatchRules) -> bool:
    """Whether a player has lost every life, and plays on until one more loss."""
    return not rules.word and lost == rules.lives and not puts_out(lost, rules)


def puts_out(lost: int, rules: Rules) -> bool:
    """Whether a player who has lost so many lives or letters is out."""
    return isinstance(rules, MatchRules) and rules.losses_allowed is not None and lost > rules.losses_allowed


def points_of(report: Report) -> Mapping[str, int]:
    """The scores, unless each is just the number of a team's sets."""
    made = [len(books) for books in report.books.values()]
    are_sets = _has_teams(report) and list((report.scores or {}).values()) == [sum(made[team::2]) for team in (0, 1)]
    return {} if are_sets else report.scores or {}


def team_scores(report: Report) -> Iterator[str]:
    if report.scores and _has_teams(report):
        unit = "Points" if points_of(report) else "Sets"
        yield f"{unit}: " + "; ".join(f"{team} {score}" for team, score in report.scores.items()) + "."


def is_right(claim: Claim) -> bool:
    return claim.outcome == "right" if claim.outcome else claim.true_holders == claim.holders


def claim_made(claim: Claim, report: Report, game: Game) -> list[str]:
    """The claim, what it named if that was wrong, and who has the set."""
    sentences = [f"{tell(claim, game.deck)}."]
    if wrong := {card: player for card, player in (claim.holders or {}).items() if claim.true_holders[card] != player}:
        sentences.append(f"The claim said that {holders_named(wrong, game.deck)}.")
    return [*sentences, who_scores(claim, report, game)]


def who_scores(claim: Claim, report: Report, game: Game, name: Callable[[str], str] = str) -> str:
    """`name` gives what to call each player."""
    for player in (player for player, books in report.books.items() if claim.set in books):
        return f"The set goes to {listed(whom(name(mate)) for mate in game.side_of(player))}."
    if game.asking_rules.result_of(claim, game.seats) == "lost" and game.asking_rules.wrong_claim == "minus-one":
        return f"{opening(whose(name(claim.claimants[0])))} team loses a point."
    return "Nobody scores the set."
