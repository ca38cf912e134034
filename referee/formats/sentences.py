"""One sentence of the typed notation to one event: `Ann asks Ben for AS: yes`."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from referee import events
from referee.english import from_words
from referee.errors import LogError
from referee.events import Cards, Event
from referee.formats.card_lists import NO, YES, answer_in, cards_in
from referee.formats.json_values import value_of
from referee.formats.pasted import STRING, unmarked, untimed
from referee.formats.remembered import CLAIMS, COUNTS, VERDICT, is_gap, outcome_in, players_in
from referee.model.game import Game
from referee.model.records import convert, event_from
from referee.model.spelling import Speller
from referee.user_text import folded, hint, nearest, quoted, straightened

_COMMENT = re.compile(rf"({STRING})|(?:^|(?<=\s))#.*")
_NUMBERING = re.compile(r"(?i)(?:move |turn |\()?\d{1,6}(?:[.):]+ ?| )|[-*+•] ")
_BARE_ANSWER = re.compile(rf"(.+?) ({'|'.join(YES + NO)}|\d)[.!]*", re.IGNORECASE)
THEN = "; then "
"""What separates the sentences of one correction."""

HOW_TO_CONFIRM = 'Write it like "confirm move 12", "confirm move 12 for Ben" or "confirm all".'
AN_AMENDMENT = re.compile(r"(?:confirm|correct|strike|waive|impose) (?:move \d|all\b)", re.IGNORECASE)
"""How the sentences start that a report tells its reader to add to a log."""

VERBS = {
    "asks": "Ann asks Ben for AS: yes",
    "books": "Ann books A",
    "draws": "Ann draws 7H and shows it",
    "holds": "Ann holds AS KH 7D",
    "reveals": "Ann reveals AS KH 7D",
    "shows": "Ann shows AS",
    "gives": "Ann gives AS to Ben",
    "claims": "Ann claims low clubs: Ann 2C 3C 4C, Cat 5C 6C 7C",
    "skips": "Ann skips",
    "forfeits": "Ann forfeits",
    "swaps": "Ann swaps 2D for JS",
    "takes the spare": "Ann takes the spare",
    "takes": "Ann takes 9H",
    "discards": "Ann discards 2C",
    "passes": "Ann passes",
    "knocks": "Ann knocks",
    "buys": "Ann buys JS for 2D",
    "barters": "Ann barters 2D for JS",
    "calls": "Ann calls kemps",
    "signals": "Ann signals",
}
"""Each verb that can follow a name, with an example."""
_EXAMPLES = VERBS | {"wins": "Ann wins", "loses": "Ben and Cat lose 2"}
_IN_TITLES_TOO = ("takes", "discards")
"""Logs from before these verbs may have them in a title or a header's own key."""
_SURE_VERBS = "|".join(verb for verb in VERBS if verb not in _IN_TITLES_TOO)
A_MOVE = re.compile(
    rf"\S\s+(?:{_SURE_VERBS}|asked|is dealt|was dealt|(?:takes|discards) \w{{2,3}}$)\b|^\{{", re.IGNORECASE
)
"""What shows that a text is meant for a move, readable or not."""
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
        self._longest_name = max(len(player.split()) for player in game.players)

    def read(self, text: str, ignored: list[str], *, before_play: bool = False) -> Event:
        """The event that a line holds. `before_play` makes `holds` a deal. Unknown JSON keys go to `ignored`."""
        if text.startswith("{"):
            return event_from(value_of(text), ignored)
        if meta := re.fullmatch(r"(.+?) meta ([\[{\"].*)", text):
            return replace(self.read(meta[1], ignored, before_play=before_play), meta=value_of(meta[2]))
        text = " ".join(unmarked(text).split())
        if not self._leading_name(text):
            text = untimed(text)
        if (number := _NUMBERING.match(text)) and not self._leading_name(text):
            text = text[number.end() :]
        plain = straightened(text).rstrip(".!; ")
        if (named := self._leading_name(plain)) and (event := self._deed(*named, before_play)):
            return event
        if is_gap(text, self.game):
            return events.Gap()
        for pattern, build in _OF_THE_TABLE:
            # A ruling's reason is the user's own text, to be kept as typed, and a correction may end in a gap.
            if match := re.fullmatch(pattern, text if build in (_ruling, _correct) else plain, re.IGNORECASE):
                return build(self, *match.groups())
        if outcome := outcome_in(plain, self.game):
            return outcome
        raise LogError(self._why_not(plain))

    def deed(self, player: str, text: str) -> Event:
        """The event that a verb and what follows it make, said of a player."""
        if event := self._deed(player, straightened(" ".join(text.split())).rstrip(".!; "), False):
            return event
        raise LogError(self._why_not(f"{player} {text}"))

    def _deed(self, player: str, text: str, before_play: bool) -> Event | None:
        count = re.fullmatch(r"(?:holds|has) ((\d{1,3}) (cards?))", text, re.IGNORECASE)
        if count and not any(map(self.deck.names.find, count.group(1, 3))):
            return events.Counts({player: int(count[2])})
        if held := re.fullmatch(r"(?:holds|has):? (.+)", text, re.IGNORECASE):
            return (events.Deal if before_play else events.Hand)(player, self.cards(held[1]))
        for pattern, build in _OF_A_PLAYER:
            if match := re.fullmatch(pattern, text, re.IGNORECASE):
                return build(self, player, *match.groups())
        return None

    def cards(self, text: str) -> Cards:
        return cards_in(text, self.deck)

    def maybe_cards(self, text: str | None) -> Cards | None:
        return None if text is None else self.cards(text)

    def _leading_name(self, text: str) -> tuple[str, str] | None:
        words = text.split(" ", self._longest_name)
        for length in range(min(self._longest_name, len(words) - 1), 0, -1):
            name = " ".join(words[:length])
            if player := self.game.find_player(name) or self.game.find_player(name.strip('":')):
                return player, " ".join(words[length:])
        return None

    def by_player(self, text: str) -> list[tuple[str, str]]:
        """`Ann 2C 3C, Cat has 4C` as players and what follows each."""
        pairs: list[tuple[str, str]] = []
        for part in filter(None, map(str.strip, text.split(","))):
            if named := self._leading_name(part):
                pairs.append((named[0], re.sub(r"^(?:has|had|holds|held) ", "", named[1])))
            elif pairs and self.deck.names.find(part):
                pairs.append((pairs[-1][0], part))
            else:
                name = part.split()[0]
                raise LogError(
                    f"{quoted(part)} should be a name and what goes with it. {hint(name, self.game.players)}"
                )
        return pairs

    def _why_not(self, text: str) -> str:
        if folded(text).partition(" ")[0] == "confirm":
            return f"cannot read {quoted(text)}. {HOW_TO_CONFIRM}"
        if named := self._leading_name(text):
            verb = nearest(named[1].split()[0], _EXAMPLES)
            if verb:
                return f"cannot read {quoted(text)}. Write it like {quoted(_EXAMPLES[verb])}."
            return f"cannot read {quoted(text)}. After a name comes one of: {', '.join(_EXAMPLES)}."
        if stranger := re.match(rf"(.+?) (?:{'|'.join(VERBS)})\b", text, re.IGNORECASE):
            self.game.player(stranger[1])
        return f"cannot read {quoted(text)}. Write a move like {quoted(VERBS['asks'])}, or start a comment with #."


