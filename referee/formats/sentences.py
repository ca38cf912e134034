"""A line of the typed notation to what it says: `Ann asks Ben for AS: yes`, or `ann > ben A♠ ✓`.

This takes off what is no part of the sentence, and `grammar` reads the rest.
"""

import re
from functools import cached_property, partial

from msgspec.structs import replace

from referee import limits
from referee.errors import LogError
from referee.events import Ask, Cards, Event
from referee.formats.grammar import diagnosis
from referee.formats.grammar.answers import got_in, how_to_answer
from referee.formats.grammar.asking import holders_in
from referee.formats.grammar.clause import Clause, Phrasing
from referee.formats.grammar.line import Line
from referee.formats.grammar.names import Named, Names
from referee.formats.grammar.patterns import Found, LineSearch, Pattern, State
from referee.formats.grammar.phrases import compiled, never_names, patterns_for, vocabulary
from referee.formats.grammar.readings import only_reading
from referee.formats.grammar.remarks import REMARKS
from referee.formats.grammar.said import Reading, Speaker
from referee.formats.grammar.situation import Situation
from referee.formats.grammar.slots import Slots
from referee.formats.grammar.standard import standard_answer, standard_move
from referee.formats.json_values import value_of
from referee.formats.pasted import STRING, unmarked, untimed
from referee.model.game import Game
from referee.model.records import event_from, refuse_unknown_keys
from referee.model.spelling import Speller
from referee.user_text import folded, quoted

_LONGEST_GAP = 40
_COMMENT = re.compile(rf"({STRING})|(?:^|(?<=\s))#.*")
_META = re.compile(r"(?P<sentence>.+?) meta (?P<value>[\[{\"].*)")
_NUMBERING = re.compile(
    r"(?:[-*+•◦▪‣–—] ?)?(?:(?:move |turn |t|\()?(?P<number>\d{1,6})(?:[.):]+(?!\d) ?| ))?", re.IGNORECASE
)
"""A bullet, a move's number, both or neither."""

AN_AMENDMENT = re.compile(r"(?:confirm|correct|strike|waive|impose) (?:move \d|all\b)", re.IGNORECASE)
"""How the sentences start that a report tells its reader to add to a log."""

_SURE_VERBS = (
    "asks|asked|books|draws|holds|reveals|shows|gives|claims|skips|forfeits|swaps|takes the spare|passes|knocks|buys"
    "|barters|calls|signals|is dealt|was dealt"
)
A_MOVE = re.compile(rf"\S\s+(?:{_SURE_VERBS}|(?:takes|discards) \w{{2,3}}$)\b|^\{{", re.IGNORECASE)
"""What shows that a text is meant for a move, readable or not, before it is known what the game is."""
DOUBTFUL_COMMENT = re.compile(r"[\s>]*#(?:\d|N/A|[^\sa-z]{2,20}[!?])")
"""A `#` that may start no comment, but a move's number or a spreadsheet's error value."""


def without_comment(line: str) -> str:
    """The line up to a `#` that starts a word outside quotes."""
    if "#" not in line:
        return line.strip()
    return _COMMENT.sub(lambda match: match[1] or "", line).strip()


