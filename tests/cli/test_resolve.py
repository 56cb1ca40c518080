"""`train` and `resolve` as a user runs them."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from corefkit import read, resolve_text, write
from corefkit.cli import main
from corefkit.formats.brackets import format_tree
from corefkit.languages import profile_for
from corefkit.syntax import parser


def run(*arguments):
    return main(list(map(str, arguments)))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """It reads no entity types, which CoNLL-2012 cannot hold."""
    path = tmp_path_factory.mktemp("models") / "model.json"
    assert run("train", "sample", "--system", "base+synt", "--no-entity-types", "--jobs", "1", "--out", path) == 0
    return path


@pytest.fixture
def key(sample, tmp_path):
    write(tmp_path / "key.conll", sample.devtest, response=True)
    return tmp_path / "key.conll"


@pytest.mark.slow
def test_every_format_holds_the_same_response(model, key, tmp_path):
    responses = []
    for name in ("a.conll", "b.jsonl", "c.conllu"):
        assert run("resolve", model, key, "--out", tmp_path / name) == 0
        responses.append([a.entities for a in read(tmp_path / name)])
    assert responses[0] == responses[1] == responses[2] != [a.entities for a in read(key)]


def scrambled(text, draw):
    """A GUM file with new entity ids, and with noise in all else that a resolver may not read."""
    lines, open_ids, fresh = [], {}, iter(draw.sample(range(1, 10**5), 10**4))

    def bracket(match):
        if match["closed"]:
            return f"{open_ids[match['closed']].pop()})"
        old, etype, *fields = match["opened"].split("-")
        new = next(fresh)
        if not match["single"]:
            open_ids.setdefault(old, []).append(new)
        noise = [draw.choice(["new", "giv:act"]), draw.choice(["sssss", "nnnnn"]), f"cf{draw.randrange(9)}"]
        return "(" + "-".join([str(new), etype, *noise, fields[3], draw.choice(["ana", "sgl"]), "Q"]) + match["single"]

    for line in text.splitlines():
        columns = line.split("\t")
        if len(columns) == 10 and "-" not in columns[0]:
            misc = [field for field in columns[9].split("|") if field.startswith(("Entity=", "SpaceAfter="))]
            pattern = r"\((?P<opened>[^()]+)(?P<single>\)?)|(?P<closed>\d+)\)"
            columns[9] = "|".join(re.sub(pattern, bracket, field) for field in misc) or "_"
            if columns[0].isdigit():
                columns[6:9] = str(draw.randrange(int(columns[0]))), draw.choice(["nsubj", "appos"]), "_"
        if not line.startswith(("# transition", "# meta::s")):
            lines.append("\t".join(columns))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("system", ["base+synt", "best"])
def test_resolve_cannot_see_the_answer_in_gum(system, real_corpus, fitted, tmp_path):
    fitted(system).save(tmp_path / "model")
    files = [Path(a.path) for a in real_corpus("gum").devtest[::10]]
    for folder, change in {"true": str, "noise": lambda text: scrambled(text, random.Random(0))}.items():
        (tmp_path / folder).mkdir()
        for file in files:
            (tmp_path / folder / file.name).write_text(change(file.read_text(encoding="utf-8")), encoding="utf-8")
        trees, out = files[0].parent.parent / "const", tmp_path / f"{folder}.conll"
        assert run("resolve", tmp_path / "model", tmp_path / folder, "--trees", trees, "--out", out) == 0
    for true, noise in zip(read(tmp_path / "true"), read(tmp_path / "noise"), strict=True):
        assert true.entities != noise.entities
        assert true.dependencies != noise.dependencies
    assert (tmp_path / "true.conll").read_bytes() == (tmp_path / "noise.conll").read_bytes()


def test_resolve_cannot_see_the_answer_in_the_sample(model, sample, key, tmp_path):
    from dataclasses import replace

    from corefkit import Partition

    apart = [replace(a, entities=Partition.from_labels(range(len(a.document.mentions)))) for a in sample.devtest]
    write(tmp_path / "apart.conll", apart, response=True)
    run("resolve", model, key, "--out", tmp_path / "a.conll")
    run("resolve", model, tmp_path / "apart.conll", "--out", tmp_path / "b.conll")
    assert (tmp_path / "a.conll").read_bytes() == (tmp_path / "b.conll").read_bytes()


@pytest.mark.slow
def test_errors_are_one_line_and_lose_nothing(model, fitted, key, tmp_path, capsys):
    fitted("base").save(tmp_path / "typed")
    (tmp_path / "story.txt").write_text("Ann left. She came back.", encoding="utf-8")
    out, before = tmp_path / "out.conll", key.read_bytes()
    out.write_text("earlier", encoding="utf-8")
    (tmp_path / "bare.jsonl").write_text('{"doc_key": "a", "sentences": [["Ann", "left"]], "clusters": []}', "utf-8")
    cases = {
        "marks no mentions": ("resolve", model, tmp_path / "bare.jsonl", "--out", out),
        "--no-entity-types": ("resolve", tmp_path / "typed", key, "--out", out),
        "--plain-text": ("resolve", model, tmp_path / "story.txt", "--out", out),
        "not a corefkit model": ("resolve", key, key, "--out", out),
        "would be lost": ("resolve", model, key, "--out", key),
        "among the inputs": ("resolve", model, tmp_path, "--out", key),
        "an --out outside them": ("train", key, "--language", "en", "--system", "base", "--out", key),
        "is among": ("convert", tmp_path, "--out", key),
        "absent": ("resolve", model, tmp_path / "absent", "--out", out),
        "no system 'bass'": ("train", "sample", "--system", "bass", "--out", out),
    }
    capsys.readouterr()
    for message, arguments in cases.items():
        assert run(*arguments) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert message in line
    assert (out.read_text(encoding="utf-8"), key.read_bytes()) == ("earlier", before)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "also"), [("resolve", set()), ("score", {"numpy"}), ("--help", {"numpy"})])
def test_commands_import_nothing_heavy(command, also, model, key, tmp_path):
    arguments = {"resolve": [model, key, "--out", tmp_path / "o.conll"], "score": [key, key], "--help": []}[command]
    process = [sys.executable, "-X", "importtime", "-m", "corefkit", command, *arguments]
    log = subprocess.run(process, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "corefkit.cli" in imported
    assert not imported & {"sklearn", "nltk", "pandas", "matplotlib", "scipy", "spacy", "py3langid", *also}


@pytest.fixture(scope="module")
def plain(lacking, tmp_path_factory):
    if not parser.available(profile_for("en")):
        lacking("spaCy's English model is not installed")
    path = tmp_path_factory.mktemp("models") / "plain.json"
    assert run("train", "sample", "--system", "base+synt", "--plain-text", "--jobs", "1", "--out", path) == 0
    return path


STORY = "A <b>story</b> for $5\r\n\r\n  Nora  Finch bought a café.\r\nShe loved it, and her brother helped her."


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_offsets_point_into_the_original_text(plain, encoding, tmp_path):
    (tmp_path / "story.txt").write_bytes(STORY.encode(encoding))
    assert run("resolve", plain, tmp_path / "story.txt", "--out", tmp_path / "story.jsonl") == 0
    record = json.loads((tmp_path / "story.jsonl").read_bytes())
    words = [word for sentence in record["sentences"] for word in sentence]
    for cluster, offsets in zip(record["clusters"], record["character_offsets"], strict=True):
        for (first, last), (start, end) in zip(cluster, offsets, strict=True):
            assert "".join(STORY[start:end].split()) == "".join(words[first : last + 1])
    entities = [[STORY[start:end] for start, end in entity] for entity in resolve_text(plain, STORY).spans()]
    assert any({"She", "her"} <= set(entity) for entity in entities)


def test_a_folder_of_texts_is_read_afresh_and_without_clutter(plain, tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / ".ipynb_checkpoints" / "a-checkpoint.txt").write_text("Old", encoding="utf-8")
    (tmp_path / "Thumbs.db").write_bytes(b"\xff\0")
    for word in ("First", "Second"):
        (tmp_path / "a.txt").write_text(word, encoding="utf-8")
        (tmp_path / "out.jsonl").unlink(missing_ok=True)
        assert run("resolve", plain, tmp_path, "--out", tmp_path / "out.jsonl") == 0
        assert [(a.document.name, a.document.tokens[0].word) for a in read(tmp_path / "out.jsonl")] == [("a", word)]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["", " \n\n", "Hello", STORY])
def test_any_text_gives_every_output(plain, text, tmp_path):
    (tmp_path / "story.txt").write_text(text, encoding="utf-8")
    for suffix in ("jsonl", "conll", "conllu", "html", "csv"):
        assert run("resolve", plain, tmp_path / "story.txt", "--out", tmp_path / f"out.{suffix}") == 0
    assert "<b>story" not in (tmp_path / "out.html").read_text(encoding="utf-8")
    (annotated,) = read(tmp_path / "out.jsonl")
    assert "".join(token.word for token in annotated.document.tokens) == "".join(text.split())


@pytest.mark.slow
def test_a_response_has_e2e_names_on_request_and_no_earlier_predictions(model, sample, tmp_path):
    key = sample.devtest[0]
    write(tmp_path / "a.jsonl", [key], response=True)
    record = json.loads((tmp_path / "a.jsonl").read_text("utf-8"))
    (tmp_path / "a.jsonl").write_text(json.dumps(record | {"predicted_clusters": []}), encoding="utf-8")
    (tmp_path / "trees").mkdir()
    trees = "\n".join(format_tree(sentence.tree) for sentence in key.document.sentences)
    (tmp_path / "trees" / f"{key.document.name}.ptb").write_text(trees, encoding="utf-8")
    options = "--trees", tmp_path / "trees", "--e2e-names", "--out", tmp_path / "b.jsonl"
    assert run("resolve", model, tmp_path / "a.jsonl", *options) == 0
    (response,) = read(tmp_path / "b.jsonl")
    assert (response.document.name, response.predicted) == (f"{key.document.name}_0", None)


def test_a_response_loses_a_mention_only_on_request(model, sample, tmp_path, capsys):
    from dataclasses import replace

    from corefkit import Partition
    from corefkit.document import Mention

    mentions = Mention(((0, 1), (2, 3))), Mention(((1, 2),))  # CoNLL-2012 has no discontinuous mentions
    document = replace(sample.devtest[0].document, mentions=mentions)
    given, out, trees = tmp_path / "a.conllu", tmp_path / "a.conll", tmp_path / "trees.ptb"
    write(given, [replace(sample.devtest[0], document=document, entities=Partition([[0], [1]]))], response=True)
    trees.write_text("\n".join(format_tree(sentence.tree) for sentence in document.sentences), encoding="utf-8")
    assert run("resolve", model, given, "--trees", trees, "--out", out) == 1
    assert "--lossy" in capsys.readouterr().err and not out.exists()
    assert run("resolve", model, given, "--trees", trees, "--out", out, "--lossy") == 0
