"""The prompt of `referee table`, and what it prints."""

from referee.cli.common import complain, say, show
from referee.cli.prompt import Prompt
from referee.cli.questions import print_grounds, wording
from referee.display.layout import Grid, Span
from referee.display.odds import odds_lines
from referee.display.reports import finding_lines, report_lines
from referee.display.tables import LAST_MOVES, move_line, move_lines, open_doubt_lines, score_lines
from referee.english import does, listed, opening
from referee.errors import LogError, RefereeError
from referee.families import family_of
from referee.live import guide, replies
from referee.live.news import News
from referee.live.replies import Command, Query, Reply, Waiting
from referee.live.scorekeeper import Scorekeeper
from referee.live.table import Table
from referee.model.narration import tell
from referee.verdict import words
from referee.verdict.finding_words import accusation

_COMMANDS = {
    Command.UNDO: "take back the last entry",
    Command.CONFIRM: "vouch for a line that may have been cut short",
    Command.DOUBTS: "go through the doubts that were left open",
    Command.SCORE: "the standings",
    Command.REPORT: "all that is proven",
    Command.MOVES: "the last moves, with their numbers",
    Command.ALL_MOVES: "every move",
    Command.ODDS: "what everyone can know",
    Command.REMATCH: "the next game, with the chips carried over",
    Command.HELP: "this list",
    Command.QUIT: "stop; the game is saved already",
}
_KEPT = {
    "by-hand": "Kept by hand: nobody is fined until you confirm that it happened.",
    "score": "Only the score is kept.",
}
_NEEDS_ATTENTION = (
    replies.Refused | replies.HeldBack | replies.WhoMoved | replies.BookFirst | replies.WhatHappened | replies.WhichMend
)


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
            show(score_lines(self.table))
        finally:
            self.table.close()

    def _print_opening(self) -> None:
        log = self.table.log
        for notice in self.table.notices:
            say(notice, style="yellow")
        resumed = f"Resumed after move {len(log.events)}" if log.events else opening(does(log.dealer, "deals"))
        say((f"{self.game.name}: ", "bold"), f'{listed(log.players)}. {resumed}. Type "help" for the entries.')
        if log.header.kept in _KEPT:
            say(_KEPT[log.header.kept], style="dim")
        if self.table.verdict.plain.conflict:
            self._print(Command.REPORT)
        show(open_doubt_lines(self.table))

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
                show(move_line(told, move) for move, told in news.told_by_move.items())
                if not was_held:
                    show(finding_lines(news.findings()))
                self._print_news(news)
            case replies.Confirmed(news):
                say("Confirmed.")
                show(finding_lines(news.findings()))
                self._print_news(news)
            case replies.TakenBack(move, event):
                say(f"Move {move} is taken back: {tell(event, self.game.deck)}.")
            case replies.Refused(error):
                self.refused = True
                complain(error.cause if isinstance(error, LogError) else f"not recorded: {error}")
            case replies.NextGame(last):
                show(score_lines(last))
                say()
                say(f"The next game is kept in {self.table.log.source}.")
                self._print_opening()
            case Waiting.WITHDRAWN:
                say("Withdrawn. Nothing was recorded, and no chips moved.")
            case Waiting.NO_DOUBT:
                say("Nothing is in doubt.")
            case Waiting.STILL_HELD:
                if self.keeper.question:
                    self._ask(self.keeper.question)
            case Command():
                self._obey(reply)
            case _:
                print_grounds(reply, self.table)
                self._ask(reply)

    def _ask(self, question: Query) -> None:
        say(wording(question, self.game).line, style="yellow")

    def _obey(self, command: Command) -> None:
        table = self.table
        match command:
            case Command.SCORE:
                show(score_lines(table))
            case Command.REPORT | Command.DOUBTS:
                show(report_lines(table.report()))
            case Command.MOVES | Command.ALL_MOVES:
                show(move_lines(table, LAST_MOVES if command is Command.MOVES else None))
            case Command.ODDS:
                from referee.study.knowledge import knowledge

                try:
                    show(odds_lines(knowledge(table.log)))
                except RefereeError as error:
                    self.refused = True
                    complain(str(error))
            case Command.HELP:
                self._print_help()

    def _print_news(self, news: News) -> None:
        numbering = self.table.log.numbering
        if lines := words.lines_in_doubt(news.cleared):
            say(f"There is no more doubt about {numbering.names(lines)}.", style="green", indent=2)
        for note in news.notes:
            say(note, style="yellow", indent=2)
        if self.keeper.attended and len(news.plain_doubts) > 1:  # Whoever goes on at the first sees no other.
            lines = words.lines_in_doubt(news.plain_doubts)
            say(f"That raises {len(news.plain_doubts)} doubts, about {numbering.names(lines)}.", indent=2)
        if not self.keeper.attended:  # A person is asked about each doubt, and shown it then.
            for doubt in news.plain_doubts:
                show(finding_lines([accusation(doubt, numbering)]))
                say(f'To confirm it, enter "{doubt.confirm}".', indent=2)
        if news.deals:
            lost = news.plain_report.lost or {}
            out = [player for player in news.deals[-1].losers if words.puts_out(lost.get(player, 0), self.game.rules)]
            say(news.deals[-1].explanation, f" {opening(does(out, 'is'))} out." if out else "", indent=2)
        if news.chips:
            say("Chips: " + ", ".join(f"{player} {chips:+}" for player, chips in news.chips.items()) + ".", indent=2)
        if news.ends_game and news.plain_report.winners:
            say(words.result(news.plain_report), style="bold", indent=2)
        if news.ends_game and self.keeper.attended:
            show(open_doubt_lines(self.table))
            say('Type "rematch" for the next game, or "quit".', style="dim", indent=2)

    def _print_help(self) -> None:
        applies = {
            Command.CONFIRM: bool(self.table.notices),
            Command.DOUBTS: self.game.header.kept == "by-hand",
            Command.ODDS: family_of(self.game).has_play,
        }
        commands = [(command, meaning) for command, meaning in _COMMANDS.items() if applies.get(command, True)]
        table = Grid("", "", left=(0, 1), indent=2)
        for entry, meaning in [*guide.examples(self.game), ("", ""), *commands]:
            table.add_row(Span(entry, "bold"), meaning)
        show([table])
        say("The start of a name is enough, and Tab completes.")
        say('To put an earlier move right, type "correct move 3: " and its whole sentence, or "strike move 3".')
        say(f'Any sentence of a typed log works too, such as "waive move 3 for {self.game.players[0]}: misheard".')
