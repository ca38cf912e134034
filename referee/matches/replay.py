"""What the exchange and the passing games share: a match of deals, with players dropping out."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

from referee.english import capitalised, does, listed, opening, whom, whose
from referee.events import Call, Cards, Deal, End, Event, Hand, Outcome, Reveal, Round
from referee.family.offers import OpenMove, move_for
from referee.family.outcome import DealResult, Ending, Scoresheet, ShownHand, Stake
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, Sight
from referee.matches.encoding import Oracle
from referee.matches.losing import why_lost
from referee.matches.scene import Faces, Scene, Test, Tokens
from referee.model.log import Entry, Log
from referee.model.match_rules import MatchRules
from referee.model.shapes import Shape


class Lineup(NamedTuple):
    """Who is in a deal, and what each has lost before it. Unless `sure`, someone else may have dropped out."""

    seats: Sequence[int]
    lost: list[int] | None
    counts: bool = True
    sure: bool = True


class Score(NamedTuple):
    """How one deal came out. `losers` each lose so many `lives`, or take as many letters; but `doubled` loses two."""

    explanation: str
    winners: Sequence[int] = ()
    losers: Sequence[int] = ()
    stakes: Sequence[Stake] = ()
    lives: int = 1
    doubled: int | None = None
    hands: tuple[ShownHand, ...] = ()
    tie_break: str = ""

    @property
    def losses(self) -> dict[int, int]:
        return {seat: 2 if seat == self.doubled else self.lives for seat in self.losers}

    def added_to(self, lost: Sequence[int]) -> list[int]:
        """What each seat has lost after this deal, given what it had before."""
        return [number + self.losses.get(seat, 0) for seat, number in enumerate(lost)]

    def agrees_with(self, other: Self) -> bool:
        """Where one of them names no winner, the losses decide."""
        same_winners = set(self.winners) == set(other.winners) or not (self.winners and other.winners)
        return same_winners and self.losses == other.losses and list(self.stakes) == list(other.stakes)


class Unscored(NamedTuple):
    """Play is over, and the deal waits for the hands of these seats; or, with none, for the last signals."""

    hands: Sequence[int] = ()

    def why(self, players: Sequence[str]) -> str:
        names = listed(whose(players[seat]) for seat in self.hands)
        hands = f"{names} hand{' is' if len(self.hands) == 1 else 's are'} not known"
        return hands if self.hands else "it does not show who was last to signal"


class MatchReplay(Replay):
    """A deal's score can change as hands are shown, so it is worked out afresh until the next deal begins.

    So that `copy` stays cheap, a subclass keeps its state in values that it replaces and never changes.
    """

    rules: MatchRules
    said: tuple[Score, int] | None
    """What an `outcome` says of the deal in hand, and its line."""
    _undivided: tuple[int, ...] = ()
    """The lines that begin a deal after an outcome, with no `round` between."""

    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        assert isinstance(self.game.rules, MatchRules)
        self.log, self.rules, self.oracle = log, self.game.rules, Oracle()
        self.scenes: list[Scene] = []
        self.lineups: list[Lineup] = []
        # A limited sight may not see why someone lost a deal, but the table saw that he did.
        self._lineups_seen = [] if sight.everything else self.afresh(EVERYTHING).apply_all(log.entries).lineups
        everyone = range(len(self.players))
        self._begin(Lineup(everyone, None if self.rules.losses_allowed is None else [0] * len(everyone)))

    def afresh(self, sight: Sight) -> Self:
        return type(self)(self.log, sight)

    def copy(self) -> Self:
        twin = super().copy()
        twin.scene, twin.lineups, twin.oracle = self.scene.copy(), list(self.lineups), Oracle()
        twin.scenes = [*self.scenes[:-1], twin.scene]
        return twin

    def apply(self, entry: Entry) -> None:
        """Once it is not known who is in, nothing can be judged: not even whom a card is passed to."""
        if self.outcome.whole:
            super().apply(entry)
        else:
            self.pass_over(entry)

    def assumptions(self) -> list[str]:
        if not self._undivided:
            return []
        lines = capitalised(self.numbering.some_names(self._undivided))
        return [f'{lines}: an outcome ends its deal, so "next deal" is taken to come before this one.']

    def why_not_counted(self) -> str:
        example = "Cat loses" if self.rules.needs_losers else "Ann wins"
        return f'this game is always scored deal by deal. Decide each with a line like "{example}"'

    def seats_in_play(self, at: int) -> Sequence[int]:
        return self.lineups[sum(scene.at < at for scene in self.scenes) - 1].seats

    def left_of(self, seat: int, among: Sequence[int] = ()) -> int:
        return min(among or self.in_play, key=lambda other: (other <= seat, other))

    def side_of(self, seat: int) -> list[int]:
        return self.rules.side_of(seat, len(self.players))

    def opponents_of(self, seat: int) -> list[int]:
        return [other for other in self.in_play if other not in self.side_of(seat)]

    def sees_passed_card(self, sight: Sight, giver: str) -> bool:
        return sight.sees(self.seats[giver]) or sight.sees(self.left_of(self.seats[giver]))

    def calls_of(self, seat: int) -> list[Call]:
        rules, player, rivals = self.rules, self.players[seat], self.names(self.opponents_of(seat))
        named = {call: rivals for call in rules.calls if rules.must_name_opponent(call, len(self.players))}
        return [Call(player, call, against) for call in rules.calls for against in named.get(call, [None])]

    @abstractmethod
    def start_deal(self) -> None:
        """Set up for a deal, once the hands are dealt."""

    @abstractmethod
    def open_moves(self) -> Iterator[tuple[Event, Test | None]]:
        """The moves to which nobody at the table could object, each with any test of the mover's own hand."""

    @abstractmethod
    def score_of_play(self) -> Score | Unscored | None:
        """The score that the hands, calls and signals give the deal, or None while play goes on."""

    @abstractmethod
    def end_play(self) -> None:
        """Nobody moves again in this deal."""

    @abstractmethod
    def rules_out(self, said: Score) -> bool:
        """Whether hands that are too few to score the deal are enough to show that it did not come out so."""

    def stakes_for(self, winners: Sequence[int], losers: Sequence[int]) -> Sequence[Stake]:
        """The chips that a deal moves, once its play has ended."""
        return ()

    def with_knockers_loss(self, score: Score) -> Score:
        """The same score, unless a knocker who is among its losers always loses more."""
        return score

    def objection_to(self, said: Score) -> str | None:
        """A remark, if an outcome takes other lives than the rules would. It still stands."""
        return None

    def unless_all_go_out(self, score: Score) -> Score:
        if self.outcome.lost and not self._still_in(score.added_to(self.outcome.lost)):
            return Score("All would go out together, so nobody loses a life.", hands=score.hands)
        return score

    def score(self) -> Score | Unscored | None:
        """The score of the deal in hand: that of its play, and failing that, the one that an `outcome` gives it."""
        played = self.score_of_play()
        if self.said is None or isinstance(played, Score):
            return played
        return (played or Unscored(self.in_play)) if self.rules_out(self.said[0]) else self.said[0]

    def lawful_moves(self) -> list[OpenMove]:
        if self.stopped or not self.outcome.whole:
            return []
        next_deal = [Round()] if self.score() is not None and self.standing().ending is not Ending.OTHERS_OUT else []
        return [move_for(event, self.game) for event in (*next_deal, *self.lawful_in_this_deal())]

    def lawful_in_this_deal(self) -> list[Event]:
        @cache
        def fails(test: Test) -> bool:
            (scene := self.scene.copy()).test(test)
            return Oracle().is_offence(scene, test)

        return [move for move, test in self.open_moves() if not (test and fails(test))]

    # Outcomes

    def _on_outcome(self, outcome: Outcome) -> None:
        if self.said:
            self._start_next_deal_unasked()
        elif self.stopped:
            self.note("the match is already over, so this outcome does not count.")
        if self.stopped or not self.outcome.whole:
            return
        winners, losers = self._sides(outcome.winners or ()), self._sides(outcome.losers or ())
        for seat in sorted({*winners, *losers} - set(self.in_play)):
            self.outcome.refute(self.at, f"By then {does(self.players[seat], 'is')} out of the match.")
        self.end_play()
        score = self._as_said(winners, losers, outcome.lives)
        if doubt := self.objection_to(score):
            self.note(doubt)
        why = why_lost(outcome, self.names(self.in_play), self.rules)
        if why and (score.losers or score.stakes):
            score = score._replace(explanation=why)
        self.said = score, self.line

    def _start_next_deal_unasked(self) -> None:
        self._undivided += (self.line,)
        self._on_round(Round())

    def _sides(self, players: Sequence[str]) -> list[int]:
        seats = sorted({mate for player in players for mate in self.side_of(self.seats[player])})
        if len(seats) > len(players):
            self.note(f"partners win and lose together, so this counts for {listed(map(whom, self.names(seats)))}.")
        return seats

    def _as_said(self, winners: list[int], losers: list[int], number: int | None) -> Score:
        """A `number` of lives that the outcome gives stands for all its losers, a knocker included."""
        lives = number or 1
        lost, others = self.outcome.lost, [seat for seat in self.in_play if seat not in losers]
        if not (lost or winners) and len(others) == 1:
            winners = others
        clauses = [does(self.names(winners), "wins")] if winners else []
        if losers:
            clauses.append(self.rules.loss_of(self.names(losers), lives))
        stakes = self.stakes_for(winners, losers)
        score = Score(f"{', and '.join(clauses)}.", winners, losers if lost else (), stakes, lives)
        return self.unless_all_go_out(self.with_knockers_loss(score) if number is None else score)

    # From deal to deal

    def _begin(self, lineup: Lineup) -> None:
        self.lineups.append(lineup)
        self.outcome.lost, self.outcome.whole, self.stopped = lineup.lost, lineup.sure, not lineup.counts
        ranks = self.deck.ranks[: len(lineup.seats)] if self.rules.rank_each else self.deck.ranks
        cards = [card for rank in ranks for card in self.deck.sets[rank]]
        self.in_play, self.scene = lineup.seats, Scene(self.at, cards, lineup.seats, self.rules.hand_size)
        self.scenes.append(self.scene)
        self.said = None
        self.start_deal()

    def _on_round(self, event: Round) -> None:
        self._close_deal()
        number = len(self.scenes)
        lineup = self._lineups_seen[number] if number < len(self._lineups_seen) else self._next_lineup()
        if lineup.counts:
            self.outcome.ending, self.outcome.winners, self.ended_at = None, [], None
            self.dealer = self.seats[event.dealer] if event.dealer else self.left_of(self.dealer, lineup.seats)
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
        seats, unscored = self._still_in(lost), len(self.scenes) - len(self.outcome.deals)
        may_be_out = (
            lost
            and allowed is not None
            and any(lost[seat] + unscored * self.rules.most_lost > allowed for seat in seats)
        )
        # Where the first to lose ends the match, a next deal shows that nobody has.
        return Lineup(seats, lost, sure=not may_be_out or self._is_over(seats[1:]))

    def _on_end(self, event: End) -> None:
        self._close_deal()
        super()._on_end(event)
        self.stopped = True

    def _close_deal(self) -> None:
        self.outcome = self.standing()
        self.stopped = self.stopped or self.outcome.ending is Ending.OTHERS_OUT

    def standing(self) -> Scoresheet:
        if self.stopped or (score := self.score()) is None:
            return self.outcome
        outcome, line = self.outcome.copy(), self.entries[-1 if self.ended_at is None else self.ended_at].line
        if self.said and (isinstance(score, Unscored) or not score.agrees_with(self.said[0])):
            outcome.notes.append(
                f"{self.numbering.label(self.said[1])}: this outcome disagrees with what was shown, which stands."
            )
        if isinstance(score, Unscored):
            outcome.notes.append(
                f"The deal that ends at {self.numbering.name(line)} is not scored: {score.why(self.players)}."
            )
            return outcome
        winners, losers = tuple(self.names(score.winners)), tuple(self.names(score.losers))
        lost = {self.players[seat]: lives for seat, lives in score.losses.items()}
        most = max(lost.values(), default=score.lives)
        why = opening(score.explanation)
        outcome.deals.append(DealResult(line, winners, losers, why, most, lost, score.hands, score.tie_break))
        outcome.stakes += score.stakes
        if outcome.lost is None:
            outcome.ending = Ending.DEAL_SCORED
            if score.winners or len(outcome.deals) > 1:
                outcome.winners = self.leaders(self.in_play, outcome)
            return outcome
        outcome.lost = score.added_to(outcome.lost)
        if self._is_over(still_in := self._still_in(outcome.lost)):
            outcome.ending, outcome.winners = Ending.OTHERS_OUT, still_in
        return outcome

    def _is_over(self, still_in: Sequence[int]) -> bool:
        return len(still_in) < len(self.players) if self.rules.partners else len(still_in) == 1

    def _still_in(self, lost: list[int] | None) -> list[int]:
        allowed = self.rules.losses_allowed
        return [seat for seat in self.in_play if lost is None or allowed is None or lost[seat] <= allowed]

    def leaders(self, seats: Sequence[int], outcome: Scoresheet | None = None) -> list[int]:
        """With lives or letters, who has lost fewest. Otherwise who has won most: chips, over several deals
        played for them, or else deals."""
        outcome = outcome or self.outcome
        merit = Counter(self.seats[player] for deal in outcome.deals for player in deal.winners)
        if outcome.lost is not None:
            merit = Counter({seat: -lost for seat, lost in enumerate(outcome.lost)})
        elif len(outcome.deals) > 1 and outcome.stakes:
            merit.clear()
            for stake in outcome.stakes:
                merit.update({stake.payee: stake.chips * len(stake.payers)} | dict.fromkeys(stake.payers, -stake.chips))
        best = max(merit[seat] for seat in seats)
        return [seat for seat in seats if merit[seat] == best]

    # Hands

    def _on_deal(self, deal: Deal) -> None:
        seat = self.seats[deal.player]
        size = self.rules.hand_size if seat in self.in_play else 0
        self.check_cards(deal.cards, f"The deal gives {whom(deal.player)}", size)
        self.scene.show(self.at, seat, deal.cards, as_dealt=True)

    def _on_hand(self, event: Hand | Reveal) -> None:
        seat = self.seats[event.player]
        size = len(self.scene.places[seat])
        in_part = isinstance(event, Reveal) and event.partial and len(event.cards) <= size
        self.check_cards(event.cards, f"By then {does(event.player, 'has')}", None if in_part else size)
        self.scene.show(self.at, seat, event.cards)

    _on_reveal = _on_hand

    def check_cards(self, cards: Cards, whose: str = "", size: int | None = None) -> None:
        super().check_cards(cards, whose, size)
        if strays := [card for card in cards if card not in self.scene.cards]:
            ranks = listed(dict.fromkeys(map(self.deck.rank_of, self.scene.cards)))
            self.outcome.refute(self.at, f"{self.deck.show(strays[0])} is not in this deal, whose ranks are {ranks}.")

    def holds(self, seat: int, shape: Shape | None) -> bool:
        """Whether the cards that the seat is known to hold now have the shape."""
        return shape is not None and self.scene.has(self.scene.known(seat), shape) is True

    def cards_of(self, hand: Faces) -> list[str] | None:
        """The cards, if all are known and they make a proper hand."""
        cards = [card for card in hand if card]
        return cards if len(cards) == len(hand) == len(set(cards)) == self.rules.hand_size else None

    def worked_out(self, hand: Tokens, at: int, seat: int) -> Faces:
        """A hand that was remembered at an event, with any cards named that only the solver can work out."""
        faces = self.scene.faces(hand)
        return (self.scene.blurred and not self.cards_of(faces) and self.oracle.hand(self.scene, at, seat)) or faces
