"""narc, democrat, korkor and korkor-overt."""

from collections import Counter

import pytest

from corefkit import evaluate, make_system, read, write
from corefkit.corpora import democrat, korkor, narc
from corefkit.prepare import anchor, prepare


def entities(annotated):
    document = annotated.document
    return [[" ".join(document.words(document.mentions[m])) for m in entity] for entity in annotated.entities]


def save(path, text):
    path.write_text(text.replace(" ", "\t"), encoding="utf-8")
    return path


def test_narc_joins_brat_to_the_treebank(tmp_path):
    def rows(words, tag):
        return "".join(f"{n} {w} _ {tag} _ _ {n - 1} dep _ _\n" for n, w in enumerate(words.split(), 1)) + "\n"

    trees = save(tmp_path / "a.conllu", rows("Kari ler", "X") + rows("« Hun ler høyt »", "X") + rows("Kari ler", "SYM"))
    path = tmp_path / "vg~VG-20010203-1.ann"
    path.with_suffix(".txt").write_text('Kari ler |\n" Hun ler høyt "\n', encoding="utf-8")
    marks = ["0 4", "14 16", "13 16;21 25", "0 4"]
    lines = [f"T{n}\tMarkable {offsets}\tx" for n, offsets in enumerate(marks, 1)]
    lines += ["R1\tCoref Arg1:T2 Arg2:T4\t", "R2\tBridging Arg1:T3 Arg2:T1\t"]
    path.write_text("\n".join(lines), encoding="utf-8")
    dropped = Counter()
    annotated = narc.read_document(path, narc.read_treebank([trees]), dropped)
    assert entities(annotated) == [["Kari", "Hun"], ["Hun høyt"]]
    assert (annotated.source, annotated.date, annotated.document.tokens[0].upos) == ("vg", "2001-02-03", "X")
    assert dropped == {"Bridging links": 1, "markables listed twice": 1}


def test_democrat_has_no_words_for_ranges(tmp_path):
    rows = [
        "1 Son son DET _ Gender=Masc|Poss=Yes 2 det _ _ _ 0 * * (1|(2)",
        "2 goût goût NOUN _ _ 0 root _ _ _ 0 * * _",
        "3-4 du _ _ _ _ _ _ _ _ _ 0 * * _",
        "3 de de ADP _ _ 5 case _ _ _ 0 * * _",
        "4 le le DET _ _ 5 det _ _ _ 0 * * (3",
        "5 thé thé NOUN _ _ 2 nmod _ _ _ 0 * * 1)|3)",
    ]
    lines = ["#begin document (ge/articleswiki_a.xml); part 000", *(row.replace(" ", "\t") for row in rows)]
    (tmp_path / "a").write_text("\n".join([*lines, "", "#end document"]), encoding="utf-8")
    (annotated,) = democrat.read_file(tmp_path / "a")
    assert entities(annotated) == [["Son goût de le thé"], ["Son"], ["le thé"]]
    assert (annotated.document.name, annotated.source) == ("articleswiki_a", "encyclopaedia")


KORKOR = """header
1 A a _ DET _ 1 _ _ 3 det _ 1 _
2 kis kis _ ADJ _ 1 _ _ 3 amod:att _ 2 _
3 Kovács Kovács _ PROPN _ 1 _ _ 5 nsubj _ 3 _
5 Pál Pál _ PROPN _ 1 _ _ 3 flat:name _ 5 _
6 fut fut _ VERB _ 1 _ _ 0 root _ 6 _
6.1 ELLIP_fut _ _ _ _ 1 1:5 coref _ _ _ 6.1 _

1 Látják lát _ VERB Number=Plur|Person=3 2 9:9 coref 0 root _ 1 _
1.1 SUBJ _ _ _ _ 2 2:2 prs _ _ _ 1.SUBJ _
1.2 OBJ _ _ _ _ 2 1:5 prs _ _ _ 1.OBJ _
2 ők ők _ PRON _ 2 _ _ 1 nmod:obl _ 2 _
3 házam ház _ NOUN Number=Plur|Number[psor]=Sing|Person[psor]=1 2 1:5 holo 1 obj _ 3 _
3.1 POSS _ _ _ _ 2 1:5 prs _ _ _ 3.POSS _
4 őt ő _ PRON _ 2 1:5 prs 1 obj _ 4 _
"""


def test_korkor_derives_spans_and_dropped_pronouns(tmp_path):
    dropped = Counter()
    annotated = korkor.read_document(save(tmp_path / "globv_1.tsv", KORKOR), True, dropped)
    assert entities(annotated) == [["A kis Kovács Pál", "", "", "őt"], ["", "ők"]]
    zeros = [m for m in anchor(prepare([annotated], "hu")[0].document) if not m.words]
    assert [(m.role, m.governor, m.person, m.number) for m in zeros] == [
        ("subject", "látják", "3", "pl"),
        ("object", "látják", "3", ""),
        ("possessor", "házam", "1", "sg"),
    ]
    assert annotated.dependencies[1][1].relation == "obl"
    assert +dropped == {"elided verbs": 1, "links from a part to its whole": 1, "links that point nowhere": 1}


def test_korkor_overt_drops_what_is_left_alone(tmp_path):
    annotated = korkor.read_document(save(tmp_path / "globv_1.tsv", KORKOR), False, Counter())
    assert entities(annotated) == [["A kis Kovács Pál", "őt"]]


@pytest.mark.parametrize(
    ("name", "counts", "baselines"),
    [
        ("narc", (46, 19, 13_988, 9_784), [69.9, 74.5]),
        ("democrat", (56, 20, 14_786, 8_233), [55.7, 62.6]),
        ("korkor", (69, 24, 3_987, 1_098), [27.5, 43.4]),
        ("korkor-overt", (69, 24, 2_592, 891), [34.4, 42.7]),
    ],
)
def test_the_real_corpus(name, counts, baselines, real_corpus):
    corpus = real_corpus(name)
    pool = corpus.train + corpus.devtest
    sizes = sum(len(a.document.mentions) for a in pool), sum(len(a.entities) for a in pool)
    assert (len(corpus.train), len(corpus.devtest), *sizes) == counts and not corpus.test
    assert len({tuple(token.word for token in a.document.tokens) for a in pool}) == len(pool)
    assert evaluate(["singletons", "string-match"], corpus, "quarters").table().ALL.round(1).tolist() == baselines


def test_the_real_dropped_pronouns_are_resolved_and_written(real_corpus, tmp_path):
    corpus = real_corpus("korkor")
    assert evaluate({"base": make_system("base", log_alpha=-0.8)}, corpus, "quarters").table().ALL.item() >= 63.2
    for name in ("key.conll", "key.conllu"):
        write(tmp_path / name, corpus.devtest, response=True)
        assert [a.entities for a in read(tmp_path / name)] == [a.entities for a in corpus.devtest]
