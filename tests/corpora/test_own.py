import re
import shutil
from pathlib import Path

import pytest

from corefkit.corpora import fingerprint, languages_in, load_corpus
from corefkit.support.errors import CorefkitError, CorefkitWarning, Unavailable


def conll(name, word=None, mark="(0)"):
    rows = [(word or name, "NNP", "(S(NP*)", mark), ("sleeps", "VBZ", "(VP*))", "-")]
    lines = (f"{name} 0 {i} {word} {tag} {tree} - - - - * {mark}\n" for i, (word, tag, tree, mark) in enumerate(rows))
    return f"#begin document ({name}); part 000\n{''.join(lines)}\n#end document\n"


def conllu(name, date, genre):
    return (
        f"# newdoc id = {name}\n# global.Entity = eid-etype\n# meta::dateCreated = {date}\n# meta::genre = {genre}\n"
        f"1\t{name}\t_\tPROPN\tNNP\t_\t2\tnsubj\t_\tEntity=(e1-person)\n2\tsleeps\t_\tVERB\tVBZ\t_\t0\troot\t_\t_\n\n"
    )


def write(root, files):
    """`files` maps a path to a text, or to the names of its documents."""
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        text = content if "\n" in content else "".join(map(conll, content.split()))
        (root / path).write_text(text, encoding="utf-8")
    return root


def splits(corpus):
    return tuple(
        " ".join(a.document.tokens[0].word for a in part) for part in (corpus.train, corpus.devtest, corpus.test)
    )


@pytest.mark.parametrize(
    "files, expected",
    [
        ({"train/x.conll": "c", "dev/x.conll": "b", "test/x.conll": "a"}, ("c", "b", "a")),
        ({"v4/Train/data/english/x.v4_gold_conll": "c", "v4/development/data/english/y.conll": "b"}, ("c", "b", "")),
        ({"en_x-corefud-train.conll": "c", "en_x-corefud-dev.conll": "b", "README.md": "Hello.\n"}, ("c", "b", "")),
        ({"train/x.conll": "b c d e", "test/x.conll": "a"}, ("b c d", "e", "a")),
        ({"dev.english.conll": "b c", "test.english.conll": "a"}, ("b", "c", "a")),
        ({"x.conll": "b c", "test/x.conll": "a"}, ("b", "c", "a")),
        ({"night-train.conll": "d", "driving-test.conll": "a", "x.conll": "b c"}, ("a b c", "d", "")),
        ({"test/x.conll": "a b"}, ("a", "b", "")),
        (
            {"x.conll": "doc10 doc9", "y.conll": "doc2", "._y.conll": "\n", ".git/z.conll": "z"},
            ("doc2 doc9", "doc10", ""),
        ),
        ({"x.conll": "a b", "results/run.json": "{}\n", "results/responses/test/key.conll": "a"}, ("a", "b", "")),
    ],
)
@pytest.mark.filterwarnings("ignore:passed over 1 file.*(README|run.json)")
def test_the_layout_decides_the_split(tmp_path, files, expected):
    corpus = load_corpus(write(tmp_path / "test" / "mine", files), "en")
    assert splits(corpus) == expected
    assert (corpus.name, corpus.kind) == ("mine", "own")


def test_the_papers_split_goes_by_genre_and_date(tmp_path):
    text = conllu("a", "2003-01-01", "x") + conllu("b", "2001-01-01", "x")
    text += conllu("c", "1990-01-01", "y") + conllu("d", "1991-01-01", "y")
    with pytest.warns(CorefkitWarning, match="may be gold"):
        corpus = load_corpus(write(tmp_path, {"all.conllu": text}) / "all.conllu", "English")
    assert (splits(corpus), corpus.name, corpus.language) == (("b c", "a d", ""), "all", "en")
    assert not any("no date" in note for note in corpus.notes)


def test_missing_dates_are_noted(tmp_path):
    notes = load_corpus(write(tmp_path, {"x.conll": "a b"}), "en").notes
    assert "2 of 2 documents have no date: they come first, in the order of their names." in notes


def test_documents_outside_the_split_folders_are_left_out_aloud(tmp_path):
    write(tmp_path, {"train/x.conll": "a", "dev/x.conll": "b", "spare/x.conll": "c"})
    with pytest.warns(CorefkitWarning, match="1 document.* left out.*spare"):
        assert splits(load_corpus(tmp_path, "en")) == ("a", "b", "")


def test_the_test_set_extra_data_and_trees_may_lie_inside_the_corpus(tmp_path):
    trees = {f"parses/{name}.ptb": f"(S (NP (NN {name})) (VP (VBZ sleeps)))\n" for name in "abyz"}
    write(tmp_path, {"x.conll": "a b", "test/x.conll": "t", "blind/x.conll": "y", "more.conll": "z", **trees})
    corpus = load_corpus(tmp_path, "en", tmp_path / "parses", tmp_path / "blind", [tmp_path / "more.conll"])
    assert splits(corpus) == ("z a", "b", "y")
    assert "NN" in corpus.test[0].document.sentences[0].tree.labels
    assert "in place of the 1 test document" in " ".join(corpus.notes)


