"""The text of a lesson: a few short lines, the most important first."""

from collections.abc import Iterator, Mapping, Sequence

from referee.asking.replay import AskingReplay
from referee.english import does, listed, opening, subject, whom
from referee.events import Ask
from referee.family.chances import percent
from referee.family.knowledge import holding
from referee.family.lesson import Fact, Lesson, Remark, in_bits
from referee.model.cards import Deck
from referee.model.narration import asked_for, tell

_FACTS = 3
_NOTICEABLE = 0.05
"""Fewer bits than this are not worth a sentence."""


def remarks(lesson: Lesson, ask: Ask, replay: AskingReplay, news: Mapping[str, Sequence[Fact]]) -> Iterator[Remark]:
    """`news` is what each player is newly sure of, for a game of teams."""
    yield Remark("move", f"{tell(ask, replay.deck)}.")
    if judgement := _chances(lesson, replay.deck):
        yield Remark("judgement", judgement)
    yield from (Remark("mistake", mistake.text) for mistake in lesson.mistakes)
    yield from (Remark("opening", text) for text in _openings(lesson, replay))
    yield from (Remark("information", text) for text in _information(lesson, ask, replay.deck))
    told = _told_teams(lesson, replay, news) if replay.rules.teams else _told_most(lesson)
    yield from (Remark("told", text) for text in told)


def _chances(lesson: Lesson, deck: Deck) -> str:
    chance, best = lesson.chance, lesson.best
    if chance is None or best is None or lesson.mistakes:
        return ""
    if chance == 1:
        return "It was a sure thing." if lesson.hit else "In a fair game it could not have missed."
    if percent(best.chance) == percent(chance):
        return f"Its chance was {percent(chance)}, as good as any."
    better = f"{whom(best.target)} for {asked_for(best.wanted, deck)}"
    return f"Its chance was {percent(chance)}; the best was {percent(best.chance)} ({better})."


def _openings(lesson: Lesson, replay: AskingReplay) -> Iterator[str]:
    for rank in dict.fromkeys(chance.rank for chance in lesson.openings):
        who = listed((subject(chance.player) for chance in lesson.openings if chance.rank == rank), "or")
        deed = f"claim {rank} safely" if replay.rules.teams else f"take the {replay.deck.many(rank)} for certain"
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
    return said and f": {said}"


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


def _told_teams(lesson: Lesson, replay: AskingReplay, news: Mapping[str, Sequence[Fact]]) -> Iterator[str]:
    team = [replay.players[seat] for seat in replay.turns.team_of(replay.seats[lesson.player])]
    for role, own_side in (("partner", True), ("opponent", False)):
        told = {player: bits for player, bits in lesson.told.items() if (player in team) == own_side}
        if told and told[player := max(told, key=told.__getitem__)] >= _NOTICEABLE:
            plain = lesson.hit and lesson.wanted
            facts = [fact for fact in news[player] if fact.player != player and fact.card != plain]
            told_whom = f"{role} {player}" if whom(player) == player else whom(player)
            yield f"It told {told_whom} {in_bits(told[player])}{_sentence('', _holdings(facts, replay.deck))}."
        elif told:
            yield f"It told the {role}s nothing new."
