"""The paper's claims, and what is measured for each in each language that it names."""

from collections.abc import Callable, Iterator, Sequence
from math import nan
from typing import Any, NamedTuple

import pandas as pd

from corefkit.display import with_interval
from corefkit.document import MENTION_TYPES
from corefkit.experiment import Gain, Result
from corefkit.languages import profile_for
from corefkit.resolver import MaxentResolver
from corefkit.study import paper
from corefkit.study.changes import find_changes, walkthrough
from corefkit.study.counts import Pronouns, binding_features, count_pronouns
from corefkit.study.design import Run, syntax
from corefkit.study.paper import PAIR, PAPER
from corefkit.study.recognition import no_verdict
from corefkit.study.verdicts import NO, NOT_TESTED, YES, beside_the_papers, is_there_a_gain, verdict

FEWEST_MENTIONS = 30  # of a type, for a verdict on it
WORDS = {"ALL": "all mentions", "NAM": "names", "NOM": "nominals", "PRE": "premodifiers", "PRO": "pronouns"}


class Measured(NamedTuple):
    """One thing that a claim asks of one corpus. Without an answer it was not tested, and `ours` says why."""

    measure: str
    paper: str
    ours: str
    answer: str = ""
    size: str = ""
    expected: str = ""
    p: float = nan


NO_BLIND_TEST = Measured("", "", "this run has no blind test, or leaves it alone")


def _row(measure: str, gain: Gain, theirs: float | None, expected: str = YES) -> Measured:
    assert theirs is not None
    answers = is_there_a_gain(gain), beside_the_papers(gain, theirs)
    p = gain.p if gain.high < 100 else nan  # too few documents give no test
    return Measured(measure, f"{theirs:+z.1f}", with_interval(gain, 2), *answers, expected, p)


def _enough(row: Measured, result: Result, *types: str) -> Measured:
    """The row, unless one of the types that it is about is too rare to be judged."""
    for type in types:
        if type != "ALL" and (mentions := result.mentions()[type]) < FEWEST_MENTIONS:
            return Measured(row.measure, row.paper, f"too few {WORDS[type]}: {mentions}")
    return row


def _gain(run: Run, type: str, expected: bool, over: str = "base", where: str = "") -> Measured:
    gain, theirs = syntax(run.held_out, type, over).gain(), paper.gain(run.corpus.language, type, over)
    return _enough(_row(WORDS[type] + where, gain, theirs, YES if expected else NO), run.held_out, type)


