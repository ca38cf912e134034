"""Whether the coach's estimates are honest: luck that averages zero, costs that can be, and readings that come true."""

from functools import cache
from random import Random
from typing import NamedTuple

from bots import mean_and_margin
from measuring import Figure

from referee.asking.bots import LEVELS, RememberingBot
from referee.asking.dealer import Dealer
from referee.asking.lessons.teacher import AskingTeacher
from referee.events import Ask, Claim
from referee.family.lesson import counted_once
from referee.family.sight import Sight
from referee.study.simulation import empty_log

CONFIDENT = 0.9


class Opener(RememberingBot):
    """Remembers, but opens any rank at random, however few of it it holds."""

    def _merit(self, chance, target, rank, held):
        return (chance,)


KINDS = LEVELS | {"any-rank": Opener}
GAMES = {  # By game and players, how many games are played by each kind of bot. Those of random bots are long.
    ("authors", 4): {"remembering": 200, "random": 12, "exact": 15, "coach": 15, "any-rank": 50},
    ("go-fish", 4): {"remembering": 200, "random": 60},
    ("literature", 6): {"remembering": 200, "random": 6, "exact": 6, "coach": 8, "any-rank": 6},
}


class Watched(NamedTuple):
    """One player's game. `confident` says of each move that was read as all but sure, whether it would have worked."""

    luck: float
    cost: float
    books: int
    confident: list[bool]


def played(game, players, kind, number):
    """The log; and by event, the hands before each ask or claim."""
    random, hands = Random(number), {}
    log = empty_log(game, players, random, None, None)
    dealer = Dealer(log, random, {name: KINDS[kind](log, name, random) for name in log.players})
    while (seat := dealer.next_seat()) is not None:
        hands[len(dealer.events)] = dict(zip(log.players, map(set, dealer.hands), strict=True))
        dealer.play_bot(seat)
    return log.extended(*dealer.events), hands


def watched(log, hands, seat):
    """It asks the teacher's counsel for the figures that a lesson has, which saves working out what each move told."""
    teacher, luck, stakes, confident = AskingTeacher(log, Sight(seat)), 0.0, [], []
    for at, entry in enumerate(log.entries):
        event = entry.event
        if isinstance(event, Ask | Claim) and event.player == log.players[seat]:
            counsel = teacher.counsel(seat, entry.line)
            for ask in counsel.options.values():
                if ask.read >= CONFIDENT and ask.chance < 1:
                    hand = hands[at][log.players[ask.target]]
                    confident.append(any(log.game.deck.answers(card, ask.wanted) for card in hand))
            if isinstance(event, Ask):
                draws = not event.got and teacher.replay.turns.stock
                luck += counsel.luck_of_ask(event, log.events[at + 1].card if draws else None)
                stakes.append(counsel.stakes_of_ask(event.target, event.wanted))
            else:
                claim = counsel.on_claim(event.set, event.holders)
                luck += counsel.luck_of_claim(claim, event)
                stakes.append(counsel.stakes_of_claim(claim))
                if claim.read >= CONFIDENT and claim.chance < 1:
                    confident.append(event.true_holders == event.holders)
        teacher.pass_over(entry)
    return Watched(luck, sum(counted_once(stakes)), len(log.game.deck.ranks), confident)


@cache
def table(game, players, kind, games):
    """Two neighbours in each game; or one player where there is a stock, whose odds are dear."""
    found = []
    for number in range(games):
        log, hands = played(game, players, kind, number)
        seats = [number, number + 1] if log.game.rules.deal == "all" else [number]
        found += [watched(log, hands, seat % players) for seat in seats]
    return found


def coach_luck():
    for (game, players), kinds in GAMES.items():
        for kind, games in kinds.items():
            found, what = table(game, players, kind, games), f"{game} for {players}, {kind}"
            mean, margin = mean_and_margin([one.luck for one in found])
            bounds = (-0.3, 0.3) if kind == "remembering" else (None, None)  # The other runs are too short to tell.
            yield Figure(f"{what}: a player's mean luck", mean, *bounds, f"[± {margin:.2f} at 95%, {games} games]")
            yield Figure(f"{what}: the most that moves cost", max(one.cost for one in found), at_most=found[0].books)


def coach_readings():
    tables = ((*setting, kind, games) for setting, kinds in GAMES.items() for kind, games in kinds.items())
    for game, players, kind, games in tables:
        came_true = [hit for one in table(game, players, kind, games) for hit in one.confident]
        if not came_true:
            yield Figure(f"{game} for {players}, {kind}: unproven moves read as 90% or more", 0)
            continue
        share = sum(came_true) / len(came_true)
        what = f"{game} for {players}, {kind}: unproven moves read as 90% or more that would work"
        yield Figure(what, share, 0.85, detail=f"[{len(came_true):,} moves, {games} games]")


ALL = [coach_luck, coach_readings]
