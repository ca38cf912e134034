"""The entries of an asking game, as choices to tap."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.asking.replay import AskingReplay
from referee.english import capitalised, does, opening, subject, verb, whom
from referee.events import Ask, Book, Claim, Draw, Event, Give, Outcome, PassTurn, Skip
from referee.family.forms import Blank, Form, Place, Tap, faces, form, named, usual_mover
from referee.family.replay import Replay
from referee.model.game import Game
from referee.model.narration import asked_for
from referee.model.records import to_record
from referee.model.vague import ANYTHING, SOME, is_vague

_OUTCOMES = {"right": "Right", "wrong": "Wrong: an opponent had one", "misplaced": "Misplaced within the team"}
_WITH_CHALLENGES = {"right": "Right, as a claim or a challenge", "wrong": "Wrong: the opponents score"}


def play_forms(replay: AskingReplay) -> Iterator[Form]:
    """For whoever keeps the score. What was done is recorded, so unlawful asks are offered too."""
    game, players = replay.game, replay.players
    gone = Counter(map(game.deck.rank_of, replay.out_of_play))
    in_play = [rank for rank, cards in game.deck.sets.items() if gone[rank] < len(cards)]
    if not replay.outcome.finished:
        yield from _asks(replay, in_play)
        yield from _lucky_draw(replay)
        yield from _passes(replay)
    bookers = [player for seat, player in enumerate(players) if replay.may_book(seat)]
    if bookers and in_play:
        yield _score(game, bookers, in_play, "beside")
    if not replay.outcome.finished:
        yield _missed(game)
        yield from _late_give(replay)
        yield form("Skip a turn", Skip, named("Who loses the turn?", "player", players))


def score_forms(replay: Replay) -> Iterator[Form]:
    """Where only the score is kept."""
    game, moves = replay.game, replay.lawful_moves()
    ranks = [move.set for move in moves if move.set]
    if ranks:
        yield _score(game, game.players, list(dict.fromkeys(ranks)), "open")
    if moves:
        winners = named("Who won?", "winners", game.players, most=len(game.players))
        yield form("Name the winner", Outcome, winners, place="beside")


def changes_to(ask: Event, game: Game) -> list[Form]:
    """An ask is most often wrong in one part, so it can be entered again with just that part filled in anew."""
    if not isinstance(ask, Ask):
        return []
    # The cards that were handed over cannot stand if something else was asked for, but their number can.
    as_written, by_number = to_record(ask), to_record(replace(ask, got=len(ask.handed)))
    forms = [
        Form("What was asked for", by_number, [_wanted(game, game.deck.ranks)], "open"),
        Form("The answer", as_written, [_answer(game)], "open"),
    ]
    others = [player for player in game.players if player not in (ask.player, ask.target)]
    if others:
        forms.append(Form("Who was asked", as_written, [named("Whom?", "target", others)], "open"))
        forms.append(Form("Who asked", as_written, [named("Who?", "player", others)], "open"))
    return forms


def _asks(replay: AskingReplay, in_play: Sequence[str]) -> Iterator[Form]:
    game, due = replay.game, replay.names(replay.to_act())
    rest = _wanted(game, in_play), _answer(game)
    askers = [Tap(p, p, faint=p not in due, then=[_target(replay, p)]) for p in game.players]
    usual = usual_mover(due, replay.entries)
    by_anyone = Blank("Who asks?", ("player",), askers), *rest
    if not usual:
        yield form("An ask", Ask, *by_anyone, place="open")
        return
    label, other = opening(does(usual, "asks")), game.players[game.seats[usual] - 1]
    if len(game.players) == 2:
        yield form(f"{label} {whom(other)}", Ask, *rest, place="open", player=usual, target=other)
    else:
        yield form(label, Ask, _target(replay, usual), *rest, place="open", player=usual)
    yield form("Someone else asks", Ask, *by_anyone, place="beside" if len(due) > 1 else "more")


def _target(replay: AskingReplay, asker: str) -> Blank:
    lawful = replay.names(replay.targets(replay.seats[asker]))
    return Blank("Whom?", ("target",), [Tap(p, p, faint=p not in lawful) for p in replay.players if p != asker])


def _wanted(game: Game, in_play: Sequence[str]) -> Blank:
    def of_rank(rank: str) -> list[Blank]:
        some = Tap(f"Some {game.deck.one(rank)}", SOME + rank, group="vague")
        return [] if game.rules.bare_ranks else [Blank("Which one?", ("for",), [*faces(game.deck.sets[rank]), some])]

    ranks = [Tap(value=rank, card=rank, faint=rank not in in_play, then=of_rank(rank)) for rank in game.deck.ranks]
    return Blank("For what?", ("for",), [*ranks, Tap("I didn't catch it", ANYTHING, group="vague")])


def _answer(game: Game) -> Blank:
    if (most := _most_handed(game)) == 1:
        return Blank("Handed over?", ("got",), [Tap("Yes", 1), Tap("No", 0)])
    return Blank("How many were handed over?", ("got",), [Tap(str(n or "None"), n) for n in range(most + 1)])


def _most_handed(game: Game) -> int:
    return game.asking_rules.most_handed(max(game.deck.set_sizes))


def _lucky_draw(replay: AskingReplay) -> Iterator[Form]:
    match replay.entries[-1].event if replay.entries else None:
        case Ask(player, _, wanted) if replay.turns.may_be_lucky(replay.seats[player]) is not False:
            if not is_vague(wanted, replay.deck):
                label = opening(f"{subject(player)} drew {replay.deck.show(wanted)}, and {verb(player, 'goes')} again")
                yield form(label, Draw, place="beside", player=player, card=wanted, shown=True)


def _passes(replay: AskingReplay) -> Iterator[Form]:
    for seat, player in enumerate(replay.players):
        if passes := replay.passes_open(seat):
            to = named("To whom?", "to", [move.to for move in passes])
            yield form(opening(f"{does(player, 'passes')} the turn"), PassTurn, to, player=player)


def _score(game: Game, players: Sequence[str], ranks: Sequence[str], place: Place) -> Form:
    if not game.asking_rules.teams:
        which = Blank(f"Of which {game.deck.rank_word}?", ("rank",), faces(ranks))
        return form("A book", Book, named("Whose?", "player", players), which, place=place)
    outcomes = _OUTCOMES | (_WITH_CHALLENGES if game.asking_rules.challenge else {})
    how = Blank("How did it come out?", ("outcome",), [Tap(label, value) for value, label in outcomes.items()])
    which = Blank("Which set?", ("set",), faces(ranks))
    return form("A claim", Claim, named("Whose?", "player", players), which, how, place=place)


def _missed(game: Game) -> Form:
    hands = [Tap(player, then=[Blank("How many cards?", ("cards", player), typed="number")]) for player in game.players]
    whose_hand = [Blank("Whose?", ("cards",), hands)]
    ways = [Tap("I lost track of the play: go on from here", "gap"), Tap("Count a hand", "counts", then=whose_hand)]
    return Form("I missed something", {}, [Blank("What now?", ("event",), ways)], "beside")


def _late_give(replay: AskingReplay) -> Iterator[Form]:
    misses = (event for event, _, _ in reversed(replay.entries) if isinstance(event, Ask) and not event.got)
    if (ask := next(misses, None)) and not is_vague(ask.wanted, replay.deck):
        lots = [(ask.wanted,) * number for number in range(1, _most_handed(replay.game) + 1)]
        taps = [Tap(capitalised(replay.deck.show_all(cards)), cards) for cards in lots]
        label = opening(f"{subject(ask.target)} did have {asked_for(ask.wanted, replay.deck)}")
        yield form(label, Give, Blank("What is handed over late?", ("cards",), taps), player=ask.target, to=ask.player)
