"""Terse entry at a live table, where it is known whose turn it is: `ben as y`."""

import re
from collections.abc import Sequence

from referee.english import does, from_words, listed, whom
from referee.errors import LogError
from referee.events import Ask, Claim, Counts, Give
from referee.formats.card_lists import answer_in
from referee.formats.sentences import VERBS
from referee.live.guide import ask_example
from referee.live.titles import title_with, with_parts
from referee.model.game import Game
from referee.model.log import Entry, Log
from referee.model.vague import is_vague
from referee.user_text import folded, quoted, unaccented

_VERBS = {verb.removesuffix("es" if verb == "passes" else "s"): verb for verb in VERBS} | {verb: verb for verb in VERBS}
_COUNTS = ("count", "counts")
_OUTCOMES = ("win", "wins", "won", "lose", "loses", "lost")
_WHOLE_SENTENCES = (
    "waive",
    "impose",
    "confirm",
    "correct",
    "strike",
    "spare",
    "cards",
    "next",
    "end",
    "result",
    "the",
    "game",
)
_IN_A_SENTENCE = ("is", "was", "now", "has", "asked", "drew", "booked", "claimed", "and", "or", "&")


class UnnamedMover(LogError):
    """The entry does not say who moves, and the turn does not settle it."""

    def __init__(self, players: Sequence[str]) -> None:
        whose = f"the turn may be with {listed(map(whom, players), 'or')}" if players else "it is nobody's turn"
        super().__init__(f"{whose}. Start with the name of the player who moves.")


def expand(entry: str, log: Log, to_act: Sequence[str]) -> str:
    """The sentence that a terse entry stands for. A sentence stands for itself."""
    game, words = log.game, entry.split()
    if entry.startswith("{") or not words:
        return entry
    if not _name_at(words, game, exact=True) and (sentence := _counts(words, game)):
        return sentence
    has_asks = Ask in game.rules.events and log.header.kept != "score"
    if not has_asks and any(folded(word) in _OUTCOMES for word in words) and (sentence := _outcome(words, game)):
        return sentence
    names: list[str] = []
    rest = words
    while len(names) < 2 and rest and (found := _name_at(rest, game, exact=_is_a_word(rest, game, bool(names)))):
        names.append(found[0])
        rest = rest[found[1] :]
    verb = folded(rest[0]).rstrip(":") if rest else ""
    if verb in _VERBS and len(names) < 2:
        player = names[0] if names else _implied(_VERBS[verb], log, to_act)
        if _VERBS[verb] == "passes" and len(rest) == 3 and folded(rest[1]) == "to":
            rest = [*rest[:2], player_among(rest[2], game.players) or rest[2]]
        return " ".join([player, _VERBS[verb], *rest[1:]])
    if not has_asks:
        return entry
    if not names and len(game.players) == 2 and to_act and _starts_with_a_card(words, game):
        asker = _implied("asks", log, to_act)
        names = [asker, game.players[1 - game.seats[asker]]]
    if not names or verb in _IN_A_SENTENCE or (verb in _OUTCOMES and len(rest) == 1):
        return entry
    wanted = _card_and_answer(rest[verb == "for" :], game)
    return f"{names[0] if len(names) == 2 else _implied('asks', log, to_act)} asks {names[-1]} for {wanted}"


def with_both_names(entry: str, game: Game) -> str:
    """`b a k 2` is Ben asking Ann, though `a k` alone is a king."""
    words = entry.split()
    if len(words) < 4 or not all(map(game.deck.names.find, words[1:3])) or Ask not in game.rules.events:
        return entry
    if _is_a_word(words, game, False) or not player_among(words[0], game.players):
        return entry
    return " ".join([words[0], player_among(words[1], game.players) or words[1], *words[2:]])


def usual_mover(players: Sequence[str], entries: Sequence[Entry]) -> str | None:
    """Which of the players who may move is likely to. After a miss, the turn stays with the asker only by luck."""
    last = entries[-1].event if entries else None
    others = [player for player in players if not (isinstance(last, Ask) and player == last.player)] or players
    return others[0] if len(others) == 1 else None


