"""All that the review page shows, as plain data."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from referee.english import does, listed, opening, subject, whose
from referee.events import Ask, Book, Claim, Event, Gap, Round
from referee.families import family_of
from referee.family.lesson import Lesson, Option
from referee.family.reasons import Reason
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.model.game import Game
from referee.model.log import Entry, Log
from referee.model.narration import asked_for, tell
from referee.model.records import player_of, words_in
from referee.model.vague import is_vague
from referee.study.knowledge import watch
from referee.study.summary import summarise
from referee.verdict.audit import audit
from referee.verdict.words import result, ruling_made, settling
from referee.web.film import CERTAIN, Film, blocks_of, code_of

_PARTS = {"information": "public", "judgement": "own", "mistake": "mistakes"} | dict.fromkeys(
    ("opening", "told", "private"), "others"
)


def page_data(log: Log, seed: int, progress: Callable[[int, int], None]) -> dict[str, Any]:
    game, report = log.game, audit(log)
    # The teacher's own watchers are borrowed for the films, so that each position is worked out once.
    teacher = family_of(game.rules).teacher(log, EVERYTHING, seed)
    borrowed, table = teacher.watchers, teacher.watchers[PUBLIC].replay
    sights = {PUBLIC: "Everyone"} | {Sight(seat): name for name, seat in game.seats.items()} | {EVERYTHING: "Hindsight"}
    reasons: dict[Reason, int] = {}
    films = {
        sight: Film(label, sight.seat, borrowed.get(sight) or watch(log, sight, seed), game, reasons)
        for sight, label in sights.items()
    }
    for film in films.values():
        film.shoot(1, ())
    steps, lessons = [{"line": 0, "text": f"{opening(does(log.dealer, 'deals'))}."}], list[Lesson]()
    for done, entry in enumerate(log.entries, 1):
        step = _step(entry, table)
        if entry.line < (report.impossible_at or entry.line + 1):
            books = list(map(len, table.outcome.books))
            taught = teacher.teach(entry)
            for seat, made in enumerate(table.outcome.books):
                if len(made) > books[seat]:
                    step["scorer"] = seat
            lessons += taught
            step |= _teaching(taught, teacher.options, game)
            for sight, film in films.items():
                if sight not in borrowed:
                    film.watcher.apply(entry)
                film.shoot(entry.line, set(_touched(entry.event, game)))
        steps.append(step)
        progress(done, len(log.entries))
    deck, summaries = game.deck, summarise(lessons, log.players) if Ask in game.rules.events else []
    return {
        "title": log.header.title or f"{game.name.replace('-', ' ').title()}: {listed(log.players)}",
        "summary": report.summary(),
        "players": log.players,
        "people": [_person(player) for player in log.players],
        "ending": f"{result(report)} {settling(report.settlement)}".strip(),
        "rulings": [ruling_made(ruling, report).to_dict() for ruling in report.rulings],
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
        "reasons": [reason.to_dict() for reason in reasons],
        "report": report.to_dict(),
        "summaries": [summary.to_dict() for summary in summaries],
    }


def _person(player: str) -> dict[str, str]:
    """The forms that the page needs for its own sentences."""
    forms = {"has": does(player, "has"), "lacks": f"{does(player, 'does')} not have", "whose": whose(player)}
    return forms | {"subject": subject(player), "opening": opening(subject(player))}


def _step(entry: Entry, table: Replay) -> dict[str, Any]:
    event, deck = entry.event, table.deck
    step: dict[str, Any] = {"line": entry.line, "move": entry.move, "text": f"{tell(table.seen(event, PUBLIC), deck)}."}
    if player := player_of(event):
        step["seat"] = table.seats[player]
    if table.seen(event, PUBLIC) != event:
        step["secret"] = f"{tell(event, deck)}."
    return step


def _teaching(lessons: list[Lesson], options: Sequence[Option], game: Game) -> dict[str, Any]:
    """A step's lesson, in parts by whose cards they give away: nobody's, the mover's or the others'."""
    parts: dict[str, Any] = {}
    for remark in (remark for lesson in lessons for remark in lesson.remarks if remark.topic in _PARTS):
        parts.setdefault(_PARTS[remark.topic], []).append(remark.text)
    if bits := sum(lesson.bits or 0 for lesson in lessons):
        parts["bits"] = round(bits, 2)
    if "mistakes" in parts and options:
        # In the deck's order, so that the list does not give the answer away.
        seats, order = game.seats, list(game.deck.places)
        options = sorted(options, key=lambda option: (order.index(option.wanted), seats[option.target]))
        parts["options"] = [[seats[o.target], asked_for(o.wanted, game.deck), code_of(o.chance)] for o in options]
    else:
        parts.pop("mistakes", None)
    return parts


def _touched(event: Event, game: Game) -> Iterator[str]:
    """The cards and ranks whose place the event may have changed, so that old reasons no longer hold."""
    deck = game.deck
    if isinstance(event, Round | Gap) or (isinstance(event, Ask) and is_vague(event.wanted, deck)):
        yield from deck.places
    elif isinstance(event, Book | Claim):
        rank = event.rank if isinstance(event, Book) else event.set
        yield from (rank, *deck.sets[rank])
    elif not isinstance(event, Ask) or event.got:
        for name in words_in(event):
            if name in deck.places:
                yield from (name, deck.rank_of(name))
