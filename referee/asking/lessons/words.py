"""A lesson with its figures: a few short lines, the most important first."""

from collections.abc import Iterator, Mapping, Sequence

from referee.asking.lessons.counsel import Counsel
from referee.asking.replay import AskingReplay
from referee.english import capitalised, does, listed, opening, subject, whom
from referee.events import Ask
from referee.family.advice import AS_READ, BY_RULES, NO_DIFFERENCE, book_of, chances, deed, in_books
from referee.family.chances import roughly
from referee.family.knowledge import holding
from referee.family.lesson import Fact, Lesson, Move, Remark, in_bits, rounded_loss
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.narration import tell

_FACTS = 3
_NOTICEABLE = 0.05
"""Fewer bits than this are not worth a sentence."""
_SURE_ASK_WAS_OPEN = ("sure-card-passed-over", "sure-book-missed")


def on_ask(
    lesson: Lesson,
    ask: Ask,
    made: Move | None,
    counsel: Counsel | None,
    replay: AskingReplay,
    news: Mapping[str, Sequence[Fact]],
    several: tuple[float, float] | None,
) -> Iterator[Remark]:
    """`news` is what some players are newly sure of. `several` is the `chances_of_several`, if it opens a rank."""
    yield Remark("move", f"{tell(ask, replay.deck)}.")
    if made:
        yield Remark("judgement", _chances(lesson, made))
    if lesson.is_mistake:
        yield from (Remark("mistake", mistake.text) for mistake in lesson.mistakes)
    yield from _grade(lesson, made, counsel, replay.game)
    yield from _luck(lesson, replay.game)
    yield from (Remark("opening", text) for text in _openings(lesson, replay))
    yield from (Remark("information", text) for text in _information(lesson, ask, replay.deck))
    if several and lesson.ask_bits is not None:
        yield from (Remark("suggests", text) for text in _suggestion(ask, replay.deck, *several))
    told = _told_each(lesson, replay, news) if news else _told_most(lesson)
    yield from (Remark("told", text) for text in told)


def on_claim(lesson: Lesson, made: Move | None, counsel: Counsel | None, game: Game) -> Iterator[Remark]:
    if made:
        yield Remark("judgement", _chances(lesson, made))
    yield from _grade(lesson, made, counsel, game)
    yield from _luck(lesson, game)


def _chances(lesson: Lesson, made: Move) -> str:
    if made.chance == 1:
        return "It was a sure thing." if lesson.hit else "In a fair game it could not have failed."
    cheap = lesson.loss is not None and not lesson.grade
    passed_over = cheap and any(mistake.kind in _SURE_ASK_WAS_OPEN for mistake in lesson.mistakes)
    sure = " A sure card was on offer, but passing it over cost little." if passed_over else ""
    return (chances(made) if made.chance else "It could not succeed.") + sure


def _grade(lesson: Lesson, made: Move | None, counsel: Counsel | None, game: Game) -> Iterator[Remark]:
    best = lesson.coach
    if made and counsel and lesson.grade and (better := counsel.better_than(made)):
        yield Remark("grade", f"{capitalised(lesson.grade)}: it cost about {in_books(rounded_loss(made.loss), game)}.")
        yield Remark("grade", f"Better: {better.deed}, because {better.because}.")
    elif best and best.chance == 1 and best.set and lesson.set is None:
        yield Remark("private", f"{opening(subject(lesson.player))} could also {deed(best, game)}, for certain.")


def _luck(lesson: Lesson, game: Game) -> Iterator[Remark]:
    if lesson.luck is not None and abs(lesson.luck) >= NO_DIFFERENCE:
        way = "won" if lesson.luck > 0 else "lost"
        yield Remark("private", f"Luck {way} about {in_books(abs(lesson.luck), game)}.")


def _suggestion(ask: Ask, deck: Deck, plain: float, read: float) -> Iterator[str]:
    rank = deck.rank_of(ask.wanted)
    if read >= max(plain + 0.1, 0.5):
        several = "two or three" if len(deck.sets[rank]) == 4 else "two or more"
        yield (
            f"Opening the {deck.many(rank)} suggests that {does(ask.player, 'has')} {several}: "
            f"{roughly(plain)} {BY_RULES}, {roughly(read)} {AS_READ}."
        )


