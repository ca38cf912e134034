"""The rules of the asking games, and their presets."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec.structs import replace

from referee import limits
from referee.english import counted, in_words
from referee.errors import LogError
from referee.events import COMMON_EVENTS, Ask, Book, Chips, Claim, Count, Draw, Event, Give
from referee.model.cards import Deck
from referee.model.rules import Rules

_Size = Annotated[int, msgspec.Meta(ge=1, le=limits.DECK_SIZE)]
_Asks = Annotated[int, msgspec.Meta(ge=0, le=limits.EVENTS)]

_ANY_TABLE = ("ask_held", "after_miss", "penalty", "concealment", "proof_limit")
_WITH_TEAMS = ("claim", "misplaced")
_WITH_BOOKS = (
    "ask", "give", "deal", "book_size", "lucky_draw", "refill", "after_refill",
    "show_books", "ends", "wins", "book_chips", "bonus", "ask_without_rank",
)  # fmt: skip


class AskingRules(Rules, frozen=True, kw_only=True):
    """The rules of a game in which players ask each other for cards."""

    ask: Literal["card", "rank"] = "card"
    give: Literal["all", "one"] = "all"
    ask_held: bool = False
    ask_without_rank: bool = False
    deal: _Size | Literal["all"] = "all"
    small_table_deal: int | None = None
    """The deal for two or three players, unless a house rule sets `deal`."""
    book_size: _Size | None = None
    after_miss: Literal["left", "asked"] = "left"
    lucky_draw: Literal["any", "book", "none"] = "none"
    refill: Count = 0
    after_refill: Literal["ask", "pass"] = "ask"
    show_books: Literal["at-once", "optional"] = "at-once"
    ends: Literal["all-books", "first-out", "first-out-or-stock", "first-out-by-book"] = "all-books"
    wins: Literal["most-books", "first-out"] = "most-books"
    book_chips: Chips = 0
    bonus: Chips = 0
    teams: bool = False
    claim: Literal["own-turn", "any-time"] = "own-turn"
    misplaced: Literal["cancelled", "opponents"] = "cancelled"
    concealment: Literal["each", "once"] = "each"
    proof_limit: _Asks | None = None

    family = "asking"
    kinds = ("asked-held-card", "asked-without-rank", "withheld-card", "unshown-book", "unshown-draw")

    @property
    def house_rules(self) -> tuple[str, ...]:
        return (_WITH_TEAMS if self.teams else _WITH_BOOKS) + _ANY_TABLE

    @property
    def events(self) -> Collection[type[Event]]:
        return COMMON_EVENTS | ({Ask, Give, Claim} if self.teams else {Ask, Give, Draw, Book})

    @property
    def bare_ranks(self) -> bool:
        return self.ask == "rank"

    @property
    def first_seat(self) -> int:
        return 0 if self.teams else 1

    @property
    def refills(self) -> int:
        """The cards that an empty hand draws, where it does not end the game."""
        return self.refill if self.ends in ("all-books", "first-out-by-book") else 0

    def with_house_rules(self, chosen: Mapping[str, Any]) -> Self:
        rules = super().with_house_rules(chosen)
        return replace(rules, small_table_deal=None) if "deal" in chosen else rules

    def hand_sizes(self, players: int, deck: Deck) -> list[int]:
        if self.deal == "all":
            each, left_over = divmod(len(deck.cards), players)
            return [each + (seat < left_over) for seat in range(players)]
        return [self.small_table_deal if self.small_table_deal and players <= 3 else self.deal] * players

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        stock = len(deck.cards) - sum(sizes)
        if self.teams and len(sizes) % 2:
            raise LogError(f"two teams need an even number of players, not {len(sizes)}.")
        if self.deal == "all" and stock:
            raise LogError(f"hand_sizes add up to {sum(sizes)}, but this game deals all {len(deck.cards)} cards.")
        for reason in self._nonsense(chosen, deck):
            raise LogError(f"these rules make no sense together: {reason}.")

    def _nonsense(self, chosen: Collection[str], deck: Deck) -> Iterator[str]:
        """A preset's own value is never blamed for having no effect; a value that the table chose is."""
        for size in set(deck.set_sizes):
            if self.book_size and size % self.book_size:
                yield f"a {deck.rank_word} of {size} cards does not divide into books of {self.book_size}"
        if self.book_size == 1 and max(deck.set_sizes) > 1:
            yield "with book_size 1, every card is a book and nobody could ask"
        if self.wins == "first-out" and self.ends == "all-books":
            yield "the first player out wins, yet the game goes on. Set ends: first-out, or wins: most-books"
        if "give" in chosen and self.give == "one" and self.ask == "card":
            yield "give: one is for games where asks name a rank. Set ask: rank"
        if "ask_held" in chosen and self.ask_held and self.ask == "rank":
            yield "ask_held is for games where asks name a card. Set ask: card"
        if "refill" in chosen and self.refill and not self.refills:
            yield "an empty hand ends the game, so it is never refilled. Set ends: all-books"
        if "after_refill" in chosen and self.after_refill == "pass" and not self.refills:
            yield "after_refill needs a refill. Set refill: 1"
        if self.deal == "all":
            needs_stock = {
                "lucky_draw": self.lucky_draw != "none",
                "refill": self.refill > 0,
                "ends": self.ends == "first-out-or-stock",
            }
            for key in chosen:
                if needs_stock.get(key):
                    yield f"{key}: {getattr(self, key)} needs a stock, and all cards are dealt. Set deal: 5"

    def describe(self) -> list[str]:
        play = self._describe_claims() if self.teams else self._describe_stock() + self._describe_books()
        return [*self._describe_asking(), *play, *self._describe_chips()]

    def _describe_asking(self) -> list[str]:
        if self.deal == "all":
            deal = "All the cards are dealt."
        else:
            fewer = f" ({self.small_table_deal} with two or three players)" if self.small_table_deal else ""
            deal = f"Each player is dealt {counted(self.deal, 'card')}{fewer}. The rest are the stock."
        if self.ask == "rank":
            ask = f"a rank that you hold. They hand over {'all they have' if self.give == 'all' else 'one card'}"
        else:
            held = "even one that you hold" if self.ask_held else "not one that you hold"
            ask = f"a card, {held}, of a {'set' if self.teams else 'rank'} that you hold. They hand it over"
        if self.ask_without_rank:
            ask = ask.replace("a rank that you hold", "any rank")
        return [
            f"{deal} {'The dealer' if self.teams else 'The player on the left of the dealer'} starts.",
            f"Ask {'an opponent who has cards' if self.teams else 'another player'} for {ask}, and you go on.",
            f"After a miss{'' if self.deal == 'all' else ' you draw a card, and'} the turn goes to the player "
            f"{'on your left' if self.after_miss == 'left' else 'whom you asked'}.",
        ]

    def _describe_stock(self) -> list[str]:
        rules = []
        if self.deal != "all" and self.lucky_draw != "none":
            only = ", and it completes the book" if self.lucky_draw == "book" else ""
            rules.append(f"If you draw what you asked for{only}, show it and go on.")
        if self.deal != "all" and self.refills:
            then = "then ask" if self.after_refill == "ask" else "and your turn ends"
            rules.append(f"If you have no cards on your turn, draw {in_words(self.refill)}, {then}.")
        return rules

    def _describe_books(self) -> list[str]:
        book = f"{in_words(self.book_size)} cards of a rank" if self.book_size else "all the cards of a rank"
        when = "before the next ask" if self.show_books == "at-once" else "when you like"
        end = {
            "all-books": "all books are made",
            "first-out": "a hand is empty",
            "first-out-or-stock": "a hand or the stock is empty",
            "first-out-by-book": "a book empties a hand",
        }[self.ends]
        winner = "Most books wins" if self.wins == "most-books" else "The player who went out wins"
        return [f"A book is {book}. Show it {when}.", f"The game ends when {end}. {winner}."]

    def _describe_claims(self) -> list[str]:
        when = "On your turn" if self.claim == "own-turn" else "At any time"
        misplaced = "nobody does" if self.misplaced == "cancelled" else "the opponents do too"
        return [
            "Two teams sit alternately. A player with no cards passes the turn to any teammate.",
            f"{when} you may claim a set by naming who in your team holds each card. If you are right, your "
            f"team scores it; if an opponent held a card, they do; if you misplaced one, {misplaced}.",
            "The game ends when all sets are claimed. The team with most sets wins.",
        ]

    def _describe_chips(self) -> list[str]:
        rules = []
        if self.book_chips:
            rules.append(f"Each book collects {counted(self.book_chips, 'chip')} from each other player.")
        if self.bonus:
            rules.append(f"Having the most books collects {counted(self.bonus, 'chip')} from each other player.")
        rules.append(self.describe_penalties())
        if self.concealment == "once":
            rules.append("Withholding the same card again is not charged again.")
        if self.proof_limit is not None:
            rules.append(f"An offence proven more than {counted(self.proof_limit, 'ask')} later is not charged.")
        return rules


