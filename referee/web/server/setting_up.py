"""What can be chosen for a new table, and the header that the choices make."""

from datetime import date, datetime
from functools import cache

import msgspec
from msgspec.structs import replace

from referee.errors import LogError
from referee.events import Ask, Header
from referee.families import family_of
from referee.family.dealer import LEVELS
from referee.formats.typed_header import rule_value
from referee.model.decks import DECK_NAMES, deck_from
from referee.model.log import Log
from referee.model.presets import PRESETS, title_of
from referee.model.rules import Rules, as_typed
from referee.model.validator import rules_named
from referee.user_text import hint, quoted
from referee.web.rule_labels import rule_label, value_label
from referee.web.server.messages import Dealing, GameChosen, GameOnOffer, HouseRule, NewTable


class Served(msgspec.Struct, frozen=True):
    """Which table a log belongs to, how it is dealt, and when it `began`. It is kept in the header's `meta`."""

    table: str
    dealt: Dealing | None = None
    began: str | None = None

    @classmethod
    def of(cls, header: Header) -> "Served | None":
        try:
            return msgspec.convert(header.meta["served"], cls)
        except (KeyError, TypeError, msgspec.ValidationError):
            return None


def empty_log(new: NewTable, table: str = "") -> Log:
    """Raises `LogError` for choices that make no game. Like any log built in memory, it cannot name a deck file."""
    rules = {key: rule_value(value) if isinstance(value, str) else value for key, value in new.rules.items()}
    header = Header(new.game, new.players, dealer=new.dealer, rules=rules, deck=new.deck, kept=new.kept)
    log = Log(header, header_lines={"game": 0})
    dealt = new.dealt and _checked(new.dealt, log)
    began = datetime.now().astimezone().isoformat(timespec="seconds")
    meta = {"served": msgspec.to_builtins(Served(table, dealt, began))}
    header = family_of(log.game).dealing().as_run(log).header if dealt else log.header
    return Log(replace(header, dealer=log.dealer, date=date.today().isoformat(), meta=meta))


def next_log(chosen: GameChosen, last: Log) -> Log:
    """The start of another game for the party that played the `last`, with the cards dealt or not as they were."""
    served = Served.of(last.header)
    dealt = served.dealt if served else None
    return empty_log(NewTable(chosen.game, last.players, None, chosen.rules, chosen.deck, chosen.kept, dealt))


def choices_in(log: Log) -> GameChosen:
    """What would make the same game again, with each house rule as it would be typed."""
    header = log.header
    rules = {key: _typed(getattr(log.game.rules, key)) for key in header.rules}
    return GameChosen(log.game.name, rules, header.deck, header.kept)


def _typed(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={number}" for key, number in value.items())
    return as_typed(value)


def _checked(dealt: Dealing, log: Log) -> Dealing:
    if log.header.kept != "complete":
        raise LogError('a dealt game is written down in full. Leave out "kept".')
    for level in set(dealt.bots.values()) - set(LEVELS):
        raise LogError(f"there is no level called {quoted(level)}. {hint(level, LEVELS)}")
    bots = {log.game.player(name): level for name, level in dealt.bots.items()}
    if len(bots) == len(log.players):
        raise LogError("at least one player must be a person.")
    return replace(dealt, bots=bots)


def rules_in_words(log: Log) -> list[str]:
    own = [f"Play is also under {rules_named(log.header.validators)}."] if log.header.validators else []
    return [*family_of(log.game).describe(log.game.rules), *own, *log.game.notes]


@cache
def games_on_offer() -> list[GameOnOffer]:
    return [_on_offer(name, rules) for name, rules in PRESETS.items()]


def _on_offer(name: str, rules: Rules) -> GameOnOffer:
    asking = Ask in rules.events
    return GameOnOffer(
        name,
        title_of(name),
        rules.summary,
        players=list(rules.player_counts),
        decks=[deck for deck in dict.fromkeys((rules.deck, *DECK_NAMES)) if _suits(rules, deck)],
        kept=["by-hand", "complete", "score"] if asking else ["score", "by-hand", "complete"],
        levels=list(LEVELS),
        has_chips=rules.moves_chips,
        rules=[_house_rule(key, rules) for key in rules.house_rules],
    )


def _house_rule(key: str, rules: Rules) -> HouseRule:
    choices = [as_typed(choice) for choice in rules.choices(key)]
    labels = [value_label(key, choice) for choice in choices]
    return HouseRule(key, rule_label(key), as_typed(getattr(rules, key)), choices, labels)


def _suits(rules: Rules, name: str) -> bool:
    deck = deck_from(name)
    try:
        rules.check((), deck, rules.hand_sizes(rules.usual_players[0], deck))
    except LogError:
        return False
    return True
