"""Where the cards were at each moment of an asking game, as far as the whole log proves it."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from referee.asking.encoding import encode
from referee.asking.offences import in_force
from referee.asking.proofs.premises import Certainty, HoldingsHistory, Moment, ViewerPremises
from referee.asking.proofs.prover import QUICK, CertaintyProver
from referee.asking.replay import AskingReplay
from referee.asking.solver_holdings import SolverHoldings
from referee.engine import search
from referee.engine.conditions import Term, not_
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.family.reasons import Argument
from referee.family.sight import EVERYTHING
from referee.model.log import Entry, Log


class Hindsight:
    """Takes in every world that fits these entries of a log with the fewest offences. It proves, and gives no odds.

    It computes the formula's backbone: of all the statements "this seat held this card then" and "held at least so
    many", those that are true in every world, or false in every world.

    Raises `KnowledgeError` if there is no such world.
    """

    def __init__(self, log: Log, entries: Sequence[Entry]) -> None:
        self.replay = replay = AskingReplay(log, EVERYTHING)
        self.moments = [Moment.of(replay)]
        """The start, and then the position after each entry."""
        for entry in entries:
            replay.apply(entry)
            self.moments.append(Moment.of(replay))
        worlds, rules = Worlds(Work()), replay.rules
        encoding = encode(
            worlds, replay.story, rules, in_force(rules), name_all=not rules.bare_ranks, holdings=HoldingsHistory
        )
        self._ranks = [hands for hands in encoding.hands.values() if isinstance(hands, HoldingsHistory)]
        offences = search.fewest_in_possible_log(worlds, replay.lines)
        self._prover = CertaintyProver(ViewerPremises(replay, offences, looks_back=True), QUICK)
        states = dict.fromkeys(hands.after(moment.at) for hands in self._ranks for moment in self.moments)
        terms = dict.fromkeys(term for hands in states for term in self._terms(hands) if not isinstance(term, bool))
        names = {worlds.name(term if truth else not_(term)): (term, truth) for term in terms for truth in (True, False)}
        possible = search.possible_among(worlds, [*worlds.up_to(), *search.at_most(worlds, offences)], names)
        self._proven: dict[Term, bool] = {True: True, False: False}
        self._proven |= {term: not truth for name, (term, truth) in names.items() if name not in possible}
        self._holds = cache(self._holds_in)

    def holds(self, now: Moment, seat: int, name: str) -> bool | None:
        """Whether the seat held the card, or any of the rank. None if the log leaves it open."""
        rank, card = self.replay.deck.places[name]
        return self._holds(self._ranks[rank].after(now.at), seat, card)

    def least(self, now: Moment, seat: int, rank: str) -> int:
        """How many cards of the rank the seat surely held."""
        hands = self._ranks[self.replay.deck.places[rank][0]].after(now.at)
        return sum(self._proven.get(hands.at_least(seat, n + 1), False) for n in range(hands.size))

    def why(self, now: Moment, seat: int, name: str, holds: bool) -> Argument:
        return self._prover.why(Certainty(seat, name, holds, now), partial(self.holds, now))

    def _holds_in(self, hands: SolverHoldings, seat: int, card: int | None) -> bool | None:
        return self._proven.get(hands.at_least(seat, 1) if card is None else hands.holds(seat, card))

    def _terms(self, hands: SolverHoldings) -> Iterator[Term]:
        for seat in self.replay.story.seats:
            for number in range(hands.size):
                yield hands.at_least(seat, number + 1)
                if not hands.rules.bare_ranks:
                    yield hands.holds(seat, number)
