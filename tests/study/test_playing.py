"""`deal`, `bot` and `tournament`, as a program uses them."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random

import pytest
from support.helpers import log_of

import referee
from referee import events, limits
from referee.family.offers import event_of, move_for
from referee.live.dealt import DealtGame
from referee.model.presets import PRESETS
from referee.web.server.dealt_sitting import DealtSitting
from referee.web.server.messages import Caller, Dealing, NextMove

SMALL = {"sets": {name: [f"{name}{number}" for number in "1234"] for name in "wxyz"}}
TEAMS = {"players": "Ann, Ben, Cat, Dan, Eve, Fay", "deck": "ranks A K Q", "dealer": "Ann"}
TEAM_HANDS = "Ann holds AS AH / Ben holds KS QS / Cat holds AD KH / Dan holds KD QH / Eve holds AC QD / Fay holds KC QC"


def short_game(name, seed=1):
    if PRESETS[name].family != "asking":
        return referee.deal(name, 4, seed=seed, rules={"lives": 1} if name in ("scat", "schwimmen") else {})
    has_stock = PRESETS[name].deal != "all"
    return referee.deal(name, 4, seed=seed, deck=SMALL, rules={"deal": 2} if has_stock else {})


def first_move(game):
    return game.view(game.turn).moves[0]


def all_of(view):
    return view.player, view.turn, view.hand, view.moves, view.log, view.cue, view.random.getstate()


@pytest.mark.parametrize("name", sorted({*PRESETS} - {"donkey", "my-ship-sails"}))  # Those are like Pig, and long.
def test_every_game_is_played_to_its_end_without_an_offence(name):
    game, bot, random = short_game(name), referee.bot(), Random(0)
    while not game.over:
        view = game.view(game.turn)
        move = view.moves[0] if random.random() < 0.2 else bot(view)
        game.play(random.choice([move, move.text, pickle.loads(pickle.dumps(move))]))
    report = game.report()
    assert (report.status, report.finished, report.notes) == ("clean", True, ())
    assert game.winners == list(report.winners) != []
    assert not any(game.view(player).moves for player in game.players)
    view = game.view("Ben")
    assert referee.audit(view.log).status == "clean"
    assert view.knowledge.odds == referee.knowledge(view.log, viewer="Ben").odds


@pytest.mark.parametrize("name", PRESETS)
def test_each_move_on_offer_is_lawful_as_an_event_too(name):
    game = short_game(name)
    for _ in range(3):
        moves, rules = game.view(game.turn).moves, game.log.game
        assert len(set(moves)) == len(moves)
        for move in {move.event: move for move in moves}.values():
            assert move_for(event_of(move, rules), rules) == move
            tried = game.copy()
            tried.play(event_of(move, rules))
            assert tried.report().status == "clean"
        game.play(referee.bot()(game.view(game.turn)))


class Swapped(Random):
    """It draws the same lots, but two cards change places in whatever is drawn from the deck."""

    def __init__(self, seed, one, other):
        super().__init__(seed)
        self.twin = {one: other, other: one}

    def sample(self, population, k):
        if not (population and isinstance(population[0], str)):
            return super().sample(population, k)
        order = list(self.deck.places)
        as_first_dealt = sorted((self.twin.get(card, card) for card in population), key=order.index)
        return [self.twin.get(card, card) for card in super().sample(as_first_dealt, k)]


def ann_s_views(empty, one, other, moves):
    """In a game with these moves, for as long as they are open."""
    random = Swapped(3, one, other)
    random.deck = empty.game.deck
    game, views = DealtGame(empty, random), []
    for move in moves:
        if game.over or move not in game.view(game.turn).moves:
            break
        game.play(move)
        views.append(game.view("Ann"))
    return views


def seen_by_ann(log):
    """The cards that she has seen, by the rule books, and not by the package's own account."""
    seen = set()
    for event in log.events:
        match event:
            case events.Deal("Ann", cards) | events.Hand("Ann", cards) | events.Reveal(_, cards) | events.Spare(cards):
                seen.update(cards)
            case events.Ask(got=cards) | events.Swap(_, cards):
                seen.update(cards)
            case events.Draw(player, card, shown) if shown or player == "Ann":
                seen.add(card)
            case events.Discard(_, card):
                seen.add(card)
            case events.Buy("Ann", give, take) | events.Barter("Ann" | "Dan", give, take):
                seen.update(give + take)
            case events.PassCards(cards):
                seen.add(cards["Dan"])
            case events.Book(_, rank):
                seen.update(log.game.deck.sets[rank])
    return seen


