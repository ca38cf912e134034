"""The grammar of notes and of the prompt: what it reads, and what it must never read."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.helpers import error_of, log_of, moves_of, run, text_of

import referee
from referee.events import Ask
from referee.formats.grammar.remarks import REMARKS
from referee.formats.grammar.situation import Situation
from referee.formats.grammar.standard import standard_move
from referee.formats.sentences import Sentences
from referee.live.entries import Entries

GAMES = ["authors", "go-fish"]


def read(moves, game="authors", **header):
    return referee.parse(text_of(moves, game, **header))


def typed(entry, game="authors"):
    """The event that the prompt makes of an entry, when it is Ann's turn."""
    log = log_of("", game)
    return Entries(log.game).event(entry, log, ["Ann"])


# No answer is read where there is none


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann asks Ben for AS: ?", "no answer"),
        ("Ann asks Ben for AS: yes (?)", "in doubt"),
        ("Ann asks Ben for AS: no?", "in doubt"),
        ("Ann asks Ben for AS: n/a :", "not clear"),
        ("Ann reveals ?", "in doubt"),
        ("Ann holds AS ?", "in doubt"),
        ("Ann asks Ben for AS: no ...", "missing play"),
        ("Ann asks Ben for AS: yes…", "missing play"),
        ("Ann books A…", "missing play"),
    ],
)
def test_a_doubt_or_dots_are_never_dropped(line, cause):
    error = error_of(text_of(line))
    assert error.line == 4 and cause in error.cause


def test_the_prompt_stores_no_answer_for_a_question_mark():
    assert typed("ben as n") == Ask("Ann", "Ben", "AS", ())
    with pytest.raises(referee.LogError, match="no answer"):
        typed("ben as ?")


QUESTIONS = ["Ann asks Ben for {}", "Ann: Ben, do you have {}", "A > B {}", "ben {}", "Ann wants {} from Ben"]
MARKS = [*"?!.,:;-–—=*_/|()[]\"'~", "...", "…", "(?)", "->", "\n"]
HEDGES = ["maybe", "unsure", "dunno", "tbd", "forgot", "not", "not sure", "no idea", "n/a", "or", "he", "Ben", "said"]
# After a question mark, `sorry` is an answer.
REMARKS_ONLY = sorted(" ".join(remark) for remark in REMARKS if remark != ("sorry",))
no_answers = st.lists(st.sampled_from(MARKS) | st.sampled_from(HEDGES) | st.sampled_from(REMARKS_ONLY), max_size=4)


@given(st.sampled_from(GAMES), st.sampled_from(QUESTIONS), no_answers)
def test_no_answer_is_read_from_a_text_with_none_in_it(game, question, words):
    wanted = "KS" if game == "authors" else "kings"
    text = " ".join([question.format(wanted), *words])
    with pytest.raises(referee.LogError):
        read(f"Ann's turn\n{text}", game)
    with pytest.raises(referee.LogError):
        typed(text, game)


@pytest.mark.parametrize("cell", ["?", "yes (?)", "-", "", "...", "sorry"])
def test_no_answer_is_read_from_a_cell_with_none_in_it(cell):
    assert error_of(f"game,authors\nplayers,Ann;Ben;Cat\nasker,asked,card,answer\nAnn,Ben,AS,{cell}\n").line == 4


# What is read


@pytest.mark.parametrize(
    ("game", "notes", "moves"),
    [
        ("authors", "Ann: Ben, give me the ace of spades. Yes", "Ann asks Ben for AS: yes"),
        ("authors", "Ann: Ben, the ace of spades? / Ben: Sorry", "Ann asks Ben for AS: no"),
        ("authors", "Ann: Ben, the ace of spades? Sorry, yes", "Ann asks Ben for AS: yes"),
        ("authors", "A > B Q♥ ✗", "Ann asks Ben for QH: no"),
        ("authors", "Ann took Ben's AS, lol", "Ann asks Ben for AS: yes"),
        ("authors", "Ann didn't get the AS from Ben", "Ann asks Ben for AS: no"),
        ("authors", "Ann: / Ben, AS? yes / Cat, AH? no", "Ann asks Ben for AS: yes / Ann asks Cat for AH: no"),
        (
            "authors",
            "Ann asked Ben for AS and got it. She asked him for AH, in vain.",
            "Ann asks Ben for AS: yes / Ann asks Ben for AH: no",
        ),
        ("authors", "Ann asks Ben for AS: yes, that's a book", "Ann asks Ben for AS: yes / Ann books A"),
        ("go-fish", "Ann asked Ben for kings - he gave her 2", "Ann asks Ben for K: 2"),
        ("go-fish", "Ann asks Ben for kings / Ben gives Ann two kings", "Ann asks Ben for K: 2"),
        ("go-fish", "Ann asks Ben for 7s, go fish, picks up", "Ann asks Ben for 7: go fish / Ann draws"),
        (
            "go-fish",
            "Ann asks Ben for 7s. Go fish! She draws what she asked for",
            "Ann asks Ben for 7: go fish / Ann draws 7 and shows it",
        ),
        ("literature", "Ann declared high ♦, correct", "Ann claims high diamonds: right"),
    ],
)
def test_notes_are_read(game, notes, moves):
    assert " / ".join(moves_of(read(notes, game))) == moves


