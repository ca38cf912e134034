"""The prompt of `referee table`, and what it prints."""

from referee.cli import common
from referee.cli.common import complain, say
from referee.cli.odds import print_odds
from referee.cli.prompt import Prompt
from referee.cli.questions import print_grounds, wording
from referee.cli.reports import is_out, print_findings, print_report, print_standings
from referee.english import does, lines_named, listed, opening
from referee.errors import LogError, RefereeError
from referee.events import Ask
from referee.live import evening, guide, replies
from referee.live.news import News
from referee.live.replies import Command, Query, Reply, Waiting
from referee.live.scorekeeper import Scorekeeper
from referee.live.table import Table
from referee.model.narration import tell
from referee.verdict import words

_COMMANDS = {
    Command.UNDO: "take back the last entry",
    Command.CONFIRM: "vouch for a line that may have been cut short",
    Command.SCORE: "the standings",
    Command.REPORT: "all that is proven",
    Command.MOVES: "the last moves, with their numbers",
    Command.ODDS: "what everyone can know",
    Command.REMATCH: "the next game, with the chips carried over",
    Command.HELP: "this list",
    Command.QUIT: "stop; the game is saved already",
}
_KEPT = {
    "by-hand": "Kept by hand: nobody is fined for what one forgotten entry would explain.",
    "score": "Only the score is kept.",
}
_NEEDS_ATTENTION = replies.Refused | replies.HeldBack | replies.WhoMoved | replies.BookFirst | replies.WhichMend


class Scoreboard:
    def __init__(self, table: Table) -> None:
        self.game = table.log.game
        self.prompt = Prompt([*self.game.players, *_COMMANDS, *guide.vocabulary(self.game)])
        self.keeper = Scorekeeper(table, attended=self.prompt.interactive)
        self.refused = False

    @property
    def table(self) -> Table:
        return self.keeper.table

    def run(self) -> None:
        """Keep score until the user quits, and close the table."""
        try:
            self._print_opening()
            said: list[Reply] = []
            while Command.QUIT not in said:
                said = self._next_replies()
                for reply in said:
                    self._print(reply)
                if any(isinstance(reply, _NEEDS_ATTENTION) for reply in said):
                    self.prompt.put_off_the_rest()
            say()
            _print_score(self.table)
        finally:
            self.table.close()

    def _print_opening(self) -> None:
        log = self.table.log
        for notice in self.table.notices:
            say(notice, style="yellow")
        resumed = f"Resumed after move {len(log.events)}" if log.events else opening(does(log.dealer, "deals"))
        say((f"{self.game.name}: ", "bold"), f'{listed(log.players)}. {resumed}. Type "help" for the entries.')
        if log.header.kept == "score" or (log.header.kept == "by-hand" and Ask in self.game.rules.events):
            say(_KEPT[log.header.kept], style="dim")
        if self.table.report().conflict:
            self._print(Command.REPORT)

    def _next_replies(self) -> list[Reply]:
        due, question = self.table.to_act(), self.keeper.question
        names = " or ".join(due) if len(due) <= 2 else ""
        entry = self.prompt.read(wording(question, self.game).label if question else f"{names}> ")
        if entry is not None:
            return self.keeper.enter(entry)
        # Someone who leaves the prompt has not let a held entry stand. A pipe that ends has.
        return [*(self.keeper.withdraw() if self.prompt.interactive else self.keeper.enter("")), Command.QUIT]

    def _print(self, reply: Reply) -> None:
        match reply:
            case replies.Recorded(news, was_held):
                _print_move(news.told, news.move, news.line)
                if not was_held:
                    print_findings(news, news.disputes)
                self._print_news(news)
            case replies.Confirmed(news):
                say("Confirmed.")
                print_findings(news, news.disputes)
                self._print_news(news)
            case replies.TakenBack(events):
                for event in events:
                    say(f"Taken back: {tell(event, self.game.deck)}.")
            case replies.Refused(error):
                self.refused = True
                complain(error.cause if isinstance(error, LogError) else f"not recorded: {error}")
            case replies.NextGame(last):
                _print_score(last)
                say()
                say(f"The next game is kept in {self.table.log.source}.")
                self._print_opening()
            case Waiting.WITHDRAWN:
                say("Withdrawn. Nothing was recorded, and no chips moved.")
            case Waiting.STILL_HELD:
                if self.keeper.question:
                    self._ask(self.keeper.question)
            case Command():
                self._obey(reply)
            case _:
                print_grounds(reply, self.game)
                self._ask(reply)

    def _ask(self, question: Query) -> None:
        say(wording(question, self.game).line, style="yellow")

    def _obey(self, command: Command) -> None:
        table = self.table
        match command:
            case Command.SCORE:
                _print_score(table)
            case Command.REPORT:
                print_report(table.report())
            case Command.MOVES:
                for event, move, line in table.seen[-12:]:
                    _print_move(tell(event, self.game.deck), move, line)
            case Command.ODDS:
                from referee.study.knowledge import knowledge

                try:
                    print_odds(knowledge(table.log))
                except RefereeError as error:
                    self.refused = True
                    complain(str(error))
            case Command.HELP:
                self._print_help()

    def _print_news(self, news: News) -> None:
        if lines := {doubt.line for doubt in news.cleared}:
            say(f"There is no more doubt about {lines_named(lines)}.", style="green", indent=2)
        for doubt in news.doubts:
            say((f"Doubt, line {doubt.line}: ", "bold yellow"), doubt.accusation, indent=2)
        if news.doubts:
            say("A doubt is not a fine, and moves no chips.", indent=2)
        for advice in dict.fromkeys(doubt.to_settle for doubt in news.doubts if not self.keeper.attended):
            say(advice, indent=2)
        if news.deals:
            out = [player for player in news.deals[-1].losers if is_out(player, news.report, self.game.rules)]
            say(news.deals[-1].explanation, f" {opening(does(out, 'is'))} out." if out else "", indent=2)
        if news.chips:
            say("Chips: " + ", ".join(f"{player} {chips:+}" for player, chips in news.chips.items()) + ".", indent=2)
        if news.ends_game and news.report.winners:
            say(words.result(news.report), style="bold", indent=2)
        if news.ends_game and self.keeper.attended:
            say('Type "rematch" for the next game, or "quit".', style="dim", indent=2)

    def _print_help(self) -> None:
        applies = {Command.CONFIRM: bool(self.table.notices), Command.ODDS: self.game.header.kept != "score"}
        commands = [(command, meaning) for command, meaning in _COMMANDS.items() if applies.get(command, True)]
        table = common.grid("", "", left=2)
        for entry, meaning in [*guide.examples(self.game), ("", ""), *commands]:
            table.add_row(common.text(entry, "bold"), common.text(meaning))
        common.show(table, indent=2)
        say("The start of a name is enough, and Tab completes.")
        say(f'Any sentence of a typed log works too, such as "waive move 3 for {self.game.players[0]}: misheard".')


def _print_move(told: str, move: int, line: int) -> None:
    say((f"Move {move}, line {line}: ", "dim"), f"{told}.")


def _print_score(table: Table) -> None:
    carries = evening.Evening.of(table.log).carried
    print_standings(table.report(), table.log.game.rules, evening.totals(table) if carries else None)
    if lines := {doubt.line for doubt in table.report().doubts}:
        say(f'Still in doubt, and not charged: {lines_named(lines)}. Type "report" for more.', style="dim")
