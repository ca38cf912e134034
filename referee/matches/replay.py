"""What the exchange and the passing games share: a match of deals, with players dropping out."""

from __future__ import annotations

from abc import abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from referee.english import listed
from referee.events import Cards, Deal, End, Hand, Reveal, Round
from referee.family.outcome import DealResult, Outcome, Payment
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, Sight
from referee.matches.scene import Scene, Test, Token
from referee.model.log import Entry, Log
from referee.model.match_rules import HandRules


class Oracle(Protocol):
    """Settles what the tokens of a blurred scene leave open."""

    def is_offence(self, scene: Scene, test: Test) -> bool:
        """Whether the test fails in every world."""

    def hand(self, scene: Scene, at: int, seat: int) -> list[str] | None:
        """The seat's hand after an event, if it is the same in every world."""


class Lineup(NamedTuple):
    """Who is in a deal, and what each has lost before it. Unless `sure`, someone else may have dropped out."""

    seats: Sequence[int]
    lost: list[int] | None
    counts: bool = True
    sure: bool = True


class Score(NamedTuple):
    """How one deal came out. `losers` each lose a life, or take a letter."""

    explanation: str
    winners: Sequence[int] = ()
    losers: Sequence[int] = ()
    payments: Sequence[Payment] = ()


class MatchReplay(Replay):
    """A deal's score can change as hands are shown, so it is worked out afresh until the next deal begins.

    A replay with a limited sight may not see who lost a deal, though the table did. It is told by `lineups`.
    """

    rules: HandRules

    def __init__(self, log: Log, oracle: Oracle, sight: Sight = EVERYTHING, lineups: Sequence[Lineup] = ()) -> None:
        super().__init__(log)
        assert isinstance(self.game.rules, HandRules)
        self.rules = self.game.rules
        self.sight, self.oracle, self._given_lineups = sight, oracle, lineups
        self.scenes: list[Scene] = []
        self.lineups: list[Lineup] = []
        everyone = range(len(self.players))
        self._begin(Lineup(everyone, None if self.rules.losses_allowed is None else [0] * len(everyone)))

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def in_play(self) -> Sequence[int]:
        return self.lineups[-1].seats

    def apply(self, entry: Entry) -> None:
        """Once it is not known who is in, nothing can be judged: not even whom a card is passed to."""
        if self.outcome.whole:
            super().apply(entry)
        else:
            self.pass_over(entry)

    def seats_in_play(self, at: int) -> Sequence[int]:
        return self.lineups[bisect_left(self.scenes, at, key=lambda scene: scene.at) - 1].seats

    def left_of(self, seat: int) -> int:
        return next((other for other in self.in_play if other > seat), self.in_play[0])

    def cards_in_play(self) -> Sequence[str]:
        return self.deck.cards

    @abstractmethod
    def start_deal(self) -> None:
        """Set up for a deal, once the hands are dealt."""

    @abstractmethod
    def score(self) -> Score | str | None:
        """The score of the deal in hand; what it waits for, if play is over; or None."""

    def shown_to_all(self, seat: int) -> None:
        """A player has shown a whole hand."""

    def _begin(self, lineup: Lineup) -> None:
        self.lineups.append(lineup)
        self.outcome.lost, self.outcome.whole, self.stopped = lineup.lost, lineup.sure, not lineup.counts
        self.scenes.append(Scene(self.at, self.cards_in_play(), lineup.seats, self.rules.hand_size))
        self.start_deal()

    def _on_round(self, event: Round) -> None:
        self._close_deal()
        number = len(self.scenes)
        lineup = self._given_lineups[number] if number < len(self._given_lineups) else self._next_lineup()
        if lineup.counts:
            self.outcome.finished, self.outcome.winners, self.ended_at = False, [], None
            next_dealer = next((seat for seat in lineup.seats if seat > self.dealer), lineup.seats[0])
            self.dealer = self.seats[event.dealer] if event.dealer else next_dealer
        else:
            self.ended_at = self.at if self.ended_at is None else self.ended_at
            self.note("the match is already over, so this deal does not count.")
        if not lineup.sure:
            self.note(
                "an earlier deal could not be scored, and its loser may be out, so nothing from here on is judged. "
                "Add the hands or signals that decided it."
            )
        self._begin(lineup)

    def _next_lineup(self) -> Lineup:
        lost, allowed = self.outcome.lost, self.rules.losses_allowed
        if self.stopped:
            return Lineup(range(len(self.players)), lost, counts=False)
        seats, unscored = self._still_in(self.outcome), len(self.scenes) - len(self.outcome.deals)
        may_be_out = lost and allowed is not None and any(lost[seat] + unscored > allowed for seat in seats)
        # Where the first to lose ends the match, a next deal shows that nobody has.
        return Lineup(seats, lost, sure=not may_be_out or self.is_over(seats[1:]))

    def _on_end(self, event: End) -> None:
        self._close_deal()
        super()._on_end(event)
        self.stopped = True

    def _close_deal(self) -> None:
        self.outcome = self.standing()
        self.stopped = self.stopped or (self.outcome.finished and self.outcome.lost is not None)

    def standing(self) -> Outcome:
        score, outcome = None if self.stopped else self.score(), self.outcome
        if score is None:
            return outcome
        line = self.entries[-1 if self.ended_at is None else self.ended_at].line
        if isinstance(score, str):
            return replace(
                outcome, notes=[*outcome.notes, f"The deal that ends at line {line} is not scored: {score}."]
            )
        winners, losers = (tuple(self.players[seat] for seat in seats) for seats in (score.winners, score.losers))
        outcome = replace(
            outcome,
            payments=[*outcome.payments, *score.payments],
            deals=[*outcome.deals, DealResult(line, winners, losers, score.explanation)],
        )
        if outcome.lost is None:
            return replace(outcome, finished=True, winners=self._leaders(outcome, self.in_play))
        outcome.lost = [lost + (seat in score.losers) for seat, lost in enumerate(outcome.lost)]
        if self.is_over(still_in := self._still_in(outcome)):
            outcome.finished, outcome.winners = True, still_in
        return outcome

    def is_over(self, still_in: Sequence[int]) -> bool:
        return len(still_in) == 1

    def _still_in(self, outcome: Outcome) -> list[int]:
        lost, allowed = outcome.lost, self.rules.losses_allowed
        return [seat for seat in self.in_play if lost is None or allowed is None or lost[seat] <= allowed]

    def leaders(self, seats: Sequence[int]) -> list[int]:
        return self._leaders(self.outcome, seats)

    def _leaders(self, outcome: Outcome, seats: Sequence[int]) -> list[int]:
        """With lives or letters, who has lost fewest. Otherwise who has won most: chips, over several deals
        played for them, or else deals."""
        merit = Counter(player for deal in outcome.deals for player in deal.winners)
        if outcome.lost is not None:
            merit = Counter({player: -lost for player, lost in zip(self.players, outcome.lost, strict=True)})
        elif len(outcome.deals) > 1 and outcome.payments:
            merit.clear()
            for payment in outcome.payments:
                merit.update({payment.payee: payment.chips, payment.payer: -payment.chips})
        best = max(merit[self.players[seat]] for seat in seats)
        return [seat for seat in seats if merit[self.players[seat]] == best]

    # Hands

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        if self.sight.sees(seat):
            size = self.rules.hand_size if seat in self.in_play else 0
            self.check_cards(deal.cards, f"The deal gives {deal.player}", size)
            self.scene.show(self.at, seat, deal.cards, as_dealt=True)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat = self.seats[event.player]
        size, public = len(self.scene.hand(seat)), isinstance(event, Reveal)
        if public or self.sight.sees(seat):
            whole = not getattr(event, "partial", False) or len(event.cards) > size
            self.check_cards(event.cards, f"By then {event.player} has", size if whole else None)
            self.scene.show(self.at, seat, event.cards)
        if public and len(event.cards) == size and self.ended_at is None:
            self.shown_to_all(seat)

    _on_reveal = _on_hand

    def check_cards(self, cards: Cards, whose: str = "", size: int | None = None) -> None:
        super().check_cards(cards, whose, size)
        if strays := [card for card in cards if card not in self.scene.cards]:
            ranks = listed(dict.fromkeys(map(self.deck.rank_of, self.scene.cards)))
            self.outcome.refute(self.at, f"{self.deck.show(strays[0])} is not in this deal, whose ranks are {ranks}.")

    def cards_of(self, hand: Sequence[Token]) -> list[str] | None:
        """The cards, if all are known and they make a proper hand."""
        cards = [token.card for token in hand if token.card]
        return cards if len(cards) == len(hand) == len(set(cards)) == self.rules.hand_size else None

    def worked_out(self, hand: list[Token], at: int, seat: int) -> list[Token]:
        """A hand that was remembered at an event, with any cards named that only the solver can work out."""
        if self.scene.blurred and not self.cards_of(hand) and (cards := self.oracle.hand(self.scene, at, seat)):
            return [Token(card) for card in cards]
        return hand

    def waiting_for(self, seats: Sequence[int]) -> str:
        names = listed(f"{self.players[seat]}'s" for seat in seats)
        return f"{names} hand{' is' if len(seats) == 1 else 's are'} not known"
