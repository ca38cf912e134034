"""The offences of procedure that asking games add. Each function is one offence, and gives its breach if any."""

from referee.asking.turns import Turns
from referee.engine.conditions import Term, all_of, any_of, not_
from referee.english import does, subject, whom
from referee.events import Ask, PassTurn
from referee.family.procedure import Breach, out_of_turn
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


def wrong_successor(event: PassTurn, turns: Turns, game: Game) -> Breach | None:
    """An opponent may be named only if the whole team is out of cards."""
    seat, named = game.seats[event.player], game.seats[event.to]
    empty, is_mate = turns.sizes[named] <= 0, named in turns.team_of(seat)
    deed = f"{subject(event.player)} passed the turn to {whom(event.to)}"
    if is_mate or empty is True:
        return Breach(OffenceKind.WRONG_TARGET, f"{deed}, who had no cards", f"{subject(event.to)} had cards", empty)
    when = any_of((empty, not_(turns.is_out(seat))))
    return Breach(OffenceKind.WRONG_TARGET, f"{deed}, an opponent", "the whole team was out of cards", when)


def needless_pass(event: PassTurn, turns: Turns, game: Game) -> Breach | None:
    """Only a player whose turn it is passes it: for want of cards, or to one who may go on anyway."""
    seat, named, due = game.seats[event.player], game.seats[event.to], turns.to_act()
    if seat not in turns.open_to:
        return out_of_turn(event.player, "passed the turn", [game.players[other] for other in turns.open_to])
    lawful = all_of((turns.open_to[seat], any_of((turns.sizes[seat] <= 0, due.get(named, False)))))
    deed = f"{subject(event.player)} passed the turn while holding cards"
    return Breach(OffenceKind.OUT_OF_TURN, deed, f"{subject(event.player)} could pass the turn", not_(lawful))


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
