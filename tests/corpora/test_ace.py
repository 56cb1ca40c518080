"""The paper's own experiment, on a model-labelled corpus in ACE's layout."""

import re
import shutil
from pathlib import Path

import pytest

from corefkit.batch.parameters import Parameters
from corefkit.corpora import fingerprint, languages_in, load_corpus
from corefkit.metrics import score_corpus
from corefkit.support.errors import CorefkitError, CorefkitWarning, Unavailable
from corefkit.systems import make_system


def load(release, language):
    return load_corpus(release.path, language, release.trees, release.evaluation, [release.earlier])


def entities(annotated):
    """In letters, since a reader may choose other tokens than the sample's."""
    document = annotated.document

    def letters(start, end):
        return "".join(token.word for token in document.tokens[start:end])

    def describe(m):
        head = m.head or (m.start, m.end)
        return len(letters(0, m.start)), letters(m.start, m.end), letters(*head), m.entity_type, m.mention_type

    return sorted(sorted(describe(document.mentions[index]) for index in entity) for entity in annotated.entities)


@pytest.mark.filterwarnings("ignore:.*adds nothing", "error:.*passed over")
@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_every_document_is_in_its_split_with_its_entities_and_trees(ace_release, language):
    corpus = load(ace_release, language)
    assert (corpus.name, corpus.kind, corpus.language) == (f"ace2004-{language}", "ace", language)
    for split in ("train", "devtest", "test"):
        expected = {a.document.name: entities(a) for a in getattr(ace_release.expected[language], split)}
        assert {a.document.name: entities(a) for a in getattr(corpus, split)} == expected
        assert all(s.tree.heads for a in getattr(corpus, split) for s in a.document.sentences)
    assert any("no date" in note for note in corpus.notes) == (language == "zh")


def test_a_release_lists_its_languages_and_one_must_be_chosen(ace_release):
    assert languages_in(ace_release.path) == ["ar", "en", "zh"]
    with pytest.raises(CorefkitError, match="ar, en, zh; choose one with --language"):
        load_corpus(ace_release.path)
    with pytest.raises(CorefkitError, match="ar, en, zh, but not nl"):
        load_corpus(ace_release.path, "Dutch")


def test_a_languages_own_folder_needs_no_language(ace_release):
    folder = ace_release.path / "data" / "Arabic"
    assert load_corpus(folder, trees=ace_release.trees).language == "ar"
    with pytest.raises(CorefkitError, match="is in the language ar, not en"):
        load_corpus(folder, "en", ace_release.trees)


def test_an_earlier_release_may_lack_the_language_but_the_test_may_not(ace_release):
    with pytest.warns(CorefkitWarning, match="but not ar, so it adds nothing"):
        load(ace_release, "ar")
    with pytest.raises(CorefkitError, match="ace2003: holds the languages en, zh, but not ar"):
        load_corpus(ace_release.path, "ar", test=ace_release.earlier)


def test_the_release_cannot_be_its_own_blind_test(ace_release):
    with pytest.raises(CorefkitError, match="remove it from one of the two splits"):
        load_corpus(ace_release.path, "en", test=ace_release.path)


def test_checksums_cover_the_text_as_well_as_the_annotation(ace_release):
    checksums = load(ace_release, "zh").checksums
    documents = sum(map(len, ace_release.expected["zh"][:3]))
    assert sum(name.endswith(".sgm") for name in checksums) == documents == len(checksums) / 2
    assert fingerprint(ace_release.path, "zh") != fingerprint(ace_release.path, "en")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*adds nothing")
@pytest.mark.parametrize("language", ["en", "ar", "zh"])
def test_the_papers_system_learns_from_it(ace_release, language):
    corpus = load(ace_release, language)

    def right(name):
        system = make_system(name).fit([a.document for a in corpus.train], [a.entities for a in corpus.train])
        responses = system.predict([a.document for a in corpus.devtest])
        return score_corpus([a.entities for a in corpus.devtest], responses).ceafm.recall

    assert right("base+synt") > right("singletons")


