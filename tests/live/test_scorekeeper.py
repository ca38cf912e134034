"""Entries at a shared screen, without the screen."""

import re

import pytest
from support.helpers import ROOT, run, text_of

import referee
from referee.events import Book, Gap
from referee.formats.typed_writer import sentence
from referee.live.entries import Entries
from referee.live.evening import totals
from referee.live.guide import examples
from referee.live.replies import (
    BookDue,
    BookFirst,
    Command,
    HeldBack,
    Recorded,
    Refused,
    TakenBack,
    Unfinished,
    Waiting,
    WhatHappened,
    WhichMend,
)
from referee.live.scorekeeper import Scorekeeper
from referee.live.titles import completions
from referee.model.presets import PRESETS


@pytest.fixture
def keeper():
    """With an entry held back."""
    keeper = Scorekeeper(referee.Table.create(None, "authors", ["Ann", "Ben", "Cat"], dealer="Cat", public=True))
    assert kinds(keeper.enter("ben as n") + keeper.enter("ann as y")) == [Recorded, HeldBack]
    return keeper


def kinds(results):
    return [result if isinstance(result, Command | Waiting) else type(result) for result in results]


@pytest.mark.parametrize(
    ("entry", "results", "chips"),
    [
        ("Slip!", [Waiting.WITHDRAWN], 0),
        ("undo", [Waiting.WITHDRAWN], 0),
        ("slp", [Waiting.STILL_HELD], 0),
        ("", [Recorded], -2),
        ("cat ks n", [Recorded, Recorded], -2),
        ("zed ks n", [Recorded, Refused], -2),
        ("q", [Recorded, Command.QUIT], -2),
    ],
)
def test_the_next_entry_settles_one_that_is_held_back(keeper, entry, results, chips):
    assert kinds(keeper.enter(entry)) == results and keeper.table.report().chips["Ann"] == chips
    assert bool(keeper.question) == (results == [Waiting.STILL_HELD])


def test_undo_says_what_it_takes_back(keeper):
    keeper.enter("")
    taken_back, recorded = keeper.enter("undo")
    assert taken_back == TakenBack(2, keeper.table.log.events[1]) and recorded.news.chips["Ann"] == 2


def test_the_screen_is_grammatical_for_you_and_me(tmp_path):
    done = run("table", tmp_path / "game.txt", "--game", "go-fish", "--players", "Me, You", input="you 7 n\nhad\n")
    assert "You deal." in done.stdout and "sevens you hand over" in done.stderr


def test_a_comment_settles_nothing_and_a_block_is_refused_whole(keeper):
    assert kinds(keeper.enter("# was that right?") + keeper.enter("# so\ncat ks n")) == [Refused] and keeper.question


# With someone at the keyboard

FOUR_ACES = "b as y / c ah y / d ad y"
KEPT_BACK = "b as y / b ks n / c kh n / a as n"
"""Ann says no to A♠, which she was seen to get: unless Ben's ask for it is missing."""


def attended(game="authors", players="Ann, Ben, Cat, Dan", path=None, **header):
    header = {"dealer": players.split(", ")[-1], "kept": "by-hand"} | header
    table = referee.Table.create(path, game, players, public=True, cite_moves=True, **header)
    return Scorekeeper(table, attended=True)


def typed(keeper, entries):
    """The replies to the last entry."""
    return [keeper.enter(entry.strip()) for entry in entries.split("/")][-1]


def standing(keeper):
    log = keeper.table.log
    return [sentence(entry.event, log.game) for entry in log.entries]


def fined(keeper):
    return [player for player, owed in keeper.table.report().charged.items() if owed]


@pytest.mark.parametrize(("entry", "chips"), [("score", 0), ("report", 0), ("zed ks n", 0), ("cat ks n", -2), ("", -2)])
def test_only_enter_or_a_next_move_lets_a_fine_stand(entry, chips):
    keeper = attended(players="Ann, Ben, Cat", kept="complete")
    typed(keeper, f"ben as n / ann as y / {entry}")
    assert keeper.table.report().chips["Ann"] == chips and isinstance(keeper.question, HeldBack) == (not chips)


def test_to_quit_withdraws_a_held_entry():
    keeper = attended(kept="complete")
    assert typed(keeper, "ben as n / ann as y / quit") == [Waiting.WITHDRAWN, Command.QUIT] and not fined(keeper)


def on_offer(keeper):
    question = keeper.question
    mends = question.mends if isinstance(question, WhichMend) else [*question.wrong, *question.missing]
    return [mend.text for mend in mends]


