"""Logs kept by hand: which findings a person has confirmed, and which are still doubts.

A `confirm` vouches for the lines that proved a finding when it was written. So it is held against the findings on the
log as it stood then, and nothing that was added or corrected afterwards can fine anyone through it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from referee.engine.conditions import any_of
from referee.engine.solver import OutOfWork
from referee.engine.worlds import Offence, Worlds
from referee.events import Confirm, Correct, Judgement, Ruling
from referee.families import family_of
from referee.family.case import Case, Proof
from referee.model.log import Entry, Log
from referee.verdict.findings import Findings, Group
from referee.verdict.penalties import Penalties

_STEPS_TO_REPLAY_AN_ENTRY = 1_000


class Confirmations:
    """Sorts a log's findings into those that are `confirmed`, and the `doubts`. A log that is trusted has no doubts.

    `as_written` are the penalties with every finding confirmed, and `penalties` those that are due. `past` has, by the
    move of each confirm, the penalties as they were written then; a growing log can hand it on.
    """

    def __init__(self, log: Log, as_written: Penalties, past: Mapping[int, Penalties]) -> None:
        self._log, self.as_written, self.past = log, as_written, dict(past)
        self._entries = as_written.replay.entries
        self._proofs = as_written.findings.proofs()
        self.confirmed: dict[Group, Proof] = {}
        self.doubts: dict[Group, Proof] = {}
        self.notes: list[str] = []
        self._all_confirmed: Penalties | None = None
        """Those of the last confirm, if it left nothing in doubt."""

        confirms = [entry for entry in self._entries if type(entry.event) is Confirm]
        if log.header.kept != "by-hand":
            self.confirmed, self.penalties = self._proofs, as_written
            for entry in confirms:
                self._note(entry, "confirms nothing, since only a log kept by hand has doubts.")
        elif not (self._proofs or confirms) or not as_written.findings.possible:
            self.penalties = as_written
        else:
            for entry in confirms:
                self._take(entry)
            self._sort_the_rest()
            self.penalties = self._penalties_due()
            self.doubts = {group: proof for group, proof in self.doubts.items() if not self._is_paid_for(group)}
        self._note_rulings_overtaken()

    def release_solvers(self) -> None:
        for penalties in (self.as_written, self.penalties, *self.past.values()):
            penalties.findings.release_solver()

    def _note(self, entry: Entry, text: str) -> None:
        self.notes.append(f"{self._log.numbering.label(entry.line)} {text}")

    def _take(self, entry: Entry) -> None:
        assert isinstance(entry.event, Confirm)
        try:
            then = self._as_it_stood_before(entry.move)
        except OutOfWork:
            self.as_written.findings.complete = False
            return
        proofs_then = then.findings.proofs()
        covered = [group for group in proofs_then if covers(entry.event, group, then.case)]
        if not covered:
            where = f" at move {entry.event.move}" if entry.event.move else ""
            self._note(entry, f"confirms nothing, since no such doubt stood{where} when it was written.")
            return
        standing = self._still_standing(covered, then)
        if len(standing) < len(covered):
            self._note(entry, "no longer confirms all that it did, since the log has been corrected.")
        self.confirmed |= {group: proof for group, proof in standing.items() if not self._is_waived_since(entry, group)}
        self._all_confirmed = None
        if self._goes_on_from(then) and all(group in self.confirmed for group in proofs_then):
            self.confirmed = {group: self.confirmed[group] for group in proofs_then}
            self._all_confirmed = then

    def _is_waived_since(self, confirm: Entry, group: Group) -> bool:
        """A waiver takes back an earlier confirm, so that whoever is let off does not stay a proven offender."""
        later = [ruling for ruling, at in self.as_written.rulings.standing if self._entries[at].move > confirm.move]
        deciding = filter(None, map(self.as_written.ruling_on, group))
        return {ruling.decision for ruling in deciding if ruling in later} == {"waive"}

    def _as_it_stood_before(self, move: int) -> Penalties:
        """Raises `OutOfWork`."""
        if move in self.past:
            return self.past[move]
        findings = self.as_written.findings
        if all(isinstance(event, Judgement) for event in self._log.events[move - 1 :]):
            self.past[move] = self.as_written
        elif findings.work.left <= 0:
            raise OutOfWork
        else:
            findings.work.left -= _STEPS_TO_REPLAY_AN_ENTRY * move
            case = family_of(self._log.game).case(self._log.before(move), findings.case.replay.sight)
            self.past[move] = Penalties(Findings(case, findings.work))
        return self.past[move]

    def _goes_on_from(self, then: Penalties) -> bool:
        """Whether none of the entries of that time has been corrected."""
        entries = then.replay.entries
        return self._entries[: len(entries)] == entries and then.replay.dealer == self.as_written.replay.dealer

    def _still_standing(self, groups: Sequence[Group], then: Penalties) -> dict[Group, Proof]:
        """Those of these earlier findings that still hold, and rest only on lines that were vouched for."""
        place_now, proofs_then = _places(then.replay.entries, self._entries), then.findings.proofs()
        vouched_for = set(place_now.values())
        standing = {}
        for group in groups:
            if not place_now.keys() >= {*proofs_then[group].evidence, *(offence.at for offence in group)}:
                continue
            now = tuple(offence._replace(at=place_now[offence.at]) for offence in group)
            if now in self._proofs and vouched_for.issuperset(self._proofs[now].evidence):
                standing[now] = self._proofs[now]
            elif len(group) > 1 and self._goes_on_from(then):  # Later play can narrow a dispute, but not undo it.
                standing[group] = proofs_then[group]
        return standing

    def _sort_the_rest(self) -> None:
        """A ruling decides a finding too: to impose a penalty confirms it, and to waive one drops it."""
        for group, proof in self._proofs.items():
            if group in self.confirmed:
                continue
            decisions = {ruling.decision for ruling in map(self.as_written.ruling_on, group) if ruling}
            if "impose" in decisions:
                self.confirmed[group] = proof
            elif not decisions:
                self.doubts[group] = proof
        narrowed = [wide for wide in self.confirmed if any(set(group) < set(wide) for group in self.confirmed)]
        for dispute in narrowed:
            del self.confirmed[dispute]

    def _is_paid_for(self, group: Group) -> bool:
        """Whether it only restates a confirmed dispute between offences of one player, who could owe no more."""
        seat = group[0].seat
        disputes = [found for found in self.confirmed if len(found) > 1 and set(found) & set(group)]
        if not any({offence.seat for offence in (*group, *dispute)} == {seat} for dispute in disputes):
            return False
        player = self._log.players[seat]
        related = {found: proof for found, proof in self.doubts.items() if set(found) & set().union(*disputes)}
        with_them = Penalties(_Confirmed(self.as_written.findings, self.confirmed | related))
        return with_them.charged()[player] <= self.penalties.charged()[player]

    def _note_rulings_overtaken(self) -> None:
        """A ruling is a person's decision, so it stands even when a correction takes away the offence."""
        rulings, offences = self.as_written.rulings, [offence for group in self._proofs for offence in group]
        for ruling, at in rulings.standing if self.as_written.findings.possible else ():
            entry = self._entries[at]
            is_corrected = any(isinstance(event, Correct) for event in self._log.events[entry.move :])
            has_offence = any(rulings.speaks_of(ruling, offence) for offence in offences)
            if ruling.decision == "impose" and is_corrected and not has_offence:
                self._note(
                    entry,
                    "imposes a penalty, though the log as since corrected shows no such offence. "
                    f'To lift it, add "strike move {entry.move}".',
                )

    def _penalties_due(self) -> Penalties:
        """Disputes can together prove more than each does alone, so the penalties of a whole verdict are kept."""
        if then := self._all_confirmed:
            since = self._entries[len(then.replay.entries) :]
            if not any(isinstance(entry.event, Ruling) for entry in since):
                return then
        return Penalties(_Confirmed(self.as_written.findings, self.confirmed))


