"""The ways in which real programs print their games, and the draft of a book for them."""

import tomllib

import pytest
from support.helpers import EXAMPLES, moves_of, run

import referee
from referee.formats.phrase_players import guess_players
from referee.model.decks import deck_from

GO_FISH = """players = ["Ann", "Ben"]
[phrases]
ask = "{player} wants {for}"
hit = "gets {got}"
"""
LITERATURE = """game = "literature"
players = ["Ann", "Ben", "Cat", "Dan"]
names = { red = "Ann", P3 = "Cat" }
[phrases]
"""
HEARTS = "Ann claims low hearts: Ann 2H 3H 4H, Cat 5H 6H 7H"


@pytest.mark.parametrize(
    ("book", "output", "moves"),
    [
        (
            GO_FISH + 'fish = "Go fish, {player}!"',
            "Ann wants 7 / Go fish, Ann! / Go fish, Ben!",
            "Ann asks Ben for 7: go fish / Ann draws / Ben draws",
        ),
        (
            'unanswered = "miss"\n' + GO_FISH + 'draw = "{player} draws"',
            "Ann wants 7 / Ben wants 8 / gets 1 / Ben wants 9 / Ben draws",
            "Ann asks Ben for 7: go fish / Ben asks Ann for 8: 1 / Ben asks Ann for 9: go fish / Ben draws",
        ),
        (
            GO_FISH + 'ask-miss = "{player} to {target}:\\nany {for}? No"',
            "Ann to Ben: /   any sevens? No / Ben wants 2 / gets 1",
            "Ann asks Ben for 7: go fish / Ben asks Ann for 2: 1",
        ),
        (
            GO_FISH + 'hand = "{player}: {cards}"\nempty = "{player} is out"',
            "Ann: 7 Hearts, King Spades, 10 D / Ben: [('2', 'Clubs'), ('Hearts', 'Ace')] / Ann: [] / Ben is out",
            "Ann holds 7H KS 10D / Ben holds 2C AH / Ann now holds nothing / counts: Ben 0",
        ),
        (GO_FISH + 'draw = "{player} drew suit={suit} rank={rank}"', "Ann drew suit=Hearts rank=Jack", "Ann draws JH"),
        (
            GO_FISH + 'booked = "{player} made: {cards}"',
            "Ann made: / Ann made: 7s / Ann made: 7s / Ben made: KS KH KD KC / Ann made: [2, 7]",
            "Ann books 7 / Ben books K / Ann books 2",
        ),
        (
            GO_FISH + 'booked = "{player}: {got} books"',
            "Ann: 0 books / Ann wants 7 / gets 2 / Ann: 1 books / Ann: 1 books",
            "Ann asks Ben for 7: 2 / Ann books 7",
        ),
        (
            LITERATURE + 'claim-right = "{player} declares {holders}"',
            "Ann declares Ann: 2H, 3H, 4H; P3: 5H 6H 7H",
            HEARTS,
        ),
        (
            LITERATURE + 'claim = "{player} calls {rank}: {holders}"\nwrong = "No! It was {actual}"',
            "Ann calls low hearts: {2H: Ann, 3H: Ann, 4H: Ann, 5H: Cat, 6H: Cat, 7H: Cat} / No! It was Ben 7H",
            f"{HEARTS}; actually Ben 7H",
        ),
        (
            LITERATURE + 'wrong = "team {team} loses {rank}"\npass = "{player} -> {target}"',
            "team red loses low hearts / Ann -> P3",
            "Ann's team claims low hearts: wrong / Ann passes to Cat",
        ),
    ],
    ids=["refill", "silent miss", "two lines", "hands", "suit", "list", "count", "holders", "verdict apart", "team"],
)
def test_meanings(read, book, output, moves):
    assert " / ".join(moves_of(read(book, output))) == moves


