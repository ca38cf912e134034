"""A match of which only the score was kept: who won or lost each deal, or the hands that were shown down."""

from referee.events import Event, Knock, Outcome, Reveal, Round
from referee.family.kept_score import is_score, play_ignored
from referee.family.sight import Sight
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.pile import PileReplay
from referee.matches.replay import MatchReplay
from referee.matches.replays import replay_type
from referee.model.log import Entry, Log
from referee.model.match_rules import ExchangeRules


class _ScoreOnly(MatchReplay):
    """Laid over a game's own replay, which still ranks the hands. It passes over the play."""

    knocker: int | None

    def apply(self, entry: Entry) -> None:
        if self._counts(entry.event):
            super().apply(entry)
        else:
            self.pass_over(entry)

    def assumptions(self) -> list[str]:
        return play_ignored(self.entries, self._counts) + super().assumptions()

    def to_act(self) -> list[int]:
        return []

    def lawful_in_this_deal(self) -> list[Event]:
        players = [] if self.score() else self.names(self.in_play)
        return [Outcome(losers=(one,)) if self.rules.needs_losers else Outcome(winners=(one,)) for one in players]

    def _on_round(self, event: Round) -> None:
        if not self.stopped and self.score() is None:
            self.note("the deal before this one has no outcome, so it is not scored.")
        super()._on_round(event)

    def _on_knock(self, knock: Knock) -> None:
        """Only the first knock of a deal counts. One that follows an outcome is the next deal's."""
        if self.said:
            self._start_next_deal_unasked()
        if self.knocker is None:
            self.knocker = self.seats[knock.player]

    def _counts(self, event: Event) -> bool:
        """Whole hands that are shown count too, since they can decide a deal; and so may a knock."""
        if isinstance(event, Knock):
            return isinstance(self.rules, ExchangeRules) and self.rules.knocker != "like-others"
        return is_score(event) or (isinstance(event, Reveal) and not event.partial)


_SCORE_ONLY = {
    kind: type(f"ScoreOnly{kind.__name__}", (_ScoreOnly, kind), {})
    for kind in (ExchangeReplay, PassingReplay, PileReplay)
}


def score_replay_of(log: Log, sight: Sight) -> MatchReplay:
    replay: MatchReplay = _SCORE_ONLY[replay_type(log)](log, sight)
    return replay
