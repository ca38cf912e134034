"""Stakes and fines, put into words as the report's payments."""

from collections.abc import Iterable, Iterator, Sequence

from referee.engine.worlds import Offence
from referee.english import counted, does, listed, opening, whom
from referee.events import Judgement, Ruling
from referee.family.outcome import Purpose, Scoresheet, Stake, pool
from referee.family.replay import Replay
from referee.model.game import Game
from referee.verdict.findings import Group
from referee.verdict.penalties import Fine, Penalties, TooLate, Unpinned, Waived
from referee.verdict.report import Payment

_WORDS = {
    Purpose.BOOK: "books in the result",
    Purpose.MOST_BOOKS: "most books",
    Purpose.POOL: "the pool",
    Purpose.WORST_HAND: "worst hand",
    Purpose.BOUGHT_CARD: "bought a card",
    Purpose.STAKE: "the stake",
    Purpose.UNPINNED: "one offence or another",
}


def stakes_won(outcome: Scoresheet, replay: Replay) -> list[Stake]:
    """Those of the play; and once the game has winners, what each player staked on it."""
    each, players = replay.game.rules.stake_each, len(replay.players)
    if not (each and outcome.winners):
        return outcome.stakes
    from_the_dealers_left = [(replay.dealer + step) % players for step in range(1, players + 1)]
    last_line = max(line for event, _, line in replay.entries if not isinstance(event, Judgement))
    return [*outcome.stakes, *pool(from_the_dealers_left, outcome.winners, each, Purpose.STAKE, last_line)]


def payments(stakes: Iterable[Stake], fines: Iterable[Fine], replay: Replay) -> list[Payment]:
    """In the order of their lines."""
    return sorted([*_won(stakes, replay.game), *_fined(fines, replay)], key=lambda payment: payment.line or 0)


def _won(stakes: Iterable[Stake], game: Game) -> Iterator[Payment]:
    players = game.players
    for stake in stakes:
        reason = f"book of {game.deck.many(stake.rank)}" if stake.rank else _WORDS[stake.purpose]
        for payer in stake.payers if stake.chips else ():
            yield Payment(players[payer], players[stake.payee], stake.chips, reason, stake.line, stake.purpose)


def _fined(fines: Iterable[Fine], replay: Replay) -> Iterator[Payment]:
    players = replay.players
    for fine in fines:
        match fine.cause:
            case Offence(kind=kind):
                purpose, reason = Purpose.OFFENCE, str(kind)
            case Ruling() as ruling:
                purpose, reason = Purpose.RULING, f"ruling on move {ruling.move}: {ruling.reason}"
            case Unpinned(lines):
                purpose = Purpose.UNPINNED
                reason = _WORDS[purpose] + (f", at {replay.numbering.names(lines)}" if lines else "")
        for payee in fine.payees:
            yield Payment(players[fine.seat], players[payee], fine.chips, reason, fine.line, purpose)


def paying(payer: str, chips: int, payees: Sequence[str]) -> str:
    """`Cat pays 1 chip each to Ann, Ben and Dan`."""
    each = " each" if len(payees) > 1 else ""
    return f"{does(payer, 'pays')} {counted(chips, 'chip')}{each} to {listed(map(whom, payees))}"


def _paid(fine: Fine, replay: Replay) -> str:
    return paying(replay.players[fine.seat], fine.chips, replay.names(fine.payees))


def consequence(penalties: Penalties, offence: Offence) -> str:
    """What is paid for a proven offence, and why."""
    replay, name = penalties.replay, penalties.replay.numbering.name
    match penalties.answer_to(offence):
        case Fine(cause=Ruling()) as fine if penalties.rulings.on(offence) is fine.cause:
            return f"By the ruling at {name(fine.line)}, {_paid(fine, replay)}."
        case Fine() as fine if fine.cause == offence:
            return f"{opening(_paid(fine, replay))}."
        case Fine(line=line):
            return f"Concealing one card is charged only once, and this one is paid for at {name(line)}."
        case Waived(line):
            return f"The ruling at {name(line)} waives the penalty."
        case TooLate(asks):
            return f"It was proven more than {counted(asks, 'ask')} later, so no chips are charged."
    return "No chips are charged for this."


def consequence_if_confirmed(penalties: Penalties, doubt: Group) -> str:
    """What would be paid for a doubt. The `penalties` are those of the log with every doubt confirmed."""
    replay, offence = penalties.replay, doubt[0]
    if len({suspect.seat for suspect in doubt}) > 1:
        return "Even if it is confirmed, nobody pays unless a ruling says who it was."
    if len(doubt) > 1:
        lines = {penalties.case.line(suspect.at) for suspect in doubt}
        for fine in penalties.fines:
            if fine.seat == offence.seat and isinstance(fine.cause, Unpinned) and lines & set(fine.cause.lines):
                others = "" if lines.issuperset(fine.cause.lines) else ", for this and the like together"
                return f"If it is confirmed, {_paid(fine, replay)}{others}."
        return "Even if it is confirmed, no chips are charged for it."
    match penalties.answer_to(offence):
        case Fine() as fine if fine.cause == offence:
            return f"If it is confirmed, {_paid(fine, replay)}."
        case Fine() as fine:
            other = replay.numbering.name(fine.line)
            return f"If it is confirmed, {_paid(fine, replay)}, once for this and {other}, which conceal the same card."
        case TooLate(asks):
            return f"Even if it is confirmed, no chips are charged: it was proven over {counted(asks, 'ask')} later."
    return "Even if it is confirmed, no chips are charged for it."
