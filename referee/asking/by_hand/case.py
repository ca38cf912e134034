"""An asking game before the judge, with one entry that may be missing."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee.asking.by_hand.entry import EntryForm
from referee.asking.by_hand.holdings import ByHandHoldings
from referee.asking.by_hand.replay import ByHandReplay
from referee.asking.encoding import encode
from referee.asking.offences import Charges, HiddenOffence, in_force
from referee.engine.amounts import Amount, same, total
from referee.engine.conditions import Condition, Term, all_of, any_of, not_
from referee.engine.unknowns import answers
from referee.engine.worlds import Offence, Worlds
from referee.events import Event
from referee.family.case import Case, CaseWithALapse
from referee.model.log import Log


class ByHandCase(CaseWithALapse):
    replay: ByHandReplay

    def __init__(self, log: Log, written: Case, own: Sequence[HiddenOffence], last: int) -> None:
        self.replay = ByHandReplay(log, written.replay.sight, last).apply_all(log.entries)
        self.proof_limit, self._written, self._own = written.proof_limit, written, own
        self._charges = Charges(self.replay, own)

    def encode(self, worlds: Worlds) -> None:
        replay, rules, missing = self.replay, self.replay.rules, self.replay.missing
        holdings, name_all = partial(ByHandHoldings, missing), bool(self._own)
        encoding = encode(worlds, replay.story, rules, in_force(rules, self._own), name_all=name_all, holdings=holdings)
        shifts = [
            shift for hands in encoding.hands.values() if isinstance(hands, ByHandHoldings) for shift in hands.shifts
        ]
        worlds.always(any_of((all_of((missing.place <= 0, missing.misses)), *replay.places)))
        for gains, by_seat in ((True, missing.gains), (False, missing.loses)):
            for seat, cards in enumerate(by_seat):
                worlds.always(same(total(shift.cards for shift in shifts if shift[:2] == (seat, gains)), cards))

    def accusation(self, offence: Offence) -> str:
        return self._written.replay.outcome.breaches.get(offence) or self._charges.accusation(offence)

    def same_concealment(self, offence: Offence) -> object:
        return self._written.same_concealment(offence)

    def missing_entries(self, worlds: Worlds, assumptions: Sequence[Condition]) -> Iterator[tuple[int, Event]]:
        missing = self.replay.missing
        parts = {part: number for part, number in missing.parts.items() if isinstance(number, Amount)}
        for form in EntryForm:
            wanted = [*assumptions, worlds.name(all_of((missing.place > 0, same(missing.parts["form"], form))))]
            while worlds.allow(wanted):
                found = dict.fromkeys(missing.parts, 0) | answers(worlds, parts)
                alike = ("mover", "rank") if form is EntryForm.BOOK_OR_CLAIM else ("mover", "target")
                this_one = worlds.name(all_of(same(missing.parts[part], found[part]) for part in alike))
                others = {part: worlds.name(not_(same(missing.parts[part], found[part]))) for part in ("rank", "card")}
                is_open = {part for part in others if worlds.allow([*wanted, this_one, others[part]])}
                yield found["place"] - 1, missing.event(found, is_open)
                wanted.append(worlds.name(not_(this_one)))

    def counts(self) -> dict[int, tuple[int | None, Term]]:
        counts: dict[int, tuple[int | None, Term]] = {}
        for seat in self.replay.story.seats:
            written, size = (replay.turns.size_after_draws(seat) for replay in (self.replay.as_written, self.replay))
            counts[seat] = (written, same(size, written)) if isinstance(written, int) else (None, True)
        return counts
