"""Prints the seconds that some work in Python takes on one long document: ``growth.py WORK FILE``

WORK is the name of a function below.
"""

import sys
import time
from dataclasses import replace

import corefkit
from corefkit.document import Sentence
from corefkit.prepare import prepare


def changes(key):
    """With all of the words in one sentence, and a response that links nothing."""
    document = replace(key.document, sentences=(Sentence(key.document.tokens),))
    apart = corefkit.Partition.from_labels(range(len(document.mentions)))
    result = corefkit.compare([replace(key, document=document)], {"right": [key.entities], "apart": [apart]})
    return lambda: result.changes("right", over="apart")


def in_step(e, m):
    return (m.id - e[0].id) % 3 == 0


def entity_features(key):
    """Fitting and resolving. Every third mention corefers, so three entities grow with the document."""
    labels = (m % 3 for m in range(len(key.document.mentions)))
    key = replace(key, entities=corefkit.Partition.from_labels(labels))
    system = corefkit.make_system("base", entity_features=[in_step], log_alpha=-1.0)
    return lambda: system.fit([key]).predict([key])


(annotated,) = prepare(corefkit.read(sys.argv[2]), "en")
work = {"changes": changes, "entity_features": entity_features}[sys.argv[1]](annotated)
started = time.process_time()
work()
print(time.process_time() - started)
