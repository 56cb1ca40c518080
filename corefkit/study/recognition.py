"""What was recognised in a corpus. Where the syntactic features cannot fire, their gain says nothing about syntax."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from corefkit.corpora import Corpus
from corefkit.document import MENTION_TYPES, Document
from corefkit.experiment import Result
from corefkit.features import SYNTACTIC, apposition, binding, dependency
from corefkit.prepare import anchor
from corefkit.study.counts import within_sentences
from corefkit.support.cache import cached
from corefkit.syntax.anchors import Anchored

ENOUGH_MENTIONS = 3000  # for shares that are right to a few points
FEWEST = 5  # the default cut-off, under which a feature gets no weight
# The other features of a group fire only where one of these does.
GROUPS: dict[str, list[Callable[[Anchored, Anchored], object]]] = {
    "binding": [binding.ccmd],
    "dependency": [
        dependency.same_head,
        dependency.mod,
        dependency.mod_reverse,
        dependency.same_head2,
        dependency.same_head2_reverse,
        dependency.same_head22,
    ],
    "apposition": [apposition.appos, apposition.same_parent],
}
NEEDED = {  # what a verdict needs, and the likely cause of its lack
    "PRO": (
        "mentions are pronouns",
        "Most likely the tags are not those that the language's profile reads: check the language, or give the words "
        "Universal Dependencies tags. Or else the corpus marks no pronouns.",
    ),
    "with an NP": (
        "mentions have a noun phrase in their tree",
        "Most likely the trees are flat, or call a noun phrase something other than NP: check the trees.",
    ),
    "binding": (
        "pronouns are c-commanded by a mention",
        "Most likely the pronouns share no sentence with an earlier mention: check the sentence breaks and the trees.",
    ),
}


def _count_in(document: Document) -> Counter[str]:
    mentions = anchor(document)
    counts = Counter(m.type for m in mentions)
    counts["mentions"] = len(mentions)
    counts["with an NP"] = sum(m.parse.phrases[m.node] == "NP" for m in mentions)
    pairs = list(within_sentences(mentions))
    for group, features in GROUPS.items():
        counts[group] = len({m2.id for m1, m2 in pairs if any(feature(m1, m2) for feature in features)})
    return counts


def _thinned(document: Document, step: int, shift: int) -> Document:
    """With the mentions of one sentence in `step`."""
    kept = (m for m in document.mentions if (bisect_right(document.sentence_starts, m.start) + shift) % step == 0)
    return replace(document, mentions=tuple(kept))


def _counts(corpus: Corpus) -> Counter[str]:
    """In evenly spaced sentences of the training data. What is lacking there is looked for in all of it."""
    documents = [a.document for a in corpus.train]

    def count(step: int) -> Counter[str]:
        counts = Counter[str]()
        for number, document in enumerate(documents):
            counts.update(_count_in(_thinned(document, step, number)))
        return count(1) if step > 1 and any(counts[name] < FEWEST for name in NEEDED) else counts

    mentions = sum(len(document.mentions) for document in documents)
    key = ["recognised", [document.digest for document in documents]]
    return cached(key, lambda: count(max(mentions // ENOUGH_MENTIONS, 1)))


def recognised(corpus: Corpus) -> dict[str, float]:
    """The percentage of training mentions of each type, with an NP, and for which each syntactic group fires.

    A group fires for a mention if one of its features does with an earlier mention. A large corpus is sampled.
    """
    counts = _counts(corpus)
    return {name: 100 * counts[name] / max(counts["mentions"], 1) for name in (*MENTION_TYPES, "with an NP", *GROUPS)}


def no_verdict(corpus: Corpus, result: Result | None = None) -> str:
    """A warning with the likely cause, if syntax cannot be judged in this corpus, and otherwise "".

    With a `result`, its model of `base+synt` must also have a weight for a syntactic feature.
    """
    opening, counts = f"{corpus.title} gets no verdict on syntax:", _counts(corpus)
    for name, (lacking, cause) in NEEDED.items():
        if counts[name] < FEWEST:
            few = f"only {counts[name]}" if counts[name] else "no"
            return f"{opening} in its training data, {few} {lacking}. {cause}"
    model = next(iter(result.models.get("base+synt", {}).values()), None) if result is not None else None
    if model is not None and not model.weights().group.isin(SYNTACTIC).any():
        cause = "Either `groups` or `without` leaves them out, or they fire less often than `cutoff` asks."
        return f"{opening} no syntactic feature got a weight. {cause}"
    return ""
