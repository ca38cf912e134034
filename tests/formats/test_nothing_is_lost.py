"""Whatever a reader is given, short of a comment, changes what comes out: an event, a note or an error."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.helpers import EXAMPLES, records_of, text_of, workbook_of
from support.other_programs import BSD, TINY, TINY_ACTIONS, kaggle, open_spiel

import referee

TYPED = text_of("Ann asks Ben for 7: no / Ann draws 4H / Ben asks Ann for K: 3 / Ben books K", "go-fish", "Ann, Ben")
LOG = referee.parse(TYPED)
HEADER = [["game", "go-fish"], ["players", "Ann", "Ben"]]
COLUMNS = ["move", "asker", "asked", "card", "answer", "drew", "book", "other", "notes"]
ROWS = [
    ["1", "Ann", "Ben", "7", "no", "4H", "", "", ""],
    ["2", "Ben", "Ann", "K", "3", "", "K", "", "at last"],
    ["3", "", "", "", "", "", "", "Ben skips", ""],
    ["4", "Ann", "Ben", "9", "1", "", "", "", ""],
]


def table(rows, between=",", edge=""):
    return "".join(edge + between.join(row) + edge + "\n" for row in [*HEADER, COLUMNS, *rows])


TEXTS = {
    "typed": TYPED,
    "chat": "".join(f"[8:01 PM] Ann: {line}\n" for line in TYPED.splitlines()),
    "jsonl": referee.dumps(LOG),
    "array": "[\n" + ",\n".join(map(json.dumps, records_of(LOG))) + "\n]",
    "csv": table(ROWS),
    "markdown": table(ROWS, " | ", "|"),
    "open-spiel": open_spiel(TINY, TINY_ACTIONS),
    "kaggle": kaggle(TINY_ACTIONS, [1, -1]),
    "bsd": BSD,
    "phrases": (EXAMPLES / "pairs-output.txt").read_text(),
}
STRAY_LINES = [
    "Ann asks Ben for 2: 1",
    "> 8:02 Ben: Ann asks Ben for 2: 1",
    "5,Ann,Ben,2,1",
    '{"event": "skip", "player": "Ann"}',
    "You have 1 4.",
    "Joe draws 4c",
    "what a game",
    "venue: home",
    "end",
    "...",
    "gap",
    "counts: Ann 7",
    "counts: many",
    "kept: by Grandma",
    "Ann wins",
]
STRAY_CELLS = ["Ann books 2", "what a game", "#REF!", "#N/A", '"', '"sure?', "Joe", "2", "..."]


def outcome(content, **options):
    try:
        log = referee.parse(content, **options)
    except referee.LogError as error:
        return str(error)
    return log.header, log.events, log.notes


@pytest.mark.parametrize("reader", TEXTS)
def test_no_line_is_passed_over(reader):
    lines, options = TEXTS[reader].splitlines(), {"phrases": EXAMPLES / "pairs.toml"} if reader == "phrases" else {}
    for at in range(len(lines) + 1):
        blank, *others = (
            outcome("\n".join([*lines[:at], stray, *lines[at:]]), **options) for stray in ["", *STRAY_LINES]
        )
        assert not isinstance(blank, str)
        assert [(at, stray) for stray, other in zip(STRAY_LINES, others, strict=True) if other == blank] == []


def with_cell(rows, row, column, cell):
    rows = [list(cells) for cells in rows]
    rows[row][column : column + 1] = [cell]
    return rows


@pytest.mark.parametrize("save", [table, lambda rows: workbook_of([*HEADER, COLUMNS, *rows])], ids=["csv", "xlsx"])
def test_no_cell_is_passed_over(save):
    clean = outcome(save(ROWS))
    unheeded = {
        (COLUMNS[column], cell)
        for row, column, cell in product((0, 2), range(len(COLUMNS) + 1), STRAY_CELLS)
        if outcome(save(with_cell(ROWS, row, column, cell))) == clean
    }
    # A move's number may be anything that a spreadsheet makes of one, and a comment anything at all.
    assert {pair for pair in unheeded if pair[0] != "notes"} == {("move", "#REF!"), ("move", "#N/A")}


@settings(max_examples=settings().max_examples * 5)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 0, 8, 8, *range(9)]), st.sampled_from(STRAY_CELLS))),
    st.sampled_from(",;\t"),
)
def test_no_slips_make_a_row_vanish(slips, between):
    rows = ROWS
    for slip in slips[:3]:
        rows = with_cell(rows, *slip)
    try:
        log = referee.parse(table(rows, between))
    except referee.LogError as error:
        assert error.line >= 4
    else:
        assert set(log.lines) == {4, 5, 6, 7}


@pytest.mark.parametrize("line", ["#1 Ann asks Ben for AS: no", "#REF! asks Ben for AS: no"])
def test_a_comment_that_may_be_a_move_gets_a_note(line):
    log = referee.parse(text_of(f"{line} / Ben skips"))
    assert log.notes == ("Line 4: taken for a comment, since it starts with #.",)
    assert referee.parse(text_of(f"# {line[1:]}")).notes == ()
