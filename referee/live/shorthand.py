"""Terse entry at a live table, where it is known whose turn it is: `ben as y`."""

from collections.abc import Sequence

from referee.english import does, from_words, listed, whom
from referee.errors import LogError
from referee.events import Ask, Give
from referee.formats.card_lists import answer_in
from referee.formats.sentences import VERBS
from referee.model.game import Game
from referee.model.log import Log
from referee.user_text import folded, quoted, unaccented

_VERBS = {verb.removesuffix("es" if verb == "passes" else "s"): verb for verb in VERBS} | {verb: verb for verb in VERBS}
_WHOLE_SENTENCES = ("waive", "impose", "correct", "strike", "spare", "cards", "next", "end", "result", "the", "game")


def expand(entry: str, log: Log, to_act: Sequence[str]) -> str:
    """The sentence that a terse entry stands for. A sentence stands for itself."""
    game, words = log.game, entry.split()
    if entry.startswith("{") or not words:
        return entry
    names: list[str] = []
    rest = words
    while len(names) < 2 and rest and (found := _name_at(rest, game, exact=_is_a_word(rest, game, bool(names)))):
        names.append(found[0])
        rest = rest[found[1] :]
    verb = folded(rest[0]).rstrip(":") if rest else ""
    if verb in _VERBS and len(names) < 2:
        player = names[0] if names else _implied(_VERBS[verb], log, to_act)
        return " ".join([player, _VERBS[verb], *rest[1:]])
    if not names and len(game.players) == 2 and len(to_act) == 1 and game.deck.names.find(words[0]):
        names = [player for player in game.players if player != to_act[0]]
    has_asks = Ask in game.rules.events and log.header.kept != "score"
    if not names or verb in ("is", "was", "now", "has", "asked", "drew", "booked") or not has_asks:
        return entry
    asker = names[0] if len(names) == 2 else _implied("asks", log, to_act)
    return f"{asker} asks {names[-1]} for {_card_and_answer(rest[verb == 'for' :], game)}"


def late_give(answer: str, log: Log) -> Give:
    """ "I did have it": the player who last said no hands over what was asked for, or else what `answer` says."""
    misses = [entry.event for entry in log.entries if isinstance(entry.event, Ask) and not entry.event.got]
    deck, number = log.game.deck, from_words(answer)
    is_count = number is not None and number <= max(deck.set_sizes)
    if named := None if is_count else deck.names.find(answer):
        misses = [ask for ask in misses if ask.wanted in (named, deck.rank_of(named))]
    if not misses:
        raise LogError(f"nobody has said no to {f'an ask for {quoted(answer)}' if named else 'an ask'}.")
    ask = misses[-1]
    if log.game.rules.bare_ranks and (not answer or (named == ask.wanted and " " not in answer)):
        raise LogError(f'say how many {deck.many(ask.wanted)} {does(ask.target, "hands")} over, as in "had 1".')
    cards = Ask(ask.player, ask.target, ask.wanted, answer_in(answer or "yes", ask.wanted, log.game)).handed
    return Give(ask.target, ask.player, cards)


def _is_a_word(words: Sequence[str], game: Game, after_a_name: bool) -> bool:
    """Whether the first word means something else, so that it must not be taken for the start of a name."""
    word = folded(words[0]).rstrip(":")
    if after_a_name:
        return (
            word in (*_VERBS, "for", "is", "was", "now", "has")
            or len(words) < 3
            or bool(game.deck.names.find(words[0]))
        )
    return word in (*_VERBS, *_WHOLE_SENTENCES)


def _name_at(words: Sequence[str], game: Game, *, exact: bool) -> tuple[str, int] | None:
    """The player whose name, or unless `exact` the start of it, comes first; and how many words that takes."""
    for length in range(min(len(words), 4), 0, -1):
        if player := game.find_player(" ".join(words[:length])):
            return player, length
    start = unaccented(folded(words[0]))
    matches = [] if exact else [player for player in game.players if unaccented(folded(player)).startswith(start)]
    if len(matches) > 1:
        raise LogError(f"{quoted(words[0])} could be {listed(matches, 'or')}. Type more of the name.")
    return (matches[0], 1) if matches else None


def _implied(verb: str, log: Log, to_act: Sequence[str]) -> str:
    """Who is meant when no name is given: for a book or a draw whoever moved last, and otherwise whose turn it is."""
    last = next((entry.event for entry in reversed(log.entries) if isinstance(entry.event, Ask)), None)
    just_asked = last is not None and log.entries[-1].event is last
    if last and (verb == "books" or (verb == "draws" and just_asked and not last.got)):
        return last.player
    if len(to_act) != 1:
        whose = f"the turn may be with {listed(map(whom, to_act), 'or')}" if to_act else "it is nobody's turn"
        raise LogError(f"{whose}. Start with the name of the player who moves.")
    return to_act[0]


def _card_and_answer(words: Sequence[str], game: Game) -> str:
    if ":" in "".join(words):
        return " ".join(words)
    for length in range(len(words) - 1, 0, -1):
        if game.deck.names.find(" ".join(words[:length])):
            return f"{' '.join(words[:length])}: {' '.join(words[length:])}"
    if len(words) < 2:
        example = "7 2" if game.rules.bare_ranks else "as y"
        raise LogError(f'an ask is who, what and the answer, as in "{game.players[1].lower()} {example}".')
    return f"{' '.join(words[:-1])}: {words[-1]}"
