"""The paper's tables, with our rows beside its own, and the tables that it lacks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from corefkit.document import MENTION_TYPES, Partition
from corefkit.languages import profile_for
from corefkit.metrics import AceValue, Scores, score_corpus
from corefkit.study import paper
from corefkit.study.counts import Pronouns
from corefkit.study.paper import PAPER

from . import gains, pronouns
from .results import COLUMNS, Result
from .runs import Study
from .tables import table

Row = dict[str, Any]
SPLITS = ("train", "devtest", "test")


def _by_language(studies: Sequence[Study], with_all: bool = True) -> Iterator[tuple[str, str, list[Study]]]:
    """Each language's code and name, with its studies; those of the paper appear even if we did not run them."""
    for code in dict.fromkeys([*(study.language for study in studies), *(PAPER["devtest"] if with_all else ())]):
        yield code, profile_for(code).name, [study for study in studies if study.language == code]


def sizes(study: Study, split: str) -> Row:
    keys = study.keys(split)
    mentions = sum(len(entity) for key in keys for entity in key)
    return {"documents": len(keys), "mentions": mentions, "entities": sum(map(len, keys))}


def table_1(studies: Sequence[Study]) -> pd.DataFrame:
    rows = []
    for code, language, ours in _by_language(studies):
        rows += [{"language": language, "data": study.name, **sizes(study, "devtest")} for study in ours]
        if code in PAPER["devtest"]:
            rows.append({"language": language, "data": paper.NAME, **PAPER["devtest"][code]})
    return table(rows, "language", "data")


def splits(studies: Sequence[Study]) -> pd.DataFrame:
    return table(
        ({"corpus": s.title, "split": split, **sizes(s, split)} for s in studies for split in SPLITS), "corpus", "split"
    )


def type_shares(studies: Sequence[Study]) -> pd.DataFrame:
    """The percentage of each mention type in the devtest."""
    shares = {}
    for code, language, ours in _by_language(studies, with_all=False):
        for study in ours:
            types = [type for of_document in study.types() for type in of_document]
            shares[study.title] = [100 * types.count(type) / max(len(types), 1) for type in MENTION_TYPES]
        if total := paper.f(code, "mentions"):
            shares[f"{language} (paper)"] = [100 * (paper.f(code, "mentions", t) or 0) / total for t in MENTION_TYPES]
    return pd.DataFrame.from_dict(shares, orient="index", columns=list(MENTION_TYPES))


def by_type(studies: Sequence[Study], systems: Sequence[str], with_all: bool = True) -> pd.DataFrame:
    """Tables 2 and 3: devtest F by mention type."""
    rows = []
    for code, language, ours in _by_language(studies, with_all):
        for study in ours:
            place = {"language": language, "data": study.name}
            rows.append({**place, "row": "mentions", **{t: study.result("singletons").mentions(t) for t in COLUMNS}})
            rows += [{**place, "row": name, **{t: study.result(name).f(t) for t in COLUMNS}} for name in systems]
        for name in ("mentions", *systems):
            if paper.f(code, name):
                rows.append(
                    {
                        "language": language,
                        "data": paper.NAME,
                        "row": name,
                        **{t: paper.f(code, name, t) for t in COLUMNS},
                    }
                )
    return table(rows, "language", "data", "row")


def headline(studies: Sequence[Study]) -> pd.DataFrame:
    rows = []
    for study in studies:
        ours = {system: study.result(system).f() for system in gains.PAIR}
        theirs = {f"paper's {system}": paper.f(study.language, system) for system in gains.PAIR}
        rows.append({"corpus": study.title, **ours, "gain": gains.gain(study), **theirs})
        if gains.needs_leaving_out(study):
            ours = {system: gains.each_left_out(study, system).f() for system in gains.PAIR}
            rows.append({"corpus": f"{study.title}, each left out", **ours, "gain": gains.best_supported(study)})
    return table(rows, "corpus")


def types_of(study: Study, split: str = "devtest") -> list[str]:
    """The columns that have mentions."""
    return [type for type in COLUMNS if study.result("singletons", split).mentions(type)]


def gain_table(studies: Sequence[Study], over: str = "base") -> pd.DataFrame:
    """Each F with its 95% interval, and the gain from syntax with its interval and p-value."""

    def with_interval(study: Study, system: str, type: str) -> str:
        low, high = study.result(system).interval(type)
        return f"{study.result(system).f(type):.1f}" + (f" [{low:.1f}, {high:.1f}]" if high - low < 100 else "")

    rows = []
    for study in studies:
        for type in types_of(study):
            gain, theirs = gains.gain(study, type, over=over), paper.gain(study.language, type, over)
            scores = {system: with_interval(study, system, type) for system in (over, f"{over}+synt")}
            p = "< 0.001" if gain.p < 0.001 else f"{gain.p:.3f}"
            in_paper = None if theirs is None else f"{theirs:+.1f}"
            rows.append({"corpus": study.title, "type": type, **scores, "gain": gain, "p": p, "paper's gain": in_paper})
    return table(rows, "corpus", "type")


