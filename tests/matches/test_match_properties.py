"""What the table offers, and what a viewer is told, in every exchange and passing game."""

from itertools import takewhile
from math import comb
from random import Random

import pytest
from msgspec.structs import replace
from support.helpers import log_of, report_of

import referee
from referee import events
from referee.families import families_for
from referee.family.sight import EVERYTHING
from referee.model.presets import PRESETS
from referee.model.records import event_from, to_record, words_in

GAMES = [name for name, rules in PRESETS.items() if rules.family != "asking"]
every_game = pytest.mark.parametrize("game", GAMES)
TWO, THREE = "Ann, Ben", "Ann, Ben, Cat"


def random_game(game, seed, moves):
    """Some of a deal under random house rules, with every card written down, even those of a spare taken unseen."""
    random, preset = Random(seed), PRESETS[game]
    choices = {
        "exchange": sorted(random.sample(range(1, preset.hand_size + 1), random.randint(1, 3))),
        "stakes": random.choice(["pool", "worst-pays"]),
        "show_31": random.random() < 0.7,
        "lives": random.randint(1, 3),
        "knock": random.choice(["instead", "after-swap"]),
        "tie": random.choice(["first-call", "high-card"]),
    }
    rules = {key: value for key, value in choices.items() if key in preset.options and random.random() < 0.8}
    if "lives" in rules:
        rules.pop(random.choice(["lives", "stakes"]) if "stakes" in rules else "stakes", None)
    players = random.choice([4, 6] if preset.partners else range(preset.usual_players[0], 5))
    deck = (
        {"ranks": ["A", "K", "Q", "J", *["10"] * (game == "scat")]} if preset.hand_size == 3 else None
    )  # So that a 31 is common.
    moves = players + random.randint(moves // 3, moves)
    log = referee.simulate(game, players, seed=seed, cheating=0.2, hands=True, moves=moves, rules=rules, deck=deck).log
    played = list(takewhile(lambda event: not isinstance(event, events.Round), log.events))
    for at, event in enumerate(played):
        if isinstance(event, events.Swap) and event.take is None:
            if at + 1 == len(played):
                return referee.Log(log.header, played[:at])
            played[at] = replace(event, take=played[at + 1].cards)
    return referee.Log(log.header, played)


def follow(log):
    """Yield each event with the hands, in seat order, and any face-up spare, as they were before it. Then the last."""
    hands, spare = {}, None
    for event in log.events:
        yield event, hands, spare
        hands = dict(hands)
        match event:
            case events.Deal():
                hands[event.player] = set(event.cards)
            case events.Spare():
                spare = set(event.cards)
            case events.Swap() | events.Buy() | events.Barter():
                hands[event.player] = (hands[event.player] | set(event.take)) - set(event.give)
                if isinstance(event, events.Swap):
                    spare = ((spare or set()) - set(event.take)) | set(event.give)
                elif isinstance(event, events.Barter):
                    left = left_of(event.player, hands)
                    hands[left] = (hands[left] | set(event.give)) - set(event.take)
            case events.Draw() | events.Take() | events.Discard():
                hands[event.player] = hands[event.player] ^ {event.card}
                spare = {event.card} if isinstance(event, events.Discard) else spare
            case events.PassCards():
                got = {left_of(player, hands): card for player, card in event.cards.items()}
                hands = {player: (hand - {event.cards[player]}) | {got[player]} for player, hand in hands.items()}
    yield None, hands, spare


def left_of(player, hands):
    seats = list(hands)
    return seats[(seats.index(player) + 1) % len(seats)]


def table_at(log, path, **options):
    referee.write(log, path)
    return referee.Table.open(path, **options)


def conceivable_moves(log, player, hand, spare):
    rules = log.game.rules
    if events.Discard in rules.events and len(hand) > rules.hand_size:
        yield from (events.Discard(player, card) for card in hand)
    if events.Discard in rules.events and (not spare or isinstance(log.events[-1], events.Draw | events.Take)):
        return  # Other moves would be lawful only with half a turn left out, and are not listed.
    if events.Take in rules.events:
        yield events.Take(player, *spare)
    plain = (events.Draw, events.Pass, events.Knock, events.Buy, events.Barter, events.Signal)
    yield from (kind(player) for kind in plain if kind in rules.events)
    for call in rules.calls:
        yield events.Call(player, call, left_of(player, log.players) if call == "stop-kemps" else None)
    for size in range(1, len(hand) + 1) if events.Swap in rules.events else ():
        yield events.Swap(player, tuple(sorted(hand))[:size], spare and tuple(sorted(spare))[:size])


def kind_of(text):
    """A move's sentence, without which cards it swaps or whom it challenges."""
    player, verb, *rest = text.split(" against ")[0].split()
    return (player, verb, rest.index("for")) if verb == "swaps" else (player, verb, *rest)


def is_listed(kind, listed):
    return kind in listed or (*kind[:2], "?") in listed


def sentence(log, move):
    return referee.dumps(referee.Log(log.header, [move]), "text").splitlines()[-1]


@every_game
@pytest.mark.parametrize("public", [False, True])
def test_the_legal_moves_are_just_those_that_add_no_offence_by_the_mover(game, public, tmp_path, no_suggestions):
    for seed in (0,) if public else (0, 3, 4, 5):
        log = random_game(game, seed, 2 if public or seed < 3 else 24)
        *_, (_, hands, spare) = follow(log)
        with table_at(log, tmp_path / f"{seed}.jsonl", public=public) as table:
            listed = [kind_of(move.text) for move in table.legal()]
        for player, hand in hands.items():
            for move in conceivable_moves(log, player, hand, spare):
                if move in log.events and isinstance(move, events.Signal):
                    continue  # To signal twice is to do nothing.
                after, kind = referee.audit(log.extended(move), public=public), kind_of(sentence(log, move))
                added = {i.kind for i in after.infractions if (i.player, i.move) == (player, len(log.events) + 1)}
                if public and isinstance(move, events.Swap):
                    added -= {"unshown-hand"}  # Only the cards that he lays down can show that.
                assert (kind in listed) == (not added) or (public and is_listed(kind, listed)), (
                    move,
                    referee.dumps(log, "text"),
                )
                if kind in listed and isinstance(move, events.Swap) and spare and not public:
                    assert listed.count(kind) == comb(len(hand), len(move.give)) ** 2


def as_seen(log, viewer):
    """Each event without the cards that the viewer did not see, or None if that is all of it."""
    for event, hands, spare in follow(log):
        match event:
            case None:
                return
            case events.Deal() | events.Hand() if event.player != viewer:
                yield None
            case events.Swap() if event.player != viewer and not spare:
                yield replace(event, take=None)
            case events.Draw() if event.player != viewer:
                yield events.Draw(event.player)
            case events.Buy() if event.player != viewer:
                yield events.Buy(event.player)
            case events.Barter() if viewer not in (event.player, left_of(event.player, hands)):
                yield events.Barter(event.player)
            case events.PassCards():
                yield events.PassCards({p: c for p, c in event.cards.items() if viewer in (p, left_of(p, hands))})
            case _:
                yield event


def with_other_unseen_cards(log, viewer, random):
    def named(some):
        return {word for event in filter(None, some) for word in words_in(event)}

    def renamed(value):
        if isinstance(value, dict):
            return {key: renamed(item) for key, item in value.items()}
        return list(map(renamed, value)) if isinstance(value, list) else other.get(value, value)

    in_play = log.game.deck.cards[: 4 * len(log.players) if log.game.name in ("donkey", "pig") else None]
    unseen = sorted(set(in_play) - named(as_seen(log, viewer)))
    other = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    return referee.Log(log.header, [event_from(renamed(to_record(event)), []) for event in log.events])


def without_unseen_cards(log, viewer):
    seen = {line: event for line, event in zip(log.lines, as_seen(log, viewer), strict=True) if event}
    return referee.Log(log.header, seen.values(), lines=list(seen))


def odds_and_reasons(log, viewer):
    view = referee.knowledge(log, viewer=viewer)
    return view.odds, [view.why(log.players[1], card) for card in log.game.deck.cards[::3]]


def table_messages(log):
    header = {"dealer": log.dealer, "rules": log.header.rules, "deck": log.header.deck}
    table = referee.Table.create(None, log.game.name, log.players, public=True, **header)
    told = [(news.told, news.report.to_dict(), table.to_act()) for news in map(table.record, log.events)]
    return told, table.legal(), list(table.seen)


@every_game
@pytest.mark.parametrize("viewer", [None, "Ann"])
def test_nothing_given_to_a_viewer_depends_on_cards_that_he_has_not_seen(game, viewer):
    slow = game in ("schwimmen", "my-ship-sails", "donkey", "pig")
    for seed in range(1 if slow else 4):
        log = random_game(game, seed, 2 if slow else 7)
        twin, known = with_other_unseen_cards(log, viewer, Random(seed)), odds_and_reasons(log, viewer)
        assert known == odds_and_reasons(twin, viewer) == odds_and_reasons(without_unseen_cards(log, viewer), viewer)
        assert referee.lessons(log, viewer) == referee.lessons(twin, viewer)
        assert viewer or table_messages(log) == table_messages(twin)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("stop-the-bus", "Ann swaps 2C 3C 5D for AS AH AD"),
        ("schwimmen", "Cat swaps 7C 8C 9D for AS AH KD"),
        ("commerce-trade", "Ann buys AS for 2C"),
        ("commerce-trade", "Ann barters AS for 2C"),
        ("pig", "cards pass: Ann AS"),
    ],
)
def test_a_lesson_names_a_face_down_card_only_to_those_who_saw_it(game, moves):
    log = log_of(moves, game, THREE)
    public, (hindsight,) = str([one.to_dict() for one in referee.lessons(log)]), referee.lessons(log, hindsight=True)
    assert "A♠" not in public and "AS" not in public
    assert [remark.topic for remark in hindsight.remarks if "A♠" in remark.text] == ["private"]
    (own,) = referee.lessons(log, hindsight.player)
    assert (own.text, own.plain) == (hindsight.text, hindsight.plain)


