"""The paper's claims, and the test that each is put to in each language that it names."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from corefkit.corpora import Corpus
from corefkit.display import with_interval
from corefkit.document import MENTION_TYPES
from corefkit.experiment import Result
from corefkit.languages import profile_for
from corefkit.metrics.significance import FEWEST_DOCUMENTS
from corefkit.resolver import MaxentResolver
from corefkit.study import paper
from corefkit.study.changes import find_changes, walkthrough
from corefkit.study.counts import binding_features, count_pronouns
from corefkit.study.paper import PAIR, PAPER
from corefkit.study.verdicts import FAILS, HOLDS, INCONCLUSIVE, NOT_TESTED, Finding, fact, rises, stays, together

FEWEST_MENTIONS = 30  # of a type, for a verdict on it
MOST_LEFT_OUT = 8  # documents; each costs a fit of both systems
NO_BLIND_TEST = Finding(NOT_TESTED, "this run has no blind test, or leaves it alone")
SYNTAX, WITHOUT_DISTANCE = ("base+synt", "base"), ("b-dist+synt", "b-dist")


class Run(NamedTuple):
    """A corpus with the results of `base` and `base+synt`, and on an English devtest also of the `b-dist` pair."""

    corpus: Corpus
    devtest: Result
    blind: Result | None = None

    @property
    def model(self) -> MaxentResolver:
        model = next(iter(self.devtest.models["base+synt"].values()))
        assert isinstance(model, MaxentResolver)
        return model


def needs_leaving_out(corpus: Corpus) -> bool:
    """Whether the devtest is too few documents to resample, and the corpus few enough to leave each out in turn."""
    return len(corpus.devtest) < FEWEST_DOCUMENTS <= len(corpus.train) + len(corpus.devtest) <= MOST_LEFT_OUT


def _of_type(result: Result, type: str, test: Callable[[], Finding]) -> Finding:
    mentions = result.mentions()[type]
    return test() if mentions >= FEWEST_MENTIONS else Finding(INCONCLUSIVE, f"too few {type} mentions: {mentions}")


def _gain(run: Run, type: str, expected: bool = True, pair: tuple[str, str] = SYNTAX, label: str = "") -> Finding:
    judge, label = rises if expected else stays, label + type.replace("ALL", "total")
    return _of_type(run.devtest, type, lambda: judge(label, run.devtest.change(*pair, type).gain()))


def _total(run: Run, _: Sequence[Run]) -> Finding:
    types = ("ALL", *MENTION_TYPES) if run.corpus.language == "ar" else ("ALL",)
    return together(_gain(run, type, run.corpus.language != "zh") for type in types)


def _pronouns(run: Run, _: Sequence[Run]) -> Finding:
    return _gain(run, "PRO", run.corpus.language != "zh")


def _without_distance(run: Run, _: Sequence[Run]) -> Finding:
    extra = run.devtest.change(*WITHOUT_DISTANCE).exceeds(run.devtest.change(*SYNTAX))
    without = [_gain(run, type, pair=WITHOUT_DISTANCE, label="without: ") for type in MENTION_TYPES]
    having = [_gain(run, type, type in ("NOM", "PRO"), label="with: ") for type in MENTION_TYPES]
    return together([rises("extra gain without distance", extra), *without, *having])


def _premodifiers(run: Run, _: Sequence[Run]) -> Finding:
    def lead(type: str) -> Finding:
        ours, theirs = (run.devtest.change(*WITHOUT_DISTANCE, each) for each in ("PRE", type))
        return rises(f"PRE's gain over {type}'s", ours.exceeds(theirs))

    return _of_type(run.devtest, "PRE", lambda: together(lead(type) for type in MENTION_TYPES if type != "PRE"))


def _alone(run: Run, _: Sequence[Run]) -> Finding:
    return stays("b-dist+synt minus base", run.devtest.change("b-dist+synt", "base").gain())


def _sparsity(run: Run, runs: Sequence[Run]) -> Finding:
    others = [other for other in runs if other.corpus.language in ("en", "ar")]
    if not others:
        return Finding(NOT_TESTED, "it needs English or Arabic to compare with")

    def fewest(label: str, measure: Callable[[Run], float], form: str) -> Finding:
        ours, theirs = measure(run), list(map(measure, others))
        return fact(
            ours < min(theirs), f"{label} {ours:{form}} against {' and '.join(format(n, form) for n in theirs)}"
        )

    share = fewest("pronouns", lambda r: count_pronouns(r.corpus.train).share, ".0%")
    events = fewest("events a pronoun", lambda r: count_pronouns(r.corpus.train).per_pronoun, ".2f")
    finding = together([share, events, fewest("binding features", lambda r: binding_features(r.model), "d")])
    if share.verdict == FAILS and run.corpus.kind != "ace":
        return Finding(INCONCLUSIVE, f"this corpus is rich in pronouns, as Chinese news is not; {finding.evidence}")
    return finding


def _blind(run: Run, _: Sequence[Run]) -> Finding:
    """The splits agree if both show a gain or both show none, and disagree if their intervals do not meet."""
    if not run.blind:
        return NO_BLIND_TEST
    devtest, test = (result.change(*SYNTAX).gain() for result in (run.devtest, run.blind))
    same = any(judge("", devtest).verdict == judge("", test).verdict == HOLDS for judge in (rises, stays))
    apart = devtest.low > test.high or test.low > devtest.high
    evidence = f"devtest {with_interval(devtest)}, blind {with_interval(test)}"
    parts = [Finding(HOLDS if same else FAILS if apart else INCONCLUSIVE, evidence)]
    if run.corpus.language == "en":
        lead = run.blind.change(*SYNTAX, "PRO").exceeds(run.blind.change(*SYNTAX))
        parts.append(_of_type(run.blind, "PRO", lambda: rises("PRO's gain over the total's", lead)))
    return together(parts)


def _ace_value(run: Run, _: Sequence[Run]) -> Finding:
    if not run.blind:
        return NO_BLIND_TEST
    f = run.blind.change(*SYNTAX)
    low, usual = (run.blind.change(*SYNTAX, "ALL", "ace_value_level", weights) for weights in (paper.WEIGHTS, None))
    moves = "F {:+z.1f}, ACE-Value {:+z.1f} ({:+z.1f} at PRO 0.1)".format(*(c.gain().gain for c in (f, low, usual)))
    if f.gain().low <= 0:
        return Finding(INCONCLUSIVE, f"{moves}; F itself shows no clear gain")
    return rises(f"{moves}; F leads by", f.exceeds(low))


def _cases(run: Run, _: Sequence[Run]) -> Finding:
    documents, responses = run.corpus.devtest, run.devtest.responses
    base, synt = (next(iter(responses[system].values())) for system in PAIR)
    found = find_changes(documents, base, synt, run.model)
    won, split = (
        sum(walkthrough(documents, [turn], *kind) is not None for turn in found)
        for kind in (("mended", "ccmd"), ("broke", "same_parent"))
    )
    return together(
        [
            Finding(HOLDS if won else INCONCLUSIVE, f"pronouns won by c-command: {won}"),
            Finding(HOLDS if split else INCONCLUSIVE, f"entities split by same_parent, rightly parsed or not: {split}"),
        ]
    )


def _gains(code: str, types: Sequence[str], over: str = "base") -> str:
    return ", ".join(f"{type.replace('ALL', 'total')} {paper.gain(code, type, over):+z.1f}" for type in types)


class Claim(NamedTuple):
    text: str
    languages: tuple[str, ...]
    in_paper: Callable[[str], str]
    test: Callable[[Run, Sequence[Run]], Finding]


CLAIMS = (
    Claim(
        "Syntax raises total F in English and Arabic, but not in Chinese. In Arabic every type gains.",
        ("en", "ar", "zh"),
        lambda code: _gains(code, ("ALL", *MENTION_TYPES) if code == "ar" else ("ALL",)),
        _total,
    ),
    Claim(
        "It raises pronoun F significantly in English and Arabic, but not in Chinese.",
        ("en", "ar", "zh"),
        lambda code: _gains(code, ("PRO",)),
        _pronouns,
    ),
    Claim(
        "It helps far more without distance features: then every type gains, otherwise only NOM and PRO.",
        ("en",),
        lambda code: f"{_gains(code, ('ALL',), 'b-dist')} without, {paper.gain(code):+.1f} with",
        _without_distance,
    ),
    Claim(
        "Without distance features, PRE gains most.",
        ("en",),
        lambda code: _gains(code, MENTION_TYPES, "b-dist"),
        _premodifiers,
    ),
    Claim(
        "Distance alone and syntax alone reach about the same F.",
        ("en",),
        lambda code: f"{paper.f(code, 'base')} and {paper.f(code, 'b-dist+synt')}",
        _alone,
    ),
    Claim(
        "Chinese has fewer pronouns and fewer c-command events a pronoun, so the cut-off leaves it fewer features.",
        ("zh",),
        lambda code: (
            f"pronouns {paper.CHINESE_SHARE:.0%}, events a pronoun {PAPER['training'][code]['per_pronoun']:.2f}"
        ),
        _sparsity,
    ),
    Claim(
        "The blind test agrees with the devtest, and English pronouns gain more there than the total does.",
        ("en", "ar", "zh"),
        lambda code: f"devtest {paper.gain(code):+z.1f}, blind {paper.blind_gain(code):+z.1f}",
        _blind,
    ),
    Claim(
        "ACE-Value moves less than F, because it discounts pronouns.",
        ("en", "ar"),
        lambda code: f"F {paper.blind_gain(code):+.1f}, ACE-Value {paper.blind_gain(code, ace_value=True):+.1f}",
        _ace_value,
    ),
    Claim(
        "A wrong parse can fire same_parent and split an entity; c-command can win a pronoun that base loses.",
        ("en", "ar"),
        lambda code: "one case of each" if code == "ar" else "an analogy",
        _cases,
    ),
)


def _finding(claim: Claim, run: Run, runs: Sequence[Run]) -> Finding:
    finding = claim.test(run, runs)
    if run.corpus.kind == "sample" and finding.verdict != NOT_TESTED:
        return Finding(INCONCLUSIVE, f"the sample is too small to test a claim; {finding.evidence}")
    if finding.verdict == INCONCLUSIVE and finding.evidence.endswith("]") and "; " not in finding.evidence:
        return Finding(INCONCLUSIVE, f"{finding.evidence}; too uncertain to decide either way")
    return finding


def judge(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each claim and each language that it names."""
    rows = []
    for number, claim in enumerate(CLAIMS, 1):
        for code in claim.languages:
            found = {run.corpus.title: _finding(claim, run, runs) for run in runs if run.corpus.language == code}
            found = found or {profile_for(code).name: Finding(NOT_TESTED, "no corpus in this run")}
            rows += [
                (f"{number}. {claim.text}", c, f.verdict, claim.in_paper(code), f.evidence) for c, f in found.items()
            ]
    columns = ["claim", "corpus", "verdict", "the paper (ACE)", "ours"]
    return pd.DataFrame(rows, columns=columns).set_index(columns[:2])


def verdicts(studies: Sequence[Any]) -> pd.DataFrame:
    """`judge` for the studies of version 0.1."""
    return judge([study.run() for study in studies])
