"""An empty node has its own features and its own place in the tree."""

import warnings
from dataclasses import replace

import pytest

from corefkit import read, write
from corefkit.features.binding import ccmd
from corefkit.formats import conllu
from corefkit.formats.brackets import format_tree
from corefkit.languages import profiles
from corefkit.prepare import anchor, prepare
from corefkit.support.errors import CorefkitWarning


def text(*sentences):
    """From rows of ``id form UPOS features head:relation [brackets]``."""
    lines = ["# newdoc id = story", "# global.Entity = eid-etype-head-other"]
    for sentence in sentences:
        for id, form, upos, feats, arc, *brackets in map(str.split, sentence.split(";")):
            arcs = ["_", "_", arc] if "." in id else [*(arc.split(":", 1) if arc != "_" else "__"), "_"]
            lines.append(
                "\t".join([id, form, form, upos, "_", feats, *arcs, f"Entity={brackets[0]}" if brackets else "_"])
            )
        lines.append("")
    return "\n".join(lines) + "\n"


def prepared(*sentences, language="en", trees=None):
    documents = conllu.parse(text(*sentences), "story.conllu")
    with warnings.catch_warnings(action="ignore", category=CorefkitWarning):
        return prepare(documents, language, trees)[0]


def anchored(*sentences, **options):
    return anchor(prepared(*sentences, **options).document)


SHE = "PRON Gender=Fem|Number=Sing|Person=3"
SAW = f"1 saw VERB _ 0:root; 1.1 _ {SHE} 1:nsubj (e1); 2 them PRON Number=Plur|Person=3 1:obj (e2)"
LAST = f"1 Al PROPN _ 2:nsubj (e3); 2 left VERB _ 0:root; 2.1 _ {SHE} 2:obj (e1)"
FIRST = f"0.1 _ {SHE} 1:nsubj (e1); 1 ran VERB _ 0:root"
INSIDE = f"1 the DET _ 2:det (e4--3; 1.1 _ {SHE} 2:nmod:poss (e1); 2 hats NOUN Number=Plur 0:root e4)"
HEAD = "1 the DET _ 2:det (e4--3; 2 red ADJ _ 3:nsubj; 2.1 hats NOUN Number=Plur 3:nsubj e4); 3 fell VERB _ 0:root"


@pytest.mark.parametrize("language", [*profiles(), "cs"])
def test_it_has_its_own_attributes_in_every_language(language):
    zero, them = anchored(SAW, language=language)
    assert (zero.type, zero.text, zero.gender, zero.number, zero.person) == ("PRO", "∅", "f", "sg", "3")
    assert (zero.role, zero.governor, zero.words) == ("subject", "saw", ())
    assert ccmd(zero, them) and not ccmd(them, zero)
    assert them.sentence_words[slice(*them.span)] == ("them",)


@pytest.mark.parametrize(
    ("rows", "tree"),
    [
        (SAW, "(S (NP (PRON ∅)) (VP (VERB saw) (NP (PRON them))))"),
        (LAST, "(S (NP (PROPN Al)) (VP (VERB left) (NP (PRON ∅))))"),
        (INSIDE, "(NP (PRON ∅) (DET the) (NOUN hats))"),
        ("1 is AUX _ 2:cop; 2 ill ADJ _ 0:root; 2.1 _ _ _ 2:nsubj (e1)", "(S (NP (PRON ∅)) (VP (AUX is) (ADJ ill)))"),
        ("1 doctor NOUN _ 0:root; 1.1 _ _ _ 1:nsubj (e1)", "(S (NP (PRON ∅)) (NP (NOUN doctor)))"),
        (
            "1 came VERB _ 0:root; 2 and CCONJ _ 3:cc; 3 left VERB _ 1:conj; 3.1 _ _ _ 3:nsubj (e1)",
            "(S (VP (VP (VERB came)) (CCONJ and) (S (NP (PRON ∅)) (VP (VERB left)))))",
        ),
        (
            "1 go VERB _ 0:root; 1.1 _ _ _ 1.2:nsubj (e1); 1.2 go VERB _ 1:conj",
            "(S (NP (PRON ∅)) (VP (VERB go)))",
        ),
    ],
)
def test_it_stands_where_an_overt_word_would(rows, tree):
    assert format_tree(anchored(rows)[0].parse.tree) == f"(ROOT {tree})"


