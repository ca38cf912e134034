"""Lines that a phrase book could misread, so that an honest player would be fined; and the guesses of a draft."""

import re
import tomllib

import pytest
from support.helpers import moves_of

import referee
from referee.formats.phrase_draft import draft_phrases

TWO = 'players = ["Ann", "Ben"]\n'
ASKS = '[phrases]\nask = "{player} wants {for}"\n'
PAIRS = TWO + "rules = { book_size = 2 }\n"
TEAMS = 'game = "literature"\nplayers = ["Ann", "Ben", "Cat", "Dan"]\n[phrases]\nclaim = "{player} calls {rank}"\n'
MISSED = "Ann asks Ben for 7: go fish"


@pytest.mark.parametrize(
    ("book", "output", "moves"),
    [
        (TWO + ASKS + 'ask-miss-draw = "{player} fails on {rank}"', "Ann fails on 7", f"{MISSED} / Ann draws"),
        (
            TWO + ASKS + 'ask-miss-draw = "{player} fails on {rank}, draws {card}"',
            "Ann fails on 7, draws 2C",
            f"{MISSED} / Ann draws 2C",
        ),
        (TWO + ASKS + 'fish = "no {rank}, so {card}"', "Ann wants 7 / no 7, so 2C", f"{MISSED} / Ann draws 2C"),
        (
            PAIRS + ASKS + 'miss-draw-book = "draws {card}, pairs {cards}"',
            "Ann wants 7 / draws 2C, pairs 2C 2D",
            f"{MISSED} / Ann draws 2C / Ann books 2: 2C 2D",
        ),
        (
            PAIRS + ASKS + 'hit-book = "pairs {cards} with {card}"',
            "Ann wants 7 / pairs 7H 7D with 7D",
            "Ann asks Ben for 7: 7D / Ann books 7: 7H 7D",
        ),
        (
            TWO + ASKS + 'miss-draw-count = "draws, and has {got}"',
            "Ann wants 7 / draws, and has 8",
            f"{MISSED} / Ann draws / counts: Ann 8",
        ),
        (TWO + ASKS + 'hit = "gets [{cards}]"', "Ann wants 7 / gets []", "Ann asks Ben for 7: nothing"),
        (TWO + ASKS + 'hit = "gets {cards}"', "Ann wants K / gets 2 King", "Ann asks Ben for K: 2"),
        (TWO + ASKS + 'hit = "gets {card}"', "Ann wants 7 / gets 7H / gets 7D", "Ann asks Ben for 7: 7H 7D"),
        (
            TWO + 'cards = { 1 = "A" }\n' + ASKS + 'hit = "gets {got}"',
            "Ann wants 1 / gets 1 card",
            "Ann asks Ben for A: 1",
        ),
        (TWO + ASKS + 'book = "{player} books {for}"', "Ann books 9", "Ann books 9"),
        (
            TWO + '[phrases]\nask-miss = "{player} wants {for} {any}"',
            "Ann wants Two now",
            "Ann asks Ben for 2: go fish",
        ),
        (
            'players = ["Ann Lee", "Ben"]\n' + ASKS + 'hit = "{target} gives {player} {got} cards"',
            "Ann Lee wants 7 / Ben gives Ann Lee 2 cards",
            "Ann Lee asks Ben for 7: 2",
        ),
        (
            f'unanswered = "miss"\n{TWO}{ASKS}' + 'repeat-ask = "{player} wants {for}"\nhit = "gets {got}"',
            "Ann wants 7 / Ann wants 7 / Ben wants 8 / Ben wants 8 / gets 1",
            f"{MISSED} / Ben asks Ann for 8: 1",
        ),
        (
            TWO + 'rules = { book_size = 2, show_books = "automatic" }\n' + ASKS + 'hit = "gets {got}"\n'
            'booked = "{player}: {got} pairs"',
            "Ann: 1 pairs / Ann wants 7 / gets 1 / Ann: 2 pairs",
            "Ann asks Ben for 7: 1 / Ann books 7",
        ),
        (
            TEAMS + 'wrong = "the set goes to {team}"',
            "Ann calls LOW_HEARTS / the set goes to Ben",
            "Ann claims low hearts: wrong",
        ),
    ],
)
def test_each_field_is_read_once_and_by_the_meaning_that_it_is_for(read, book, output, moves):
    log = read(book, output)
    assert (" / ".join(moves_of(log)), log.notes) == (moves, ())


