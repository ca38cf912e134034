"""What a player could do, judged by that player's own knowledge alone."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.asking.forbidden import rule_broken
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.replay import AskingReplay
from referee.asking.seen_cards import cards_seen
from referee.english import called, listed, opening, subject, whom
from referee.events import Ask
from referee.family.advice import BY_RULES, book_of
from referee.family.chances import percent
from referee.family.lesson import Mistake
from referee.model.narration import asked_for


class _LawfulAsk(NamedTuple):
    target: str
    wanted: str
    chance: float


def _lawful_asks(view: AskingKnowledge, seat: int) -> list[_LawfulAsk]:
    """Likeliest first; among sure ones, those that lead to a sure book."""
    books = sure_books(view, seat)
    found = [
        _LawfulAsk(ask.target, ask.wanted, view.chance_at(view.game.seats[ask.target], ask.wanted))
        for ask in view.replay.asks_open(seat, view.hand(seat))
        if ask.target and ask.wanted
    ]

    def merit(ask: _LawfulAsk) -> tuple[bool, bool, float]:
        sure = ask.chance == 1
        return sure, sure and view.game.deck.rank_of(ask.wanted) in books, round(ask.chance, 12)

    return sorted(found, key=merit, reverse=True)


def sure_books(view: AskingKnowledge, seat: int) -> list[str]:
    """The ranks that the seat could make a book of without risking a miss. With teams, the sets that
    it could claim, at once or after asks that are sure.

    Where a hit ends the turn, one ask must be enough: before a second, the first card could be taken back. And the
    game must not be able to end before the last ask, in whatever order they are made.
    """
    others, ranks = view.replay.targets(seat), view.game.deck.ranks
    is_sure = _is_sure_by_rank if view.replay.rules.bare_ranks else _is_sure_by_cards
    sure = [rank for rank in ranks if view.chance_at(seat, rank) == 1 and is_sure(view, seat, others, rank)]
    return [rank for rank in sure if not (could_end_the_game(view, seat, rank) and _takes_two_hands(view, seat, rank))]


def could_end_the_game(view: AskingKnowledge, seat: int, rank: str) -> bool:
    """Whether the seat's asks for this rank could take somebody's last card, where that ends the game."""
    if view.replay.rules.ends not in ("first-out", "first-out-or-stock"):
        return False
    deck, holders = view.game.deck, _sure_holders(view, seat, rank)
    for holder in holders:
        if view.replay.rules.bare_ranks:
            most_taken = _lacking(view, seat, rank) - (len(holders) - 1)
        else:
            most_taken = sum(view.chance_at(holder, card) == 1 for card in deck.sets[rank])
        size = view.replay.turns.sizes[holder]
        has_more_cards = isinstance(size, int) and size > max(most_taken, 1)
        has_another_rank = any(view.chance_at(holder, other) == 1 for other in deck.ranks if other != rank)
        if not (has_more_cards or has_another_rank):
            return True
    return False


def _takes_two_hands(view: AskingKnowledge, seat: int, rank: str) -> bool:
    return len(_sure_holders(view, seat, rank)) > 1 and _lacking(view, seat, rank) > 1


def _sure_holders(view: AskingKnowledge, seat: int, rank: str) -> list[int]:
    return [other for other in view.replay.targets(seat) if view.chance_at(other, rank) == 1]


def _lacking(view: AskingKnowledge, seat: int, rank: str) -> int:
    """The most cards that the seat, which has some of the rank, could need for a book."""
    return view.replay.book_size(rank) - max(len(cards_seen(view.replay, seat, rank)), 1)


def _is_sure_by_cards(view: AskingKnowledge, seat: int, others: list[int], rank: str) -> bool:
    cards, rules = view.game.deck.sets[rank], view.replay.rules
    own_side = view.replay.turns.team_of(seat) if rules.teams else [seat]
    lacking = view.replay.book_size(rank) - sum(view.chance_at(mate, card) == 1 for card in cards for mate in own_side)
    to_take = sum(view.chance_at(other, card) == 1 for card in cards for other in others)
    return 0 < lacking <= to_take and (lacking == 1 or rules.after_hit == "asker")


def _is_sure_by_rank(view: AskingKnowledge, seat: int, others: list[int], rank: str) -> bool:
    size, rules = view.replay.book_size(rank), view.replay.rules
    chances = [view.chance_at(other, rank) for other in others]
    holders = chances.count(1)
    if not holders:
        return False
    all_located = view.in_stock(rank) == 0 and holders + chances.count(0) == len(chances)
    if rules.after_hit != "asker":
        lacking = size - len(cards_seen(view.replay, seat, rank))
        return lacking == 1 or (all_located and holders == 1 and rules.give == "all")
    return 1 + holders >= size or (all_located and (rules.give == "all" or holders == 1))


def safe_claims(view: AskingKnowledge, seat: int) -> list[str]:
    """The sets of which the view places every card within the seat's team."""
    team = view.replay.turns.team_of(seat)

    def is_placed(card: str) -> bool:
        return any(view.chance_at(mate, card) == 1 for mate in team)

    return [rank for rank, cards in view.game.deck.sets.items() if all(map(is_placed, cards))]


def out_of_turn(ask: Ask, replay: AskingReplay) -> Iterator[Mistake]:
    """From the moment before the ask."""
    due = replay.to_act()
    if due and replay.seats[ask.player] not in due:
        names = listed((whom(called(name, ask.player)) for name in replay.names(due)), "or")
        yield _illegal(f"you may only ask on your turn, and the turn was with {names}")


def wrong_target(ask: Ask, replay: AskingReplay) -> Iterator[Mistake]:
    """That much can be told without the asker's hand."""
    if replay.seats[ask.target] not in replay.targets(replay.seats[ask.player]):
        yield _illegal(rule_broken(replay, ask, ()))


def _illegal(rule: str) -> Mistake:
    return Mistake("illegal", f"That breaks a rule: {rule}.")


def mistakes(ask: Ask, view: AskingKnowledge) -> Iterator[Mistake]:
    deck, seat = view.game.deck, view.replay.seats[ask.player]
    chance = view.chance_at(view.replay.seats[ask.target], ask.wanted)
    lawful = _lawful_asks(view, seat)
    if not any((other.target, other.wanted) == (ask.target, ask.wanted) for other in lawful):
        yield _illegal(rule_broken(view.replay, ask, view.hand(seat)))
        return
    best, who = lawful[0], opening(subject(ask.player))
    instead = f"{whom(best.target)} for {asked_for(best.wanted, deck)}"
    if chance == 0 < best.chance:
        better = "" if best.chance == 1 else f" Asking {instead} had a chance of {percent(best.chance)} {BY_RULES}."
        yield Mistake("hopeless", f"{who} could know that this would miss.{better}")
    if chance < 1 == best.chance:
        if books := sure_books(view, seat):
            which = listed(book_of(rank, view.game) for rank in books)
            yield Mistake("sure-book-missed", f"{who} could have taken {which} for certain: first ask {instead}.")
        else:
            yield Mistake("sure-card-passed-over", f"{who} passed over a sure card: ask {instead}.")
