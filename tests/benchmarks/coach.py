"""Whether the coach wins, whether its losses are real, and what a decision costs."""

import statistics
from itertools import count, islice

from bots import deal, mean_and_margin, play_out, share_of_wins
from measuring import Figure, seconds_each

import referee
from referee.asking.bots import LEVELS, CoachedBot, CountingBot, RememberingBot
from referee.events import Ask
from referee.family.lesson import GRADES

OTHER_LEVELS = [level for level in LEVELS if level != "coach"]


class Reader(CoachedBot):
    """Reads asks as the coach does, and plays by the simple rule."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._coached.coach.fitted = False


class Bluffer(CountingBot):
    """Two times in three, it opens the rank that it has fewest of. The coach was not fitted against it."""

    def move(self):
        self._bluffing = self.random.random() < 2 / 3
        return super().move()

    def _merit(self, chance, target, rank, held):
        sure, possible, in_play, length, rest = super()._merit(chance, target, rank, held)
        return sure, possible, in_play, -length if self._bluffing and not in_play else length, rest


def coach_tables():
    for players in range(3, 7):
        for level in OTHER_LEVELS:
            what, games = f"Authors for {players}, against {level}", 30 if level == "random" else 150
            yield share_of_wins(what, "authors", players, CoachedBot, LEVELS[level], games, round(1 / players, 3))


def coach_go_fish():
    for level in OTHER_LEVELS:
        games = 100 if level == "random" else 400
        yield share_of_wins(f"Go Fish for 2, against {level}", "go-fish", 2, CoachedBot, LEVELS[level], games, 0.5)


def coach_teams():
    yield share_of_wins("Literature for 6, against exact", "literature", 6, CoachedBot, CountingBot, 600, 0.6)


def coach_styles():
    yield share_of_wins("Authors for 4, against readers", "authors", 4, CoachedBot, Reader, 500, 0.26)
    yield share_of_wins("Authors for 4, against bluffers", "authors", 4, CoachedBot, Bluffer, 500, 0.33)


def first_mistake(number):
    """Remembering bots play until one seat makes a mistake or worse. Gives the moves before it, it, and the best."""
    (dealer, seat), before = deal("authors", 4, RememberingBot, RememberingBot, number), []
    log = referee.Log(dealer.game.header)
    while (turn := dealer.next_seat()) is not None:
        move = dealer.bots[dealer.players[turn]].move()
        if turn == seat:
            moves = referee.coach(log.extended(*dealer.events), player=move.player)
            made = next(option for option in moves if (option.target, option.wanted) == (move.target, move.wanted))
            if made.loss >= GRADES["mistake"]:
                return number, before, made, moves[0]
        before.append((turn, move))
        dealer.play(turn, move)
    return None


def books_after(number, before, move):
    dealer, seat = deal("authors", 4, CoachedBot, RememberingBot, number)
    for turn, earlier in [*before, (seat, move)]:
        dealer.play(turn, earlier)
    return len(play_out(dealer).books[seat])


def coach_losses(mistakes=300):
    stated, real = [], []
    for number, before, made, best in islice(filter(None, map(first_mistake, count())), mistakes):
        stated.append(made.loss)
        real.append(books_after(number, before, best) - books_after(number, before, made))
    (cost, margin), said = mean_and_margin(real), statistics.mean(stated)
    detail = f"[{mistakes} moves; said to cost {said:.2f} books, and cost {cost:.2f} ± {margin:.2f} at 95%]"
    yield Figure("what mistakes cost when played out, over their stated loss", cost / said, 0.6, detail=detail)


def coach_time():
    positions = []
    for seed in range(10):
        log = referee.simulate("authors", 4, seed=seed, hands=True).log
        asks = [(at, event.player) for at, event in enumerate(log.events) if isinstance(event, Ask)]
        positions += [(referee.Log(log.header, log.events[:at]), player) for at, player in asks[::8]]
    decision = seconds_each(lambda position: referee.coach(position[0], player=position[1]), positions)
    odds = seconds_each(lambda position: referee.knowledge(position[0], viewer=position[1]).odds, positions)
    detail = f"[{decision * 1000:.1f} ms and {odds * 1000:.1f} ms]"
    yield Figure("a decision in four-player Authors, over its exact odds", decision / odds, at_most=3, detail=detail)


ALL = [coach_tables, coach_go_fish, coach_teams, coach_styles, coach_losses, coach_time]
