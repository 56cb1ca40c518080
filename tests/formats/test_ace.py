"""The files here are written for these tests, in ACE's format."""

import re
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import formats
from corefkit.formats.ace import sgm
from corefkit.formats.limits import MAX_XML_DEPTH
from corefkit.scoring.pairing import pair
from corefkit.support.errors import CorefkitError, CorefkitWarning

CASES = Path(__file__).parent / "cases" / "ace"
NAME = "data/English/bnews/ABC20001003.1830.0042"
BODY = """<TURN>
Dr. Zoë
Park's firm, B&AMP;Q &amp; Sons, didn't sell R&D. It grew 3.5% in the U.S. last year!
<TURN speaker="Bo Li">
"Yahoo! Inc." She left
"""
ENTITIES = [
    [("NAM", "Dr. Zoë\nPark", "Zoë\nPark"), ("PRO", "She", None)],
    [("NAM", "B&AMP;Q &amp; Sons", None), ("PRO", "It", "It")],
    [("NAM", "Yahoo! Inc.", None)],
]


def files(body=BODY, entities=ENTITIES):
    """An entity is a list of (type, extent, head). A span is where its text first occurs."""
    source = f"<DOC>\n<DOCNO> X1 </DOCNO>\n<BODY>\n<TEXT>\n{body}</TEXT>\n</BODY>\n</DOC>\n"
    plain = re.sub("<.*?>", "", source)

    def charseq(text):
        return f'<charseq START="{plain.index(text)}" END="{plain.index(text) + len(text) - 1}">{text}</charseq>'

    lines = ['<?xml version="1.0"?>', '<!DOCTYPE source_file SYSTEM "apf.v4.0.1.dtd">', "<source_file><document>"]
    for number, entity in enumerate(entities):
        lines.append(
            f'<entity ID="E{number}" TYPE="{"ORG" if number else "PER"}" CLASS="{"SPC" if number < 2 else "GEN"}">'
        )
        for kind, extent, head in entity:
            head = f"<head>{charseq(head)}</head>" if head else ""
            lines.append(f'<entity_mention TYPE="{kind}"><extent>{charseq(extent)}</extent>{head}</entity_mention>')
        lines.append(f"<entity_attributes><name>{charseq(entity[0][1][0])}</name></entity_attributes></entity>")
    lines.append(f"<relation><relation_mention><extent>{charseq('X1')}</extent></relation_mention></relation>")
    return source, "\n".join([*lines, "</document></source_file>\n"])


@pytest.fixture
def ace(save, load):
    def read(source, annotation, name=NAME):
        save(f"{name}.sgm", source)
        return load(f"{name}.apf.xml", annotation)

    return read


def lines(annotated):
    return [" ".join(token.word for token in sentence.tokens) for sentence in annotated.document.sentences]


def test_entities_with_all_that_ace_gives(ace, entities):
    annotated = ace(*files())
    assert entities(annotated) == [["Dr. Zoë Park", "She"], ["B&Q & Sons", "It"], ["Yahoo ! Inc."]]
    assert [m[1:4] for m in annotated.document.mentions[:2]] == [((1, 3), "PER", "NAM"), (None, "ORG", "NAM")]
    assert annotated.entity_classes == ("SPC", "SPC", "SPC", "GEN", "SPC")
    assert (annotated.document.name, annotated.document.language) == ("ABC20001003.1830.0042", "en")
    assert (annotated.date, annotated.source) == ("2000-10-03T18:30:00", "bnews")


def test_sentences_end_at_stops_and_turns_but_never_inside_a_mention(ace):
    annotated = ace(*files())
    assert lines(annotated) == [
        "Dr. Zoë Park 's firm , B&Q & Sons , did n't sell R&D .",
        "It grew 3.5 % in the U.S. last year !",
        '" Yahoo ! Inc. " She left',
    ]
    assert [sentence.speaker for sentence in annotated.document.sentences] == ["", "", "Bo Li"]


@pytest.mark.parametrize(
    "body", ["A: hello\nB: yes\n", "<TURN><SPEAKER>A</SPEAKER> hello</TURN><TURN><SPEAKER>B</SPEAKER> yes</TURN>"]
)
def test_the_speakers_of_a_call_are_not_words(body, ace):
    annotated = ace(*files(body, []))
    assert (lines(annotated), [s.speaker for s in annotated.document.sentences]) == (["hello", "yes"], ["A", "B"])


