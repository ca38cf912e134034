"""Whatever a parser is fed, it gives a log or a `LogError`; and whatever log it gives can be audited."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.helpers import EXAMPLES, records_of
from support.other_programs import BSD, TINY, TINY_ACTIONS, kaggle, open_spiel

import referee
from referee.formats import sheet_writer

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = referee.read(SAMPLES / "format-1.jsonl")
JUNK = [
    *'{}[]",:;#\\\n\t -=',
    "null",
    "true",
    "-1",
    "0",
    "1e999",
    "9" * 5000,
    "²",
    "\x00",
    "\x1b",
    "\ud800",
    "İ",
    "Ann",
    "...",
    "?",
    "some ",
    " wins",
    " loses",
    "AS",
    "A",
    "[]",
    "{}",
]


def short(game, form):
    return referee.dumps(referee.simulate(game, 4, hands=True, cheating=0.1, moves=25).log, form)


@cache
def workbook():
    return sheet_writer.workbook_of([SAMPLE])


_TEXTS = {
    **{form: lambda form=form: referee.dumps(SAMPLE, form) for form in ("jsonl", "text", "csv")},
    **{
        game: lambda game=game: short(game, "text")
        for game in ("schwimmen", "commerce-trade", "kemps", "pig", "whisky-poker")
    },
    "literature": lambda: (
        "game: literature\nplayers: A, B, C, D\nA claims low clubs: A 2C 3C 4C, C 5C 6C 7C; actually B 7C\n"
    ),
    **{
        f"{path.stem} {form}": lambda path=path, form=form: referee.dumps(referee.read(path), form)
        for path in sorted(SAMPLES.glob("kept-*.jsonl"))
        for form in ("text", "csv")
    },
    "array": lambda: json.dumps(records_of(SAMPLE), indent=1),
    "open-spiel": lambda: open_spiel(TINY, TINY_ACTIONS),
    "kaggle": lambda: kaggle(TINY_ACTIONS, [1, -1]),
    "bsd": lambda: BSD,
    "phrases": (EXAMPLES / "pairs-output.txt").read_text,
}
TEXTS = {name: cache(make) for name, make in _TEXTS.items()}


def check(content, **options):
    try:
        log = referee.parse(content, **options)
    except referee.LogError as error:
        assert error.cause and not re.search("[\x00-\x09\x0b-\x1f]", str(error))
    else:
        assert sum(referee.audit(log, work=200_000).chips.values()) == 0
        assert referee.parse(referee.dumps(log)) == log


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.usefixtures("no_suggestions")
@given(random=st.randoms(use_true_random=True), as_bytes=st.booleans())
def test_mangled_text(name, random, as_bytes):
    pieces = re.findall(r"\w+|\W" if random.random() < 0.7 else r".*\n", TEXTS[name]())
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces) + 1)
        pieces[at : at + random.choice([0, 1, 1, 1, 3])] = random.choice(
            [[], [random.choice(JUNK)], [random.choice(pieces or JUNK)]]
        )
    text, options = "".join(pieces), {"phrases": EXAMPLES / "pairs.toml"} if name == "phrases" else {}
    check(text.encode(random.choice(["utf-8", "utf-16"]), "surrogatepass") if as_bytes else text, **options)


@given(st.randoms(use_true_random=True))
def test_a_mangled_workbook(random):
    content = bytearray(workbook())
    content[random.randrange(len(content))] ^= random.randrange(1, 256)
    check(bytes(content[: random.choice([None, random.randrange(len(content))])]))


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.floats()
    | st.sampled_from(["Ann", "Ben", "A", "KS", "all", ""]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["Ann", "ranks", "sets", "deal"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=settings().max_examples * 2)
@given(st.data(), values)
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_any_value_in_any_field(path, data, value):
    records = records_of(referee.read(path))
    record = data.draw(st.sampled_from([*records, records[0], records[0].get("rules", records[0])]))
    record[data.draw(st.sampled_from(sorted(record)))] = value
    check("\n".join(map(json.dumps, records)))
