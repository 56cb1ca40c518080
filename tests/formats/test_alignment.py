"""A response in other tokens is paired by characters, and with `align` one whose text has drifted."""

import json
import re
from itertools import accumulate, pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corefkit import CorefkitError, compare, read, write
from corefkit.cli import main
from corefkit.document import Mention, Sentence, Token
from corefkit.formats.mentions import assemble
from corefkit.scoring.alignment import Alignment, Fit
from corefkit.scoring.pairing import pair
from corefkit.support.errors import held_warnings


def document(words, spans=(), name="kite"):
    """One sentence, with all its mentions in one entity."""
    return assemble(name, [Sentence(tuple(map(Token, words)))], [(Mention((span,)), 0) for span in spans], name)


def marked(text, name="kite"):
    """The document of a text such as "[ Noor ] left", whose words stand between spaces."""
    words, opened, spans = [], [], []
    for word in filter(None, text.split(" ")):
        if word == "[":
            opened.append(len(words))
        elif word == "]":
            spans.append((opened.pop(), len(words)))
        else:
            words.append(word)
    return document(words, spans, name)


def paired(key, response, **options):
    """For each mention of the response, the key's that it is or None; and the warnings."""
    with held_warnings() as said:
        (sides,) = pair([key], [response], "r", **options)
    of_alignment = " ".join(message for message in said if "has singletons" not in message)
    return [m if m < len(key.document.mentions) else None for m in sides.given], of_alignment


@pytest.mark.parametrize(
    ("key", "response", "words", "fit"),
    [
        ("a sea-blue kite .", "[ a sea - blue kite ] .", "a sea-blue kite", Fit.SAME),
        ("in New York", "in [ New_York ]", "New York", Fit.SAME),
        ("`` Zoë '' left", '" [ Zoe\u0308 ] "left', "Zoë", Fit.SAME),
        ("Noor's kite", "[ Noor ] 's kite", "Noor's", Fit.INSIDE),
        ("Rain fell . She ran .", "Snow fell . [ She ] ran .", "She", Fit.SAME),
        ("She sat . She ran . She won .", "She sat . [ She ] won .", "She", Fit.SAME),
        ("Noor folded it .", "Noor then packed [ it ] .", "it", Fit.MOVED),
        ("Noor took her kite .", "Noor took [ her old kite ] .", "her kite", Fit.REWORDED),
        ("Noor took her old kite .", "Noor took [ her kite ] .", "her old kite", Fit.REWORDED),
        ("Noor took her kite .", "[ Nur ] had her kite .", "Noor", Fit.REWORDED),
        ("So The kite rose .", "[ the kite ] rose .", "The kite", Fit.REWORDED),
        ("Noor ran .", "Noor ran to [ him ] .", "", Fit.NOWHERE),
        ("Noor ran .", "Here is [ the answer ] : Noor ran .", "", Fit.NOWHERE),
        ("Noor ran home .", "Noor took [ it ] away .", "ran home", Fit.NOWHERE),
        ("", "[ Noor ]", "", Fit.NOWHERE),
    ],
)
def test_where_a_mention_lands(key, response, words, fit):
    key, response = marked(key), marked(response)
    mention, found = Alignment(key, response).place(response.document.mentions[0])
    assert (" ".join(key.document.words(mention)), found) == (words, fit)


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        ("[ She ] sat on [ it ] . [ She ] won the cup .", [0, 1, 4]),
        ("[ She ] sat by [ it ] . [ She ] won the cup .", [0, 1, 4]),
        ("[ She ] sat by [ it ] and [ she ] won a cup .", [0, 1, 4]),
        ("[ She ] then flew [ it ] .", [2, 3]),
    ],
)
def test_a_pronoun_is_not_taken_for_one_in_a_lost_sentence(response, expected):
    key = marked("[ She ] sat on [ it ] . [ She ] flew [ it ] . [ She ] won a cup .")
    assert paired(key, marked(response), align=True)[0] == expected


def test_of_two_mentions_that_land_on_one_place_the_better_has_it():
    found, said = paired(marked("Noor took [ kites ] ."), marked("Noor took [ two [ kites ] ] ."), align=True)
    assert found == [None, 0]
    assert said == (
        "r differs from the key's text in 1 document (kite): 1 mention with no place in the key's text, counted as "
        "spurious; 1 mention moved onto the same words in a changed passage"
    )


