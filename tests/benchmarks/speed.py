"""One game at a time: audits, odds and the live table."""

import io
import random
import statistics
import subprocess
import sys
from functools import cache
from itertools import islice

import baselines
from measuring import Figure, cost, peak_megabytes, records, seconds_each, timed

import referee
from referee.events import Ask


def games(game="authors", players=4, count=12, **options):
    return [referee.simulate(game, players, seed=seed, **options).log for seed in range(count)]


def audit_text(text):
    return referee.audit(referee.parse(text)).to_dict()


def audit_time(logs):
    return seconds_each(audit_text, [referee.dumps(log) for log in logs])


def plain_z3_time(logs):
    return seconds_each(lambda log: baselines.plain_z3(log[0], log[1:]), [records(log) for log in logs])


@cache
def plain_check():
    """The cost of one plain z3 check of an honest, finished four-player game of Authors."""
    return plain_z3_time(games())


def milliseconds(ours, theirs):
    return f"[{1000 * ours:.3g} ms against {1000 * theirs:.3g} ms]"


def importing():
    def start(module):
        return seconds_each(subprocess.check_call, [[sys.executable, "-c", f"import {module}"]], repeats=5)

    ours, theirs = start("referee"), start("chess.pgn")
    yield Figure("times faster than importing chess.pgn", theirs / ours, at_least=1, detail=milliseconds(ours, theirs))


def recorded():
    import chess.pgn

    rng, boards = random.Random(1), [chess.Board() for _ in range(60)]
    for board in boards:
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    texts = [str(chess.pgn.Game.from_board(board)) for board in boards]
    theirs = seconds_each(lambda text: chess.pgn.read_game(io.StringIO(text)).end().board(), texts)
    theirs /= statistics.mean(board.ply() for board in boards)
    logs = games(count=20, hands=True)
    ours = audit_time(logs) / statistics.mean(len(log.events) for log in logs)
    yield Figure("times python-chess's rate", theirs / ours, at_least=2, detail=milliseconds(ours, theirs))


def unrecorded():
    ours = audit_time(games())
    yield Figure("times faster than plain z3", plain_check() / ours, 45, detail=milliseconds(ours, plain_check()))


def cheated():
    """In processor time. A later cut leaves more to prove, and a finished game would need no solver."""
    for asks in (50, 65):
        played = (referee.simulate(seed=seed, cheating=0.02, moves=asks) for seed in range(200))
        logs = (game.log for game in played if game.offences and not referee.audit(game.log).finished)
        ours = theirs = 0
        for log in islice(logs, 30):
            (header, *events), text = records(log), referee.dumps(log)
            theirs += cost(baselines.plain_z3, header, events) / 30
            ours += cost(audit_text, text) / 30
        what = f"cut off after {asks} asks, times faster than plain z3"
        yield Figure(what, theirs / ours, at_least=1.5, detail=milliseconds(ours, theirs))


def whole_timeline(log, viewer=None):
    return [view.odds for view in referee.timeline(log, viewer)]


def odds():
    for players in (4, 6):
        logs = games(players=players, count=4)
        cuts = [records(log)[: len(log.events) * quarter // 4] for log in logs for quarter in (1, 2, 3)]
        theirs = seconds_each(lambda log: baselines.plain_odds(log[0], log[1:]), cuts, repeats=1)
        events = statistics.mean(len(log.events) for log in logs)
        ours = seconds_each(lambda log: [view.chance("Ann", "AS") for view in referee.timeline(log)], logs) / events
        what = f"{players} players, times faster than the plain count"
        yield Figure(what, theirs / ours, at_least=45, detail=milliseconds(ours, theirs))
        ours = seconds_each(whole_timeline, logs) / events
        yield Figure(f"{what}, reading every chance", theirs / ours, detail=milliseconds(ours, theirs))


def literature():
    """Both programs get the same random games, which the other package deals and plays."""
    import literature as other

    ranks, sets = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], {}
    cards = {other.Card.Name(n, s): ranks[n - 1] + s.name[0] for s in other.Suit for n in range(1, 14) if n != 7}
    for card, name in cards.items():
        sets.setdefault(f"{'low' if name[:-1] in ranks[:6] else 'high'} {card.suit.name.lower()}", []).append(name)
    ours = theirs = moves = 0
    for seed in range(3):
        random.seed(seed)
        game = other.get_game(6)
        names = {player: f"P{player.unique_id}" for player in game.players}
        header = referee.Header("literature", tuple(names.values()), dealer=names[game.turn], deck={"sets": sets})
        events = [referee.events.Deal(names[p], tuple(cards[card] for card in p.hand)) for p in game.players]
        for _ in range(60):
            asker = game.turn
            asks = [(target, card) for target in game.players for card in cards if asker.valid_ask(target, card, False)]
            target, card = random.choice([(target, card) for target, card in asks if target.hand])
            events.append(Ask(names[asker], names[target], cards[card], int(card in target.hand)))
            theirs += timed(game.commit_move, asker.asks(target).to_give(card))
            moves += 1
        ours += timed(whole_timeline, referee.Log(header, events), "P0")
    detail = milliseconds(ours / moves, theirs / moves)
    yield Figure("exact odds from one seat, times the cost of commit_move", ours / theirs, at_most=1, detail=detail)


def go_fish():
    logs = [log for players in (2, 4, 6) for log in games("go-fish", players, count=2)]
    ours = audit_time(logs)
    yield Figure("audit, in plain z3 checks", ours / plain_check(), at_most=5, detail=milliseconds(ours, plain_check()))
    ours = statistics.median(
        timed(lambda *at: referee.knowledge(*at).odds, log, n) for log in logs for n in log.lines[::4]
    )
    detail = milliseconds(ours, plain_check())
    yield Figure("odds of the median position, in plain z3 checks", ours / plain_check(), at_most=20, detail=detail)


def table():
    def record(log):
        live = referee.Table.create(None, "authors", log.players, dealer=log.dealer)
        for event in log.events:
            live.record(event)

    ours = seconds_each(record, games())
    detail = milliseconds(ours, plain_check())
    yield Figure("a whole game, in plain z3 checks", ours / plain_check(), at_most=5, detail=detail)


def memory():
    for what, limit, work in (
        ("six-player audit", 300, "referee.audit(referee.simulate('authors', 6, cheating=0.03, moves=80).log)"),
        ("six-player odds", 500, "[v.odds for v in referee.timeline(referee.simulate('authors', 6).log)]"),
        ("eight-player Literature", 1000, "[v.odds for v in referee.timeline(referee.simulate('literature', 8).log)]"),
    ):
        yield Figure(f"{what}, MB", peak_megabytes(f"import referee\n{work}"), at_most=limit)


ALL = [importing, recorded, unrecorded, cheated, odds, literature, go_fish, table, memory]
