import pytest

from corefkit import formats
from corefkit.document import Annotated, Document, Mention, Partition, Sentence, Token
from corefkit.formats.brackets import TreeBuilder
from corefkit.formats.limits import (
    MAX_NESTED_MENTIONS,
    MAX_SENTENCE_MENTIONS,
    MAX_SENTENCE_WORDS,
    MAX_TREE_DEPTH,
    check_size,
)
from corefkit.support.errors import CorefkitError


def document(words, mentions=(), tree=None, name="d"):
    """A sentence of one word, and then one of `words`."""
    return Document(name, (Sentence((Token("a"),)), Sentence((Token("a"),) * words, tree)), tuple(mentions))


def deep(levels):
    builder = TreeBuilder()
    for _ in range(levels):
        builder.open("S")
    builder.leaf("NN", "a")
    for _ in range(levels):
        builder.close()
    return document(1, tree=builder.tree())


def crowded(count):
    return document(count, (Mention(((i, i + 1),)) for i in range(count + 1)))


def nested(count, name="d"):
    return document(count, (Mention(((i, count + 1),)) for i in range(1, count + 1)), name=name)


def crossing(count):
    return document(4 * count, (Mention(((i, i + count),)) for i in range(1, 3 * count)))


def one_head(count):
    return document(count, (Mention(((i, i + 1),), (1, count)) for i in range(1, count + 1)))


@pytest.mark.parametrize(
    ("build", "limit", "unit"),
    [
        (document, MAX_SENTENCE_WORDS, "words"),
        (crowded, MAX_SENTENCE_MENTIONS, "mentions"),
        (deep, MAX_TREE_DEPTH, "levels"),
        (nested, MAX_NESTED_MENTIONS, "mentions around one word"),
        (crossing, MAX_NESTED_MENTIONS, "mentions around one word"),
        (one_head, MAX_NESTED_MENTIONS, "heads of mentions around one word"),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(build, limit, unit):
    check_size(build(limit))
    with pytest.raises(CorefkitError, match=f"^d: sentence 2 .*over the limit of {limit:,} {unit};"):
        check_size(build(limit + 1))


@pytest.mark.parametrize(("extension", "text"), [(".conll", "d\t0\t50\t"), (".conllu", "51\t"), (".jsonl", '{"doc')])
def test_the_file_is_still_read_and_the_error_names_its_line(extension, text, tmp_path):
    path, documents = tmp_path / f"a{extension}", (nested(2, "c"), nested(MAX_NESTED_MENTIONS + 1))
    formats.write(path, [Annotated(d, Partition.from_labels(d.mentions)) for d in documents])
    line = max(n for n, line in enumerate(path.read_text("utf-8").split("\n"), 1) if line.startswith(text))
    _, annotated = formats.read(path)
    with pytest.raises(CorefkitError, match=f"a{extension}:{line}: sentence 2 of document 'd' is over"):
        check_size(annotated)