def test_an_arabic_clitic_is_a_token_and_vowels_stay_with_their_word(ace, entities):
    source, annotation = files("قرأَ زيد كتابه؟ نعم.", [[("NAM", "زيد", None), ("PRO", "ه", "ه")]])
    annotated = ace(source, annotation, "data/Arabic/nwire/20001003_AFP_ARB.0001")
    assert (lines(annotated), entities(annotated)) == (["قرأَ زيد كتاب ه ؟", "نعم ."], [["زيد", "ه"]])
    assert (annotated.document.language, annotated.date) == ("ar", "2000-10-03")


def test_chinese_has_a_token_a_character_and_offsets_count_characters(ace, entities):
    source, annotation = files("𠮷田说：“他在IBM\n工作。”好。", [[("NAM", "𠮷田", None), ("PRO", "他", None)]])
    annotated = ace(source, annotation, "data/Chinese/chinese_treebank/chtb_001")
    assert lines(annotated) == ["𠮷 田 说 ： “ 他 在 IBM 工 作 。 ”", "好 。"]
    assert (entities(annotated), annotated.document.language, annotated.date) == ([["𠮷 田", "他"]], "zh", "")


@pytest.mark.parametrize("change", [lambda t: t.replace("\n", "\r\n"), lambda t: t.encode("utf-16"), "\ufeff{}".format])
def test_copies_with_crlf_or_another_encoding_do_not_drift(change, ace):
    assert ace(*map(change, files())) == ace(*files())


def test_blanks_added_at_line_ends_do_not_drift(ace):
    source, annotation = files()
    assert ace(source.replace("\n", " \n"), annotation) == ace(source, annotation)


def test_a_folder_or_either_file_can_be_named(ace, tmp_path):
    assert [ace(*files())] == formats.read(tmp_path) == formats.read(tmp_path / f"{NAME}.sgm")


@pytest.mark.filterwarnings("error")
def test_the_other_files_of_the_2004_release_are_passed_over_in_silence():
    assert [len(annotated.document.mentions) for annotated in formats.read(CASES / "2004")] == [9, 9]


def test_an_alf_file_that_is_named_is_refused():
    with pytest.raises(CorefkitError, match="ALF; give the document's APF"):
        formats.read(min(CASES.rglob("*.alf.xml")))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["{}.sgm.tmx.rdc.apf.xml", "{}.sgm.tmx.rdc.xml", "{}.apf.xml", "by its URI.xml"])
def test_the_names_of_earlier_releases(name, save, tmp_path, entities):
    text, annotation = sorted((CASES / "1998").iterdir())
    named = [tmp_path, save(name.format(text.stem), annotation.read_bytes()), save(text.name, text.read_bytes())]
    for path in named if "{}" in name else named[:2]:
        (annotated,) = formats.read(path)
        assert (annotated.document.name, entities(annotated)) == (text.stem, [["Ruth Vale", "She"]])


def test_spans_without_their_text_do_not_drift(ace, entities):
    source, annotation = (path.read_text(encoding="utf-8") for path in sorted((CASES / "1998").iterdir()))
    assert entities(ace(source.replace("\n", " \n"), annotation)) == [["Ruth Vale", "She"]]
    with pytest.raises(CorefkitError, match=":5: most spans end inside a word"):
        ace(f"\n{source}", annotation)


@pytest.mark.filterwarnings("ignore:.*no place")
@pytest.mark.parametrize(
    ("body", "mention"), [("قرأ زيد كتابه، ثم نام.", "ه"), ("他在IBM工作。", "他"), ("footballers' day", "foot")]
)
def test_conllu_has_the_texts_own_characters(body, mention, ace, tmp_path):
    annotated = ace(*files(body, [[("NOM", mention, None)]]))
    formats.write(tmp_path / "a.conllu", [annotated])
    written = (tmp_path / "a.conllu").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in written.splitlines() if "\t" in line]
    assert re.findall("# text = (.*)", written) == [body]
    assert "".join(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows) == f"{body} "


def test_upper_case_extensions(save, tmp_path):
    for extension, text in zip((".SGM", ".APF.XML"), files(), strict=True):
        save(NAME + extension, text)
    assert len(formats.read(tmp_path)[0].entities) == 3


