"""What was found, in plain sentences. They are computed, and follow the same rule as the verdicts."""

from collections.abc import Iterator, Sequence

import pandas as pd

from corefkit.corpora import Corpus
from corefkit.corpora.manifest import manifest
from corefkit.display import with_interval
from corefkit.experiment import Result
from corefkit.languages import profile_for
from corefkit.study import paper
from corefkit.study.claims import FEWEST_MENTIONS
from corefkit.study.counts import count_pronouns
from corefkit.study.design import Run, syntax
from corefkit.study.pooling import FEWEST_CORPORA, distinct, pool
from corefkit.study.recognition import no_verdict
from corefkit.study.verdicts import CANNOT_TELL, NO, YES, beside_the_papers, is_there_a_gain

OUTCOMES = {YES: "syntax helps", NO: "syntax shows no gain", CANNOT_TELL: "the data cannot tell whether syntax helps"}
HARM = "syntax does harm"
SIZES = {"smaller": "less than", "larger": "more than", "compatible": "compatible with"}


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _name(corpus: Corpus) -> str:
    """The language and the kind of text, or else the corpus's own name."""
    if corpus.kind != "open" or corpus.name not in manifest():
        return corpus.title
    return f"{profile_for(corpus.language).name} ({manifest()[corpus.name].texts or corpus.name})"


def _language(corpus: Corpus, runs: Sequence[Run]) -> str:
    """The language alone, where that tells which corpus is meant."""
    alone = sum(run.corpus.language == corpus.language for run in runs) == 1
    return profile_for(corpus.language).name if alone else _name(corpus)


def _outcome(result: Result, over: str = "base") -> str:
    gain = syntax(result, over=over).gain()
    return HARM if gain.high < 0 else OUTCOMES[is_there_a_gain(gain)]


def _figures(run: Run, type: str = "ALL", over: str = "base") -> str:
    gain, theirs = syntax(run.held_out, type, over).gain(), paper.gain(run.corpus.language, type)
    beside = "" if theirs is None else f", {SIZES[beside_the_papers(gain, theirs)]} the paper's {theirs:+z.1f}"
    return with_interval(gain, 2) + beside


def _in_one(run: Run, name: str) -> str:
    said = f"In {name}, {_outcome(run.held_out)}: {_figures(run)}."
    if run.corpus.language == "en" and run.held_out.mentions()["PRO"] >= FEWEST_MENTIONS:
        said += f" For pronouns the gain is {_figures(run, 'PRO')}."
    if "luo04" in run.held_out.models:
        said += f" As published, {_outcome(run.held_out, 'luo04')}: {_figures(run, over='luo04')}."
    if run.corpus.language == "zh" and (share := count_pronouns(run.corpus.train).share) > 2 * paper.CHINESE_SHARE:
        said += (
            f" This does not test the paper's explanation, that Chinese has few pronouns: they are {share:.0%} of the "
            f"mentions here, and {paper.CHINESE_SHARE:.0%} there."
        )
    return said


def _by_outcome(results: dict[str, Result], over: str = "base") -> str:
    places: dict[str, list[str]] = {said: [] for said in (OUTCOMES[YES], HARM, *OUTCOMES.values())}
    for name, result in results.items():
        places[_outcome(result, over)].append(name)
    return "; ".join(f"{said} in {_listed(names)}" for said, names in places.items() if names)


def findings(runs: Sequence[Run]) -> Iterator[str]:
    """A sentence or two for all corpora together, for each of the paper's languages, the others and the blind test."""
    if not (runs := [run for run in runs if run.corpus.kind != "sample"]):
        yield "Nothing follows about the paper: the built-in sample is too small to test a claim."
        return
    warnings = [no_verdict(run.corpus, run.devtest) for run in runs]
    yield from filter(None, warnings)
    if not (runs := [run for run, warning in zip(runs, warnings, strict=True) if not warning]):
        return
    once = [run for run in runs if run.corpus.title in distinct([run.corpus for run in runs])]
    named = {_name(run.corpus): run for run in once}
    if (pooled := pool(pd.DataFrame([syntax(run.held_out).gain() for run in once]))).corpora >= FEWEST_CORPORA:
        yield (
            f"Over {pooled.corpora} corpora, the mean gain from syntax is {with_interval(pooled, 2)} points. "
            f"In a further corpus, expect between {pooled.next_low:+z.1f} and {pooled.next_high:+z.1f}."
        )
    others = {name: run.held_out for name, run in named.items() if paper.gain(run.corpus.language) is None}
    yield from (_in_one(run, name) for name, run in named.items() if name not in others or len(others) == 1)
    if len(others) > 1:
        yield f"Of the languages that the paper did not try, {_by_outcome(others)}."
    if blind := {_language(run.corpus, once): run.blind for run in once if run.blind}:
        yield f"On the blind test, which played no part in development, {_by_outcome(blind)}."
    if blind := {_language(run.corpus, once): run.blind_as_published for run in once if run.blind_as_published}:
        yield f"As published, on the blind test {_by_outcome(blind, 'luo04')}."