@pytest.mark.parametrize(
    "line", ["Ann: Ben, give me the ace of spades. Yes", "A > B Q♥ ✗", "Ann asked Ben for the two of clubs - nope"]
)
def test_the_prompt_reads_what_a_file_does(line):
    assert (typed(line),) == read(line).events


@pytest.mark.parametrize(("game", "header"), [("authors", {"deck": "literary"}), ("happy-families", {})])
def test_the_prompt_takes_a_title_though_its_other_words_are_parts_of_titles(game, header):
    log = log_of("", game, **header)
    entries = Entries(log.game)
    # In `b a christmas carol`, the article could as well be Ann.
    for card in (card for card in log.game.deck.cards if not card.startswith(("A ", "An "))):
        assert entries.event(f"b {card.lower()} n", log, ["Ann"]) == Ask("Ann", "Ben", card, ())


@pytest.mark.parametrize(
    ("game", "notes", "note"),
    [
        ("authors", "Ann asks B for AS: no", '"B" as Ben'),
        ("authors", "Ann asks Ben for the king of dimonds: no", '"dimonds" was read as "diamonds"'),
        ("authors", "Ann Ben AS - / Ben Cat KS +", '"+" is read as yes, and "-" as no'),
        ("authors", "Ann asks Ben for AS: no / stopped for lunch", "Line 5: has no move in it"),
        ("authors", "Asker  Asked  Card  Result / Ann  Ben  AS  miss", "the names of columns"),
        ("authors", "Ann asks Ben for AS: yes / then AH from Cat, no", "a move names no player"),
        ("go-fish", "Ben gives Ann two kings", "handed over late"),
        ("go-fish", "Ann asks Ben for 7s: 3 / Ann has all four 7s", "taken for laying down the book"),
        ("literature", "Ann claims low hearts: wrong, Ben had one", "is left out"),
    ],
)
def test_whatever_is_assumed_gets_a_note(game, notes, note):
    assert note in " ".join(read(notes, game).notes)


def test_nicknames_are_read_noted_and_written_back():
    log = read("Nan asks me for AS: no", players="Grandma, Tom, Liz", nicknames="Nan = Grandma, me = Tom")
    assert moves_of(log) == ["Grandma asks Tom for AS: no"]
    assert '"Nan" as Grandma' in log.notes[0]
    assert all(referee.parse(referee.dumps(log, form)).header == log.header for form in ("text", "jsonl", "csv"))


@pytest.mark.parametrize("game", ["authors", "go-fish", "literature", "happy-families"])
def test_the_shortcut_for_standard_lines_reads_what_the_grammar_does(game):
    table = log_of("", game).game
    sentences, deck = Sentences(table), table.deck
    names = [*deck.ranks[:2], deck.ranks[-1], *deck.cards[:2], deck.cards[-1]]
    lines = [f"Ann asks Ben for {name}: {got}" for name, got in product(names, ["yes", "no", "go fish", 1, 2, 3])]
    lines += ["Ann draws", *(f"Ann {verb} {name}" for verb, name in product(["books", "draws"], names))]
    by_shortcut = {line: move for line in lines if (move := standard_move(line, table))}
    assert by_shortcut
    for line, move in by_shortcut.items():
        assert sentences.by_the_grammar(line, Situation(table)).events == [move], line


# What could mean two things


