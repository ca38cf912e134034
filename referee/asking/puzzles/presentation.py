"""What every puzzle shows besides its question: the table, the rules that matter, and the moves."""

from collections.abc import Iterable, Iterator, Sequence

from referee.asking.offences import in_force
from referee.asking.puzzles.viewpoint import Solution, Viewpoint
from referee.asking.replay import AskingReplay
from referee.asking.seen_cards import cards_seen
from referee.english import counted, does, in_words, listed, opening, subject
from referee.events import Ask, Book, Cards, Claim, Deal, Draw, Event, Give, Hand, Reveal
from referee.family.puzzle import Choice, ExampleDeal, Kind, Option, Puzzle, ShownMove
from referee.family.sight import Sight
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.log import Log
from referee.model.narration import tell
from referee.model.offence_kinds import OffenceKind
from referee.model.records import player_of

_MOST_SETS_LISTED = 6


def presented(
    viewpoint: Viewpoint,
    kind: Kind,
    question: str,
    choices: Sequence[tuple[Choice, Option | None]],
    solution: Solution,
    *,
    card: str | None = None,
    deals: tuple[ExampleDeal, ...] = (),
) -> Puzzle | None:
    """The whole puzzle; or None, if one of the choices has no reply."""
    options = tuple(option for _, option in choices if option)
    if len(options) < len(choices):
        return None
    log, moves = viewpoint.log, shown_moves(viewpoint.log, viewpoint.viewer)
    (answer,) = (choice for choice, option in choices if option and option.right)
    stock = viewpoint.replay.turns.stock
    fairness = "Somebody may have cheated." if kind == "cheat" else "Everyone plays fair."
    return Puzzle(
        kind=kind,
        level=solution.level,
        game=log.game.name,
        log=log,
        viewer=viewpoint.viewer,
        question=question,
        card=card,
        choices=tuple(choice for choice, _ in choices),
        answer=answer,
        steps=tuple(solution.steps),
        hint=solution.steps[0],
        options=options,
        deals=deals,
        setting=(*_setting(log, viewpoint.viewer), fairness),
        now=tuple(_now(viewpoint, moves[-1])),
        rules=tuple(_reminders(log.game)),
        sets=viewpoint.deck.ranks,
        moves=moves,
        sizes=moves[-1].sizes,
        stock=stock if isinstance(stock, int) else None,
        hand=moves[-1].hand,
    )


def shown_moves(log: Log, viewer: str | None) -> tuple[ShownMove, ...]:
    deck, seat = log.game.deck, None if viewer is None else log.game.seats[viewer]
    replay, moves = AskingReplay(log, Sight(seat)), []
    for entry in log.entries:
        replay.apply(entry)
        event = replay.entries[-1].event
        sizes = zip(log.players, replay.turns.sizes, strict=True)
        hand = [] if seat is None else [card for rank in deck.ranks for card in cards_seen(replay, seat, rank)]
        move = ShownMove(
            move=entry.move,
            line=entry.line,
            text=f"{tell(event, deck)}.",
            player=player_of(event),
            target=event.target if isinstance(event, Ask) else None,
            cards=tuple(card for card in _cards_named(event, deck) if card in deck.places),
            hit=bool(event.got) if isinstance(event, Ask) else None,
            sizes={player: size if isinstance(size, int) else None for player, size in sizes},
            hand=tuple(hand),
        )
        moves.append(move)
    return tuple(moves)


def _cards_named(event: Event, deck: Deck) -> Cards:
    match event:
        case Ask():
            return event.handed or (event.wanted,)
        case Deal() | Hand() | Reveal() | Give():
            return event.cards
        case Draw(card=str(card)):
            return (card,)
        case Book():
            return event.cards or deck.sets[event.rank]
        case Claim():
            return deck.sets[event.set]
    return ()


def _setting(log: Log, viewer: str | None) -> Iterator[str]:
    game, deck = log.game, log.game.deck
    players = sorted(log.players, key=lambda player: subject(player) == "you")  # As in "Ann, Ben and you".
    playing = opening(f"{does(players, 'plays')} {game.name.replace('-', ' ').title()}")
    if len(deck.ranks) > _MOST_SETS_LISTED:
        yield f"{playing}."
    elif deck.rank_word == "rank":
        yield f"{playing} with only the {listed(map(deck.many, deck.ranks))}."
    else:
        yield f"{playing} with only {in_words(len(deck.ranks))} sets."
        yield from (f"The {deck.many(rank)} are {deck.show_all(cards)}." for rank, cards in deck.sets.items())
    if game.asking_rules.teams:
        sides = game.side_of(viewer or players[0])
        others = [player for player in players if player not in sides]
        yield opening(f"{does(sides, 'is')} one team, and {does(others, 'is')} the other.")
    sizes = game.hand_sizes(game.seats[log.dealer])
    left = len(deck.cards) - sum(sizes)
    rest = f"which leaves {left} to draw" if left else "and no card is left over"
    if len(set(sizes)) == 1:
        yield f"Each starts with {counted(sizes[0], 'card')}, {rest}."
    else:
        yield f"At the start {_holding_so_many(zip(log.players, sizes, strict=True))}, {rest}."
    if viewer and subject(viewer) != "you":
        yield f"You see what {subject(viewer)} saw."


def _now(viewpoint: Viewpoint, last: ShownMove) -> Iterator[str]:
    """What anyone at the table could see by looking, and so need not work out from the moves."""
    viewer, stock = viewpoint.viewer, viewpoint.replay.turns.stock
    sizes = [(player, size) for player, size in last.sizes.items() if player != viewer and size is not None]
    if sizes:
        yield f"Now {_holding_so_many(sizes)}."
    if not viewpoint.replay.story.all_dealt and isinstance(stock, int):
        yield f"{counted(stock, 'card') if stock else 'No cards'} {'is' if stock == 1 else 'are'} left to draw."
    if viewer:
        yield opening(f"{does(viewer, 'has')} {viewpoint.deck.show_all(last.hand)}.")


def _holding_so_many(sizes: Iterable[tuple[str, int]]) -> str:
    """`Ann has 3 cards, Ben has 2 and Cat has none`."""
    (first, size), *others = sizes
    clauses = [f"{does(first, 'has')} {counted(size, 'card') if size else 'no cards'}"]
    return listed(clauses + [f"{does(player, 'has')} {size or 'none'}" for player, size in others])


def _reminders(game: Game) -> Iterator[str]:
    """The rules that a proof may use, one for each offence that is in force."""
    rules, word = game.asking_rules, game.deck.rank_word
    handed = "all they have" if rules.give == "all" else "one"
    book = f"{in_words(rules.book_size)} cards" if rules.book_size else "all the cards"
    sentences: dict[str, str] = {
        OffenceKind.ASKED_WITHOUT_RANK: f"To ask for a card, you must have one of the same {word}.",
        OffenceKind.ASKED_HELD_CARD: "You may not ask for a card that you have.",
        OffenceKind.WITHHELD_CARD: f"Whoever is asked must hand over {handed if rules.bare_ranks else 'the card'}.",
        OffenceKind.UNSHOWN_BOOK: f"If you have {book} of a {word}, you must show them before the next ask.",
        OffenceKind.UNSHOWN_DRAW: "If you draw what you have just asked for, you must show it.",
    }
    kinds = {offence.kind for offences in in_force(rules).values() for offence in offences}
    return (sentence for kind, sentence in sentences.items() if kind in kinds)