def test_at_the_end_of_a_sentence_it_comes_before_the_next_one():
    found = [(m.sentence, m.text, m.governor) for m in anchored(LAST, FIRST, LAST, LAST)]
    assert found[:4] == [(0, "al", "left"), (0, "∅", "left"), (1, "∅", "ran"), (2, "al", "left")]
    assert [sentence for sentence, _, _ in found[4:]] == [2, 3, 3]


def test_inside_a_mention_it_is_none_of_its_words():
    hats, zero = anchored(INSIDE)
    assert (hats.text, hats.type, hats.number, hats.definiteness) == ("hats", "NOM", "pl", "possessed")
    assert (zero.role, zero.governor, zero.possessive) == ("possessor", "hats", True)


def test_it_can_head_a_longer_mention():
    (m,) = anchored(HEAD)
    assert (m.words, m.head_word, m.type, m.number, m.governor) == (("the", "red"), "hats", "NOM", "pl", "fell")


@pytest.mark.parametrize("rows", [SAW, SAW.replace("0:root", "_").replace("1:obj", "_")], ids=["gold", "bare"])
def test_it_joins_the_tree_of_a_parser(rows, tmp_path):
    (tmp_path / "story.ptb").write_text("(ROOT (VP (VBD saw) (NP (PRP them))))", encoding="utf-8")
    zero, _ = anchored(rows, trees=tmp_path)
    assert format_tree(zero.parse.tree) == "(ROOT (S (NP (PRON ∅)) (VP (VBD saw) (NP (PRP them)))))"


@pytest.mark.parametrize("rows", [SAW, LAST, FIRST])
@pytest.mark.parametrize("arc", ["_", "0:root"])
def test_without_a_dependency_it_has_no_governor(rows, arc):
    rows = rows.replace(f"{SHE} 1:nsubj", f"{SHE} {arc}").replace(f"{SHE} 2:obj", f"{SHE} {arc}")
    assert [(m.governor, m.gender) for m in anchored(rows) if not m.words] == [("", "f")]


@pytest.mark.parametrize("arc", ["9:nsubj", "1.1:nsubj", "nsubj"])
def test_a_head_that_is_not_there_is_named(arc):
    with pytest.warns(CorefkitWarning, match=r"story\.conllu:4: this empty node's head"):
        assert anchored(SAW.replace("1:nsubj", arc))[0].governor == ""


def test_one_that_is_no_mention_changes_nothing():
    assert anchored(SAW.replace(" (e1)", ""))[0].sentence_words == ("saw", "them")


def test_a_document_without_its_file_keeps_them_when_written(tmp_path):
    annotated = replace(prepared(FIRST, SAW, LAST, INSIDE), original=None)
    write(tmp_path / "a.conll", [annotated], response=True)
    (back,) = read(tmp_path / "a.conll")
    assert back.entities == annotated.entities
    assert [" ".join(back.document.words(m)) for m in back.document.mentions] == [
        *("∅", "∅", "them", "Al", "∅", "the ∅ hats", "∅")
    ]
    assert [len(s.tree.words) for s in back.document.sentences] == [2, 3, 3, 3]
    annotated = replace(prepared(FIRST, SAW, LAST, INSIDE, HEAD), original=None)
    write(tmp_path / "a.conllu", [annotated], response=True)
    (back,) = read(tmp_path / "a.conllu")
    assert (back.document.mentions, back.entities) == (annotated.document.mentions, annotated.entities)
    assert [s.empty_nodes for s in back.document.sentences] == [s.empty_nodes for s in annotated.document.sentences]


@pytest.mark.slow
@pytest.mark.parametrize("system", ["base+synt", "best"])
def test_the_systems_resolve_them(system, fitted):
    document = prepared(FIRST, SAW, INSIDE, HEAD, LAST).document
    typed = replace(document, mentions=tuple(m._replace(entity_type="person") for m in document.mentions))
    assert len(fitted(system).predict([typed])[0].labels()) == len(document.mentions)
