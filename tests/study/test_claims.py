"""The claims' rules, on results that are made to order."""

import re

import pandas as pd
import pytest

from corefkit import Partition, compare
from corefkit.corpora import Corpus
from corefkit.document import MENTION_TYPES, Annotated, Document, Mention, Sentence, Token
from corefkit.experiment import Gain
from corefkit.study import claims, design, verdicts
from corefkit.study.counts import Pronouns, count_pronouns
from corefkit.study.findings import findings
from corefkit.study.verdicts import CANNOT_TELL, FAILS, HOLDS, NO, NOT_TESTED, YES
from tests.sentences import document

EACH = 50  # entities of each type in a document, each of two mentions of that type


def result(documents=12, **mended):
    """In every document, each system links so many entities of each type; one entity is a point for its type."""
    mentions = tuple(Mention(((i, i + 1),), mention_type=MENTION_TYPES[i // (2 * EACH)]) for i in range(8 * EACH))
    text = Document("d", (Sentence((Token("w"),) * len(mentions)),), mentions)

    def linked(counts):
        return Partition.from_labels(i - i % 2 * (i // 2 % EACH < counts[i // (2 * EACH)]) for i in range(8 * EACH))

    key = [Annotated(text, linked([EACH] * 4))] * documents
    names = {"base": "base", "synt": "base+synt", "far": "b-dist", "far_synt": "b-dist+synt"}
    return compare(key, {names[name]: [linked(counts)] * documents for name, counts in mended.items()})


BOUND = Annotated(document(*["(S (NP* (NNP Al)) (VP (VBD saw) (NP* (PRP himself))))"] * 5), Partition([]))


def run_of(language, held_out, blind=None, train=(BOUND,), kind="own"):
    return design.Run(Corpus("mine", language, train, (), kind=kind), held_out, held_out, blind)


def verdict(number, language, held_out, blind=None, others=(), **corpus):
    run = run_of(language, held_out, blind, **corpus)
    return verdicts.together(row[-1] for row in claims._judged(claims.CLAIMS[number - 1], run, [run, *others]))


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
    assert verdict(1, "en", result(2, base=NONE, synt=ALL)) == CANNOT_TELL


def test_the_sample_decides_nothing():
    assert verdict(1, "en", result(base=NONE, synt=ALL), kind="sample") == NOT_TESTED


@pytest.mark.parametrize(
    ("far_synt", "expected"),
    [
        ((9, 9, 13, 9), [HOLDS, HOLDS, HOLDS]),
        ((3, 3, 2, 3), [FAILS, FAILS, FAILS]),
        ((20, 8, 4, 8), [HOLDS, FAILS, HOLDS]),
        ((20, 20, 30, 20), [HOLDS, HOLDS, FAILS]),
    ],
)
def test_the_claims_about_distance(far_synt, expected):
    found = result(base=NONE, synt=(10, 12, 10, 12), far=(2, 2, 2, 2), far_synt=far_synt)
    assert [verdict(number, "en", found) for number in (3, 4, 5)] == expected


def test_the_claims_about_the_blind_test():
    devtest = result(base=NONE, synt=ALL)
    pronouns, names, nothing = (result(base=NONE, synt=s) for s in ((10, 10, 10, 22), (22, 10, 10, 10), NONE))
    assert [verdict(7, "en", devtest, blind) for blind in (pronouns, names, nothing)] == [HOLDS, FAILS, FAILS]
    assert [verdict(8, "en", devtest, blind) for blind in (pronouns, names, nothing)] == [HOLDS, FAILS, FAILS]
    assert verdict(7, "en", devtest) == verdict(8, "en", devtest) == NOT_TESTED


def test_ace_value_moves_less_also_where_f_falls():
    assert verdict(8, "en", None, result(base=(10, 10, 10, 22), synt=NONE)) == HOLDS


def test_sparsity_is_settled_by_counts(monkeypatch):
    counts = {"en": Pronouns(100, 25, 24), "few": Pronouns(100, 9, 4), "rich": Pronouns(100, 40, 10)}
    monkeypatch.setattr(claims, "count_pronouns", counts.get)
    monkeypatch.setattr(claims, "_model", lambda run: counts[run.corpus.train].events)
    monkeypatch.setattr(claims, "binding_features", int)
    english = [run_of("en", None, train="en")]
    assert [verdict(6, "zh", None, others=english, train=name) for name in ("few", "rich")] == [HOLDS, FAILS]
    assert verdict(6, "zh", None, train="few") == NOT_TESTED


def test_every_claim_has_a_row_for_each_of_its_languages():
    table = claims.judge([])
    assert len(table) == 17 and set(table.verdict) == {NOT_TESTED}


def test_a_row_shows_the_figures_that_the_rule_used():
    (row,) = claims.CLAIMS[1].rows(run_of("en", result(base=NONE, synt=(10, 10, 10, 12))), [])
    assert row[:6] == ("pronouns", "+2.8", "+2.00 [+1.10, +2.90]", YES, "compatible", YES)


@pytest.mark.parametrize(
    ("low", "high", "answer", "size"),
    [
        (1.3, 2, YES, "larger"),
        (0.1, 0.4, YES, "smaller"),
        (0.1, 1.2, YES, "compatible"),
        (-0.1, 0.7, NO, "smaller"),
        (-3, -0.1, NO, "smaller"),
        (0, 1.1, CANNOT_TELL, "smaller"),
        (-1.1, 0.5, CANNOT_TELL, "smaller"),
        (-100, 100, CANNOT_TELL, "compatible"),
    ],
)
def test_from_an_interval_to_the_two_answers(low, high, answer, size):
    gain = Gain((low + high) / 2, low, high, 0.5)
    assert (verdicts.is_there_a_gain(gain), verdicts.beside_the_papers(gain, 1.2)) == (answer, size)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([HOLDS] * 2, HOLDS),
        ([HOLDS, NOT_TESTED], CANNOT_TELL),
        ([HOLDS, CANNOT_TELL], CANNOT_TELL),
        ([CANNOT_TELL, FAILS], FAILS),
    ],
)
def test_a_claim_is_as_weak_as_its_weakest_part(parts, expected):
    assert verdicts.together(parts) == expected


def test_the_findings_follow_the_results():
    gain, none, unsure = result(base=NONE, synt=ALL), result(base=NONE, synt=NONE), result(2, base=NONE, synt=ALL)
    assert list(findings([run_of("ar", none, gain), run_of("fr", gain), run_of("nl", unsure)])) == [
        "In Arabic (mine), syntax shows no gain: +0.00 [+0.00, +0.00], less than the paper's +1.9.",
        "Of the languages that the paper did not try, syntax helps in French (mine); "
        "the data cannot tell whether syntax helps in Dutch (mine).",
        "On the blind test, which played no part in development, syntax helps in Arabic.",
    ]


def test_a_corpus_without_pronouns_gets_no_verdict_and_changes_no_other():
    sound = [run_of(code, result(base=NONE, synt=(10, 10, n, 13))) for code, n in [("fr", 10), ("nl", 12), ("no", 15)]]
    no_gain = result(base=NONE, synt=NONE)
    unsound = run_of("ar", no_gain, no_gain, train=())
    warning, *others = findings([unsound, *sound])
    assert warning.startswith("Arabic (mine) gets no verdict") and others == list(findings(sound))
    assert list(findings([unsound])) == [warning]
    assert set(claims.judge([unsound]).verdict) == {NOT_TESTED}


def test_the_outcomes_at_a_glance(monkeypatch):
    shown = []
    monkeypatch.setattr(verdicts, "display_view", shown.append)
    rows = [("1. A", "<en>", HOLDS), ("1. A", "<en>", FAILS), ("1. A", "zh", HOLDS), ("2. B", "zh", "")]
    verdicts.show_outcomes(pd.DataFrame(rows, columns=["claim", "corpus", "verdict"]))
    assert re.findall("<td[^>]*>(.*?)</td>", shown[0].html) == ["✗ does not hold", "✓ holds", "", "counts only"]
    assert "<en>" not in shown[0].html


def test_table_4_counts_events_across_entity_types():
    text = document("(S (NP*place (NNP Rome)) (VP (VBD gave) (NP*person (PRP him)) (NP*object (PRP it))))")
    assert count_pronouns([Annotated(text, Partition([]))]) == (3, 2, 3)
