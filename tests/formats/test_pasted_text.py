"""Logs that went through Markdown, mail or a chat, and sentences in the words of a rule book."""

import json

import pytest
from support.helpers import EXAMPLES, error_of, log_of, moves_of, records_of, report_of, text_of
from support.other_programs import BSD, TINY, TINY_ACTIONS, open_spiel

import referee

TYPED = text_of("Ann asks Ben for AS: no / Ben asks Ann for AS: yes")
LOG = referee.parse(TYPED)
TEXTS = {
    **{form: referee.dumps(LOG, form) for form in ("text", "jsonl", "csv")},
    "array": json.dumps(records_of(LOG), indent=1),
    "open-spiel": open_spiel(TINY, TINY_ACTIONS),
    "bsd": BSD,
    "phrases": (EXAMPLES / "pairs-output.txt").read_text(),
}


def each_line(pattern):
    return lambda text: "".join(pattern.format(line) + "\n" for line in text.splitlines())


WRAPPINGS = {
    "fence": "```\n{}\n```\n".format,
    "named fence": "~~~text\n{}\n~~~\n".format,
    "quote": each_line("> {}"),
    "quoted twice": each_line(">> {}"),
    "quoted fence": lambda text: each_line("> {}")(f"```\n{text}\n```"),
    "invisible marks": each_line("\u200e{}\u200b"),
    "no-break spaces": each_line("\xa0{}"),
}


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_wrapping_changes_nothing(form, wrapping):
    options = {"phrases": EXAMPLES / "pairs.toml"} if form == "phrases" else {}
    clean, wrapped = (referee.parse(text, **options) for text in (TEXTS[form], WRAPPINGS[wrapping](TEXTS[form])))
    assert (wrapped, len(wrapped.notes)) == (clean, len(clean.notes))


@pytest.mark.parametrize(
    "pattern",
    [
        "[8:01 PM] {}",
        "[8:01\u202fPM] Cat: {}",
        "[25/12/2026, 20:01:03] Cat: {}",
        "12/25/26, 8:01 pm - Cat: {}",
        "2026-12-25T20:01:03Z {}",
        "20:01 <Cat> {}",
        "- {}",
        "`{}`",
    ],
)
def test_a_typed_log_from_a_chat(pattern):
    log = referee.parse(each_line(pattern)(TYPED))
    assert (log, log.lines, log.notes) == (LOG, (4, 5), ())


def test_who_sent_a_message():
    log = referee.parse(
        text_of("Cat — Today at 8:01 PM / [8:01] Ann: asks Ben for AS: no / [8:02] Dad: Ben asks Ann for AS: yes")
    )
    assert (log, log.notes) == (LOG, ('Line 6: "Dad" was taken for the sender of a message, and ignored.',))


def test_a_time_in_the_users_own_words_stays():
    log = log_of("Ann asks Ben for AS: no / waive move 1 for Ann: 20:01 (20:02)", title="8:00 PM: home (20:01)")
    assert (log.header.title, log.events[1].reason) == ("8:00 PM: home (20:01)", "20:01 (20:02)")


def test_a_markdown_table():
    log = referee.parse("""
**Game:** authors
- **Players**: Ann, Ben, Cat, Dan
dealer: Dan

| # | **Asker** | Asked | Card | Answer |
|--:|:----------|-------|------|--------|
| 1 | Ann       | Ben   | AS   | no     |
| 2 | Ben       | Ann   | AS   | yes    |
""")
    assert (log, log.lines, log.notes) == (LOG, (8, 9), ())


def test_invisible_marks_in_the_users_own_data_stay():
    assert log_of('Ann skips meta "a\u200eb\xa0"').events[0].meta == "a\u200eb\xa0"


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_pasted_deck_and_phrase_book(wrapping, tmp_path):
    for name in ("birds.toml", "pairs.toml"):
        (tmp_path / name).write_text(WRAPPINGS[wrapping]((EXAMPLES / name).read_text()), encoding="utf-8")
    (tmp_path / "birds.txt").write_text((EXAMPLES / "birds.txt").read_text())
    assert referee.read(tmp_path / "birds.txt") == referee.read(EXAMPLES / "birds.txt")
    pasted, clean = (referee.parse(TEXTS["phrases"], phrases=at / "pairs.toml") for at in (tmp_path, EXAMPLES))
    assert pasted == clean


