"""The proof of a single offence, told forwards: each line of evidence, and what it says of the time of the offence."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.asking.proofs.citations import Citations, Sighting
from referee.asking.proofs.techniques import technique_within_rank
from referee.asking.steps import BOOKED, Arrive, Handover, Maybe, Scatter, Seen, Shed, Show, Step
from referee.engine.worlds import Offence
from referee.english import counted, does, in_words, listed, subject, whom
from referee.events import Ask
from referee.family.reasons import Reason, Technique, inferred
from referee.model.vague import is_vague


class _Bearing(NamedTuple):
    """The end of a sentence, and the seat that it shows to have had the cards at the time, if any."""

    text: str = ""
    had_them: int | None = None


def traced(citations: Citations, offence: Offence, evidence: Sequence[int]) -> list[Reason]:
    """The steps of a proof that stays within the offence's rank."""
    steps, guilt_is_said = [], False
    for at in evidence:
        if at == offence.at and offence.rank not in citations.ranks_shown(at):
            continue
        bearing = _bearing(citations, at, offence)
        technique = Technique.TRACING if bearing.text else Technique.RECORD
        steps.append(citations.cite(at, citations.fact(at, offence) + bearing.text, technique))
        if bearing.had_them == offence.seat and citations.about_one_card(offence):
            guilt_is_said = True
    if not guilt_is_said:
        guilt = f"So at {citations.name_of(offence.at)}, {citations.guilt(offence)}."
        steps.append(inferred(technique_within_rank([offence], len(citations.players)), guilt))
    return steps


def _bearing(citations: Citations, at: int, offence: Offence) -> _Bearing:
    """How the event `at` bears on where the cards were at the time of the offence."""
    deck, then = citations.deck, citations.name_of(offence.at)
    rank = deck.places[offence.rank or ""][0]
    script = citations.story.scripts[rank]
    step = next((step for step in script if step.at == at and isinstance(step, Seen | Show | Handover)), None)
    if step is None or at == offence.at:
        return _Bearing()
    between = [other for other in script if min(at + 1, offence.at) <= other.at < max(at, offence.at)]
    if any(isinstance(other, Maybe | Shed | Scatter) for other in between):
        return _Bearing()

    moves = [other for other in between if isinstance(other, Handover)]
    cards = _cards_that_matter(citations, step, rank, offence)
    unmoved = [card for card in cards if not any(move.lot.unnamed or card in move.lot.named for move in moves)]
    them = "it" if len(unmoved) == 1 else "them"
    which = deck.show_all(deck.card_at(rank, card) for card in unmoved) if len(unmoved) < step.lot.size else them
    if at < offence.at:
        left_play = isinstance(step, Handover) and step.taker == BOOKED
        if unmoved and not left_play and at + 1 < offence.at:
            return _Bearing(f", and nothing moves {which} before {then}")
        return _Bearing()
    if isinstance(step, Seen):
        return _Bearing()
    player = citations.players[step.seat]
    if unmoved and not _draws(between, step.seat):
        nobody = f"nobody has given {which} to {whom(player)} since {then}"
        return _Bearing(f", and {nobody}, so {subject(player)} had {them} then", step.seat)
    return _counted_back(citations, step, between, offence)


def _counted_back(citations: Citations, step: Show | Handover, between: Sequence[Step], offence: Offence) -> _Bearing:
    """From the cards of the rank that a seat has at a later step, the least that it had at the offence."""
    moves = [other for other in between if isinstance(other, Handover)]
    gained = sum(move.lot.size for move in moves if move.taker == step.seat)
    lost = sum(move.lot.size for move in moves if move.seat == step.seat)
    draws = _draws(between, step.seat)
    before = step.lot.size + lost - gained - draws
    if before <= 0:
        return _Bearing()
    since = [f"been given {in_words(gained) if gained else 'none'}"]
    if lost:
        since.append(f"parted with {in_words(lost)}")
    if draws:
        since.append(f"drawn {counted(draws, 'card')}")
    player, then = citations.players[step.seat], citations.name_of(offence.at)
    least = f"{subject(player)} had at least {citations.deck.some(offence.rank or '', before)}"
    return _Bearing(f". From {then} on, {does(player, 'has')} {listed(since)}, so {least} before it", step.seat)


def _draws(steps: Sequence[Step], seat: int) -> int:
    return sum(isinstance(step, Arrive) and step.seat == seat for step in steps)


def _cards_that_matter(citations: Citations, step: Sighting, rank: int, offence: Offence) -> Sequence[int]:
    """The named cards of a step that bear on the offence."""
    deck, event = citations.deck, citations.entries[offence.at].event
    if citations.replay.rules.bare_ranks:
        return ()
    cards = range(step.lot.size) if step.lot.size == deck.set_sizes[rank] else step.lot.named
    if citations.about_one_card(offence) and isinstance(event, Ask) and not is_vague(event.wanted, deck):
        return [card for card in cards if card == deck.places[event.wanted][1]]
    return cards