def _ask(reader: Sentences, player: str, target: str, rest: str) -> Event:
    shouted = (target + rest).isupper() and reader.game.rules.bare_ranks  # Then `7S` is sevens, as `7s` is.
    target = reader.game.player(target.strip('"') if not reader.game.find_player(target) else target)
    for separator in (":", "?", "->", "→", " - ", ";", ","):
        wanted, found, answer = rest.rpartition(separator) if separator == ":" else rest.partition(separator)
        if found and wanted and answer.strip():
            break
    else:
        if not (bare := _BARE_ANSWER.fullmatch(rest)):
            example = ": 2, or : go fish" if reader.game.rules.bare_ranks else ": yes, or : no"
            raise LogError(f"the ask has no answer. End it with {example}.")
        wanted, answer = bare.groups()
    wanted = reader.spell.wanted(wanted.strip().lower() if shouted else wanted.strip())
    return events.Ask(player, target, wanted, answer_in(answer.strip(), wanted, reader.game))


def _book(reader: Sentences, player: str, what: str, which: str | None) -> Event:
    if which or reader.deck.names.find_rank(what):
        return events.Book(player, reader.spell.rank(what), reader.maybe_cards(which))
    cards = reader.cards(what)
    if len(cards) < 2:
        return events.Book(player, reader.spell.rank(what))
    return events.Book(player, reader.deck.rank_of(cards[0]), cards)


