"""What each principle of the guide is worth: the books that the coach loses when it alone is given up."""

import numpy as np
from bots import deal, mean_and_margin, play_out
from measuring import Figure

from referee.asking.bots import CoachedBot, RememberingBot
from referee.asking.coach.appraisal import SURE

GAMES = 400


class Deaf(CoachedBot):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        listener = self._coached.coach._listener
        listener.habits = np.ones_like(listener.habits)


class Stubborn(CoachedBot):
    """Makes the coach's best ask among those that it `allows`."""

    def move(self):
        asks, (appraisal, worths, _) = self._coached.weigh(self.hand, self.belief)
        ranks, signs = appraisal.asks.rank, self._coached.coach.signs(self._coached.public)
        self.chances, self.ranks, self.best = appraisal.has[appraisal.asks], ranks, worths.argmax()
        self.held, self.opens = appraisal.has[0, 0].sum(-1).round()[ranks], ~signs.asked.any(0)[ranks]
        allowed = self.allows() if signs.misses < 12 else self.chances > 1 - SURE
        return asks[np.where(allowed, worths, -np.inf).argmax() if allowed.any() else self.best]


class Likeliest(Stubborn):
    def allows(self):
        return self.chances > self.chances.max() - 0.01


class SureCardFirst(Stubborn):
    def allows(self):
        return self.chances > SURE


class EasyCardFirst(Stubborn):
    def allows(self):
        same_rank = self.ranks == self.ranks[self.best]
        return same_rank & (self.chances > self.chances[same_rank].max() - 0.01)


class OpensShortest(Stubborn):
    def allows(self):
        return self.opens & self.opens[self.best] & (self.held == self.held[self.opens].min(initial=np.inf))


class OpensAtOnce(Stubborn):
    def allows(self):
        return self.opens


HABITS = {
    "takes no notice of why others ask": Deaf,
    "opens a new rank whenever it can": OpensAtOnce,
    "makes the likeliest ask": Likeliest,
    "asks for a rank's likeliest card first": EasyCardFirst,
    "takes any sure card first": SureCardFirst,
    "opens its shortest rank, when it opens one": OpensShortest,
}


def books_made(bot):
    games = (deal("authors", 4, bot, RememberingBot, number) for number in range(GAMES))
    return np.array([len(play_out(dealer).books[seat]) for dealer, seat in games])


def principles():
    usual = books_made(CoachedBot)
    yield Figure("books that the coach makes against three that remember", usual.mean())
    for habit, bot in HABITS.items():
        lost, margin = mean_and_margin((usual - books_made(bot)).tolist())
        yield Figure(f"books lost if it {habit}", lost, detail=f"[± {margin:.2f} at 95%, {GAMES} games]")


ALL = [principles]