@pytest.mark.parametrize(
    ("book", "output", "cause"),
    [
        (
            GO_FISH + 'booked = "{player}: {got}"',
            "Ann: 0 / Ann wants 7 / gets 1 / Ann wants 8 / gets 1 / Ann: 1",
            "of what",
        ),
        (GO_FISH + 'booked = "{player}: {cards}"', "Ann: 7 / Ann: 8", "leaves out Ann's book of sevens"),
        (LITERATURE + 'claim = "{player} calls {rank}"', "Ann calls low hearts / Ann calls low clubs", "claim-right"),
        (GO_FISH + 'todo-1 = "hello"', "hello", '"todo-1" has no meaning yet'),
    ],
)
def test_what_is_not_clear_is_refused(read, book, output, cause):
    with pytest.raises(referee.LogError, match=cause):
        read(book, output)


def test_a_program_that_books_pairs_in_silence_is_pointed_to_the_rule_and_nobody_is_charged(read):
    book = GO_FISH + 'hand = "{player}: {cards}"\n[rules]\nbook_size = 2\ndeal = 3'
    report = referee.audit(read(book, "Ann: 7H 8H 9H / Ann wants 7 / gets 1 / Ann: 8H 9H"))
    assert not any(report.charged.values()) and "With `show_books: automatic` this log is clean." in report.notes
    report = referee.audit(read(book, "Ann: 7H 8H 9H / Ann wants 7 / gets 1 / Ann: 8H 9H / Ann wants 2 / gets 1"))
    assert "With `show_books: automatic` this log is possible, and has 1 finding." in report.notes


def test_the_log_of_the_package_literature_is_clean_with_its_score():
    book = EXAMPLES / "literature.toml"
    report = referee.audit(referee.read(EXAMPLES / "literature-output.txt", phrases=book))
    assert (report.status, list(report.scores.values()), report.winners) == ("clean", [5, 3], ("Player 0", "Player 2"))
    assert len(book.read_text().splitlines()) <= 20


def test_a_draft_has_a_pattern_for_every_line_and_no_meaning(tmp_path):
    output, book = EXAMPLES / "pairs-output.txt", tmp_path / "book.toml"
    assert run("phrases", output, "-o", book).returncode == 0
    draft = tomllib.loads(text := book.read_text())
    assert draft["players"] == ["Jane", "Joe"] and "a guess" in text
    assert draft["phrases"]["todo-5"] == "{player} asks - do you have a {rank}?"
    assert "no meaning yet" in run("audit", output, "--phrases", book).stderr
    assert run("phrases", output, "-o", book).returncode == 2
    meanings = ["start", "ignore", "hand", "ignore", "ask", "hit-book", "miss", "draw-book", "draw"]
    for number, meaning in enumerate(meanings, 1):
        text = text.replace(f"todo-{number} ", f"{meaning}-{number} ")
    book.write_text(
        text.replace("{player} hands over {card}, and {target}", "{target} hands over {card}, and {player}")
    )
    by_hand = referee.read(output, phrases=EXAMPLES / "pairs.toml")
    assert referee.read(output, phrases=book, rules=by_hand.header.rules) == by_hand


def test_a_draft_keeps_odd_text_as_text():
    done = run("phrases", "-", "--players", 'Zoë, O"Neil', input='Zoë says "{hi}" \\ \x1b[31m to O"Neil\n')
    assert "\x1b" not in done.stdout and tomllib.loads(done.stdout)["phrases"]["todo-1"].startswith(
        '{player} says "{any}"'
    )


ECHOES = (
    GO_FISH
    + """miss = "no"
draw = ["{player} draws", "{player} draws {card}"]
hit-book = "gets {got} and books"
lucky = "lucky!"
hand = "{player} holds {cards}"
repeat-ask = "{player} to {target}: any {rank}?"
repeat-hit = ["{player} got {got}", "{player} was given {cards}"]
repeat-miss = "{target} has no {for}"
repeat-draw = ["{player} took {card}", "{player} took {got} more"]
repeat-lucky = "so lucky"
repeat-book = "{player} laid down the {rank}"
note = "{player} is slow"
"""
)


