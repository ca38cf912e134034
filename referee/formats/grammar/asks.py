"""The phrases of an ask: who asks, who is asked, what for, and the answer."""

from referee.errors import LogError
from referee.events import Ask, Draw
from referee.formats.grammar.answers import IN_DOUBT, check_bare_amount, got_in
from referee.formats.grammar.clause import Clause, Phrasing
from referee.formats.grammar.line import MARKS, Line
from referee.formats.grammar.said import Said, Speaker, WhoseTurn
from referee.formats.grammar.situation import UnnamedMover
from referee.formats.grammar.slots import FarFetched, Misfit
from referee.model.game import Game
from referee.model.spelling import plain_answer
from referee.model.vague import ANYTHING

_NOBODY_ASKED = "this does not say who is asked. Name both players."


class Unanswered(LogError):
    """The line ends in a question. In a file, the next line may answer it."""

    def __init__(self, game: Game) -> None:
        example = ": 2, or : go fish" if game.rules.bare_ranks else ": yes, or : no"
        super().__init__(f"the ask has no answer. End it with {example}.")


def _ask(clause: Clause) -> list[Said]:
    wanted = _wanted(clause)
    if clause.has("in-reply") and not (clause.has("spoken") or clause.has("target-speaks")):
        raise Misfit('"I" could be either player. Write the name.')
    player, target = _players(clause)
    got = got_in(clause, wanted)
    check_bare_amount(clause, wanted, got)
    ask = Ask(player, target, wanted, got)
    _check_no_correction(clause, ask)
    clause.askers_pronouns, clause.asked_has_spoken = _askers_pronouns(clause), clause.has("target-speaks")
    return [ask, Draw(player, clause.get("drawn"))] if clause.has("drawn") else [ask]


def _check_no_correction(clause: Clause, ask: Ask) -> None:
    """`Ann asks Ben for AS: no. Sorry, Ann asks Cat for AS: no` may be one ask, put right."""
    match clause.on_this_line[-1:]:
        case [Ask() as last] if last.player == ask.player and clause.get("may correct"):
            raise LogError("the second ask could be a correction of the first. Write each real ask on its own line.")


def _told_once(clause: Clause, ask: Ask) -> Ask:
    """Just after an ask, `Ann got it from Ben` may be the same ask again, or a card that came late."""
    match clause.events[-1:]:
        case [Ask() as last] if (last.player, last.target, last.wanted) == (ask.player, ask.target, ask.wanted):
            raise Misfit('this could be more of the ask before it. Leave it out, or write "asks" for a new ask.')
    return ask


def _apology(clause: Clause) -> Ask:
    """`Any sevens? Sorry.` Anywhere else the word is only manners, or starts a correction."""
    if not (clause.has("query") and _is_only_an_apology(clause.line)):
        raise Misfit(Unanswered(clause.game).cause)
    return _miss(clause)


def _askers_pronouns(clause: Clause) -> frozenset[str]:
    """Nothing says who is a he or a she, so only the wording of this ask can keep its two players apart."""
    of_the_asked = {*clause.all("asked as subject"), *clause.all("asked as object")}
    if of_the_asked:
        return frozenset() if "they" in of_the_asked else frozenset({"he", "she"} - of_the_asked)
    if clause.has("pronoun"):
        return frozenset(clause.all("pronoun"))
    # In `Ann asked Ben for it and got it`, the sentence is about Ann to its end.
    stays_the_subject = clause.has("about-the-asker") and not clause.has("about-the-asked")
    return frozenset({"he", "she", "they"} if stays_the_subject else ())


def _taken_from(clause: Clause) -> Ask:
    """`Ann got two kings from Ben`, which says what she asked for only by what she got."""
    wanted, number = _wanted(clause), clause.get("number")
    if number is None and clause.game.rules.bare_ranks and not clause.has("article"):
        raise LogError("this does not say how many were handed over. Write the number.")
    if not clause.game.rules.bare_ranks and number is not None:
        raise Misfit("an ask is for one card. Leave out the number.")
    got = (1 if number is None else number) if clause.game.rules.bare_ranks else (wanted,)
    return _told_once(clause, Ask(*_players(clause), wanted, got))


def _not_taken_from(clause: Clause) -> Ask:
    return _told_once(clause, _miss(clause))


def _miss(clause: Clause) -> Ask:
    wanted = _wanted(clause)
    return Ask(*_players(clause), wanted, plain_answer(False, wanted, clause.game))