@pytest.mark.parametrize(("match", "expected"), [(None, None), ("exact", None), ("partial", 0), ("head", 0)])
def test_a_part_of_a_word_matches_only_where_parts_may(match, expected):
    found, said = paired(marked("[ Noor's ] kite"), marked("[ Noor ] 's kite"), match=match)
    assert found == [expected] and "1 mention with an edge inside a word of the key" in said


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        ("a [ snake_case ] name", "a [ snake _ [ case ] ] name", [0, None]),
        ("read [ _ [ Emma ] _ ]", "read [ _Emma_ ]", [0]),
        ("[ Noor \n ] [ she ]", "[ Noor ] [ she ]", [0, 1]),
        ("[ Noor ] [ she ]", "[ \n Noor ] [ \n ] \n [ she ]", [0, None, 1]),
    ],
)
def test_an_underscore_is_a_character_and_white_space_is_none(key, response, expected):
    assert paired(marked(key), marked(response))[0] == expected


@pytest.mark.parametrize(
    ("response", "align", "expected"),
    [
        ("Dá [ me ] lo [ al rey ] .", False, [0, 1]),
        ("Da [ me ] lo a [ el rey. ]", False, [0, None]),
        ("Pues dámelo [ al rey ] .", True, [1]),
    ],
)
def test_a_response_may_have_the_texts_contractions_or_the_keys_words(response, align, expected, load):
    rows = ["1-3 Dámelo _", "1 Da _", "2 me Entity=(e1)", "3 lo _", "4-5 al _", "4 a _", "5 el Entity=(e2"]
    lines = ["\t".join([*row.split()[:2], *"_" * 7, row.split()[2]]) for row in (*rows, "6 rey Entity=e2)", "7 . _")]
    assert paired(load("kite.conllu", "\n".join(lines)), marked(response), align=align)[0] == expected


def test_heads_and_empty_nodes_follow_their_words(load):
    def conllu(name, *rows):
        lines = ["\t".join([*row.split()[:2], *"_" * 7, row.split()[2]]) for row in rows]
        return load(name, "# newdoc id = a\n" + "\n".join(lines) + "\n\n")

    key = conllu("k.conllu", "1 sea-blue Entity=(e1--2", "2 kites Entity=e1)", "3 rise _", "3.1 _ Entity=(e1--1)")
    blue = ["1 sea _", "2 - _", "3 blue _"]
    response = conllu("r.conllu", *blue, "4 kites Entity=(e1--1)", "5 rise _", "5.1 _ Entity=(e1--1)")
    assert paired(key, response, match="head")[0] == [0, 1]
    assert paired(key, response)[0] == [None, 1]
    elsewhere = conllu("e.conllu", *blue, "4 kites _", "4.1 _ Entity=(e1--1)", "5 rise _")
    assert paired(key, elsewhere)[0] == [None]


def some_spans(draw, size):
    every = [(start, end) for end in range(size + 1) for start in range(end)]
    return draw(st.lists(st.sampled_from(every), unique=True, max_size=8))


def characters(annotated):
    """The slices of the mentions in the words, joined without spaces."""
    edges = [*accumulate((len(token.word) for token in annotated.document.tokens), initial=0)]
    return [(edges[mention.start], edges[mention.end]) for mention in annotated.document.mentions]


@given(st.text("ab.-_", min_size=2, max_size=8), st.data(), st.booleans())
def test_in_other_tokens_mentions_pair_exactly_if_they_have_the_same_characters(text, data, align):
    sides = []
    for _ in range(2):
        edges = sorted({0, len(text), *data.draw(st.sets(st.integers(0, len(text))))})
        sides.append(document([text[i:j] for i, j in pairwise(edges)], some_spans(data.draw, len(edges) - 1)))
    words = [[token.word for token in side.document.tokens] for side in sides]
    assume(len(words[0]) != len(words[1]) or "_" not in words[0] + words[1])  # a placeholder stands for any word
    ours, theirs = map(characters, sides)
    assert paired(*sides, align=align)[0] == [ours.index(span) if span in ours else None for span in theirs]