@pytest.mark.parametrize(
    ("moves", "repeat"),
    [
        ("Ann wants 7 / * / gets 1", "Ann to Ben: any sevens?"),
        ("Ann wants 7 / gets 2 / Ann holds 7H 7S 7D / *", "Ann got two sevens / Ann got 2 / Ann to Ben: any 7s?"),
        ("Ann wants 7 / gets 7H 7S / *", "Ann was given 7S, 7H"),
        ("Ann wants 7 / gets 2 and books / *", "Ann laid down the 7s / Ann got 2"),
        ("Ann wants 7 / no / * / Ann draws", "Ben has no 7s"),
        ("Ann wants 7 / no / Ann draws 8H / *", "Ann took 8H / Ann took one more"),
        ("Ann wants 7 / no / Ann draws / lucky! / *", "so lucky"),
        ("Ann wants 7 / no / Ann draws 8H / *", "Ben has no 7s / Ann took 8H"),
    ],
)
@pytest.mark.parametrize("unanswered", ["error", "miss"])
def test_a_repeat_adds_nothing(read, unanswered, moves, repeat):
    book = f'unanswered = "{unanswered}"\n{ECHOES}'
    repeated = read(book, moves.replace("*", repeat))
    assert repeated.events == read(book, moves.replace(" / *", "")).events and not repeated.notes


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Ann took 8H", "none comes before it"),
        ("Ann wants 7 / gets 1 / Ben has no 7", 'repeat "miss", but the move before it, at line 2, is "hit"'),
        ("Ann wants 7 / no / Ann draws / Ben wants 7 / Ben has no 7", 'is "ask"'),
        ("Ann wants 7 / Ann got 1", 'is "ask"'),
        ("Ann wants 7 / no / Ann draws 8H / so lucky", 'repeat "lucky"'),
        ("Ann wants 7 / gets 1 / Ann laid down the 7s", 'repeat "book"'),
        ("Ann wants 7 / Ben to Ann: any 7?", r"line 1, but it does not agree on who moved \(Ben\)"),
        ("Ann wants 7 / Ann to Ann: any 7?", "the target"),
        ("Ann wants 7 / Ann to Ben: any 8?", "the cards"),
        ("Ann wants 7 / gets 1 / Ann got 2", "how many"),
        ("Ann wants 7 / gets 1 / Ann was given 7H 7S", "the cards"),
        ("Ann wants 7 / gets 7H 7S / Ann was given 7H 7D", "the cards"),
        ("Ann wants 7 / gets 7H 7S / Ann was given 7H 7H", "the cards"),
        ("Ann wants 7 / no / Ann draws 8H / Ann took 8S", "the cards"),
        ("Ann wants 7 / gets 2 and books / Ann laid down the 8s", "the cards"),
    ],
)
def test_a_repeat_of_anything_else_is_an_error_at_its_line(read, output, cause):
    with pytest.raises(referee.LogError, match=cause) as caught:
        read(ECHOES, output)
    assert (caught.value.line, caught.value.others) == (output.count(" / ") + 1, ())


def test_a_claim_is_repeated_before_or_after_its_outcome(read):
    book = LITERATURE + 'claim = "{player} calls {rank}"\nright = "yes"\nrepeat-claim = "{player} tries {rank}"\n'
    book += 'repeat-right = "{team} score {rank}"'
    output = "Ann calls low hearts / Ann tries minor hearts / yes / Cat score low hearts"
    assert moves_of(read(book, output)) == ["Ann claims low hearts: right"]
    with pytest.raises(referee.LogError, match=r"line 4: .* the team"):
        read(book, output.replace("Cat", "Ben"))


def test_what_only_a_repeat_says_gets_a_note(read):
    log = read(ECHOES, "Ann wants 7 / gets 1 / Ann was given 7H / Ann wants 8 / no / Ann draws / Ann took 2C")
    assert log.notes == ("Lines 3 and 7: this repeat says more than the move before it, and only the move is kept.",)


