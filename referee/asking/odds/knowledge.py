"""Knowledge in an asking game, and the watcher who gains it event by event."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from referee.asking.draws import Supplied
from referee.asking.odds.own_cards import own_cards
from referee.asking.odds.readings import Mixture
from referee.asking.odds.tracker import Odds
from referee.asking.proofs.premises import Certainty, Moment, ViewerPremises
from referee.asking.proofs.prover import QUICK, THOROUGH, CertaintyProver, Effort
from referee.asking.proofs.rank_solver import RankSolver
from referee.asking.replay import AskingReplay
from referee.asking.steps import Seen
from referee.engine.arrays import Floats
from referee.english import subject, whose
from referee.errors import KnowledgeError
from referee.events import Draw, Gap
from referee.family.knowledge import Knowledge
from referee.family.reasons import Argument
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.model.log import Entry, Log
from referee.model.records import is_whole_hand


class AskingWatcher:
    """Sees a game from one seat, from none, or with hindsight. A seat is given its own cards, as far as the
    whole log records or proves them, and no others."""

    def __init__(self, log: Log, sight: Sight, seed: int = 0, source: Sight = EVERYTHING) -> None:
        """`source` is how much of the whole log may serve to find the seat's cards."""
        self.sight, self._source = sight, source
        supplied: Supplied = {}
        if sight != PUBLIC:
            whole = AskingReplay(log, source).apply_all(log.entries)
            seats = whole.story.seats if sight.seat is None else [sight.seat]
            supplied = {slot: cards for seat in seats for slot, cards in own_cards(whole, seat).items()}
        self.replay, self._supplied = AskingReplay(log, sight, supplied), supplied
        self._mixture, self._solvers = Mixture(seed), dict[int, RankSolver | None]()

    def turned_to(self, replay: AskingReplay) -> AskingWatcher:
        """The same watcher at a copy of its replay, to look ahead with."""
        twin = copy.copy(self)
        twin.replay, twin._mixture = replay, Mixture(self._mixture.seed)
        return twin

    def apply(self, entry: Entry) -> None:
        self.replay.apply(entry._replace(event=self.replay.seen(entry.event, self._source)))

    def view(self, line: int) -> AskingKnowledge:
        """Raises `KnowledgeError` if the seat's own hand is not known, or the log is impossible."""
        if missing := self.missing():
            raise KnowledgeError(missing)
        return AskingKnowledge(self.replay.copy(), line, self._mixture.odds(self.replay), self._solvers)

    def next_draw(self, seat: int) -> str | None:
        """The card, or its rank, that the seat will draw next, if this sight is given it. It looks ahead in the log."""
        slots = sum(slot.seat == seat for slot in self.replay.story.slots)
        return next(iter(self._supplied.get((seat, slots), ())), None)

    def missing(self) -> str | None:
        """Why the seat's hand is not known now, if it is not."""
        seat, replay = self.sight.seat, self.replay
        if seat is None:
            return None
        player, entries = replay.players[seat], replay.entries
        seen = {step.slot for step in replay.story.scripts[0] if type(step) is Seen}
        for number, slot in reversed(list(enumerate(replay.story.slots))):
            if slot.seat != seat or number in seen:
                continue
            if any(is_whole_hand(event) and event.player == player for event, _, _ in entries[max(slot.at, 0) :]):
                return None
            if slot.at < 0:
                return (
                    f"{whose(player)} hand is not recorded, and does not follow from the log. "
                    f'Add "{player} holds ..." before the first move.'
                )
            event, _, line = entries[slot.at]
            if isinstance(event, Gap):
                return (
                    f'{whose(player)} hand is not known after the gap at line {line}. Add "{player} holds ..." there.'
                )
            when = "at" if isinstance(event, Draw) else "before"
            return (
                f"the card that {subject(player)} drew {when} line {line} is not recorded, "
                f'and does not follow from the log. Name it, as in "{player} draws {replay.deck.cards[0]}".'
            )
        return None


class AskingKnowledge(Knowledge):
    replay: AskingReplay

    def __init__(self, replay: AskingReplay, line: int, odds: Odds, solvers: dict[int, RankSolver | None]) -> None:
        seat = replay.sight.seat
        viewer = None if seat is None else replay.players[seat]
        super().__init__(
            replay.game,
            line,
            viewer,
            exact=odds.exact,
            error=odds.error,
            deals=odds.worlds if replay.story.all_dealt else None,
        )
        self.passed_over = odds.passed_over
        self.worlds, self.offences = odds.worlds, odds.offences
        self.sizes = tuple(size if isinstance(size, int) else None for size in replay.turns.sizes)
        self.replay, self._of_rank, self._suspects, self._solvers = replay, odds.of_rank, odds.suspects, solvers
        self._together = odds.together
        self._lists: dict[int, list[list[float]]] = {}
        """The odds of each rank that has been read. One item of a list is far quicker to get than one of an array."""

    def chance_at(self, seat: int, name: str) -> float:
        rank, card = self.game.deck.places[name]
        if rank not in self._lists:
            self._lists[rank] = self._of_rank(rank).tolist()
        return self._lists[rank][seat][-1 if card is None else card]

    @cached_property
    def table(self) -> Floats:
        """All the `odds`, by seat, rank and card. Where asks name a rank, there is one column for any of its cards."""
        sizes, seats = self.game.deck.set_sizes, len(self.game.players)
        if self.game.rules.bare_ranks:
            return np.stack([self._of_rank(rank)[:seats, -1:] for rank in range(len(sizes))], 1)
        table = np.zeros((seats, len(sizes), max(sizes)))
        for rank, size in enumerate(sizes):
            table[:, rank, :size] = self._of_rank(rank)[:seats, :size]
        return table

    def chance_together(self, holders: Mapping[str, str]) -> float | None:
        """The chance that these cards of one rank are each with that player; None unless the count gives it."""
        places, seats = self.game.deck.places, self.game.seats
        (rank,) = {places[card][0] for card in holders}
        cards = {places[card][1] or 0: seats[player] for card, player in holders.items()}
        return self._together(rank, cards) if self._together else None

    def in_stock(self, rank: str) -> float:
        """The chance that some card of the rank is still in the stock."""
        return self.chance_at(len(self.game.players), rank)

    def hand(self, seat: int) -> list[str]:
        """The cards that the seat surely holds, and a bare rank for each other that it may."""
        deck = self.game.deck
        sure = [name for name in self.keys if self.chance_at(seat, name) == 1]
        ranks = set(map(deck.rank_of, sure))
        return sure + [rank for rank in deck.ranks if rank not in ranks and self.chance_at(seat, rank) > 0]

    @cached_property
    def _provers(self) -> dict[Effort, CertaintyProver]:
        premises = ViewerPremises(self.replay, self.offences, self._suspects, self._solvers)
        return {effort: CertaintyProver(premises, effort) for effort in (QUICK, THOROUGH)}

    def argument(self, seat: int, name: str, holds: bool, effort: Effort = THOROUGH) -> Argument:
        return self._provers[effort].why(Certainty(seat, name, holds, Moment.of(self.replay)), self.chance_at)