@pytest.mark.parametrize(
    ("game", "notes", "cause"),
    [
        ("authors", "Ann asks Ben for AS: yes, eventually", "If it is only a remark, put # before it"),
        ("authors", "Ann asks Ben for AS: he said no but had it", "two things"),
        ("authors", "Ann asks Ben for AS: yes, and KS", "not what was asked for"),
        ("authors", "Ann asks Ben for AS, got it, gave it back", "who gave it back"),
        ("authors", "Ann asks Ben for AS, she had it all along", "not what was answered"),
        ("authors", "Ann asks Ben for AS and wins", "the card or the game"),
        ("authors", "Ann asks Ben for AS, passes", "cannot read"),
        ("authors", "Ann: Ben, AS, give it", "more of the question"),
        ("authors", "Ann: Ben, AS? Of course, sorry", "no answer"),
        ("authors", "Ann: Ben, AS? / Cat: No", "no answer"),
        ("authors", "Ann: Ben, AS? Ben: Yes. Cat, KS? No.", "who asks"),
        ("authors", "Ann asks Ben for AS -", "no answer"),
        ("authors", "Ann asks Ben for AS: yes / He asks Cat for KS: no", "who asks"),
        ("authors", "Ann asks Ben for AS and he had it. He asks Cat for KS: no", "who asks"),
        ("authors", "Ann asks Ben for AS: no / then AH from Cat, no", "who moves"),
        ("authors", "Ann asks Ben for AS: yes / Bro asks Cat for KS: no", "could be a player"),
        ("authors", "Ann asks Ben for AS: yes / scratch that", "scratch"),
        ("authors", "I ask Ben for AS: no", "nicknames: me = Ann"),
        ("authors", "Asked  Asker  Card  Result / Ann  Ben  AS  miss", "in that order"),
        ("go-fish", "Ann asks Ben for 7s, he hands them over", "how many"),
        ("go-fish", "Ann asks Ben for 3s, he gave her his 3", "the card, or how many"),
        ("go-fish", "Ann asks Ben for 2s, got the 2s", "how many"),
        ("go-fish", "Ann asks Ben for 7s: >1", "not clear"),
        ("go-fish", "1 Ann asks Ben for 7s / 2 Ann books 7s", "no answer"),
        ("go-fish", "Ann skips / Ben gave Ann two kings", "if they came late"),
        ("literature", "Ann claims low hearts: wrong, Cat had one", "misplaced"),
    ],
)
def test_a_line_that_could_mean_two_things_is_refused(game, notes, cause):
    assert cause in error_of(text_of(notes, game)).cause


def test_a_pair_is_two_cards_only_where_it_is_no_book():
    assert moves_of(read("Ann asked Ben for 7s and got a pair", "go-fish")) == ["Ann asks Ben for 7: 2"]
    assert error_of(text_of("Ann asked Ben for 7s and got a pair", "go-fish", book_size=2)).line == 5


def test_the_start_of_two_names_is_neither():
    assert '"B" could be Ben or Bea' in error_of(text_of("A > B QH no", players="Ann, Ben, Bea")).cause


def test_a_players_name_is_neither_a_remark_nor_a_misspelling():
    log = read("Honey asks Gav for the king of dimonds: no", players="Honey, Gav, Cat")
    assert moves_of(log) == ["Honey asks Gav for KD: no"]


# Titles, headers and numbers


def test_moves_under_a_title_are_no_header_keys():
    log = referee.parse("Fri night\n- dad: joe, 10 of spades? yes\n", game="authors", players=["Dad", "Joe", "Kate"])
    assert (moves_of(log), log.notes) == (["Dad asks Joe for 10S: yes"], ("Line 1: taken for a title, and ignored.",))


@pytest.mark.parametrize("line", ["it was a close one", "venue: home", "#1 Ann asks Ben for AS: no", "lol"])
def test_a_log_with_no_move_and_a_line_passed_over_is_not_clean(line):
    assert "no move could be read" in error_of(text_of(line)).cause
    assert read(f"{line} / Ann asks Ben for AS: no").notes[0].startswith("Line 4: ")


def test_a_list_of_players_below_a_pasted_header_starts_no_second_game():
    error = error_of("game: authors\nplayers: Ann, Ben\n\nClub night\nPlayers: Ann, Ben\nAnn asks Ben for AS: no\n")
    assert error.line == 5 and "twice" in error.cause


def test_numbers_that_skip_get_a_note_unless_a_gap_explains_them():
    first, later = "1. Ann asks Ben for AS: no", "7. Ben asks Cat for KS: no"
    assert "Line 5: this is numbered 7, and comes after 1" in read(f"{first} / {later}").notes[0]
    assert read(f"{first} / ... / {later}").notes == ()


def test_numbers_that_run_backwards_are_an_error():
    error = error_of(text_of("2. Ann asks Ben for AS: no / 1. Ben asks Cat for KS: no"))
    assert error.line == 5 and "in order" in error.cause


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("go-fish", "refill_when: sometimes", "at-once"),
        ("go-fish", "refil_when: at-once", 'Did you mean "refill_when"'),
        ("literature", "challenge: the Smith cup", "challenge"),
        ("authors", "keept: complete", 'Did you mean "kept"'),
    ],
)
def test_a_mistyped_rule_is_an_error(game, line, cause):
    error = error_of(text_of(f"{line} / Ann skips", game))
    assert error.line == 4 and cause in error.cause


