"""A version's slips, as the records and sentences that a person reads."""

from referee.english import capitalised, whom, whose
from referee.events import Ask, Book, Claim, Correct, Event
from referee.family.replay import Replay
from referee.family.slips import Part, Slip, SlipKind
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for
from referee.model.cards import Deck
from referee.model.narration import tell
from referee.model.records import player_of
from referee.model.vague import rank_asked
from referee.verdict.mending.versions import Version
from referee.verdict.report import Suggestion


def suggestions_for(version: Version, replay: Replay) -> list[Suggestion]:
    """One for each slip. They name no card that the sight of `replay`, which is that of the written log, lacks."""
    pairs = zip(version.slips, version.corrections(), strict=True)
    return [_suggestion(slip, correction, version, replay) for slip, correction in pairs]


def _suggestion(slip: Slip, correction: Correct, version: Version, replay: Replay) -> Suggestion:
    written = version.play[slip.at]
    move = slip.events[0] if slip.kind in (SlipKind.MISSING, SlipKind.MISWRITTEN) else written.event
    is_public = replay.seen(correction, replay.sight) == correction
    return Suggestion(
        kind=slip.kind,
        line=written.line,
        player=player_of(move),
        rank=_rank_of(move, replay.game.deck),
        text=f"{capitalised(_in_words(slip, version, replay))}.",
        correct=line_for(correction, Sentences(replay.game)) if is_public else "",
        correction=correction if is_public else None,
        insert=move if slip.kind is SlipKind.MISSING else None,
        old=slip.old,
        new=slip.new,
    )


def _rank_of(move: Event, deck: Deck) -> str | None:
    match move:
        case Ask():
            return rank_asked(move.wanted, deck)
        case Book():
            return move.rank
        case Claim():
            return move.set
    return None


def _in_words(slip: Slip, version: Version, replay: Replay) -> str:
    numbering, line = replay.numbering, version.play[slip.at].line
    name = numbering.name(line)
    match slip.kind:
        case SlipKind.MISSING:
            return f"a move is missing before {name}: {tell(slip.events[0], replay.game.deck)}"
        case SlipKind.DOUBLED:
            return f"{name} only repeats the one before"
        case SlipKind.OUT_OF_ORDER:
            following = version.play[slip.at + 1].line
            both = f"two entries of {name}" if following == line else numbering.names([line, following])
            return f"{both} are the wrong way round"
        case SlipKind.MISWRITTEN:
            return f"{name} should {_as_it_should_be(slip, replay.game.deck)}"


def _as_it_should_be(slip: Slip, deck: Deck) -> str:
    assert slip.old and slip.new
    old, new = slip.old, slip.new
    match slip.part, slip.events[0]:
        case Part.MOVER, _:
            return f"be {whose(new)} move, not {whose(old)}"
        case Part.NAME, _:
            return f"name {whom(new)}, not {whom(old)}"
        case Part.HOLDER, _:
            return f"name {whom(new)} for one card, not {whom(old)}"
        case Part.ANSWER, Ask(got=got) if not got:
            return "be a miss, not a hit"
        case Part.ANSWER, Ask() if new == "yes":
            return "be a hit, not a miss"
        case Part.ANSWER, Ask():
            return f"have {new} handed over, not {old}"
        case ((Part.SUIT | Part.RANK), _):
            return f"have {_shown(new, deck)}, not {_shown(old, deck)}"
    return f"have {new}, not {old}"


def _shown(name: str, deck: Deck) -> str:
    return deck.many(name) if deck.is_rank(name) else deck.show(name)
