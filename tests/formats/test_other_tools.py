"""What other tools write: brat, JSON without names, Stanza, SACR, filler names, and formats that are only named."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit import CorefkitError, annotate, formats, load_corpus, read, write
from corefkit.cli import main
from corefkit.scoring.pairing import pair
from corefkit.support.errors import held_warnings

TEXT = "Noor folded her kite.\nShe took it home.\n"
WORDS = ["Noor", "folded", "her", "kite", ".", "She", "took", "it", "home", "."]
SLICES = [[(0, 4), (12, 15), (22, 25)], [(12, 20), (31, 33)]]
CLUSTERS = [[[0, 0], [2, 2], [5, 5]], [[2, 3], [7, 7]]]
ENTITIES = [["Noor", "her", "She"], ["her kite", "it"]]

BRAT = """\
T1\tPerson 0 4\tNoor
T2\tPerson 12 15\ther
T3\tMention 12 20\ther kite
T4\tPerson 22 25\tShe
T5\tMention 31 33\tit
*\tSame T1 T2 T4
R1\tCoreference Arg1:T5 Arg2:T3\t
A1\tDoubtful T5
#1\tAnnotatorNotes T5\tor the string?
"""


def stanza(*chains):
    rows = [f"{n + 1}\t{WORDS[n]}\t_\t_\t_\t_\t{n}\t_\t_\t{misc}\n" for n, misc in enumerate(chains)]
    return "# sent_id = 0\n" + "".join(rows) + "\n"


def conll(name, *rows, part=0):
    return f"#begin document ({name}); part {part:03}\n" + "".join(f"{row}\n" for row in rows) + "\n#end document\n"


STANZA = stanza(
    *("coref_chains=unit-repr-id0|ner=S-PERSON", "_", "start_char=12|coref_chains=unit-id0,start-repr-id1"),
    *("coref_chains=end-repr-id1", "_", "coref_chains=unit-id0", "_", "coref_chains=unit-id1", "_", "_"),
)
SACR_BRACKETS = ["(0)", "-", "(1_(0)", "1)", "-", "(0)", "-", "(1)", "-", "-"]
RESPONSES = {
    "crac.json": json.dumps(
        [{"doc_id": "kite", "tokens": WORDS, "clusters_token_offsets": CLUSTERS, "clusters_text_mentions": ENTITIES}]
    ),
    "fastcoref.jsonl": json.dumps({"text": TEXT, "clusters": SLICES, "clusters_strings": ENTITIES}),
    "allennlp.jsonl": json.dumps({"document": WORDS, "clusters": CLUSTERS, "top_spans": CLUSTERS[0]}),
    "maps.jsonl": json.dumps(
        {
            "sentences": [WORDS[:5], WORDS[5:]],
            "clusters": CLUSTERS,
            "sentence_map": [[0] * 5, [1] * 5],
            "subtoken_map": [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]],
        }
    ),
    "kite.conllu": STANZA,
    "sacr.conll": conll("kite", *(f"{n}\t{WORDS[n]}\t{brackets}" for n, brackets in enumerate(SACR_BRACKETS))),
    "kite.ann": BRAT,
}


@pytest.mark.parametrize("name", RESPONSES)
def test_each_is_scored_and_converted(name, save, tmp_path, entities, capsys):
    save("kite.txt", TEXT)
    key = save("key.jsonl", json.dumps({"doc_key": "kite", "sentences": [WORDS], "clusters": CLUSTERS}))
    response = save(name, RESPONSES[name])
    assert main(["score", str(key), str(response), "--json"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["conll"]["f1"], printed.err) == (1, "")
    for target in ("out.conll", "out.conllu", "out.jsonl"):
        assert main(["convert", str(response), "--out", str(tmp_path / target)]) == 0
        assert entities(read(tmp_path / target)[0]) == ENTITIES


@pytest.mark.parametrize("name", ["fastcoref.jsonl", "kite.conllu", "kite.ann"])
def test_a_damaged_file_is_read_or_refused_by_name(name, save, damaged):
    save("kite.txt", TEXT)

    @given(damaged(RESPONSES[name]))
    def check(text):
        try:
            with held_warnings():
                documents = [annotated.document for annotated in read(save(name, text))]
        except CorefkitError as error:
            assert name in str(error)
        else:
            assert all(0 <= m.start <= m.end <= len(d.tokens) for d in documents for m in d.mentions)

    check()


def test_slices_are_checked_against_their_strings(save):
    with pytest.raises(CorefkitError, match="a.jsonl:1: characters 0 to 4 are ' Noo', but clusters_strings has 'Noor'"):
        read(save("a.jsonl", RESPONSES["fastcoref.jsonl"].replace('"text": "', '"text": " ')))


def test_stanzas_mentions_may_nest_and_touch_and_its_filler_heads_are_no_dependencies(load, entities):
    chains = ["start-id0,start-id1", "middle-id0,middle-id1", "middle-id0,start-id1,end-id1", "end-id0,end-id1"]
    annotated = load("a.conllu", stanza(*(f"coref_chains={each}" for each in chains)))
    assert entities(annotated) == [["Noor folded her kite"], ["Noor folded her", "her kite"]]
    assert annotated.dependencies is None


def test_a_broken_chain_is_refused_with_its_line(load):
    with pytest.raises(CorefkitError, match="a.conllu:3: coref_chains is 'first-id0', not a list such as"):
        load("a.conllu", stanza("_", "coref_chains=first-id0"))


def test_a_tree_that_ends_early_is_left_out_with_a_warning(load, entities):
    whole = ["a 0 0 Noor NNP (TOP(S* (0)", "a 0 1 left VBD *)) -", ""]
    short = ["a 0 0 She PRP (VROOT(S* (0)", "a 0 1 ran VBD *)) -", "a 0 2 ! . * -"]
    with held_warnings() as said:
        annotated = load("a.conll", conll("a", *whole, *short))
    assert [sentence.tree is not None for sentence in annotated.document.sentences] == [True, False]
    assert entities(annotated) == [["Noor", "She"]]
    assert len(said) == 1 and "a.conll:5: the tree in column 6 ends before its sentence does" in said[0]


def test_brat_has_types_pieces_and_links_that_are_no_coreference(save, entities):
    save("brat/kite.txt", TEXT)
    more = "T6\tMention 0 4;16 20\tNoor kite\nR2\tBridging Arg1:T6 Arg2:T1\n"
    with held_warnings() as said:
        (kite,) = read(save("brat/kite.ann", BRAT + more).parent)
    assert entities(kite) == [["Noor kite"], *ENTITIES]
    assert [mention.entity_type for mention in kite.document.mentions] == ["", "Person", "", "Person", "Person", ""]
    assert len(said) == 1 and "these links are not read: Bridging (1)" in said[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("span", ["22 25", "23 26"])
def test_brats_offsets_may_count_either_line_end(line_end, span, save, load, entities):
    save("kite.txt", TEXT.replace("\n", line_end))
    assert entities(load("kite.ann", f"T1\tMention {span}\tShe\n")) == [["She"]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T6\tMention 1 5\tNoor", "in kite.txt, this span is 'oor ', not 'Noor'"),
        ("T6\tMention 50 60", "in kite.txt, 50 to 60 is no slice"),
        ("T1\tMention 5 11\tfolded", "'T1' occurs twice"),
        ("R2\tCoref Arg1:T1 Arg2:T9", "this link names 'T9'"),
        ("Noor 0 4", "'Noor 0 4' is no line of brat's"),
    ],
)
def test_a_broken_line_of_brat_is_refused(line, message, save):
    save("kite.txt", TEXT)
    with pytest.raises(CorefkitError, match=f"kite.ann:10: {message}"):
        read(save("kite.ann", BRAT + line))


def test_brat_needs_its_text(save):
    with pytest.raises(CorefkitError, match="kite.ann: kite.txt is not beside it"):
        read(save("kite.ann", BRAT))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=6))
def test_brats_entities_are_what_its_links_connect(tmp_path_factory, links):
    folder = tmp_path_factory.getbasetemp()
    (folder / "links.txt").write_text("a b c d e f", "utf-8")
    rows = [f"T{n}\tMention {2 * n} {2 * n + 1}" for n in range(6)]
    rows += [f"R{n}\tCoref Arg1:T{one} Arg2:T{other}" for n, (one, other) in enumerate(links)]
    (folder / "links.ann").write_text("\n".join(rows), "utf-8")
    labels = list(range(6))
    for one, other in links:
        labels = [labels[one] if label == labels[other] else label for label in labels]
    (annotated,) = read(folder / "links.ann")
    assert annotated.entities == annotated.entities.from_labels(labels)


@pytest.fixture
def nameless(save):
    """Reads a file with a record for each text."""
    return lambda name, *texts: read(save(name, "\n".join(json.dumps({"text": t, "clusters": []}) for t in texts)))


def test_records_without_names_are_paired_in_order(nameless):
    named = [annotate("It rains.", [], name="z"), annotate("It pours.", [], name="a")]
    records = nameless("out.jsonl", "It rains.", "It  pours .")
    assert [annotated.document.name for annotated in records] == ["out-1", "out-2"]
    for keys, responses in ((named, records), (records, named), (records, records)):
        assert [sides.lacking for sides in pair(keys, responses, "r")] == [False, False]


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["One", "Two"], "it has 2 and the key 3"), (["One", "Three", "Two"], "in document 2, word 1 is 'Three' here")],
)
def test_but_only_if_they_are_as_many_and_have_the_same_texts(texts, message, nameless):
    keys = nameless("key/out.jsonl", "One", "Two", "Three")
    with pytest.raises(CorefkitError, match=f"r: documents without names are paired in order, but {message}"):
        pair(keys, nameless("out.jsonl", *texts), "r", align=True)


def test_a_files_only_record_answers_to_the_files_name(nameless):
    keys = [annotate("One", [], name="a"), annotate("Two", [], name="b")]
    with held_warnings():
        assert [sides.lacking for sides in pair(keys, nameless("b.jsonl", "Two"), "r")] == [True, False]


def test_a_record_may_not_lack_the_name_that_another_has(save):
    with pytest.raises(CorefkitError, match="a.jsonl:2: doc_key is missing, though another document"):
        read(save("a.jsonl", '{"id": 1, "text": "A", "clusters": []}\n{"text": "B", "clusters": []}'))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a": [("__", 0), ("__", 1)], "b": [("__", 0)]}, ["a", "a_1", "b"]),
        ({"a": [("__", 0)]}, ["a"]),
        ({"a": [("doc", 0)], "b": [("doc", 0)]}, ["a", "b"]),
        ({"a": [("doc", 0)]}, ["doc"]),
        ({"a": [("doc", 0)], "b": [("doc", 1)]}, ["doc", "doc_1"]),
        ({"a": [("__", 0)], "b": [("doc", 0)]}, ["__", "doc"]),
    ],
)
def test_files_with_one_filler_name_take_their_own(files, expected, save, tmp_path):
    for stem, titles in files.items():
        save(f"in/{stem}.conll", "".join(conll(name, f"0 {stem}{part} (0)", part=part) for name, part in titles))
    documents = read(tmp_path / "in")
    assert [annotated.document.name for annotated in documents] == expected
    for target in (tmp_path / "all.conll", tmp_path / "all.jsonl"):
        write(target, documents)
        assert [annotated.document.name for annotated in read(target)] == expected


def test_a_corpus_of_ones_own_may_have_filler_names(save, story, tmp_path):
    for name in ("Ada", "Bea", "Cai", "Dee"):
        save(f"corpus/{name}.conll", story[".conll"].replace("(story)", "(__)").replace("Zoë", name))
    save("corpus/source.tsv", UNREAD["WebAnno TSV"][1])
    with held_warnings() as said:
        corpus = load_corpus(tmp_path / "corpus", "en")
    assert [annotated.document.name for annotated in (*corpus.train, *corpus.devtest)] == ["Ada", "Bea", "Cai", "Dee"]
    assert "passed over 1 file" in " ".join(said)


UNREAD = {
    "WebAnno TSV": ("a.tsv", "#FORMAT=WebAnno TSV 3.3\n\n#Text=Noor\n1-1\t0-4\tNoor\t*->1-1\n", "as CoNLL 2012"),
    "the CRAC shared task's plain text": ("a.txt", "Noor|[e1] folded her|[e1],[e2 kite|e2] .\n", "text2conllu"),
    "Label Studio's export": ("a.json", '[{"annotations": [{"result": [{"from_name": "label"}]}]}]', "recipe"),
}


@pytest.mark.parametrize("format_", UNREAD)
def test_a_format_that_is_not_read_is_named_with_the_way_round(format_, save):
    name, text, remedy = UNREAD[format_]
    path = save(f"in/{name}", text)
    message = f"{name}:1: this is {format_}, which is not read; .*{remedy}"
    assert formats.is_annotated(path)  # so `resolve` does not take it for prose
    for place in (path, path.parent):
        with pytest.raises(CorefkitError, match=message):
            read(place)
        with pytest.raises(CorefkitError, match=message):
            load_corpus(place, "en")
