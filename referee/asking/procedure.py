"""The offences of procedure that asking games add. Each function is one offence, and gives its breach if any."""

from referee.asking.turns import Turns
from referee.engine.conditions import Term, not_
from referee.english import does, subject, whom
from referee.events import Ask
from referee.family.procedure import Breach
from referee.model.game import Game
from referee.model.narration import asked_for
from referee.model.offence_kinds import OffenceKind
from referee.model.vague import is_vague


def wrong_target(player: str, target: str, turns: Turns, game: Game) -> Breach | None:
    seat, asked = game.seats[player], game.seats[target]
    kind, deed = OffenceKind.WRONG_TARGET, f"{subject(player)} asked {whom(target)}"
    if seat == asked:
        return Breach(kind, f"{deed}, and a player must ask someone else")
    if turns.rules.teams and asked in turns.team_of(seat):
        return Breach(kind, f"{deed}, a teammate")
    if turns.rules.teams and (empty := turns.sizes[asked] <= 0) is not False:
        return Breach(kind, f"{deed}, who had no cards", f"{subject(target)} had cards", empty)
    return None


def wrong_card(ask: Ask, game: Game) -> Breach | None:
    deck, handed, gives_all = game.deck, ask.handed, game.asking_rules.give == "all"
    vague = is_vague(ask.wanted, deck)
    if (vague or all(deck.answers(card, ask.wanted) for card in handed)) and (len(handed) == 1 or gives_all):
        return None
    if vague:
        wanted, cards = "one card", str(len(handed))
    else:
        wanted, cards = asked_for(ask.wanted, deck) if gives_all else deck.show(ask.wanted), deck.show_all(handed)
    deed = f"{does(ask.target, 'was')} asked for {wanted} and handed over {cards}"
    return Breach(OffenceKind.WRONG_CARD, deed)


def extra_draw(player: str, due: Term) -> Breach:
    deed = f"{subject(player)} drew a card when no draw was due"
    return Breach(OffenceKind.EXTRA_DRAW, deed, f"a draw was due to {whom(player)}", not_(due))
