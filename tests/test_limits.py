"""The limits on every way in, and what a response warns of."""

import json
from dataclasses import replace

import pytest

from corefkit import formats
from corefkit.cli import main
from corefkit.document import Mention
from corefkit.formats.limits import MAX_NESTED_MENTIONS, MAX_SENTENCE_WORDS, MAX_TREE_DEPTH
from corefkit.prepare import prepare
from corefkit.support.errors import CorefkitError

CHAIN = "".join(f"{i + 1}\ta\t_\tNOUN\t_\t_\t{i}\tnmod\t_\t_\n" for i in range(MAX_TREE_DEPTH + 1))


def jsonl(path, words, clusters=()):
    path.write_text(json.dumps({"doc_key": "d", "sentences": [["a"] * words], "clusters": clusters}), encoding="utf-8")
    return path


def test_a_sentence_is_refused_before_a_parser_is_looked_for(tmp_path):
    with pytest.raises(CorefkitError, match=r"a.jsonl:1: sentence 1 .* words"):
        prepare(formats.read(jsonl(tmp_path / "a.jsonl", MAX_SENTENCE_WORDS + 1)), "nl")


def test_a_chain_of_dependencies_is_refused_in_the_input_and_among_the_trees(tmp_path):
    (tmp_path / "d.conllu").write_text(f"# note\n{CHAIN}", encoding="utf-8")
    with pytest.raises(CorefkitError, match=r"d.conllu:2: .* levels"), pytest.warns(match="dependency columns"):
        prepare(formats.read(tmp_path / "d.conllu"), "en")
    with pytest.raises(CorefkitError, match=r"d.conllu:2: .* levels"):
        prepare(formats.read(jsonl(tmp_path / "a.jsonl", MAX_TREE_DEPTH + 1)), "en", tmp_path)


def test_predict_refuses_a_document_that_was_built_in_python(sample, fitted):
    document = sample.devtest[0].document
    kind = document.mentions[0].entity_type
    mentions = tuple(Mention(((0, end),), None, kind) for end in range(MAX_NESTED_MENTIONS + 1, 0, -1))
    with pytest.raises(CorefkitError, match="mentions around one word"):
        fitted("string-match").predict([replace(document, mentions=mentions)])


def test_score_takes_what_the_features_refuse(tmp_path):
    path = str(jsonl(tmp_path / "a.jsonl", MAX_SENTENCE_WORDS + 1, [[[0, last] for last in range(999)]]))
    assert main(["score", path, path]) == 0


def test_a_response_does_not_warn_of_the_annotation_that_it_leaves_out(sample, fitted, tmp_path, capsys):
    model, source, trees = tmp_path / "model.json", tmp_path / "in.jsonl", tmp_path / "trees"
    fitted("string-match").save(model)
    trees.mkdir()
    (trees / "d.ptb").write_text("(ROOT (NN a))", encoding="utf-8")
    kind = sample.train[0].document.mentions[0].entity_type
    record = {"doc_key": "d", "sentences": [["a"]], "clusters": [[[0, 0]]], "entity_types": [[kind]]}
    source.write_text(json.dumps(record), encoding="utf-8")
    assert main(["resolve", str(model), str(source), "--trees", str(trees), "--out", str(tmp_path / "out.conll")]) == 0
    assert not capsys.readouterr().err