def covers(confirm: Confirm, group: Group, case: Case) -> bool:
    """Whether the confirm speaks of this finding. Any one suspect stands for a whole dispute."""
    entries, players = case.replay.entries, case.replay.players
    return any(
        confirm.move in (None, entries[offence.at].move) and confirm.player in (None, players[offence.seat])
        for offence in group
    )


def _places(earlier: Sequence[Entry], later: Sequence[Entry]) -> dict[int, int]:
    """For each of the earlier entries that is still there, by its index, its index among the later."""
    unmatched = defaultdict(list)
    for at, entry in enumerate(later):
        unmatched[entry.move].append(at)
    places = {}
    for at, entry in enumerate(earlier):
        same = [place for place in unmatched[entry.move] if later[place] == entry]
        if same:
            places[at] = same[0]
            unmatched[entry.move].remove(same[0])
    return places


class _Confirmed(Findings):
    """Some of a log's findings, as if nothing else were known. Its worlds are any that have an offence of each."""

    def __init__(self, whole: Findings, confirmed: Mapping[Group, Proof]) -> None:
        self._whole, self._confirmed = whole, confirmed
        super().__init__(whole.case, whole.work)

    def _investigate(self) -> None:
        self.possible = True
        self.proven = {offence: proof for offence, proof in self._whole.proven.items() if (offence,) in self._confirmed}
        self.disputes = {group: proof for group, proof in self._confirmed.items() if len(group) > 1}
        self.is_unfair = bool(self.proven or self.disputes)
        self.fewest = self._fewest_offences()

    @property
    def breaches(self) -> Mapping[Offence, str]:
        return {offence: deed for offence, deed in self._whole.breaches.items() if (offence,) in self._confirmed}

    @cached_property
    def worlds(self) -> Worlds:
        worlds = Worlds(self.work)
        groups = [*self.disputes, *((offence,) for offence in self.proven)]
        happened = {offence: worlds.flag() for group in groups for offence in group}
        for offence, flag in happened.items():
            worlds.blame(offence, flag)
        for group in groups:
            worlds.always(any_of(happened[offence] for offence in group))
        return worlds

    def was_charged_by(self, offence: Offence, at: int) -> bool:
        return self._whole.was_charged_by(offence, at)