def choose(keeper, text):
    """Type the number of the mend that has this text."""
    return keeper.enter(str(on_offer(keeper).index(text) + 1))


def status(keeper):
    return keeper.table.report().status


def test_a_doubt_is_asked_about_once_with_the_moves_that_it_rests_on():
    keeper = attended()
    _, question = typed(keeper, KEPT_BACK)
    assert question.doubt.kind == "withheld-card" and [entry.move for entry in question.evidence.values()] == [1, 4]
    assert keeper.enter("") == [] and status(keeper) == "doubtful" and not fined(keeper)
    assert kinds(keeper.enter("c 4d n")) == [Recorded]
    assert kinds(keeper.enter("doubts")) == [WhatHappened]


def test_it_happened_fines_and_a_waiver_leaves_no_offender():
    keeper = attended()
    (recorded,) = typed(keeper, f"{KEPT_BACK} / happened")
    assert fined(keeper) == ["Ann"] and len(recorded.news.settled) == 1 and not recorded.news.cleared
    keeper.enter("waive move 4 for Ann: misheard")
    assert status(keeper) == "clean" and not fined(keeper)
    assert kinds(keeper.enter("strike move 6")) == [Recorded] and fined(keeper) == ["Ann"]


@pytest.mark.parametrize(
    ("mend", "place", "move"),
    [
        ("Move 1 should have A♣, not A♠.", 0, "Ann asks Ben for AC: yes"),
        ("Move 4 should have A♦, not A♠.", 3, "Cat asks Ann for AD: no"),
        ("A move is missing before move 3: Ben asks Ann for A♠, and gets it.", 2, "Ben asks Ann for AS: yes"),
        ("Nobody knows what: write a gap before move 4.", 3, "..."),
    ],
)
def test_a_slip_that_is_chosen_clears_the_doubt_and_undo_asks_again(mend, place, move):
    keeper = attended()
    typed(keeper, KEPT_BACK)
    (corrected,) = choose(keeper, mend)
    assert corrected.news.cleared and status(keeper) == "clean" and standing(keeper)[place] == move
    assert kinds(keeper.enter("undo")) == [TakenBack, Recorded, WhatHappened]


@pytest.mark.parametrize("answer", ["yes", "no", "slip", "99", "confirm"])
def test_an_answer_that_does_not_say_what_happened_changes_nothing(answer):
    keeper = attended()
    typed(keeper, f"{KEPT_BACK} / {answer}")
    assert len(keeper.table.log.events) == 4 and status(keeper) == "doubtful"


def test_undo_takes_back_the_entry_that_raised_a_doubt():
    keeper = attended()
    typed(keeper, f"{KEPT_BACK} / undo")
    assert len(standing(keeper)) == 3 and status(keeper) == "clean"


def test_a_question_tells_of_every_doubt_that_its_answer_would_confirm():
    keeper = attended()
    _, first = typed(keeper, "b as y / c ks n / ann cat as n")
    assert "is to confirm this too: Ann asked" in first.doubt.consequence
    _, of_two_players = typed(attended(), "b as y / b ks n / cat ann as n")
    assert "this too" not in of_two_players.doubt.consequence


def test_a_move_out_of_turn_rests_on_the_one_before():
    _, question = typed(attended("thirty-one"), "swap 2d for js / cat knock")
    assert [entry.move for entry in question.evidence.values()] == [1, 2]


def test_a_count_fines_nobody_and_one_that_differs_finds_the_missing_line():
    keeper = attended()
    typed(keeper, f"{KEPT_BACK} / counts ann 14")
    assert status(keeper) == "doubtful" and not fined(keeper)
    typed(keeper, "undo / counts ann 13 ben 13")
    choose(keeper, "A move is missing before move 3: Ben asks Ann for A♠, and gets it.")
    assert status(keeper) == "clean" and standing(keeper)[-1] == "counts: Ann 13, Ben 13"


def test_a_missing_line_names_no_card_that_is_only_a_guess():
    keeper = attended()
    _, question = typed(keeper, "b as n / cat ann kh y")
    choose(keeper, question.missing[0].text)
    assert keeper.table.log.entries[1].event.wanted == "?" and status(keeper) == "clean"


