"""Hypothesis strategies for simulated games. They need the `testing` extra."""

from collections.abc import Mapping, Sequence
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from referee.errors import LogError
from referee.model.decks import deck_from
from referee.model.log import Log
from referee.model.presets import PRESETS, preset_name
from referee.study.simulation import Simulation, simulate

__all__ = ["games", "house_rules", "logs"]


@st.composite
def games(
    draw: st.DrawFn,
    game: str = "authors",
    players: int | Sequence[str] | None = None,
    *,
    cheating: float = 0.0,
    hands: bool = False,
    finished: bool = True,
    rules: Mapping[str, Any] | st.SearchStrategy[dict[str, Any]] | None = None,
    deck: str | Mapping[str, Any] | None = None,
) -> Simulation:
    """Games from `referee.simulate`, each with its truth.

    By default there are up to six players, of a number usual for the game. Unless `finished`, play may stop
    at any move. `rules` may be a strategy, such as `house_rules()`; what makes no sense is passed over.

    >>> import referee.testing
    >>> from hypothesis import find
    >>> find(referee.testing.games("go-fish", 3), lambda game: True).offences
    ()
    """
    preset = PRESETS[preset_name(game)]
    if players is None:
        players = draw(st.sampled_from([count for count in preset.player_counts if count <= 6]))
    drawn = isinstance(rules, st.SearchStrategy)
    chosen = draw(rules) if isinstance(rules, st.SearchStrategy) else rules
    cards = deck_from(preset.deck if deck is None else deck).cards
    moves = None if finished else draw(st.integers(0, 2 * len(cards)))
    seed = draw(st.integers(0, 2**32))
    try:
        return simulate(game, players, seed=seed, cheating=cheating, hands=hands, moves=moves, rules=chosen, deck=deck)
    except LogError:
        assume(not drawn)
        raise


def logs(game: str = "authors", players: int | Sequence[str] | None = None, **options: Any) -> st.SearchStrategy[Log]:
    """Just the logs of `games`.

    >>> import referee.testing
    >>> from hypothesis import find
    >>> find(referee.testing.logs("commerce", 3), lambda log: True).players
    ('Ann', 'Ben', 'Cat')
    """
    return games(game, players, **options).map(lambda simulation: simulation.log)


@st.composite
def house_rules(draw: st.DrawFn, largest_deal: int = 7) -> dict[str, Any]:
    """Combinations of house rules that make sense, for any asking game with books of four cards.

    >>> import referee.testing
    >>> from hypothesis import find
    >>> find(referee.testing.house_rules(), lambda rules: rules["ask"] == "rank")["give"]
    'all'
    """

    def one_of(*values: Any) -> Any:
        return draw(st.sampled_from(values))

    rules = {
        "ask": one_of("card", "rank"),
        "deal": one_of("all", *range(1, largest_deal + 1)),
        "book_size": one_of(4, 2),
        "after_miss": one_of("left", "asked"),
        "show_books": one_of("at-once", "optional"),
    }
    stock = rules["deal"] != "all"
    rules |= {"ask_held": one_of(False, True)} if rules["ask"] == "card" else {"give": one_of("all", "one")}
    rules["ends"] = one_of("all-books", "first-out", *(["first-out-or-stock", "first-out-by-book"] * stock))
    rules["wins"] = one_of("most-books", *(["first-out"] * (rules["ends"] != "all-books")))
    rules["lucky_draw"] = one_of("none", *(["any", "book"] * stock))
    rules["refill"] = one_of(0, *([1, 3] * (stock and rules["ends"] in ("all-books", "first-out-by-book"))))
    rules["after_refill"] = one_of("ask", *(["pass"] * bool(rules["refill"])))
    rules["refill_when"] = one_of("own-turn", *(["at-once"] * bool(rules["refill"])))
    rules["after_hit"] = one_of("asker", "asker", "left")
    may_end_turn = rules["lucky_draw"] != "book" and (rules["refill_when"], rules["after_refill"]) != (
        "at-once",
        "pass",
    )
    rules["after_book"] = one_of("unchanged", "asker", *(["left"] * may_end_turn))
    rules["ask_without_rank"] = one_of(False, False, True)
    return rules
