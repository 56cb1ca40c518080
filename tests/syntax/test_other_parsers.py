"""`--parser`, German, schemes of labels that are not known, and one file of trees for many documents."""

import json
import warnings

import pytest

from corefkit import CorefkitError, Resolver, annotate, load_corpus, read, resolve_text, write
from corefkit.cli import main
from corefkit.corpora import fingerprint
from corefkit.document import Dependency, Token
from corefkit.features.apposition import appos
from corefkit.features.binding import ccmd
from corefkit.formats.brackets import format_tree
from corefkit.languages import profile_for
from corefkit.languages.profile import Word
from corefkit.prepare import anchor, prepare
from corefkit.support.errors import CorefkitWarning, held_warnings
from corefkit.syntax import parser
from corefkit.syntax.phrases import to_phrases
from corefkit.syntax.side_trees import attach_trees
from tests.german import write_german
from tests.syntax.test_side_trees import conllu, document, trees


@pytest.fixture(scope="module")
def german(lacking):
    if not parser.available(profile_for("de")):
        lacking("spaCy's de_core_news_sm is not installed")
    return "de_core_news_sm"


@pytest.mark.parametrize(
    ("words", "tree"),
    [
        (
            "Er/PRON/1/sb hat/AUX/-1/ROOT sich/PRON/3/oa geärgert/VERB/1/oc",
            "(S (NP Er) (VP hat (VP (NP sich) geärgert)))",
        ),
        (
            "Al/PROPN/-1/ROOT ,/PUNCT/0/punct Bo/PROPN/0/cj und/CCONJ/2/cd Cy/PROPN/3/cj",
            "(NP (NP Al) , (NP Bo) und (NP Cy))",
        ),
        ("mit/ADP/-1/ROOT dem/DET/3/nk alten/ADJ/3/nk Hund/NOUN/0/nk", "(PP mit (NP dem alten Hund))"),
        ("Ina/PROPN/1/sb ist/AUX/-1/ROOT Ärztin/NOUN/1/pd", "(S (NP Ina) (VP ist (NP Ärztin)))"),
    ],
)
def test_tiger_s_labels(words, tree):
    rows = [word.split("/") for word in words.split()]
    tokens = [Token(word, upos=upos) for word, upos, _, _ in rows]
    found = format_tree(to_phrases(tokens, [Dependency(int(head), label) for _, _, head, label in rows]))
    for token in tokens:
        found = found.replace(f"({token.upos} {token.word})", token.word)
    assert found == f"(ROOT {tree})"


@pytest.mark.parametrize(
    ("token", "meaning"),
    [
        (Token("Sie", tag="PPER", feats="Number=Sing|Person=3"), Word("PRON", "f", "sg", "3")),
        (Token("sie", upos="PRON", feats="Number=Plur|Person=3"), Word("PRON", "", "pl", "3")),
        (Token("ihr", upos="PRON", feats="Number=Plur|Person=2"), Word("PRON", "", "pl", "2")),
        (Token("unsere", upos="DET", feats="Gender=Fem|Number=Sing|Poss=Yes"), Word("PRON", "", "pl", "1", True)),
        (Token("seinen", tag="PPOSAT"), Word("PRON", "", "sg", "3", True)),
        (Token("sein", tag="VAINF"), Word("AUX")),
        (Token("mich", tag="PRF"), Word("PRON", "", "sg", "1", reflexive=True)),
    ],
)
def test_german_words(token, meaning):
    assert profile_for("de").read(token) == meaning


@pytest.mark.slow
def test_german_is_parsed_with_its_subjects_and_appositions(german):
    text = "Der Lehrer ärgert sich. Angela Merkel, die Kanzlerin, besucht ihren Bruder."
    phrases = ["Der Lehrer", "sich", "Angela Merkel", "die Kanzlerin", "ihren Bruder", "ihren"]
    story = annotate(text, [[(text.index(phrase), text.index(phrase) + len(phrase))] for phrase in phrases])
    with warnings.catch_warnings(action="error", category=CorefkitWarning):
        teacher, himself, name, title, brother, her = anchor(prepare([story], "de")[0].document)
    assert [m.role for m in (teacher, himself, name, brother, her)] == [*["subject", "object"] * 2, "possessor"]
    assert ccmd(teacher, himself) and himself.reflexive and appos(name, title)