@pytest.mark.parametrize(
    ("kept", "held", "question"), [("by-hand", "c as y", WhichMend), ("complete", "a as n", HeldBack)]
)
def test_an_earlier_move_is_corrected_without_losing_the_entry_that_exposed_it(kept, held, question):
    keeper = attended(kept=kept)
    assert kinds(typed(keeper, f"b as y / b ks n / {held}")) == [question]
    assert kinds(keeper.enter("correct move 9: Ann asks Ben for AC: yes")) == [Refused, Waiting.STILL_HELD]
    assert kinds(keeper.enter("correct move 1: Ann asks Ben for AC: yes")) == [Recorded, Recorded]
    assert len(standing(keeper)) == 3 and "for AS" in standing(keeper)[-1] and status(keeper) == "clean"


def test_two_corrections_that_are_possible_only_together():
    keeper = attended()
    assert kinds(typed(keeper, "b as y / c ah y / correct move 1: Ann asks Ben for AH: yes")) == [WhichMend]
    keeper.enter("correct move 2: Ann asks Cat for AS: yes")
    assert standing(keeper) == ["Ann asks Ben for AH: yes", "Ann asks Cat for AS: yes"]
    assert kinds(keeper.enter("undo")) == [TakenBack, TakenBack, Recorded] and keeper.table.to_undo() == 2
    assert standing(keeper) == ["Ann asks Ben for AS: yes", "Ann asks Cat for AH: yes"]


@pytest.mark.parametrize("entries", ["b as y / b ks n / a as n", "b as y / b as y"], ids=["doubt", "clash"])
def test_what_is_offered_is_the_same_whatever_the_private_cards(entries):
    def offered(hand):
        keeper = attended(players="Ann, Ben, Cat", deck={"ranks": ["A", "K", "Q"]})
        keeper.table.record(f"Cat holds {hand}")
        typed(keeper, entries)
        return on_offer(keeper)

    assert offered("AH AD QS QH") == offered("KD KC QD QC") != []


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        ("gap", ["...", "Ben asks Cat for AS: yes"]),
        ("", []),
        ("undo", []),
        ("c kd y", ["Ben asks Cat for KD: yes"]),
        ("99 / zed / ", []),
    ],
)
def test_there_is_always_a_way_out_of_a_clash(answer, ending):
    keeper = attended()
    assert kinds(typed(keeper, "b as y / b ks n / c as y")) == [WhichMend]
    typed(keeper, answer)
    assert standing(keeper)[2:] == ending and keeper.question is None


def test_every_mend_that_is_offered_can_be_applied():
    entries = "b as y / b ks n / c as y"
    (question,) = typed(attended(), entries)
    assert len(question.mends) > 2
    for number in range(1, len(question.mends) + 1):
        said = typed(keeper := attended(), f"{entries} / {number}")
        assert Refused not in kinds(said) and standing(keeper)[-1].startswith("Ben asks") and not fined(keeper)


def test_a_missing_book_may_be_of_a_rank_that_is_not_offered():
    keeper = attended()
    typed(keeper, "counts dan 9 / book 5")
    assert standing(keeper) == ["Dan books 5", "counts: Dan 9"]


def test_a_gap_is_not_offered_where_it_would_not_help(no_suggestions):
    keeper = attended()
    said = typed(keeper, "ann book a / counts ann 50")
    assert "gap" not in str([mend.text for reply in said for mend in getattr(reply, "mends", ())])
    assert standing(keeper) == ["Ann books A"]


def test_a_clash_with_a_private_card_gives_nothing_away():
    keeper = attended(players="Ann, Ben, Cat", deck={"ranks": ["A", "K", "Q"]})
    keeper.table.record("Ben holds AH KS KH QD")
    (question,) = keeper.enter("b as y")
    assert question.clash.conflict is None and [mend.events[0] for mend in question.mends] == [Gap()]


@pytest.mark.parametrize("kept", ["complete", "by-hand"])
@pytest.mark.parametrize(
    "entries", [" / b ks n", "y / b ks n", "book a / b ks n", "b ks n / book a", "b ks n / score / y", "n / b ks n / y"]
)
def test_a_certain_book_is_offered_and_the_order_of_typing_fines_nobody(kept, entries):
    keeper = attended(kept=kept)
    assert typed(keeper, FOUR_ACES)[-1] == BookDue(Book("Ann", "A"))
    typed(keeper, entries)
    assert standing(keeper)[3:] == ["Ann books A", "Ann asks Ben for KS: no"] and not fined(keeper)


