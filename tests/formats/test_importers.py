"""Other programs' output."""

import pytest
from support.helpers import EXAMPLES, error_of, offences
from support.other_programs import BSD, TINY, TINY_ACTIONS, kaggle, open_spiel

import referee
from referee.events import Ask, Book, Deal, Draw, End, Hand, Skip

PAIRS = (EXAMPLES / "pairs-output.txt").read_text().replace("9c9s", "9c8s")


def audit(text, **options):
    return referee.audit(referee.parse(text, **options))


def test_open_spiel_passes_the_turn_when_there_is_nobody_to_ask():
    log = referee.parse(open_spiel(TINY, TINY_ACTIONS))
    report = referee.audit(log)
    assert (report.status, report.winners, report.notes) == ("clean", ("Player 0",), ())
    assert Skip("Player 0") in log.events and log.lines[2] == 14


def test_open_spiel_deals_four_more_cards_for_a_book_in_the_deal():
    log = referee.parse(open_spiel("initial_cards=5", "0 0 0 0 1 2 3 4 5  6 7 8 9 10"))
    assert log.header.hand_sizes == (9, 5) and log.events[2] == Book("Player 0", "A")
    assert referee.audit(log).status == "clean"


def test_open_spiels_first_out_is_by_a_book_only():
    parameters = "ranks=3,suits=3,initial_cards=1,end_on_first_out=True,most_books_wins=False"
    emptied_by_an_ask = audit(open_spiel(parameters, "0 0 3"))
    assert (emptied_by_an_ask.status, emptied_by_an_ask.finished) == ("clean", False)
    assert audit(open_spiel(parameters, "0 0 3 0 0")).winners == ("Player 1",)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (open_spiel(TINY, "0 0 1 0 0 1 9"), 14, "no action"),
        (open_spiel(TINY, TINY_ACTIONS + " 1"), 20, "game is over"),
        (open_spiel("rank=3", ""), 6, 'Did you mean "ranks"'),
        (open_spiel("", "").replace("go_fish", "chess"), 6, "only go_fish"),
    ],
)
def test_open_spiel_errors(text, line, cause):
    with pytest.raises(referee.LogError, match=cause) as caught:
        referee.parse(text)
    assert caught.value.line == line


def test_a_kaggle_replay_is_checked_against_its_own_result():
    report = audit(kaggle(TINY_ACTIONS, [1, -1], (2, 0)))
    assert (report.id, report.status, report.winners, len(report.notes)) == ("k1", "clean", ("Player 0",), 1)
    assert "announces 1 book for Player 0" in audit(kaggle(TINY_ACTIONS, [1, -1], (1, 0))).notes[-1]


def test_rewards_before_the_end_of_a_kaggle_game_are_a_forfeit():
    assert audit(kaggle("0 0 1 0 0 1 2", [None, 1])).winners == ("Player 1",)


@pytest.mark.parametrize(
    ("rewards", "statuses", "info", "winners", "note"),
    [
        ([1, -1], ["DONE"] * 2, {"actionSubmitted": 99}, ("Player 0",), 'Player 1 chose the illegal action "99"'),
        ([0, None], ["DONE", "INVALID"], {}, ("Player 0",), "Player 1 chose an illegal action"),
        ([None, None], ["ERROR", "TIMEOUT"], {}, (), "Player 1 ran out of time"),
        ([None, None], ["ERROR", "ERROR"], {}, (), "An agent failed with an error"),
    ],
)
def test_why_kaggle_stopped_a_game(rewards, statuses, info, winners, note):
    report = audit(kaggle("0 0 1 0 0 1 2", rewards, statuses=statuses, info=info))
    assert (report.finished, report.winners) == (True, winners)
    assert report.notes[1:] == (f"{note}, and Kaggle stopped the game.",)


@pytest.mark.parametrize(("rewards", "winners"), [([-1, -1], None), ([0, 0], ("Player 0", "Player 1"))])
def test_equal_rewards_are_a_tie_only_if_nobody_lost(rewards, winners):
    log = referee.parse(kaggle(TINY_ACTIONS, rewards, (2, 0)))
    assert log.events[-1].winners == winners and ("Kaggle's rewards name no winner." in log.notes) == (not winners)


def test_a_bsd_transcript():
    report = audit(BSD)
    assert (report.status, report.winners) == ("clean", ("You",))
    assert report.books == {"You": ("2", "5", "9"), "Computer": ("Q",)}
    assert not any("announces" in note for note in report.notes)


def test_a_bsd_transcript_from_a_word_processor_or_a_coloured_terminal():
    assert referee.parse(BSD.replace("'", "’").replace("You drew", "\x1b[32mYou drew\x1b[0m")) == referee.parse(BSD)


@pytest.mark.parametrize("typed", ["quit", "^C", "9^C", "", "quit\n$ exit", "^C\n$ exit", "\x1b[?2004h$ exit\nexit"])
def test_a_bsd_game_that_was_left(typed):
    played = BSD[: BSD.index("You ask me for: 9")]
    script = f"Script started on 2026-01-01\n{played}You ask me for: {typed}\n\nScript done on 2026-01-01\n"
    log = referee.parse(script.replace("\n", "\r\n").encode())
    assert log.events == (*referee.parse(played).events, End())
    assert referee.audit(log).status == "clean"


