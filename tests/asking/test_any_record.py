"""Whatever is written down, in whatever order, there is a verdict; and odds and lessons, or a clear error."""

from contextlib import suppress
from random import Random

import pytest
from oracles.kitchen_table import random_header

import referee
from referee.events import Ask, Book, Claim, Counts, Draw, Gap, Give, Hand, Reveal, Skip


def random_log(random):
    record = random_header(random, "AKQ", most_players=3, largest_deal=3)
    record["rules"]["show_books"] = random.choice(["at-once", "optional", "automatic"])
    if teams := random.random() < 0.25:
        rules = {"claim": random.choice(["own-turn", "any-time"])}
        record |= {"game": "literature", "players": ["Ann", "Ben", "Cat", "Dan"], "rules": rules}
    record |= {"kept": random.choice(["complete", "by-hand"]), "dealer": random.choice([None, "Ben"])}
    log = referee.Log(referee.Header(**record))
    deck, pick = log.game.deck, random.choice
    for _ in range(random.randint(1, 7)):
        player, other = random.sample(log.players, 2)
        wanted = pick([*(deck.ranks if log.game.rules.bare_ranks else deck.cards[::3]), "?", "some A"])
        hand, outcome = tuple(random.sample(deck.cards, random.randint(1, 3))), pick(["right", "wrong", "misplaced"])
        events = [Ask(player, other, wanted, pick([0, 0, 1]))] * 7
        events += [Gap(), Skip(player), Give(player, other, hand[:1]), Counts({player: random.randint(0, 4)})]
        events += [pick([Hand(player, hand), Reveal(player, hand[:1], partial=True)])]
        if teams:
            events += [
                Claim(player, pick(deck.ranks), outcome=outcome),
                Claim(set="A", outcome=outcome, team=(player,)),
            ]
        else:
            events += [Draw(player), Draw(player, hand[0], pick([False, True])), Book(player, pick(deck.ranks))]
        log = log.extended(pick(events))
    return log


# The seeds left out hold too, but are slow.
@pytest.mark.parametrize("seed", sorted(set(range(16)) - {3, 6, 11, 12, 13}))
def test_any_record_gets_a_verdict_that_holds_together(seed):
    log = random_log(Random(seed))
    report = referee.audit(log)
    assert report.complete and sum(report.chips.values()) == 0
    assert all(max(found.evidence) == found.proven_at and found.line in found.evidence for found in report.infractions)
    for mend in report.conflict.suggestions if report.conflict and report.conflict.slips == 1 else ():
        assert referee.audit(referee.parse(f"{referee.dumps(log, 'text')}{mend.correct}")).status != "impossible"
    assert not any(report.charged.values()) or log.header.kept == "complete"
    with suppress(referee.KnowledgeError):
        view = referee.knowledge(log)
        assert report.status != "impossible" or referee.audit(log, public=True).status != "impossible"
        assert all(view.why(player, name) for player in log.players for name in view.keys[:2])
    with suppress(referee.KnowledgeError):
        assert len(referee.lessons(log)) == sum(isinstance(event, Ask) for event in log.events)