def _draw(reader: Sentences, player: str, card: str | None, shown: str | None) -> Event:
    unknown = card is None or folded(card) in ("a card", "one card", "from the stock")
    return events.Draw(player, None if unknown else card, shown is not None)


def _take(reader: Sentences, player: str, card: str) -> Event:
    if events.Take not in reader.game.rules.events and events.Swap in reader.game.rules.events:
        raise LogError(f"say what is given for it. Write it like {quoted(VERBS['swaps'])}.")
    return events.Take(player, card)


def _give(reader: Sentences, player: str, text: str) -> Event:
    cards, _, to = text.rpartition(" to ") if " to " in text else text.rpartition(" TO ")
    if not cards:
        ((to, cards),) = reader.by_player(text.replace(",", " "))
    return events.Give(player, to, reader.cards(cards))


def _claim(reader: Sentences, player: str | None, text: str) -> events.Claim:
    def holders(text: str) -> dict[str, str]:
        pairs = [(card, name) for name, cards in reader.by_player(text) for card in reader.cards(cards)]
        return _once_each(pairs)

    if judged := re.fullmatch(VERDICT, text, re.IGNORECASE):
        outcome = folded(judged[2]).replace("correct", "right")
        return convert({"player": player, "set": judged[1], "outcome": outcome}, events.Claim, "this claim")
    if not (told := re.fullmatch(r"([^:]+): ?(\S+ .+?)(?:[;,.] ?actually:? (.+))?", text, re.IGNORECASE)):
        raise LogError(
            "the claim does not say how it came out. End it with : right, : wrong or : misplaced, "
            f"or write it like {quoted(VERBS['claims'])}."
        )
    return events.Claim(player, told[1], holders(told[2]), holders(told[3]) if told[3] else None)


def _team_claim(reader: Sentences, team: str, text: str) -> Event:
    return replace(_claim(reader, None, text), team=players_in(team, reader.game))


def _counts(reader: Sentences, text: str) -> Event:
    counts = []
    for name, words in reader.by_player(re.sub(r"(?i)(\d|\bcards?),? and |;", r"\1,", text)):
        if (number := from_words(re.sub(r"(?i)^[:=] ?| cards?$", "", words))) is None:
            raise LogError(f'{quoted(words)} is no number of cards. Write it like "counts: {name} 11".')
        counts.append((name, number))
    return events.Counts(_once_each(counts))


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise LogError(f"{key} is named twice. Keep the right one.")
    return dict(pairs)


def _call(_: Sentences, player: str, call: str, against: str | None) -> Event:
    record = {"event": "call", "player": player, "call": folded(call).replace(" ", "-"), "against": against}
    return event_from(record, [])


def _result(reader: Sentences, winners: str | None, books: str | None) -> Event:
    names = None
    if winners is not None:
        names = [] if folded(winners) == "none" else winners.split(",")
    counts = books and _once_each([(name, from_words(number)) for name, number in reader.by_player(books)])
    return event_from({"event": "result", "winners": names, "books": counts}, [])


def _ruling(_: Sentences, decision: str, move: str, player: str, offence: str | None, reason: str) -> Event:
    kind, _comma, rank = (part.strip() or None for part in (offence or "").partition(","))
    record = {"move": int(move), "player": player, "decision": decision.lower(), "reason": reason}
    return event_from({"event": "ruling", "kind": kind, "rank": rank} | record, [])


def _correct(reader: Sentences, move: str, sentences: str) -> Event:
    struck = None
    if also := re.fullmatch(r"(.+); and strike move (\d{1,9})\.?", sentences, re.IGNORECASE):
        sentences, struck = also[1], int(also[2])
    parts = re.split(THEN, sentences, flags=re.IGNORECASE)
    if any(re.match(r"(?:correct|strike) move", part, re.IGNORECASE) for part in parts):
        raise LogError("a correction cannot hold another one. Correct the original move again.")
    unknown: list[str] = []
    to = tuple(reader.read(part, unknown) for part in parts)
    if unknown:
        raise LogError(f'the key {quoted(unknown[0])} is not known; your own data goes under "meta".')
    return events.Correct(int(move), to, struck)