def _total(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    for type in ("ALL", *MENTION_TYPES) if run.corpus.language == "ar" else ("ALL",):
        yield _gain(run, type, run.corpus.language != "zh")


def _pronouns(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    yield _gain(run, "PRO", run.corpus.language != "zh")


def _without_distance(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    extra = syntax(run.held_out, over="b-dist").exceeds(syntax(run.held_out))
    theirs = paper.gains("en", "b-dist")["ALL"] - paper.gains("en")["ALL"]
    yield _row("the gain without distance, minus that with it", extra, theirs)
    yield from (_gain(run, type, True, "b-dist", ", without distance") for type in MENTION_TYPES)
    yield from (_gain(run, type, type in ("NOM", "PRO"), "base", ", with distance") for type in MENTION_TYPES)


def _premodifiers(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    theirs = paper.gains("en", "b-dist")
    for type in ("NAM", "NOM", "PRO"):
        lead = syntax(run.held_out, "PRE", "b-dist").exceeds(syntax(run.held_out, type, "b-dist"))
        row = _row(f"premodifiers' gain minus {WORDS[type]}'", lead, theirs["PRE"] - theirs[type])
        yield _enough(row, run.held_out, "PRE", type)


def _alone(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    """The one that is ahead comes first, so that "no gain" can only mean about the same."""
    names, f = {"base": "distance alone", "b-dist+synt": "syntax alone"}, run.held_out.table()["ALL"]
    ahead, behind = sorted(names, key=lambda name: -f[name])
    theirs = (paper.f("en", ahead) or 0) - (paper.f("en", behind) or 0)
    yield _row(f"{names[ahead]} over {names[behind]}", run.held_out.change(ahead, behind).gain(), theirs, NO)


def _model(run: Run) -> MaxentResolver:
    model = next(iter(run.devtest.models["base+synt"].values()))
    assert isinstance(model, MaxentResolver)
    return model


def _sparsity(run: Run, runs: Sequence[Run]) -> Iterator[Measured]:
    compared = [run, *(other for other in runs if other.corpus.language in ("en", "ar"))]
    if len(compared) == 1:
        yield Measured("", "", "it needs English or Arabic to compare with")
        return
    codes = [each.corpus.language for each in compared]

    def listed(figures: Sequence[float], form: str) -> str:
        return ", ".join(f"{profile_for(code).name} {n:{form}}" for code, n in zip(codes, figures, strict=True))

    def lowest(measure: str, ours: Sequence[float], theirs: Sequence[float], form: str) -> Measured:
        answer = YES if ours[0] < min(ours[1:]) else NO
        return Measured(measure, listed(theirs, form) if theirs else "not given", listed(ours, form), answer, "", YES)

    ours, theirs = [count_pronouns(each.corpus.train) for each in compared], [PAPER["training"][c] for c in codes]
    shares = [Pronouns(row["mentions"], row["pronouns"], row["events"]).share for row in theirs]
    yield lowest("the share of pronouns", [n.share for n in ours], shares, ".0%")
    yield lowest("c-command events a pronoun", [n.per_pronoun for n in ours], [n["per_pronoun"] for n in theirs], ".2f")
    yield lowest("c-command features kept", [binding_features(_model(each)) for each in compared], [], "d")


def _blind(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    if not run.blind:
        yield NO_BLIND_TEST
        return
    code, before = run.corpus.language, syntax(run.held_out).gain()
    measure = f"all mentions, after {with_interval(before, 2)} on the other documents"
    yield _row(measure, syntax(run.blind).gain(), paper.blind_gain(code), is_there_a_gain(before))
    if code == "en":
        lead, theirs = syntax(run.blind, "PRO").exceeds(syntax(run.blind)), paper.blind_gain(code, False, "PRO") or 0
        row = _row("pronouns' gain minus that of all mentions", lead, theirs - (paper.blind_gain(code) or 0))
        yield _enough(row, run.blind, "PRO")


def _ace_value(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    """Where F falls, the two systems change places, since the claim is about how far each measure moves."""
    if not run.blind:
        yield NO_BLIND_TEST
        return
    code, order = run.corpus.language, PAIR if syntax(run.blind).gain().gain < 0 else PAIR[::-1]
    low, usual = (run.blind.change(*order, "ALL", "ace_value_level", weights) for weights in (paper.WEIGHTS, None))
    f, theirs = run.blind.change(*order), (paper.blind_gain(code) or 0) - (paper.blind_gain(code, True) or 0)
    of_f, of_low, of_usual = (f"{change.gain().gain:z.2f}" for change in (f, low, usual))
    measure = f"F's {'fall' if order == PAIR else 'rise'} of {of_f} minus ACE-Value's of {of_low}"
    measure += f" (which is {of_usual} with a pronoun at 0.1)"
    yield _row(measure, f.exceeds(low), theirs)


def _cases(run: Run, _: Sequence[Run]) -> Iterator[Measured]:
    documents, responses = run.corpus.devtest, run.devtest.responses
    base, synt = (next(iter(responses[system].values())) for system in PAIR)
    found = find_changes(documents, base, synt, _model(run))
    kinds = {"pronouns won by c-command": ("mended", "ccmd"), "entities split by same_parent": ("broke", "same_parent")}
    for measure, kind in kinds.items():
        cases = sum(walkthrough(documents, [turn], *kind) is not None for turn in found)
        yield Measured(
            measure, "one example" if run.corpus.language == "ar" else "none shown", f"{cases} in the devtest"
        )


class Claim(NamedTuple):
    text: str
    languages: tuple[str, ...]
    rows: Callable[[Run, Sequence[Run]], Iterator[Measured]]
    terms: str = ""  # what a reader must know to follow the rows
    question: str = "Is there a gain?"  # none for a claim that gets no verdict


CLAIMS = (
    Claim(
        "Syntax raises F in English and Arabic, but not in Chinese. In Arabic every type of mention gains.",
        ("en", "ar", "zh"),
        _total,
    ),
    Claim("Syntax raises the F of pronouns in English and Arabic, but not in Chinese.", ("en", "ar", "zh"), _pronouns),
    Claim(
        "Syntax helps far more without distance: then every type gains, and otherwise only nominals and pronouns.",
        ("en",),
        _without_distance,
        "The distance features tell the model how far apart two mentions are.",
    ),
    Claim("Without distance, premodifiers gain most.", ("en",), _premodifiers),
    Claim(
        "Distance alone and syntax alone reach about the same F.",
        ("en",),
        _alone,
        "Both keep the baseline's other features.",
    ),
    Claim(
        "Chinese has fewer pronouns, and fewer c-command events for each, so its model keeps fewer syntactic features.",
        ("zh",),
        _sparsity,
        "A phrase c-commands its sisters in the tree and all inside them, as a subject does the object of its verb. An "
        "event is a mention that c-commands a pronoun in the training data. A feature that is too rare is dropped.",
        "Is Chinese lowest?",
    ),
    Claim(
        "The blind test agrees with the other documents, and English pronouns gain more there than all mentions do.",
        ("en", "ar", "zh"),
        _blind,
        "For all mentions, it therefore expects our own answer under claim 1.",
    ),
    Claim(
        "On the blind test ACE-Value moves less than F, because it discounts pronouns.",
        ("en", "ar"),
        _ace_value,
        "ACE-Value is the official score of the ACE evaluations. Here it counts a pronoun as 0.01 of a name.",
    ),
    Claim(
        "C-command can win a pronoun that the baseline loses, and a wrong tree can split an entity.",
        ("en", "ar"),
        _cases,
        "This says that something can happen, so it gets counts and no verdict. The feature same_parent says that two "
        "mentions lie in one noun phrase; its cases are counted whether the tree is right or wrong.",
        "",
    ),
)


def _judged(claim: Claim, run: Run, runs: Sequence[Run]) -> Iterator[tuple[Any, ...]]:
    """`runs` are those that can be judged."""
    if not any(run is other for other in runs):
        yield run.corpus.title, *Measured("", "", "the syntactic features hardly fire, if at all"), NOT_TESTED
        return
    for row in claim.rows(run, runs):
        if run.corpus.kind == "sample":  # too small to test a claim
            row = Measured(row.measure, row.paper, row.ours)
        found = verdict(row.answer, row.expected) if row.answer else NOT_TESTED if claim.question else ""
        yield run.corpus.title, *row, found


def judge(runs: Sequence[Run]) -> pd.DataFrame:
    """A row for each thing that a claim asks of a corpus, with the figures, the two answers and the verdict."""
    rows = []
    sound = [run for run in runs if not no_verdict(run.corpus, run.devtest)]
    for number, claim in enumerate(CLAIMS, 1):
        for code in claim.languages:
            found = [row for run in runs if run.corpus.language == code for row in _judged(claim, run, sound)]
            found = found or [(profile_for(code).name, *Measured("", "", "no corpus in this run"), NOT_TESTED)]
            rows += [(f"{number}. {claim.text}", claim.terms, claim.question, *row) for row in found]
    return pd.DataFrame(rows, columns=["claim", "terms", "question", "corpus", *Measured._fields, "verdict"])
