"""The binding rules of the encoder's study, its stored results, and corefkit without PyTorch."""

import sys
from pathlib import Path

import pandas as pd
import pytest

from corefkit import CorefkitError, Partition, resolve_text
from corefkit.cli import main
from corefkit.document import Annotated
from corefkit.study import encoder
from tests.sentences import document, mentions


def likes(subject, object):
    return f"(S (NP* {subject}) (VP (VBZ likes) (NP* {object})))"


@pytest.mark.parametrize(
    ("tree", "rule"),
    [
        (likes("(NNP John)", "(PRP himself)"), encoder.A),
        (likes("(NNP John)", "(PRP him)"), encoder.B),
        (likes("(PRP He)", "(NNP John)"), encoder.C),
        (likes("(PRP She)", "(PRP him)"), None),
        (likes("(NNP John)", "(PRP me)"), None),
        ("(S (NP* (NNP John)) (VP (VBZ likes) (NP (PRP$* his) (NN dog))))", None),
        ("(S (NP* (NNP John)) (VP (VBZ says) (SBAR (S (NP (NNP Bo)) (VP (VBZ likes) (NP* (PRP him)))))))", None),
        ("(S (SBAR (IN If) (S (NP* (PRP he)) (VP (VBZ can)))) (NP* (NNP John)) (VP (VBZ sings)))", None),
    ],
)
def test_which_rule_speaks_of_a_pair(tree, rule):
    assert encoder.rule_for(*mentions(tree).values()) == rule


def test_who_breaks_a_rule():
    text = document(likes("(NNP John)", "(PRP himself)"), likes("(NNP John)", "(PRP him)"))
    responses = {"all": [Partition.from_labels("aaaa")], "none": [Partition.from_labels("abcd")]}
    found = encoder.breaks([Annotated(text, Partition.from_labels("aaab"))], responses).set_index("rule")
    assert found[["key", "all", "none"]].T.to_dict("list") == {encoder.A: [0, 0, 1], encoder.B: [0, 1, 0]}


def test_the_stored_study_agrees_with_the_stored_scores():
    scores = pd.read_csv(Path(__file__).parents[2] / "docs" / "scores.csv")
    f = scores.query("corpus == 'gum' and split == 'devtest' and system == 'best'").set_index("mention_type").f
    stored = encoder.stored()["first seed"].loc["best"]
    assert stored.to_dict() == pytest.approx(f.to_dict(), abs=0.001), "run `make encoder-study`"


def test_without_pytorch_the_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert main(["train", "sample", "--system", "encoder", "--out", str(tmp_path / "model")])
    assert "corefkit[encoder]" in capsys.readouterr().err
    with pytest.raises(CorefkitError, match=r"corefkit\[encoder\]"):
        resolve_text("encoder", "Ann sang.")


def test_only_the_encoder_takes_an_encoder(tmp_path, capsys):
    assert main(["train", "sample", "--system", "best", "--encoder", "x", "--out", str(tmp_path / "model")])
    assert "give --system encoder" in capsys.readouterr().err
