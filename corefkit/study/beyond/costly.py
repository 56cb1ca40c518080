"""Studies that need many fits. Each gives rows of a table; a row that a corpus is too small for is left out.

Tuning the start penalty costs three more fits, so wherever a study leaves it fixed, both sides of the comparison get
the one that was tuned for `base+synt`.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from corefkit.document import Annotated
from corefkit.errors import CorefkitError, Unavailable
from corefkit.features import BASE, SYNTACTIC
from corefkit.languages import profile_for
from corefkit.study.gains import PAIR, maxent
from corefkit.study.results import Result
from corefkit.study.runs import Study, fit, mention_types
from corefkit.syntax.parser import parse
from corefkit.tuning import folds

Row = dict[str, Any]
Documents = Sequence[Annotated]
SYSTEMS = (*PAIR, "best")
ALL = "all sources"
SHARES = (8, 4, 2)  # a learning curve keeps one training document in so many


def _penalty(study: Study, system: str) -> dict[str, Any]:
    return {} if system == "best" else {"log_alpha": maxent(study, "base+synt").log_alpha_}


def _fixed(study: Study, system: str, **changes: Any) -> Result:
    """The devtest result at the common penalty."""
    if system == "base+synt" and not changes:
        return study.result(system)
    return study.result(system, **_penalty(study, system), **changes)


def _try(study: Study, system: str, train: Documents, test: Documents) -> Result:
    responses = fit(study.system(system, **_penalty(study, system)), train).predict([a.document for a in test])
    return Result.of([a.entities for a in test], responses, mention_types(test))


def _compared(name: str, without: Result, having: Result) -> Row:
    return {"": name, "without": without.f(), "with": having.f(), "gain": having.gain_over(without)}


def syntax(study: Study) -> Iterator[Row]:
    """What the syntactic groups add to the paper's model and to the stronger one."""
    yield _compared("base+synt", study.result("base"), study.result("base+synt"))
    yield _compared("best", study.result("best", groups=BASE), study.result("best"))


def groups(study: Study) -> Iterator[Row]:
    """Each syntactic group, as the first to be added to `base` and as the last."""
    for group in SYNTACTIC:
        others = tuple(other for other in SYNTACTIC if other != group)
        alone, without = (_fixed(study, "base+synt", groups=BASE + chosen) for chosen in ((group,), others))
        yield _compared(f"{group}, added first", _fixed(study, "base"), alone)
        yield _compared(f"{group}, added last", without, _fixed(study, "base+synt"))


def entities(study: Study) -> Iterator[Row]:
    """Entity-level features and entity types. Both shift the odds of every link, so here each side is tuned."""
    full, rest = study.result("base+synt"), tuple(group for group in BASE + SYNTACTIC if group != "entity")
    yield _compared("entity-level features", study.result("base+synt", groups=rest), full)
    if study.resolver("base+synt").entity_types_:
        yield _compared("true entity types", study.result("base+synt", entity_types=False), full)


def _reparsed(documents: Documents, language: str) -> Documents:
    parsed = parse([a.document for a in documents], profile_for(language), replace=True)
    return [replace(a, document=document) for a, document in zip(documents, parsed, strict=True)]


def parser(study: Study) -> Iterator[Row]:
    """The corpus's trees and tags against spaCy's, in training and in test. Nothing where spaCy cannot be had."""
    with suppress(Unavailable):
        train, devtest = (_reparsed(study.split(split), study.language) for split in ("train", "devtest"))
        own, spacy = [_fixed(study, s) for s in PAIR], [_try(study, s, train, devtest) for s in PAIR]
        yield _compared("the corpus's trees", *own)
        yield _compared("spaCy's trees", *spacy)
        yield {"": "the corpus's, less spaCy's"} | {
            column: ours.gain_over(theirs) for column, ours, theirs in zip(("without", "with"), own, spacy, strict=True)
        }


def _by_source(documents: Documents) -> list[Annotated]:
    return sorted(documents, key=lambda a: a.source)  # stable: a source stays in the order of its split


def learning(study: Study) -> Iterator[Row]:
    """Devtest F from every eighth, fourth and second training document, and from all."""

    def row(train: Documents, results: Sequence[Result]) -> Row:
        mentions = sum(len(a.document.mentions) for a in train)
        return {"": mentions} | {system: result.f() for system, result in zip(SYSTEMS, results, strict=True)}

    for share in SHARES:
        if len(study.split("train")) >= share:
            train = _by_source(study.split("train"))[::share]
            with suppress(CorefkitError):  # nothing corefers in so few documents
                yield row(train, [_try(study, system, train, study.split("devtest")) for system in SYSTEMS])
    yield row(study.split("train"), [_fixed(study, system) for system in SYSTEMS])


def quarters(documents: Documents) -> list[int]:
    """The quarter of its source that each document lies in, from 1 to 4. The devtest is the fourth."""
    sizes, seen, found = Counter(a.source for a in documents), Counter[str](), []
    for a in documents:
        seen[a.source] += 1
        found.append(4 - 4 * (sizes[a.source] - seen[a.source]) // sizes[a.source])
    return found


def splits(study: Study) -> Iterator[Row]:
    """The gain from syntax had the paper's split held out another quarter of each source."""
    documents = study.split("train") + study.split("devtest")
    for quarter in (1, 2, 3):
        train, test = _held_out(documents, quarters(documents), quarter)
        if train and test:
            with suppress(CorefkitError):
                yield _compared(f"quarter {quarter}", *(_try(study, system, train, test) for system in PAIR))
    yield _compared("the devtest", *(_fixed(study, system) for system in PAIR))


def _held_out(documents: Documents, parts: Sequence[int], part: int) -> tuple[Documents, Documents]:
    placed = list(zip(documents, parts, strict=True))
    return [a for a, own in placed if own != part], [a for a, own in placed if own == part]


def sources(study: Study) -> Iterator[Row]:
    """Three-fold cross-validation on the training documents, which leaves whole sources out if there are three."""
    documents = study.split("train")
    fold_of = folds([a.document for a in documents], [a.source for a in documents])
    tested: list[str] = []
    tried = []
    for fold in sorted(set(fold_of)):
        train, test = _held_out(documents, fold_of, fold)
        if train:
            with suppress(CorefkitError):
                tried.append([_try(study, system, train, test) for system in SYSTEMS])
                tested += [a.source for a in test]
    if not tried:
        return
    counts = [(np.vstack([r.right for r in rs]), np.vstack([r.total for r in rs])) for rs in zip(*tried, strict=True)]
    chosen = {source: np.array(tested) == source for source in sorted(set(tested) - {""})}
    for name, rows in [*chosen.items(), (ALL, np.ones(len(tested), bool))]:
        base, synt, best = results = [Result(right[rows], total[rows]) for right, total in counts]
        f = {system: result.f() for system, result in zip(SYSTEMS, results, strict=True)}
        yield {"": name, **f, "gain from syntax": synt.gain_over(base), "gain from best": best.gain_over(synt)}


STUDIES: tuple[Callable[[Study], Iterator[Row]], ...] = (syntax, groups, entities, parser, learning, splits, sources)