def test_a_correction_does_not_tell_the_table_what_was_taken_unseen():
    table = referee.Table.create(None, "stop-the-bus", ["Ann", "Ben"], public=True)
    table.record("Ann swaps 2C 3C 5D for KS KH KD")
    assert "A♠" not in table.record("correct move 1: Ann swaps 2C 3C 5D for AS AH AD").told


def legal(moves, game, players, tmp_path, **header):
    with table_at(log_of(moves, game, players, **header), tmp_path / "game.jsonl") as table:
        return [move.text for move in table.legal()]


def test_the_dealer_of_schwimmen_may_take_the_spare_unseen(tmp_path):
    assert "Ben swaps 7C 8C 9D for the spare" in legal("Ben holds 7C 8C 9D", "schwimmen", TWO, tmp_path)


def test_whoever_holds_a_31_that_must_be_shown_can_only_show_it(tmp_path):
    moves = "Ann holds AS KS QS / spare: 2C 3C 4C"
    assert legal(moves, "thirty-one", TWO, tmp_path, show_31=True) == ["Ann reveals AS KS QS"]


def test_a_signal_that_is_false_whatever_was_passed_is_not_offered(tmp_path):
    moves = "Ann holds AS AH KS QS / cards pass"  # She has a card of each rank, and only Ben gets one.
    assert legal(moves, "pig", THREE, tmp_path) == ["cards pass", "Ben signals"]