class Sentences:
    """Reads the sentences of one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck, self.spell = game, game.deck, Speller(game)
        self._openings = tuple(player + mark for player in game.players for mark in " :")

    def read(self, text: str, ignored: list[str], *, before_play: bool = False) -> Event:
        """The one event that a line holds. `before_play` makes `holds` a deal. Unknown JSON keys go to `ignored`."""
        situation = Situation(self.game, before_play=before_play)
        return self.one_event(self.reading(self.unnumbered(text)[1], situation, ignored))

    def one_event(self, reading: Reading) -> Event:
        events = reading.events
        if len(events) != 1:
            raise LogError("this is several moves. Give them one at a time." if events else "this is no move.")
        return events[0]

    def reading(self, text: str, situation: Situation, ignored: list[str], speaker: str | None = None) -> Reading:
        """All that a line says, once it has no number. Raises `LogError` unless it can be read, and in just one way."""
        move = standard_move(text, self.game)
        if move:
            return Reading((move,))
        if text.startswith("{"):
            return Reading((event_from(value_of(text), ignored),))
        meta = _META.fullmatch(text) if " meta " in text else None
        if meta:
            reading = self.reading(meta["sentence"], situation, ignored, speaker)
            return reading._replace(said=(replace(self.one_event(reading), meta=value_of(meta["value"])),))
        return self.by_the_grammar(text, situation, speaker)

    def by_the_grammar(self, text: str, situation: Situation, speaker: str | None = None) -> Reading:
        search = self._search(text)
        clause_for = partial(self._clause, search.line, situation)
        opening = Reading((Speaker(speaker),) if speaker else (), askers_pronouns=situation.askers_pronouns)
        reading = only_reading(search, self._patterns, clause_for, opening)
        if reading is None:
            cause = diagnosis.cause_of(search, self.game)
            raise LogError(cause or self._why_not(search))
        return reading

    def unnumbered(self, text: str) -> tuple[int | None, str]:
        """A line's own number, if it has one, and its text without that, a bullet or a time."""
        if self._is_named(text):
            return None, text
        text = untimed(unmarked(text).strip())
        numbering = _NUMBERING.match(text)
        if not numbering or numbering.end() == len(text) or self._is_named(text):
            return None, text
        return (int(numbering["number"]) if numbering["number"] else None), text[numbering.end() :]

    def _is_named(self, text: str) -> bool:
        """Whether it starts with a player's name, which may look like a number or a bullet."""
        return text.startswith(self._openings)

    # Parts of a sentence, for a cell of a table or the like

    def answer(self, text: str, wanted: str) -> Cards | int:
        """What an ask for `wanted` got: `yes`, `go fish`, `2`, `she gave him two sevens`, `7H 7S`."""
        got = standard_answer(text, wanted, self.game)
        if got is not None:
            return got
        if Ask not in self.game.rules.events:
            raise self.game.no_such_event(Ask)
        answers, faults = [], []
        for clause in self._matches("<answer>", text):
            is_about_more = any(map(clause.has, ("player", "target", "drawn")))
            try:
                if not is_about_more and clause.get("wanted") in (None, wanted):
                    answers.append(got_in(clause, wanted))
            except LogError as error:
                faults.append(error)
        if len(set(answers)) == 1:
            return answers[0]
        if faults:
            raise faults[0]
        raise LogError(f"the answer {quoted(text)} is not clear. {how_to_answer(self.game)}")

    def holders(self, text: str) -> dict[str, str]:
        """`Ann 2C 3C, Cat has 4C` as each card's player."""
        readings = [holders_in(clause, "holder", "cards") for clause in self._matches("[<holders>]", text)]
        if not readings or any(reading != readings[0] for reading in readings):
            example = f"{self.game.players[0]} {' '.join(self.deck.cards[:2])}"
            raise LogError(f"{quoted(text)} should be names, each with its cards, like {quoted(example)}.")
        return readings[0]

    def players(self, text: str) -> tuple[str, ...]:
        """`Ann`, `Ann, Ben and Cat`, `Ann or Cat`, or `Ann's team`, each by a whole name or a nickname."""
        for clause in self._matches("<team> @side | {name} [([or] {name})+]", text):
            players = tuple(clause.all("name"))
            if all(map(self.game.find_player, clause.short_names)):
                return self.game.side_of(players[0]) if clause.has("side") else players
        return (self.game.player(text),)

    def says(self, notation: str, text: str) -> bool:
        """Whether the whole text fits a pattern of the grammar, such as `<yes>`."""
        return bool(self._matches(notation, text))

    def is_gap(self, text: str) -> bool:
        """`...`, `…` or `gap`, unless that is a player's or a card's name."""
        is_a_name = self.game.find_player(text) or self.deck.names.find(text)
        return len(text) < _LONGEST_GAP and text != ".." and not is_a_name and self.says("<gap>", text)

    def named(self, text: str) -> Named:
        """The player whom the text names, if only by a nickname or the start of a name."""
        player = self.game.find_player(text)
        if player:
            return Named(player, text if self.game.is_nickname(text) else None)
        return Named(self.names.starting_with(text) or self.game.player(text), text)

    def names_a_player(self, text: str) -> bool:
        line = self.line(text)
        return any(any(self.names.at(line, at)) for at in range(line.end))

    def line(self, text: str) -> Line:
        return Line(" ".join(unmarked(text).split()), self._remarks, vocabulary())

    @cached_property
    def names(self) -> Names:
        return Names(self.game, never_names())

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.spell, self.names)

    @cached_property
    def _remarks(self) -> frozenset[tuple[str, ...]]:
        """A player's or a card's own name is never passed over."""
        names, cards = self.names.first_words, set(map(folded, self.deck.places))
        return frozenset(remark for remark in REMARKS if names.isdisjoint(remark) and " ".join(remark) not in cards)

    @cached_property
    def _patterns(self) -> list[tuple[Phrasing, Pattern]]:
        return patterns_for(frozenset(self.game.rules.events))

    def _search(self, text: str) -> LineSearch:
        return LineSearch(self.line(text), self.slots.fill)

    def _matches(self, notation: str, text: str) -> list[Clause]:
        search = self._search(text)
        whole = [state for state in compiled(notation).match(search, [State(0)]) if search.line.is_over(state.at)]
        clauses = [self._clause(search.line, Situation(self.game), state.found, Reading()) for state in whole]
        return [clause for clause in clauses if not clause.objection]

    def _clause(self, line: Line, situation: Situation, found: Found, so_far: Reading) -> Clause:
        return Clause(found, line, so_far, situation, self.names, self._inner)

    def _inner(self, text: str) -> Event:
        """A sentence within a correction."""
        unknown: list[str] = []
        event = self.read(text, unknown)
        refuse_unknown_keys(unknown)
        return event

    def _why_not(self, search: LineSearch) -> str:
        return (
            f"cannot read {quoted(search.line.text, limits.QUOTED_LINE)}. {diagnosis.how_to_write(search, self.game)}"
        )