def test_a_noted_line_is_listed_and_starts_no_game_names_no_player_and_ends_no_ask(read):
    book = 'unanswered = "miss"\n' + ECHOES.partition("\n")[2] + 'start = "new game"'
    log = read(book, "Server is slow / new game / Ann wants 7 / Ben is slow / gets 1 / Ben wants 2 / no")
    assert moves_of(log) == ["Ann asks Ben for 7: 1", "Ben asks Ann for 2: go fish"]
    assert log.notes == ('Lines 1 and 4: passed over, as the phrase book says of "{player} is slow".',)


@pytest.mark.parametrize(
    ("key", "cause"), [("repeat", "what it repeats"), ("repeat-hand", "only a move"), ("note-skip", "nothing else")]
)
def test_a_key_that_would_lose_a_line_is_refused(read, key, cause):
    with pytest.raises(referee.LogError, match=cause):
        read(GO_FISH + f'{key} = "{{player}}: {{cards}}"', "Ann wants 7 / gets 1")


@pytest.mark.parametrize(
    ("output", "players", "is_sure"),
    [
        (
            "Ann asks Ben for 2H / Ben asks Ann for 9S / Low Hearts claimed / High Spades claimed / High won / Low won",
            "Ann, Ben",
            True,
        ),
        ("Success: alice asked bob for 7 / Failure: bob asked alice for 2", "alice, bob", True),
        (
            "You ask for 7s / Computer gives you 2 cards / Computer asks you for a King / Go Fish!",
            "You, Computer",
            True,
        ),
        ("Player 10 -> Player 2: 7 / Player 2 -> Player 1: 8", "Player 1, Player 2, Player 10", True),
        ("P1 is asking P2 for 7 / P2's turn", "P1, P2", True),
        ("Then Ann Lee asks Will O'Neil for 7 / Will O'Neil draws", "Ann Lee, Will O'Neil", True),
        ("ANN ASKS BEN FOR KINGS / GO FISH / BEN ASKS ANN FOR 2", "ANN, BEN", True),
        ("Uwe fragt Zoë nach 7: Nein / Zoë fragt Uwe nach 2: Nein", "Uwe, Zoë", True),
        ("Ann asks Ben for 7 / Ben asks Cat for 7", "Ann, Ben, Cat", False),
        ("Ann asks Ben for 7 / Ben asks Ann for 7 / You drew 7H", "Ann, Ben, You", False),
        ("Ann asks for 7 / Ben asks for 7 / Ben politely asks for 2", "Ann, Ben, politely", False),
        ("Ann asks Ben for 7 / Invalid request / Ben asks Ann for 2", "Ann, Ben, Invalid", False),
        ("Dealer gives 7 cards / Ann asks Ben for 7 / Ben asks Ann for 2", "Dealer, Ann, Ben", False),
        ("[ASK] P0 -> P1: 2C / [ASK] P1 -> P0: 3C", "P0, P1", True),
        ("Upper Hearts: 2 / Lower Hearts: 3 / Upper gone / Lower gone", "", False),
        ("0 1 7 yes / 1 0 8 no", "", False),
    ],
)
def test_players_are_those_who_play(output, players, is_sure):
    guess = guess_players(output.split(" / "), deck_from("standard"))
    assert (", ".join(guess.players), guess.is_sure) == (players, is_sure)


def test_a_draft_that_is_unsure_of_the_players_asks_for_them(tmp_path):
    output, book = "Ann asks Ben for 7\nBen asks Cat for 7\n", tmp_path / "book.toml"
    done = run("phrases", "-", "-o", book, input=output)
    assert done.returncode == 2 and '--players "Ann, Ben, Cat"' in done.stderr and not book.exists()
    done = run("phrases", "-", "-o", book, "--players", "Ann, Ben, Kat", input=output)
    assert done.returncode == 0 and 'No line has "Kat"' in done.stderr