@pytest.mark.parametrize(
    ("book", "output", "cause"),
    [
        (TWO + ASKS + 'hit = "gets {got} of {rank}"', "Ann wants 7 / gets 2 of K", "for something else"),
        (TWO + ASKS + 'hit = "gets {got}: {cards}"', "Ann wants 7 / gets 2: 7H", "counts 2 cards, and names 1"),
        (TWO + ASKS + 'fish = "{player} says go fish"', "Ann wants 7 / Ben says go fish", "from Ann to Ben"),
        (TWO + ASKS + 'skip = "{target} skips"', "Ann wants 7 / Ben skips", "is its {player}"),
        (TWO + ASKS + 'miss-lucky = "got {card}!"', "Ann wants 7 / got 8H!", "not what was asked for"),
        (TWO + ASKS + 'fish = "no {rank}"', "Ann wants 7 / no 7 / Ben wants 8 / no 8", "call that {for}"),
        (TWO + ASKS + 'miss = "no"', "Ann wants 7H / no / Ben wants 7D / no", 'set ask = "card"'),
        (TWO + ASKS + 'miss = "no"', "Ann wants 7 / Ann wants 7 / no", '"repeat-ask"'),
        (f'unanswered = "miss"\n{TWO}{ASKS}hit = "{{got}}!"', "Ann wants 7 / Ann wants 7 / 1!", '"repeat-ask"'),
        (TWO + ASKS + 'ask-miss = "{player} wants {for}"', "Ann wants 7", 'twice, as "ask" and "ask-miss"'),
        (TWO + ASKS + 'unanswered = "miss"', "Ann wants 7", "Move it to the top"),
        (TWO + ASKS + "book_size = 2", "Ann wants 7", "is a house rule"),
        (TEAMS + 'right = "{rank} won"', "Ann calls low hearts / low clubs won", "which set"),
        (TEAMS + 'right = "{team} score"', "Ann calls low hearts / Ben score", "the claim is Ann's"),
    ],
)
def test_what_does_not_fit_is_an_error_that_says_what_to_change(read, book, output, cause):
    with pytest.raises(referee.LogError, match=re.escape(cause)):
        read(book, output)


def test_a_card_stands_for_its_rank_where_a_hit_or_the_book_says_so(read):
    book = ASKS + 'miss = "no"\nhit = "gets {cards}"'
    assert moves_of(read(TWO + book, "Ann wants 7H / gets 7D")) == ["Ann asks Ben for 7: 7D"]
    assert moves_of(read(TWO + 'rules = { ask = "rank" }\n' + book, "Ann wants 7H / no")) == [MISSED]


def test_an_ask_that_the_program_refuses_is_left_out_whatever_it_was_for(read):
    book = f'unanswered = "miss"\n{TWO}{ASKS}refused = "not allowed"\nmiss = "no"'
    log = read(book, "Ann wants 8 / not allowed / Ann wants xyz / not allowed / Ann wants 7 / no / not allowed")
    assert (moves_of(log), log.notes) == (
        [MISSED],
        ("Lines 1 and 3: the program refused this ask, so it is left out.",),
    )


def test_an_answer_comes_before_the_book_that_it_makes_wherever_it_is_printed(read):
    log = read(TWO + ASKS + 'hit = "gets {got}"\nbook = "{player} books {rank}"', "Ann wants 7 / Ann books 7 / gets 2")
    assert (moves_of(log), [entry.line for entry in log.entries]) == (["Ann asks Ben for 7: 2", "Ann books 7"], [1, 2])
    assert log.notes[0].startswith("Line 3: this answer is printed after a book")


