"""The claims' rules, on results that are made to order."""

from dataclasses import replace

import pytest

from corefkit import Partition, compare
from corefkit.corpora import Corpus
from corefkit.document import MENTION_TYPES, Annotated, Document, Mention, Sentence, Token
from corefkit.experiment import Gain
from corefkit.study import claims, verdicts
from corefkit.study.counts import Pronouns, count_pronouns
from corefkit.study.verdicts import FAILS, HOLDS, INCONCLUSIVE, NOT_TESTED, Finding
from tests.sentences import document

EACH = 50  # entities of each type in a document, each of two mentions of that type


def result(documents=4, **mended):
    """In every document, each system links so many entities of each type; one entity is a point for its type."""
    mentions = tuple(Mention(((i, i + 1),), mention_type=MENTION_TYPES[i // (2 * EACH)]) for i in range(8 * EACH))
    text = Document("d", (Sentence((Token("w"),) * len(mentions)),), mentions)

    def linked(counts):
        return Partition.from_labels(i - i % 2 * (i // 2 % EACH < counts[i // (2 * EACH)]) for i in range(8 * EACH))

    key = [Annotated(text, linked([EACH] * 4))] * documents
    names = {"base": "base", "synt": "base+synt", "far": "b-dist", "far_synt": "b-dist+synt"}
    return compare(key, {names[name]: [linked(counts)] * documents for name, counts in mended.items()})


def verdict(number, language, devtest, blind=None):
    run = claims.Run(Corpus("mine", language, (), ()), devtest, blind)
    return claims.CLAIMS[number - 1].test(run, [run]).verdict


NONE, ALL = (10, 10, 10, 10), (13, 13, 13, 13)


@pytest.mark.parametrize(
    ("number", "language", "synt", "expected"),
    [
        (1, "en", ALL, HOLDS),
        (1, "en", NONE, FAILS),
        (1, "zh", ALL, FAILS),
        (1, "zh", NONE, HOLDS),
        (1, "en", (13, 13, 10, 13), HOLDS),
        (1, "ar", (13, 13, 10, 13), FAILS),
        (2, "en", (10, 10, 10, 12), HOLDS),
        (2, "en", (13, 13, 13, 9), FAILS),
    ],
)
def test_the_gains_of_claims_1_and_2(number, language, synt, expected):
    assert verdict(number, language, result(base=NONE, synt=synt)) == expected


def test_two_documents_decide_nothing():
    assert verdict(1, "en", result(2, base=NONE, synt=ALL)) == INCONCLUSIVE


@pytest.mark.parametrize(
    ("far_synt", "expected"),
    [
        ((10, 8, 14, 8), [HOLDS, HOLDS, HOLDS]),
        ((3, 3, 2, 3), [FAILS, FAILS, FAILS]),
        ((20, 8, 4, 8), [HOLDS, FAILS, HOLDS]),
    ],
)
def test_the_claims_about_distance(far_synt, expected):
    found = result(base=NONE, synt=(10, 12, 10, 12), far=(2, 2, 2, 2), far_synt=far_synt)
    assert [verdict(number, "en", found) for number in (3, 4, 5)] == expected


def test_the_claims_about_the_blind_test():
    devtest = result(base=NONE, synt=ALL)
    pronouns, names, nothing = (result(base=NONE, synt=s) for s in ((10, 10, 10, 22), (22, 10, 10, 10), NONE))
    assert [verdict(7, "en", devtest, blind) for blind in (pronouns, names, nothing)] == [HOLDS, FAILS, FAILS]
    assert [verdict(8, "en", devtest, blind) for blind in (pronouns, names, nothing)] == [HOLDS, FAILS, INCONCLUSIVE]
    assert verdict(7, "en", devtest) == verdict(8, "en", devtest) == NOT_TESTED


def test_sparsity_is_settled_by_counts(monkeypatch):
    counts = {"en": Pronouns(100, 25, 24), "few": Pronouns(100, 9, 4), "rich": Pronouns(100, 40, 10)}
    monkeypatch.setattr(claims, "count_pronouns", counts.get)
    monkeypatch.setattr(claims.Run, "model", property(lambda run: counts[run.corpus.train].events))
    monkeypatch.setattr(claims, "binding_features", int)
    english, few, rich = (claims.Run(Corpus(n, "en" if n == "en" else "zh", n, ()), None) for n in counts)
    on_ace = rich._replace(corpus=replace(rich.corpus, kind="ace"))
    found = [claims.CLAIMS[5].test(run, [english, run]).verdict for run in (few, rich, on_ace)]
    assert found == [HOLDS, INCONCLUSIVE, FAILS]
    assert claims.CLAIMS[5].test(few, [few]).verdict == NOT_TESTED


def test_every_claim_has_a_row_for_each_of_its_languages():
    table = claims.judge([])
    assert len(table) == 17 and set(table.verdict) == {NOT_TESTED}
    assert table["the paper (ACE)"].iloc[0] == "total +1.2"


@pytest.mark.parametrize(
    ("low", "high", "as_gain", "as_none"),
    [
        (1.2, 2, HOLDS, FAILS),
        (0.1, 2, HOLDS, INCONCLUSIVE),
        (-0.5, 0.9, INCONCLUSIVE, HOLDS),
        (-0.9, -0.1, FAILS, HOLDS),
        (-100, 100, INCONCLUSIVE, INCONCLUSIVE),
    ],
)
def test_from_an_interval_to_a_verdict(low, high, as_gain, as_none):
    gain = Gain((low + high) / 2, low, high, 0.5)
    assert (verdicts.rises("", gain).verdict, verdicts.stays("", gain).verdict) == (as_gain, as_none)


@pytest.mark.parametrize(
    ("parts", "expected"), [([HOLDS] * 2, HOLDS), ([HOLDS, INCONCLUSIVE], INCONCLUSIVE), ([INCONCLUSIVE, FAILS], FAILS)]
)
def test_a_claim_is_as_weak_as_its_weakest_part(parts, expected):
    assert verdicts.together(Finding(part, "") for part in parts).verdict == expected


def test_table_4_counts_events_across_entity_types():
    text = document("(S (NP*place (NNP Rome)) (VP (VBD gave) (NP*person (PRP him)) (NP*object (PRP it))))")
    assert count_pronouns([Annotated(text, Partition([]))]) == (3, 2, 3)