def tuning(studies: Sequence[Study], systems: Sequence[str]) -> pd.DataFrame:
    """Each system's settings, and its F in cross-validation on the training data. A fixed penalty has none."""
    rows = []
    for study in studies:
        for system in systems:
            r = gains.maxent(study, system)
            settings = {
                "cutoff": r.cutoff,
                "prior": f"{r.prior:g}",
                "log_alpha": r.log_alpha_,
                "beam": r.beam,
                "seed": r.seed,
            }
            outcome = {"features": len(r.model_.weights) - 1, "cross_validated_f": r.tuning_ and r.tuning_.best_f}
            rows.append({"corpus": study.name, "system": system, **settings, **outcome})
    return table(rows, "corpus", "system")


def ties(studies: Sequence[Study]) -> pd.DataFrame:
    """Each type's lowest and highest F over all best alignments, and the least and most that syntax can have gained."""
    rows = []
    for study in studies:
        before, after = (gains.tie_ranges(study, system) for system in gains.PAIR)
        for type in before:
            (low1, high1), (low2, high2) = before[type], after[type]
            ranges = {"base": f"{low1:.1f} to {high1:.1f}", "base+synt": f"{low2:.1f} to {high2:.1f}"}
            extremes = {
                "least gain": low2 - high1,
                "gain as reported": gains.gain(study, type).difference,
                "most gain": high2 - low1,
            }
            rows.append({"corpus": study.title, "type": type, **ranges, **extremes})
    return table(rows, "corpus", "type")


def table_4(studies: Sequence[Study]) -> pd.DataFrame:
    def row(counts: Pronouns, per_pronoun: float) -> Row:
        shown = {"mentions": counts.mentions, "pronouns": counts.pronouns, "share": f"{counts.share:.1%}"}
        return {**shown, "events with ccmd": counts.events, "per pronoun": per_pronoun}

    rows = []
    for code, language, ours in _by_language(studies):
        for study in ours:
            counts, kept = pronouns.in_training(study), pronouns.binding_features(study)
            rows.append(
                {
                    "language": language,
                    "data": study.name,
                    **row(counts, counts.per_pronoun),
                    "binding features kept": kept,
                }
            )
        if theirs := PAPER["training"].get(code):
            counts = Pronouns(theirs["mentions"], theirs["pronouns"], theirs["events"])
            rows.append({"language": language, "data": paper.NAME, **row(counts, theirs["per_pronoun"])})
    return table(rows, "language", "data")


def thinning(runs: Mapping[str, tuple[Pronouns, Result, Result]]) -> pd.DataFrame:
    rows = [
        {"training data": name, "pronouns": f"{counts.share:.1%}", "events with ccmd": counts.events}
        | {"base": before.f(), "base+synt": after.f(), "gain": after.gain_over(before)}
        | {"gain for PRO": after.gain_over(before, "PRO")}
        for name, (counts, before, after) in runs.items()
    ]
    return table(rows, "training data")


def table_6(studies: Sequence[Study], systems: Sequence[str]) -> pd.DataFrame:
    rows = []
    for code, language, ours in _by_language([study for study in studies if "test" in study.splits]):
        for study in ours:
            for system in systems:
                result = study.result(system, "test")
                low, usual = (
                    AceValue.total(gains.ace_values(study, system, "test", w)) for w in (gains.PAPER_WEIGHTS, None)
                )
                rows.append(
                    {"language": language, "data": study.name, "system": system, "mentions": result.mentions()}
                    | {"F": result.f(), "F of PRO": result.f("PRO"), "ACE-Value": 100 * low.level}
                    | {"at PRO 0.1": 100 * usual.level, "by mention": 100 * low.mention}
                )
        if theirs := PAPER["blind"].get(code):
            for system, of_pronouns in zip(gains.PAIR, theirs.get("pronouns", [None, None]), strict=True):
                rows.append(
                    {"language": language, "data": paper.NAME, "system": system, "mentions": theirs["mentions"]}
                    | {"F": theirs[system][0], "F of PRO": of_pronouns, "ACE-Value": theirs[system][1]}
                )
    return table(rows, "language", "data", "system")


def metric_row(scores: Scores) -> Row:
    metrics = {
        "MUC": scores.muc,
        "B-cubed": scores.bcub,
        "CEAF-m": scores.ceafm,
        "CEAF-e": scores.ceafe,
        "LEA": scores.lea,
    }
    return {name: 100 * score.f1 for name, score in metrics.items()} | {
        "BLANC": 100 * scores.blanc.f1,
        "CoNLL": 100 * scores.conll,
    }


def all_metrics(studies: Sequence[Study], systems: Sequence[str], singletons: bool) -> pd.DataFrame:
    """Every metric's F, on the blind test where it was run and else on the devtest."""

    def kept(partitions: Sequence[Partition]) -> list[list[tuple[int, ...]]]:
        return [[entity for entity in partition if singletons or len(entity) > 1] for partition in partitions]

    rows = []
    for study in studies:
        split = study.splits[-1]
        for system in systems:
            scores = score_corpus(kept(study.keys(split)), kept(study.responses(system, split)))
            rows.append({"corpus": f"{study.title}, {split}", "system": system, **metric_row(scores)})
    return table(rows, "corpus", "system")
