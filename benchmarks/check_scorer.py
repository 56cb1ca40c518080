"""Hold every numerator and denominator to the Perl reference scorer's: ``check_scorer.py KEY RESPONSE...``

Each response is checked as it is, and again with mentions missed and spurious ones added. The files are CoNLL-2012.
The Perl scorer takes about 100 s a response on the GUM devtest.
"""

import argparse
import math
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import peers

from corefkit import formats, read
from corefkit.document import Annotated, Mention, Partition
from corefkit.metrics import Score, score_corpus
from corefkit.scoring.pairing import pair
from corefkit.support.errors import CorefkitError

MISSED, SPURIOUS = 0.15, 0.15  # shares of the mentions
_COUNTS = r"Recall: \((\S+) / (\S+)\).*Precision: \((\S+) / (\S+)\)"


def ours(key: Path, response: Path) -> dict[str, Score]:
    pairs = pair(read(key, trees=False), read(response, trees=False), response)
    scores = score_corpus([p.key for p in pairs], [p.response for p in pairs])
    plain = {name: getattr(scores, name) for name in ("mentions", "muc", "bcub", "ceafm", "ceafe")}
    return plain | {
        "coreference links": scores.blanc.coreference,
        "non-coreference links": scores.blanc.non_coreference,
    }


def theirs(key: Path, response: Path) -> dict[str, Score]:
    run = subprocess.run(peers.perl_scorer(key, response), capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        sys.exit(f"error: the reference scorer refused {response}: {run.stderr.strip()}")
    found, metric = {}, ""
    for line in run.stdout.splitlines():
        if heading := re.match(r"METRIC (\w+):", line):
            metric = heading[1]
        elif counts := re.search(_COUNTS, line):
            label = line.partition(":")[0].lower()
            name = {"identification of mentions": "mentions", "coreference": metric}.get(label, label)
            found[name] = Score(*map(float, counts.groups()))
    return found


def with_wrong_mentions(annotated: Annotated, chance: random.Random) -> Annotated:
    """A spurious mention is one word, so that it crosses nothing. Half of them join an entity."""
    document = annotated.document
    labelled = zip(document.mentions, annotated.entities.labels(), strict=True)
    entity_of = {mention: entity for mention, entity in labelled if chance.random() >= MISSED}
    words = range(len(document.tokens))
    for word in chance.sample(words, min(len(words), round(SPURIOUS * len(document.mentions)))):
        entity_of.setdefault(Mention(((word, word + 1),)), chance.randrange(2 * len(annotated.entities)))
    mentions = tuple(sorted(entity_of, key=Mention.position))
    entities = Partition.from_labels(entity_of[mention] for mention in mentions)
    return replace(annotated, document=replace(document, mentions=mentions), entities=entities)


def agree(key: Path, response: Path, title: str) -> bool:
    print(title, flush=True)
    own, reference = ours(key, response), theirs(key, response)
    verdicts = []
    for name, counts in own.items():
        # Perl prints 15 digits, and rounds as it sums.
        same = all(
            math.isclose(a, b, rel_tol=1e-11, abs_tol=1e-9) for a, b in zip(counts, reference[name], strict=True)
        )
        verdict = "same" if same else f"DIFFERS from {tuple(reference[name])}"
        print("  {:22} recall {:.10g} / {}, precision {:.10g} / {}: {}".format(name, *counts, verdict))
        verdicts.append(same)
    return all(verdicts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key", metavar="KEY", type=Path)
    parser.add_argument("responses", metavar="RESPONSE", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0, help="for the missed and spurious mentions")
    options = parser.parse_args()
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        for response in options.responses:
            chance, changed = random.Random(options.seed), Path(scratch, "response.conll")
            formats.write(
                changed, [with_wrong_mentions(annotated, chance) for annotated in formats.read(response)], response=True
            )
            verdicts.append(agree(options.key, response, str(response)))
            verdicts.append(agree(options.key, changed, f"{response}, with missed and spurious mentions"))
    print(f"{sum(verdicts)} of {len(verdicts)} agree with the reference scorer in every count")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CorefkitError as error:
        sys.exit(f"error: {error}")
