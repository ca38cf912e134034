"""The rules of the exchange and the passing games, and their presets."""

from collections.abc import Collection
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from referee import events
from referee.english import counted, in_words, listed
from referee.errors import LogError
from referee.events import COMMON_EVENTS, Chips, Event
from referee.model import shapes
from referee.model.cards import STANDARD, Deck
from referee.model.rules import Rules
from referee.model.shapes import Shape

_Few = Annotated[int, msgspec.Meta(ge=1, le=100)]


class HandRules(Rules, frozen=True, kw_only=True):
    """What the exchange and the passing games share."""

    hand_size: int
    options: tuple[str, ...] = ()
    """The house rules that this game has, besides `penalty`."""
    ranking: str | None = None
    ties_to_dealer: bool = False
    word: str = ""
    """Where losers take letters, the word that puts them out."""

    kinds = ("illegal-exchange", "false-call", "unshown-hand")

    @property
    def house_rules(self) -> tuple[str, ...]:
        return (*self.options, "penalty")

    @property
    def losses_allowed(self) -> int | None:
        """How many lives or letters a player can lose and stay in; None in a game without any."""
        return len(self.word) - 1 if self.word else None

    @property
    def calls(self) -> tuple[str, ...]:
        return ()

    def hand_sizes(self, players: int, deck: Deck) -> list[int]:
        return [self.hand_size] * players

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        if not (deck.suited and all(STANDARD.sets.get(rank) == cards for rank, cards in deck.sets.items())):
            raise LogError("this game needs ordinary cards. Give the deck as ranks, or leave it out.")
        if set(sizes) != {self.hand_size}:
            raise LogError(f"every hand in this game has {self.hand_size} cards, so it takes no hand_sizes.")


class ExchangeRules(HandRules, frozen=True, kw_only=True):
    """A game in which players exchange cards with a spare hand, the stock or a neighbour."""

    spare: Literal["face-up", "offered", "dealer", "none"] = "face-up"
    """Who may take it unseen before it is faced: nobody, each player in turn, or the dealer."""
    exchange: tuple[_Few, ...] = (1,)
    may_pass: bool = False
    partners: bool = False
    """Partners sit opposite, there are no turns, and a call ends the deal."""
    stakes: Literal["pool", "worst-pays"] = "pool"
    ante: Chips = 1
    lives: _Few | None = None
    show_31: bool = False
    show_dealt: bool = False

    family = "exchange"

    @property
    def events(self) -> Collection[type[Event]]:
        trades: set[type[Event]] = {events.Buy, events.Barter} if self.spare == "none" else {events.Spare, events.Swap}
        trades.add(events.Call if self.partners else events.Knock)
        return COMMON_EVENTS | trades | {events.Pass, events.Round}

    @property
    def calls(self) -> tuple[str, ...]:
        return ("kemps", "stop-kemps") if self.partners else ()

    @property
    def losses_allowed(self) -> int | None:
        return self.lives or super().losses_allowed

    @property
    def top_hand(self) -> Shape | None:
        """The hand that ends a deal at once when it is shown."""
        return shapes.THIRTY_ONE_OR_TWO if self.show_dealt else shapes.THIRTY_ONE if self.show_31 else None

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        super().check(chosen, deck, sizes)
        if sum(sizes) + (1 if self.spare == "none" else self.hand_size) > len(deck.cards):
            raise LogError(f"a deck of {len(deck.cards)} cards leaves nothing to exchange with {len(sizes)} players.")
        if self.partners and (len(sizes) % 2 or len(sizes) < 4):
            raise LogError(f"partners need an even number of players, four or more, not {len(sizes)}.")
        if not self.exchange or max(self.exchange) > self.hand_size:
            raise LogError(f"exchange lists how many cards may be swapped at once, from 1 to {self.hand_size}.")
        if "ante" in chosen and self.stakes == "worst-pays":
            raise LogError("these rules make no sense together: with stakes: worst-pays there is no ante.")

    def describe(self) -> list[str]:
        return [*self._describe_deal(), *self._describe_play(), self._describe_stakes(), self.describe_penalties()]

    def _describe_deal(self) -> list[str]:
        spare = {
            "face-up": "A spare hand lies face up.",
            "offered": "A spare hand lies face down. Each player in turn may take it unseen, or pass; "
            "if all pass, it is turned up.",
            "dealer": "The dealer may swap hands with the spare unseen. Then the spare is faced.",
            "none": "The rest are the stock.",
        }[self.spare]
        return [f"Each player is dealt {in_words(self.hand_size)} cards. {spare}"]

    def _describe_play(self) -> list[str]:
        swap = f"swap {listed(map(in_words, self.exchange), 'or')} with the spare"
        if self.partners:
            return [
                f"Partners sit opposite. There are no turns: anyone may {swap}. When all stop, it is replaced.",
                'Call "kemps" if your partner has four of a kind, or "stop kemps" if an opponent has.',
            ]
        if self.spare == "none":
            play = [
                "On your turn, buy a card from the stock (one chip to the dealer), barter one with the player "
                "on your left, or knock, which ends play. A neighbour who will not barter knocks."
            ]
        else:
            play = [
                f"On your turn, {swap}{', pass,' if self.may_pass else ','} or knock. After a knock, "
                "every other player has one more turn."
            ]
        if self.may_pass:
            play.append("If all pass in a row, the spare is replaced; if the stock cannot do that, all show.")
        if self.top_hand:
            when = " that was dealt" if self.show_dealt else ""
            play.append(f"A {self.top_hand.name}{when} must be shown at once. Showing one ends the deal.")
        return [
            *play,
            _HANDS[self.ranking or ""] + (" Ties go to the dealer, then leftwards." if self.ties_to_dealer else ""),
        ]

    def _describe_stakes(self) -> str:
        if self.word:
            return f"A right call costs the other side a point, and a wrong one your own. {'-'.join(self.word)} loses."
        if self.lives:
            return (
                f"The worst hand loses one of {counted(self.lives, 'life', 'lives')}; against a 32, everyone else "
                "does. With none left you swim, and one more loss puts you out. The last player in wins."
            )
        if self.stakes == "worst-pays":
            return "Each worst hand pays one chip to every other player."
        return f"Each player antes {counted(self.ante, 'chip')}, and the best hand takes the pool."