@pytest.mark.parametrize("name", PRESETS)
def test_a_view_never_changes_with_cards_that_the_seat_has_not_seen(name):
    """The same moves are played again, with two cards swapped that Ann has not seen and no move depends on."""
    empty = referee.deal(name, 4).log.before(1)
    game, moves = DealtGame(empty, Random(3)), []
    while len(moves) < 6 and not game.over:
        open_moves = game.view(game.turn).moves
        quiet = [move for move in open_moves if move.event not in ("claim", "call", "knock") and len(move.give) < 2]
        moves.append((quiet or open_moves)[0])
        game.play(moves[-1])
    deck = empty.game.deck
    named = {deck.rank_of(move.wanted) for move in moves if move.event == "ask"}
    known = seen_by_ann(game.log).union(*(move.give + move.take for move in moves))
    hands = {player: set(game.view(player).hand) for player in ("Ben", "Cat", "Dan")}
    pairs = [
        (one, other)
        for first, second in combinations(hands.values(), 2)
        for one in sorted(first - known)
        for other in sorted(second - known)
        if named.isdisjoint(map(deck.rank_of, (one, other)))
        if not any(hand.issuperset(cards) for hand in (first | {other}, second | {one}) for cards in deck.sets.values())
    ]
    original, compared = ann_s_views(empty, None, None, moves), 0
    for one, other in Random(0).sample(pairs, min(len(pairs), 3)):
        for mine, swapped in zip(original, ann_s_views(empty, one, other, moves), strict=False):
            assert all_of(mine) == all_of(swapped)
            if mine.turn == "Ann":
                assert referee.bot()(mine) == referee.bot()(swapped)
            compared += 1
    assert compared >= len(moves)
    assert original[-1].knowledge.odds == referee.knowledge(game.log, viewer="Ann").odds


@pytest.mark.parametrize("name", ["go-fish", "literature", "commerce-trade", "kemps", "pig"])
def test_undo_and_copy_give_the_very_same_game(name):
    game, earlier = referee.deal(name, 4, seed=2), []
    for _ in range(7):
        earlier.append((game.log, game.view(game.turn), all_of(game.view(game.turn))))
        game.play(referee.bot()(game.view(game.turn)))
    twins, last = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))], game.log
    for log, view, as_it_was in reversed(earlier):
        assert all_of(view) == as_it_was
        game.undo()
        assert (game.log, all_of(game.view(game.turn))) == (log, as_it_was)
    with pytest.raises(referee.LogError, match="nothing to undo"):
        game.undo()
    for _ in range(7):
        game.play(referee.bot()(game.view(game.turn)))
    assert all(one.log == last for one in (game, *twins))


def test_an_old_view_keeps_its_odds_and_its_bot_s_move():
    game, bot, views, then = short_game("authors"), referee.bot("exact"), [], []
    for _ in range(5):
        views.append(game.view(game.turn))
        then.append((game.view(game.turn).knowledge.odds, bot(game.view(game.turn))))
        game.play(then[-1][1])
    assert [(view.knowledge.odds, bot(view)) for view in views] == then


@pytest.mark.parametrize(
    ("name", "move", "error", "says"),
    [
        ("authors", "Ann asks Ben for 7H", referee.LogError, "you need a seven"),
        ("authors", "Ben asks Ann for 2C", referee.LogError, "the turn is with Ann"),
        ("authors", "Ann asks Bne for 2C", referee.LogError, "Ben"),
        ("authors", "Ann asks Ben for 2C: yes", referee.LogError, "leave the answer out"),
        ("authors", events.Book("Ann", "A"), referee.LogError, "the dealer sees to"),
        ("authors", events.Knock("Ann"), referee.LogError, 'no "knock" event'),
        ("authors", None, TypeError, "return its move"),
        ("authors", ("Ben", "2C"), TypeError, "one of view.moves"),
        ("literature", events.Claim("Dan", "low clubs", outcome="right"), referee.LogError, "who of your own team"),
        ("literature", events.PassTurn("Dan", "Ben"), referee.LogError, "only when you are out of cards"),
        ("thirty-one", "Ben knocks", referee.LogError, "the turn is with Ann"),
        ("thirty-one", events.Round(), referee.LogError, "cannot do that now"),
        ("pig", "pass 2c", referee.LogError, "you do not hold 2♣"),
    ],
)
def test_a_move_that_is_refused_changes_nothing(name, move, error, says):
    game = referee.deal(name, 4, seed=5)
    before = game.log, all_of(game.view(game.turn))
    with pytest.raises(error, match=says):
        game.play(move)
    assert (game.log, all_of(game.view(game.turn))) == before


@pytest.mark.parametrize("name", ["authors", "go-fish", "literature"])
def test_a_move_of_the_coach_is_played_as_it_is_in_a_game_and_at_a_table(name):
    game, kinds = short_game(name), set()
    header = game.log.header
    table = referee.Table.create(None, name, header.players, dealer="Dan", deck=header.deck, rules=header.rules)
    while not game.over:
        for event in game.log.events[len(table.log.events) :]:
            table.record(event)
        *_, worst = moves = referee.coach(game.view(game.turn).log, player=game.turn)
        move, at = worst if len(kinds) == 1 else moves[0], len(table.log.events)
        table.record(move)
        game.play(move)
        made, recorded = game.log.events[at], table.log.events[at]
        assert recorded == made or len(recorded.handed) == len(made.handed)
        kinds.add((move.event, bool(getattr(made, "actual", None))))
        if name != "literature" and at > 8:
            break
    assert name != "literature" or kinds == {("ask", False), ("claim", False), ("claim", True)}


