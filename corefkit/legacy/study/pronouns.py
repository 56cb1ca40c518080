"""The paper's Table 4, and a direct test of its explanation for Chinese."""

import zlib
from dataclasses import replace

import numpy as np

from corefkit.document import Annotated, Partition
from corefkit.study import counts, paper

from .results import Result
from .runs import Study

CHINESE_SHARE, Pronouns, count = paper.CHINESE_SHARE, counts.Pronouns, counts.count_pronouns


def in_training(study: Study) -> counts.Pronouns:
    return count(study.split("train"))


def binding_features(study: Study) -> int:
    return counts.binding_features(study.resolver("base+synt"))


def thinned(study: Study, share: float = CHINESE_SHARE) -> list[Annotated]:
    """The training documents with pronoun mentions unmarked at random, until about `share` of the mentions are left."""
    mentions, pronouns, _ = in_training(study)
    keep = share / (1 - share) * (mentions - pronouns) / max(pronouns, 1)
    documents = []
    for annotated, types in zip(study.split("train"), study.types("train"), strict=True):
        document, labels = annotated.document, annotated.entities.labels()
        draws = np.random.default_rng([study.settings.get("seed", 0), zlib.crc32(document.name.encode())]).random(
            len(types)
        )
        kept = [m for m, type in enumerate(types) if type != "PRO" or draws[m] < keep]
        fewer = replace(document, mentions=tuple(document.mentions[m] for m in kept))
        documents.append(Annotated(fewer, Partition.from_labels(labels[m] for m in kept), source=annotated.source))
    return documents


def after_thinning(study: Study, system: str) -> Result:
    fewer = replace(study.corpus, train=tuple(thinned(study)))
    return Result.taken_from(study.evaluated([system], corpus=fewer), system)


def when_thinned(study: Study) -> counts.Pronouns:
    return count(thinned(study))