@pytest.mark.slow
def test_a_language_without_a_profile_gets_a_saved_pipeline(german, tmp_path, capsys):
    import spacy

    folder, saved, model = write_german(tmp_path / "stories"), tmp_path / "pipeline", tmp_path / "model.json"
    spacy.load(german, exclude=["ner", "senter", "lemmatizer"]).to_disk(saved)
    options = ["--language", "gsw", "--parser", saved, "--plain-text", "--system", "base+synt", "--jobs", "1"]
    train = list(map(str, ["train", folder, *options, "--out", model]))
    assert main(train) == 1
    assert "is for the language de, not gsw" in capsys.readouterr().err
    (saved / "config.cfg").write_text((saved / "config.cfg").read_text("utf-8").replace('"de"', '"xx"'), "utf-8")
    assert main(train) == 0
    assert Resolver.load(model).parser == str(saved)
    assert "Sie" in resolve_text(model, "Ida sucht den Hut. Sie ärgert sich.").to_frame().text.tolist()

    parsed, given = load_corpus(folder, "de", parser=saved), load_corpus(folder, "de")
    assert parsed.train[0].document.mentions == given.train[0].document.mentions
    assert trees(parsed.train[0].document) != trees(given.train[0].document)
    before = fingerprint(folder, "de", parser=saved), Resolver.load(model).recipe()
    (saved / "meta.json").write_text(json.dumps(json.loads((saved / "meta.json").read_bytes())) + " ", "utf-8")
    assert not {fingerprint(folder, "de", parser=saved), Resolver.load(model).recipe()} & set(before)

    spacy.blank("de").to_disk(saved)
    with pytest.raises(CorefkitError, match="has no dependency parser"):
        load_corpus(folder, "de", parser=saved)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parser": "it_absent_sm"}, "python -m spacy download it_absent_sm"),
        ({"parser": "json"}, "needs spaCy's json"),
        ({"parser": "no/such/folder"}, "is no folder with a spaCy pipeline"),
        ({"parser": "de_core_news_sm", "trees": "."}, "leave one out"),
    ],
)
def test_a_parser_that_cannot_be_used(options, message):
    with pytest.raises(CorefkitError, match=message):
        prepare([document("Al singt")], "de", **options)


def test_an_unknown_scheme_of_labels_is_refused(tmp_path):
    path = tmp_path / "story.conllu"
    path.write_text(conllu("1 Al _ PROPN _ _ 2 Sb", "2 sings _ VERB _ _ 0 root", "3 . _ PUNCT _ _ 2 AuxK"), "utf-8")
    unknown = "does not know this scheme of dependency labels ('AuxK', 'Sb')"
    for arguments in ((read(path), "en"), ([document("Al sings .")], "en", tmp_path)):
        with held_warnings(), pytest.raises(CorefkitError) as said:
            prepare(*arguments)
        assert unknown in str(said.value)


def test_one_file_serves_documents_in_any_order(sample, tmp_path):
    documents = sample.devtest
    lines = [tree for annotated in (*documents[::-1], sample.train[0]) for tree in trees(annotated.document)]
    (tmp_path / "all.mrg").write_text("\n".join(lines), encoding="utf-8")
    write(tmp_path / "bare.jsonl", documents, response=True)
    attached = attach_trees(read(tmp_path / "bare.jsonl"), tmp_path / "all.mrg", "en")
    assert [trees(a.document) for a in attached] == [trees(a.document) for a in documents]


def test_one_file_is_matched_by_whole_trees(tmp_path):
    path = tmp_path / "all.conllu"
    long = conllu("1 Al _ PROPN _ _ 2 nsubj", "2 parle _ VERB _ _ 0 root", "3 bas _ ADV _ _ 2 advmod")
    short = conllu("1 Al _ PROPN _ _ 2 vocative", "2 parle _ VERB _ _ 0 root")
    fused = conllu("1-2 du", "1 de _ ADP _ _ 3 case", "2 le _ DET _ _ 3 det", "3 pain _ NOUN _ _ 0 root")
    path.write_text("\n".join([long, short, fused, ""]), encoding="utf-8")
    spoken, bread = attach_trees([document("Al parle"), document("du pain")], path, "fr")
    assert trees(spoken.document) == ["(ROOT (S (VP (NP (PROPN Al)) (VERB parle))))"]
    assert bread.document.tokens[1].upos == "NOUN"
    with pytest.raises(CorefkitError, match="all.conllu: .* has 'bas.*sentence 1 of the document b has 'haut'"):
        attach_trees([document("Al parle", "a"), document("Al parle haut", "b")], path, "fr")
