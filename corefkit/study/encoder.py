"""The paper's question for a pretrained encoder. It needs PyTorch, so its results on GUM are stored in encoder.json."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.corpora import Corpus, load_corpus
from corefkit.document import Annotated, Partition, chains
from corefkit.experiment import Result, bare_text, evaluate
from corefkit.experiment.answers import total
from corefkit.features import BASE
from corefkit.features.binding import NP_count, S_count, c_commands
from corefkit.prepare import anchor
from corefkit.study.costly import Tables, contrast, load, rows, store
from corefkit.study.counts import within_sentences
from corefkit.syntax.anchors import Anchored
from corefkit.systems import make_system

STORED = Path(__file__).with_name("encoder.json")
MODELS = {"maxent": ("base", "base+synt"), "best": ("best without", "best"), "encoder": ("encoder without", "encoder")}
A = "A: a reflexive is the subject of its clause"
B = "B: a plain pronoun is not the subject of its clause"
C = "C: a name or noun is not a pronoun that c-commands it"


def rule_for(m1: Anchored, m2: Anchored) -> str | None:
    """The binding rule that speaks of two mentions of a sentence, by the paper's c-command and path counts.

    A pair that differs in person, number or gender tests nothing, and "be" joins its two sides whatever the rules say.
    """
    differ = any(
        a and b and a != b for a, b in ((m1.person, m2.person), (m1.number, m2.number), (m1.gender, m2.gender))
    )
    if differ or m1.role != "subject" or m2.possessive or (m2.h is not None and m2.parse.tokens[m2.h].lemma == "be"):
        return None
    if m2.type != "PRO":
        return C if m1.person == "3" and c_commands(m1, m2) else None
    if m2.person and (m1.person or "3") == m2.person and NP_count(m1, m2) == S_count(m1, m2) == 0:
        return A if m2.reflexive else B if m2.role in ("object", "oblique") else None
    return None


def breaks(documents: Sequence[Annotated], responses: Mapping[str, Sequence[Partition]]) -> pd.DataFrame:
    """A row for each pair that a rule speaks of, and whether the key and each response break that rule."""
    found = []
    for place, annotated in enumerate(documents):
        sides = {"key": annotated.entities} | {name: own[place] for name, own in responses.items()}
        labels = [partition.labels() for partition in sides.values()]
        for m1, m2 in within_sentences(anchor(annotated.document)):
            if rule := rule_for(m1, m2):
                broken = [(own[m1.id] == own[m2.id]) != (rule == A) for own in labels]
                found.append((rule, annotated.document.name, m1.id, m2.id, m2.role, *broken))
    return pd.DataFrame(found, columns=["rule", "document", "m1", "m2", "role", "key", *responses])


def syntax(corpus: Corpus, encoder: str, seeds: int, jobs: int) -> Tables:
    """Each of the three models without and with its syntactic features, on the devtest."""
    systems = {name: make_system(name) for name in ("base", "base+synt", "best")}
    systems["best without"] = make_system("best", groups=BASE)
    systems["encoder without"] = make_system("encoder", encoder=encoder, groups=BASE)
    systems["encoder"] = make_system("encoder", encoder=encoder)
    result = evaluate(systems, corpus, seeds=seeds, jobs=jobs, share_alpha=[MODELS["maxent"]])
    order = [name for pair in MODELS.values() for name in pair]
    tables = {"scores": result.table().loc[order], "first seed": result.by("seed")[0].table().loc[order]}
    tables["encoder over best"] = result.gains("encoder", over="best")
    for type in ("ALL", "PRO"):
        found = {model: contrast(result, full, without, type) for model, (without, full) in MODELS.items()}
        tables[f"syntax, {type}"] = rows(found)
    pairs = breaks(corpus.devtest, {name: result.responses[name]["devtest", 0] for name in order})
    wrong = pairs[~pairs.key].groupby("rule")[order].sum()
    counts = pairs.groupby("rule").key.agg(pairs="size", **{"broken by the key": "sum"})
    tables["binding"] = counts.join(wrong).fillna(0).astype(int)
    tables["breaks"] = pairs[pairs.encoder & ~pairs.key].iloc[:, :5].reset_index(drop=True)
    return tables


def plain_text(corpus: Corpus, encoder: str, jobs: int) -> Tables:
    """Devtest scores from the bare text, without singletons: with the rules that were set by hand, and without."""
    systems = {"best": make_system("best"), "encoder": make_system("encoder", encoder=encoder)}
    found = Result({})
    for name, system in systems.items():  # in turn, so that the encoder has all the cores
        result = evaluate({name: system}, corpus, jobs=jobs, mentions="predicted", drop_singletons=True)
        model = result.models[name]["devtest", 0]
        assert isinstance(model, PlainTextResolver)
        responses = bare_text.respond(model._without_rules(), [a.document for a in corpus.devtest])
        found._answers[name] = answers = result._answers[name]
        found._answers[f"{name} without rules"] = [
            bare_text.answer(a.split, a.seed, a.key, chains(own)) for a, own in zip(answers, responses, strict=True)
        ]
    scores = {}
    for name in found._answers:
        s = total(found._answers[name])
        scores[name] = {"mention precision": s.mentions.precision, "mention recall": s.mentions.recall}
        scores[name] |= {"MUC": s.muc.f1, "B-cubed": s.bcub.f1, "CEAF-e": s.ceafe.f1, "CoNLL": s.conll}
    pairs = [("encoder", "best"), *((name, f"{name} without rules") for name in systems)]
    gains = {" over ".join(pair): found.gains(*pair, metric="conll").loc["ALL"] for pair in pairs}
    return {"plain text": 100 * rows(scores), "plain text, gains": rows(gains)}


def stored() -> Tables:
    """The tables of `syntax` and `plain_text`, as they were computed on GUM."""
    return dict(load(STORED))


def remake(seeds: int = 3, jobs: int = 2) -> None:
    """Compute encoder.json again."""
    corpus = load_corpus("gum")
    store(STORED, plain_text(corpus, "", jobs) | syntax(corpus, "", seeds, jobs))