@pytest.mark.parametrize(
    "files, message",
    [
        ({"README.md": "Hello.\n"}, "holds no annotated files"),
        ({"x.conll": "a"}, "too few documents: 0 to train on and 1 for the devtest"),
        ({"x.conll": conll("a", mark="-") + conll("b")}, "the train documents have no mentions"),
        ({"train/x.conll": "a b", "dev/y.conll": "b"}, r"y.conll: the devtest document .* is also the train .*x.conll"),
        ({"x.conll": "a b c d", "y.conll": "a"}, "y.conll: the document .* is in .*x.conll too"),
        ({"x.conll": "a b c", "y.conll": conll("c", "other")}, "y.conll: the document .* is in .*x.conll too"),
    ],
)
def test_what_cannot_be_studied_is_refused(tmp_path, files, message):
    with pytest.raises(CorefkitError, match=message):
        load_corpus(write(tmp_path, files), "en")


def test_splits_may_share_names_or_words(tmp_path):
    write(
        tmp_path, {"train.conll": conll("doc1", "a"), "dev.conll": conll("doc1", "b"), "test.conll": conll("doc2", "a")}
    )
    assert splits(load_corpus(tmp_path, "en")) == ("a", "b", "a")


def test_the_language_is_named_or_comes_from_a_folder(tmp_path):
    write(tmp_path, {"plain/x.conll": "a b", "named/dutch/x.conll": "a b"})
    assert (languages_in(tmp_path / "plain"), languages_in(tmp_path / "named")) == ([], ["nl"])
    assert load_corpus(tmp_path / "named").language == "nl"
    with pytest.raises(CorefkitError, match="does not say its language; name it, as in --language en"):
        load_corpus(tmp_path / "plain")


@pytest.mark.parametrize(
    "folder, name",
    [
        ("=SUM(1)", "SUM-1"),
        ("mes textes, été", "mes-textes-été"),
        ("2004", "corpus-2004"),
        ("+++", "corpus"),
        ("NA", "corpus-NA"),
        ("gum", "own-gum"),
    ],
)
def test_the_name_is_safe_as_a_folder_and_as_a_cell(tmp_path, monkeypatch, folder, name):
    monkeypatch.chdir(write(tmp_path / folder, {"x.conll": "a b"}))
    assert load_corpus(".", "en").name == name


def test_a_bare_name_is_built_in_and_a_path_is_the_users(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"sample/x.conll": "a b"}))
    assert [load_corpus(name, "en").kind for name in ("sample", "./sample", Path("sample"))] == ["sample", "own", "own"]


def test_a_folder_with_the_name_of_a_later_corpus_is_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"narc/x.conll": "a b"}))
    assert load_corpus("narc", "en").kind == "own"


@pytest.mark.parametrize("call", [load_corpus, fingerprint])
@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"name_or_path": "qurane"}, "did you mean qurana?"),
        ({"name_or_path": "GUM"}, "did you mean gum?"),
        ({"name_or_path": ""}, "neither a file, a folder nor a corpus (gum, qurana, mmc, openboek, narc, "),
        ({"name_or_path": "gum", "language": "zh"}, "gum is in en, not zh"),
        ({"name_or_path": "sample", "language": "nl"}, "sample is in ar, en, zh, not nl"),
        ({"name_or_path": "sample", "test": "x"}, "has its own split"),
        ({"name_or_path": "sample", "trees": "no such folder"}, "no such folder: "),
    ],
)
def test_a_slip_in_the_arguments_is_not_mistaken_for_missing_data(call, arguments, message):
    with pytest.raises(CorefkitError, match=re.escape(message)) as error:
        call(**arguments)
    assert not isinstance(error.value, Unavailable)


@pytest.mark.parametrize("call", [load_corpus, fingerprint])
def test_a_corpus_that_cannot_be_had_is_unavailable(tmp_path, monkeypatch, call):
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("COREFKIT_MIRROR", str(tmp_path))
    with pytest.raises(Unavailable, match="cannot get the corpus gum"):
        call("gum")


def test_the_fingerprint_follows_every_input_but_not_the_place(tmp_path):
    def digest(root):
        return fingerprint(root / "mine", "en", root / "trees", root / "blind", [root / "more"])

    files = {"mine/train/x.conll": "a", "mine/dev/x.conll": "b", "blind/x.conll": "c", "more/x.conll": "d"}
    files["trees/a.ptb"] = "(NN a)\n"
    root = write(tmp_path / "here", files)
    seen = [digest(root)]
    assert digest(shutil.copytree(root, tmp_path / "there")) == seen[0]
    for path in files:
        seen.append(digest(write(root, {path: "changed"})))
    (root / "mine/dev").rename(root / "mine/test")
    seen += [digest(root), fingerprint("sample"), fingerprint("sample", "zh")]
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("named", ["a.ann", "."])
def test_the_fingerprint_follows_a_brat_files_text(named, tmp_path):
    write(tmp_path, {"a.ann": "T1\tMention 0 4\tNoor\n", "a.txt": "Noor left.\n"})
    before = fingerprint(tmp_path / named, "en")
    assert fingerprint(write(tmp_path, {"a.txt": "Noor stayed.\n"}) / named, "en") != before


def test_trees_that_the_fingerprint_passes_over_are_not_read(tmp_path):
    trees = {f"parses/{name}.ptb": f"(S (NP (NN {name})) (VP (VBZ sleeps)))\n" for name in "ab"}
    write(tmp_path, {"x.conll": "a b", **trees})
    (tmp_path / "parses/.old").mkdir()
    (tmp_path / "parses/b.ptb").rename(tmp_path / "parses/.old/b.ptb")
    with pytest.raises(CorefkitError, match="holds no trees for the document b") as error:
        load_corpus(tmp_path / "x.conll", "en", tmp_path / "parses")
    assert not isinstance(error.value, Unavailable)
