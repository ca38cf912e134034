"""The other phrases of the asking games: books, draws, claims, late cards and counts."""

from collections.abc import Sequence
from typing import Literal

from referee.english import from_words
from referee.errors import LogError
from referee.events import Ask, Book, Claim, Counts, Draw, Event, Gap, Give, PassTurn, Result
from referee.formats.card_lists import cards_in
from referee.formats.grammar.clause import Clause, Phrasing, once_each
from referee.formats.grammar.line import MARKS
from referee.formats.grammar.remarks import JOINING_WORDS
from referee.formats.grammar.said import Said, Speaker, WhoseTurn
from referee.formats.grammar.situation import UnnamedMover
from referee.formats.grammar.slots import Misfit
from referee.model.luck import is_lucky
from referee.model.vague import is_vague, rank_asked
from referee.user_text import quoted

_OUTCOMES: tuple[Literal["right", "wrong", "misplaced"], ...] = ("right", "wrong", "misplaced")


# Books


def _books(clause: Clause) -> list[Said]:
    player, ranks = clause.mover(Book), clause.all("rank")
    _check_size(clause, ranks or clause.deck.ranks)
    gained = _rank_gained(clause, player)
    if len(set(ranks)) < len(ranks):
        raise Misfit("this names a rank twice. Write each book on a line of its own.")
    if not ranks and not gained:
        raise LogError(f'this does not say which book. Write it like "{player} books {clause.deck.ranks[0]}".')
    _check_no_count(clause, ranks, gained)
    ranks = ranks or [gained]
    is_named = clause.has("player") or clause.situation.at_a_table or isinstance(clause.said[-1], WhoseTurn | Speaker)
    if not is_named and gained not in (ranks[0], None):
        raise UnnamedMover("this does not say whose book it is. Start with that player's name.")
    others = [other for other in clause.game.players if other != player]
    if clause.is_only_the_speaker() and any(_rank_gained(clause, other) in ranks for other in others):
        raise UnnamedMover("this does not say whose book it is. Start with that player's name.")
    return [Book(player, rank) for rank in ranks]


def _check_size(clause: Clause, ranks: Sequence[str]) -> None:
    sizes = {*clause.all("number"), *([2] if clause.has("pair") else [])}
    size = clause.game.asking_rules.cards_in_book(len(clause.deck.sets[ranks[0]]))
    if sizes - {size}:
        raise Misfit(f'a book has {size} cards in this game. If yours have not, add "book_size" to the header.')


def _check_no_count(clause: Clause, ranks: Sequence[str], gained: str | None) -> None:
    """The number in `puts down all four` or `a set of 4` may be the size of the book, and not its rank."""
    if clause.has("number") or (clause.has("plainly") and not clause.has("loosely")):
        return
    keys = clause.line.keys
    numbers = {from_words(key) for key, after in zip(keys, [*keys[1:], ""], strict=True) if after != "'s"}
    for rank in ranks:
        size = clause.game.asking_rules.cards_in_book(len(clause.deck.sets[rank]))
        if rank == gained or rank != str(size) or size not in numbers:
            continue
        if gained or clause.has("loosely"):
            raise Misfit(f'{size} could be the rank, or how many cards. Write "books" and then the rank.')
        clause.assumed.append(f"{size} is taken for the rank of the book, and not for how many cards it has.")


def _has_them_all(clause: Clause) -> list[Said]:
    """`Ann has all four queens`. Without the number, `got all the queens` may only say what an ask brought."""
    if not clause.has("number") and clause.game.rules.bare_ranks:
        raise Misfit('this could be an answer or a book. Write how many were handed over, or "books".')
    if _rank_gained(clause, clause.mover(Book)) != clause.get("rank"):
        raise Misfit('this does not say that the book was laid down. If it was, write "books".')
    clause.assumed.append("to have all the cards of a rank is taken for laying down the book.")
    return _books(clause)


def _rank_gained(clause: Clause, player: str) -> str | None:
    """The rank that the last move brought to this player, if it says."""
    match clause.events[-1:]:
        case [Ask() as ask] if ask.player == player and ask.got:
            return rank_asked(ask.wanted, clause.deck)
        case [Draw() as draw] if draw.player == player and draw.card:
            return clause.deck.rank_of(draw.card)
    return None