@pytest.mark.parametrize(("answers", "offenders"), [("y", []), ("n / ", ["Ann"])])
def test_a_book_that_is_typed_late_may_go_before_the_ask(answers, offenders):
    keeper = attended(kept="complete")
    assert typed(keeper, "b as y / c ks n / book a") == [BookFirst(Book("Ann", "A"), 2)]
    typed(keeper, answers)
    assert fined(keeper) == offenders and keeper.table.report().books["Ann"] == ("A",)


def test_a_book_that_is_declined_is_not_offered_again():
    keeper = attended("go-fish-parlett", rules={"ask_held": False})
    assert kinds(typed(keeper, FOUR_ACES)) == [Recorded, BookDue]
    assert kinds(typed(keeper, "n / b ks y")) == [Recorded]


@pytest.mark.parametrize(
    ("entries", "move"),
    [
        ("ann k 1", "Maya asks Ann for K: 1"),
        ("maya k 1", "Ann asks Maya for K: 1"),
        ("m a k 1", "Maya asks Ann for K: 1"),
        ("m a 1", "Ann asks Maya for A: 1"),
        ("sam k 1 / ", "Maya asks Sam for K: 1"),
        ("sam k 1 / zed / a", "Ann asks Sam for K: 1"),
    ],
)
def test_whose_turn_it_is_after_a_miss_is_settled_or_asked(entries, move):
    keeper = attended("go-fish", "Ann, Maya, Sam")
    typed(keeper, f"maya 7 n / {entries}")
    assert standing(keeper)[1:] == [move]


@pytest.mark.parametrize("entry", ["ann as n", "Ben asks Ben for AS: no"])
def test_asking_oneself_is_refused(entry):
    (refused,) = attended().enter(entry)
    assert "The turn is with Ann" in refused.error.cause


@pytest.mark.parametrize(
    ("header", "entry", "move"),
    [
        ({"deck": "literary"}, "b huck y", "Ann asks Ben for Huckleberry Finn: yes"),
        ({"deck": "literary"}, "Ann asks Ben for scar: no", "Ann asks Ben for The Scarlet Letter: no"),
        ({"deck": "literary"}, "b lit wo n", "Ann asks Ben for Little Women: no"),
        ({"deck": "literary"}, "b berry n", "Ann asks Ben for Huckleberry Finn: no"),
        ({"deck": "literary"}, "ann book twa", "Ann books Twain"),
        ({"deck": "literary"}, "b some dick n", "Ann asks Ben for some Dickens card: no"),
        ({"game": "happy-families"}, "b mas chip y", "Ann asks Ben for Master Chip: yes"),
        ({"game": "literature"}, "claim low h right", "Dan claims low hearts: right"),
        ({"dealer": "Ben"}, "c a kh y", "Cat asks Ann for KH: yes"),
        ({}, "counts b 13", "counts: Ben 13"),
        ({}, "counts: a 13, dan 13", "counts: Ann 13, Dan 13"),
        ({}, "count 13 13 13 13", "counts: Ann 13, Ben 13, Cat 13, Dan 13"),
        ({}, "...", "..."),
        ({"players": "Gapper, Ben, Cat"}, "gap", "..."),
        ({}, "ben ? n", "Ann asks Ben for ?: no"),
        ({"game": "schwimmen"}, "c loses", "Cat loses"),
        ({"game": "schwimmen"}, "b c lose 2", "Ben and Cat lose 2"),
        ({"kept": "score"}, "a wins", "Ann wins"),
        ({"kept": "score"}, "book k / c", "Cat books K"),
    ],
)
def test_terse_entries(header, entry, move):
    typed(keeper := attended(**header), entry)
    assert standing(keeper) == [move]


def test_a_part_of_two_titles_is_refused_and_a_file_takes_no_part():
    keeper = attended(deck="literary")
    assert "Little Women or Little Men" in keeper.enter("b little n")[0].error.cause
    with pytest.raises(referee.LogError, match="no card"):
        keeper.table.record("Ann asks Ben for huck: no")


@pytest.mark.parametrize(
    ("text", "found"),
    [("ben fi", [("Huckleberry Finn", 2)]), ("ben little w", [("Little Women", 8)]), ("be", [("Ben", 2)]), ("zz", [])],
)
def test_completion_starts_from_any_word(text, found):
    assert list(completions(text, ["Ben", "Huckleberry Finn", "Little Women", "Little Men"])) == found


@pytest.mark.parametrize("kept", ["by-hand", "score"])
@pytest.mark.parametrize("game", PRESETS)
def test_every_example_of_help_is_an_entry_of_that_game(game, kept):
    log = attended(game, kept=kept).table.log
    reader = Entries(log.game)
    entries = [entry for entry, _ in examples(log.game) if not entry.startswith("had")]
    assert entries and all(reader.event(entry, log, ["Ann"]) for entry in entries)