_HANDS = {
    "thirty-one": "A hand counts its best total in one suit; three of a kind is 30½.",
    "schwimmen": "A hand counts its best total in one suit; three of a kind is 30½, and three aces 32. "
    "Equal totals rank by suit: clubs, spades, hearts, diamonds.",
    "commerce": "From the top: a tricon, a sequence in one suit, a point, three suits.",
    "brag": "From the top: three of a kind, a running flush, a run, a flush, a pair, high card.",
    "poker": "Hands rank as in poker.",
}


class PassingRules(HandRules, frozen=True, kw_only=True):
    """A game in which everyone passes a card to the left at once."""

    tie: Literal["first-call", "high-card"] = "first-call"

    family = "passing"

    @property
    def events(self) -> Collection[type[Event]]:
        ending = events.Signal if self.word else events.Call
        return (COMMON_EVENTS - {events.Skip}) | {events.PassCards, events.Round, ending}

    @property
    def calls(self) -> tuple[str, ...]:
        return () if self.word else ("my-ship-sails",)

    @property
    def goal(self) -> Shape:
        return shapes.FOUR_OF_A_KIND if self.word else shapes.SEVEN_OF_A_SUIT

    def describe(self) -> list[str]:
        deck = "The deck has one rank for each player." if self.word else "The rest are out of play."
        if self.word:
            end = (
                f"Whoever has {self.goal.name} signals, and the last to follow takes a letter; a false first signal "
                f"takes it instead. {'-'.join(self.word)} puts a player out, with the lowest rank. "
                "The last player in wins."
            )
        else:
            tie = " Of those who call after the same pass, the highest cards win." if self.tie == "high-card" else ""
            end = f"The first to call with {self.goal.name} wins.{tie}"
        deal = f"Each player is dealt {in_words(self.hand_size)} cards. {deck}"
        return [deal, "Everyone passes one card, face down, to the left at once.", end, self.describe_penalties()]


_STAKES = ("stakes", "ante")
_COMMERCE = ExchangeRules(
    summary="Swap one or all three for a tricon, a sequence or a point",
    usual_players=(3, 12),
    hand_size=3,
    exchange=(1, 3),
    ranking="commerce",
    ties_to_dealer=True,
    options=("exchange", *_STAKES),
)
_STOP_THE_BUS = ExchangeRules(
    summary="Swap one or all three for the best Brag hand",
    usual_players=(2, 9),
    hand_size=3,
    spare="offered",
    exchange=(1, 3),
    ranking="brag",
    options=("exchange", *_STAKES),
)
_DONKEY = PassingRules(
    summary="Pass cards for four of a kind; the last to notice takes a letter",
    usual_players=(3, 13),
    hand_size=4,
    word="DONKEY",
)

PRESETS: dict[str, Rules] = {
    "thirty-one": ExchangeRules(
        summary="Swap one card at a time for 31 in a suit",
        usual_players=(2, 7),
        hand_size=3,
        ranking="thirty-one",
        options=("exchange", *_STAKES, "show_31"),
    ),
    "commerce": _COMMERCE,
    "commerce-trade": replace(_COMMERCE, summary="Commerce by buying and bartering", spare="none", options=_STAKES),
    "whisky-poker": replace(
        _STOP_THE_BUS,
        summary="Swap one or all five for the best poker hand",
        hand_size=5,
        exchange=(1, 5),
        ranking="poker",
    ),
    "stop-the-bus": _STOP_THE_BUS,
    "schwimmen": ExchangeRules(
        summary="Thirty-One with 32 cards, played for lives",
        usual_players=(2, 9),
        deck="piquet",
        hand_size=3,
        spare="dealer",
        may_pass=True,
        ranking="schwimmen",
        lives=3,
        show_dealt=True,
        options=("exchange", "lives"),
    ),
    "kemps": ExchangeRules(
        summary="Partners race for four of a kind, and signal it",
        usual_players=(4, 12),
        hand_size=4,
        exchange=(1, 2, 3, 4),
        may_pass=True,
        partners=True,
        word="KEMPS",
        options=("exchange",),
    ),
    "my-ship-sails": PassingRules(
        summary="Pass cards for seven of one suit",
        usual_players=(4, 7),
        hand_size=7,
        ranking="high-cards",
        options=("tie",),
    ),
    "donkey": _DONKEY,
    "pig": replace(_DONKEY, summary="Donkey with three letters", word="PIG"),
}