@every_game
def test_looking_ahead_from_a_copy_leaves_the_replay_as_it_was(game):
    log, family = referee.simulate(game, 4, seed=1, cheating=0.1, moves=50).log, families_for(PRESETS[game])[0]
    replay = family.replay(log, EVERYTHING)
    for at, entry in enumerate(log.entries):
        if at % 10 == 0:
            replay.copy().apply_all(log.entries[at:])
        replay.apply(entry)
    plain = family.replay(log, EVERYTHING).apply_all(log.entries)
    assert replay.conclude() == plain.conclude()
    assert list(map(vars, replay.scenes)) == list(map(vars, plain.scenes))


def test_players_called_you_and_me_read_grammatically():
    report = report_of("You reveals AS AH AD KS / You signals / Me signals", "pig", "You, Me")
    assert report.infractions[0].accusation == "You signalled first without four of a kind."
    assert report.deals[0].explanation == "You signal without four of a kind, and take a letter."
    report = report_of("You knocks / Me passes / You reveals 2S 3S 4S", "thirty-one", "You, Me")
    assert report.notes[-1].endswith("not scored: my hand is not known.")
    hands = {"You": ["2S", "3S", "4S"], "Me": ["2H", "3H", "4H"]}
    why = "I win: a sequence, 4-3-2 of hearts ties with your hand, and I am the dealer."
    assert referee.showdown("commerce", hands).why == why
    lesson = referee.lessons(log_of("spare: 9S 9H 7C / You swaps 2D for 9H", "thirty-one", "You, Me"))[0]
    assert lesson.text.startswith("You swap 2♦ for 9♥.\nThe table knows that you have 9♥.")
