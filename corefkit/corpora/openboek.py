"""OpenBoek, the Dutch corpus: the openings of nine novels, with the trees of the Alpino parser.

Alpino gives a one-word NP no node, and a finite clause no VP, so that its object would c-command its subject.
The reader adds both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.document import Annotated, Token
from corefkit.formats import conll
from corefkit.formats.text import read_text
from corefkit.languages import dutch
from corefkit.syntax.heads import with_heads
from corefkit.tree import Phrase, Tree

DATA = "andreasvc/openboek/coref"
TRAIN = {
    "Multatuli_MaxHavelaar": 1860,
    "Hugo_DeEllendigen": 1862,
    "Verne_ReisOmDeWereld": 1872,
    "Tolstoy_AnnaKarenina": 1877,
}
DEVTEST = {"Couperus_ElineVere": 1889, "ConanDoyle_SherlockHolmesDeAgraSchat": 1890}
TEST = {"Nescio_DeUitvreter": 1911, "Nescio_Titaantjes": 1915, "Nescio_Dichtertje": 1918}


def read(root: Path) -> Splits:
    train, devtest, test = (
        [_read_novel(root / DATA / f"{name}.conll", year) for name, year in novels.items()]
        for novels in (TRAIN, DEVTEST, TEST)
    )
    return Splits(train, devtest, test, {})


def _read_novel(path: Path, year: int) -> Annotated:
    (annotated,) = conll.parse(read_text(path), path)
    sentences = tuple(
        sentence._replace(tree=sentence.tree and _with_verb_phrases(_with_noun_phrases(sentence.tree, sentence.tokens)))
        for sentence in annotated.document.sentences
    )
    return replace(annotated.with_sentences(sentences), date=str(year), source="novel", original=None)


def _with_noun_phrases(tree: Tree, tokens: Sequence[Token]) -> Tree:
    """An NP over each noun or pronoun that stands alone, and a coordination labelled as what it joins."""
    tree = with_heads(tree, dutch.PROFILE)
    words = [dutch.read(token) for token in tokens]
    nominal = [word.category in ("NOUN", "PROPN", "PRON") and not word.possessive for word in words]
    labels = [
        "NP" if label == "CONJ" and nominal[tree.heads[node]] else label for node, label in enumerate(tree.labels)
    ]
    alone = []
    for word, leaf in enumerate(tree.leaves):
        parent = tree.parents[leaf]
        if nominal[word] and parent >= 0 and tree.labels[parent] not in ("NP", "MWU"):
            alone.append(Phrase(word, word + 1, "NP", word))
    return tree.with_phrases([*tree._replace(labels=tuple(labels)).phrases(), *alone])


def _with_verb_phrases(tree: Tree) -> Tree:
    children = tree.children()
    clauses = (node for node, label in enumerate(tree.labels) if dutch.PROFILE.phrases.get(label) == "S")
    added = [phrase for node in clauses for phrase in _verb_phrases(tree, node, children[node])]
    return tree.with_phrases([*added, *tree.phrases()])  # each above any node with the same span


def _verb_phrases(tree: Tree, clause: int, children: Sequence[int]) -> Iterator[Phrase]:
    """A VP after the subject, and one before it if an object comes first. The finite verb heads both.

    The file does not mark the subject. It is taken to be a nominative pronoun if there is one, else the first NP.
    """

    def tag(node: int) -> str:
        return tree.labels[tree.leaves[tree.heads[node]]]

    nouns = [child for child in children if tree.labels[child] == "NP"]
    if nouns:
        subject = next((child for child in nouns if ",nomin," in tag(child)), nouns[0])
        (start, end), (subject_start, subject_end) = tree.spans[clause], tree.spans[subject]
        if subject != nouns[0]:
            yield Phrase(start, subject_start, "VP", tree.heads[clause])
        if subject_end < end:
            yield Phrase(subject_end, end, "VP", tree.heads[clause])
