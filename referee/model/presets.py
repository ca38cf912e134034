"""Every game by name. A preset is nothing but values for its family's rules."""

from msgspec.structs import replace

from referee.errors import LogError
from referee.model import shapes
from referee.model.asking_rules import AskingRules
from referee.model.match_rules import ExchangeRules, PassingRules
from referee.model.rules import Rules
from referee.user_text import folded, hint, quoted

_LITERATURE = AskingRules(
    summary="Two teams ask for cards and claim half-suits",
    usual_players=(4, 8),
    deck="half-suits",
    teams=True,
    after_miss="asked",
    show_books="optional",
)


_ASKING = {
    "authors": AskingRules(summary="Ask for a card; books collect chips", usual_players=(3, 6), book_chips=1, bonus=1),
    "authors-parlett": AskingRules(
        summary="Ask for a rank; the first player out wins",
        usual_players=(2, 4),
        ask="rank",
        after_miss="asked",
        ends="first-out",
        wins="first-out",
    ),
    "go-fish": AskingRules(
        summary="Ask for a rank, and draw after a miss",
        usual_players=(2, 6),
        ask="rank",
        deal=5,
        small_table_deal=7,
        lucky_draw="any",
        refill=1,
    ),
    "go-fish-parlett": AskingRules(
        summary="Ask for a card, and draw after a miss; the first player out wins",
        usual_players=(3, 6),
        ask_held=True,
        deal=5,
        after_miss="asked",
        show_books="optional",
        ends="first-out",
        wins="first-out",
    ),
    "happy-families": AskingRules(
        summary="Collect eleven families of four", usual_players=(3, 6), deck="happy-families", after_miss="asked"
    ),
    "quartets": AskingRules(
        summary="Collect eight sets, 1A to 8D", usual_players=(3, 4), deck="quartets", after_miss="asked"
    ),
    "literature": _LITERATURE,
    "literature-54": replace(
        _LITERATURE, summary="Literature with a ninth set: the eights and two jokers", deck="half-suits-54"
    ),
}

_BRAG = ExchangeRules(
    summary="Swap one or all three for the best Brag hand",
    usual_players=(2, 9),
    spare="offered",
    exchange=(1, 3),
    ranking="brag",
)
_COMMERCE = ExchangeRules(
    summary="Swap one or all three for a tricon, a sequence or a point",
    usual_players=(3, 12),
    exchange=(1, 3),
    ranking="commerce",
    ties_to_dealer=True,
)
_DONKEY = PassingRules(
    summary="Pass cards for four of a kind; the last to notice takes a letter",
    usual_players=(3, 13),
    hand_size=4,
    rank_each=True,
    word="DONKEY",
)

_MATCHES = {
    "thirty-one": ExchangeRules(
        summary="Swap one card at a time for 31 in a suit",
        usual_players=(2, 7),
        ranking="thirty-one",
        best_hand=shapes.THIRTY_ONE,
        options=("exchange", "knock", "stakes", "ante", "lives", "show_31"),
    ),
    "scat": ExchangeRules(
        summary="Thirty-One with a stock and a discard pile, played for lives",
        usual_players=(2, 9),
        spare="pile",
        ranking="one-suit",
        lives=3,
        beats_all=shapes.THIRTY_ONE,
        knocker="alone",
        options=("knock", "lives", "knocker", "three_of_a_kind"),
    ),
    "commerce": _COMMERCE,
    "commerce-trade": replace(
        _COMMERCE,
        summary="Commerce by buying and bartering",
        spare="none",
        options=("knock", "stakes", "ante", "lives"),
    ),
    "whisky-poker": replace(
        _BRAG, summary="Swap one or all five for the best poker hand", hand_size=5, exchange=(1, 5), ranking="poker"
    ),
    "stop-the-bus": _BRAG,
    "schwimmen": ExchangeRules(
        summary="Thirty-One with 32 cards, played for lives",
        usual_players=(2, 9),
        deck="piquet",
        spare="dealer",
        may_pass=True,
        ranking="schwimmen",
        lives=3,
        best_hand=shapes.THIRTY_ONE_OR_TWO,
        show_dealt=True,
        beats_all=shapes.THREE_ACES,
        options=("exchange", "knock", "lives"),
    ),
    "kemps": ExchangeRules(
        summary="Partners race for four of a kind, and signal it",
        usual_players=(4, 12),
        hand_size=4,
        exchange=(1, 2, 3, 4),
        may_pass=True,
        turns=False,
        partners=True,
        calls={"kemps": "partner", "stop-kemps": "opponent", "double-kemps": "both"},
        word="KEMPS",
        options=("exchange",),
    ),
    "my-ship-sails": PassingRules(
        summary="Pass cards for seven of one suit",
        usual_players=(4, 7),
        hand_size=7,
        goal=shapes.SEVEN_OF_A_SUIT,
        calls={"my-ship-sails": "caller"},
        ranking="high-cards",
        options=("tie",),
    ),
    "donkey": _DONKEY,
    "pig": replace(_DONKEY, summary="Donkey with three letters", word="PIG"),
}

PRESETS: dict[str, Rules] = {**_ASKING, **_MATCHES}
OTHER_NAMES = {
    "bastard": "stop-the-bus",
    "blitz": "scat",
    "canadian-fish": "literature",
    "knack": "schwimmen",
    "schnauz": "schwimmen",
}
HOUSE_RULES = frozenset(key for rules in PRESETS.values() for key in rules.house_rules)


def title_of(game: str) -> str:
    """`go-fish` is `Go Fish`."""
    return game.replace("-", " ").title()


def preset_name(text: str) -> str:
    """The name of the preset that the text means: `Go Fish` is `go-fish`."""
    name = text if text in PRESETS else folded(text).replace(" ", "-").replace("_", "-")
    name = OTHER_NAMES.get(name, name)
    if name not in PRESETS:
        raise LogError(f"there is no game called {quoted(text)}. {hint(name, PRESETS)}")
    return name
