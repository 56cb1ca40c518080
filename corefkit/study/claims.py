"""The paper's claims, and the test that each is put to in each language that it names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd

from corefkit.document import MENTION_TYPES
from corefkit.languages import profile_for
from corefkit.study import paper, pronouns
from corefkit.study.errors.changes import find_changes, walkthrough
from corefkit.study.gains import PAIR, PAPER_WEIGHTS, Change, ace_change, gain, maxent
from corefkit.study.paper import PAPER
from corefkit.study.runs import Study
from corefkit.study.tables import table, with_interval
from corefkit.study.verdicts import FAILS, HOLDS, INCONCLUSIVE, NOT_TESTED, Finding, fact, rises, stays, together

FEWEST_MENTIONS = 30  # of a type, for a verdict on it
NO_BLIND_TEST = Finding(NOT_TESTED, "this run has no blind test, or leaves it alone")


def _of_type(study: Study, type: str, test: Callable[[], Finding], split: str = "devtest") -> Finding:
    mentions = study.result("base", split).mentions(type)
    return test() if mentions >= FEWEST_MENTIONS else Finding(INCONCLUSIVE, f"too few {type} mentions: {mentions}")


def _gain(study: Study, type: str, expected: bool = True, over: str = "base", label: str = "") -> Finding:
    judge = rises if expected else stays
    return _of_type(study, type, lambda: judge(label + type.replace("ALL", "total"), gain(study, type, over=over)))


def _total(study: Study, _: Sequence[Study]) -> Finding:
    types = ("ALL", *MENTION_TYPES) if study.language == "ar" else ("ALL",)
    return together(_gain(study, type, study.language != "zh") for type in types)


def _pronouns(study: Study, _: Sequence[Study]) -> Finding:
    return _gain(study, "PRO", study.language != "zh")


def _without_distance(study: Study, _: Sequence[Study]) -> Finding:
    more = rises("extra gain without distance", Change.of(study, over="b-dist").exceeds(Change.of(study)))
    without = [_gain(study, type, over="b-dist", label="without: ") for type in MENTION_TYPES]
    return together([more, *without, *(_gain(study, t, t in ("NOM", "PRO"), label="with: ") for t in MENTION_TYPES)])


def _premodifiers(study: Study, _: Sequence[Study]) -> Finding:
    def lead(type: str) -> Finding:
        return rises(
            f"PRE's gain over {type}'s",
            Change.of(study, "PRE", over="b-dist").exceeds(Change.of(study, type, over="b-dist")),
        )

    return _of_type(study, "PRE", lambda: together(lead(type) for type in MENTION_TYPES if type != "PRE"))


def _alone(study: Study, _: Sequence[Study]) -> Finding:
    return stays("b-dist+synt minus base", study.result("b-dist+synt").gain_over(study.result("base")))


def _sparsity(study: Study, studies: Sequence[Study]) -> Finding:
    others = [other for other in studies if other.language in ("en", "ar")]
    if not others:
        return Finding(NOT_TESTED, "it needs English or Arabic to compare with")

    def fewest(label: str, measure: Callable[[Study], float], form: str) -> Finding:
        theirs = " and ".join(format(measure(other), form) for other in others)
        return fact(measure(study) < min(map(measure, others)), f"{label} {measure(study):{form}} against {theirs}")

    share = fewest("pronouns", lambda s: pronouns.in_training(s).share, ".0%")
    events = fewest("events a pronoun", lambda s: pronouns.in_training(s).per_pronoun, ".2f")
    finding = together([share, events, fewest("binding features", pronouns.binding_features, "d")])
    if share.verdict == FAILS and study.about.kind != "ace":
        return Finding(INCONCLUSIVE, f"this corpus is rich in pronouns, as Chinese news is not; {finding.evidence}")
    return finding


def _blind(study: Study, _: Sequence[Study]) -> Finding:
    """The splits agree if both show a gain or both show none, and disagree if their intervals do not meet."""
    if "test" not in study.splits:
        return NO_BLIND_TEST
    devtest, test = gain(study), gain(study, split="test")
    same = any(judge("", devtest).verdict == judge("", test).verdict == HOLDS for judge in (rises, stays))
    apart = devtest.low > test.high or test.low > devtest.high
    evidence = f"devtest {with_interval(devtest)}, blind {with_interval(test)}"
    parts = [Finding(HOLDS if same else FAILS if apart else INCONCLUSIVE, evidence)]
    if study.language == "en":
        lead = Change.of(study, "PRO", "test").exceeds(Change.of(study, split="test"))
        parts.append(_of_type(study, "PRO", lambda: rises("PRO's gain over the total's", lead), "test"))
    return together(parts)


def _ace_value(study: Study, _: Sequence[Study]) -> Finding:
    if "test" not in study.splits:
        return NO_BLIND_TEST
    f = Change.of(study, split="test")
    low, usual = (ace_change(study, "test", weights) for weights in (PAPER_WEIGHTS, None))
    moves = "F {:+z.1f}, ACE-Value {:+z.1f} ({:+z.1f} at PRO 0.1)".format(*(c.gain()[0] for c in (f, low, usual)))
    if f.gain().low <= 0:
        return Finding(INCONCLUSIVE, f"{moves}; F itself shows no clear gain")
    return rises(f"{moves}; F leads by", f.exceeds(low))


def _cases(study: Study, _: Sequence[Study]) -> Finding:
    def count() -> list[int]:
        documents = study.split("devtest")
        base, synt = (study.responses(system) for system in PAIR)
        found = find_changes(documents, base, synt, maxent(study, "base+synt"))
        return [
            sum(walkthrough(documents, [c], *kind) is not None for c in found)
            for kind in (("mended", "ccmd"), ("broke", "same_parent"))
        ]

    won, split = study.cached("cases", count)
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
    test: Callable[[Study, Sequence[Study]], Finding]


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
            f"pronouns {pronouns.CHINESE_SHARE:.0%}, events a pronoun {PAPER['training'][code]['per_pronoun']:.2f}"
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


def _finding(claim: Claim, study: Study, studies: Sequence[Study]) -> Finding:
    finding = claim.test(study, studies)
    if study.about.kind == "sample" and finding.verdict != NOT_TESTED:
        return Finding(INCONCLUSIVE, f"the sample is too small to test a claim; {finding.evidence}")
    if finding.verdict == INCONCLUSIVE and finding.evidence.endswith("]") and "; " not in finding.evidence:
        return Finding(INCONCLUSIVE, f"{finding.evidence}; too uncertain to decide either way")
    return finding


def verdicts(studies: Sequence[Study]) -> pd.DataFrame:
    """A row for each claim and each language that it names."""
    rows = []
    for number, claim in enumerate(CLAIMS, 1):
        for code in claim.languages:
            found = {study.title: _finding(claim, study, studies) for study in studies if study.language == code}
            for title, (verdict, evidence) in (
                found or {profile_for(code).name: Finding(NOT_TESTED, "no corpus in this run")}
            ).items():
                evidences = {"the paper (ACE)": claim.in_paper(code), "ours": evidence}
                rows.append({"claim": f"{number}. {claim.text}", "corpus": title, "verdict": verdict, **evidences})
    return table(rows, "claim", "corpus")
