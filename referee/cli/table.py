"""`referee table`: keep score at a prompt."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from referee.cli import common
from referee.cli.common import complain, say
from referee.cli.learn import print_odds
from referee.cli.prompt import Prompt
from referee.cli.reports import print_findings, print_report, print_standings
from referee.english import listed
from referee.errors import LogError, RefereeError
from referee.events import Correct, Draw, Event
from referee.formats import typed
from referee.formats.sentences import VERBS
from referee.live import shorthand
from referee.model.narration import tell

if TYPE_CHECKING:
    from referee.live.table import News, Table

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
_COMMANDS = {
    "undo": "take back the last entry",
    "score": "the standings",
    "report": "all that is proven",
    "moves": "the last moves, with their numbers",
    "odds": "what everyone can know",
    "help": "this list",
    "quit": "stop; the game is saved already",
}


def table(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The log to start or resume: .jsonl, or .txt for sentences.")
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="For a new file; by default authors.")
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help='For a new file, clockwise: "Ann, Ben, Cat".')
    ] = None,
    dealer: Annotated[str | None, typer.Option(metavar="PLAYER", help="For a new file; by default the last.")] = None,
    rule: common.Rules = None,
    deck: common.DeckName = None,
) -> None:
    """Referee a game as it is played. The screen is shared, so it proves only what is public.

    With input from a pipe, exits 2 if any entry was refused.
    """
    from referee.live.table import Table

    if file.exists() and file.stat().st_size:
        live = Table.open(file, public=True)
        if any((game, players, dealer, rule, deck)):
            live.notices.append("The file has its own header, so the options for a new game are not used.")
    else:
        names = typed.names_in(players or _ask_for_players(file))
        header = {
            "dealer": dealer or (names[-1] if names else None),
            "rules": common.house_rules(rule),
            "deck": common.deck_of(deck),
        }
        live = Table.create(file, game or "authors", names, public=True, **header)  # type: ignore[arg-type]
    with live:
        keeper = _Scorekeeper(live)
        keeper.run()
    raise typer.Exit(common.UNREADABLE if keeper.refused and not keeper.prompt.interactive else common.CLEAN)


def _ask_for_players(file: Path) -> str:
    prompt = Prompt([])
    if prompt.interactive and (names := prompt.read("Players, clockwise, with the dealer last: ")):
        return names
    raise LogError(f'{file} is a new game, so say who plays: --players "Ann, Ben, Cat".')


class _Scorekeeper:
    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.log.game
        self.prompt = Prompt([*self.game.players, *_COMMANDS, "had", *VERBS, *self.game.deck.places])
        self.refused = False
        self._held: Event | None = None
        """An entry that proves an offence, and waits to be confirmed."""

    def run(self) -> None:
        log = self.table.log
        for notice in self.table.notices:
            say(notice, style="yellow")
        resumed = f"Resumed after move {len(log.events)}" if log.events else f"{log.dealer} deals"
        say((f"{self.game.name}: ", "bold"), f'{listed(log.players)}. {resumed}. Type "help" for the entries.')
        if self.table.report().conflict:
            print_report(self.table.report())
        while True:
            entry = self.prompt.read(self._label())
            try:
                if not self._settle_held(entry):
                    if entry is None or entry.lower() in ("quit", "exit", "q"):
                        break
                    self._take(entry)
            except (RefereeError, OSError) as error:
                self.refused = True
                complain(error.cause if isinstance(error, LogError) else f"not recorded: {error}")
        say()
        print_standings(self.table.report())

    def _label(self) -> str:
        due = self.table.to_act()
        return "slip? " if self._held else f"{' or '.join(due) if len(due) <= 2 else ''}> "

    def _settle_held(self, entry: str | None) -> bool:
        """Withdraw or record the entry that waits, and say whether that is all that this one means."""
        held, self._held = self._held, None
        if held is None:
            return False
        word = (entry or "").lower().rstrip(".!")
        if word in ("slip", "that was a slip", "y", "yes", "undo") or (entry is None and self.prompt.interactive):
            say("Withdrawn. Nothing was recorded, and no chips moved.")
            return entry is not None
        if " " not in word and word not in ("", "n", "no", "exit", "q", "had", "draw", "standings", *_COMMANDS):
            self._held = held
            say('Type "slip" to withdraw it, or press Enter to let it stand.', style="yellow")
            return True
        self._announce(self.table.record(held), proofs=False)
        return entry is not None and word in ("", "n", "no")

    def _take(self, entry: str) -> None:
        word, _, rest = entry.partition(" ")
        if not entry or entry.startswith("#"):
            return
        if (command := {"standings": "score", "?": "help"}.get(entry.lower(), entry.lower())) in _COMMANDS:
            getattr(self, f"_{command}")()
            return
        if word.lower() == "had" or entry.lower().rstrip(".!") == "i did have it":
            news = self.table.check(shorthand.late_give(rest if word.lower() == "had" else "", self.table.log))
        else:
            news = self.table.check(shorthand.expand(entry, self.table.log, self.table.to_act()))
        if isinstance(news.event, Draw) and news.event.card:  # What is typed on a shared screen is shown.
            news = self.table.check(replace(news.event, shown=True))
        if not (news or news.disputes):
            self._announce(self.table.record(news.event))
            return
        say(f"{tell(news.event, self.game, secrets=False)}. That would prove:")
        print_findings(news, news.disputes, news.report)
        say()
        say('If that was a slip, type "slip". To let it stand, press Enter or go on.', style="yellow")
        self._held = news.event

    def _announce(self, news: News, *, proofs: bool = True) -> None:
        say((f"Move {news.move}, line {news.line}: ", "dim"), f"{tell(news.event, self.game, secrets=False)}.")
        if proofs:
            print_findings(news, news.disputes, news.report)
        if news.deals:
            say(news.deals[-1].explanation, indent=2)
        if news.chips:
            say("Chips: " + ", ".join(f"{player} {chips:+}" for player, chips in news.chips.items()) + ".", indent=2)
        if news.ends_game and news.report.winners:
            say(
                f"{listed(news.report.winners)} {'wins' if len(news.report.winners) == 1 else 'win'}.",
                style="bold",
                indent=2,
            )

    def _undo(self) -> None:
        news = self.table.undo()
        assert isinstance(news.event, Correct)
        say(f"Taken back: {tell(self.table.log.events[news.event.move - 1], self.game, secrets=False)}.")
        self._announce(news)

    def _score(self) -> None:
        print_standings(self.table.report())

    def _report(self) -> None:
        print_report(self.table.report())

    def _moves(self) -> None:
        for event, move, line in self.table.log.entries[-12:]:
            say((f"Move {move}, line {line}: ", "dim"), f"{tell(event, self.game, secrets=False)}.")

    def _odds(self) -> None:
        from referee.study.knowledge import knowledge

        print_odds(knowledge(self.table.log))

    def _help(self) -> None:
        entries = _ASKING_HELP if self.game.rules.family == "asking" else _OTHER_HELP
        table = common.grid("", "", left=2)
        for entry, meaning in (entries | _COMMANDS).items():
            table.add_row(common.text(entry, "bold"), common.text(meaning))
        common.show(table, indent=2)
        say('Any sentence of a typed log works too, such as "waive move 3 for Ann: misheard".')
