"""The rules of the asking games, as values."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec.structs import replace

from referee import limits
from referee.english import counted, listed
from referee.errors import LogError
from referee.events import (
    COMMON_EVENTS,
    Ask,
    Book,
    Chips,
    Claim,
    Count,
    Counts,
    Draw,
    Event,
    Gap,
    Give,
    Outcome,
    PassTurn,
    Skip,
)
from referee.model.cards import Deck
from referee.model.offence_kinds import OffenceKind
from referee.model.rules import Rules, check_named_once
from referee.model.vague import is_vague
from referee.user_text import folded, quoted

_Size = Annotated[int, msgspec.Meta(ge=1, le=limits.DECK_SIZE)]
_Asks = Annotated[int, msgspec.Meta(ge=0, le=limits.EVENTS)]

_ANY_TABLE = ("ask_held", "after_miss", "penalty", "concealment", "proof_limit", "stake_each")
_WITH_TEAMS = ("claim", "misplaced", "wrong_claim", "after_claim", "challenge", "show_books", "set_points", "ends")
_WITH_BOOKS = (
    "ask", "give", "deal", "book_size", "after_hit", "after_book", "lucky_draw", "refill", "refill_when",
    "after_refill", "show_books", "ends", "wins", "book_points", "book_chips", "bonus", "ask_without_rank",
)  # fmt: skip
_ONLY_WITH_TEAMS = ("majority", "team")
_ONLY_WITH_BOOKS = ("automatic", "first-out", "first-out-or-stock", "first-out-by-book")
_USUAL_NUMBERS = {"deal": (5, 7, "all"), "book_size": (4, 2), "refill": (0, 1, 5, 7)}
_ONLY_FOR_THE_SCORE = ("wins", "book_points", "concealment")
_COURT_POINTS = {"J": 11, "Q": 12, "K": 13, "A": 14}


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
    after_miss: Literal["left", "asked", "team"] = "left"
    after_hit: Literal["asker", "left"] = "asker"
    after_book: Literal["unchanged", "asker", "left"] = "unchanged"
    """Who goes on after the asker's own book. `asker` gives back a turn that the hit has ended."""
    lucky_draw: Literal["any", "book", "none"] = "none"
    refill: Count = 0
    refill_when: Literal["own-turn", "at-once"] = "own-turn"
    after_refill: Literal["ask", "pass"] = "ask"
    show_books: Literal["at-once", "optional", "automatic"] = "at-once"
    ends: Literal["all-books", "first-out", "first-out-or-stock", "first-out-by-book", "majority"] = "all-books"
    wins: Literal["most-books", "first-out"] = "most-books"
    book_points: Literal["equal", "rank"] = "equal"
    book_chips: Chips = 0
    bonus: Chips = 0
    teams: bool = False
    claim: Literal["own-turn", "any-time"] = "own-turn"
    misplaced: Literal["cancelled", "opponents"] = "cancelled"
    wrong_claim: Literal["opponents", "minus-one"] = "opponents"
    after_claim: Literal["claimant", "team"] = "claimant"
    challenge: bool = False
    set_points: Literal["equal", "high-double"] = "equal"
    concealment: Literal["each", "once"] = "each"
    proof_limit: _Asks | None = None

    family = "asking"
    kinds = (
        OffenceKind.ASKED_HELD_CARD,
        OffenceKind.ASKED_WITHOUT_RANK,
        OffenceKind.WITHHELD_CARD,
        OffenceKind.UNSHOWN_BOOK,
        OffenceKind.UNSHOWN_DRAW,
    )

    @property
    def house_rules(self) -> tuple[str, ...]:
        return (_WITH_TEAMS if self.teams else _WITH_BOOKS) + _ANY_TABLE

    @property
    def events(self) -> Collection[type[Event]]:
        scoring: tuple[type[Event], ...] = (Claim, PassTurn) if self.teams else (Draw, Book)
        return COMMON_EVENTS.union((Ask, Give, Counts, Gap), scoring)

    def choices(self, key: str) -> tuple[Any, ...]:
        elsewhere = _ONLY_WITH_BOOKS if self.teams else _ONLY_WITH_TEAMS
        return tuple(value for value in super().choices(key) if value not in elsewhere)

    def variants(self) -> dict[str, tuple[Any, ...]]:
        usual = super().variants().items()
        return {key: _USUAL_NUMBERS.get(key, values) for key, values in usual if key not in _ONLY_FOR_THE_SCORE}

    def rules_that_allow(self) -> dict[str, tuple[str, Any]]:
        settings: dict[str, tuple[str, Any]] = {
            OffenceKind.ASKED_HELD_CARD: ("ask_held", True),
            OffenceKind.ASKED_WITHOUT_RANK: ("ask_without_rank", True),
            OffenceKind.UNSHOWN_BOOK: ("show_books", "optional"),
            OffenceKind.UNSHOWN_DRAW: ("lucky_draw", "none"),
        }
        if self.bare_ranks:
            settings[OffenceKind.WITHHELD_CARD] = ("give", "one")
        return {kind: setting for kind, setting in settings.items() if setting[0] in self.house_rules}

    @property
    def bare_ranks(self) -> bool:
        return self.ask == "rank"

    @property
    def moves_chips(self) -> bool:
        return bool(self.book_chips or self.bonus)

    @property
    def first_seat(self) -> int:
        return 0 if self.teams else 1

    @property
    def refills(self) -> int:
        """The cards that an empty hand draws, where it does not end the game."""
        return self.refill if self.ends in ("all-books", "first-out-by-book") else 0

    @property
    def refills_at_once(self) -> bool:
        return bool(self.refills) and self.refill_when == "at-once"

    @property
    def must_claim(self) -> bool:
        """Whether the holder of a whole set must claim it before asking."""
        return self.teams and self.show_books == "at-once"

    @property
    def ends_when_out(self) -> bool:
        """Whether an empty hand can end the game."""
        return self.ends not in ("all-books", "majority")

    @property
    def has_luck(self) -> bool:
        """Whether any draw can earn another turn."""
        return self.is_lucky(completes_book=True)

    def is_lucky(self, *, completes_book: bool) -> bool:
        """Whether drawing what one has just asked for earns another turn."""
        return self.lucky_draw == "any" or (self.lucky_draw == "book" and completes_book)

    def cards_in_book(self, set_size: int) -> int:
        """How many cards make a book, of a rank that has this many."""
        return self.book_size or set_size

    def most_handed(self, set_size: int) -> int:
        """The most cards that one answer can hand over, of a rank that has this many."""
        return set_size if self.bare_ranks and self.give == "all" else 1

    def points_for(self, rank: str | None) -> int:
        """What a book or a set scores. None is one whose rank is not known."""
        if rank and self.book_points == "rank":
            return _number_of(rank) or 0
        if rank and self.set_points == "high-double" and folded(rank).startswith("high "):
            return 2
        return 1

    @property
    def counts_points(self) -> bool:
        """Whether the score is anything but the number of books or sets."""
        return self.books_differ_in_points or self.wrong_claim == "minus-one"

    @property
    def books_differ_in_points(self) -> bool:
        return self.book_points == "rank" or self.set_points == "high-double"

    def is_challenge(self, claim: Claim, seats: Mapping[str, int]) -> bool:
        """Whether the claim names only opponents."""
        team = seats[claim.claimants[0]] % 2
        return claim.holders is not None and all(seats[holder] % 2 != team for holder in claim.holders.values())

    def result_of(self, claim: Claim, seats: Mapping[str, int]) -> Literal["won", "lost", "cancelled"]:
        """How a claim comes out for the team that made it."""
        team, truth = seats[claim.claimants[0]] % 2, claim.true_holders
        if self.challenge and self.is_challenge(claim, seats):
            return "won" if truth == claim.holders else "lost"
        if claim.outcome == "wrong" or any(seats[holder] % 2 != team for holder in truth.values()):
            return "lost"
        if claim.outcome == "right" or truth == claim.holders:
            return "won"
        return "lost" if self.misplaced == "opponents" else "cancelled"

    def side_of(self, seat: int, players: int) -> list[int]:
        """Teams sit alternately."""
        return list(range(seat % 2, players, 2)) if self.teams else [seat]

    def takes_turn(self, event: Event) -> str | None:
        if isinstance(event, Ask | Skip) or (isinstance(event, Claim) and self.claim == "own-turn"):
            return event.player
        return None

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
        if reason := next(self._nonsense(chosen, deck), None):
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
        if "refill_when" in chosen and self.refill_when == "at-once" and not self.refills:
            yield "refill_when needs a refill. Set refill: 1"
        if self.set_points != "equal" and max(map(self.points_for, deck.ranks)) == 1:
            yield 'high sets score double, and no set of this deck is named like "high clubs"'
        if self.book_points == "rank" and (nameless := [rank for rank in deck.ranks if not _number_of(rank)]):
            yield f"a book scores its rank, and {quoted(nameless[0])} is no number, jack, queen, king or ace"
        if self.lucky_draw == "book" and self.after_book == "left":
            yield "a draw earns a turn only if it makes a book, and a book ends the turn. Set lucky_draw: any, or none"
        if self.after_book == "left" and self.refills_at_once and self.after_refill == "pass":
            yield "a book and a refill would each end a turn at the same moment. Set refill_when: own-turn"
        if self.deal == "all":
            needs_stock = {
                "lucky_draw": self.has_luck and self.lucky_draw,
                "refill": self.refill,
                "refill_when": self.refills_at_once and self.refill_when,
                "ends": self.ends == "first-out-or-stock" and self.ends,
            }
            for key in chosen:
                if value := needs_stock.get(key):
                    yield f"{key}: {value} needs a stock, and all cards are dealt. Set deal: 5"

    def check_event(self, event: Event, deck: Deck, seats: Mapping[str, int]) -> None:
        match event:
            case Ask(got=int(number)) if number > 1 and not self.bare_ranks:
                raise LogError(f"the ask is for one card, and {number} were handed over. Name them.")
            case Ask(got=tuple(cards)) if cards and is_vague(event.wanted, deck):
                raise LogError("the cards handed over are named, so say just what was asked for too.")
            case Give() if not event.cards or event.player == event.to:
                raise LogError("a give needs at least one card, and another player to receive it.")
            case PassTurn() if event.player == event.to:
                raise LogError("the turn is passed to another player. Name that one.")
            case Book(cards=tuple(cards)):
                size = self.cards_in_book(len(deck.sets[event.rank]))
                if len(cards) != size or any(deck.rank_of(card) != event.rank for card in cards):
                    raise LogError(
                        f"a book of {deck.many(event.rank)} is {counted(size, 'card')} of that "
                        f"{deck.rank_word}, not {deck.show_all(cards)}."
                    )
            case Claim():
                _check_claim(event, deck, seats)
            case Outcome() if event.losers or event.lives is not None or not event.winners:
                raise LogError('this game has winners, and no lives or letters to lose. Write it like "Ann wins".')
            case Outcome(winners=tuple(winners)):
                check_named_once(winners)


def _number_of(rank: str) -> int | None:
    """For `7` and `red 7` alike, 7; and from 11 for a jack to 14 for an ace."""
    word = rank.split()[-1]
    return int(word) if word.isdecimal() else _COURT_POINTS.get(word)


def _check_claim(claim: Claim, deck: Deck, seats: Mapping[str, int]) -> None:
    if (claim.holders is None) == (claim.outcome is None) or (claim.outcome and claim.actual):
        raise LogError('a claim needs its "holders" or its "outcome" (right, wrong or misplaced), and not both.')
    if bool(claim.player) == bool(claim.team):
        raise LogError('a claim needs its "player" or its "team", and not both.')
    check_named_once(claim.claimants)
    if len({seats[player] % 2 for player in claim.claimants}) > 1:
        raise LogError(f"{listed(claim.claimants)} are not all of one team.")
    cards = deck.sets[claim.set]
    if strays := [card for card in claim.true_holders if card not in cards]:
        raise LogError(f"the claim of {claim.set} names {listed(strays)}, from another set.")
    if claim.holders is not None and (missing := [card for card in cards if card not in claim.holders]):
        raise LogError(f"the claim of {claim.set} leaves out {listed(missing)}. Name every holder.")
