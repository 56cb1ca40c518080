"""KorKor, the Hungarian corpus. It links head words and dropped pronouns, so spans come from a parser's trees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from corefkit.corpora.corpus import Splits
from corefkit.corpora.manifest import manifest
from corefkit.document import ZERO, Annotated, Dependency, EmptyNode, Mention, Sentence, Token, without_cycles
from corefkit.formats.mentions import assemble, connected
from corefkit.formats.text import read_text
from corefkit.languages import hungarian
from corefkit.support.splitters import last_quarter
from corefkit.syntax.phrases import from_dependencies

RELATIONS = {"SUBJ": "nsubj", "OBJ": "obj", "POSS": "nmod:poss"}
"""Those of dropped pronouns. Any other row that is no word is an elided verb."""


class Cells(NamedTuple):
    """The header names one column more than there are."""

    id: str
    form: str
    lemma: str
    xpos: str
    upos: str
    feats: str
    sentence: str
    antecedent: str  # its `sentence` and `key`, joined by a colon
    link: str
    head: str  # counts the words, also where `id` does not
    relation: str
    deps: str
    key: str
    cluster: str


def read(root: Path, zeros: bool = True) -> Splits:
    paths = sorted(root / file.path for file in manifest()["korkor"].files if file.path.endswith(".tsv"))
    dropped = Counter[str]()
    documents = [read_document(path, zeros, dropped) for path in paths]
    return Splits(*last_quarter(documents, lambda a: int(a.document.name.partition("_")[2])), [], dict(+dropped))


def read_document(path: Path, zeros: bool, dropped: Counter[str]) -> Annotated:
    blocks = _blocks(path)
    sentences, dependencies, offset = [], [], 0
    mentions: list[Mention | None] = []  # for each row, what it would be if it were linked
    for block in blocks:
        words = [row for row in block if "." not in row.id]
        tokens = tuple(Token(r.form, r.lemma, r.upos, r.upos, r.feats.strip("_")) for r in words)
        arcs = tuple(Dependency(int(r.head) - 1, r.relation.replace("nmod:obl", "obl")) for r in words)
        nodes: list[EmptyNode] = []
        word = -1
        for row in block:
            if "." not in row.id:
                word += 1
                mentions.append(Mention(((offset + _start(word, tokens, arcs), offset + word + 1),)))
            elif zeros and row.form in RELATIONS:
                id = f"{word + 1}.{1 + sum(node.head == word for node in nodes)}"
                nodes.append(EmptyNode(id, _pronoun(row.form, tokens[word]), word, RELATIONS[row.form]))
                mentions.append(Mention(((offset + word + 1,) * 2,), empty_nodes=(id,)))
            else:
                mentions.append(None)
        sentences.append(Sentence(tokens, empty_nodes=tuple(nodes)))
        dependencies.append(arcs)
        offset += len(tokens)
    rows = [row for block in blocks for row in block]
    links = _links(rows, dropped)
    listed = []
    for index, entity in connected(sorted({index for link in links for index in link}), links).items():
        if mention := mentions[index]:
            listed.append((mention, entity))
        else:
            dropped["dropped pronouns" if rows[index].form in RELATIONS else "elided verbs"] += 1
    sizes = Counter(entity for _, entity in listed)
    dropped["mentions left alone"] += sum(size == 1 for size in sizes.values())
    annotated = assemble(path.stem, sentences, [pair for pair in listed if sizes[pair[1]] > 1], path)
    annotated = replace(annotated, source=path.stem.partition("_")[0], dependencies=tuple(dependencies))
    return from_dependencies(annotated, hungarian.PROFILE)


def _blocks(path: Path) -> list[list[Cells]]:
    """The rows of each sentence."""
    lines = [line.split("\t") if line else [] for line in read_text(path).split("\n")[1:]]
    return [list(map(Cells._make, block)) for filled, block in groupby(lines, bool) if filled]


def _links(rows: Sequence[Cells], dropped: Counter[str]) -> list[tuple[int, int]]:
    first = {f"{row.sentence}:{row.key}": index for index, row in reversed(list(enumerate(rows)))}
    links = []
    for index, row in enumerate(rows):
        if row.link == "holo":
            dropped["links from a part to its whole"] += 1
        elif row.antecedent in first:
            links.append((index, first[row.antecedent]))
        elif row.antecedent != "_":
            dropped["links that point nowhere"] += 1
    return links


def _pronoun(kind: str, governor: Token) -> Token:
    """A verb agrees with its subject, and a noun with its possessor. A word that shows no person has the third."""
    feats = dict(feature.partition("=")[::2] for feature in governor.feats.split("|")) if kind != "OBJ" else {}
    owner = "[psor]" if kind == "POSS" else ""
    number = [f"Number={feats['Number' + owner]}"] if "Number" + owner in feats else []
    return Token(ZERO, "", "PRON", "PRON", "|".join([*number, f"Person={feats.get('Person' + owner, '3')}"]))


def _start(word: int, tokens: Sequence[Token], arcs: Sequence[Dependency]) -> int:
    """Where the mention begins that ends with this word: with the rest of its name, and its modifiers on the left."""
    if tokens[word].upos not in ("NOUN", "PROPN", "ADJ", "NUM"):
        return word
    heads, top = without_cycles([arc.head for arc in arcs]), word
    while arcs[top].relation == "flat:name" and heads[top] >= 0:
        top = heads[top]

    def belongs(other: int) -> bool:
        while other >= 0 and heads[other] != top:
            other = heads[other]
        kind = arcs[other].relation if other >= 0 else ""
        modifies = kind.partition(":")[0] in ("flat", "det", "amod", "nummod", "compound") or kind == "nmod:att"
        return modifies and kind != "compound:preverb"

    start = min(top, word)
    while start and belongs(start - 1):
        start -= 1
    return next(first for first in range(start, word + 1) if tokens[first].upos != "PUNCT")