@pytest.mark.parametrize(
    ("game", "entry", "example"),
    [("thirty-one", "had", "swap"), ("donkey", "ann sginal", "ann signal"), ("go-fish", "ben", "ben 8 2")],
)
def test_an_error_speaks_of_this_games_moves(game, entry, example):
    cause = attended(game).enter(entry)[0].error.cause
    assert f'"{example}' in cause and "asks" not in cause


def test_a_rematch_moves_the_deal_on_carries_the_chips_and_overwrites_nothing(tmp_path):
    (tmp_path / "night-12-2.txt").write_text("mine")
    keeper = attended(path=tmp_path / "night-12.txt", kept="score", rules={"bonus": 0})
    assert kinds(typed(keeper, "ann book a / rematch")) == [Unfinished] and keeper.enter("") == []
    typed(keeper, "rematch / y / ben book k / ben wins / rematch")
    keeper.table.close()
    with referee.Table.open(tmp_path / "night-12-4.txt") as third:
        assert (third.log.dealer, third.log.header.kept, third.log.header.rules) == ("Ben", "score", {"bonus": 0})
        assert totals(third) == {"Ann": 2, "Ben": 2, "Cat": -2, "Dan": -2}
    assert (tmp_path / "night-12-2.txt").read_text() == "mine"


# From a pipe


@pytest.mark.parametrize(
    ("game", "entries", "code", "moves"),
    [
        ("authors", f"{FOUR_ACES} / b ks n / score", 0, 4),
        ("authors", "ann as n", 0, 1),
        ("authors", "b as y / c as y / 1", 2, 1),
        ("go-fish", "b 7 n / c k 1 / b", 2, 1),
    ],
)
def test_a_pipe_is_asked_nothing_new(tmp_path, game, entries, code, moves):
    path = tmp_path / "game.txt"
    done = run("table", path, "--game", game, "--players", "Ann, Ben, Cat, Dan", input=entries.replace(" / ", "\n"))
    log = referee.read(path)
    assert (done.returncode, len(log.events), log.header.kept, log.header.date) == (code, moves, "by-hand", None)


@pytest.mark.parametrize(
    ("game", "shown"),
    [("schwimmen", r"Lives left.*\nAnn +3 .*\nBen +2 .*\nCat +out"), ("pig", r"Ben +P .*\nCat +PIG, out")],
)
def test_the_score_has_lives_or_letters_and_who_is_out(tmp_path, game, shown):
    entries = f"b loses\nc loses {4 if game == 'schwimmen' else 3}\n"
    done = run(
        "table", tmp_path / "g.txt", "--game", game, "--kept", "score", "--players", "Ann, Ben, Cat", input=entries
    )
    assert re.search(shown, done.stdout) and "Cat is out." in done.stdout


def test_a_suggestion_repeats_no_private_card(tmp_path):
    moves = "Ann asks Ben for AS: no / Cat holds AS KS KH QD / counts: Ann 3, Ben 5"
    (path := tmp_path / "game.txt").write_text(text_of(moves, players="Ann, Ben, Cat", deck="ranks A K Q"))
    shown = run("table", path, input="report\n").stdout
    assert "correct move" in shown and "KS KH" not in shown and "K♥" not in shown


def test_a_pipe_is_told_of_a_doubt_by_its_move_and_fines_only_on_a_confirm(tmp_path):
    path = tmp_path / "game.txt"
    shown = run("table", path, "--players", "Ann, Ben, Cat", input="ben as n\nann as y\nreport\n").stdout
    assert '"confirm move 1"' in shown and "Chips: " not in shown and not re.search(r"[Ll]ines? \d", shown)
    assert "Chips: Ann -2" in run("table", path, input="confirm move 1\n").stdout


def test_an_older_table_opens_whole_and_confirm_all_restores_its_fine(tmp_path):
    stored = (ROOT / "tests/released/0.2.0/kept-at-a-prompt.txt").read_text()
    (path := tmp_path / "game.txt").write_text(stored + "Cat asks Ann for AS: no\n")
    done = run("table", path, input="confirm all\n")
    opening, _, after = done.stdout.partition("confirm all\nMove 7")
    assert "Resumed after move 6" in opening and "Still in doubt, and so not charged: move 6" in opening
    assert "Chips: Ann -2" in after and path.read_text().startswith(stored)