_LITERATURE = AskingRules(
    summary="Two teams ask for cards and claim half-suits",
    usual_players=(4, 8),
    deck="half-suits",
    teams=True,
    after_miss="asked",
    show_books="optional",
)

PRESETS = {
    "authors": AskingRules(summary="Ask for a card; books collect chips", usual_players=(3, 6), book_chips=1, bonus=1),
    "authors-parlett": AskingRules(
        summary="Ask for a rank; the first player out wins",
        usual_players=(2, 4),
        ask="rank",
        after_miss="asked",
        ends="first-out",
        wins="first-out",
    ),
    "go-fish": AskingRules(
        summary="Ask for a rank, and draw after a miss",
        usual_players=(2, 6),
        ask="rank",
        deal=5,
        small_table_deal=7,
        lucky_draw="any",
        refill=1,
    ),
    "go-fish-parlett": AskingRules(
        summary="Ask for a card, and draw after a miss; the first player out wins",
        usual_players=(3, 6),
        ask_held=True,
        deal=5,
        after_miss="asked",
        show_books="optional",
        ends="first-out",
        wins="first-out",
    ),
    "happy-families": AskingRules(
        summary="Collect eleven families of four", usual_players=(3, 6), deck="happy-families", after_miss="asked"
    ),
    "quartets": AskingRules(
        summary="Collect eight sets, 1A to 8D", usual_players=(3, 4), deck="quartets", after_miss="asked"
    ),
    "literature": _LITERATURE,
    "literature-54": replace(
        _LITERATURE, summary="Literature with a ninth set: the eights and two jokers", deck="half-suits-54"
    ),
}
