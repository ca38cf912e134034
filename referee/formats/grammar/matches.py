"""The phrases of the exchange and passing games."""

from collections.abc import Callable

from referee import events
from referee.events import Barter, Buy, Call, Discard, Draw, Event, Knock, Pass, PassCards, Signal, Spare, Swap, Take
from referee.formats.grammar.clause import Clause, Phrasing, once_each
from referee.formats.grammar.slots import Misfit
from referee.model.records import event_from

_CALLS = {
    "kemps": "kemps",
    "stop-kemps": "stop kemps",
    "double-kemps": "double kemps",
    "counter-kemps": "counter kemps",
    "cut": "cut",
    "my-ship-sails": "my ship sails",
}


def _bare(kind: type[Pass | Knock | Signal]) -> Callable[[Clause], Event]:
    return lambda clause: kind(clause.mover(kind))


def _swap(clause: Clause) -> Swap:
    return Swap(clause.mover(Swap), clause.cards(), clause.cards("other cards"))


def _half_a_swap(clause: Clause) -> Swap:
    raise Misfit(f'say what is given for it. Write it like "{clause.mover(Swap)} swaps 2D for JS".')


def _draw(clause: Clause) -> Draw:
    if clause.has("pile"):
        raise Misfit("that could be the stock or the discard pile. Say which.")
    return Draw(clause.mover(Draw), clause.get("drawn"), clause.has("shown"))


def _buy(clause: Clause) -> Buy:
    return Buy(clause.mover(Buy), clause.cards("other cards"), clause.cards())


def _barter(clause: Clause) -> Barter:
    return Barter(clause.mover(Barter), clause.cards(), clause.cards("other cards"))


def _call(clause: Clause) -> Event:
    call = next(filter(clause.has, _CALLS))
    record = {"event": "call", "player": clause.mover(Call), "call": call, "against": clause.get("name")}
    return event_from(record, [])


_A_CALL = " | ".join(f"{words} @{call}" for call, words in _CALLS.items())
_A_CARD = "[{article} | the] {card}"

PHRASES = [
    Phrasing(
        Spare,
        "[the] (spare | widow | middle) [is | was] {cards}",
        lambda clause: Spare(clause.cards() or ()),
        example="spare: {card}",
    ),
    Phrasing(
        Swap,
        """<who> (swaps | swapped | swap | trades | traded | exchanges | exchanged)
           [<his>] {cards} for ({other cards} | the spare)""",
        _swap,
        example="{Ann} swaps {card} for {other}",
    ),
    Phrasing(Swap, "<who> (takes | took | take) the (spare | widow) [for {cards}]", _swap),
    Phrasing(Swap, "<who> (takes | took | take) {other cards} (for | gives | gave | leaves | left) {cards}", _swap),
    Phrasing(Swap, "<who> (takes | took | take) {other cards}", _half_a_swap, "last"),
    Phrasing(
        Take,
        """<who> (<draws> [[{article} | the] {drawn} | ({article} | one) card]
                    [<from the stock>] [(shows | showed) it @shown]
                  | (takes | took | picks [up] | picked [up]) [{article} card | one] <from the stock>)""",
        _draw,
        example="{Ann} draws",
    ),
    Phrasing(
        Take,
        f"""<who> ((takes | took | take | picks up | picked up) {_A_CARD}
                     [from [the] (discard | discards | [discard] pile)]
                   | <draws> {_A_CARD} from [the] (discard [pile] | discards))""",
        lambda clause: Take(clause.mover(Take), clause.get("card")),
        example="{Ann} takes {card}",
    ),
    Phrasing(
        Discard,
        f"<who> (discards | discarded | discard | (throws | threw) [away | out] | drops | dropped) {_A_CARD}",
        lambda clause: Discard(clause.mover(Discard), clause.get("card")),
        example="{Ann} discards {card}",
    ),
    Phrasing(Pass, "<who> (passes | passed | pass)", _bare(Pass), example="{Ann} passes"),
    Phrasing(Knock, "<who> (knocks | knocked | knock)", _bare(Knock), example="{Ann} knocks"),
    Phrasing(Signal, "<who> (signals | signalled | signaled | signal)", _bare(Signal), example="{Ann} signals"),
    Phrasing(Buy, "<who> (buys | bought | buy) [{cards}] [for {other cards}]", _buy, example="{Ann} buys"),
    Phrasing(
        Barter, "<who> (barters | bartered | barter) [{cards}] [for {other cards}]", _barter, example="{Ann} barters"
    ),
    Phrasing(
        PassCards,
        "cards pass [({name} {card})+]",
        lambda clause: PassCards(once_each(clause.all("name"), clause.all("card"))),
        "last",
        example="cards pass",
    ),
    Phrasing(
        Call,
        f"<who> (calls | called | call | <says>) ({_A_CALL}) [(against | on) {{name}}]",
        _call,
        example="{Ann} calls {call}",
    ),
    Phrasing(
        events.Round,
        "(next | new) (deal | hand) [by {name} | {name} (deals | dealt)]",
        lambda clause: events.Round(clause.get("name")),
        example="next deal",
    ),
]
