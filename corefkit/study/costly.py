"""Studies that need many fits, each a few calls of `evaluate`. Their results on GUM are stored in gum.json.

Tuning the start penalty costs three more fits. So `fixed` holds the systems at the penalty that was tuned for
`base+synt`, and a study uses those unless its question shifts the odds of every link.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import PredefinedSplit

from corefkit.corpora import Corpus, load_corpus
from corefkit.document import Annotated
from corefkit.experiment import Result, compare, evaluate
from corefkit.features import BASE, SYNTACTIC
from corefkit.languages import profile_for
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver
from corefkit.support.errors import CorefkitError, Unavailable
from corefkit.support.files import write_atomically
from corefkit.support.progress import progress
from corefkit.support.splitters import folds
from corefkit.syntax.parser import parse
from corefkit.syntax.prose import parse_text
from corefkit.systems import make_system

STORED = Path(__file__).with_name("gum.json")
Systems = Mapping[str, Resolver]
Tables = dict[str, pd.DataFrame]


def contrast(result: Result, system: str, over: str, mention_type: str = "ALL") -> dict[str, float]:
    """F without and with something, and the gain with its interval."""
    f = result.table()[mention_type]
    return {"without": f[over], "with": f[system], **result.change(system, over, mention_type).gain()._asdict()}


def rows(named: Mapping[Any, Any]) -> pd.DataFrame:
    """A table with a row for each name."""
    return pd.DataFrame.from_dict(named, orient="index")


def syntax(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """What the syntactic groups add to the paper's model and to the stronger one."""
    systems = {**tuned, "best without": clone(tuned["best"]).set_params(groups=BASE)}
    result = evaluate(systems, corpus, **options)
    found = {"base+synt": contrast(result, "base+synt", "base"), "best": contrast(result, "best", "best without")}
    return {"syntax": rows(found)}


