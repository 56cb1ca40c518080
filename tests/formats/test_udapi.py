"""CoNLL-U that we write, as CorefUD's own library and UD's validator see it."""

import gc
import re
import warnings
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st
from udtools.validator import Validator

from corefkit import corpora, formats
from corefkit.document import Annotated, Dependency, Document, Mention, Partition, Sentence, Token
from corefkit.support.errors import CorefkitWarning

CASES = Path(__file__).parent / "cases"
REFUSED = ("no-entity-id.conllu", "universal-anaphora.key", "craft.conll", "ferry.txt")
READABLE = sorted(path for path in CASES.glob("*/*") if path.name not in REFUSED)
READABLE = [path for path in READABLE if "two-entities" not in path.name]  # they have no UPOS, so are invalid as given


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """udapi collects garbage whenever it reads, which takes long with all that the other tests have loaded."""
    gc.freeze()
    yield
    gc.unfreeze()


def our_entities(documents):
    """Each mention as its words, counted through the file. An empty node has none, and stands for its place."""
    found, offset = [], 0
    for annotated in documents:
        mentions = annotated.document.mentions
        places = [tuple(offset + word for piece in m.pieces for word in range(*piece)) for m in mentions]
        found += [sorted(places[m] or (offset + mentions[m].start - 0.5,) for m in e) for e in annotated.entities]
        offset += len(annotated.document.tokens)
    return sorted(found)


def their_entities(path):
    document = udapi.Document()
    document.from_conllu_string(path.read_text("utf-8"))
    place, words = {}, 0
    for node in document.nodes_and_empty:
        place[node] = words - 0.5 * node.is_empty()
        words += not node.is_empty()

    def spelled(mention):
        return tuple(int(place[n]) for n in mention.words if not n.is_empty()) or (place[mention.words[0]],)

    return sorted(sorted(map(spelled, entity.mentions)) for entity in document.coref_entities)


@cache
def validator():
    return Validator(lang="ud", level=2, check_coref=True, output=None)


def faults(path):
    state = validator().validate_files([str(path)])
    return [] if state.passed() else [str(incident) for incident in state.error_tracker if incident.is_error()]


def check(documents, path):
    """Write them, hold the file to udapi and the validator, and give the warnings."""
    with warnings.catch_warnings(record=True, action="always", category=CorefkitWarning) as caught:
        formats.write(path, documents, response=True, lossy=True)
    said = " ".join(str(warning.message) for warning in caught if warning.category is CorefkitWarning)
    fewer = "of their entity" in said or "span of another" in said
    assert their_entities(path) == our_entities(formats.read(path) if fewer else documents)
    if any(annotated.dependencies for annotated in documents):
        assert not faults(path)
    return said


def merged(annotated):
    """A poor response, which mixes the key's entities and their types."""
    return replace(annotated, entities=Partition.from_labels(n % 7 for n in range(len(annotated.document.mentions))))


@pytest.mark.parametrize("case", READABLE, ids=lambda path: path.name)
def test_every_case(case, tmp_path):
    said = check(formats.read(case), tmp_path / "a.conllu")
    assert "respelled: 1" in said if case.name == "spaces.jsonl" else not said


def test_the_validator_does_find_faults(save):
    text = (CASES / "conllu/split-antecedent.conllu").read_text("utf-8")
    assert "only-one-split-antecedent" in faults(save("a.conllu", text.replace("e1<e3,", "")))[0]


@pytest.mark.slow
def test_any_response_has_sound_links_and_one_type_an_entity(tmp_path):
    (key,) = formats.read(CASES / "conllu/split-antecedent.conllu")
    for labels in product("ab", "ab", "abc"):
        check([replace(key, entities=Partition.from_labels(labels))], tmp_path / "a.conllu")
        assert ("SplitAnte" in (tmp_path / "a.conllu").read_text("utf-8")) == (len(set(labels)) == 3)
        assert formats.read(tmp_path / "a.conllu")[0].document == key.document


def test_files_with_the_same_ids_become_one(tmp_path):
    documents = [formats.read(path)[0] for path in READABLE if path.suffix == ".conllu"]
    parsed = [a for a in documents if a.dependencies and not any(s.empty_nodes for s in a.document.sentences)]
    assert len(parsed) > 3 and not check(parsed, tmp_path / "a.conllu")


