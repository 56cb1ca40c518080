"""What the bound on candidates costs, on training data alone: ``python benchmarks/window.py CORPUS...``"""

import sys

import numpy as np

from corefkit import load_corpus, make_system
from corefkit.features.candidates import WINDOW, candidates
from corefkit.prepare import anchor


def main() -> None:
    print("| Corpus | Window | Pairs | Anaphors with an antecedent among them | Cross-validated F of `base+synt` |")
    print("|---|---|---|---|---|")
    for name in sys.argv[1:] or ["openboek", "gum"]:
        train = load_corpus(name).train
        anaphors = sum(len(a.document.mentions) - len(a.entities) for a in train)
        for label, window in {WINDOW: WINDOW, "none": max(len(a.document.mentions) for a in train)}.items():
            count = reached = 0
            for annotated in train:
                pairs, labels = candidates(anchor(annotated.document), window), np.array(annotated.entities.labels())
                count += len(pairs)
                reached += len(np.unique(pairs.second[labels[pairs.first] == labels[pairs.second]]))
            f = make_system("base+synt", window=window).fit(train).tuning_.best_f
            print(f"| `{name}` | {label} | {count:,} | {reached / anaphors:.1%} | {f:.1f} |", flush=True)


if __name__ == "__main__":
    main()
