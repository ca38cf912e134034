"""The rules of the exchange and the passing games."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec.structs import replace

from referee import events
from referee.english import does, listed, opening, whose
from referee.errors import LogError
from referee.events import COMMON_EVENTS, CallName, Chips, Event, name_of
from referee.model.cards import STANDARD, Deck
from referee.model.offence_kinds import OffenceKind
from referee.model.rules import Rules, check_named_once
from referee.model.shapes import FOUR_OF_A_KIND, Shape
from referee.user_text import quoted

_Few = Annotated[int, msgspec.Meta(ge=1, le=100)]
_TRADES: dict[str, set[type[Event]]] = {
    "none": {events.Buy, events.Barter},
    "pile": {events.Spare, events.Draw, events.Take, events.Discard},
}


class MatchRules(Rules, frozen=True, kw_only=True):
    """What the exchange and the passing games share."""

    hand_size: int = 3
    options: tuple[str, ...] = ()
    """The house rules that this game has, besides `penalty` and `stake_each`."""
    rank_each: bool = False
    """The deck has one rank for each player who is in."""
    ranking: str = ""
    ties_to_dealer: bool = False
    partners: bool = False
    goal: Shape = FOUR_OF_A_KIND
    """The hand that a call or a signal claims."""
    calls: Mapping[CallName, Literal["caller", "partner", "both", "opponent"]] = {}
    """Each call, and who it says has the goal: `both` are the caller and the partner."""
    lives: _Few | None = None
    word: str = ""
    """Where losers take letters, the word that puts them out."""

    kinds = (OffenceKind.ILLEGAL_EXCHANGE, OffenceKind.FALSE_CALL, OffenceKind.UNSHOWN_HAND)

    @property
    def house_rules(self) -> tuple[str, ...]:
        return (*self.options, "penalty", "stake_each")

    @property
    def losses_allowed(self) -> int | None:
        """How many lives or letters a player can lose and stay in; None in a game without any."""
        return len(self.word) - 1 if self.word else self.lives

    @property
    def needs_losers(self) -> bool:
        """Whether a deal is settled by who lost it, and not by who won."""
        return self.losses_allowed is not None

    @property
    def most_lost(self) -> int:
        """The most lives or letters that one deal can cost a player."""
        return 2 if "both" in self.calls.values() else 1

    def loss_of(self, losers: Sequence[str], lives: int) -> str:
        """`Cat loses a life`, `Ben and Dan take 2 letters`; in a game without either, `Cat loses`."""
        if self.losses_allowed is None:
            return does(losers, "loses")
        verb, one, many = ("takes", "letter", "letters") if self.word else ("loses", "life", "lives")
        return f"{does(losers, verb)} {f'a {one}' if lives == 1 else f'{lives} {many}'}"

    def side_of(self, seat: int, players: int) -> list[int]:
        """Partners sit opposite."""
        return sorted({seat, (seat + players // 2) % players}) if self.partners else [seat]

    def must_name_opponent(self, call: CallName, players: int) -> bool:
        return self.calls[call] == "opponent" and players > 2 * len(self.side_of(0, players))

    def hand_sizes(self, players: int, deck: Deck) -> list[int]:
        return [self.hand_size] * players

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        if not (deck.suited and all(STANDARD.sets.get(rank) == cards for rank, cards in deck.sets.items())):
            raise LogError("this game needs ordinary cards. Give the deck as ranks, or leave it out.")
        if set(sizes) != {self.hand_size}:
            raise LogError(f"every hand in this game has {self.hand_size} cards, so it takes no hand_sizes.")

    def check_event(self, event: Event, deck: Deck, seats: Mapping[str, int]) -> None:
        match event:
            case events.Buy() | events.Barter() if {len(s) for s in (event.give, event.take) if s is not None} - {1}:
                raise LogError(f"a {name_of(event)} is one card for one. Leave out a card that is not known.")
            case events.Swap() if not event.give and (event.give, event.take) != (None, None):
                raise LogError("a swap needs the cards that were given. A turn without any is a pass.")
            case events.Call(call=call) if call not in self.calls:
                raise LogError(f"nobody calls {quoted(call)} in this game. Write {listed(self.calls, 'or')}.")
            case events.Call(call=call, against=None) if self.must_name_opponent(call, len(seats)):
                raise LogError(f'with more than two sides, a {call} needs "against": a player of the side challenged.')
            case events.Call(player, call, str(against)) if self.calls[call] == "opponent":
                if seats[against] in self.side_of(seats[player], len(seats)):
                    raise LogError(f"{opening(does(against, 'is'))} on {whose(player)} own side. Name an opponent.")
            case events.Outcome():
                self._check_outcome(event, seats)

    def _check_outcome(self, outcome: events.Outcome, seats: Mapping[str, int]) -> None:
        winners, losers = outcome.winners or (), outcome.losers or ()
        if self.needs_losers and not losers:
            raise LogError('this game is scored by who loses a deal. Write it like "Cat loses".')
        if not self.needs_losers and not winners:
            raise LogError('this game is scored by who wins a deal. Write it like "Ann wins".')
        if outcome.lives is not None and self.losses_allowed is None:
            raise LogError("this game has no lives or letters to lose. Leave out the number.")
        if outcome.lives == 0:
            raise LogError("a loser loses at least one life or letter. Leave out a deal that nobody lost.")
        check_named_once(winners + losers)
        for winner, loser in product(winners, losers):
            if seats[loser] in self.side_of(seats[winner], len(seats)):
                raise LogError(f"{opening(does([winner, loser], 'is'))} partners, and win or lose together.")


class ExchangeRules(MatchRules, frozen=True, kw_only=True):
    """A game in which players exchange cards with a spare hand, the stock or a neighbour."""

    options: tuple[str, ...] = ("exchange", "knock", "stakes", "ante", "lives")
    spare: Literal["face-up", "offered", "dealer", "none", "pile"] = "face-up"
    """Who may take it unseen before it is faced: nobody, each player in turn, or the dealer. Or there is none, or a
    discard pile in its place."""
    knock: Literal["instead", "after-swap"] = "instead"
    knocker: Literal["like-others", "alone", "always-two"] = "like-others"
    """With `alone`, a knocker who is worst alone loses two lives, and one who only ties for worst loses none. With
    `always-two`, one who loses at all loses two."""
    three_of_a_kind: bool = False
    """Three of a kind counts 30½, where hands otherwise count only their best suit."""
    exchange: tuple[_Few, ...] = (1,)
    turns: bool = True
    may_pass: bool = False
    stakes: Literal["pool", "worst-pays"] = "pool"
    ante: Chips = 1
    best_hand: Shape | None = None
    """It must be shown at once: with `show_31` always, and with `show_dealt` if it was dealt."""
    show_31: bool = False
    show_dealt: bool = False
    beats_all: Shape | None = None
    """Against this hand, everyone else loses a life."""

    family = "exchange"

    @property
    def events(self) -> Collection[type[Event]]:
        trades = _TRADES.get(self.spare, {events.Spare, events.Swap})
        return COMMON_EVENTS | trades | {events.Pass, events.Round, events.Call if self.calls else events.Knock}

    @property
    def needs_losers(self) -> bool:
        return super().needs_losers or self.stakes == "worst-pays"

    @property
    def moves_chips(self) -> bool:
        return self.losses_allowed is None

    @property
    def top_hand(self) -> Shape | None:
        """The hand that must be shown at once."""
        return self.best_hand if self.show_31 or self.show_dealt else None

    @property
    def closing_hand(self) -> Shape | None:
        """The hand that ends a deal at once when it is shown."""
        return self.top_hand or self.beats_all

    @property
    def spare_size(self) -> int:
        return {"none": 0, "pile": 1}.get(self.spare, self.hand_size)

    @property
    def most_lost(self) -> int:
        return super().most_lost if self.knocker == "like-others" else 2

    def with_house_rules(self, chosen: Mapping[str, Any]) -> Self:
        rules = super().with_house_rules(chosen)
        return replace(rules, ranking="thirty-one") if rules.three_of_a_kind else rules

    def variants(self) -> dict[str, tuple[Any, ...]]:
        size = self.hand_size
        usual = {"exchange": ((1,), (1, size), tuple(range(1, size + 1)))}
        return {key: usual.get(key, values) for key, values in super().variants().items()}

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        super().check(chosen, deck, sizes)
        if sum(sizes) + max(self.spare_size, 1) + (self.spare == "pile") > len(deck.cards):
            raise LogError(f"a deck of {len(deck.cards)} cards leaves nothing to exchange with {len(sizes)} players.")
        if self.partners and (len(sizes) % 2 or len(sizes) < 4):
            raise LogError(f"partners need an even number of players, four or more, not {len(sizes)}.")
        if not self.exchange or max(self.exchange) > self.hand_size:
            raise LogError(f"exchange lists how many cards may be swapped at once, from 1 to {self.hand_size}.")
        if "ante" in chosen and self.stakes == "worst-pays":
            raise LogError("these rules make no sense together: with stakes: worst-pays there is no ante.")
        if self.lives and (chips := [key for key in ("stakes", "ante") if key in chosen]):
            raise LogError(f"these rules make no sense together: a game for lives has no {chips[0]}.")


class PassingRules(MatchRules, frozen=True, kw_only=True):
    """A game in which everyone passes a card to the left at once. Where it has no calls, players signal."""

    tie: Literal["first-call", "high-card"] = "first-call"

    family = "passing"

    @property
    def events(self) -> Collection[type[Event]]:
        ending = events.Call if self.calls else events.Signal
        return (COMMON_EVENTS - {events.Skip}) | {events.PassCards, events.Round, ending}
