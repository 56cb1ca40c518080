import pytest

from corefkit.corpora import mmc
from corefkit.document import Sentence
from corefkit.support.errors import Unavailable


def scene(name, rows, speaker="Fireman No . 3"):
    lines = [f"{name} 0 {i} {word} na na na na na {speaker} na na na {ids}" for i, (word, ids) in enumerate(rows)]
    return "\n".join([f"#begin document ({name}); part 000", *lines, "", "#end document", ""])


@pytest.fixture
def splits(tmp_path, lacking):
    characters = list(zip("Ann是中国人", ["(0", "-", "0)", "-", "(1|(2", "2)", "1)"], strict=True))
    words = [("Ann", "(0)|(3)"), ("是", "-"), ("中国", "(1|(2)"), ("人", "1)")]
    names = ["s02e01c00t", "s01e10c00t", "s01e02c00fe", "s01e01c00f"]
    folder = tmp_path / mmc.DATA
    folder.mkdir(parents=True)
    (folder / "dev.chinese.v4_gold_conll").write_text("".join(scene(n, characters) for n in names), encoding="utf-8")
    (folder / "test.chinese.v4_gold_conll").write_text(scene("s09e01c00t", words), encoding="utf-8")
    try:
        return mmc.read(tmp_path)
    except Unavailable as error:
        lacking(str(error))


@pytest.mark.slow
def test_both_files_are_segmented_alike_and_mention_edges_hold(splits):
    for annotated in (splits.train[0], splits.test[0]):
        document = annotated.document
        assert [document.words(mention) for mention in document.mentions] == [["Ann"], ["中国", "人"], ["中国"]]
        assert document.sentences[0].speaker == "Fireman No . 3"
    assert splits.dropped == {"spans listed under a second entity": 1}


def test_a_speaker_addresses_the_last_other_speaker():
    sentences = mmc._with_addressees([Sentence((), speaker=speaker) for speaker in "AABCC"])
    assert "".join(sentence.addressee for sentence in sentences) == "BBABB"


@pytest.mark.slow
def test_the_latest_scenes_of_each_show_are_the_devtest(splits):
    assert [a.document.name for a in splits.devtest] == ["s01e02c00fe", "s02e01c00t"]


def test_the_split(real_corpus):
    corpus = real_corpus("mmc")
    assert [
        (len(part), sum(len(a.document.mentions) for a in part), sum(len(a.entities) for a in part))
        for part in (corpus.train, corpus.devtest, corpus.test)
    ] == [(100, 5900, 3064), (34, 1400, 717), (133, 5642, 2934)]