@pytest.mark.parametrize("function", [referee.audit, referee.coach, referee.knowledge])
def test_a_view_in_place_of_its_log_is_explained(function):
    with pytest.raises(TypeError, match=r"give it the \.log"):
        function(short_game("authors").view("Ann"))


def test_a_table_does_not_guess_how_a_claim_came_out():
    game = short_game("literature")
    claim = next(move for move in game.view("Dan").moves if move.event == "claim")
    table = referee.Table.create(None, "literature", game.players, dealer="Dan", deck=SMALL)
    table.record(*game.view("Dan").log.events)
    with pytest.raises(referee.LogError, match="does not show who holds"):
        table.record(claim)


def test_a_person_who_runs_out_of_cards_chooses_who_goes_on():
    game = DealtGame(log_of(TEAM_HANDS, "literature", **TEAMS), Random(0))
    game.play("claim aces: Cat AD, Eve AC")
    passes = [move.target for move in game.view("Ann").moves if move.event == "pass-turn"]
    assert (game.turn, sorted(passes)) == ("Ann", ["Cat", "Eve"])
    assert referee.bot("coach")(game.view("Ann")).event == "pass-turn"
    for entry in ("ben", "pass to ben"):
        with pytest.raises(referee.LogError, match='like "pass to cat"'):
            game.play(entry)
    game.play("eve")
    assert (game.turn, game.log.events[-1]) == ("Eve", events.PassTurn("Ann", "Eve"))
    assert game.report().status == "clean"


def test_so_does_a_person_at_the_server():
    log = log_of(f"{TEAM_HANDS} / Ann claims aces: Ann AS AH, Cat AD, Eve AC", "literature", **TEAMS)
    table = referee.Table.create(None, "literature", log.players, public=True, dealer="Ann", deck=log.header.deck)
    table.record(*log.events)
    sitting, ann = DealtSitting(table, Dealing()), Caller("seat", seat=0)
    form = sitting.dealt.forms("Ann")[0]
    assert [tap.value for tap in form.blanks[0].taps] == ["Cat", "Eve"]
    sitting.move(ann, NextMove(move=len(log.events) + 1, entry=form.entry | {"to": "Eve"}))
    assert (sitting.dealt.game.turn, table.to_act()) == ("Eve", ["Eve"])


def always_the_same(view):
    return min(view.moves, key=lambda move: (move.event != "swap", move.text))


@pytest.mark.parametrize("name", ["authors", "thirty-one"])
def test_a_game_that_goes_round_in_circles_is_stopped(name, monkeypatch):
    monkeypatch.setattr(limits, "DEALT_EVENTS", 60)
    result = referee.tournament(name, dict.fromkeys("abc", always_the_same), games=3)
    assert (result.games, result.stopped) == (3, 3) and "had to be stopped" in str(result)
    assert sum(share.share for share in result.values()) == pytest.approx(1)


@pytest.mark.parametrize(("name", "entrants", "players"), [("authors", 3, 3), ("literature", 2, 4), ("kemps", 3, 6)])
def test_each_entrant_plays_each_deal_from_every_seat(name, entrants, players):
    dealt = {entrant: {} for entrant in range(entrants)}

    def noting(entrant):
        def play(view):
            dealt[entrant].setdefault(view.player, view.log.events[0])
            calls = [move for move in view.moves if move.event == "call" and len(view.log.events) > 40]
            return (calls or view.moves)[0] if name == "kemps" else referee.bot()(view)

        return play

    result = referee.tournament(name, {str(entrant): noting(entrant) for entrant in dealt}, games=1)
    assert result.games == entrants and len(dealt[0]) == players
    assert all(hands == dealt[0] for hands in dealt.values())
    assert [share.share for share in result.values()] == pytest.approx([1 / entrants] * entrants)


def test_a_tournament_finds_the_better_bot_and_an_executor_changes_nothing():
    entrants, options = (
        {"good": "remembering", "bad": referee.bot("random"), "worse": "random"},
        {"games": 12, "deck": "piquet"},
    )
    result = referee.tournament("authors", entrants, **options)
    assert result["good"].share - result["good"].error > 0.5 > result["bad"].share
    with ThreadPoolExecutor(2) as pool:
        assert referee.tournament("authors", pickle.loads(pickle.dumps(entrants)), executor=pool, **options) == result


def test_a_bot_that_moves_for_another_seat_is_refused_and_named():
    def meddler(view):
        return events.Claim("Ben", "low clubs", dict.fromkeys(view.log.game.deck.sets["low clubs"], "Ben"))

    with pytest.raises(referee.LogError, match="no move of yours") as caught:
        referee.tournament("literature", {"a": meddler, "b": meddler}, rules={"claim": "any-time"})
    assert "'b' was to move, as Dan" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("name", "entrants", "says"),
    [
        ("authors", {"a": "random"}, "at least two entrants"),
        ("authors", {"a": "random", "b": "coahc"}, 'Did you mean "coach"'),
        ("literature", dict.fromkeys("abcd", "random"), "needs 2 entrants here, one for each team"),
    ],
)
def test_a_tournament_that_makes_no_sense_is_refused(name, entrants, says):
    with pytest.raises(referee.LogError, match=says):
        referee.tournament(name, entrants)