@pytest.mark.parametrize(
    ("game", "line", "read"),
    [
        ("authors", "Ann asks Ben for J of D: no", "Ann asks Ben for JD: no"),
        ("authors", "Ann shows the 10 of h, Q of ♣", "Ann shows 10H QC"),
        ("go-fish", "Ann asks Ben for all sixes: Go and fish", "Ann asks Ben for 6: go fish"),
        ("go-fish", "Ann asks Ben for all of your 6s? No, go and fish!", "Ann asks Ben for 6: go fish"),
        ("go-fish", "Ann asks Ben for 2: 2 2", "Ann asks Ben for 2: 2"),
        ("go-fish", "Ann asks Ben for 3: 3 3s", "Ann asks Ben for 3: 3"),
        ("go-fish", "Ann asks Ben for 4: 4, 4", "Ann asks Ben for 4: the cards 4 4"),
        ("go-fish", "Ann asks Ben for 4: 4 4 4", "Ann asks Ben for 4: the cards 4 4 4"),
        ("go-fish", "Ann asks Ben for 7: 7 7", "Ann asks Ben for 7: the cards 7 7"),
        ("commerce", "Ann takes the spare for 2D 5C 9H", "Ann swaps 2D 5C 9H for the spare"),
        ("commerce", "Ann took the spare.", "Ann takes the spare"),
    ],
)
def test_other_ways_to_say_it(game, line, read):
    assert moves_of(log_of(line, game)) == [read]


@pytest.mark.parametrize("ask", ["4: 4 4", "3: 3 3", "3: yes, 3 3S"])
def test_an_answer_that_may_list_or_count_is_an_error(ask):
    assert "could be two" in error_of(text_of(f"Ann asks Ben for {ask}", "go-fish")).cause


@pytest.mark.parametrize("ask", ["2: 2 (2H 2S)", "2: yes, 2 (2H, 2S)", "2: 2 twos (2H 2S)", "3: 3, 3H 3S 3D"])
def test_a_count_before_the_cards_is_not_taken_for_one_more_card(ask):
    assert "or more" in error_of(text_of(f"Ann asks Ben for {ask}", "go-fish")).cause


@pytest.mark.parametrize("soft", "\v\f\x85\u2028\u2029")
def test_a_move_that_a_comment_swallows_after_a_soft_line_break_gets_a_note(soft):
    head = "game: authors\nplayers: Ann, Ben, Cat\n"
    (note,) = referee.parse(f"{head}Ann asks Ben for AS: yes # good{soft}Ann asks Cat for AH: no").notes
    assert note.startswith("Line 3: the comment runs on")
    assert not referee.parse(f"{head}Ann asks Ben for AS: yes # good{soft}").notes


@pytest.mark.parametrize("line", ["hand_sizes: Ann 17, Ben 17, Cat 18", "format: one", "format: 3", "dealer: [1]"])
def test_a_bad_value_in_the_header_is_cited_at_its_own_line(line):
    assert error_of(f"game: authors\nplayers: Ann, Ben, Cat\n{line}\nAnn asks Ben for AS: no").line == 3


def test_an_unknown_outcome_of_a_claim_lists_the_choices():
    claim = '{"event": "claim", "player": "Ann", "set": "low hearts", "outcome": "rite"}'
    text = f"game: literature\nplayers: Ann, Ben, Cat, Dan\n{claim}"
    assert "choose from right, wrong or misplaced" in error_of(text).cause


def test_taking_the_spare_swaps_the_whole_hand():
    play = "spare: AS AH AD / Ann holds 2C 5D 9H / Ann takes the spare / "
    assert report_of(play + "Ben swaps KS for 5D / Ann reveals AS AH AD", "commerce").status == "clean"
    assert report_of(play + "Ben swaps KS for AS", "commerce").status == "impossible"


@pytest.mark.parametrize("sides", ['"give": null, "take": ["AS"]', '"give": []', '"take": ["AS"]'])
def test_any_other_swap_names_what_was_given(sides):
    assert "give" in error_of(text_of(f'{{"event": "swap", "player": "Ann", {sides}}}', "commerce")).cause