def _book_with_cards(clause: Clause) -> Book:
    """`Ann books 5: 5H 5S`, or `Ann books 5H 5S`."""
    if clause.has("rank"):
        return Book(clause.mover(Book), clause.get("rank"), clause.cards())
    try:
        cards = clause.cards() or ()
    except LogError as error:
        raise Misfit(error.cause) from None
    is_one_rank_listed = len(set(clause.get("cards").split())) == 1
    if len(cards) < 2 or (any(map(clause.deck.is_rank, cards)) and len(set(cards)) == 1 and not is_one_rank_listed):
        raise Misfit("name the book by its rank.")
    if len(set(map(clause.deck.rank_of, cards))) > 1:
        raise Misfit("the cards of a book are all of one rank.")
    return Book(clause.mover(Book), clause.deck.rank_of(cards[0]), cards)


# Draws


def _draws(clause: Clause) -> list[Said]:
    player, card, number = clause.mover(Draw), clause.get("drawn"), clause.get("number")
    owed = [event.player for event in clause.events[-1:] if isinstance(event, Ask) and not event.got]
    if clause.is_only_the_speaker() and owed not in ([], [player]):
        raise UnnamedMover("this does not say who draws. Start with that player's name.")
    _check_no_retelling(clause, player, card)
    shown = clause.has("shown")
    if clause.has("lucky"):
        card, shown = _lucky_card(clause, player, card), True
    if number is None:
        return [Draw(player, card, shown)]
    if card or shown or not 0 < number <= len(clause.deck.cards):
        raise LogError("write each draw on a line of its own.")
    return [Draw(player)] * number


def _check_no_retelling(clause: Clause, player: str, card: str | None) -> None:
    """`draws, picks up a 7` may be one draw. After a miss, `Ben: pick up` may be an order to the asker."""
    match clause.events[-1:]:
        case [Draw() as last] if clause.follows_a_move and last.player == player and bool(last.card) != bool(card):
            raise Misfit("this could be one draw or two. Write each draw once, on a line of its own.")
        case [Ask() as ask] if ask.target == player and not ask.got and not clause.situation.at_a_table:
            words = clause.line.words
            if ":" in words and "i" not in words and {"draw", "pick"}.intersection(words):
                raise Misfit(f'this could tell {ask.player} to draw. Write who draws, like "{ask.player} draws".')


def _lucky_card(clause: Clause, player: str, card: str | None) -> str:
    """To say that a draw was lucky is to say that the table saw it."""
    match clause.events[-1:]:
        case [Ask() as ask] if not is_vague(ask.wanted, clause.deck):
            if is_lucky(Draw(player, card or ask.wanted), ask, clause.game):
                return card or ask.wanted
    raise LogError("this is a lucky draw, but not of what that player has just asked for. Name the card alone.")


def _goes_fishing(clause: Clause) -> list[Said]:
    if any(isinstance(item, Ask) for item in clause.on_this_line):
        raise Misfit("this is part of the answer.")
    match clause.events[-1:]:
        case [Ask() as ask] if not (ask.got or clause.has("caught") or clause.situation.at_a_table):
            # The draw itself may be on the next line.
            if clause.get("player") in (None, ask.player):
                raise Misfit("this is part of the answer.")
    return _draws(clause)


# Claims


