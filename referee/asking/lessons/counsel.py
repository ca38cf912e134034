"""The coach's judgement of one position, as moves with their losses and reasons."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from referee.asking.coach.coach import Coach
from referee.asking.lessons import choices
from referee.asking.lessons.known import chance_of_placing, known_from, tempered
from referee.asking.lessons.reasons import Reasons, Risk
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.position import Position
from referee.events import Claim
from referee.family.lesson import Move
from referee.family.offers import ask_move
from referee.formats.typed_writer import sentence

_WORTH_EXPLAINING = 0.1


class Counsel:
    """`view` is the mover's own, and `public` is the same moment as the table sees it. Later play changes nothing."""

    def __init__(self, coach: Coach, public: Position, view: AskingKnowledge, seed: int) -> None:
        known, replay = known_from(view), view.replay
        assert known.seat is not None and known.held is not None
        self._view, self._seat, self._seed, self._fitted = view, known.seat, seed, coach.fitted
        self._asks = replay.asks_open(known.seat, view.hand(known.seat))
        self._appraisal, of_asks, of_claims = coach.weigh(public, known, self._asks)
        self._worths = np.concatenate((of_asks, of_claims))
        self._playing_on = self._appraisal.playing_on()[0]
        self._read = tempered(np.roll(self._appraisal.has[0], known.seat, 0), known.odds)
        self._sure = np.roll(known.odds, -known.seat, 0)[self._appraisal.asks[1:]] == 1
        self._in_hand = (known.odds[replay.side_of(known.seat)] == 1).any((0, 2))
        signs = coach.signs(public)
        self._reasons = Reasons(view, known.held, signs and signs.copy(), choices.sure_books(view, known.seat))

    @property
    def expected(self) -> float | None:
        """The books that the mover's side can expect to end with."""
        replay = self._view.replay
        made = sum(len(replay.outcome.books[mate]) for mate in replay.side_of(self._seat))
        return made + float(self._playing_on.sum()) if self._fitted else None

    @cached_property
    def _order(self) -> list[int]:
        return [int(index) for index in np.argsort(-self._worths, kind="stable") if self._worths[index] > -np.inf]

    @cached_property
    def moves(self) -> list[Move]:
        """Every lawful ask, and the likeliest claim of each set, best first."""
        return list(map(self._move, self._order))

    @property
    def best(self) -> Move | None:
        return self._move(self._order[0]) if self._order else None

    def on_ask(self, target: str, wanted: str) -> Move | None:
        """None if the ask is not lawful."""
        ask = ask_move(self._view.replay.players[self._seat], target, wanted)
        return self._move(self._asks.index(ask)) if ask in self._asks else None

    def on_claim(self, name: str, holders: Mapping[str, str] | None = None) -> Move | None:
        """By default the likeliest holders are named. None if the set is out of play, or for a challenge."""
        replay, claims = self._view.replay, self._appraisal.claims
        rank, cards = replay.deck.places[name][0], replay.deck.sets[name]
        if claims is None or not claims.open[0, rank]:
            return None
        if (
            holders
            and replay.rules.challenge
            and replay.rules.is_challenge(Claim(self._view.viewer, name, dict(holders)), replay.seats)
        ):
            return None
        likeliest = (claims.holders[0, rank, : len(cards)] + self._seat) % len(replay.players)
        named = likeliest if holders is None else np.array([replay.seats[holders[card]] for card in cards])
        holders = dict(zip(cards, replay.names(named.tolist()), strict=True))
        chance, each = chance_of_placing(self._view, holders, self._seed), np.arange(len(cards))
        worse = self._read[named, rank, each].prod() / max(self._read[likeliest, rank, each].prod(), 1e-12)
        right = claims.right * worse * set(named).issubset(replay.side_of(self._seat))
        lost = (claims.value(replay.rules) - claims._replace(right=right).value(replay.rules))[0, rank]
        read = float(tempered(right[0, rank], np.array(chance)))
        return Move(
            event="claim",
            player=replay.players[self._seat],
            set=name,
            holders=holders,
            text=sentence(Claim(replay.players[self._seat], name, holders), replay.game),
            chance=chance,
            read=read,
            loss=self._loss(len(self._asks) + rank) + max(float(lost), 0.0),
            why=self._reasons.for_claim(name, holders, chance, read, can_ask=bool(self._asks)),
            fitted=self._fitted,
        )

    def _move(self, index: int) -> Move:
        replay = self._view.replay
        if index >= len(self._asks):
            claim = self.on_claim(replay.deck.ranks[index - len(self._asks)])
            assert claim is not None
            return claim
        ask = self._asks[index]
        player, target, wanted = ask.player, ask.target, ask.wanted
        assert player and target and wanted
        (rank, name), seat = replay.deck.places[wanted], replay.seats[target]
        chance, read = self._view.chance_at(seat, wanted), float(self._read[seat, rank, name or 0])
        return Move(
            event="ask",
            player=player,
            target=target,
            wanted=wanted,
            text=ask.text,
            chance=chance,
            read=read,
            loss=self._loss(index),
            why=self._reasons.for_ask(seat, wanted, read, self._risk(index), self._can_wait(index)),
            fitted=self._fitted,
        )

    def _loss(self, index: int) -> float:
        return float(self._worths[self._order[0]] - self._worths[index])

    def _can_wait(self, index: int) -> list[str]:
        """The sure cards of an ask's rank that are less urgent than it."""
        ranks, later = self._appraisal.asks.rank, self._worths[: len(self._asks)] < self._worths[index]
        waiting = (self._sure & later & (ranks == ranks[index])).nonzero()[0]
        return [] if self._view.replay.rules.bare_ranks else [self._asks[other].wanted or "" for other in waiting]

    def _risk(self, index: int) -> Risk | None:
        """Of the ranks that the side is known to hold, the one in which an ask falls furthest behind the best."""
        if self._loss(index) < _WORTH_EXPLAINING:
            return None
        rank = int(np.where(self._in_hand, self._playing_on - self._appraisal.of_asks[index], -np.inf).argmax())
        best = self._appraisal.asks.rank[self._appraisal.merits.argmax()]
        return Risk(rank, was_best=rank == best)