def test_a_lucky_card_is_taken_as_shown_only_in_a_log_kept_by_hand():
    moves = "Ann asks Ben for 7: go fish / Ann draws 7H / Ann asks Ben for 8: go fish"
    by_hand = referee.audit(read(moves, "go-fish"))
    assert by_hand.status == "clean" and "taken as shown" in " ".join(by_hand.notes)
    complete = referee.audit(read(moves, "go-fish", kept="complete"))
    assert "unshown-draw" in [found.kind for found in complete.infractions]


# Errors


def test_the_error_for_a_missing_header_has_one_to_paste(tmp_path):
    notes = "Rainy Sunday\nMum asked Sam for 7s - go fish\nSam asked Dad for kings, got 2\n"
    (tmp_path / "notes.txt").write_text(notes)
    result = run("audit", tmp_path / "notes.txt")
    header = result.stderr.partition("put it in the header:\n")[2]
    assert (result.returncode, header.split()) == (2, ["game:", "go-fish", "players:", "Mum,", "Sam,", "Dad"])
    assert moves_of(referee.parse(header + notes)) == ["Mum asks Sam for 7: go fish", "Sam asks Dad for K: 2"]


def test_all_unreadable_lines_are_quoted_at_once_with_this_games_verbs():
    error = error_of(text_of("Ann skips / Ben juggles / Cat skips / Dan yawns"))
    faults = [error, *error.others]
    assert [fault.line for fault in faults] == [5, 7]
    assert '"Ben juggles"' in faults[0].cause and '"Dan yawns"' in faults[1].cause
    assert "books" in error.cause and "claims" not in error.cause and "swaps" not in error.cause


def test_an_error_in_a_paragraph_says_which_part_is_meant():
    paragraph = "Ann asked Ben for kings and got two. " * 4 + "Ann asked Cat for aces and got them."
    assert 'at "Ann asked Cat for aces and got them."' in error_of(text_of(paragraph, "go-fish")).cause


# Words that give a phrase another sense

MISS, HIT = "Ann asks Ben for 7s: go fish", "Ann asks Ben for 7s: 2"
CLAIM = "Ann claims low clubs: Ann 2C 3C 4C, Cat 5C 6C"
SIX = "Ann, Ben, Cat, Dan, Eve, Fay"


