"""Why a line fits no phrase, judged by where the matching stopped and what it looked for there."""

from collections.abc import Callable

from referee.english import listed
from referee.errors import LogError
from referee.events import Gap
from referee.formats.grammar.answers import IN_DOUBT, how_to_answer
from referee.formats.grammar.line import DOTS, MARKS, Line
from referee.formats.grammar.patterns import LineSearch
from referee.formats.grammar.phrases import examples, vocabulary
from referee.formats.grammar.slots import CARDS, PEOPLE
from referee.model.game import Game
from referee.model.match_rules import MatchRules
from referee.user_text import nearest, quoted

HOW_TO_CONFIRM = 'Write it like "confirm move 12", "confirm move 12 for Ben" or "confirm all".'


def cause_of(search: LineSearch, game: Game) -> str | None:
    """The cause, if one word can be blamed."""
    line, at, expected = search.line, search.furthest, search.expected()
    if line.keys[:1] == ["confirm"]:
        return HOW_TO_CONFIRM
    if line.keys == [DOTS] and Gap not in game.rules.events:
        return game.no_such_event(Gap).cause
    if DOTS in (line.keys[0], line.keys[-1]) or line.keys[at : at + 1] == [DOTS]:
        return 'the dots could stand for missing play. If they do, put "..." on a line of its own. If not, remove them.'
    if at == line.end:
        return None
    word, rest = line.source(at, at + 1), _up_to_a_mark(line, at)
    if "?" in line.keys[at : at + 1]:
        return IN_DOUBT
    is_unknown = line.words[at] not in vocabulary() and not game.find_player(word)
    if is_unknown and nearest(word, examples(game), cutoff=0.75) and "bare amount" not in expected:
        return None
    if is_unknown and expected.intersection(PEOPLE) and _is_meant_for_a_name(line, at, game):
        return _refusal(game.player, word)
    if _starts_a_remark(search) and not (expected.intersection(CARDS) and game.deck.names.nearest(rest)):
        remark = quoted(line.source(line.next_word(search.last_stop), line.end))
        return f"{remark} is not clear, and may change the meaning. If it is only a remark, put # before it."
    if is_unknown and "lives" in expected:
        return f"{quoted(word)} is no number of lives."
    if is_unknown and line.keys[0] == "counts" and "number" in expected:
        return f"{quoted(word)} is no number of cards."
    if "bare amount" in expected:
        return f"the answer is not clear at {quoted(line.source(at, line.end))}. {how_to_answer(game)}"
    follows_a_verb = any(key in vocabulary() and key not in MARKS for key in line.words[:at])
    if is_unknown and follows_a_verb and expected.intersection(CARDS):
        return _refusal(game.deck.names.lookup, rest if not game.deck.suited or " of " in rest else _unknown(line, at))
    if isinstance(game.rules, MatchRules) and game.rules.calls and line.words[at - 1 : at] == ["calls"]:
        return f"there is no call {quoted(rest)}; choose from {listed(game.rules.calls, 'or')}."
    return None


def how_to_write(search: LineSearch, game: Game) -> str:
    """An example of the move that was meant, or else this game's verbs."""
    line, by_verb = search.line, examples(game)
    stuck = ""
    if search.furthest < line.end:
        stuck = f"It is not clear from {quoted(line.source(search.furthest, search.furthest + 1))} on. "
    for word in line.words[:6]:
        verb = len(word) > 2 and not game.find_player(word) and nearest(word, by_verb, cutoff=0.75)
        if verb:
            return f"{stuck}Write it like {quoted(by_verb[verb])}."
    verbs = [verb for verb, example in by_verb.items() if not example.startswith(verb)]
    return f"{stuck}A move is a name and then {listed(verbs, 'or')}; a comment starts with #."


def _starts_a_remark(search: LineSearch) -> bool:
    """Whether the words that cannot be read come just after a whole move, and are set off from it."""
    line, stop = search.line, search.last_stop
    start = line.next_word(stop)
    is_just_after = stop > 0 and start <= search.furthest <= start + 2
    return is_just_after and any(key in MARKS and key != ":" for key in line.keys[stop:start])


def _unknown(line: Line, start: int) -> str:
    """The words from here up to the next that the grammar knows."""
    known = (at for at in range(start + 1, line.end) if line.words[at] in vocabulary() or not line.keys[at].isalpha())
    return line.source(start, next(known, line.end))


def _is_meant_for_a_name(line: Line, at: int, game: Game) -> bool:
    verbs = {*examples(game), "asked"}
    before, after = line.words[at - 1 : at], line.words[at + 1 : at + 2]
    is_placed_as_one = before in (["asks"], ["asked"], [">"]) or bool(verbs.intersection(after)) or after == [">"]
    is_like_one = line.end > 1 and nearest(line.keys[at], game.players, cutoff=0.65) is not None
    return is_placed_as_one or is_like_one


def _up_to_a_mark(line: Line, start: int) -> str:
    stops = (MARKS - {"-", ".", "'"}) | {"?"}
    end = next((at for at in range(start + 1, line.end) if line.keys[at] in stops), line.end)
    return line.source(start, end)


def _refusal(look_up: Callable[[str], str], text: str) -> str | None:
    try:
        look_up(text)
    except LogError as error:
        return error.cause
    return None