def player_among(word: str, players: Sequence[str]) -> str | None:
    """The one of these players whose name this is, or is the start of."""
    start = unaccented(folded(word))
    names = {player: unaccented(folded(player)) for player in players}
    matches = [p for p in players if names[p] == start] or [p for p in players if names[p].startswith(start)]
    if len(matches) > 1:
        raise LogError(f"{quoted(word)} could be {listed(matches, 'or')}. Type more of the name.")
    return matches[0] if matches else None


def _counts(words: Sequence[str], game: Game) -> str | None:
    """`counts b 12 c 9`; or `counts 12 9 14`, for everyone in turn."""
    first, *rest = re.findall(r"[^\s,:]+", " ".join(words)) or [""]
    if folded(first) not in _COUNTS or Counts not in game.rules.events:
        return None
    if len(rest) == len(game.players) and all(map(str.isdigit, rest)):
        return "counts: " + ", ".join(map(" ".join, zip(game.players, rest, strict=True)))
    pairs = []
    while (found := rest and _name_at(rest, game, exact=False)) and len(rest) > found[1]:
        pairs.append(f"{found[0]} {rest[found[1]]}")
        rest = rest[found[1] + 1 :]
    return "counts: " + (" ".join(words[1:]) if rest else ", ".join(pairs))


def _outcome(words: Sequence[str], game: Game) -> str | None:
    """`c loses`, `b c lose 2`, `a wins`."""
    names, rest = [], [word.rstrip(",") for word in words]
    while rest and folded(rest[0]) not in _OUTCOMES:
        if found := _name_at(rest, game, exact=folded(rest[0]) == "and"):
            names.append(found[0])
        elif folded(rest[0]) not in ("and", "&"):
            return None
        rest = rest[found[1] if found else 1 :]
    return " ".join([listed(names), *words[-len(rest) :]]) if names and rest else None


def _starts_with_a_card(words: Sequence[str], game: Game) -> bool:
    return words[0].lower() in ("?", "some") or any(
        game.deck.names.find(" ".join(words[:length])) for length in (1, len(words) - 1)
    )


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
    cards = Ask(ask.player, ask.target, ask.wanted, answer_in(answer or "yes", ask.wanted, game)).handed
    return Give(ask.target, ask.player, cards)


def _is_a_word(words: Sequence[str], game: Game, after_a_name: bool) -> bool:
    """Whether the first word means something else, so that it must not be taken for the start of a name."""
    word = folded(words[0]).rstrip(":")
    if after_a_name:
        return (
            word in (*_VERBS, "some", "for", "is", "was", "now", "has")
            or len(words) < 3
            or bool(game.deck.names.find(words[0]))
        )
    return word in (*_VERBS, *_WHOLE_SENTENCES, "gap")


def _name_at(words: Sequence[str], game: Game, *, exact: bool) -> tuple[str, int] | None:
    """The player whose name, or unless `exact` the start of it, comes first; and how many words that takes."""
    for length in range(min(len(words), 4), 0, -1):
        if player := game.find_player(" ".join(words[:length])):
            return player, length
    player = None if exact else player_among(words[0], game.players)
    return (player, 1) if player else None


def _implied(verb: str, log: Log, to_act: Sequence[str]) -> str:
    """Who is meant when no name is given: for a book or a draw whoever moved last, and otherwise whose turn it is."""
    last = next((entry.event for entry in reversed(log.entries) if isinstance(entry.event, Ask)), None)
    just_asked = last is not None and log.entries[-1].event is last
    if last and (verb == "books" or (verb == "draws" and just_asked and not last.got)):
        return last.player
    if verb == "passes" and isinstance(claim := log.entries[-1].event if log.entries else None, Claim) and claim.player:
        return claim.player
    if len(to_act) != 1:
        raise UnnamedMover(to_act)
    return to_act[0]


def _card_and_answer(words: Sequence[str], game: Game) -> str:
    if ":" in "".join(words):
        return " ".join(words)
    for length in range(len(words) - 1, 0, -1):
        if game.deck.names.find(" ".join(words[:length])):
            return f"{' '.join(words[:length])}: {' '.join(words[length:])}"
    if len(words) < 2:
        raise LogError(f"an ask is who, what and the answer, as in {quoted(ask_example(game))}.")
    return f"{' '.join(words[:-1])}: {words[-1]}"
