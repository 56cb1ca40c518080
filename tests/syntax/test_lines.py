"""Speakers' turns, lists, poems and wrapped prose, and the words that spaCy gets wrong in running text."""

import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from corefkit.languages import profile_for
from corefkit.syntax import parser, prose
from corefkit.syntax.lines import is_wrapped, stretches

ENGLISH = profile_for("en")
POEM = "The kettle hums\nThe window steams\nAnd Ann sleeps on"
PROSE = (
    "Ann Lee met Tom Hill in New York on Friday. They walked along Park Avenue to The Old Bell, and talked for hours."
)


def cut(text, turns=True):
    found = stretches(text, ENGLISH, {"from", "to", "a"}, turns)
    return [
        (s.speaker, text[s.start : s.end].strip()) for s in found if not s.is_label and text[s.start : s.end].strip()
    ]


@pytest.fixture(scope="module")
def parse(lacking):
    if not parser.available(ENGLISH):
        lacking("spaCy's English model is not installed")
    return lambda text, turns=False: prose.parse_text(text, "text", ENGLISH, turns)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("Ann: I left.", [("Ann", "I left.")]),
        ("ANN: Ask Tom\nBEN: I did.", [("ANN", "Ask Tom"), ("BEN", "I did.")]),
        ("Q: Why?\n\nA: No idea.", [("Q", "Why?"), ("A", "No idea.")]),
        ("Speaker 1: so\n  Dr. Voss : yes", [("Speaker 1", "so"), ("Dr. Voss", "yes")]),
        ("ANN:\nI left.\n\nThe door shut.", [("ANN", "I left."), ("", "The door shut.")]),
        ("Scene 1\nAnn: Go.", [("", "Scene 1"), ("Ann", "Go.")]),
    ],
)
def test_a_name_and_a_colon_begin_a_turn(text, turns, line_end):
    assert cut(text.replace("\n", line_end)) == turns


@pytest.mark.parametrize(
    "text",
    [
        "Warning: it is hot.\nExample: a stove.",
        "From: Ann\nTo: Bo",
        "Voss: A Life",
        "Ann said: I left.\nBo said: I stayed.",
        "He turned and said to\nAnn: I am leaving.",
        "At 10:30: we left.\nAt 11:00: we came.",
        "Ann 10:30",
        "John 3:16 is a verse.\n10:30 was the time.",
    ],
)
def test_other_colons_do_not(text):
    assert cut(text) == [("", text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "label",
    [
        "[00:01:02] {}: ",
        "(0:15) {}: ",
        "00:01 {}: ",
        "00:01.5 - {}: ",
        "[0:15] {} - ",
        "{} (0:15): ",
        "{} (0:15) ",
        "{} 00:15: ",
        "{}: [0:15] ",
        "{}  0:15\n",
        "0:15 {}\n",
        "[0:15]\n{}: ",
        "\n7\n00:00:01,000 --> 00:00:04,000\n{}: ",
        "12/31/20, 10:15\u202fPM - {}: ",
        "[2020-12-31 22:15:03] {}: ",
        "10:15:02 From {} to Everyone:\n\t",
        "{} — Today at 10:15 AM\n",
    ],
)
def test_time_stamps_change_nothing(label, line_end, parse):
    turns = [("Maria Voss", "I met Tom at 10:30."), ("Speaker 2", "I hired you.")]

    def read(label):
        text = "".join(f"{label.format(name)}{said}\n" for name, said in turns).replace("\n", line_end)
        assert cut(text) == turns
        document = parse(text, turns=True)
        assert all(text[slice(*token.characters)] == token.word for token in document.tokens)
        return [(s.speaker, [word for word in s.tree.words if word != ":"]) for s in document.sentences]

    assert read(label) == read("{}: ")


def test_after_a_time_stamp_any_word_is_a_name():
    assert cut("10:15 <@ann_b> I left\n10:16 me: so did I") == [("ann_b", "I left"), ("me", "so did I")]


def test_turns_are_read_only_when_asked_for():
    assert cut("Ann: I left.", turns=False) == [("", "Ann: I left.")]


@pytest.mark.parametrize("text", [POEM, "Tom\nBen\nAnn", "- ask Tom\n- Ben", "1. Tom\n2. Ben"])
def test_each_line_of_a_poem_or_a_list_stands_alone(text):
    assert cut(text) == [("", line) for line in text.splitlines()] and not is_wrapped(text)


@given(st.integers(40, 100))
def test_wrapped_prose_runs_on(width):
    text = textwrap.fill(PROSE, width)
    assert is_wrapped(text) and cut(text) == [("", text)]


@given(
    st.lists(st.sampled_from(["Ann:", "Q:", "- ", "so", "Bo", " ", "\n", "\r", "\f", "\u2028", "\u2029"])).map("".join)
)
@example("Ann\fBo: so")
def test_stretches_lose_nothing(text):
    kept = "".join(text[s.start : s.end] for s in stretches(text, ENGLISH, turns=True))
    assert "".join(kept.split()) == "".join(text.split())


def test_a_speakers_name_is_a_sentence_of_its_own(parse):
    text = "**Ann Lee:** Ask Tom\nBEN: I did. He left."
    document = parse(text, turns=True)
    assert [(s.speaker, " ".join(s.tree.words)) for s in document.sentences] == [
        ("Ann Lee", "Ann Lee :"),
        ("Ann Lee", "Ask Tom"),
        ("BEN", "BEN :"),
        ("BEN", "I did ."),
        ("BEN", "He left ."),
    ]
    assert all(text[slice(*token.characters)] == token.word for token in document.tokens)


def test_a_full_stop_after_a_first_name_ends_its_sentence(parse):
    text = "Nina and Paul share an office with Greta and Sam. Nina and Paul want to move upstairs, as Capt. Lee knows."
    assert [sentence.tokens[-2].word for sentence in parse(text).sentences] == ["Sam", "knows"]


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("Ines fed her cat.", "PROPN"),
        ("The firm has hired Joan Pike. Pike will help it.", "PROPN"),
        ("Water is scarce. The firm Thames Water sells water.", "NOUN"),
        ("Roses are red.", "NOUN"),
    ],
)
def test_a_name_that_opens_a_sentence(parse, text, category):
    opening = [s.tokens[0] for s in parse(text).sentences if s.tokens[0].word not in ("The", "Joan")]
    assert [token.upos for token in opening] == [category]