def test_mentions_can_share_a_head_or_an_extent(ace, tmp_path):
    shared = [[("NOM", "the men and women", "men")], [("NOM", "the men and women", "women")], [("NOM", "men", "men")]]
    annotated = ace(*files("the men and women", shared))
    assert [(m.pieces[0], m.head) for m in annotated.document.mentions] == [
        ((0, 4), (1, 2)),
        ((0, 4), (3, 4)),
        ((1, 2), (1, 2)),
    ]
    with pytest.warns(CorefkitWarning, match="the span of another: 1"):
        formats.write(tmp_path / "a.conll", [annotated], response=True, lossy=True)
    with pytest.warns(CorefkitWarning, match="an extent is scored once"):
        (paired,) = pair([annotated], formats.read(tmp_path / "a.conll"), "a.conll")
    assert paired.key == paired.response


@pytest.mark.filterwarnings("ignore:.*has singletons")
def test_two_annotations_of_one_text_are_compared_by_characters(ace):
    key = ace(*files("footballers ran", [[("NOM", "foot", None), ("NOM", "ran", None)]]))
    (paired,) = pair([key], [ace(*files("footballers ran", [[("NOM", "ran", None)]]))], "response")
    assert paired.response == [paired.key[0][1:]]


def test_the_spelling_of_releases_before_2004(ace, entities):
    source, annotation = files("She left", [[("PRONOUN", "She", None)]])
    annotation = re.sub(
        r'<charseq START="(\d+)" END="(\d+)">\w+', r"<charseq><start>\1</start><end>\2</end>", annotation
    )
    annotated = ace(source, annotation.replace(' TYPE="PER" CLASS="SPC">', "><entity_type>PERSON</entity_type>"))
    assert (entities(annotated), annotated.document.mentions[0][2:4]) == ([["She"]], ("PER", "PRO"))


@pytest.mark.parametrize("tag", ["DATE_TIME", "DATETIME"])
def test_the_stated_date_outranks_the_name_and_is_not_text(tag, ace):
    annotated = ace(*files(f"<{tag}> 11/02/2000 08:01:19.98 </{tag}> Hello", []))
    assert (annotated.date, lines(annotated)) == ("2000-11-02T08:01:19", ["Hello"])


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("2000-10-03 14:25:00", "2000-10-03T14:25:00"),
        ("20001003-14:25:07", "2000-10-03T14:25:07"),
        ("10/03/00 2:25 PM", "2000-10-03T14:25:00"),
        ("20001003", "2000-10-03"),
        ("October 3, 2000", "2000-10-03"),
        ("2000年10月3日", "2000-10-03"),
        ("99/99/2000", ""),
    ],
)
def test_spellings_of_a_date(stated, expected):
    assert sgm.date(stated, "chtb_001") == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (">She<", ">He<", r":8: this span is 'He', but characters \d+ to \d+ of .*sgm are 'She'"),
        ('END="', 'END="9999', ":5: .* lie past its end"),
        ('START="', 'START="x', ":5: a charseq needs whole numbers"),
        ("extent>", "span>", ":5: this entity_mention has no extent"),
        ('"PRO"', '"WHO"', ":8: a mention's TYPE"),
        ("</entity>", "", r":\d+: not well-formed"),
        ('.dtd">', '.dtd" [<!ENTITY a "b">]>', ":2: APF declares no XML entities"),
        ("<document>", "<a>" * MAX_XML_DEPTH, ":3: elements are nested over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_line(old, new, message, ace):
    source, annotation = files()
    with pytest.raises(CorefkitError, match=f"apf.xml{message}"):
        ace(source, annotation.replace(old, new))


def test_a_missing_sgm_file_is_named(load):
    with pytest.raises(CorefkitError, match="a.sgm is not beside it"):
        load("a.apf.xml", files()[1])


@pytest.mark.slow
@given(data=st.data(), which=st.integers(0, 1))
def test_damaged_files_give_our_error_or_mentions_of_words(damaged, tmp_path_factory, data, which):
    texts, folder = list(files()), tmp_path_factory.getbasetemp()
    texts[which] = data.draw(damaged(texts[which]))
    for name, text in zip(("damaged.sgm", "damaged.apf.xml"), texts, strict=True):
        (folder / name).write_bytes(text.encode())
    try:
        with warnings.catch_warnings(action="ignore", category=CorefkitWarning):
            (annotated,) = formats.read(folder / "damaged.apf.xml")
    except CorefkitError:
        return
    assert all(map(annotated.document.words, annotated.document.mentions))
