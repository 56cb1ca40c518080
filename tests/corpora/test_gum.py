import pytest


@pytest.fixture(scope="module")
def gum(real_corpus):
    return real_corpus("gum")


@pytest.mark.parametrize(
    "split, counts", [("train", (148, 40_739, 20_930)), ("devtest", (59, 16_807, 8_768)), ("test", (30, 7_927, 4_319))]
)
def test_the_split_has_the_known_counts(gum, split, counts):
    documents = getattr(gum, split)
    mentions = sum(len(a.document.mentions) for a in documents)
    assert (len(documents), mentions, sum(len(a.entities) for a in documents)) == counts


def test_documents_hold_the_parsers_trees_and_nothing_from_the_gold_dependencies(gum):
    sentences = [sentence for a in gum.train + gum.devtest + gum.test for sentence in a.document.sentences]
    assert all(s.tree.words == tuple(token.word for token in s.tokens) for s in sentences)
    assert all(token.tag and not token.upos and not token.feats for s in sentences for token in s.tokens)
    labels = {label for s in sentences for label in s.tree.labels}
    assert "NP" in labels and not any(label.startswith("NP-") for label in labels)


def test_mentions_have_types_and_heads_and_dialogue_has_speakers(gum):
    assert all(mention.entity_type and mention.head for a in gum.train for mention in a.document.mentions)
    conversation = next(a for a in gum.train if a.source == "conversation")
    assert any(sentence.speaker and sentence.addressee for sentence in conversation.document.sentences)