def _confirm(_: Sentences, move: str | None, player: str | None) -> Event:
    return events.Confirm(None if move is None else int(move), player)


_Builder = Callable[..., Event]

_OF_A_PLAYER: list[tuple[str, _Builder]] = [
    (r"ask(?:s|ed) (.+?) for (.+)", _ask),
    (r"(?:book(?:s|ed)|lays down)(?: a book of| the)? ([^:]+)(?:: ?(.+))?", _book),
    (r"(?:draws|drew)(?: (?!and shows)(.+?))??(,? and show(?:s|ed) it)?", _draw),
    (r"goes fishing", lambda _, player: events.Draw(player)),
    (r"(?:is|was) dealt:? (.+)", lambda r, player, cards: events.Deal(player, r.cards(cards))),
    (r"now holds:? (.+)", lambda r, player, cards: events.Hand(player, r.cards(cards))),
    (r"reveals:? (.+)", lambda r, player, cards: events.Reveal(player, r.cards(cards))),
    (r"shows:? (.+)", lambda r, player, cards: events.Reveal(player, r.cards(cards), partial=True)),
    (r"gives (?=.*[^, ])(.+)", _give),
    (rf"{CLAIMS} (.+)", _claim),
    (r"skips|is skipped", lambda _, player: events.Skip(player)),
    (r"forfeits", lambda _, player: events.End(forfeit=player)),
    (r"swaps (.+) for the spare", lambda r, player, give: events.Swap(player, r.cards(give))),
    (r"(?:takes|took) the spare(?: for (.+))?", lambda r, player, give: events.Swap(player, r.maybe_cards(give))),
    (r"swaps (.+) for (.+)", lambda r, player, give, take: events.Swap(player, r.cards(give), r.cards(take))),
    (r"(?:takes|took|picks up) (?!\w+ letters?$)(.+?)(?: from the (?:discard )?pile)?", _take),
    (r"(?:discards|discarded|throws away) (.+)", lambda _, player, card: events.Discard(player, card)),
    (r"pass(?:es|ed)(?: the turn)? to (.+)", lambda _, player, to: events.PassTurn(player, to.strip('"'))),
    (r"passes", lambda _, player: events.Pass(player)),
    (r"knocks", lambda _, player: events.Knock(player)),
    (
        r"buys(?: (?!for )(.+?))??(?: for (.+))?",
        lambda r, player, take, give: events.Buy(player, r.maybe_cards(give), r.maybe_cards(take)),
    ),
    (
        r"barters(?: (?!for )(.+?))??(?: for (.+))?",
        lambda r, player, give, take: events.Barter(player, r.maybe_cards(give), r.maybe_cards(take)),
    ),
    (r"calls \"?(.+?)\"?(?: against (.+))?", _call),
    (r"signals", lambda _, player: events.Signal(player)),
]

_OF_THE_TABLE: list[tuple[str, _Builder]] = [
    (r"(?:the )?(?:game )?ends?", lambda _: events.End()),
    (r"result ?:(?: ?winners? ([^;]+))?;?(?: ?books (.+))?", _result),
    (r"(waive|impose) move (\d{1,9}) (?:for|on) (.+?)(?: \(([^()]*)\))? ?: ?(.+)", _ruling),
    (r"correct move (\d{1,9}) ?: ?(.+)", _correct),
    (r"strike move (\d{1,9})", lambda _, move: events.Correct(int(move), ())),
    (r"confirm (?:all|move (\d{1,9}))(?: for (.+))?", _confirm),
    (COUNTS, _counts),
    (r"(?:the )?spare(?: is|:)? (.+)", lambda r, cards: events.Spare(r.cards(cards))),
    (r"cards pass(?: ?: ?(.+))?", lambda r, cards: events.PassCards(_once_each(r.by_player(cards or "")))),
    (r"next deal(?: by (.+))?", lambda _, dealer: events.Round(dealer)),
    (rf"(.+?) {CLAIMS} (.+)", _team_claim),
]
