"""The lines of a typed log that are not its header's: titles, until one is a move, and from there on only moves."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.errors import LogError
from referee.events import Ask, Counts, Deal, Gap, Hand, Outcome
from referee.formats import answer_signs, titles
from referee.formats.draft import Draft
from referee.formats.grammar.misspellings import respelt
from referee.formats.grammar.said import Reading, Speaker, WhoseTurn
from referee.formats.grammar.situation import Situation
from referee.formats.move_numbers import MoveNumbers
from referee.formats.sentences import Sentences
from referee.formats.typed_header import header_line, known_line
from referee.user_text import quoted

_PUNCTUATED_NUMBER = re.compile(r"\W*\w*\d[.):]")
_AGAIN = re.compile(r"\bagain\b", re.IGNORECASE)
_NUMBER_IN_A_LINE = (
    "a number here could be the next move's, or part of this one. "
    "Start each move on a line of its own, and put no dot after a count."
)
_MOST_LINES_OF_AN_ASK = 4
_TITLE = "taken for a title, and ignored."


class _Passage(NamedTuple):
    """The last line, with any that went on with it. `events`, `heard` and `askers_pronouns` are as before it."""

    line: int
    texts: tuple[str, ...]
    speaker: str | None
    events: int
    heard: int
    askers_pronouns: frozenset[str]
    outcome: Reading | LogError


class Notes:
    """`header_lines` are those that the header has taken, and `texts` has each that is not blank, by its number."""

    def __init__(self, draft: Draft, header_lines: Sequence[int], texts: Mapping[int, str]) -> None:
        self._draft, self._game = draft, draft.game
        self._header_lines, self._filled_lines = header_lines, texts.keys()
        self._has_signs = answer_signs.are_used_in(texts.values())
        self._sentences, self._situation = Sentences(draft.game), Situation(draft.game, before_play=True)
        self._numbers = MoveNumbers(draft)
        self._has_begun = False
        self._last: _Passage | None = None

    def take(self, line: int, whole: str, sender: str | None) -> None:
        if line in self._header_lines and not self._has_begun:
            return
        speaker = self._game.find_player(sender) if sender else None
        if sender and not speaker:
            self._draft.note(f"{quoted(sender)} was taken for the sender of a message, and ignored.", line)
        number, text = self._sentences.unnumbered(whole)
        outcome = self._read(text, speaker, line)
        if not self._has_begun and self._is_above_the_moves(line, whole, outcome):
            return
        if self._numbers.has_the_next(number, text):
            self.finish()
            self._has_begun = True
            self._numbers.take(number, line)
            self._draft.faults.add(LogError(_NUMBER_IN_A_LINE), line)
            return
        if isinstance(outcome, Reading) and not outcome.events:
            if not self._answers_the_question(line, text, speaker):
                self._take_aside(line, text, outcome)
            return
        self._has_begun = True
        # `2 sevens` may be an answer, and not move 2, unless the moves are being numbered.
        may_be_an_answer = number and not (_PUNCTUATED_NUMBER.match(whole) or self._numbers.has_begun)
        is_another_move = self._follows_a_whole_move() and bool(
            (number and not may_be_an_answer) or _AGAIN.search(text)
        )
        if not is_another_move and self._goes_on(line, whole if may_be_an_answer else text, speaker, outcome):
            self._numbers.take(None, line)
            return
        self.finish()
        self._numbers.take(number, line)
        before = len(self._draft.events), len(self._situation.earlier), self._situation.askers_pronouns
        self._keep(_Passage(line, (text,), speaker, *before, outcome))

    def finish(self) -> None:
        """No more lines go on with the last, so if it cannot be read, that stands."""
        last, self._last = self._last, None
        if last and isinstance(last.outcome, LogError):
            self._draft.faults.add(last.outcome, last.line)

    def _read(self, text: str, speaker: str | None, line: int) -> Reading | LogError:
        ignored: list[str] = []
        try:
            reading = self._reading(text, ignored, speaker)
        except LogError as error:
            pair = known_line(text)
            return (
                LogError(f"{quoted(pair[0])} belongs in the header. Move it above the first move.") if pair else error
            )
        self._draft.ignore_keys(ignored, line)
        return reading

    def _reading(self, text: str, ignored: list[str], speaker: str | None) -> Reading:
        """The text as it is written; or failing that in the grammar's own words, with a note on each change."""
        try:
            return self._sentences.reading(text, self._situation, ignored, speaker)
        except LogError:
            text, notes = self._reworded(text)
            if not notes:
                raise
        reading = self._sentences.reading(text, self._situation, ignored, speaker)
        return reading._replace(assumed=(*reading.assumed, *notes))

    def _reworded(self, text: str) -> tuple[str, list[str]]:
        text, changes = respelt(text, self._sentences.names_a_player)
        notes = [f"{quoted(word)} was read as {quoted(meant)}." for word, meant in changes.items()]
        if self._has_signs and answer_signs.in_words(text) != text:
            return answer_signs.in_words(text), [*notes, answer_signs.NOTE]
        return text, notes

    def _keep(self, passage: _Passage) -> None:
        self._last, reading = passage, passage.outcome
        if isinstance(reading, LogError):
            return
        self._situation.hear(reading.said)
        self._situation.askers_pronouns = reading.askers_pronouns
        for event in reading.events:
            self._draft.add(event, passage.line)
            self._numbers.follow(event)
        for clause in reading.assumed:
            self._draft.note(clause, passage.line)
        self._draft.short_names.update(reading.short_names)

    def _take_aside(self, line: int, text: str, reading: Reading) -> None:
        """A heading such as `Ann's turn` or `Ann:`; or a line with nothing but `lol`, or a row of dashes."""
        turns = [item for item in reading.said if isinstance(item, WhoseTurn)]
        if text.rstrip("*_ ").endswith(":"):
            turns += [WhoseTurn(item.speaker) for item in reading.said[-1:] if isinstance(item, Speaker)]
        if turns:
            self.finish()
            self._situation.hear(turns)
            self._numbers.allow_restart()
            self._draft.short_names.update(reading.short_names)
            self._draft.pass_over(
                "taken for a heading, which says who makes the moves below it that name nobody.", line
            )
        else:
            self._draft.pass_over("has no move in it, and was ignored.", line)

    # An ask on several lines

    def _follows_a_whole_move(self) -> bool:
        return self._last is not None and isinstance(self._last.outcome, Reading)

    def _answers_the_question(self, line: int, text: str, speaker: str | None) -> bool:
        """Whether a line of nothing but manners, such as `Sorry`, is the answer that the line above lacks."""
        if self._last is None or isinstance(self._last.outcome, Reading):
            return False
        return self._goes_on(line, text, speaker, self._last.outcome)

    def _goes_on(self, line: int, text: str, speaker: str | None, alone: Reading | LogError) -> bool:
        """If the line answers the question above it, or says more of the answer, read the two as one."""
        last = self._last
        if last is None or len(last.texts) == _MOST_LINES_OF_AN_ASK or not _may_go_on(last.outcome, alone):
            return False
        if speaker and speaker != last.speaker:
            text = f"{speaker}: {text}"
        texts, heard = (*last.texts, text), self._situation.earlier[last.heard :]
        del self._situation.earlier[last.heard :]
        pronouns, self._situation.askers_pronouns = self._situation.askers_pronouns, last.askers_pronouns
        joined = None
        with suppress(LogError):
            joined = self._reading(" - ".join(texts), [], last.speaker)
        if joined is None or not _is_the_same_ask(joined, last.outcome):
            self._situation.earlier += heard
            self._situation.askers_pronouns = pronouns
            return False
        if isinstance(last.outcome, Reading):
            self._draft.note("taken for more of the answer above it.", line)
        del self._draft.events[last.events :], self._draft.lines[last.events :]
        self._keep(last._replace(texts=texts, outcome=joined))
        return True

    # Above the first move

    def _is_above_the_moves(self, line: int, text: str, outcome: Reading | LogError) -> bool:
        """Take the line if it is a title, or a key of the writer's own, or says who dealt."""
        draft, sentences, pair = self._draft, self._sentences, header_line(text)
        if pair and self._is_own_key(line, text, pair[0], outcome):
            draft.set_unknown_key(pair[0], line)
            return True
        if isinstance(outcome, Reading):
            # `Ann wins again!` can be read as a move, but no game is over before its header is.
            is_only_a_result = bool(outcome.events) and all(
                isinstance(event, Gap | Outcome) for event in outcome.events
            )
            is_a_title = is_only_a_result and line < max(self._header_lines, default=0)
            if is_a_title:
                draft.pass_over(_TITLE, line)
            return is_a_title
        if titles.names_columns(text):
            with draft.faults.at(line):
                titles.check_order_of_columns(text)
            draft.pass_over("taken for the names of columns.", line)
            return True
        dealer, more = titles.dealer_in(text, sentences)
        if titles.could_be_play(more, sentences):
            return False
        key = titles.setting_in(text, sentences)
        with draft.faults.at(line):
            if key:
                raise LogError(f'this may be meant for the header. Write "{key}:" and its value, or start it with #.')
            if dealer:
                titles.check_dealer_is_sure(more, sentences)
                draft.set_dealer(dealer, line)
        if more:
            draft.pass_over(_TITLE, line)
        return True

    def _is_own_key(self, line: int, text: str, key: str, outcome: Reading | LogError) -> bool:
        if key not in ("count", "counts"):
            return titles.is_own_key(text, self._sentences)
        # Counts are a move, unless they are laid out as part of the header.
        ends_the_header = line - 1 in self._header_lines and line + 1 not in self._filled_lines
        is_among_the_header = line < max(self._header_lines, default=0)
        has_moves_below = any(below in self._filled_lines for below in range(line + 1, line + 5))
        return isinstance(outcome, LogError) or is_among_the_header or (ends_the_header and has_moves_below)


def _may_go_on(above: Reading | LogError, alone: Reading | LogError) -> bool:
    """After a whole ask, only what is no move by itself. After a question, also the likes of `Ann goes fishing`."""
    if isinstance(above, Reading):
        return isinstance(alone, LogError) and any(isinstance(event, Ask) for event in above.events[-1:])
    return isinstance(alone, LogError) or not isinstance(alone.events[0], Ask | Counts | Deal | Hand)


def _is_the_same_ask(joined: Reading, above: Reading | LogError) -> bool:
    asks = [event for event in joined.events if isinstance(event, Ask)]
    if isinstance(above, Reading):
        return asks == [event for event in above.events if isinstance(event, Ask)]
    return len(asks) == 1
