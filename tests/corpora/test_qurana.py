"""The traps of the two sources, on a few invented sentences in their formats. None of this text is scripture."""

import sys
import zipfile

import pytest

from corefkit.corpora import qurana
from corefkit.prepare import anchor, prepare
from corefkit.support.errors import Unavailable

# sentence, location, word (some vowels lost), tag, features, relation, head
TREEBANK = """
1 (1:1:1:1) كتب V STEM|POS:V root 0
1 (1:1:2:1) ال DET PREFIX|Al+ NonRel 1
1 (1:1:2:2) ولد N STEM|POS:N|M|NOM Subj 0
1 (1:1:3:1) درس N STEM|POS:N|M|ACC Obj 0
1 (1:1:3:2) ه PRON SUFFIX|PRON:3MS Poss 3
2 (1:2:1:1) هو PRON STEM|POS:PRON|3MS root 0
2 _ (*) N _ Pred 0
2 (1:2:2:1) في P STEM|POS:P link 1
2 (1:2:3:1) بيت N STEM|POS:N|M|GEN gen 2
2 (1:2:3:2) ي PRON SUFFIX|PRON:1S Poss 3
3 (1:3:1:1) زار V STEM|POS:V conj 2
3 (1:3:1:2) نا PRON SUFFIX|PRON:1P Obj 0
3 (1:3:2:1) علي PN STEM|POS:PN|M Subj 0
4 (1:4:1:1) شكر V STEM|POS:V root 0
4 (1:4:1:2) ه PRON SUFFIX|PRON:3MS Obj 0
5 (1:5:1:1) نعم ANS STEM|POS:ANS root 0
"""
PRONOUNS = """<!-- a comment before the declaration -->
<?xml version='1.0' encoding='utf-8' ?>
<chapter id='1'><verse id='1'><seg id='1'> كَتَبَ </seg><seg id='2'> ٱلْوَلَدُ </seg><seg id='3'> دَرْسَ </seg>
<pron ant='2 2' con='7'><pron ant='3 3' con='8'><seg id='4'> هُ </seg></pron></pron></verse>
<verse id='2'><pron ant='2 3' con='7'><seg id='5'> هُوَ </seg></pron><pron ant='0 0' con='9'><seg id='6'> فِي </seg></pron>
<seg id='7'> بَيْتِي </seg><pron ant='3 7' con='9'><seg id='8'>  </seg></pron></verse>
<verse id='3'><seg id='9'> زَارَ </seg><pron ant='0 0' con='193'><seg id='10'> نَا </seg></pron>
<seg id='11'> عَلِيٌّ </seg></verse>
<verse id='4'><seg id='12'> شَكَرَ </seg><pron ant='11 11' con='5'><seg id='13'> هُ </seg></pron></verse>
<verse id='5'><seg id='14'> نَعَمْ </seg></verse></chapter>
"""
INDEX = """<quran><sura index="1" type="Meccan" order="1"/>
<ruku sura="1" aya="1"/><ruku sura="1" aya="4"/><ruku sura="1" aya="5"/></quran>"""


@pytest.fixture
def root(tmp_path):
    data, archive = tmp_path / qurana.DATA, tmp_path / qurana.TREEBANK
    (data / "quran-pron").mkdir(parents=True)
    (data / "quran-pron/pronxml-1.xml").write_text(PRONOUNS, encoding="utf-8")
    (data / "quran-data.xml").write_text(INDEX, encoding="utf-8")
    header = "sentence_id location uthmani_token pos features rel_label ref_token_id lemma_ar\r\n"
    table = header + "".join(f"{row} ـ\r\n" for row in TREEBANK.strip().splitlines())
    archive.parent.mkdir(parents=True)
    with zipfile.ZipFile(archive, "w") as zipped:  # libarchive goes by the content
        zipped.writestr("Quranic.csv", table.replace(" ", "\t").encode("utf-16"))
    return tmp_path


@pytest.fixture
def splits(root, lacking):
    try:
        return qurana.read(root)
    except Unavailable as error:
        lacking(str(error))


def test_the_spelling_is_quranas_and_segments_join_into_words(splits):
    text = ""
    for token in splits.train[0].document.tokens:
        text = text.ljust(token.characters[0]) + token.word
    assert text == "كَتَبَ ٱلْوَلَدُ دَرْسَهُ هُوَ فِي بَيْتِي زَارَنَا عَلِيٌّ"


def test_clitics_and_antecedents_are_the_mentions(splits):
    (first, _), entities = prepare(splits.train, "ar"), splits.train[0].entities
    mentions = anchor(first.document)
    assert [[mentions[i].text for i in entity] for entity in entities] == [["ولد", "ه", "هو"], ["ي"]]
    assert [m.possessive for m in mentions] == [False, True, False, True]
    assert [(m.type, m.gender, m.number, m.person) for m in mentions[:2]] == [
        ("NOM", "m", "sg", ""),
        ("PRO", "m", "sg", "3"),
    ]


def test_the_dependent_of_an_elided_predicate_takes_its_place(splits):
    assert splits.train[0].document.sentences[1].tree.labels[:5] == ("ROOT", "S", "NP", "PRON", "PP")


def test_what_is_dropped_is_counted_and_empty_documents_go_after_the_split(splits):
    assert (len(splits.train), len(splits.devtest)) == (2, 0)
    assert splits.dropped == {
        "elided words of the treebank": 1,
        "pronouns nested in another": 1,
        "pronouns that align to no pronoun": 1,
        "pronouns of the null concept": 1,
        "antecedents that cross a sentence": 1,
        "antecedents merged with another of the same head": 1,
        "antecedents outside their pronoun's document": 1,
        "documents without mentions": 1,
    }


def test_without_libarchive_the_remedy_is_named(root, monkeypatch):
    monkeypatch.setitem(sys.modules, "libarchive", None)
    with pytest.raises(Unavailable, match="pip install libarchive-c"):
        qurana.read(root)


def test_the_split(real_corpus):
    corpus = real_corpus("qurana")
    parts = corpus.train, corpus.devtest, corpus.test
    assert [len(part) for part in parts] == [380, 128, 45]
    assert [sum(len(a.entities) for a in part) for part in parts] == [3741, 1271, 473]
    assert [sum(len(a.document.mentions) for a in part) for part in parts] == [19406, 6801, 2355]
    assert all(token.word for part in parts for a in part for token in a.document.tokens)