def _claim(clause: Clause) -> Claim:
    outcomes = [outcome for outcome in _OUTCOMES if clause.has(outcome)]
    holders, actual = holders_in(clause, "holder", "cards"), holders_in(clause, "true holder", "true cards")
    name, team = clause.get("rank"), _team(clause)
    player = None if team else _claimant(clause)
    if clause.has("they") and not clause.has("surely"):
        raise Misfit('"they" could be either team. End the claim with : right, : wrong or : misplaced.')
    if holders and not (outcomes or actual) and _ends_in_a_remark(clause):
        raise LogError('the last words could say that the claim failed. End it with "right", or "actually" and cards.')
    if clause.has("spoiler"):
        _check_spoiler(clause, team or clause.game.side_of(_claimant(clause)))
    if not holders and len(outcomes) == 1:
        return Claim(player, name, outcome=outcomes[0], team=team)
    if not holders:
        raise LogError(
            "the claim does not say how it came out. End it with : right, : wrong or : misplaced, "
            'or write it like "Ann claims low clubs: Ann 2C 3C 4C, Cat 5C 6C 7C".'
        )
    if outcomes and (outcomes == ["right"]) == bool(actual):
        raise LogError('say who held the cards, after "actually", if and only if the claim was not right.')
    return Claim(player, name, holders, actual or None, team=team)


def _ends_in_a_remark(clause: Clause) -> bool:
    """`good try`, `alas`, `no way`."""
    line = clause.line
    return any(line.is_over(at) and word not in MARKS | JOINING_WORDS for at, word in enumerate(line.words))


def _claimant(clause: Clause) -> str:
    """A pronoun that can stand only for the last asker is that player, who goes on."""
    return clause.mover(Ask if clause.get("pronoun") in clause.askers_pronouns else Claim)


def _check_spoiler(clause: Clause, team: tuple[str, ...]) -> None:
    """`wrong, Ben had one`. A claim is `wrong` only if an opponent had one."""
    spoiler = clause.get("spoiler")
    if spoiler in team:
        raise LogError(f'{spoiler} is of the same team. If no opponent had a card of it, write "misplaced".')
    clause.assumed.append("who had a card of the claim is left out, since the card is not named.")


def _team(clause: Clause) -> tuple[str, ...] | None:
    if clause.has("side"):
        return clause.game.side_of(clause.get("name"))
    return tuple(clause.all("name")) or None


def holders_in(clause: Clause, holder: str, cards: str) -> dict[str, str]:
    """Who has each card, from these two slots."""
    pairs = zip(clause.all(holder), clause.all(cards), strict=True)
    held = [(card, player) for player, text in pairs for card in cards_in(text, clause.deck)]
    return once_each([card for card, _ in held], [player for _, player in held])


# Cards handed over late, and counts


def _give(clause: Clause) -> Give:
    give = Give(clause.mover(Give), clause.get("name"), clause.cards() or ())
    asks = [event for event in clause.events if isinstance(event, Ask)]
    answered = [ask for ask in asks[-1:] if (ask.player, ask.target) == (give.to, give.player)]
    follows_a_no = any(not ask.got for ask in answered)
    is_loose = clause.has("past") or clause.has("loosely")
    if is_loose:
        clause.check_no_plural(clause.get("cards"))
    if any(_could_be_a_count(clause, give, ask) for ask in answered):
        if is_loose:
            raise Misfit('the number could be a rank, or how many. Name the cards, like "two sevens".')
        clause.assumed.append("the number is taken for a rank, and not for how many cards were given.")
    # Only the notation's own words surely mean a late card. Others may tell of an ask, or repeat its answer.
    if follows_a_no or clause.situation.at_a_table or not is_loose:
        return give
    if clause.has("past") or answered:
        late = f"{give.player} gives {' '.join(give.cards)} to {give.to}"
        raise LogError(f"write the ask that these cards answer, or if they came late, {quoted(late)}.")
    clause.assumed.append("the cards are taken as handed over late. If they answer an ask, write the ask.")
    return give


def _could_be_a_count(clause: Clause, give: Give, ask: Ask) -> bool:
    """`Ben gave Ann two`, after she asked him for sevens."""
    number, rank = from_words(clause.get("cards")), rank_asked(ask.wanted, clause.deck)
    return number is not None and rank is not None and give.cards != (rank,) and number <= len(clause.deck.sets[rank])


def _counts(clause: Clause) -> Counts:
    players, numbers = clause.all("name"), clause.all("number")
    if not players and clause.situation.at_a_table and len(numbers) == len(clause.game.players):
        players = list(clause.game.players)
    if not players:
        raise Misfit(f'these counts name nobody. Write them like "counts: {clause.game.players[0]} 11".')
    return Counts(once_each(players, numbers))


