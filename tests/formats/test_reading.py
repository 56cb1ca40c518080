"""What holds for every text format."""

import warnings
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefkit import formats
from corefkit.formats.limits import MAX_BYTES
from corefkit.support.errors import CorefkitError, CorefkitWarning

every_format = pytest.mark.parametrize("extension", [".conll", ".conllu", ".jsonl"])
UNTIDY = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "one space": lambda text: text.replace("\t", " "),
    "runs of spaces": lambda text: text.replace("\t", "    "),
    "tabs and spaces": lambda text: text.replace("\t", " \t "),
    "a tab before the last column only": lambda text: "\n".join(
        line.replace("\t", " ", line.count("\t") - 1) for line in text.split("\n")
    ),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "a trailing tab": lambda text: text.replace("\n", "\t\n"),
    "extra empty lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n\n") + "\n\n",
    "no final newline": str.rstrip,
}


@every_format
def test_every_format_gives_the_same_story(extension, story, load, entities):
    annotated = load(f"a{extension}", story[extension])
    assert annotated.document.name == "story"
    assert entities(annotated) == [["Zoë", "her"], ["her cat", "It"]]
    assert [sentence.speaker for sentence in annotated.document.sentences] == ["Ann", "Bo"]


@every_format
@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_file_reads_like_a_clean_one(extension, form, story, load):
    assert load(f"a{extension}", UNTIDY[form](story[extension])) == load(f"a{extension}", story[extension])


@every_format
@pytest.mark.parametrize("name", ["a.key", "a.response", "a.v4_gold_conll", "a.txt", "a", "my déjà vu/A{}"])
def test_the_content_tells_the_format_where_the_name_does_not(extension, name, story, load, save):
    name = name.format(extension.upper())
    assert replace(load(name, story[extension]), path="") == replace(load(f"a{extension}", story[extension]), path="")
    assert formats.is_annotated(save(name, story[extension]))


@pytest.mark.parametrize("text", ["", "\n", "It rains.", '{"so"} she said', "1 I was born in May 1990 or so they say"])
def test_prose_is_not_annotated(text, save):
    assert not formats.is_annotated(save("story.txt", text))


@pytest.mark.parametrize("name", ["a.conll", "a.conllu", "a.jsonl", "a.apf.xml", "a.key"])
@pytest.mark.parametrize("content", ["It rains.\n", "a,b\n1,2\n", "<html></html>", "(S (NP John))", b"\x89PNG\r\n\0"])
def test_a_file_of_another_format_is_refused(name, content, save):
    with pytest.raises(CorefkitError, match=rf"{name}:1: "):
        formats.read(save(name, content))


def test_an_extension_that_belies_the_content_is_refused(story, save):
    with pytest.raises(CorefkitError, match="says CoNLL-2012, but it holds JSON Lines"):
        formats.read(save("a.conll", story[".jsonl"]))


@pytest.mark.parametrize(
    ("encoding", "message"), [("cp1252", r":2: this is not UTF-8"), ("utf-16-le", "UTF-8"), ("utf-32", "UTF-8")]
)
def test_other_encodings_are_refused_not_guessed(encoding, message, story, save):
    with pytest.raises(CorefkitError, match=message):
        formats.read(save("a.conll", story[".conll"].encode(encoding)))


def test_a_folder_is_read_in_the_order_of_its_names_without_clutter(story, save, tmp_path):
    for name, extension in [("c", ".conll"), ("a", ".jsonl"), ("b/b", ".conllu")]:
        save(name + extension, story[extension].replace("story", name))
    for clutter in (".DS_Store", "._a.jsonl", "__MACOSX/c.conll", ".ipynb_checkpoints/c.conll", "a.ptb"):
        save(clutter, b"\0\5\x16\7")
    with warnings.catch_warnings(action="error"):
        assert [annotated.document.name for annotated in formats.read(tmp_path)] == ["a", "b/b", "c"]
    save("README.md", "Our corpus.")
    with pytest.warns(CorefkitWarning, match="passed over 1 file .* README.md"):
        assert len(formats.read(tmp_path)) == 3


def test_an_empty_folder_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(CorefkitError, match="holds no annotated files"):
        formats.read(tmp_path)
    with pytest.raises(CorefkitError, match="gone.conll: cannot be read"):
        formats.read(tmp_path / "gone.conll")


def test_two_documents_of_one_name_are_refused(story, save):
    with pytest.raises(CorefkitError, match="'story' occurs twice"):
        formats.read(save("a.conll", story[".conll"] * 2))


def test_files_joined_with_their_byte_order_marks(story, save):
    text = f"\ufeff{story['.conll']}\ufeff{story['.conll'].replace('story', 'more')}"
    assert len(formats.read(save("a.conll", text))) == 2


def test_a_file_over_the_limit_is_refused(tmp_path):
    with open(tmp_path / "huge.conll", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(CorefkitError, match="over the limit"):
        formats.read(tmp_path / "huge.conll")


@pytest.mark.slow
@every_format
@settings(max_examples=250)
@given(data=st.data())
def test_a_damaged_file_gives_our_error_or_can_be_written(extension, story, damaged, tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp()
    path = folder / f"damaged{extension}"
    path.write_bytes(data.draw(damaged(story[extension])).encode())
    with warnings.catch_warnings(action="ignore", category=CorefkitWarning):
        try:
            documents = formats.read(path)
        except CorefkitError as error:
            assert str(error).startswith(str(path)) and "\n" not in str(error)
            return
        for target in story:
            formats.write(folder / f"again{target}", documents)
            assert len(formats.read(folder / f"again{target}")) == len(documents)