def test_a_start_of_two_lines_keeps_games_apart(tmp_path):
    (tmp_path / "book.toml").write_text(TWO + ASKS + 'miss = "no"\nstart = "===\\nnew game"')
    (tmp_path / "games.txt").write_text("===\nnew game\nAnn wants 7\nno\n" * 2)
    games = referee.read_all(tmp_path / "games.txt", phrases=tmp_path / "book.toml")
    assert [moves_of(log) for log in games] == [[MISSED], [MISSED]]


def test_a_field_that_means_nothing_gets_a_note(read):
    (note,) = read(TWO + ASKS + 'book = "{player} books {rank} x {got}"', "Ann books 7 x 2").notes
    assert note.startswith("Line 1: nothing is made of {got}")


def test_teams_that_the_book_does_not_list_are_seated_by_who_asks_whom(read):
    book = 'game = "literature"\n[phrases]\nask-hit = "{player} takes {for} from {target}"'
    output = "Ann takes 2C from Ben / Ann takes 3C from Dan / Cat takes 9H from Dan"
    assert read(book, output).players == ("Ann", "Ben", "Cat", "Dan")


def draft_of(output, game="go-fish", players=(), notes=None):
    return tomllib.loads(draft_phrases(output.split(" / "), game, None, players, [] if notes is None else notes))


def test_a_draft_tells_the_asker_from_the_asked_and_counts_from_ranks():
    turns = [
        "Turn 1: You ask for a 7 / Computer gives you 2 7(s) / Your hand: 7H 7D 7C 2S",
        "Turn 2: You ask for a 2 / Computer has no 2. You fish.",
        "Turn 3: Computer asks for a 9 / You give Computer 1 card",
        "Turn 4: Computer asks for a K / You give Computer 3 card / Computer: 5 books",
    ]
    draft = draft_of(" / ".join(turns))
    assert draft["players"] == ["You", "Computer"]
    assert list(draft["phrases"].values()) == [
        "Turn {number}: {player} ask for a {rank}",
        "{target} gives you {got} {for}(s)",
        {"text": "Your hand: {cards}", "player": "You"},
        "{target} has no {for}. {player} fish.",
        "Turn {number}: {player} asks for a {rank}",
        "{target} give {player} {got} card",
        "{player}: {got} books",
    ]


def test_a_draft_seats_players_as_they_play_and_offers_the_repeat_of_an_echo():
    asks = ["Ann asks Cat for 7", "Ben asks Ann for 8", "Cat asks Ann for 9"]
    draft = draft_of(" / ".join(f"{ask} / {ask}" for ask in asks))
    assert (draft["players"], list(draft["phrases"])) == (["Ann", "Ben", "Cat"], ["todo-1", "repeat-todo-1"])


def test_a_draft_seats_teams_alternately_or_asks_and_keeps_a_claims_holders():
    output = "Ann asks Ben for 2C / Cat asks Dan for 3C / Ben asks Ann for 4C / Dan asks Cat for 5C"
    with pytest.raises(referee.LogError, match="who is in which team"):
        draft_of(output, "literature")
    output += " / Cat asks Ben for 2C / Ann declares Low Clubs: 2C=Ann, 3C=Cat, 4C=Cat, 5C=Ann, 6C=Ann, 7C=Cat"
    draft = draft_of(output, "literature")
    assert draft["players"] == ["Ann", "Ben", "Cat", "Dan"]
    assert draft["phrases"]["todo-2"] == "{player} declares {rank}: {holders}"
    draft_of(output, "literature", ["Ann", "Cat", "Ben", "Dan"], notes := [])
    draft_of(output, notes=notes)
    assert "that is: Ann, Ben, Cat, Dan" in notes[0] and "--game literature" in notes[1]
