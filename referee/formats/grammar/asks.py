"""The phrases of an ask: who asks, who is asked, what for, and the answer."""

from referee.errors import LogError
from referee.events import Ask, Draw
from referee.formats.grammar.answers import check_bare_amount, got_in
from referee.formats.grammar.clause import Clause, Phrase
from referee.formats.grammar.situation import Said, Speaker, Turn, UnnamedMover
from referee.formats.grammar.slots import Misfit
from referee.model.game import Game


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
    return [ask, Draw(player, clause.get("drawn"))] if clause.has("drawn") else [ask]


def _taken_from(clause: Clause) -> Ask:
    """`Ann got two kings from Ben`, which says what she asked for only by what she got."""
    wanted, number = _wanted(clause), clause.get("number")
    if number is None and clause.game.rules.bare_ranks and not clause.has("article"):
        raise LogError("this does not say how many were handed over. Write the number.")
    if not clause.game.rules.bare_ranks and number is not None:
        raise Misfit("an ask is for one card. Leave out the number.")
    got = (1 if number is None else number) if clause.game.rules.bare_ranks else (wanted,)
    return Ask(*_players(clause), wanted, got)


def _unanswered(clause: Clause) -> Ask:
    """A line that can be read as a bare question is refused, even if its last word could be read as an answer."""
    _wanted(clause)
    if clause.situation.at_a_table and clause.has("terse"):
        raise Misfit(Unanswered(clause.game).cause)
    if not clause.has("player"):
        _implied_asker(clause)
    raise Unanswered(clause.game)


def _wanted(clause: Clause) -> str:
    if clause.situation.at_a_table and clause.has("terse") and clause.has("article"):
        raise Misfit('leave out "a", which could be a name or an ace.')
    wanted: str = clause.get("wanted")
    return wanted


def _players(clause: Clause) -> tuple[str, str]:
    players, target = clause.game.players, clause.get("target")
    if target is None and len(players) > 2:
        raise Misfit("this does not say who is asked. Name both players.")
    player = clause.get("player") or _implied_asker(clause)
    if target is None:
        target = players[clause.game.seats[player] - 1]
    if player == target and not (clause.has("player") or clause.situation.at_a_table):
        raise UnnamedMover("this does not say who asks. Name both players.")
    return player, target


def _implied_asker(clause: Clause) -> str:
    follows_a_move = any(not isinstance(item, Turn | Speaker) for item in clause.on_this_line[-1:])
    if follows_a_move and clause.has("terse") and not clause.has("target"):
        raise Misfit("a card by itself is no ask. Write each move on a line of its own, with its verb and names.")
    player = clause.mover(Ask)
    if clause.situation.at_a_table:
        return player
    headings = [item[0] for item in clause.said if isinstance(item, Turn | Speaker)]
    asks = [event for event in clause.events if isinstance(event, Ask)]
    is_just_named = isinstance(clause.said[-1], Turn | Speaker)
    if clause.has("pronoun") and not is_just_named:
        # It could be either player of the last ask, unless the other is asked again.
        is_clear = bool(asks) and asks[-1].target == clause.get("target")
    elif clause.has("terse") or clause.has("spoken"):
        # With no verb, the one name that it has could be the asker's.
        is_clear = bool(clause.on_this_line) or headings[-1:] == [player]
    else:
        is_clear = True
    if not is_clear:
        raise UnnamedMover("this does not say who asks. Name both players.")
    return player


PHRASES = [
    Phrase(Ask, "<question> <answer>", _ask, example="{Ann} asks {Ben} for {wanted}: no"),
    Phrase(Ask, "<question> [...] [?]", _unanswered, "last"),
    Phrase(Ask, "{player} <gets> [{number} | {article} | the] {wanted} (from | off) {target}", _taken_from),
]
