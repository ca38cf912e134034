"""In every asking game, the moves listed are the lawful ones, and nobody is told of a card that they have not seen."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.helpers import log_of

import referee
from referee.events import Ask, Book, Claim, Deal, Draw
from referee.model.presets import PRESETS
from referee.model.records import words_in
from referee.testing import games, house_rules

ASKING = [name for name, rules in PRESETS.items() if Ask in rules.events]
OWN_TOPICS = "judgement", "mistake", "grade", "private"
pytestmark = pytest.mark.usefixtures("no_suggestions")
few = settings(max_examples=max(settings().max_examples // 20, 1))


def small(name, **options):
    """The preset, or for None any house rules, with few cards."""
    if name is None:
        deck = {"ranks": list("AKQ")}
        return games("go-fish", 3, rules=house_rules(3), deck=deck, finished=False, **options)
    deck = {"sets": {name: [f"{name}{number}" for number in (1, 2, 3, 4)] for name in "xyz"}}
    rules = {} if PRESETS[name].deal == "all" else {"deal": 2}
    return games(name, 4 if PRESETS[name].teams else 3, rules=rules, deck=deck, finished=False, **options)


def table_at(log, public=False):
    header = {key: getattr(log.header, key) for key in ("dealer", "rules", "deck")}
    table = referee.Table.create(None, log.header.game, log.players, public=public, **header)
    return table, [table.record(event) for event in log.events]


def owed(log, player):
    """What the player is charged when every kind of offence costs a chip. None for an impossible log."""
    report = referee.audit(log)
    if report.status != "impossible":
        procedure = [found for found in report.infractions if found.kind not in log.game.rules.kinds]
        return report.charged[player] + sum(found.player == player for found in procedure)
    return None


def answers(log, move):
    """Each event that the move could turn into."""
    deck = log.game.deck
    if move[0] == "ask":
        return (Ask(*move[1:], got) for got in range(4 if deck.is_rank(move[3]) else 2))
    return [Draw(move[1], card, shown=bool(card)) for card in (None, *deck.cards)]


def tried(log):
    deck, players = log.game.deck, log.players
    names = deck.ranks if log.game.rules.bare_ranks else deck.cards
    asks = [("ask", player, target, name) for player in players for target in players for name in names]
    return asks, [("draw", player, None, None) for player in players if Draw in log.game.rules.events]


@pytest.mark.parametrize("name", [*ASKING, None, None, None])
@few
@given(data=st.data())
def test_the_asks_and_draws_listed_are_those_that_add_no_offence(name, data):
    log = data.draw(small(name, cheating=0.1, hands=data.draw(st.booleans()))).log
    log = referee.Log(log.header, log.events[: data.draw(st.integers(0, 14))])
    table, _ = table_at(log)
    listed = {(move.event, move.player, move.target, move.wanted) for move in table.legal()}
    asks, draws = tried(log)
    on_turn = [ask for ask in asks if ask[1] in table.to_act()]
    random, before = Random(len(log.events)), {player: owed(log, player) for player in log.players}
    for move in [*random.sample(on_turn, min(len(on_turn), 8)), *random.sample(asks, 2), *draws]:
        lawful = any(owed(log.extended(event), move[1]) == before[move[1]] for event in answers(log, move))
        assert (move in listed) == lawful, move


@pytest.mark.parametrize("name", [*ASKING, None, None, None])
@few
@given(data=st.data())
def test_with_the_hands_known_the_books_and_claims_listed_are_those_that_can_be_made(name, data):
    log = data.draw(small(name, cheating=0.3, hands=True)).log
    table, _ = table_at(log)
    listed = [
        (move.player, move.wanted or move.text.split()[-1]) for move in table.legal() if move.event in ("book", "claim")
    ]
    holder, made = {}, []
    for event in log.events:
        holder |= dict.fromkeys(cards_taken(event), event.player)
    for player in log.players:
        for rank, cards in log.game.deck.sets.items():
            event = (
                Claim(player, rank, {card: holder[card] for card in cards})
                if log.game.rules.teams
                else Book(player, rank)
            )
            made += [(player, rank)] * (owed(log.extended(event), player) == owed(log, player))
    assert sorted(listed) == sorted(made)


def cards_taken(event):
    if isinstance(event, Draw):
        return [event.card]
    return {Deal: lambda: event.cards, Ask: lambda: event.got}.get(type(event), list)()


def test_a_compulsory_pair_is_listed_and_no_ask_is_until_it_is_shown():
    table, _ = table_at(log_of("Ann holds A A 2 3 4 5 6", "go-fish", "Ann, Ben", book_size=2))
    assert [move.text for move in table.legal() if move.player == "Ann"] == ["Ann books A"]


def with_unseen_cards_changed(log, viewer, random):
    """The same game, but the cards that the viewer never saw have changed places."""
    deck, seen = log.game.deck, set()
    for event in log.events:
        secret = isinstance(event, Deal) or (isinstance(event, Draw) and not event.shown)
        if isinstance(event, Book):
            seen.update(event.cards or deck.sets[event.rank])
        elif not secret or event.player == viewer:
            seen.update(event.got if isinstance(event, Ask) else words_in(event))
    unseen = [card for card in deck.cards if card not in seen]
    other = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

    def changed(event):
        if isinstance(event, Deal):
            return replace(event, cards=tuple(other.get(card, card) for card in event.cards))
        return replace(event, card=other.get(event.card, event.card)) if isinstance(event, Draw) else event

    return referee.Log(log.header, map(changed, log.events))


def all_that_is_given(log, viewer):
    view = referee.knowledge(log, viewer=viewer)
    yield view.to_dict(), [view.why(player, name) for player, row in view.odds.items() for name in row]
    for lesson in referee.lessons(log, viewer):
        if viewer is None:  # The judgement of an ask is from the asker's seat.
            public = tuple(remark for remark in lesson.remarks if remark.topic not in OWN_TOPICS)
            plain = tuple(remark for remark in lesson.plain_remarks if remark.topic not in OWN_TOPICS)
            judged = dict.fromkeys(("chance", "coach", "loss", "grade", "expected", "luck", "stakes", "plain"))
            lesson = replace(lesson, **judged, mistakes=(), remarks=public, plain_remarks=plain, text="", exact=True)
        yield lesson
    if viewer is None:
        table, news = table_at(log, public=True)
        yield [(one.told, one.report) for one in news], table.legal(), table.seen
    elif not referee.audit(log).finished:
        moves = referee.coach(log, player=viewer)
        yield moves
        yield [referee.what_if(log, best.target, best.wanted, player=viewer) for best in moves[:1] if best.target]


def given_or_refused(log, viewer):
    told = []
    try:
        told.extend(all_that_is_given(log, viewer))
    except referee.KnowledgeError as error:
        told.append(str(error))
    return told


@pytest.mark.parametrize("viewer", [None, "Ann"])
@pytest.mark.parametrize("name", [*ASKING, None, None])
@few
@given(data=st.data())
def test_nothing_given_to_a_viewer_depends_on_unseen_cards(name, viewer, data):
    log = data.draw(small(name, cheating=0.05, hands=True)).log
    log = referee.Log(log.header, log.events[: data.draw(st.integers(5, 10))])
    other = with_unseen_cards_changed(log, viewer, Random(data.draw(st.integers(0, 99))))
    assume(other != log)
    assert given_or_refused(other, viewer) == given_or_refused(log, viewer)


def test_why_does_not_name_a_card_drawn_face_down():
    moves = "Ann holds A 2 3 4 5 6 7 / Ann asks Ben for A: 0 / Ann draws 9 / Ben asks Ann for K: 0 / Ben draws QH"
    view = referee.knowledge(log_of(f"{moves} / Ann asks Ben for 9: 0", "go-fish", "Ann, Ben"), viewer="Ann")
    assert not any("Q♥" in reason for rank in view.keys for reason in view.why("Ben", rank))
