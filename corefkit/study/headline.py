"""The table that the results lead with. Its rows and columns were fixed before its figures were known."""

from collections.abc import Iterable, Sequence
from itertools import product

import pandas as pd

from corefkit.batch.outputs import GAINS, PUBLISHED, gain_rows, names_of
from corefkit.display import with_interval
from corefkit.languages import profile_for
from corefkit.study import design, paper
from corefkit.study.design import Run
from corefkit.study.paper import PAIR

CAPTION = "The gain in F from syntax, in points, with its 95% interval"
BASELINES = {"luo04": "as published", "base": "our stronger baseline"}
TYPES = {"ALL": "all mentions", "PRO": "pronouns"}
COLUMNS = {f"{place}, {TYPES[type]}": (place, type) for place, type in product(["held out", "blind test"], TYPES)}


def _ours(gains: pd.DataFrame, place: str, type: str) -> str:
    """`gains` are those of one corpus over one baseline. Those of the devtest count only where there are no others."""
    of_type = gains[gains.mention_type == type].set_index("splits")
    for splits in ["test"] if place == "blind test" else design.HELD_OUT:
        if splits in of_type.index:
            return with_interval(of_type.loc[splits, ["gain", "low", "high"]], 2)
    return "not run"


def _theirs(language: str, place: str, type: str) -> str:
    gain = paper.blind_gain(language, mention_type=type) if place == "blind test" else paper.gain(language, type)
    return "not given" if gain is None else f"{gain:+z.1f}"


def from_gains(rows: Iterable[Sequence[object]]) -> pd.DataFrame:
    """From the rows of gains.csv. It is empty if none is in one of the paper's languages."""
    gains, table = pd.DataFrame(list(rows), columns=GAINS), {}
    for language in design.LANGUAGES:
        name, of_language = profile_for(language).name, gains[gains.language == language]
        for corpus, (over, label) in product(of_language.corpus.unique(), BASELINES.items()):
            found = of_language[(of_language.corpus == corpus) & (of_language.over == over)]
            table[name, f"{corpus}, {label}"] = [_ours(found, *column) for column in COLUMNS.values()]
        if len(of_language):
            table[name, "the paper, on ACE"] = [_theirs(language, *column) for column in COLUMNS.values()]
    return pd.DataFrame(list(table.values()), pd.MultiIndex.from_tuples(table, names=[None, None]), list(COLUMNS))


def headline(runs: Sequence[Run]) -> pd.DataFrame:
    """What syntax adds in the paper's three languages, as published and over our baseline, beside the paper's gains."""
    names, rows = names_of([run.corpus for run in runs]), []
    for corpus, held_out, _, *blind in (run for run in runs if run.corpus.language in design.LANGUAGES):
        for splits, result in [(design.splits_for(corpus), held_out), *(("test", each) for each in blind if each)]:
            rows += gain_rows(names[corpus.title], corpus, splits, result, PUBLISHED, PAIR)
    return from_gains(rows)
