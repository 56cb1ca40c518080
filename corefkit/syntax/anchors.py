"""Finds a mention in its tree: its head word, min(m), its type and its attributes."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any

from corefkit.document import ZERO, Document, EmptyNode, Mention
from corefkit.formats.limits import check_size
from corefkit.languages import profile_of
from corefkit.languages.profile import Profile
from corefkit.support.errors import CorefkitError
from corefkit.syntax.parse import NOUNS, Parse
from corefkit.tree import Span


@dataclass(slots=True, eq=False)
class Anchored:
    """A mention as a feature sees it. An empty string means unknown."""

    id: int
    start: int  # in words from the start of the document
    end: int
    sentence: int
    words: tuple[str, ...]
    text: str  # folded, without an article or a possessive ending
    head_word: str  # folded
    lemma: str  # of the head word
    tag: str  # of the head word
    type: str  # NAM, NOM, PRE or PRO
    entity_type: str
    gender: str
    number: str
    person: str
    possessive: bool
    reflexive: bool
    definiteness: str
    speaker: str
    addressee: str
    content: frozenset[str] = field(repr=False)  # its nouns, names, adjectives and numbers, folded
    parse: Parse = field(repr=False)
    span: Span = field(repr=False)  # `start` and `end` as places in `sentence_words`, which it may overrun
    head: int = field(repr=False)  # a place in `sentence_words`
    node: int = field(repr=False)  # min(m)
    h: int | None = field(repr=False)  # the word that it modifies
    h2: int | None = field(repr=False)  # the word that that one modifies
    count: int = 0  # the mentions in the document with the same text
    _role: str = field(default="", init=False, repr=False)

    @property
    def sentence_words(self) -> tuple[str, ...]:
        """The words of its sentence, with the empty nodes that head a mention. `head` is a place in them."""
        return self.parse.spelling

    @property
    def phrase(self) -> Any:
        """min(m) as an `nltk.ParentedTree`, from which the whole tree can be reached."""
        return self.parse.nodes[self.node]

    @property
    def governor(self) -> str:
        """h(m), the word that it modifies, folded."""
        return "" if self.h is None else self.parse.folded[self.h]

    @property
    def role(self) -> str:
        """Its place in the tree: "subject", "object", "oblique", "possessor", "modifier" or "other"."""
        self._role = self._role or _role(self)
        return self._role


fields_of = attrgetter(*(field.name for field in fields(Anchored) if field.init))


def copied(m: Anchored) -> Anchored:
    """For a user's function, which may change it. `replace` takes five times as long, but knows a subclass's fields."""
    return Anchored(*fields_of(m)) if type(m) is Anchored else replace(m)


def _role(m: Anchored) -> str:
    parse, top = m.parse, m.parse.highest(m.node)
    parent = parse.tree.parents[top]
    while parent >= 0 and parse.phrases[parent] == parse.phrases[top] == "NP" and parse.conjunctions(parent):
        top = parse.highest(parent)  # a conjunct has the role of the whole coordination
        parent = parse.tree.parents[top]
    if m.possessive:
        return "possessor"
    if parent < 0 or parse.phrases[top] in ("S", "VP", "SBAR"):
        return "other"
    if parse.phrases[parent] == "S":
        # Of several NPs before the verb, the last: "Yesterday John left". After a verb that comes first, the first.
        nouns = [child for child in parse.children[parent] if parse.phrases[child] == "NP" or child == top]
        before = [child for child in nouns if parse.tree.heads[child] < parse.tree.heads[parent]]
        return "subject" if top == (before[-1] if before else nouns[0]) else "other" if top in before else "object"
    return {"VP": "object", "PP": "oblique", "NP": "modifier"}.get(parse.phrases[parent], "other")


def _within(span: Span, offset: int, parse: Parse) -> Span:
    """A span of the document as at least one word of a sentence."""
    length = len(parse.places)
    start = min(max(span[0] - offset, 0), length - 1)
    return parse.places[start], parse.places[min(max(span[1] - offset, start + 1), length) - 1] + 1


def _mention_type(parse: Parse, span: Span, head: int, node: int) -> str:
    category, governor = parse.words[head].category, parse.h(head)
    if category == "PRON" or (category == "DET" and span[1] - span[0] == 1):
        return "PRO"
    premodifies = governor is not None and governor >= span[1] and parse.words[governor].category in ("NOUN", "PROPN")
    if premodifies and parse.phrases[node] != "NP" and not parse.conjunctions(max(parse.tree.parents[node], 0)):
        return "PRE"
    return "NAM" if category == "PROPN" else "NOM"


def _sentence_of(mention: Mention, document: Document) -> int:
    word = (mention.head or mention.pieces[0])[0]
    if mention.pieces[0] == (word, word) and mention.empty_nodes and not mention.empty_nodes[0].startswith("0."):
        word = max(word - 1, 0)  # node 8.1 belongs to the sentence of word 8, even after its last word
    return min(bisect_right(document.sentence_starts, word), len(document.sentences)) - 1


def _empty_head(mention: Mention, index: int, document: Document) -> EmptyNode | None:
    """The empty node that is the mention or heads it. Of one that its sentence lacks, only the place is known."""
    wordless = all(start == end for start, end in mention.pieces)
    if not wordless and not mention.empty_head:
        return None
    id = mention.empty_head or (*mention.empty_nodes, f"{mention.start - document.sentence_starts[index]}.1")[0]
    listed = (node for node in document.sentences[index].empty_nodes if node.id == id)
    return next(listed, EmptyNode(id) if wordless else None)


def _anchor(
    id: int, mention: Mention, index: int, empty: EmptyNode | None, document: Document, parse: Parse, profile: Profile
) -> Anchored:
    offset, sentence, words = document.sentence_starts[index], document.sentences[index], document.words(mention)
    start, end = span = _within((mention.start, mention.end), offset, parse)
    marked = _within(mention.head or mention.pieces[0], offset, parse)
    head = parse.empty[empty.id] if empty else parse.head_word(marked)
    overrun = max(offset - mention.start, 0), max(mention.end - offset - len(sentence.tokens), 0)
    if not words:
        start, end = span = head, head + 1
    node, word = parse.minimal_np(span, head), parse.words[head]
    ending = end - 1 > head and parse.words[end - 1].possessive and parse.words[end - 1].category == "PART"
    first = parse.words[start]
    article = start < head and first.category == "DET"
    text = " ".join([parse.folded[i] for i in parse.written(start + article, end - ending)])
    reciprocal = " ".join(parse.folded[start:end]) in profile.reciprocals
    title = profile.titles.get(parse.folded[start], "") if word.category == "PROPN" else ""
    coordinated = word.category in NOUNS and bool(parse.conjunctions(node))
    possessed = start < head and any(word.possessive for word in parse.words[start:head])
    if parse.unwritten:  # a dropped possessor has no place among the mention's words
        possessed |= any(parse.governors[i] == head and parse.words[i].possessive for i in parse.unwritten)
    content = (i for i in parse.written(start, end) if parse.words[i].category in ("NOUN", "PROPN", "ADJ", "NUM"))
    head_word = parse.folded[head]
    if not words:  # corpora spell a dropped pronoun in many ways, and it is not the pronoun that it stands for
        text = head_word = ZERO if word.category == "PRON" else head_word
    return Anchored(
        id=id,
        start=mention.start,
        end=mention.end,
        sentence=index,
        words=tuple(words),
        text=text,
        head_word=head_word,
        lemma=profile.fold(parse.tokens[head].lemma) or parse.folded[head],
        tag=parse.tokens[head].tag,
        type=mention.mention_type or ("PRO" if reciprocal else _mention_type(parse, span, head, node)),
        entity_type=mention.entity_type,
        gender=title or word.gender,
        number="pl" if coordinated or reciprocal else word.number,
        person=word.person,
        possessive=word.possessive or ending,
        reflexive=word.reflexive or reciprocal,
        definiteness="possessed" if possessed else first.definiteness or word.definiteness,
        speaker=sentence.speaker,
        addressee=sentence.addressee,
        content=frozenset(parse.folded[i] for i in content),
        parse=parse,
        span=(start - overrun[0], end + overrun[1]),
        head=head,
        node=node,
        h=parse.h(head),
        h2=parse.h(parse.h(head)),
    )


def is_prepared(document: Document) -> bool:
    return bool(document.language) and document.has_trees


def require_prepared(document: Document) -> None:
    if not is_prepared(document):
        raise CorefkitError(
            f"{document.name} has no {'trees' if document.language else 'language'} yet; after "
            '`from corefkit.prepare import prepare`, pass what `read` gave through `prepare(documents, "en")`'
        )


def anchor(document: Document) -> list[Anchored]:
    """The mentions of a prepared document, ready for the features."""
    require_prepared(document)
    check_size(document)
    profile = profile_of(document)
    indices = [_sentence_of(mention, document) for mention in document.mentions]
    heads = [_empty_head(mention, index, document) for mention, index in zip(document.mentions, indices, strict=True)]
    nodes: dict[int, dict[str, EmptyNode]] = {index: {} for index in indices}
    for index, node in zip(indices, heads, strict=True):
        if node:
            nodes[index][node.id] = node
    parses = {index: Parse(document.sentences[index], profile, list(nodes[index].values())) for index in nodes}
    mentions = [
        _anchor(id, mention, index, node, document, parses[index], profile)
        for id, (mention, index, node) in enumerate(zip(document.mentions, indices, heads, strict=True))
    ]
    counts = Counter(m.text for m in mentions)
    for m in mentions:
        m.count = counts[m.text]
    return mentions
