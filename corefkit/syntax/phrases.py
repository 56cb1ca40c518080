"""From a dependency tree to a headed phrase tree in the style of the Penn Treebank.

Each word wraps its dependents in layers, from the inside out. A noun has up to five:

    (NP the president)   (NP _ (PP of ...))   (NP possessor _)   (NP _ , appositive)   (NP _ and conjunct)

A verb has (VP likes himself), (VP _ and conjunct), (S subject _) and (S _ and clause).
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate, groupby
from typing import NamedTuple

from corefkit.document import Annotated, Dependency, Token
from corefkit.languages import general
from corefkit.languages.profile import Profile
from corefkit.syntax.arcs import NOMINAL, VERBAL, Arcs
from corefkit.tree import Phrase, Tree, tree_of

Layer = IntEnum("Layer", "CORE MODIFIERS POSSESSOR APPOSITION CONJUNCTS SUBJECT CLAUSES")
LABELS = {"ADP": "PP", "SCONJ": "SBAR", "ADJ": "ADJP", "ADV": "ADVP"}


class _Block(NamedTuple):
    """A word with all that it has gathered. `start` and `end` leave out punctuation at the edges."""

    start: int
    end: int
    word: int
    role: str
    label: str  # empty for a bare word


def to_phrases(tokens: Sequence[Token], dependencies: Sequence[Dependency], profile: Profile = general.PROFILE) -> Tree:
    """The phrase tree of a sentence, with its heads. `profile` reads the tokens that have no universal tag.

    Punctuation and conjunctions go to the lowest phrase that holds both their neighbours. A dependent whose arc
    crosses another climbs until it no longer does. Several roots become children of one ROOT.
    """
    arcs = Arcs([token.upos or profile.read(token).category for token in tokens], dependencies)
    loose = [role == "loose" and not arcs.dependents[word] for word, role in enumerate(arcs.roles)]
    solid_before = list(accumulate((not is_loose for is_loose in loose), initial=0))
    order = arcs.top_down()
    waiting = _Waiting(arcs.heads, order, solid_before)
    phrases: list[Phrase] = []
    roots = []
    for word in reversed(order):
        if not loose[word]:
            left, right = waiting.take(word)
            waiting.add(_wrap(word, arcs.categories[word], arcs.roles[word], left, right, phrases))
            if arcs.heads[word] < 0:
                roots.append(word)
    phrases.append(Phrase(0, len(tokens), "ROOT", min(roots, default=-1)))
    tags = [token.tag or token.upos or "X" for token in tokens]
    return tree_of(tags, [token.word for token in tokens], reversed(phrases))


def from_dependencies(annotated: Annotated, profile: Profile) -> Annotated:
    """With phrase trees made from its dependencies, unless it has trees already."""
    if annotated.document.has_trees or annotated.dependencies is None:
        return annotated
    with_arcs = zip(annotated.document.sentences, annotated.dependencies, strict=True)
    return annotated.with_sentences(s._replace(tree=to_phrases(s.tokens, arcs, profile)) for s, arcs in with_arcs)


class _Waiting:
    """The blocks that no word has gathered yet, by their edges. An edge is the number of solid words before it."""

    def __init__(self, heads: Sequence[int], top_down: Sequence[int], solid_before: Sequence[int]) -> None:
        self.heads, self.solid_before = heads, solid_before
        self.by_start: dict[int, _Block] = {}
        self.by_end: dict[int, _Block] = {}
        # The words are ranked so that those below a word have the ranks that follow its own.
        self.size, self.rank, free = [1] * (len(heads) + 1), [0] * len(heads), [0] * (len(heads) + 1)
        for word in reversed(top_down):
            self.size[heads[word]] += self.size[word]
        for word in top_down:
            self.rank[word] = free[heads[word]]
            free[heads[word]] += self.size[word]
            free[word] = self.rank[word] + 1

    def add(self, block: _Block) -> None:
        self.by_start[self.solid_before[block.start]] = self.by_end[self.solid_before[block.end]] = block

    def take(self, word: int) -> tuple[list[_Block], list[_Block]]:
        """The blocks from below `word` that reach it without a gap, on its left and on its right, the nearest first."""
        left: list[_Block] = []
        right: list[_Block] = []
        for side, by_edge, edge in ((left, self.by_end, word), (right, self.by_start, word + 1)):
            while block := by_edge.get(self.solid_before[edge]):
                if not 0 < self.rank[block.word] - self.rank[word] < self.size[word]:
                    break
                del self.by_start[self.solid_before[block.start]], self.by_end[self.solid_before[block.end]]
                keeps_role = self.heads[block.word] == word or block.role == "subject"
                side.append(block if keeps_role else block._replace(role="other"))
                edge = block.start if side is left else block.end
        return left, right


def _label(category: str, role: str, dependents: Sequence[_Block]) -> str:
    """The label of a word's innermost phrase, or none if it stands bare in its head's phrase."""
    roles = {block.role for block in dependents}
    if not dependents and role in ("word", "case", "mark", "aux", "cop"):
        return ""
    if category in VERBAL:
        return "VP"
    if category in ("ADP", "SCONJ") and dependents:
        return LABELS[category]
    if category in NOMINAL or role in ("subject", "object", "possessor", "apposition") and category in ("DET", "X", ""):
        return "NML" if role == "word" else "NP"
    if category not in LABELS and roles & {"subject", "object"}:
        return "VP"  # a particle that governs a clause, or an untagged verb
    if not dependents:
        return "NP" if role == "subject" else ""
    return LABELS.get(category, "SBAR" if any(block.label == "S" for block in dependents) else "XP")


def _layer(label: str, block: _Block, follows: bool) -> Layer:
    if block.role == "subject":
        return Layer.SUBJECT
    if block.role == "conj":
        return Layer.CLAUSES if block.label == "S" else Layer.CONJUNCTS
    if label not in ("NP", "NML"):
        return Layer.CORE
    if block.role == "apposition":
        return Layer.APPOSITION
    if block.role == "possessor" and not follows:
        return Layer.POSSESSOR
    # A bare NP stays in the core, as in the Arabic construct state, or it would look like an appositive.
    return Layer.MODIFIERS if follows and block.label in ("PP", "S", "SBAR", "VP") else Layer.CORE


def _wrap(word: int, category: str, role: str, left: list[_Block], right: list[_Block], out: list[Phrase]) -> _Block:
    """Add the phrases that `word` heads to `out`, inner before outer."""
    label = _label(category, role, left + right)
    if not left + right and category == "PRON" and role == "possessor" and label == "NP":
        label = ""  # "his" has no NP of its own
    own = {block: _layer(label, block, block.start > word) for block in left + right}
    if Layer.MODIFIERS not in own.values():
        own = {block: Layer.CORE if layer == Layer.POSSESSOR else layer for block, layer in own.items()}
    # Brackets cannot cross, so no dependent lies in a deeper layer than one that is nearer to the head.
    layers = {
        block: layer
        for side in (left, right)
        for block, layer in zip(side, accumulate((own[block] for block in side), max), strict=True)
    }
    if label == "VP":
        out += _detached_verb_phrases(word, left, right, own, layers)
    start, end, top = word, word + 1, label
    verb_first = label == "VP" and right and own[right[0]] == Layer.SUBJECT and Layer.CORE not in layers.values()
    for layer in Layer:
        members = [block for block in layers if layers[block] == layer]
        if members or layer == Layer.CORE and label and not verb_first:
            start = min([start, *(block.start for block in members)])
            end = max([end, *(block.end for block in members)])
            top = "S" if layer >= Layer.SUBJECT else label
            out.append(Phrase(start, end, top, word))
    if top == "VP" and role not in ("verb", "conj", "word"):
        top = "S"  # a clause whose subject is understood
        out.append(Phrase(start, end, top, word))
    return _Block(start, end, word, role, top)


def _detached_verb_phrases(
    verb: int, left: list[_Block], right: list[_Block], own: dict[_Block, Layer], layers: dict[_Block, Layer]
) -> list[Phrase]:
    """A VP for the complements that the subject cuts off from their verb: (S saw (NP John) (VP (NP himself))).

    The subject then c-commands them as it does in any other order, and they do not c-command it. The head of such
    a VP is still the verb, and so lies outside it.
    """

    def is_cut_off(block: _Block) -> bool:
        belongs_in_vp = own[block] == Layer.CORE and (block.start > verb or block.role == "object")
        return belongs_in_vp and layers[block] == Layer.SUBJECT

    phrases = []
    for side in (left, right):
        for cut_off, run in groupby(side, is_cut_off):
            if cut_off:
                blocks = sorted(run)
                phrases.append(Phrase(blocks[0].start, blocks[-1].end, "VP", verb))
    return phrases