def test_gums_fields_move_behind_corefuds(save, tmp_path):
    text = (CASES / "conllu/bare-newdoc.conllu").read_text("utf-8").replace("e1", "1").replace("l-2", "l-new-1,2")
    text = text.replace("eid-etype-head-other", "GRP-etype-infstat-minspan").replace("l-1", "l-giv-1")
    check(formats.read(save("a.conllu", text)), tmp_path / "b.conllu")
    written = (tmp_path / "b.conllu").read_text("utf-8")
    assert "= eid-etype-head-other-infstat-minspan\n" in written and "Entity=(1-animal-2--new-1,2\n" in written


@pytest.mark.parametrize("newdoc", ["# newdoc\n", ""])
def test_newdoc_stays_as_the_key_has_it(newdoc, save, tmp_path):
    text = (CASES / "conllu/bare-newdoc.conllu").read_text("utf-8")
    first, second = text.replace("# newdoc\n", newdoc), text.replace("s1", "s2").replace("e1", "e2")
    check(formats.read(save("key.conllu", first)), tmp_path / "b.conllu")
    assert (tmp_path / "b.conllu").read_text("utf-8") == first
    check([*map(merged, formats.read(save("key.conllu", first + second)))], tmp_path / "b.conllu")
    assert [annotated.document.name for annotated in formats.read(tmp_path / "b.conllu")] == ["key", "key_1"]
    assert "newdoc id" not in (tmp_path / "b.conllu").read_text("utf-8")


def test_sentences_with_empty_nodes_are_joined_under_a_mention(save, tmp_path):
    rows = ["1 a a X _ _ 0 root 0:root Entity=(e1", "1.1 x x X _ _ _ _ 1:dep _", "", "# sent_id = 2", "# text = bc"]
    rows += ["0.1 y y X _ _ _ _ 2:dep _", "1-2 bc _ _ _ _ _ _ _ _", "1 b b X _ _ 2 dep 0.1:dep Entity=e1)"]
    text = "\n".join(["# sent_id = 1", "# text = a", *rows, "2 c c X _ _ 0 root 0:root _"])
    assert "inside a mention, removed: 1" in check(formats.read(save("a.conllu", text)), tmp_path / "b.conllu")


@st.composite
def documents(draw):
    sizes = draw(st.lists(st.integers(1, 4), min_size=1, max_size=3))
    edges = st.lists(st.integers(0, sum(sizes)), min_size=2, max_size=4, unique=True).map(sorted)
    mentions = []
    for pieces in draw(st.sets(edges.map(lambda e: tuple(zip(e[::2], e[1::2], strict=False))), max_size=6)):
        kinds = st.sampled_from(["", "person", "GPE (x), y"]), st.sampled_from(["", "NAM"])
        mentions.append(Mention(pieces, draw(st.sampled_from([None, pieces[-1]])), *map(draw, kinds)))
    arcs = (st.builds(Dependency, st.integers(-1, size - 1), st.sampled_from(["root", "obj", "SB"])) for size in sizes)
    dependencies = tuple(tuple(draw(arc) for _ in range(size)) for arc, size in zip(arcs, sizes, strict=True))
    sentences = tuple(Sentence((Token("a", upos="X"),) * size) for size in sizes)
    document = Document("a/b", sentences, tuple(sorted(mentions, key=Mention.position)))
    entities = Partition.from_labels([draw(st.integers(0, 2)) for _ in mentions])
    return Annotated(document, entities, dependencies=draw(st.sampled_from([None, dependencies])))


@pytest.mark.slow
@given(annotated=documents())
def test_any_document(annotated, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "any.conllu"
    check([annotated], path)
    mentions = {mention._replace(marked_head="") for mention in formats.read(path)[0].document.mentions}
    assert mentions <= set(annotated.document.mentions)


@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_the_sample(language, tmp_path):
    sample = corpora.load_corpus("sample", language=language)
    assert not check([*sample.train, *sample.devtest, *sample.test], tmp_path / "a.conllu")


@pytest.mark.parametrize("name", corpora.NAMES)
def test_the_corpora_as_key_and_as_response(name, real_corpus, tmp_path):
    corpus = real_corpus(name)
    shortest = sorted([*corpus.train, *corpus.devtest], key=lambda annotated: len(annotated.document.tokens))
    chosen = shortest[:1] if name == "openboek" else shortest[: len(shortest) // 2 : len(shortest) // 8]
    assert not re.search("mentions|dropped", check(chosen, tmp_path / "key.conllu"))
    check([*map(merged, chosen)], tmp_path / "response.conllu")


@pytest.mark.slow
def test_ace(ace_release, tmp_path):
    assert "the span of another" in check(formats.read(ace_release.path / "data" / "English"), tmp_path / "a.conllu")
