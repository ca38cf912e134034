"""The few words in which a player who is dealt cards gives a move: `ben as`, `claim low clubs`, `pass to cat`."""

from referee.english import listed
from referee.errors import LogError
from referee.events import Claim
from referee.family.dealer import Turn
from referee.family.offers import OpenMove, move_for
from referee.formats.claims import TypedClaim, claim_in
from referee.formats.sentences import Sentences
from referee.user_text import folded


def how_to_move(turn: Turn) -> str:
    first_of_each_kind = {move.event: move for move in reversed(turn.moves)}
    examples = []
    if "pass-turn" in first_of_each_kind:
        examples.append(f'name who goes on, like "pass to {first_of_each_kind["pass-turn"].target}"')
    if ask := first_of_each_kind.get("ask"):
        examples.append(f'ask like "{ask.target} {ask.wanted}"')
    if claim := first_of_each_kind.get("claim"):
        lacking = " ".join(card for card in claim.holders or () if card not in turn.hand)
        partners = _partners(turn)
        holders = f": {partners[0]} {lacking}" if lacking and partners else ""
        examples.append(f'claim like "claim {claim.set}{holders}"')
    return f"{', or '.join(examples).capitalize()}." if examples else "No move is open to you now."


def move_in(text: str, turn: Turn, reader: Sentences) -> OpenMove:
    game = turn.game
    if claim := claim_in(text, game):
        return move_for(_in_full(claim, turn), game)
    if turn.matter == "pass-turn":
        return move_for(reader.read(f"pass to {text}" if game.find_player(text) else text, []), game)
    if game.find_player(text):
        raise LogError(f"say what you ask for. {how_to_move(turn)}")
    if folded(text).endswith((": yes", ": no", ": go fish")):
        raise _answered_already(turn)
    answered = f"{text} : no"  # An ask is read with an answer, which the move then leaves out.
    if len(game.players) > 2 and not reader.names_a_player(answered):
        rivals = dict.fromkeys(move.target for move in turn.moves if move.target)
        raise LogError(f"start with whom you ask: {listed(rivals, 'or')}." if rivals else how_to_move(turn))
    try:
        return move_for(reader.read(answered, []), game)
    except LogError:
        # The grammar's own error is for a scorekeeper, and may speak of the answer that the player never typed.
        _check_wanted(text, turn, reader)
        raise


def _answered_already(turn: Turn) -> LogError:
    return LogError(f"the dealer answers an ask, so leave the answer out. {how_to_move(turn)}")


def _check_wanted(text: str, turn: Turn, reader: Sentences) -> None:
    """Raise `LogError` if the text is plainly an ask, but not for a card, or in Go Fish a rank, of this deck."""
    wanted = _words_for_wanted(text, reader)
    if wanted is None:
        return
    card, _, last_word = wanted.rpartition(" ")
    if reader.deck.names.find(card) and reader.says("<answer>", last_word):  # As at `referee table`: `ben as y`.
        raise _answered_already(turn)
    name = reader.deck.names.lookup(wanted)
    if reader.deck.is_rank(name) and not turn.game.asking_rules.bare_ranks:
        raise LogError(f"say which of the {reader.deck.many(name)} you want. {how_to_move(turn)}")


def _words_for_wanted(text: str, reader: Sentences) -> str | None:
    """What follows `for`, or else the name of the player who is asked. In a game of two, one word may stand alone."""
    words = text.replace(",", " ", 1).split()
    if "for" in words[:-1]:
        words = words[words.index("for") + 1 :]
    elif name := _name_at_the_start(words, reader):
        words = words[len(name) :]
    elif len(words) > 1:
        return None
    wanted = " ".join(words)
    return wanted if wanted and not _name_at_the_start(words, reader) else None


def _name_at_the_start(words: list[str], reader: Sentences) -> list[str]:
    """Those of the first words that are a player's name, or the start of one."""
    for length in range(len(words), 0, -1):
        start = " ".join(words[:length])
        if reader.game.find_player(start) or reader.names.starting_with(start):
            return words[:length]
    return []


def _in_full(claim: TypedClaim, turn: Turn) -> Claim:
    """A claim need not name the player's own cards; nor the rest, if there is only one partner to have them."""
    if claim.player and claim.player != turn.player:
        return claim.in_full(claim.player, {}, turn.game)
    partners = _partners(turn)
    plain = dict.fromkeys(turn.game.deck.sets[claim.set], partners[0]) if len(partners) == 1 else {}
    return claim.in_full(turn.player, plain | dict.fromkeys(turn.hand, turn.player), turn.game)


def _partners(turn: Turn) -> list[str]:
    return [player for player in turn.game.side_of(turn.player) if player != turn.player]
