import pytest

from corefkit.corpora import openboek
from corefkit.features.apposition import appos
from corefkit.features.binding import VP_count, ccmd
from corefkit.features.dependency import same_head
from corefkit.prepare import anchor, prepare

NOVEL = """
Piet N[eigen,ev,basis,zijd,stan] (TOP(SMAIN* (0)
wast WW[pv,tgw,met-t] * -
zich VNW[refl,pron,obl,red,3,getal] *)) (0)

Haar VNW[pers,pron,obl,vol,3,getal,fem] (TOP(SMAIN* (1)
zag WW[pv,verl,ev] * -
hij VNW[pers,pron,nomin,vol,3,ev,masc] *)) (0)

Piet N[eigen,ev,basis,zijd,stan] (TOP(CONJ* (2|(0)
en VG[neven] * -
Els N[eigen,ev,basis,zijd,stan] *)) (1)|2)
"""


@pytest.fixture
def mentions(tmp_path):
    (tmp_path / openboek.DATA).mkdir(parents=True)
    for name in (*openboek.TRAIN, *openboek.DEVTEST, *openboek.TEST):
        lines = [f"#begin document ({name}); part 000"]
        for sentence in NOVEL.strip().split("\n\n"):
            rows = enumerate(map(str.split, sentence.splitlines()))
            lines += ["\t".join([name, "0", str(i), *row[:3], *"----*", row[3]]) for i, row in rows] + [""]
        (tmp_path / openboek.DATA / f"{name}.conll").write_text("\n".join([*lines, "#end document"]), encoding="utf-8")
    return anchor(prepare(openboek.read(tmp_path).train, "nl")[0].document)


def test_a_subject_c_commands_its_object_and_not_the_reverse(mentions):
    piet, zich, haar, hij = mentions[:4]
    assert VP_count(piet, zich) == 1 and same_head(piet, zich) == "wast" and zich.reflexive
    assert ccmd(hij, haar) and not ccmd(haar, hij) and same_head(haar, hij) == "zag"


def test_one_word_and_coordinated_noun_phrases_have_nodes(mentions):
    assert all(m.parse.phrases[m.node] == "NP" for m in mentions)
    both, piet, els = mentions[4:]
    assert both.number == "pl" and appos(piet, els) == "coordinated"


def test_the_split(real_corpus):
    corpus = real_corpus("openboek")
    assert [
        (len(part), sum(len(a.document.mentions) for a in part), sum(len(a.entities) for a in part))
        for part in (corpus.train, corpus.devtest, corpus.test)
    ] == [(4, 9186, 3530), (2, 4659, 1768), (3, 9788, 3627)]
