"""What has happened at a table of dealt cards, told to one viewer, with the way that each card went."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from referee import events
from referee.english import called, does, opening, verb, whom
from referee.events import Cards, Event
from referee.family.outcome import DealResult, Purpose
from referee.family.replay import Replay, is_unseen
from referee.model.log import Entry
from referee.model.match_rules import MatchRules
from referee.model.narration import tell
from referee.model.records import player_of
from referee.model.values import Record
from referee.verdict.deal_words import losses_in
from referee.verdict.payments import paying
from referee.verdict.report import Report
from referee.verdict.words import is_right, who_scores

Spot = int | Literal["stock", "spare"]
"""A seat, counted from 0, or a pile."""
_MOST_TOLD = 60


class Passage(Record, frozen=True, rename={"source": "from"}):
    """Cards that go from one spot to another. One that the viewer did not see is null."""

    source: Spot
    to: Spot
    cards: Sequence[str | None]


class Happening(Record, frozen=True, omit_defaults=True):
    """A `move` in words, or what came of it. It `leads` if a player chose it, and the rest follow from the last such.

    Its `tone` is `loss` if it took cards from the viewer, `result` for that of a deal, and `news` for whatever else
    changes the score. In a claim, the `wrong` cards were not where they were said to be.
    """

    move: int
    text: str
    leads: bool = False
    tone: Literal["", "loss", "news", "result"] = ""
    passages: Sequence[Passage] = ()
    wrong: Cards = ()


class Recap(Record, frozen=True):
    """What has happened since a seat's last turn, the oldest first, and all that was `taken` from it meanwhile.

    It starts with that turn's last move, and runs on through the seat's present turn. For anyone else, it has the last
    move and what followed from it.
    """

    happenings: Sequence[Happening]
    taken: Sequence[Passage]


class Teller:
    """Tells the `entries`, as the `viewer` saw them. The `report` and the `replay` are public ones.

    `choices` are the kinds of move that players choose.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        viewer: str | None,
        report: Report,
        replay: Replay,
        choices: Collection[type[Event]],
    ) -> None:
        self._entries, self._viewer, self._choices = entries, viewer, choices
        self._report, self._replay, self._game = report, replay, replay.game

    def recap(self, *, on_turn: bool) -> Recap:
        happenings = [told for at in range(self._start(on_turn), len(self._entries)) for told in self._told(at)]
        own = self._game.seats.get(self._viewer or "")
        losses = [told for told in happenings if told.tone == "loss"]
        taken = [passage for told in losses for passage in told.passages if passage.source == own]
        return Recap(happenings[-_MOST_TOLD:], taken)

    def _start(self, on_turn: bool) -> int:
        """Where the recap starts. A claim may come at any time, and so is no turn."""
        chosen = [(at, event) for at, (event, _, _) in enumerate(self._entries) if type(event) in self._choices]
        if self._viewer is None:
            return chosen[-1][0] if chosen else 0
        while on_turn and chosen and player_of(chosen[-1][1]) == self._viewer:
            chosen.pop()
        turns = [at for at, event in chosen if is_made_by(event, self._viewer) and not isinstance(event, events.Claim)]
        return max(turns, default=0)

    def _told(self, at: int) -> Iterator[Happening]:
        event, move, line = self._entries[at]
        if isinstance(event, events.Round):
            yield from self._deal_that_ended(at)
        if not is_unseen(event):
            yield self._happening(at)
        for found in self._report.infractions:
            if found.proven_at == line:
                yield Happening(move, f"The referee: {found.accusation} {found.consequence}", tone="news")
        if at == len(self._entries) - 1 and self._report.finished:
            yield from self._deal_that_ended(at + 1)

    def _happening(self, at: int) -> Happening:
        event, move, line = self._entries[at]
        passages = list(self._passages(event, at))
        told = Happening(move, self._sentence(event), type(event) in self._choices, passages=passages)
        match event:
            case events.Ask(target=self._viewer) if event.got:
                return replace(told, tone="loss")
            case events.Reveal():  # With dealt cards, it goes without saying that the hand is whole.
                return replace(told, text=self._sentence(replace(event, partial=True)))
            case events.Book():
                return replace(told, tone="news")
            case events.Claim(claimant):
                took_mine = claimant != self._viewer and self._viewer in event.true_holders.values()
                tone = "loss" if took_mine else "news"
                return replace(told, text=self._claim(event), tone=tone, wrong=_misplaced(event))
            case events.Ruling():
                return replace(told, text=self._ruling(event, line), leads=True, tone="news")
            case events.PassCards(cards) if self._viewer in cards:
                return replace(told, text=self._passing(cards))
            case events.Barter(player):
                return replace(told, text=self._barter(event, self._left_of(player, at)))
        return told

    # Words

    def _name(self, player: str) -> str:
        return called(player, self._viewer)

    def _sentence(self, event: Event) -> str:
        return f"{tell(event, self._game.deck, self._viewer)}."

    def _claim(self, claim: events.Claim) -> str:
        """Which cards were wrong, if any, and who scores."""
        deck, said, claimant = self._game.deck, claim.holders or {}, self._name(claim.player or "")
        verdict = f"and {verb(claimant, 'is')} right"
        if not is_right(claim):
            slips = (
                f"{does(self._name(claim.true_holders[card]), 'was')} holding {deck.show(card)}, "
                f"not {whom(self._name(said[card]))}"
                for card in _misplaced(claim)
            )
            verdict = f"but {verb(claimant, 'is')} wrong: {'; '.join(slips)}"
        scores = who_scores(claim, self._report, self._game, self._name)
        return opening(f"{does(claimant, 'claims')} {claim.set}, {verdict}. {scores}")

    def _ruling(self, ruling: events.Ruling, line: int) -> str:
        """Why, and what is paid."""
        reason = ruling.reason.removesuffix(".")
        if ruling.decision == "waive":
            return opening(f"{does(self._name(ruling.player), 'is')} let off a fine: {reason}.")
        paid = [one for one in self._report.payments if (one.purpose, one.line) == (Purpose.RULING, line)]
        if not paid:
            return f"The referee: {reason}. That fine has since been lifted."
        payees = [self._name(payment.payee) for payment in paid]
        return f"The referee: {reason}. {opening(paying(self._name(ruling.player), paid[0].chips, payees))}."

    def _passing(self, cards: dict[str, str]) -> str:
        """The viewer sees just the card that goes and the one that comes."""
        viewer, show = self._viewer or "", self._game.deck.show
        ((giver, card),) = [(player, card) for player, card in cards.items() if player != viewer]
        you = self._name(viewer)
        gets = f"{verb(you, 'gets')} {show(card)} from {whom(giver)}"
        return opening(f"{does(you, 'passes')} {show(cards[viewer])}, and {gets}.")

    def _barter(self, barter: events.Barter, left: str) -> str:
        barters = f"{does(self._name(barter.player), 'barters')} with {whom(self._name(left))}"
        if not (barter.give and barter.take):
            return opening(f"{barters}.")
        give, take = (self._game.deck.show_all(_named(cards)) for cards in (barter.give, barter.take))
        return opening(f"{barters}: {give} for {take}.")

    def _deal_that_ended(self, before: int) -> Iterator[Happening]:
        """The result of the deal whose last entry comes just before this one."""
        earlier = self._entries[:before]
        start = max((line for event, _, line in earlier if isinstance(event, events.Round)), default=0)
        for number, deal in enumerate(self._report.deals, 1):
            if start < deal.line <= earlier[-1].line:
                yield Happening(earlier[-1].move, f"Deal {number}: {self._result(deal)}", tone="result")

    def _result(self, deal: DealResult) -> str:
        rules = self._game.rules
        if not (deal.losers and isinstance(rules, MatchRules)):
            return deal.explanation
        losses = ", and ".join(losses_in(deal, rules, self._viewer).values())
        return f"{opening(losses)}. {deal.explanation}"

    # Cards

    def _left_of(self, player: str, at: int) -> str:
        """The neighbour who was still in the game then."""
        in_play = self._replay.names(self._replay.seats_in_play(at))
        return in_play[(in_play.index(player) + 1) % len(in_play)]

    def _passages(self, event: Event, at: int) -> Iterator[Passage]:
        seats = self._game.seats
        match event:
            case events.Ask(player, target) if event.got:
                yield Passage(seats[target], seats[player], event.handed)
            case events.Draw(player, card):
                yield Passage("stock", seats[player], [card])
            case events.Claim(str(claimant)):
                for holder in dict.fromkeys(event.true_holders.values()):
                    cards = [card for card, held_by in event.true_holders.items() if held_by == holder]
                    yield Passage(seats[holder], seats[claimant], cards)
            case events.Swap(player, tuple(give), take):
                yield Passage(seats[player], "spare", give)
                yield Passage("spare", seats[player], take or [None] * len(give))
            case events.Take(player, card):
                yield Passage("spare", seats[player], [card])
            case events.Discard(player, card):
                yield Passage(seats[player], "spare", [card])
            case events.Buy(player, give, take):
                yield Passage("stock", seats[player], _named(take) or [None])
                yield Passage(seats[player], "stock", _named(give) or [None])
            case events.Barter(player, give, take):
                left = seats[self._left_of(player, at)]
                yield Passage(seats[player], left, _named(give) or [None])
                yield Passage(left, seats[player], _named(take) or [None])
            case events.PassCards(passed):
                for player in self._replay.names(self._replay.seats_in_play(at)):
                    yield Passage(seats[player], seats[self._left_of(player, at)], [passed.get(player)])


def is_made_by(event: Event, player: str) -> bool:
    """Everyone makes a pass of the cards."""
    return player in event.cards if isinstance(event, events.PassCards) else player_of(event) == player


def _named(cards: str | Cards | None) -> Cards:
    return (cards,) if isinstance(cards, str) else cards or ()


def _misplaced(claim: events.Claim) -> Cards:
    return tuple(card for card, holder in (claim.holders or {}).items() if claim.true_holders[card] != holder)