def _count(clause: Clause) -> Counts:
    return Counts({clause.mover(Counts): clause.get("number") or 0})


def _final_score(clause: Clause) -> Event:
    return Result(books=once_each(clause.all("name"), clause.all("number")))


def _gap(clause: Clause) -> Gap:
    if clause.game.find_player(clause.line.text) or clause.line.text == "..":
        raise Misfit('write a gap as "...".')
    return Gap()


_AFTER_A_DRAW = "[<from the stock>] [(<after a draw>)+]"
_CLAIMANT = "(<who> | <team> @side | {not addressed} {name} ([or] {name})+)"

PHRASES = [
    Phrasing(Book, "<who> <books> [<a book> [of @loosely]] <ranks> [already]", _books, example="{Ann} books {rank}"),
    Phrasing(Book, "<who> <books> [<a book> | them | it]", _books),
    Phrasing(Book, "<who> (puts | put | lays | laid) (<ranks> | them | <a book> [of <ranks>]) down", _books),
    Phrasing(Book, "<who> <completes> <ranks>", _books),
    Phrasing(Book, "<who> ((books | booked) @plainly | lays down) {article} {rank}", _books, "last"),
    Phrasing(Book, "[now] <who> [<makes> | for] <a book> [[of | in | with] <ranks> @loosely]", _books),
    Phrasing(Book, "<who> [<makes>] [{article} | the | <his>] {rank} <book>", _books),
    Phrasing(
        Book,
        "<that makes> <a book> [of <ranks>]",
        _books,
    ),
    Phrasing(
        Book, "[now] <who> [now] (has | had | have | <gets>) all [of] [the] [{number}] {rank} [<book>]", _has_them_all
    ),
    Phrasing(Book, "<a book> [of <ranks>] (for | to) {player} [<ranks>]", _books),
    Phrasing(Book, "<who> <books> [<a book> of | the] [{rank} :] {cards}", _book_with_cards),
    Phrasing(Book, "(final [score | scores | books] | final tally) <each with books>", _final_score),
    Phrasing(Book, f"<who> (<draws> | <picks>) [<drawn>] {_AFTER_A_DRAW}", _draws, example="{Ann} draws"),
    Phrasing(Book, "<who> (takes | took) [<drawn>] <from the stock> [(<after a draw>)+]", _draws),
    Phrasing(
        Book,
        "<who> <goes fishing> [(<catch> | (<draws> | <picks>) [<drawn>]) @caught] [(<after a draw>)+ @caught]",
        _goes_fishing,
    ),
    Phrasing(
        Claim,
        f"{_CLAIMANT} <claims> [the] {{rank}} [for <his> team] <verdict>",
        _claim,
        example="{Ann} claims {rank}: right",
    ),
    Phrasing(Claim, f"{_CLAIMANT} <claims> [the] {{rank}} [for <his> team] [<no>]", _claim, "last"),
    Phrasing(Claim, f"{_CLAIMANT} <claims> [the] {{rank}} <holders> [<verdict>] [<true holders>]", _claim),
    Phrasing(Claim, f"{_CLAIMANT} (correctly @right | wrongly @wrong) <claims> [the] {{rank}}", _claim),
    Phrasing(
        PassTurn,
        "<who> (passes | passed | pass) [the turn | turn] to {name}",
        lambda clause: PassTurn(clause.mover(PassTurn), clause.get("name")),
        example="{Ann} passes to {Ben}",
    ),
    Phrasing(
        Give,
        "<who> (gives | give | gave @past) ({cards} to {name} | {name} {cards} @loosely)",
        _give,
        "alone",
        example="{Ben} gives {card} to {Ann}",
    ),
    Phrasing(Counts, "(counts | count) (<each with a number> | ({number})+)", _counts, "last", "counts: {Ann} 11"),
    Phrasing(Counts, "{player} (has | holds) {number} (cards | card) [left]", _count),
    Phrasing(Counts, "<who> (is | was | runs | ran) out of cards", _count),
    Phrasing(Gap, "<gap>", _gap, "alone"),
]
