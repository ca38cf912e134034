"""A log to the typed notation."""

from collections.abc import Mapping
from typing import Any, assert_never

from referee import events
from referee.english import listed
from referee.errors import LogError
from referee.events import Cards, Event
from referee.formats import jsonl, typed
from referee.formats.draft import Context, Draft
from referee.formats.grammar.any_game import THEN
from referee.formats.json_values import as_json
from referee.formats.sentences import Sentences
from referee.formats.typed_header import header_line, take_header_line
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.log import Log
from referee.model.records import to_record
from referee.model.vague import SOME, is_vague, rank_asked, vague_in


def dumps(log: Log) -> str:
    lines = [*header_lines(log), ""]
    reader, before_play = Sentences(log.game), True
    for event in log.events:
        lines.append(line_for(event, reader, before_play=before_play))
        before_play = before_play and isinstance(event, events.Deal)
    return "\n".join(lines) + "\n"


def header_lines(log: Log) -> list[str]:
    record = to_record(log.header)
    rules = record.pop("rules", {})
    return [_header_line(key, value) for key, value in (record | rules).items()]


def _header_line(key: str, value: Any) -> str:
    """The plain form if it reads back the same, and otherwise JSON."""
    plain = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if key == "nicknames":
        plain = ", ".join(f"{nickname} = {player}" for nickname, player in value.items())
    if (key == "nicknames" or not isinstance(value, dict | bool)) and plain.isprintable():
        draft = Draft(Context())
        try:
            take_header_line(draft, *header_line(typed.message_in(f"{key}: {plain}")[1]) or (key, ""), 1)
            if draft.header in ({key: value}, {"rules": {key: value}}):
                return f"{key}: {plain}"
        except LogError:
            pass
    return f"{key}: {as_json(value)}"


def line_for(event: Event, reader: Sentences, *, before_play: bool = False) -> str:
    """The event's sentence; or its JSON, where an odd name or title would make the sentence misleading."""
    text = sentence(event, reader.game, before_play=before_play)
    if event.meta is not None:
        text += f" meta {as_json(event.meta)}"
    try:
        faithful = reader.spell(reader.read(typed.message_in(text)[1], [], before_play=before_play)) == event
    except LogError:
        faithful = False
    if (
        faithful
        and all(map(_reads_as_a_name, reader.game.players))
        and text.isprintable()
        and not typed.looks_like_header(text)
    ):
        return text
    return jsonl.line_for(event)


def _reads_as_a_name(player: str) -> bool:
    """One that is all signs, or has the verb in it, could make a line seem one more move by the last player."""
    return any(map(str.isalnum, player)) and "asks" not in player.split()