def _openings(lesson: Lesson, replay: AskingReplay) -> Iterator[str]:
    for rank in dict.fromkeys(chance.rank for chance in lesson.openings):
        who = listed((subject(chance.player) for chance in lesson.openings if chance.rank == rank), "or")
        deed = f"claim {rank} safely" if replay.rules.teams else f"take {book_of(rank, replay.game)} for certain"
        yield f"{opening(who)} can now {deed}."


def _information(lesson: Lesson, ask: Ask, deck: Deck) -> Iterator[str]:
    if lesson.ask_bits is None:
        yield "No fair deal allows this ask: somebody has broken a rule."
        return
    rank = deck.rank_of(ask.wanted)
    has_rank = Fact(player=ask.player, rank=rank, holds=True)
    shown = [holding(ask.player, rank, deck, holds=True)] if has_rank in lesson.gave_away else []
    if Fact(player=ask.player, card=ask.wanted, holds=False) in lesson.gave_away:
        shown.append(f"not {deck.show(ask.wanted)}" if shown else holding(ask.player, ask.wanted, deck, holds=False))
    asking = _sentence(", ".join(shown), _holdings([f for f in lesson.gave_away if f != has_rank], deck))
    if asking or lesson.ask_bits >= _NOTICEABLE:
        yield f"The asking gave away {in_bits(lesson.ask_bits)}{asking}."
    if lesson.bits is None:
        yield "No fair deal allows this answer: somebody has broken a rule."
        return
    moved = [Fact(player=ask.player, card=card, holds=True) for card in ask.handed]
    rest = [fact for fact in lesson.learned if fact not in (*lesson.gave_away, *moved, has_rank)]
    denied = not ask.got and any(fact.player == ask.target and ask.wanted in (fact.card, fact.rank) for fact in rest)
    answer = _sentence(holding(ask.target, ask.wanted, deck, holds=False) if denied else "", _holdings(rest, deck))
    if answer or lesson.bits - lesson.ask_bits >= _NOTICEABLE:
        yield f"The answer gave away {in_bits(max(lesson.bits - lesson.ask_bits, 0))}{answer}."
    elif not asking and lesson.ask_bits < _NOTICEABLE:
        yield "It told the table nothing new."


def _sentence(shown: str, deduced: str) -> str:
    said = ", so ".join(filter(None, (shown, deduced)))
    return said and f": it says that {said}"


def _holdings(facts: Sequence[Fact], deck: Deck) -> str:
    """The first few facts of who holds what: `Cat has A♣ and K♦, and 2 more`."""
    held = [(fact.player, fact.card) for fact in facts if fact.holds and fact.card]
    implied = {(player, deck.rank_of(card)) for player, card in held}
    held += [(f.player, f.rank) for f in facts if f.holds and f.rank and (f.player, f.rank) not in implied]
    told = held[:_FACTS]
    players = dict.fromkeys(player for player, _ in told)
    clauses = [
        f"{does(player, 'has')} {deck.show_all(name for who, name in told if who == player)}" for player in players
    ]
    return "; ".join(clauses) + (f" (and {len(held) - _FACTS} more)" if len(held) > _FACTS else "")


def _told_most(lesson: Lesson) -> Iterator[str]:
    if len(lesson.told) > 1 and (most := max(lesson.told.values())) >= _NOTICEABLE:
        who = [player for player, bits in lesson.told.items() if in_bits(bits) == in_bits(most)]
        yield f"{opening(listed(map(subject, who)))} learned most: {in_bits(most)}."


def _told_each(lesson: Lesson, replay: AskingReplay, news: Mapping[str, Sequence[Fact]]) -> Iterator[str]:
    """Of the asker's partners, and of the opponents, the one who learned most."""
    side = replay.names(replay.side_of(replay.seats[lesson.player]))
    for role, own_side in (("partner", True), ("opponent", False)):
        told = {player: bits for player, bits in lesson.told.items() if (player in side) == own_side}
        if not told:
            continue
        player, plain = max(told, key=told.__getitem__), lesson.hit and lesson.wanted
        hearer = f"{role} {player}" if whom(player) == player and replay.rules.teams else whom(player)
        if told[player] < _NOTICEABLE:
            yield f"It told {f'the {role}s' if len(told) > 1 else hearer} nothing new."
            continue
        facts = _holdings([fact for fact in news[player] if fact.player != player and fact.card != plain], replay.deck)
        yield f"It told {hearer} {in_bits(told[player])}{facts and ': '}{facts}."
