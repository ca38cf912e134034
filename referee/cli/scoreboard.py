"""The prompt of `referee table`, and what it prints."""

from referee.cli import common
from referee.cli.common import complain, say
from referee.cli.learn import print_odds
from referee.cli.prompt import Prompt
from referee.cli.reports import print_findings, print_report, print_standings
from referee.english import does, listed, opening
from referee.errors import LogError, RefereeError
from referee.events import Ask
from referee.formats.sentences import VERBS
from referee.live.news import News
from referee.live.scorekeeper import (
    Command,
    Confirmed,
    HeldBack,
    Recorded,
    Refused,
    Result,
    Scorekeeper,
    TakenBack,
    Waiting,
)
from referee.live.table import Table
from referee.model.narration import tell

_ASKING_HELP = {
    "ben as y": "the player whose turn it is asks Ben for A♠ and gets it; n for a miss",
    "ben 7 2": "the same where asks name a rank: two sevens are handed over",
    "cat ben as n": "Cat asks, whoever's turn it is",
    "book a, draw": "by whoever just asked; or put a name first",
    "draw 7": "a draw that is shown, such as a lucky one",
    "had": '"I did have it": the last no is put right; or "had as", "had 2"',
}
_OTHER_HELP = {
    "swap 2d for js": "by the player whose turn it is; also knock, pass, buy, barter",
    "next deal": "deal again",
}
_COMMANDS: dict[str, str] = {
    Command.UNDO: "take back the last entry",
    Command.CONFIRM: "vouch for a line that may have been cut short",
    Command.SCORE: "the standings",
    Command.REPORT: "all that is proven",
    Command.MOVES: "the last moves, with their numbers",
    Command.ODDS: "what everyone can know",
    Command.HELP: "this list",
    Command.QUIT: "stop; the game is saved already",
}


class Scoreboard:
    def __init__(self, table: Table) -> None:
        self.table, self.game, self.keeper = table, table.log.game, Scorekeeper(table)
        self.prompt = Prompt([*self.game.players, *_COMMANDS, "had", *VERBS, *self.game.deck.places])
        self.refused = False

    def run(self) -> None:
        log = self.table.log
        for notice in self.table.notices:
            say(notice, style="yellow")
        resumed = f"Resumed after move {len(log.events)}" if log.events else opening(does(log.dealer, "deals"))
        say((f"{self.game.name}: ", "bold"), f'{listed(log.players)}. {resumed}. Type "help" for the entries.')
        if self.table.report().conflict:
            print_report(self.table.report())
        results: list[Result] = []
        while Command.QUIT not in results:
            results = self._next_results()
            for result in results:
                self._print(result)
            if any(isinstance(result, HeldBack | Refused) for result in results):
                self.prompt.put_off_the_rest()
        say()
        print_standings(self.table.report())

    def _next_results(self) -> list[Result]:
        due = self.table.to_act()
        names = " or ".join(due) if len(due) <= 2 else ""
        entry = self.prompt.read("slip? " if self.keeper.held else f"{names}> ")
        if entry is not None:
            return self.keeper.enter(entry)
        # Someone who leaves the prompt has not let a held entry stand. A pipe that ends has.
        return [*(self.keeper.withdraw() if self.prompt.interactive else self.keeper.enter("")), Command.QUIT]

    def _print(self, result: Result) -> None:
        match result:
            case Recorded(news, was_held):
                self._print_move(news.told, news.move, news.line)
                if not was_held:
                    print_findings(news, news.disputes)
                _print_gains(news)
            case HeldBack(news):
                say(f"{news.told}. That would prove:")
                print_findings(news, news.disputes)
                say()
                say('If that was a slip, type "slip". To let it stand, press Enter or go on.', style="yellow")
            case Confirmed(news):
                say("Confirmed.")
                print_findings(news, news.disputes)
                _print_gains(news)
            case Waiting.STILL_HELD:
                say('Type "slip" to withdraw it, or press Enter to let it stand.', style="yellow")
            case Waiting.WITHDRAWN:
                say("Withdrawn. Nothing was recorded, and no chips moved.")
            case TakenBack(events):
                for event in events:
                    say(f"Taken back: {tell(event, self.game.deck)}.")
            case Refused(error):
                self.refused = True
                complain(error.cause if isinstance(error, LogError) else f"not recorded: {error}")
            case Command.SCORE:
                print_standings(self.table.report())
            case Command.REPORT:
                print_report(self.table.report())
            case Command.MOVES:
                for event, move, line in self.table.seen[-12:]:
                    self._print_move(tell(event, self.game.deck), move, line)
            case Command.ODDS:
                from referee.study.knowledge import knowledge

                try:
                    print_odds(knowledge(self.table.log))
                except RefereeError as error:
                    self.refused = True
                    complain(str(error))
            case Command.HELP:
                _print_help(_ASKING_HELP if Ask in self.game.rules.events else _OTHER_HELP)

    def _print_move(self, told: str, move: int, line: int) -> None:
        say((f"Move {move}, line {line}: ", "dim"), f"{told}.")


def _print_gains(news: News) -> None:
    if news.deals:
        say(news.deals[-1].explanation, indent=2)
    if news.chips:
        say("Chips: " + ", ".join(f"{player} {chips:+}" for player, chips in news.chips.items()) + ".", indent=2)
    if news.ends_game and news.report.winners:
        say(f"{opening(does(news.report.winners, 'wins'))}.", style="bold", indent=2)


def _print_help(entries: dict[str, str]) -> None:
    table = common.grid("", "", left=2)
    for entry, meaning in (entries | _COMMANDS).items():
        table.add_row(common.text(entry, "bold"), common.text(meaning))
    common.show(table, indent=2)
    say('Any sentence of a typed log works too, such as "waive move 3 for Ann: misheard".')
