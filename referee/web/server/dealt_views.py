"""What dealt cards add to a view: for everyone the middle of the table, and for a seat its hand and its moves."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.events import Ask
from referee.live.recap import Recap, Teller, is_made_by
from referee.model.log import Entry
from referee.web.server.dealt_sitting import DealtSitting
from referee.web.server.messages import TableView


def hand_sizes(sitting: DealtSitting) -> dict[str, int]:
    game = sitting.dealt.game
    return {player: len(game.turn_of(player).hand) for player in game.players}


def with_the_cards(public: TableView, sitting: DealtSitting) -> TableView:
    bots, middle = sitting.dealing.bots, sitting.dealt.game.dealer.middle
    return replace(
        public,
        players=[replace(player, bot=player.name in bots) for player in public.players],
        stock=middle.stock,
        spare=middle.spare,
        spare_name=middle.spare_name,
        pace=sitting.pace if bots else None,
        recap=_recap(sitting, sitting.table.seen, None),
    )


def from_the_seat(public: TableView, sitting: DealtSitting, player: str, entries: Sequence[Entry]) -> TableView:
    """`entries` are as that player saw them."""
    dealt = sitting.dealt
    turn, on_turn = dealt.game.turn_of(player), dealt.game.turn == player
    fan = dealt.dealing.fan(turn)
    asks = [move for event, move, _ in entries if isinstance(event, Ask) and event.player == player]
    chosen = [move for event, move, _ in entries if type(event) in dealt.dealing.choices and is_made_by(event, player)]
    may = [*public.may, "pace"] if sitting.has_a_pace else list(public.may)
    if public.finished:
        may += ["rematch", "review"]
    if on_turn and turn.hand and sitting.dealing.coach:
        may.append("hint")
    return replace(
        public,
        player=player,
        headline="Your turn" if on_turn else public.headline,
        cue=turn.cue,
        hand=turn.hand,
        groups=fan.groups,
        worth=fan.worth,
        last_ask=max(asks, default=None),
        last_move=max(chosen, default=None),
        recap=_recap(sitting, entries, player),
        forms=dealt.forms(player),
        may=may,
    )


def _recap(sitting: DealtSitting, entries: Sequence[Entry], viewer: str | None) -> Recap:
    table, dealt = sitting.table, sitting.dealt
    teller = Teller(entries, viewer, table.verdict.plain, table.replay, dealt.dealing.choices)
    return teller.recap(on_turn=dealt.game.turn == viewer)
