"""What is held out, and how the corpora are pooled."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from corefkit import Partition
from corefkit.corpora import Corpus
from corefkit.study.design import splits_for
from corefkit.study.pooling import distinct, pool


def test_what_is_held_out_depends_on_the_documents(sample):
    def first(train, devtest):
        return replace(sample, train=sample.train[:train], devtest=sample.devtest[:devtest])

    assert [splits_for(sample), splits_for(first(4, 2))] == ["quarters", "documents"]
    unlinked = replace(sample.devtest[0], entities=Partition([[m] for e in sample.devtest[0].entities for m in e]))
    assert splits_for(replace(first(1, 1), devtest=(unlinked,))) == "devtest"


def table(gains, errors):
    gains, reach = np.array(gains, float), stats.norm.ppf(0.975) * np.array(errors)
    return pd.DataFrame({"gain": gains, "low": gains - reach, "high": gains + reach})


def test_a_pooled_estimate_worked_by_hand():
    """Q is 20 on 3 degrees of freedom, so the variance between corpora is 17/3, and the mean's is (1 + 17/3) / 4."""
    found = pool(table([0, 2, 4, 6], [1] * 4))
    assert found[:3] == pytest.approx((3, *stats.ttest_1samp([0, 2, 4, 6], 0).confidence_interval()))
    assert found.next_high - 3 == 3 - found.next_low == pytest.approx(4.302653 * (17 / 3 + 5 / 3) ** 0.5)


def test_corpora_that_agree_are_weighed_by_their_precision():
    found = pool(table([1, 1.2, 1.2], [0.5, 1, 1]))
    assert (found.gain, found.high - found.gain) == pytest.approx((6.4 / 6, 4.302653 / 6**0.5))


def test_three_corpora_with_an_interval_are_needed():
    gains = table([1, 2, 3], [1] * 3)
    gains.loc[2, ["low", "high"]] = -100, 100
    assert np.isnan(pool(gains).gain)


def test_the_same_texts_count_once():
    whole, overt = (Corpus(name, "hu", (), (), checksums={"a": "1"}) for name in ("korkor", "korkor-overt"))
    other = Corpus("mine", "hu", (), (), checksums={"a": "2"})
    assert distinct([overt, whole, other]) == [whole.title, other.title]
    assert distinct([overt]) == [overt.title]
