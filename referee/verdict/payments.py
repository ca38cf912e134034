"""Stakes and fines, put into words as the report's payments."""

from collections.abc import Iterable, Iterator, Sequence

from referee.engine.worlds import Offence
from referee.english import counted, does, lines_named, listed, opening, whom
from referee.events import Ruling
from referee.family.outcome import Purpose, Stake
from referee.model.game import Game
from referee.verdict.penalties import Fine, Penalties, TooLate, Unpinned, Waived
from referee.verdict.report import Payment

_WORDS = {
    Purpose.BOOK: "books in the result",
    Purpose.MOST_BOOKS: "most books",
    Purpose.POOL: "the pool",
    Purpose.WORST_HAND: "worst hand",
    Purpose.BOUGHT_CARD: "bought a card",
    Purpose.UNPINNED: "one offence or another",
}


def payments(stakes: Iterable[Stake], fines: Iterable[Fine], game: Game) -> list[Payment]:
    """In the order of their lines."""
    return sorted([*_won(stakes, game), *_fined(fines, game.players)], key=lambda payment: payment.line or 0)


def _won(stakes: Iterable[Stake], game: Game) -> Iterator[Payment]:
    players = game.players
    for stake in stakes:
        reason = f"book of {game.deck.many(stake.rank)}" if stake.rank else _WORDS[stake.purpose]
        for payer in stake.payers if stake.chips else ():
            yield Payment(players[payer], players[stake.payee], stake.chips, reason, stake.line, stake.purpose)


def _fined(fines: Iterable[Fine], players: Sequence[str]) -> Iterator[Payment]:
    for fine in fines:
        match fine.cause:
            case Offence(kind=kind):
                purpose, reason = Purpose.OFFENCE, str(kind)
            case Ruling() as ruling:
                purpose, reason = Purpose.RULING, f"ruling on move {ruling.move}: {ruling.reason}"
            case Unpinned(lines):
                purpose = Purpose.UNPINNED
                reason = _WORDS[purpose] + (f", at {lines_named(lines)}" if lines else "")
        for payee in fine.payees:
            yield Payment(players[fine.seat], players[payee], fine.chips, reason, fine.line, purpose)


def paying(payer: str, chips: int, payees: Sequence[str]) -> str:
    """`Cat pays 1 chip each to Ann, Ben and Dan`."""
    each = " each" if len(payees) > 1 else ""
    return f"{does(payer, 'pays')} {counted(chips, 'chip')}{each} to {listed(map(whom, payees))}"


def consequence(penalties: Penalties, offence: Offence) -> str:
    """What is paid for a proven offence, and why."""
    replay = penalties.replay

    def paid(fine: Fine) -> str:
        return paying(replay.players[fine.seat], fine.chips, replay.names(fine.payees))

    match penalties.answer_to(offence):
        case Fine(cause=Ruling()) as fine if penalties.rulings.on(offence) is fine.cause:
            return f"By the ruling at line {fine.line}, {paid(fine)}."
        case Fine() as fine if fine.cause == offence:
            return f"{opening(paid(fine))}."
        case Fine(line=line):
            return f"Concealing one card is charged only once, and this one is paid for at line {line}."
        case Waived(line):
            return f"The ruling at line {line} waives the penalty."
        case TooLate(asks):
            return f"It was proven more than {counted(asks, 'ask')} later, so no chips are charged."
    return "No chips are charged for this."
