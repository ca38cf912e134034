"""All that the review page shows, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from referee.asking.lessons import words as lesson_words
from referee.asking.lessons.teacher import Teacher
from referee.english import listed
from referee.events import Ask, Book, Claim, Event, PassCards, Round
from referee.family.lesson import Lesson, summarise
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.matches.teacher import HandTeacher
from referee.model.game import Game
from referee.model.log import Entry, Log
from referee.model.narration import asked_for, tell
from referee.model.records import words_in
from referee.study.knowledge import Watcher, watch
from referee.verdict.audit import audit
from referee.web.film import CERTAIN, Film, blocks_of, code_of


def page_data(log: Log, seed: int, progress: Callable[[int, int], None]) -> dict[str, Any]:
    game, report = log.game, audit(log)
    # The teacher's own watchers are borrowed for the films, so that each position is worked out once.
    teacher = Teacher(log, seed=seed) if game.rules.family == "asking" else HandTeacher(log, seed=seed)
    borrowed: dict[Sight, Watcher] = {PUBLIC: teacher.public}
    if isinstance(teacher, Teacher):
        borrowed |= {Sight(seat): watcher for seat, watcher in teacher.seats.items()}
    sights = {PUBLIC: "Everyone"} | {Sight(seat): name for name, seat in game.seats.items()} | {EVERYTHING: "Hindsight"}
    sentences: dict[str, int] = {}
    films = {
        sight: Film(label, sight.seat, borrowed.get(sight) or watch(log, sight, seed), game, sentences)
        for sight, label in sights.items()
    }
    for film in films.values():
        film.shoot(1, ())
    steps, lessons = [{"line": 0, "text": f"{log.dealer} deals."}], list[Lesson]()
    for done, entry in enumerate(log.entries, 1):
        step = _step(entry, game)
        if entry.line < (report.impossible_at or entry.line + 1):
            books = list(map(len, teacher.replay.outcome.books))
            taught = teacher.teach(entry)
            for seat, made in enumerate(teacher.replay.outcome.books):
                if len(made) > books[seat]:
                    step["scorer"] = seat
            lessons += taught
            step |= _teaching(taught, entry.event, teacher)
            for sight, film in films.items():
                if sight not in borrowed:
                    film.watcher.apply(entry)
                film.shoot(entry.line, set(_touched(entry.event, game)))
        steps.append(step)
        progress(done, len(log.entries))
    deck = game.deck
    return {
        "title": log.header.title or f"{game.name.replace('-', ' ').title()}: {listed(log.players)}",
        "summary": report.summary(),
        "players": log.players,
        "certain": CERTAIN,
        "blocks": [
            {
                "title": "" if game.rules.bare_ranks else deck.many(deck.rank_of(names[0])),
                "rows": [{"label": asked_for(name, deck), "one": deck.show(name)} for name in names],
            }
            for names in blocks_of(game)
        ],
        "steps": steps,
        "views": [{"label": film.label, "seat": film.seat, "frames": film.frames} for film in films.values()],
        "sentences": list(sentences),
        "report": report.to_dict(),
        "summaries": [summary.to_dict() for summary in summarise(lessons, log.players)]
        if isinstance(teacher, Teacher)
        else [],
    }


def _step(entry: Entry, game: Game) -> dict[str, Any]:
    event = entry.event
    step: dict[str, Any] = {"line": entry.line, "move": entry.move, "text": tell(event, game, secrets=False) + "."}
    if player := getattr(event, "player", None):
        step["seat"] = game.seats[player]
    if (secret := tell(event, game) + ".") != step["text"]:
        step["secret"] = secret
    return step


def _teaching(lessons: list[Lesson], event: Event, teacher: Teacher | HandTeacher) -> dict[str, Any]:
    """A step's lesson, in parts by whose cards they give away: nobody's, the mover's or the others'."""
    if not lessons:
        return {}
    lesson, deck = lessons[0], teacher.replay.deck
    first, *lines = lesson.text.split("\n")
    if not (isinstance(event, Ask) and isinstance(teacher, Teacher)):
        if not isinstance(event, PassCards):
            return {"bits": round(lesson.bits or 0, 2), "public": lines}
        return {"others": [each.text.replace("\n", " ") for each in lessons]}
    public, mistakes = list(lesson_words.information(lesson, event, deck)), [m.text for m in lesson.mistakes]
    parts: dict[str, Any] = {
        "bits": round(lesson.bits or 0, 2),
        "public": public,
        "own": first.removeprefix(tell(event, teacher.replay.game) + ".").strip(),
        "others": [line for line in lines if line not in public + mistakes],
    }
    if mistakes and teacher.options:
        seats, order = teacher.replay.seats, list(deck.places)
        # In the deck's order, so that the list does not give the answer away.
        options = sorted(teacher.options, key=lambda option: (order.index(option.wanted), seats[option.target]))
        parts["mistakes"] = mistakes
        parts["options"] = [[seats[o.target], asked_for(o.wanted, deck), code_of(o.chance)] for o in options]
    return {key: value for key, value in parts.items() if value}


def _touched(event: Event, game: Game) -> Iterator[str]:
    """The cards and ranks whose place the event may have changed, so that old reasons no longer hold."""
    deck = game.deck
    if isinstance(event, Round):
        yield from deck.places
    elif isinstance(event, Book | Claim):
        rank = event.rank if isinstance(event, Book) else event.set
        yield from (rank, *deck.sets[rank])
    elif not isinstance(event, Ask) or event.got:
        for name in words_in(event):
            if name in deck.places:
                yield from (name, deck.rank_of(name))
