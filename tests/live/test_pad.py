"""The choices that a screen is given: they make every move of every game, in few taps."""

from random import Random

import pytest
from msgspec.structs import replace
from support.forms import filled_in

import referee
from referee import events
from referee.asking.moves import certain_books
from referee.live.edits import edited
from referee.live.pad.edits import edit_form
from referee.live.pad.scorekeeper import scorekeepers_forms
from referee.model.presets import PRESETS
from referee.model.records import event_from, to_record
from referee.verdict.words import is_right


def taps_to(wanted, form):
    """The fewest taps that make just this entry of the form, or None."""

    def go(entry, blanks):
        if not blanks:
            return 0 if entry == wanted else None
        blank, counts = blanks[0], []
        (key,) = blank.path[:1]
        if blank.most:
            chosen, offered = wanted.get(key) or [], {tap.value for tap in blank.taps}
            fits = blank.least <= len(chosen) <= blank.most and offered.issuperset(chosen)
            rest = go(entry | {key: chosen}, blanks[1:]) if fits else None
            return None if rest is None else rest + len(chosen)
        for tap in blank.taps:
            if tap.then or tap.value == wanted.get(key):
                counts.append(go(entry | {key: tap.value}, [*tap.then, *blanks[1:]]))
        return min((count + 1 for count in counts if count is not None), default=None)

    count = go(form.entry, form.blanks)
    return None if count is None else count + {"open": 0, "beside": 1, "more": 2}[form.place]


def as_a_scorekeeper_has_it(event, game):
    match event:
        case events.Ask():
            return replace(event, got=len(event.handed))
        case events.Draw(shown=False):
            return None
        case events.Draw() if game.rules.bare_ranks:
            return replace(event, card=game.deck.rank_of(event.card))
        case events.Claim():
            return events.Claim(event.player, event.set, outcome="right" if is_right(event) else "wrong")
        case events.Swap(take=None):
            return replace(event, give=None)
    return event


@pytest.mark.parametrize("game", PRESETS)
def test_each_move_of_a_game_can_be_tapped_and_an_ordinary_ask_in_four_taps_or_three(game):
    played = referee.simulate(game, 4, seed=1, moves=6 if game.startswith("go-fish") else 22).log
    table, asks = referee.Table.create(None, game, played.players, dealer=played.dealer, public=True), []
    for event in filter(None, (as_a_scorekeeper_has_it(event, played.game) for event in played.events)):
        counts = [taps_to(to_record(event), form) for form in scorekeepers_forms(table)]
        assert counts.count(None) < len(counts), event
        if isinstance(event, events.Ask):
            asks.append(min(count for count in counts if count is not None))
        table.record(event)
    assert table.report().status == "clean"
    assert set(asks) == (
        {3 if played.game.rules.bare_ranks else 4} if events.Ask in played.game.rules.events else set()
    )


@pytest.mark.parametrize("game", PRESETS)
def test_the_score_alone_can_be_tapped_to_the_end_of_every_game(game):
    table, random = referee.Table.create(None, game, ["Ann", "Ben", "Cat", "Dan"], kept="score"), Random(0)
    for _ in range(60):
        if not table.report().finished:
            table.record(filled_in(scorekeepers_forms(table)[0], random))
    assert (table.report().status, table.report().finished) == ("clean", True)


@pytest.mark.parametrize("game", PRESETS)
def test_any_taps_on_an_earlier_move_make_a_correction_of_that_move_alone(game):
    log, random = referee.simulate(game, 4, seed=1, moves=5).log, Random(0)
    for place, entry in enumerate(log.entries):
        form = edit_form(log, place)
        for _ in range(8):
            tapped = filled_in(form, random)
            event = event_from(tapped["entry"], []) if "entry" in tapped else None
            corrected = log.extended(edited(log, tapped["place"], tapped["how"], event))
            others = [other for other in corrected.entries if other.move != entry.move]
            assert others == [*log.entries[:place], *log.entries[place + 1 :]]


@pytest.mark.parametrize("game", ["authors", "authors-parlett"])
def test_the_quick_count_finds_just_the_books_that_the_solver_does(game):
    played = referee.simulate(game, 3, seed=4, cheating=0.03, deck={"ranks": list("AKQJ9")}).log
    table, found = referee.Table.create(None, game, played.players, dealer=played.dealer, deck=played.header.deck), 0
    for event in played.events:
        table.record(event)
        due = [(played.game.seats[book.player], book.rank) for book in table.books_due()]
        assert due == [book for book in certain_books(table.replay) if table.replay.may_book(book[0])]
        found += len(due)
    assert found