def _unanswered(clause: Clause) -> Ask:
    """A line that can be read as a bare question is refused, even if its last word could be read as an answer."""
    _wanted(clause)
    if _is_only_an_apology(clause.line) or (clause.situation.at_a_table and clause.has("terse")):
        raise Misfit(Unanswered(clause.game).cause)
    if not clause.has("player"):
        _players(clause)
    raise Unanswered(clause.game)


def _is_only_an_apology(line: Line) -> bool:
    """Whether `sorry` follows the last question mark, with no other remark. `Of course, sorry` is no miss."""
    if "?" not in line.words:
        return False
    after = max(at for at, word in enumerate(line.words) if word == "?") + 1
    remarks = [line.words[at] for at in range(after, line.end) if line.next_word(at) != at]
    return [word for word in remarks if word not in MARKS] in (["sorry"], ["oh", "sorry"])


def _wanted(clause: Clause) -> str:
    if clause.situation.at_a_table and clause.has("terse") and clause.has("article"):
        raise Misfit('leave out "a", which could be a name or an ace.')
    wanted: str = clause.get("wanted")
    if wanted == ANYTHING and clause.follows_a_move and not clause.has("target"):
        raise Misfit(IN_DOUBT)
    if clause.has("terse") and clause.follows_a_move and not (clause.has("target") or clause.has("query")):
        raise FarFetched("a card by itself is no ask. Write each move on a line of its own, with its verb and names.")
    return wanted


def _players(clause: Clause) -> tuple[str, str]:
    players, target = clause.game.players, clause.get("target")
    if target is None and len(players) > 2 and not clause.has("asked as object"):
        raise Misfit(_NOBODY_ASKED)
    player = clause.get("player") or _implied_asker(clause)
    if target is None and len(players) > 2:
        target = _other_of_the_last_ask(clause, player)
    elif target is None:
        target = players[clause.game.seats[player] - 1]
    if player == target and not (clause.has("player") or clause.situation.at_a_table):
        raise UnnamedMover("this does not say who asks. Name both players.")
    return player, target


def _other_of_the_last_ask(clause: Clause, player: str) -> str:
    """Who is meant by `asked him`."""
    asks = [event for event in clause.events if isinstance(event, Ask)]
    both = {asks[-1].player, asks[-1].target} if asks else set()
    others = both - {player}
    if player not in both or not others:
        raise Misfit(_NOBODY_ASKED)
    clause.assumed.append('"him" or "her" is taken for the other player of the ask before.')
    return others.pop()


def _implied_asker(clause: Clause) -> str:
    player = clause.mover(Ask)
    if clause.situation.at_a_table:
        return player
    headings = [item[0] for item in clause.said if isinstance(item, WhoseTurn | Speaker)]
    asks = [event for event in clause.events if isinstance(event, Ask)]
    if clause.asked_has_spoken and not _is_just_named(clause):
        is_clear = False
    elif clause.has("pronoun") and not _is_just_named(clause):
        # It could be either player of the last ask, unless something rules out the one who was asked.
        is_asked_again = bool(asks) and asks[-1].target == clause.get("target")
        has_moved_since = not isinstance(clause.said[-1], Ask)
        is_clear = is_asked_again or has_moved_since or clause.get("pronoun") in clause.askers_pronouns
    elif (clause.has("terse") and not clause.has("asked-is-marked")) or clause.has("spoken"):
        # With no verb, the one name that it has could be the asker's.
        is_clear = bool(clause.on_this_line) or headings[-1:] == [player]
    else:
        is_clear = True
    if not is_clear:
        raise UnnamedMover("this does not say who asks. Name both players.")
    return player


def _is_just_named(clause: Clause) -> bool:
    return any(isinstance(item, WhoseTurn | Speaker) for item in clause.said[-1:])


PHRASES = [
    Phrasing(Ask, "{may correct} <question> <answer>", _ask, example="{Ann} asks {Ben} for {wanted}: no"),
    Phrasing(Ask, "<question> [<speaker>] sorry", _apology, "last"),
    Phrasing(Ask, "<question> [...] [?]", _unanswered, "last"),
    Phrasing(Ask, "{player} <gets> [{number} | {article} | the] {wanted} [back] (from | off) {target}", _taken_from),
    Phrasing(Ask, "{player} <gets> {target} 's [{number}] {wanted}", _taken_from),
    Phrasing(Ask, "{player} (<does not> | (fails | failed) to) get <what> (from | off) {target}", _not_taken_from),
]
