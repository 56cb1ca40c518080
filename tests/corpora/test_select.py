from dataclasses import replace

import pytest
from sklearn.model_selection import GroupKFold

from corefkit import CorefkitError, Partition, evaluate, make_system, read, write
from corefkit.corpora import Corpus
from corefkit.document import Annotated
from tests.sentences import document, untyped

LEEDS = "(S (NP*place Leeds) (VP (V told) (NP*person Ann) (S (NP*organization it) (VP (V liked) (NP*person her)))))"


def names(documents):
    return [a.document.name for a in documents]


def test_a_mention_goes_by_its_own_type_whatever_its_entity_has():
    story = Annotated(document(LEEDS), Partition([[0, 2], [1, 3]]), entity_classes=("SPC", "GEN", "SPC", "GEN"))
    (kept,) = Corpus("c", "en", (story,), ()).select(entity_types=["place", "person"]).train
    assert [kept.document.words(m) for m in kept.document.mentions] == [["Leeds"], ["Ann"], ["her"]]
    assert kept.entities == Partition([[0], [1, 2]]) and kept.entity_classes == ("SPC", "GEN", "GEN")
    assert kept.document.sentences == story.document.sentences


def test_each_document_stays_in_its_split_and_its_quarter(sample):
    part = sample.select(sources=["story", "news"], entity_types=["animal"])
    for split in ("train", "devtest", "test"):
        assert names(getattr(part, split)) == names(a for a in getattr(sample, split) if a.source != "conversation")
    whole, cut = (evaluate(["singletons"], corpus, "quarters").by("split") for corpus in (sample, part))
    assert all(cut[quarter].by("document").keys() <= whole[quarter].by("document").keys() for quarter in cut)


@pytest.mark.parametrize("splits", ["devtest", "test", "tuning", "quarters", "sources", "documents", GroupKFold(2)])
def test_it_works_under_every_split_although_some_documents_have_no_mention_left(sample, splits):
    part = sample.select(sources=["story", "news"], entity_types=["organization", "animal", "time"])
    assert not all(a.document.mentions for a in part.train)
    result = evaluate({"base": make_system("base", log_alpha=-0.8, passes=1, cutoff=1)}, part, splits)
    assert set(result.mentions(by="entity_type").index) <= {"organization", "animal", "time"}
    assert result.table().ALL.item() > 0


def test_the_whole_corpus_and_a_part_are_never_confused(sample):
    system = {"base": make_system("base", log_alpha=-0.8)}
    before, part = evaluate(system, sample), sample.select(entity_types="person")
    cut = evaluate(system, part)
    assert cut.mentions().ALL == before.mentions(by="entity_type").person < before.mentions().ALL
    assert cut.models["base"]["devtest", 0].entity_types_ == ("person",)
    assert evaluate(system, sample).responses == before.responses
    assert part.title == "English (sample-person)"


def test_names_are_safe_and_distinct_and_owe_nothing_to_the_order(sample):
    odd = ["a/b", "a b", "x" * 99 + "1", "x" * 99 + "2"]
    corpus = replace(sample, train=tuple(replace(a, source=s) for a, s in zip(sample.train, odd, strict=False)))
    found = {corpus.select([source]).name for source in odd}
    assert len(found) == 4 and all(name.replace("-", "").isalnum() and len(name) < 70 for name in found)
    assert sample.select(["news", "story", "news"]) == sample.select(("story", "news"))
    assert sample.select() == sample


@pytest.mark.parametrize("suffix", ["conll", "conllu", "jsonl"])
def test_a_written_part_has_only_its_mentions(sample, tmp_path, suffix):
    write(tmp_path / "whole.conllu", sample.devtest[:1], response=True)
    part = replace(sample, devtest=tuple(read(tmp_path / "whole.conllu"))).select(entity_types=["place"])
    write(tmp_path / f"part.{suffix}", part.devtest, response=True)
    assert [a.entities for a in read(tmp_path / f"part.{suffix}")] == [a.entities for a in part.devtest]


@pytest.mark.parametrize(
    "choice, message",
    [
        ({"sources": ["new"]}, r"no source 'new'; did you mean news\? choose from: conversation, news, story"),
        ({"entity_types": ["organisation"]}, r"did you mean organization\? choose from: abstract, animal"),
        ({"sources": []}, "no source is selected"),
        ({"sources": 3}, "no source 3"),
    ],
)
def test_a_wrong_choice_is_refused(sample, choice, message):
    with pytest.raises(CorefkitError, match=message):
        sample.select(**choice)


def test_a_choice_that_cannot_be_met_is_refused():
    story = Annotated(document(LEEDS), Partition([[0, 2], [1, 3]]), source="news")
    bare = replace(story, document=untyped(story.document), source="blog")
    with pytest.raises(CorefkitError, match="c marks no entity types"):
        Corpus("c", "en", (bare,), ()).select(entity_types=["person"])
    with pytest.raises(CorefkitError, match="no mention of c is left by choosing blog, person"):
        Corpus("c", "en", (story,), (bare,)).select(["blog"], ["person"])
