"""The slips that a scorekeeper makes, what each costs, and the ways in which one line can be miswritten."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.errors import LogError
from referee.events import Ask, Book, Claim, Counts, Event
from referee.model.game import Game
from referee.model.records import event_from, to_record, words_in
from referee.model.spelling import Speller
from referee.model.vague import is_vague

# The cheapest account of a log is the likeliest. Costs are whole numbers, so that equal accounts tie exactly.
SLIP = 10_000
DOUBLED_LINE = 9_000
OFFENCE = 9_500
TIE = 250
"""Accounts that differ by less than this cost the same. Only their `unlikeliness` tells them apart."""


class SlipKind(StrEnum):
    """How a log can differ from what happened."""

    MISSING = "missing"
    MISWRITTEN = "miswritten"
    DOUBLED = "doubled"
    OUT_OF_ORDER = "out-of-order"


class Part(StrEnum):
    """What is miswritten in a line. They are listed from the likeliest."""

    SUIT = "suit"
    ANSWER = "answer"
    NAME = "name"
    HOLDER = "holder"
    RANK = "rank"
    MOVER = "mover"
    COUNT = "count"


_ENTRIES_REPLACED = {SlipKind.MISSING: 0, SlipKind.MISWRITTEN: 1, SlipKind.DOUBLED: 1, SlipKind.OUT_OF_ORDER: 2}
_UNLIKELINESS: dict[SlipKind | Part, int] = {
    SlipKind.DOUBLED: 0,
    Part.SUIT: 1,
    Part.ANSWER: 2,
    Part.NAME: 2,
    SlipKind.MISSING: 3,
    Part.HOLDER: 4,  # A claim is made with the cards on the table, so a forgotten hit is the likelier.
    Part.RANK: 4,
    SlipKind.OUT_OF_ORDER: 5,
    Part.MOVER: 6,
    Part.COUNT: 7,
}


class Slip(NamedTuple):
    """What really happened is `events`, where the log has its entries from `at` up to `end`.

    A miswritten line has `old` for `new` in one `part`.
    """

    kind: SlipKind
    at: int
    events: tuple[Event, ...]
    part: Part | None = None
    old: str | None = None
    new: str | None = None

    @property
    def end(self) -> int:
        return self.at + _ENTRIES_REPLACED[self.kind]

    @property
    def cost(self) -> int:
        return cost_of(self.kind, self.part)


def cost_of(kind: SlipKind, part: Part | None = None) -> int:
    """The price of a slip, and a little more for the rarer sorts, which only breaks ties."""
    price = DOUBLED_LINE if kind is SlipKind.DOUBLED else SLIP
    return price + _UNLIKELINESS[part or kind]


def missing(at: int, event: Event) -> Slip:
    return Slip(SlipKind.MISSING, at, (event,))


def doubled(events: Sequence[Event], at: int) -> Iterator[Slip]:
    if at > 0 and events[at] == events[at - 1]:
        yield Slip(SlipKind.DOUBLED, at, ())


def out_of_order(events: Sequence[Event], at: int) -> Iterator[Slip]:
    """This event and the next may be the wrong way round."""
    if at + 1 < len(events) and events[at] != events[at + 1]:
        yield Slip(SlipKind.OUT_OF_ORDER, at, (events[at + 1], events[at]))


class _Reading(NamedTuple):
    """What a line would be, had it `new` in place of `old`."""

    event: Event
    part: Part
    old: str
    new: str


def within_rank(event: Event, at: int, game: Game) -> Iterator[Slip]:
    """The ways to miswrite a line that leave it about the same ranks: a suit, a name, an answer or a count."""
    match event:
        case Ask():
            readings = _ask_within_rank(event, game)
        case Claim():
            readings = _claim_within_set(event, game)
        case Counts():
            readings = _other_counts(event)
        case _:
            readings = _other_words(event, game, same_rank=True)
    for reading in readings:
        yield Slip(SlipKind.MISWRITTEN, at, (reading.event,), reading.part, reading.old, reading.new)


def across_ranks(event: Event, at: int, game: Game) -> Iterator[Slip]:
    """The ways to miswrite a line that put one rank in place of another."""
    if isinstance(event, Ask):
        readings = _ask_for_another_rank(event, game)
    else:
        readings = _other_words(event, game, same_rank=False)
    for reading in readings:
        yield Slip(SlipKind.MISWRITTEN, at, (reading.event,), reading.part, reading.old, reading.new)


def answered(ask: Ask, cards: int, game: Game) -> Ask:
    """The ask, with so many of what it asks for handed over."""
    if game.rules.bare_ranks or is_vague(ask.wanted, game.deck):
        return replace(ask, got=cards)
    return replace(ask, got=(ask.wanted,) * cards)


def may_ask(player: str, target: str, game: Game) -> bool:
    """Whether they are opponents. No other ask is ever suggested."""
    return game.seats[target] not in game.rules.side_of(game.seats[player], len(game.players))


def _ask_within_rank(ask: Ask, game: Game) -> Iterator[_Reading]:
    deck, rules, handed = game.deck, game.asking_rules, len(ask.handed)
    for player in game.players:
        if player != ask.target and may_ask(ask.player, player, game):
            yield _Reading(replace(ask, target=player), Part.NAME, ask.target, player)
        if player != ask.player and may_ask(player, ask.target, game):
            yield _Reading(replace(ask, player=player), Part.MOVER, ask.player, player)
    for cards in range(rules.most_handed(max(deck.set_sizes)) + 1):
        if cards != handed:
            yield _Reading(answered(ask, cards, game), Part.ANSWER, _answer(handed, game), _answer(cards, game))
    if is_vague(ask.wanted, deck):
        return
    rank = deck.rank_of(ask.wanted)
    for card in deck.sets[rank]:
        if not rules.bare_ranks and card != ask.wanted:
            yield _Reading(answered(replace(ask, wanted=card), min(handed, 1), game), Part.SUIT, ask.wanted, card)
        if card in ask.handed or not deck.answers(card, ask.wanted):
            continue
        for old in ask.handed:
            if old != ask.wanted:
                cards_handed = tuple(card if other == old else other for other in ask.handed)
                yield _Reading(replace(ask, got=cards_handed), Part.SUIT, old, card)


def _answer(cards: int, game: Game) -> str:
    if game.rules.bare_ranks:
        return str(cards)
    return "yes" if cards else "no"


def _ask_for_another_rank(ask: Ask, game: Game) -> Iterator[_Reading]:
    deck = game.deck
    if is_vague(ask.wanted, deck):
        return
    for name in deck.ranks if game.rules.bare_ranks else deck.cards:
        if deck.rank_of(name) != deck.rank_of(ask.wanted):
            other = replace(ask, wanted=name)
            if ask.handed != (name,):
                other = answered(other, len(ask.handed), game)
            yield _Reading(other, Part.RANK, ask.wanted, name)


def _claim_within_set(claim: Claim, game: Game) -> Iterator[_Reading]:
    for player in game.players:
        if claim.player and player != claim.player:
            yield _Reading(replace(claim, player=player), Part.MOVER, claim.player, player)
        for card, holder in claim.true_holders.items():
            if player == holder:
                continue
            if claim.actual and card in claim.actual:
                yield _Reading(replace(claim, actual=claim.actual | {card: player}), Part.HOLDER, holder, player)
            else:
                holders = (claim.holders or {}) | {card: player}
                yield _Reading(replace(claim, holders=holders), Part.HOLDER, holder, player)
    for outcome in ("right", "wrong"):
        if claim.outcome and outcome != claim.outcome:
            yield _Reading(replace(claim, outcome=outcome), Part.ANSWER, claim.outcome, outcome)


_MOST_MISCOUNTED = 4


def _other_counts(counts: Counts) -> Iterator[_Reading]:
    for player, cards in counts.cards.items():
        for other in range(max(cards - _MOST_MISCOUNTED, 0), cards + _MOST_MISCOUNTED + 1):
            if other != cards:
                yield _Reading(
                    replace(counts, cards=counts.cards | {player: other}), Part.COUNT, str(cards), str(other)
                )


def _other_words(event: Event, game: Game, *, same_rank: bool) -> Iterator[_Reading]:
    """Any other kind of event, with one name, card or rank changed, wherever that leaves it readable."""
    spell, record = Speller(game), to_record(event)
    for old in words_in(event):
        for new, part in _words_like(old, game):
            if same_rank == (part is Part.RANK):
                continue
            with suppress(LogError):
                changed = event_from(_with_word(record, old, new), [])
                if isinstance(changed, Book) and game.deck.is_rank(old):
                    changed = replace(changed, cards=None)
                yield _Reading(spell(changed), part, old, new)


def _words_like(old: str, game: Game) -> Iterator[tuple[str, Part]]:
    deck = game.deck
    if old in game.seats:
        yield from ((player, Part.NAME) for player in game.players if player != old)
    elif deck.is_rank(old):
        yield from ((rank, Part.RANK) for rank in deck.ranks if rank != old)
    elif old in deck.places:
        for card in deck.cards:
            if card != old:
                yield card, Part.SUIT if deck.rank_of(card) == deck.rank_of(old) else Part.RANK


def _with_word(value: Any, old: str, new: str) -> Any:
    """An event's record, or a part of it, with one word in place of another."""
    if isinstance(value, dict):
        return {
            _with_word(key, old, new): item if key in ("event", "meta") else _with_word(item, old, new)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_with_word(item, old, new) for item in value]
    return new if value == old else value
