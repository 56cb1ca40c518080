"""Prints the seconds that judging one new feature takes on GUM, once the baseline is known: ``idea.py [WORDS]``

WORDS changes the feature. Run again with the same number, it would find its fit in the cache.
"""

import sys
import time

import corefkit

WORDS = int(sys.argv[1]) if sys.argv[1:] else 3


def opens_sentence(m1, m2):
    return m1.head < WORDS, m2.head < WORDS


corpus = corefkit.load_corpus("gum")
paper = corefkit.make_system("base+synt", log_alpha=-0.8)
mine = corefkit.make_system("base+synt", log_alpha=-0.8, features=[opens_sentence])
corefkit.evaluate({"paper": paper}, corpus, splits="tuning")

started = time.perf_counter()
corefkit.evaluate({"paper": paper, "mine": mine}, corpus, splits="tuning").gains("mine", over="paper")
print(time.perf_counter() - started)