def test_a_typo_that_was_corrected_at_bsds_prompt():
    assert referee.parse(BSD.replace("for: 9", "for: 4x\b \b\b \b9").encode()) == referee.parse(BSD)


@pytest.mark.parametrize(("rank", "status"), [("2", "clean"), ("K", "infractions")])
def test_bsd_allows_an_ask_for_a_rank_that_one_has_booked(rank, status):
    assert audit(BSD.replace("You ask me for: 9", f"You ask me for: {rank}", 1)).status == status


def test_a_lie_in_a_bsd_transcript_is_cited_by_its_line():
    lie = BSD.replace("I ask you for: 4.\nYou say", "I ask you for: 9.\nYou say", 1)
    line = lie.splitlines().index("I ask you for: 9.") + 1
    assert (line, "You", "withheld-card") in [
        (found.line, found.player, found.kind) for found in audit(lie).infractions
    ]


def test_a_line_that_bsd_does_not_print_is_an_error():
    with pytest.raises(referee.LogError, match="line 13: go-fish does not print"):
        referee.parse(BSD.replace('I say "GO FISH!"', "I say no", 1))


def read_pairs(text):
    return referee.parse(text, phrases=EXAMPLES / "pairs.toml")


def test_a_phrase_book_cites_the_programs_own_lines():
    log = read_pairs(PAIRS)
    assert list(zip(log.lines, log.events, strict=True))[1:8] == [
        (4, Deal("Joe", ("3H", "9C", "8S", "5D", "KD"))),
        (6, Ask("Jane", "Joe", "3", ("3H",))),
        (7, Book("Jane", "3")),
        (8, Ask("Jane", "Joe", "Q", 0)),
        (10, Draw("Jane", "7C")),
        (10, Book("Jane", "7")),
        (11, Hand("Jane", ("QH", "10S", "AS"))),
    ]
    assert referee.audit(log).status == "clean"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("Joe draws 2c", "Joe draws 7c", 14), ("Jane draws 7c", "Jane draws 6c", 10)],
    ids=["drawn twice", "not held"],
)
def test_a_program_with_a_bug_has_an_impossible_log(old, new, line):
    assert referee.audit(read_pairs(PAIRS.replace(old, new))).impossible_at == line


def test_lines_that_match_nothing_are_reported():
    with pytest.raises(referee.LogError) as caught:
        read_pairs(PAIRS.replace("Shuffling...", "Dealing...").replace("Jane says go fish", "Jane says no"))
    assert [fault.line for fault in (caught.value, *caught.value.others)][:2] == [2, 13]


def test_a_line_too_long_for_a_phrase_names_the_limit():
    error = error_of(PAIRS.replace("0 - 0", "0" * 1000), phrases=EXAMPLES / "pairs.toml")
    assert error.line == 5 and "limit of 1,000 characters" in error.cause


def test_a_program_that_speaks_to_its_user(tmp_path):
    (tmp_path / "book.toml").write_text("""
        players = ["Ann", "Bot"]
        unmatched = "note"
        names = {I = "Bot", You = "Ann", Your = "Ann", My = "Bot"}
        cards = {11 = "J"}
        [phrases]
        turn = "-- {player} turn, round {number} --"
        hand = {text = "Cards: {cards}", player = "Ann"}
        ask = "Got any {for}s?"
        hit = "Here, take {got}."
        miss-draw = "Go fish!"
        lucky = "Fished the wish!"
    """)
    output = """Hello!
        -- Your turn, round 1 --
        Cards: [2, 2, 5, 11, 9, 9, 4]
        Got any 11s?
        Here, take 2.
        Got any 5s?
        Go fish!
        Fished the wish!
        Got any 4s?
        Go fish!
        -- My turn, round 1 --
        Got any 2s?
        Go fish!
    """
    report = audit(output, phrases=tmp_path / "book.toml")
    assert offences(report) == [(7, "Ann", "withheld-card")] and report.infractions[0].line == 12
    assert report.notes[0] == "Line 1: matched no phrase, and ignored."


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        ('[phrases]\nask = "{player} asks"', "needs {for}"),
        ('[phrases]\nasks = "{for}?"', 'Did you mean "ask"'),
        ('[phrases]\nask = "{plyer} {for}"', 'Did you mean "player"'),
        ("[phrases\n", "not TOML"),
        ("[phrases]\nask = “{for}?”", "typographic quotes"),
        ('unmatched = "skip"\n[phrases]', "choose from error or note"),
        ('rules = {give = "two"}\n[phrases]', "It is all or one"),
    ],
)
def test_a_faulty_phrase_book_is_named(book, cause, tmp_path):
    (tmp_path / "book.toml").write_text(book)
    with pytest.raises(referee.LogError, match=r"book\.toml") as caught:
        referee.parse(PAIRS, phrases=tmp_path / "book.toml")
    assert cause in caught.value.cause