@pytest.mark.parametrize("named", ["*.sgm", "*.rdc.xml"])
def test_the_fingerprint_of_a_named_file_follows_its_text(named, ace_release, tmp_path):
    copy = shutil.copytree(ace_release.earlier / "data" / "English", tmp_path / "English")
    (file,), (text,) = copy.rglob(named), copy.rglob("*.sgm")
    before = fingerprint(file, "en")
    text.write_bytes(text.read_bytes().replace(b"</TEXT>", b"More.</TEXT>"))
    assert fingerprint(file, "en") != before


def trees_of(language, release, folder):
    for annotated in (a for split in release.expected[language][:3] for a in split):
        shutil.copy(release.trees / f"{annotated.document.name}.ptb", folder)


def test_a_language_without_trees_does_not_stop_the_others(ace_release, tmp_path):
    settings = Parameters(corpus=str(ace_release.path), corpora=(str(ace_release.path),), trees=str(tmp_path))
    with pytest.raises(Unavailable, match="holds no trees"):
        settings.obtainable()
    trees_of("zh", ace_release, tmp_path)
    assert [source["language"] for source in settings.obtainable()] == [settings.one_corpus()["language"]] == ["zh"]
    assert [name.split()[0] for name in settings.not_run] == ["English", "Arabic"]
    assert settings.corpus_in("ar")["name_or_path"] == "sample"


def outside_parser(text):
    """It stands for a real one in that it has tokens and sentences of its own, and respells a word that it splits."""
    rows = []
    for line in filter(str.strip, text.splitlines()):
        words = []
        for token in re.findall(r"[^\s.،]+|\S", line):
            pieces = [token[:-2], "هي"] if len(token) > 4 and token.endswith("ها") else [token]
            rows += [f"{len(words) + 1}-{len(words) + 2}\t{token}" + "\t_" * 8] * (len(pieces) - 1)
            for piece in pieces:
                arc = "1\tobj" if words else "0\troot"
                words.append(piece)
                rows.append(f"{len(words)}\t{piece}\t_\t{'NOUN' if words[1:] else 'VERB'}\t_\t_\t{arc}\t_\t_")
        rows.append("")
    return "\n".join(rows) + "\n"


def test_the_recipe_for_arabic_trees(ace_release, tmp_path, monkeypatch):
    def texts():
        exec(re.search(r"(?s)### Arabic trees.*?```python\n(.*?)```", page)[1], {})
        return {path.stem: path.read_text("utf-8") for path in Path("texts").iterdir()}

    page = (Path(__file__).parents[2] / "docs" / "corpora.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for folder in (ace_release.path, ace_release.evaluation):
        shutil.copytree(folder, folder.name)
    given = texts()
    Path("parses").mkdir()
    for path in tmp_path.glob("*/data/Arabic/*/*.sgm"):
        body = re.search(r"(?s)<TEXT>(.*)</TEXT>", path.read_text("utf-8"))[1]
        assert given[path.stem] == body.replace("<TURN>", "").strip()
        Path("parses", f"{path.stem}.conllu").write_text(outside_parser(given[path.stem]), "utf-8")
    assert any("هي\t" in path.read_text("utf-8") for path in Path("parses").iterdir())

    corpus = load_corpus("ace2004", "ar", "parses", "ace2004-eval")
    for split in ("train", "devtest", "test"):
        expected = {a.document.name: entities(a) for a in getattr(ace_release.expected["ar"], split)}
        assert {a.document.name: entities(a) for a in getattr(corpus, split)} == expected
        assert all("NP" in s.tree.labels for a in getattr(corpus, split) for s in a.document.sentences)

    for path in tmp_path.rglob("*.apf.xml"):
        path.write_text("<source_file><document/></source_file>", "utf-8")
    assert texts() == given