def sentence(event: Event, game: Game, *, before_play: bool = False) -> str:
    def cards(names: str | Cards) -> str:
        return _cards(names, game.deck)

    match event:
        case events.Deal():
            return f"{event.player} {'holds' if before_play else 'was dealt'} {cards(event.cards)}"
        case events.Hand():
            return f"{event.player} {'now ' if before_play else ''}holds {cards(event.cards)}"
        case events.Reveal():
            return f"{event.player} {'shows' if event.partial else 'reveals'} {cards(event.cards)}"
        case events.Ask():
            return f"{question(event, game.deck)}: {answer(event, game)}"
        case events.Draw():
            return f"{event.player} draws{_after(' ', event.card)}{' and shows it' if event.shown else ''}"
        case events.Book():
            return f"{event.player} books {event.rank}{_after(': ', event.cards and cards(event.cards))}"
        case events.Give():
            return f"{event.player} gives {cards(event.cards)} to {event.to}"
        case events.Claim():
            actual = _after("; actually ", event.actual and _holders(event.actual))
            how = event.outcome or _holders(event.holders or {})
            return f"{_claimants(event, game)} claims {event.set}: {how}{actual}"
        case events.PassTurn():
            return f"{event.player} passes to {event.to}"
        case events.Counts():
            return f"counts: {_pairs(event.cards)}"
        case events.Gap():
            return "..."
        case events.Outcome():
            parts = ((event.winners, "win"), (event.losers, "lose"))
            clauses = (f"{listed(names)} {verb}{'s' * (len(names) == 1)}" for names, verb in parts if names)
            return ", and ".join(clauses) + _after(" ", event.lives)
        case events.Skip():
            return f"{event.player} skips"
        case events.End():
            return f"{event.forfeit} forfeits" if event.forfeit else "end"
        case events.Result():
            winners = "" if event.winners is None else f" winners {', '.join(event.winners) or 'none'}"
            return f"result:{winners}{_after('; books ' if winners else ' books ', _pairs(event.books or {}))}"
        case events.Ruling():
            offence = f" ({event.kind or ''}{_after(', ', event.rank)})" if event.kind or event.rank else ""
            whom = f"{'for' if event.decision == 'waive' else 'on'} {event.player}"
            return f"{event.decision} move {event.move} {whom}{offence}: {event.reason}"
        case events.Correct():
            to = THEN.join(sentence(inner, game) for inner in event.to)
            correction = f"correct move {event.move}: {to}" if to else f"strike move {event.move}"
            return correction + _after("; and strike move ", event.strike)
        case events.Confirm():
            doubts = f"move {event.move}" if event.move else "all"
            return f"confirm {doubts}{_after(' for ', event.player)}"
        case events.SettleUp():
            return f"{event.player} settles {event.chips} with {event.to}"
        case events.Spare():
            return f"spare: {cards(event.cards)}"
        case events.Swap():
            if event.give is None:
                return f"{event.player} takes the spare"
            take = "the spare" if event.take is None else cards(event.take)
            return f"{event.player} swaps {cards(event.give)} for {take}"
        case events.Take() | events.Discard():
            return f"{event.player} {events.name_of(event)}s {event.card}"
        case events.Pass():
            return f"{event.player} passes"
        case events.Knock():
            return f"{event.player} knocks"
        case events.Buy() | events.Barter():
            first, second = (event.take, event.give) if isinstance(event, events.Buy) else (event.give, event.take)
            sides = _after(" ", first and cards(first)) + _after(" for ", second and cards(second))
            return f"{event.player} {events.name_of(event)}s{sides}"
        case events.PassCards():
            return f"cards pass{_after(': ', _pairs(event.cards))}"
        case events.Call():
            return f"{event.player} calls {event.call.replace('-', ' ')}{_after(' against ', event.against)}"
        case events.Signal():
            return f"{event.player} signals"
        case events.Round():
            return f"next deal{_after(' by ', event.dealer)}"
        case _:
            assert_never(event)


def _cards(names: str | Cards, deck: Deck) -> str:
    separator = " " if deck.suited else ", "
    return names if isinstance(names, str) else separator.join(names) or "nothing"


def _after(lead: str, text: object) -> str:
    return f"{lead}{text}" if text else ""


def _pairs(mapping: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {value}" for key, value in mapping.items())


def _holders(holders: Mapping[str, str]) -> str:
    names = dict.fromkeys(holders.values())
    return _pairs({name: " ".join(card for card in holders if holders[card] == name) for name in names})


def _claimants(claim: events.Claim, game: Game) -> str:
    first = claim.claimants[0]
    return f"{first}'s team" if claim.team == game.side_of(first) else listed(claim.claimants, "or")


def question(ask: events.Ask, deck: Deck) -> str:
    return f"{ask.player} asks {ask.target} for {wanted(ask, deck)}"


def wanted(ask: events.Ask, deck: Deck) -> str:
    """`some ace` reads better than `some A`."""
    if is_vague(ask.wanted, deck) and (rank := rank_asked(ask.wanted, deck)):
        words = SOME + deck.one(rank)
        return words if vague_in(words, deck, by_rank=False) == ask.wanted else ask.wanted
    return ask.wanted


def answer(ask: events.Ask, game: Game) -> str:
    by_rank = game.rules.bare_ranks
    if not by_rank and is_vague(ask.wanted, game.deck):
        return "yes" if ask.got else "no"
    if isinstance(ask.got, int):
        return "go fish" if by_rank and not ask.got and game.asking_rules.deal != "all" else str(ask.got)
    if not by_rank and ask.got in ((), (ask.wanted,)):
        return "yes" if ask.got else "no"
    # A bare rank alone would be read as a count.
    return ("the cards " if any(map(game.deck.is_rank, ask.got)) else "") + _cards(ask.got, game.deck)