@pytest.mark.parametrize(
    ("game", "moves", "cause"),
    [
        ("go-fish", f"{MISS}, no draw", "did not happen"),
        ("go-fish", f"{MISS}, didn't draw a 7", "did not happen"),
        ("go-fish", f"{MISS} / didn't pick up", "cannot read"),
        ("go-fish", "Ann asks Ben for 7s, didn't go fish", "did not happen"),
        ("authors", "Ann asks Ben for AS, did not miss", "did not happen"),
        ("authors", "Ann asks Ben for AS, oh no!", "dismay"),
        ("authors", "Ann asked Ben for AS but had it", "what the asker had"),
        ("authors", "Ann asked Ben for AS but didn't have one", "what the asker had"),
        ("go-fish", "Ann asks Ben for 7s, got them, has 3", "the asker now has"),
        ("authors", "Ann asks Ben for AS: no, then he misses", "another ask"),
        ("authors", "Ann asks Ben for AS: no / no again", "cannot read"),
        ("authors", "1. Ann asks Ben for AS: yes / 2. yes", "cannot read"),
        ("go-fish", "Ann asks Ben for 7s: 1, got 1 more", "in all"),
        ("go-fish", "Ann asks Ben for 7s, got 1, then got 1", "in all"),
        ("go-fish", f"{MISS}, draws, picks up a 7", "one draw or two"),
        ("go-fish", f"{MISS} / Ben: pick up", "tell Ann to draw"),
        ("authors", "Ann asks Ben for AS: no / Ann got the AS from Ben", "the ask before"),
        ("authors", "Ann asks Ben for AS: no / Ann didn't get the AS from Ben", "the ask before"),
        ("authors", "Ann asks Ben for AS: no. Sorry, Ann asks Cat for AS: no", "correction"),
        ("authors", "Ann asks Ben for AS: no. No, Ann asks Cat for AS: no", "correction"),
        ("authors", "Ann asks Ben for AS: yes. Thanks Ben. Dan, do you have AH? no", "spoken to"),
        ("authors", "Ann asks Ben for AS: yes / Well done Cat / asks Dan for AH: no", "spoken to"),
        ("authors", "Ann asks Ben for AS: yes. Well done Ann, Cat wins", "spoken to"),
        ("literature", "Ann skips / Well done Ann, Cat claims low clubs: right", "spoken to"),
        ("go-fish", f"{HIT} / Ann puts down all four", "the rank, or how many"),
        ("go-fish", f"{HIT} / Ann has a set of 4", "the rank, or how many"),
        ("go-fish", f"{MISS} / Ben gave Ann two", "a rank, or how many"),
        ("go-fish", f"{MISS} / Ben has 7s and 8s", "several cards"),
        ("go-fish", f"{MISS} / Ben gave Ann 7s", "several cards"),
        ("go-fish", "Ann asks Ben for 7s, got 2s", "several cards"),
        ("go-fish", "1. Ann asks Ben for 7s: yes 2. Ann asks Cat for 3s: no", "the next move's"),
        ("go-fish", "1. Ann asks Ben for 7s: 1 / 2.", "the next move's"),
        ("go-fish", "Ben asks Cat for 7s: 1, then a king: no", "only the word"),
        ("go-fish", "Ben asks Cat for 7s: no / a book of kings", "cannot read"),
        ("authors", "Ann asks Ben for AS: no / Cat has none", "an empty hand"),
        ("literature", "Ann claims low clubs, they got it", "either team"),
        ("literature", f"{CLAIM} 7C, good try", "claim failed"),
        ("literature", f"{CLAIM} but Ben had 7C", "cannot read"),
        ("authors", "Dan deals next time / Ann skips", "who dealt"),
        ("authors", "First Ann tried Ben and missed / Ann skips", "cannot read"),
        ("authors", "Anne got AS off Benny / Ann skips", "no player"),
        ("authors", "note: Ben gave Ann the AS / Ann skips", "cannot read"),
    ],
)
def test_words_that_may_have_another_sense_are_refused(game, moves, cause):
    players = SIX if game == "literature" else "Ann, Ben, Cat, Dan"
    assert cause in error_of(text_of(moves, game, players)).cause


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        (f"{MISS} / Ben has none", ["Ann asks Ben for 7: go fish"]),
        ("Ann asks Ben for 7s, no go fish", ["Ann asks Ben for 7: go fish"]),
        ("Ann asks Ben for 7s, oh no, go fish", ["Ann asks Ben for 7: go fish"]),
        ("Ann asks Ben for 7s, he didn't, draws", ["Ann asks Ben for 7: go fish", "Ann draws"]),
        ("Ann asks Ben for 7s, Ben said yes and had two", ["Ann asks Ben for 7: 2"]),
        ("Ann: Ben, any 7s? Go fish Ann. Ben skips", ["Ann asks Ben for 7: go fish", "Ben skips"]),
        (f"1. {HIT}. Ann books 7s", ["Ann asks Ben for 7: 2", "Ann books 7"]),
        (f"{HIT}, a book", ["Ann asks Ben for 7: 2", "Ann books 7"]),
        ("Ann asks Ben for 4s: 2, puts down all four", ["Ann asks Ben for 4: 2", "Ann books 4"]),
        ("Ann puts down the 4s / Ben books four", ["Ann books 4", "Ben books 4"]),
        (f"{MISS} / Ann goes fishing / Ann draws a 7", ["Ann asks Ben for 7: go fish", "Ann draws 7"]),
        ("Ann books a 7", ["Ann books 7"]),
        ("a > b 7s no, draws a king", ["Ann asks Ben for 7: go fish", "Ann draws K"]),
    ],
)
def test_the_same_words_are_read_where_they_have_one_sense(moves, meant):
    assert moves_of(read(moves, "go-fish")) == meant


@pytest.mark.parametrize(
    ("moves", "note"),
    [
        (f"{MISS} / Ben gives 2 to Ann", "taken for a rank"),
        (f"{MISS} / Cat has 7s kh", "whole hand"),
        ("Ann lays down 4", "taken for the rank"),
    ],
)
def test_what_is_assumed_of_cards_gets_a_note(moves, note):
    assert note in str(read(moves, "go-fish").notes)


def test_the_prompt_takes_no_count_for_the_rank():
    with pytest.raises(referee.LogError, match="several cards"):
        typed("ben 2 7s", "go-fish")
    assert typed("ben 2 2s 2h", "go-fish") == Ask("Ann", "Ben", "2", ("2S", "2H"))