def groups(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """Each syntactic group, as the first to be added to `base` and as the last."""
    systems = {"none": fixed["base"], "all": fixed["base+synt"]}
    for group in SYNTACTIC:
        others = tuple(other for other in SYNTACTIC if other != group)
        systems[f"only {group}"] = clone(fixed["base"]).set_params(groups=(*BASE, group))
        systems[f"all but {group}"] = clone(fixed["base"]).set_params(groups=BASE + others)
    result, found = evaluate(systems, corpus, **options), {}
    for group in SYNTACTIC:
        found[f"{group}, added first"] = contrast(result, f"only {group}", "none")
        found[f"{group}, added last"] = contrast(result, "all", f"all but {group}")
    return {"groups": rows(found)}


def entities(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """Entity-level features and entity types. Both shift the odds of every link, so each side is tuned."""
    full, pairwise = tuned["base+synt"], tuple(group for group in BASE + SYNTACTIC if group != "entity")
    without = {"entity-level features": clone(full).set_params(groups=pairwise)}
    if any(m.entity_type for a in corpus.train for m in a.document.mentions):
        without["true entity types"] = clone(full).set_params(entity_types=False)
    result = evaluate({"full": full, **without}, corpus, **options)
    return {"entities": rows({name: contrast(result, "full", name) for name in without})}


def parser(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """The corpus's trees and tags against spaCy's, in training and in test."""

    def by_spacy(annotated: Sequence[Annotated]) -> tuple[Annotated, ...]:
        parsed = parse([a.document for a in annotated], profile_for(corpus.language), replace=True)
        return tuple(replace(a, document=document) for a, document in zip(annotated, parsed, strict=True))

    reparsed = replace(corpus, train=by_spacy(corpus.train), devtest=by_spacy(corpus.devtest))
    pair = {name: fixed[name] for name in ("base", "base+synt")}
    results = {
        "the corpus's trees": evaluate(pair, corpus, **options),
        "spaCy's trees": evaluate(pair, reparsed, **options),
    }
    trees = {}
    for name in pair:
        own, spacy = (next(iter(result.responses[name].values())) for result in results.values())
        trees[name] = contrast(compare(corpus.devtest, {"own": own, "spaCy": spacy}), "own", "spaCy")
    return {"parser": rows({k: contrast(r, "base+synt", "base") for k, r in results.items()}), "trees": rows(trees)}


def learning(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """Devtest F from every eighth, fourth and second training document, and from all."""
    by_source, curve = sorted(corpus.train, key=lambda a: a.source), {}
    for train in [*(tuple(by_source[::n]) for n in (8, 4, 2) if n <= len(by_source)), corpus.train]:
        with suppress(CorefkitError):  # nothing corefers in so few documents
            result = evaluate(fixed, replace(corpus, train=train), **options)
            curve[sum(len(a.document.mentions) for a in train)] = result.table()["ALL"].to_dict()
    return {"learning": rows(curve)}


def splits(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """The gain from syntax with each quarter of each source held out. The last is the paper's devtest."""
    result = evaluate({name: fixed[name] for name in ("base", "base+synt")}, corpus, "quarters", **options)
    return {"splits": rows({f"quarter {n}": contrast(r, "base+synt", "base") for n, r in result.by("split").items()})}


def sources(corpus: Corpus, tuned: Systems, fixed: Systems, **options: Any) -> Tables:
    """Three-fold cross-validation on the training documents, which leaves whole sources out if there are three."""
    splitter = PredefinedSplit(folds([a.document for a in corpus.train], [a.source for a in corpus.train]))
    result = evaluate(fixed, corpus, splitter, **options)
    parts = {source: part for source, part in sorted(result.by("source").items()) if source} | {"all sources": result}
    return {
        "sources": rows({source: contrast(part, "base+synt", "base") for source, part in parts.items()}),
        "sources, best": rows({source: contrast(part, "best", "base+synt") for source, part in parts.items()}),
    }


STUDIES: tuple[Callable[..., Tables], ...] = (syntax, groups, entities, parser, learning, splits, sources)
TABLES = ("syntax", "groups", "entities", "parser", "trees", "learning", "splits", "sources", "sources, best")


def run_all(corpus: Corpus, tuned: Systems, seed: int = 0, jobs: int = 1) -> Tables:
    """Every table, for `tuned`: unfitted "base", "base+synt" and "best". One that the corpus cannot give is empty."""
    first = evaluate({"base+synt": tuned["base+synt"]}, corpus, seeds=[seed], jobs=jobs)
    log_alpha = cast(MaxentResolver, first.models["base+synt"]["devtest", seed]).log_alpha_
    fixed = {**tuned, **{name: clone(tuned[name]).set_params(log_alpha=log_alpha) for name in ("base", "base+synt")}}
    tables = {name: pd.DataFrame() for name in TABLES}
    for study in progress(STUDIES, "costly studies", len(STUDIES)):
        # Without spaCy there is no other parser, and a corpus may be too small to be split again.
        with suppress(CorefkitError if study in (splits, sources) else Unavailable):
            tables |= study(corpus, tuned, fixed, seeds=[seed], jobs=jobs)
    return tables


def load(path: Path) -> Any:
    """The JSON that `store` wrote, with its tables."""
    return json.loads(path.read_bytes(), object_hook=lambda each: pd.DataFrame(**each) if "columns" in each else each)


def store(path: Path, tables: Mapping[str, Any]) -> None:
    """Tables by name, or groups of them, as JSON with a table on each line."""
    text = json.dumps(tables, default=lambda table: table.round(4).to_dict("split"))
    write_atomically(path, text.replace('}, "', '},\n"') + "\n")


def stored(corpus: str = "gum") -> Tables:
    """The tables as they were computed with the default settings, on "gum" or on the "sample"."""
    return dict(load(STORED)[corpus])


def remake() -> None:
    """Compute gum.json again. The sample's tables are quickly computed, and so show when GUM's are stale."""
    parse_text("", "", profile_for("en"))  # without spaCy, stop now and not with a study missing
    systems = {name: make_system(name) for name in ("base", "base+synt", "best")}
    store(STORED, {name: run_all(load_corpus(name), systems, jobs=2) for name in ("sample", "gum")})
