"""A plain-text model at work: kept loaded, in a spaCy pipeline, and on given tokens."""

import json
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from corefkit import CorefkitError, Resolver, read, resolve_text
from corefkit.cli import main
from corefkit.document import chains
from corefkit.text import obstacle

STORY = "Nora Finch bought a café. She loved it, and her brother helped her."


@pytest.fixture(scope="module")
def plain(lacking, tmp_path_factory):
    if reason := obstacle("en"):
        lacking(reason)
    path = str(tmp_path_factory.mktemp("models") / "plain.json")
    assert main(["train", "sample", "--system", "base+synt", "--plain-text", "--jobs", "1", "--out", path]) == 0
    return path


@pytest.fixture
def nlp(plain):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("corefkit", config={"model": plain})
    return nlp


def groups(doc):
    return {name: [(span.start_char, span.end_char) for span in group] for name, group in doc.spans.items()}


def test_a_model_stays_loaded_until_its_file_changes(plain, tmp_path, monkeypatch):
    path, loads, load = tmp_path / "model.json", [], Resolver.load
    shutil.copy(plain, path)
    monkeypatch.setattr(Resolver, "load", lambda file: loads.append(file) or load(file))
    assert resolve_text(path, STORY).spans() == resolve_text(path, STORY).spans() != []
    assert len(loads) == 1
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"threshold": 99}), encoding="utf-8")
    assert resolve_text(path, STORY).spans() == []
    path.unlink()
    with pytest.raises(CorefkitError, match="cannot be read"):
        resolve_text(path, STORY)


def test_the_component_gives_what_resolve_text_gives(nlp, plain):
    expected = resolve_text(plain, STORY)
    doc, empty = nlp.pipe([STORY, ""])
    assert groups(doc) == {f"coref_clusters_{n}": e for n, e in enumerate(chains(expected.spans()), 1)} != {}
    assert doc._.coref == expected and doc._.coref.to_frame().equals(expected.to_frame())
    assert (groups(empty), empty._.coref.spans(), nlp.make_doc(STORY)._.coref) == ({}, [], None)
    doc.spans["coref_clusters_9"] = doc.spans["mine"] = []
    assert {"coref_clusters_9", "mine"} & groups(nlp(doc)).keys() == {"mine"}


@pytest.mark.parametrize("user_data", [False, True])
def test_span_groups_survive_a_docbin(nlp, user_data):
    from spacy.tokens import DocBin

    doc = nlp(STORY)
    saved = DocBin(docs=[doc], store_user_data=user_data).to_bytes()
    (loaded,) = DocBin(store_user_data=user_data).from_bytes(saved).get_docs(nlp.vocab)
    assert groups(loaded) == groups(doc) != {}
    assert loaded._.coref == (doc._.coref if user_data else None)


def test_spacy_finds_the_component_with_no_import_and_runs_it_in_workers(plain):
    program = f"""if True:
        import spacy
        nlp = spacy.blank("en")
        nlp.add_pipe("corefkit", config={{"model": {plain!r}}})
        print(list(nlp.pipe([{STORY!r}] * 2, n_process=2))[1]._.coref.spans())"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == str(resolve_text(plain, STORY).spans())


def test_a_fresh_process_reads_a_saved_doc(nlp, tmp_path):
    from spacy.tokens import DocBin

    doc = nlp(STORY)
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    program = """if True:
        import spacy
        (doc,) = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.blank("en").vocab)
        print(doc._.coref.spans())"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == str(doc._.coref.spans())


def test_a_saved_pipeline_holds_its_model(plain, tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("corefkit", config={"model": str(shutil.copy(plain, tmp_path / "model.json"))})
    expected, data = groups(nlp(STORY)), nlp.to_bytes()
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "model.json").unlink()
    assert groups(spacy.load(tmp_path / "pipeline")(STORY)) == expected != {}
    assert groups(spacy.util.load_model_from_config(nlp.config).from_bytes(data)(STORY)) == expected


def test_tokens_may_be_merged_before_the_component_but_not_after(nlp):
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "PERSON", "pattern": "Nora Finch"}])
    expected = groups(nlp(STORY))
    nlp.add_pipe("merge_entities")
    with pytest.raises(CorefkitError, match='merge_entities changes the tokens.*before="corefkit"'):
        nlp(STORY)
    nlp.remove_pipe("merge_entities")
    nlp.add_pipe("merge_entities", before="corefkit")
    doc = nlp(STORY)
    assert (doc[0].text, groups(doc)) == ("Nora Finch", expected)


def test_the_component_refuses_another_language_unless_told(nlp, plain):
    german = "Maria traf ihren Bruder am Bahnhof. Sie gab ihm ein Buch."
    with pytest.raises(CorefkitError, match="seems to be in German"):
        nlp(german)
    nlp.replace_pipe("corefkit", "corefkit", config={"model": plain, "language": "en"})
    assert nlp(german)._.coref.text == german


def test_the_command_writes_the_table_without_pandas(plain, tmp_path):
    (tmp_path / "story.txt").write_text(STORY, encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "corefkit", "resolve", plain, "story.txt", "--out", "a.csv"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert not {line.rpartition("|")[2].strip() for line in log.splitlines()} & {"pandas", "sklearn", "nltk"}
    table = pd.read_csv(tmp_path / "a.csv")
    assert set(table.pop("document")) == {"story"}
    pd.testing.assert_frame_equal(table, resolve_text(plain, STORY).to_frame(), atol=1e-4)


@pytest.mark.parametrize("suffix", [".jsonl", ".conll", ".conllu"])
def test_mentions_are_found_on_the_given_tokens(plain, suffix, tmp_path, capsys):
    sentences = [["Nora Finch", "didn't", "leave", "."], ["She", "sold", "her", "tea-shop", ".", "Then", "she", "left"]]
    (tmp_path / "a.jsonl").write_text(json.dumps({"doc_key": "a", "sentences": sentences, "clusters": []}), "utf-8")
    given, out = str(tmp_path / f"given{suffix}"), str(tmp_path / f"out{suffix}")
    assert main(["convert", str(tmp_path / "a.jsonl"), "--out", given]) == 0
    assert main(["resolve", plain, given, "--out", out]) == 0
    assert "so the model finds them" in capsys.readouterr().err
    (before,), (after,) = read(given), read(out)
    assert after.document.sentences == before.document.sentences
    entities = [{after.document.mentions[m].pieces[0] for m in entity} for entity in after.entities]
    assert any({(4, 5), (6, 7), (10, 11)} <= entity for entity in entities)