@given(st.lists(st.sampled_from(["keep", "keep", "keep", "lose", "add", "stop"]), min_size=1, max_size=12), st.data())
def test_a_mention_whose_first_and_last_word_are_kept_lands_on_them(edits, data):
    """No word occurs twice, so the right alignment is known."""
    words = [(edit, f"w{n}." if edit == "stop" else f"w{n}x") for n, edit in enumerate(["keep", *edits])]
    ours = [word for edit, word in words if edit != "add"]
    theirs = [word for edit, word in words if edit != "lose"]
    alignment = Alignment(document(ours), document(theirs))
    for start, end in some_spans(data.draw, len(theirs)):
        own = theirs[start:end]
        if own[0] in ours and own[-1] in ours:
            mention, fit = alignment.place(Mention(((start, end),)))
            assert mention.pieces == ((ours.index(own[0]), ours.index(own[-1]) + 1),)
            assert fit <= Fit.MOVED if ours[mention.start : mention.end] == own else fit == Fit.REWORDED


WORDS = st.lists(st.sampled_from(["she", "She", "it", "ran", "s", "he", "."]), min_size=1, max_size=10)


@given(WORDS, WORDS, st.data())
def test_whatever_the_texts_no_mention_is_lost_or_reworded_without_being_counted(ours, theirs, data):
    key, response = (document(words, some_spans(data.draw, len(words))) for words in (ours, theirs))
    found, said = paired(key, response, align=True)
    assert len(found) == len(response.document.mentions)
    spelled = [["".join(side.document.words(m)) for m in side.document.mentions] for side in (key, response)]
    reworded = sum(k is not None and spelled[0][k] != spelled[1][r] for r, k in enumerate(found))
    assert reworded <= sum(map(int, re.findall(r"(\d+) mentions? moved onto other words", said)))


def test_a_long_document_is_aligned_in_short_stretches(monkeypatch):
    from rapidfuzz.distance import Levenshtein

    editops, sizes = Levenshtein.editops, []
    monkeypatch.setattr(Levenshtein, "editops", lambda a, b, **more: sizes.append(len(a)) or editops(a, b, **more))
    ours = [word for n in range(1000) for word in ("She", "saw", "kite", str(n), ".")]
    theirs = ["had" if place % 50 == 1 else word for place, word in enumerate(ours)]
    spans = [(start, start + 1) for start in range(0, len(ours), 5)]
    found, said = paired(document(ours, spans), document(theirs, spans), align=True)
    assert found == list(range(1000)) and "100 mentions moved onto the same words" in said
    assert sizes[0] == 900 and max(sizes[1:]) < 5  # the unchanged sentences, and then the words of one at a time


@pytest.fixture
def files(tmp_path):
    """A key and a response of two documents, the second of which has a changed, an added and a lost word."""
    first = marked("[ Bo ] hurt [ himself ] .", "fall")
    write(tmp_path / "key.jsonl", [first, marked("[ Noor ] folded [ her ] kite . [ She ] left early .")])
    write(tmp_path / "r.jsonl", [first, marked("[ Noor ] packed [ her ] kite . [ She ] left . [ Done ]")])
    return [str(tmp_path / "key.jsonl"), str(tmp_path / "r.jsonl")]


def test_a_changed_text_is_refused_with_the_first_difference_and_the_flag(files):
    message = r"r.jsonl: in document kite, word 2 \(after 'Noor'\) is 'packed' here but 'folded' in the key; "
    with pytest.raises(CorefkitError, match=f"{message}.*align=True"):
        compare(read(files[0]), {"r": read(files[1])})


def test_score_counts_a_mention_without_a_place_as_spurious(files, capsys):
    assert main(["score", *files, "--align", "--json"]) == 0
    printed = capsys.readouterr()
    ceaf = json.loads(printed.out)["ceafm"]
    assert (ceaf["recall"], ceaf["precision"]) == (1, pytest.approx(5 / 6))
    assert "in 1 document (kite): 1 mention with no place" in printed.err


def test_the_page_shows_it_too(files, tmp_path):
    assert main(["analyse", *files, "--align", "--out", str(tmp_path / "page.html")]) == 0
    assert "1 mention with no place" in (tmp_path / "page.html").read_text("utf-8")
    with held_warnings():
        result = compare(read(files[0]), {"r": read(files[1])}, align=True)
    assert list(result.errors("r").kind) == ["extra"]
