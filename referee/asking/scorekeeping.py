"""Keeping the score of an asking game: its forms, and its typed entries by example."""

from collections.abc import Iterator

from referee.asking import forms
from referee.asking.answers import answered
from referee.asking.spotter import BookSpotter
from referee.english import subject, whom
from referee.family.family import Scorekeeping
from referee.model.asking_rules import AskingRules
from referee.model.game import Game
from referee.model.narration import asked_for


def _play_examples(game: Game) -> Iterator[tuple[str, str]]:
    yield from _asks(game, game.asking_rules)
    yield from _scores(game, by_name=False)
    if game.asking_rules.teams:
        yield f"{game.players[0]} pass to {game.players[-2]}".lower(), "out of cards: name who goes on"
    yield from _holes(game)


def _score_examples(game: Game) -> Iterator[tuple[str, str]]:
    yield from _scores(game, by_name=True)
    yield f"{game.players[0].lower()} wins", "ends the game, if the books are not all written"


def _asks(game: Game, rules: AskingRules) -> Iterator[tuple[str, str]]:
    first, second, deck = *game.players[:2], game.deck
    wanted = deck.ranks[len(deck.ranks) // 2] if rules.bare_ranks else deck.cards[0]
    answer, gets = ("2", "two") if rules.bare_ranks and rules.give == "all" else ("y", "it")
    yield f"{second} {wanted} {answer}".lower(), f"ask {whom(second)} for {asked_for(wanted, deck)}, and get {gets}"
    yield f"{second} {wanted} n".lower(), "the same, and miss"
    yield f"{first} {second} {wanted} n".lower(), f"the asker is {subject(first)}, whoever's turn it is"
    if rules.deal != "all":
        yield "draw", "after a miss; it may be left out"
    if rules.deal != "all" and rules.has_luck:
        yield f"draw {wanted}".lower(), "a lucky draw, which is shown"
    yield "had 1" if rules.bare_ranks else "had", '"I did have it": the last no is put right'


def _scores(game: Game, *, by_name: bool) -> Iterator[tuple[str, str]]:
    rank = game.deck.ranks[0]
    who = f"{game.players[0].lower()} " * by_name
    if game.asking_rules.teams:
        yield f"{who}claim {rank.lower()} right", "a claim; or wrong, or misplaced"
        cards = " ".join(game.deck.sets[rank])
        yield f"{who}claim {rank}: {game.players[0]} {cards}".lower(), "the same, with who holds what"
    else:
        whose = "" if by_name else ", by whoever just asked; or put a name first"
        yield f"{who}book {rank.lower()}", f"a book of {game.deck.many(rank)}{whose}"


def _holes(game: Game) -> Iterator[tuple[str, str]]:
    second, rank = game.players[1].lower(), game.deck.ranks[0].lower()
    if not game.rules.bare_ranks:
        yield f"{second} some {rank} y", f"an ask for some {game.deck.one(game.deck.ranks[0])}"
    yield f"{second} ? n", "an ask for something that you did not catch"
    yield f"counts {second} 6", "how many cards a player holds; or several"
    yield "gap", "you missed some of the play"


OF_PLAY = Scorekeeping(forms.play_forms, _play_examples, answered, forms.changes_to, BookSpotter)
OF_SCORES = Scorekeeping(forms.score_forms, _score_examples, answered, forms.changes_to)
