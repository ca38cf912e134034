"""The coach's judgement of one position: the moves with their losses and reasons, and afterwards the luck of one."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from referee.asking.coach.coach import Coach
from referee.asking.lessons.grounds import FAR_LIKELIER, TIE, Grounds, Option
from referee.asking.lessons.known import chance_of_placing, known_from
from referee.asking.lessons.reasons import Reasons
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.position import Position
from referee.engine.arrays import Floats
from referee.events import Ask, Claim
from referee.family.advice import NO_DIFFERENCE, deed, in_full
from referee.family.lesson import Move
from referee.family.offers import ask_move
from referee.formats.typed_writer import sentence

_SCORED = {"won": 1.0, "cancelled": 0.5, "lost": 0.0}
"""As in the appraisal, a set that nobody scores counts a half."""


class Better(NamedTuple):
    """What to have done instead, as `ask Ben for A♠`, and a clause that says why; perhaps also more `briefly`."""

    deed: str
    because: str
    briefly: str | None = None


class Counsel:
    """`view` is the mover's own, and `public` is the same moment as the table sees it. Later play changes nothing.

    `table` gives the public's knowledge of that moment. Only the reasons need it.
    A move's *index* is its place among the lawful asks, which are followed by a claim of each set.
    """

    def __init__(
        self, coach: Coach, public: Position, view: AskingKnowledge, table: Callable[[], AskingKnowledge], seed: int
    ) -> None:
        known, replay = known_from(view), view.replay
        assert known.seat is not None and known.held is not None
        self._coach, self._view, self._seat, self._seed, self.fitted = coach, view, known.seat, seed, coach.fitted
        self._asks = replay.asks_open(known.seat, view.hand(known.seat))
        self._appraisal, of_asks, of_claims, self._values = coach.weigh(public, known, self._asks)
        self._worths = np.concatenate((of_asks, of_claims))
        self._playing_on: Floats = self._appraisal.playing_on()[0]
        self._read = coach.as_shown(np.roll(self._appraisal.has[0], known.seat, 0), known.odds)
        signs = coach.signs(public)
        self.grounds = Grounds(view, table, self._read, known.held, signs and signs.copy(), fitted=self.fitted)
        self._reasons = Reasons(self.grounds)

    @property
    def expected(self) -> float | None:
        """The books that the mover's side can expect to end with."""
        replay = self._view.replay
        made = sum(len(replay.outcome.books[mate]) for mate in replay.side_of(self._seat))
        return made + float(self._playing_on.sum()) if self.fitted else None

    # The moves

    @cached_property
    def moves(self) -> list[Move]:
        """Every lawful ask, and the likeliest claim of each set, best first."""
        return list(map(self._move, self._order))

    @cached_property
    def best(self) -> Move | None:
        return self._move(self._order[0]) if self._order else None

    @cached_property
    def options(self) -> dict[int, Option]:
        """The asks by index, best first."""
        seats = self._view.replay.seats
        asks = ((index, self._asks[index]) for index in self._order if index < len(self._asks))
        return {
            index: self.grounds.option(seats[ask.target or ""], ask.wanted or "", self._loss(index))
            for index, ask in asks
        }

    def on_ask(self, target: str, wanted: str) -> Move | None:
        """None if the ask is not lawful."""
        index = self._index_of(target, wanted)
        return None if index is None else self._move(index)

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
        loss = self._loss(len(self._asks) + rank) + max(float(lost), 0.0)
        move = Move(
            event="claim",
            player=replay.players[self._seat],
            set=name,
            holders=holders,
            text=sentence(Claim(replay.players[self._seat], name, holders), replay.game),
            chance=chance,
            read=float(self._coach.as_shown(right[0, rank], np.array(chance))),
            loss=loss,
            why=self._reasons.for_claim(name, holders, chance, best=loss < TIE, can_ask=bool(self._asks)),
            fitted=self.fitted,
        )
        return in_full(move, replay.game)

    def rival_of(self, index: int) -> Option | None:
        """The next best to an ask: the best of the next rank; or if there is none, the next ask that is any worse."""
        option, order = self.options[index], list(self.options)
        place = order.index(index)
        ranks_so_far = {self.options[earlier].rank for earlier in order[: place + 1]}
        later = [self.options[other] for other in order[place + 1 :]]
        next_rank = next((other for other in later if other.rank not in ranks_so_far), None)
        return next_rank or next((other for other in later if other.loss > option.loss + TIE), None)

    def better_than(self, made: Move) -> Better | None:
        """The best move, and why it beats this one."""
        best, game = self.best, self._view.game
        if best is None or not made.loss:
            return None
        made_ask = self._index_of(made.target, made.wanted)
        # A sure claim keeps the turn and costs nothing to put off. So an ask that lost beside it, lost to another ask.
        if made_ask is not None and (best.set is None or best.chance == 1):
            index = next((index for index, option in self.options.items() if option.rank != best.set), made_ask)
            if self.options[index].loss < made.loss:
                pair = self.options[index], self.options[made_ask]
                return Better(deed(self._asks[index], game), self._reasons.because(*pair), self._reasons.briefly(*pair))
        if best.set is None:
            return Better(deed(best, game), f"your claim {'was only a guess' if made.chance else 'could not be right'}")
        if best.chance == 1:
            return Better(deed(best, game), "you know who has every card")
        if best.set == made.set:
            return Better(f"{deed(best, game)} another way", "other places for its cards were more likely")
        return Better(deed(best, game), self._reasons.why_guess(can_ask=bool(self._asks)))

    @cached_property
    def _order(self) -> list[int]:
        return [int(index) for index in np.argsort(-self._worths, kind="stable") if self._worths[index] > -np.inf]

    def _index_of(self, target: str | None, wanted: str | None) -> int | None:
        ask = ask_move(self._view.replay.players[self._seat], target or "", wanted or "")
        return self._asks.index(ask) if ask in self._asks else None

    def _move(self, index: int) -> Move:
        replay = self._view.replay
        if index >= len(self._asks):
            claim = self.on_claim(replay.deck.ranks[index - len(self._asks)])
            assert claim is not None
            return claim
        ask, option = self._asks[index], self.options[index]
        move = Move(
            event="ask",
            player=replay.players[self._seat],
            target=ask.target,
            wanted=ask.wanted,
            text=ask.text,
            chance=option.chance,
            read=option.read,
            loss=option.loss,
            why=self._why(index),
            fitted=self.fitted,
        )
        return in_full(move, replay.game)

    def _why(self, index: int) -> str:
        """An ask that is about as good as the best is praised, unless its place needs explaining."""
        option, best = self.options[index], next(iter(self.options.values()))
        if option is best:
            return self._reasons.in_favour(option, self.rival_of(index))
        out_of_place = option.read >= best.read + FAR_LIKELIER or option.chance == 0
        if option.loss - best.loss < NO_DIFFERENCE and not out_of_place and (rival := self.rival_of(index)):
            return self._reasons.in_favour(option, rival)
        return self._reasons.against(option, best)

    def _loss(self, index: int) -> float:
        return float(self._worths[self._order[0]] - self._worths[index])

    # The reckoning, which there is only where the coach was fitted

    def stakes_of_ask(self, target: str, wanted: str) -> dict[str, float] | None:
        """The ask's loss, shared among the ranks whose books it puts at risk. None if it is not lawful."""
        index = self._index_of(target, wanted)
        return None if index is None else self._shared(self._loss(index), self._appraisal.of_asks[index])

    def stakes_of_claim(self, claim: Move) -> dict[str, float]:
        return self._shared(claim.loss, self._after_claim(claim))

    def luck_of_ask(self, ask: Ask, drawn: str | None) -> float | None:
        """`drawn` is the card that a miss drew, if it is known."""
        index = self._index_of(ask.target, ask.wanted)
        if index is None or self._values is None:
            return None
        luck, places = self._coach.luck(self._values, index), self._view.game.deck.places
        of_answer = luck.of_answer(len(ask.handed), self.options[index].chance)
        return of_answer if drawn is None else of_answer + luck.of_draw(places[drawn][0])

    def luck_of_claim(self, move: Move, claim: Claim) -> float:
        """What it scored, less what it was expected to."""
        replay = self._view.replay
        scored = _SCORED[replay.rules.result_of(claim, replay.seats)]
        return scored - float(self._after_claim(move)[replay.deck.places[claim.set][0]])

    def _after_claim(self, claim: Move) -> Floats:
        """By set, the chance of scoring it."""
        claims, replay = self._appraisal.claims, self._view.replay
        assert claims is not None and claim.set
        rank, chances = replay.deck.places[claim.set][0], self._playing_on.copy()
        right = np.full_like(claims.right, claim.read)
        as_named = claims._replace(right=right, in_team=np.maximum(claims.in_team, right))
        chances[rank] = as_named.value(replay.rules)[0, rank]
        return chances

    def _shared(self, loss: float, chances: Floats) -> dict[str, float]:
        """`chances` are those of each rank's book after some move. It loses in each where it falls short of the best.

        What that leaves unexplained belongs to the best move's own rank: it is a run, or a claim, that was passed over.
        """
        if loss < TIE:
            return {}
        best, ranks = self._order[0], self._view.game.deck.ranks
        gaps = np.maximum(self._playing_on - chances, 0)
        own_rank = self._appraisal.asks.rank[best] if best < len(self._asks) else best - len(self._asks)
        gaps[own_rank] += max(loss - gaps.sum(), 0)
        return {rank: float(share) for rank, share in zip(ranks, gaps * loss / gaps.sum(), strict=True) if share}
