"""Score sheets and workbooks as people keep them."""

import io
import re
import zipfile

import pytest
from support.helpers import error_of, moves_of, workbook_of

import referee
from referee import limits

AUTHORS = 'game,authors\nplayers,"Ann, Ben, Cat"\n'
GO_FISH = 'game,go-fish\nplayers,"Ann, Ben"\ndealer,Ben\nasker,asked,card,answer,drew,book\n'
TOP = [["game", "authors"], ["players", "Ann, Ben, Cat"], ["asker", "asked", "card", "answer"]]


@pytest.mark.parametrize(
    "rows",
    [
        'Ann,Ben,AS,no,"sure?\nBen,Cat,KS,no,\n',
        'Ann,Ben,AS,no,"\nBen,Cat,KS,no,"\n',
        '",Ben,AS,no,\n",Cat,KS,no,\n',
        'Ann,Ben,AS,no,"sure?\nBen books K,,,,\n',
        'Ann,Ben,AS,no,"sure?\nend\n',
    ],
)
def test_a_quote_that_takes_in_a_row_is_an_error(rows):
    error = error_of(AUTHORS + "asker,asked,card,answer,notes\n" + rows)
    assert error.line == 4 and "a quote opens in this row" in error.cause


def test_a_comment_may_have_several_lines():
    log = referee.parse(AUTHORS + 'asker,asked,card,answer,notes\nAnn,Ben,AS,no,"slow,\nvery"\nBen,Cat,KS,no,\n')
    assert log.lines == (4, 6) and log.notes[0].startswith("Line 4: a quote carries a cell")


@pytest.mark.parametrize("number", ["#REF!", "#N/A", "#¡REF!", "#NAME?", "####", "#2", "# 2"])
def test_a_broken_move_number_does_not_make_a_comment(number):
    log = referee.parse(AUTHORS + f"move,asker,asked,card,answer\n{number},Ann,Ben,AS,no\n")
    assert moves_of(log) == ["Ann asks Ben for AS: no"]


def test_comments_in_a_sheet():
    log = referee.parse(AUTHORS + "asker,asked,card,answer\n# tea,,,\n#Ann,Ben,AS,no\n#N/A,,,\nBen,Ann,KS,no\n")
    assert moves_of(log) == ["Ben asks Ann for KS: no"]
    assert log.notes == ("Lines 5 and 6: taken for a comment, since it starts with #.",)


def test_a_sentence_under_the_move_numbers_is_read():
    log = referee.parse(AUTHORS + "turn,asker,asked,card,answer\n1,Ann,Ben,AS,no\nBen asks Cat for KS: no,,,,\n")
    assert moves_of(log) == ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no"]


@pytest.mark.parametrize("row", ["Ann holds AS KS", "Ann,Ben,AS,no"])
def test_a_move_above_the_columns_is_no_title(row):
    error = error_of(AUTHORS + f"{row}\nasker,asked,card,answer\n")
    assert error.line == 3 and "above the names of the columns" in error.cause


@pytest.mark.parametrize(
    ("row", "then"),
    [
        ("no,9,yes", ["Ann draws 9", "Ann books 9"]),
        ("no,9H,yes", ["Ann draws 9H", "Ann books 9"]),
        ("3,,yes", ["Ann books 7"]),
        ("3,yes,7", ["Ann books 7", "Ann draws"]),
        ("no,yes,K", ["Ann draws", "Ann books K"]),
        ("no,7,", ["Ann draws 7 and shows it"]),
        ("no,7H,yes", ["Ann draws 7H and shows it", "Ann books 7"]),
        ("no,no,no", []),
    ],
)
def test_what_was_drawn_and_booked(row, then):
    assert moves_of(referee.parse(f"{GO_FISH}Ann,Ben,7,{row}"))[1:] == then


@pytest.mark.parametrize("row", ["no,yes,yes", "no,,yes", "3,9,yes"])
def test_a_book_of_no_clear_rank_is_an_error(row):
    assert "which rank was booked" in error_of(f"{GO_FISH}Ann,Ben,7,{row}").cause


def test_a_lucky_card_is_not_fined():
    report = referee.audit(referee.parse(GO_FISH + "Ann,Ben,7,no,7\nAnn,Ben,9,no,yes\n"))
    assert report.status == "clean" and "taken as shown" in report.notes[0]


def test_the_rows_of_a_game_must_be_together():
    error = error_of(AUTHORS + "game id,asker,asked,card,answer\n1,Ann,Ben,AS,no\n2,Ann,Ben,AS,no\n1,Ben,Ann,KS,no")
    assert error.line == 6 and "not together" in error.cause


@pytest.mark.parametrize("row", [["=A3", "=B3", "=C3", "=D3"], ["Ann", "Ben", "AS", '=IF(1,"no")'], ["=A3"]])
def test_a_formula_without_a_saved_value_is_an_error(row):
    error = error_of(workbook_of([*TOP, row]))
    assert error.line == 4 and "no saved value" in error.cause


def test_a_formula_gives_its_saved_value():
    plain = zipfile.ZipFile(io.BytesIO(workbook_of([*TOP, ["Ann", "Ben", "AS", "=X1"], ["=X2"]])))
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name in plain.namelist():
            content = plain.read(name).decode()
            for formula, value in (("X1", "yes"), ("X2", "")):
                content = re.sub(f"><f>{formula}</f>.*?</c>", f' t="str"><f>{formula}</f><v>{value}</v></c>', content)
            archive.writestr(name, content)
    assert moves_of(referee.parse(saved.getvalue())) == ["Ann asks Ben for AS: yes"]


def test_a_cell_far_to_the_right_is_not_dropped():
    for gap, cause in ((70, "more cells than there are columns"), (limits.COLUMNS, "limit of 256 columns")):
        assert cause in error_of(workbook_of([*TOP, ["Ann", "Ben", "AS", "no", *[None] * gap, "Ben books K"]])).cause


def test_a_cell_too_long_for_a_workbook_is_not_written(tmp_path):
    fits, too_long = (
        referee.Log(referee.Header("authors", ("Ann", "Ben"), title="x" * (limits.CELL_LENGTH + more)), [])
        for more in (0, 1)
    )
    referee.write(fits, tmp_path / "game.xlsx")
    with pytest.raises(referee.LogError, match="limit of 32,767 characters"):
        referee.write(too_long, tmp_path / "game.xlsx")
    assert referee.read(tmp_path / "game.xlsx") == fits
