"""`referee mend`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee import limits, progress_line
from referee.cli import common, exits
from referee.cli.common import emit, say, text
from referee.cli.prompt import Prompt
from referee.english import counted
from referee.formats import writing
from referee.formats.writing import check_not_an_input
from referee.verdict.mending.mend import Mended, mend_with
from referee.verdict.mending.mender import Mender
from referee.verdict.mending.versions import Version
from referee.verdict.words import GUESS_COULD_FINE

_ALTERNATIVES = 4


def mend(
    file: common.File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the mended log here.")
    ] = None,
    as_json: common.Json = False,
    work: Annotated[int, typer.Option(min=1, metavar="STEPS", help="The limit of the search.")] = limits.MENDING_WORK,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Find the likeliest slips of an impossible log, and put them right.

    In a terminal, it asks you to choose where other slips are just as likely. Exits 4 if it finds no mend.
    """
    if output:
        check_not_an_input(output, [file])
    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    with progress_line.task("Looking for slips"):
        if file != "-" and not as_json and (prompt := Prompt([])).interactive:
            mended = mend_with(log, work, partial(_chosen, prompt=prompt))
        else:
            mended = mend_with(log, work)
    if mended.log is not None and output:
        writing.write(mended.log, output)
    if as_json:
        emit({"mended": mended.log is not None, "slips": [slip.to_dict() for slip in mended.slips]})
    else:
        _print(mended, output, is_vouched_for=log.header.kept == "complete")
    raise exits.Finished(exits.UNDECIDED if mended.log is None else exits.CLEAN)


def _chosen(version: Version, mender: Mender, prompt: Prompt) -> Version:
    """Go through the slips, and let the user pick among those that fit just as well."""
    for slip in version.slips:
        number = version.slips.index(slip)
        choices = [version, *mender.alternatives(version, number, _ALTERNATIVES)]
        if len(choices) == 1:
            continue
        say("Any of these would do. Which is what happened?", style="bold")
        others = version.without(number).slips
        for label, choice in enumerate(choices, 1):
            own = next(at for at, each in enumerate(choice.slips) if each not in others)
            say((f"{label}  ", "bold"), mender.suggestions(choice)[own].text, indent=2)
        labels = [str(label) for label in range(1, len(choices) + 1)]
        while (answer := prompt.read("Type its number, or press Enter for the first: ")) not in (*labels, ""):
            if answer is None:
                raise KeyboardInterrupt
        version = choices[int(answer or 1) - 1]
        say()
    return version


def _print(mended: Mended, output: Path | None, *, is_vouched_for: bool) -> None:
    if mended.log is None:
        say("No mend was found. A higher --work searches for longer.")
        say('`referee audit` shows which lines clash. Put one right where it stands, or write "..." for missed play.')
        return
    if not mended.slips:
        say("The log is possible as it stands, so there is nothing to mend. `referee audit` shows any doubts.")
        if output:
            say(f"Wrote {output}, with the same moves.")
        return
    say(f"{counted(len(mended.slips), 'slip')} would make the log possible:", style="bold")
    for slip in mended.slips:
        say(slip.text, indent=2)
    say()
    say("That is the likeliest account, and not a proof. Check it with the players.")
    if output:
        say(f"Wrote {output}: the same moves, without comments, and then the corrections.")
        say("It counts as kept by hand, so it fines nobody but by a confirm or a ruling.")
        return
    say("To write the mended log, add -o and a new file's name. Or add these at the end of the log:")
    for slip in mended.slips:
        common.console().print(text(f"    {slip.correct}", "cyan"), soft_wrap=True)
    if is_vouched_for:
        say(GUESS_COULD_FINE)
