"""`had`, at a prompt: the last no is put right."""

from referee.english import does, from_words
from referee.errors import LogError
from referee.events import Ask, Give
from referee.formats.sentences import Sentences
from referee.live.titles import title_with, with_parts
from referee.model.log import Log
from referee.model.vague import is_vague
from referee.user_text import quoted


def late_give(answer: str, log: Log) -> Give:
    """ "I did have it": the player who last said no hands over what was asked for, or else what `answer` says."""
    game = with_parts(log.game)
    misses = [entry.event for entry in log.entries if isinstance(entry.event, Ask) and not entry.event.got]
    deck, number = game.deck, from_words(answer)
    is_count = number is not None and number <= max(deck.set_sizes)
    if named := None if is_count else deck.names.find(answer) or title_with(answer, deck.cards, deck):
        misses = [ask for ask in misses if ask.wanted in (named, deck.rank_of(named))]
    if not misses:
        raise LogError(f"nobody has said no to {f'an ask for {quoted(answer)}' if named else 'an ask'}.")
    ask = misses[-1]
    if is_vague(ask.wanted, deck):
        raise LogError(f'the log does not say what was asked for. Type "{ask.target} gives ... to {ask.player}".')
    if log.game.rules.bare_ranks and (not answer or (named == ask.wanted and " " not in answer)):
        raise LogError(f'say how many {deck.many(ask.wanted)} {does(ask.target, "hands")} over, as in "had 1".')
    cards = Ask(
        ask.player,
        ask.target,
        ask.wanted,
        Sentences(game).answer(named if named in deck.cards else answer or "yes", ask.wanted),
    ).handed
    return Give(ask.target, ask.player, cards)
