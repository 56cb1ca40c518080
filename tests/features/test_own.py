"""A user's own features: what they can ask of a mention, and what is said of one that cannot work."""

import os
import re
import subprocess
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from corefkit import CorefkitError, make_system
from corefkit.support.errors import CorefkitWarning
from tests.sentences import mentions

STORY = """(S (NP* (NN Yesterday)) (NP* (NP* (NNP Ann)) (CC and) (NP* (NNP Bo)))
    (VP (VBD sold) (NP* (PRP$* their) (NN* garden) (NN shed)) (PP (IN to) (NP* (NNP Cy)))))"""


def test_what_a_linguist_would_ask():
    found = mentions(STORY)
    assert {words: m.role for words, m in found.items()} == {
        "Yesterday": "other",
        "Ann and Bo": "subject",
        "Ann": "subject",
        "Bo": "subject",
        "their garden shed": "object",
        "their": "possessor",
        "garden": "modifier",
        "Cy": "oblique",
    }
    shed = found["their garden shed"]
    assert (shed.governor, shed.sentence_words[shed.head], shed.sentence) == ("sold", "shed", 0)
    assert (shed.phrase.label(), shed.phrase.parent().label()) == ("NP", "VP")
    assert shed.phrase.right_sibling() is found["Cy"].phrase.parent()


def test_roles_where_the_verb_comes_first():
    found = mentions("(S (VBD planted) (NP* (NNP Huda)) (NP* (NN tree)))")
    assert [m.role for m in found.values()] == ["subject", "object"]


def test_the_manual_lists_only_what_a_mention_has():
    page = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text(encoding="utf-8")
    rows = page.partition("| Attribute |")[2].partition("\n\n")[0].splitlines()[2:]
    names = [name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert {"words", "role", "phrase", "node"} <= set(names)
    assert [name for name in names if not hasattr(mentions(STORY)["Cy"], name)] == []


@pytest.mark.slow
@pytest.mark.parametrize("system", ["base", "best"])
@pytest.mark.parametrize(
    ("value", "message"),
    [
        (lambda m1, m2: (m2.start - m1.start) / 70, "returns floats"),
        (lambda m1, m2: (m1.type, np.float32(m1.start % 2 / 3)), "returns floats"),
        (lambda m1, m2: None, "never fires"),
        (lambda m1, m2: np.False_, "never fires"),
        (lambda m1, m2: "yes", "always has one value, yes"),
        (lambda m1, m2: (m1.id, m2.id), "gets no weight"),
    ],
)
def test_a_feature_that_cannot_work_draws_a_warning(system, value, message, sample):
    def mine(m1, m2):
        return value(m1, m2)

    with pytest.warns(CorefkitWarning, match=f"the feature mine {message}"):
        make_system(system, features=[mine]).fit(sample.train[:1])


def test_a_sound_feature_draws_none(sample):
    def both_subjects(m1, m2):
        return m1.role == m2.role == "subject"

    def far(m1, m2):
        return int(m2.sentence - m1.sentence > 2), "3.5"

    with warnings.catch_warnings(action="error"):
        make_system("base", features=[both_subjects, far], log_alpha=-0.8).fit(sample.train)


SETS = """
import corefkit

def words(m1, m2):
    return {m1.head_word, m2.head_word}

def nested(e, m):
    return m.type, {"seen": frozenset(member.type for member in e)}

sample = corefkit.load_corpus("sample")
model = corefkit.make_system("base", log_alpha=0, features=[words], entity_features=[nested]).fit(sample.train)
print(model.state(), model.predict(sample.devtest))
"""


@pytest.mark.slow
def test_a_feature_that_returns_sets_gives_one_model_in_every_process():
    runs = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    first, second = (subprocess.check_output([sys.executable, "-X", "utf8", "-c", SETS], env=env) for env in runs)
    assert first == second and re.search(rb"\['\w+', '\w+'\]\", -?0", first)


@pytest.mark.parametrize("value", [object(), (word for word in "ab"), ("a", "b".upper), SimpleNamespace(words={"a"})])
def test_a_value_that_reads_differently_in_each_run_is_refused(value, sample):
    def mine(m1, m2):
        return value

    with pytest.raises(CorefkitError, match="mine returns .* differently in each run"):
        make_system("base", features=[mine]).fit(sample.train)
