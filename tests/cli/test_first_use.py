"""A system's name in the place of a model file, with the sample in GUM's place."""

import subprocess
import sys
from pathlib import Path

import pytest

from corefkit import CorefkitError, Resolver, corpora, read, resolve_text, write
from corefkit.cli import main
from corefkit.text import first_use, obstacle

STORY = "Nora Finch bought a café. She loved it, and her brother helped her."
FRENCH = "Marie a rencontré son frère à la gare. Elle lui a donné un livre."


@pytest.fixture(autouse=True)
def folder(sample, spying, tmp_path, monkeypatch):
    monkeypatch.setattr(first_use, "CORPUS", "sample")
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("COREFKIT_QUIET")
    monkeypatch.chdir(tmp_path)
    Path("story.txt").write_text(STORY, encoding="utf-8")
    write("key.conll", sample.devtest, response=True)


@pytest.fixture
def spacy(lacking):
    if reason := obstacle("en"):
        lacking(reason)


def resolve(line):
    return main(["resolve", *line.split()])


@pytest.mark.slow
def test_a_name_is_trained_once_for_plain_text(spacy, capsys):
    assert resolve("best story.txt --out first.html") == 0
    assert "Training best on sample for plain text" in capsys.readouterr().err
    second = """if True:
        import sys, corefkit.cli, corefkit.corpora, corefkit.support.source, corefkit.text.first_use
        corefkit.support.source._patched = list
        corefkit.text.first_use.CORPUS, corefkit.corpora.load_corpus = "sample", None
        corefkit.cli.main("resolve best story.txt --out second.html".split())
        print({"nltk", "pandas", "sklearn"} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", second], capture_output=True, text=True, check=True)
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "set()")
    assert Path("first.html").read_bytes() == Path("second.html").read_bytes()

    pasted = "**Nora Finch** bou\u00adght a cafe\u0301. _She_ loved it, and\u00a0her brother helped \u200eher."
    clean, resolved = resolve_text("best", STORY), resolve_text("best", pasted)
    assert (resolved.response, resolved.document.mentions) == (clean.response, clean.document.mentions)
    assert pasted[slice(*resolved.spans()[0][0])] == "Nora Finch"

    with pytest.raises(CorefkitError, match='the text seems to be in French, .* English; .* give language="en"'):
        resolve_text("best", FRENCH)
    assert resolve_text("best", FRENCH, language="en").text == FRENCH
    Path("conte.txt").write_text(FRENCH, encoding="utf-8")
    assert resolve("best conte.txt --out conte.jsonl") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("error: conte.txt seems to be in French") and not Path("conte.jsonl").exists()
    assert resolve("best conte.txt --language en --out conte.jsonl") == 0


@pytest.mark.slow
def test_marked_mentions_get_the_model_that_train_writes(sample, capsys):
    assert main("train sample --system base --no-entity-types --jobs 1 --out model.json".split()) == 0  # noqa: SIM905
    write("corpus/key.conll", sample.devtest, response=True)
    Path("corpus/README.txt").write_text("About these files.", encoding="utf-8")
    assert resolve("model.json key.conll --out a.conll") == resolve("base corpus --out b.conll") == 0
    assert Path("a.conll").read_bytes() == Path("b.conll").read_bytes()
    assert "for mentions without entity types" in capsys.readouterr().err
    assert first_use.for_mentions("base", [a.document for a in sample.devtest]).entity_types_


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--no-entity-types", "--plain-text"])
def test_train_writes_the_model_of_first_use_without_fitting_again(flag, request, monkeypatch):
    train = ["train", "sample", "--system", "base", flag, "--jobs", "1", "--out"]
    if flag == "--plain-text":
        request.getfixturevalue("spacy")
    assert resolve(f"base {'story.txt' if flag == '--plain-text' else 'key.conll'} --out a.jsonl") == 0
    with monkeypatch.context() as patch:
        patch.delattr(Resolver, "fit")
        assert main([*train, "reused.json"]) == 0
    monkeypatch.setattr("corefkit.experiment.cached_fit", lambda system, documents, jobs: system.fit(documents))
    assert main([*train, "fitted.json"]) == 0
    assert Path("reused.json").read_bytes() == Path("fitted.json").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("model", ["singletons", "model.json"])
@pytest.mark.parametrize("language", ["ar", "zh"])
def test_marked_mentions_in_another_language_are_refused(model, language, sample, fitted, capsys):
    fitted("singletons").save("model.json")
    foreign = corpora.load_corpus("sample", language).devtest[0]
    write("mixed.conll", [sample.train[0], foreign], response=True)
    assert resolve(f"{model} mixed.conll --out a.conll") == 1
    assert f"error: mixed.conll: {foreign.document.name} seems to be in" in capsys.readouterr().err
    assert resolve(f"{model} mixed.conll --language en --out a.conll") == 0


def test_a_file_wins_over_a_name_and_a_folder_does_not(fitted):
    fitted("singletons").save("best")
    Path("string-match").mkdir()
    assert resolve("best key.conll --out a.conll") == resolve("string-match key.conll --out b.conll") == 0
    assert [max(map(len, read(name)[0].entities)) > 1 for name in ("a.conll", "b.conll")] == [False, True]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bset story.txt --out a.html", "no model file or system 'bset'; did you mean best?"),
        ("./best story.txt --out a.html", "best: cannot be read"),
        ("best absent.txt --out a.html", "absent.txt: cannot be read"),
        ("best latin.txt --out a.html", "latin.txt:1: this is not UTF-8"),
        ("best story.md --out a.html", "give it the extension .txt"),
        ("best broken.conll --out a.html", "broken.conll:"),
        ("best story.txt --trees . --out a.html", "leave out --trees"),
        ("best story.txt --out a.pdf", "a.pdf: the extension picks the format"),
        ("best story.txt --out folder.html", "folder.html: is a folder"),
        ("best story.txt --out story.txt/new/a.html", "a.html: cannot be written"),
        ("best key.conll --out key.conll", "would be lost"),
    ],
)
def test_a_bad_request_is_refused_before_training(line, message, monkeypatch, capsys):
    monkeypatch.delattr(corpora, "fingerprint")
    Path("latin.txt").write_text(STORY, encoding="latin-1")
    Path("story.md").write_text(STORY, encoding="utf-8")
    Path("folder.html").mkdir()
    Path("broken.conll").write_text("#begin document (a); part 000\na 0 0 Ann (1\n#end document\n", encoding="utf-8")
    assert resolve(line) == 1
    (said,) = capsys.readouterr().err.splitlines()
    assert message in said


def test_a_path_is_no_text():
    with pytest.raises(CorefkitError, match="give a string"):
        resolve_text("best", Path("story.txt"))
