"""Why a player of an exchange or passing game certainly does, or does not, hold a card."""

from collections.abc import Hashable, Iterable, Sequence

from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.english import does, opening, whom, whose
from referee.events import Discard
from referee.family.reasons import OUT_OF_WORK, Argument, Technique, folded_if_long, inferred, own_hand
from referee.matches.encoding import SceneEncoding
from referee.matches.replay import MatchReplay
from referee.matches.scene import DISCARDS, SPARE

_PLACES = {SPARE: "in the spare", DISCARDS: "out of play"}
_FAIR = "Anything else would mean that a call was false or a hand was sat on, and nothing shows that."


class MatchReasoner:
    """Explains one position. `offences` is the fewest that any world of the deal has.

    Most cards can be traced from the line that last showed them. For the rest, it supposes the contrary, and the
    solver finds a minimal unsatisfiable subset of the lines.
    """

    def __init__(self, replay: MatchReplay, offences: int) -> None:
        self._replay, self._offences = replay, offences
        self._solved: dict[Hashable, Argument] = {}

    def why(self, seat: int, name: str, *, holds: bool) -> Argument:
        cards = self._replay.deck.sets.get(name, (name,))
        if argument := self._by_tokens(seat, name, cards, holds):
            return argument
        question = (seat, holds, *map(self._replay.scene.likeness, cards))
        if question not in self._solved:
            self._solved[question] = self._by_solver(seat, cards, holds)
        return self._solved[question]

    def _by_tokens(self, seat: int, name: str, cards: Sequence[str], holds: bool) -> Argument | None:
        replay = self._replay
        scene, deck, player = replay.scene, replay.deck, replay.players[seat]
        if seat not in replay.in_play:
            return self._argued((), f"{does(player, 'is')} out of the game.", says_it=True)
        if seat == replay.sight.seat:
            return own_hand(player)
        if set(cards).isdisjoint(scene.cards):
            return self._argued((), f"{deck.show(name)} is not in this deal.", says_it=True)
        for place, tokens in scene.places.items():
            for token, card in zip(tokens, scene.faces(tokens), strict=True):
                if card and (card == name or (holds and place == seat and card in cards)):
                    shown = () if place == replay.sight.seat else (token,)
                    return self._argued(shown, f"{deck.show(card)} is {self._where(place)}.", says_it=place == seat)
        if not holds and not scene.unknown(seat):
            return self._argued(scene.places[seat], f"That is all of {whose(player)} hand.", says_it=False)
        return None

    def _where(self, place: int) -> str:
        if place >= 0:
            return f"with {whom(self._replay.players[place])}"
        return "in the pile" if Discard in self._replay.rules.events else _PLACES.get(place, "under the stock")

    def _argued(self, tokens: Iterable[int], sentence: str, *, says_it: bool) -> Argument:
        times = sorted({self._replay.scene.last_seen.get(token, -1) for token in tokens} - {-1})
        technique = Technique.TRACING if times else Technique.RECORD
        reasons = [*map(self._replay.cite, times), inferred(technique, opening(sentence))]
        gist = f"Follow each card from the move that last showed it. {opening(sentence)}"
        return Argument(folded_if_long(reasons, gist, to_come=not says_it), says_it)

    def _by_solver(self, seat: int, cards: Sequence[str], holds: bool) -> Argument:
        worlds = Worlds(Work(), covering=True)
        contrary = SceneEncoding(worlds, self._replay.scene).contrary(seat, cards, holds=holds)
        fair = search.at_most(worlds, self._offences)
        times = {guard: at for at, guard in worlds.guards.items()}
        try:
            needed = worlds.clash([contrary], [*fair, *times]) or []
        except OutOfWork:
            return OUT_OF_WORK
        reasons = [self._replay.cite(at) for at in sorted(times[guard] for guard in needed if guard in times)]
        if set(fair) & set(needed):
            reasons.append(inferred(Technique.FEWEST_OFFENCES, _FAIR))
        reasons = reasons or [inferred(Technique.SEARCH, "There is no room for it to be otherwise.")]
        return Argument(folded_if_long(reasons, "No other way to place the cards fits the moves.", to_come=1))
