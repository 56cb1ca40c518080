"""Finds a mention in its tree: its head word, min(m), its type and its attributes."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field

from corefkit.document import Document, Mention, Sentence
from corefkit.errors import CorefkitError
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.syntax.heads import governors, with_heads
from corefkit.tree import Span

NOMINAL = ("NOUN", "PROPN", "PRON")


class Parse:
    """A sentence as its language's profile reads it. Words are counted from the start of the sentence."""

    def __init__(self, sentence: Sentence, profile: Profile) -> None:
        assert sentence.tree is not None
        self.tree = tree = with_heads(sentence.tree, profile)
        self.children = tree.children()
        self.governors = governors(tree)
        self.phrases = list(map(profile.phrases.get, tree.labels, tree.labels))  # "NP", "VP", "S", ...
        self.tokens = [
            token if token.tag else token._replace(tag=tree.labels[leaf])
            for token, leaf in zip(sentence.tokens, tree.leaves, strict=True)
        ]
        self.words = list(map(profile.read, self.tokens))
        self.folded = [profile.fold(token.word) for token in self.tokens]
        self._conjunctions: dict[int, list[int]] = {}
        for word, leaf in enumerate(tree.leaves):
            if self.words[word].category == "CCONJ":
                self._conjunctions.setdefault(tree.parents[leaf], []).append(word)

    def h(self, word: int | None) -> int | None:
        """The head word that `word` modifies."""
        return None if word is None or self.governors[word] < 0 else self.governors[word]

    def head_word(self, span: Span) -> int:
        """The word of the span that modifies nothing inside it. Where brackets cross there are several: take a noun."""
        start, end = span
        roots = [word for word in range(start, end) if not start <= self.governors[word] < end]
        nouns = [word for word in roots if self.words[word].category in NOMINAL]
        if not nouns:
            return next((word for word in roots if self.words[word].category != "PUNCT"), roots[0])
        return next(word for word in nouns if word + 1 not in nouns)

    def conjunctions(self, node: int) -> list[int]:
        """The words such as "and" that stand directly under a node."""
        return self._conjunctions.get(node, [])

    def minimal_np(self, span: Span, head: int) -> int:
        """min(m): the lowest NP that spans the mention, with its modifiers; the head word if it has no such NP."""
        tree, found = self.tree, self.tree.leaves[head]
        for node in tree.ancestors(found):
            if tree.heads[node] != head or any(not span[0] <= word < span[1] for word in self.conjunctions(node)):
                break
            if self.phrases[node] != "NP":
                continue
            spanned = (
                self.phrases[found] == "NP" and tree.spans[found][0] <= span[0] and span[1] <= tree.spans[found][1]
            )
            if spanned and [self.phrases[child] for child in self.children[node]].count("NP") > 1:
                break  # another NP beside it is no modifier
            found = node
        return found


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
    head: int = field(repr=False)  # in words from the start of the sentence
    node: int = field(repr=False)  # min(m)
    h: int | None = field(repr=False)  # the word that it modifies
    h2: int | None = field(repr=False)  # the word that that one modifies
    count: int = 0  # the mentions in the document with the same text


def _within(span: Span, offset: int, length: int) -> Span:
    """A span of the document as at least one word of a sentence."""
    start = min(max(span[0] - offset, 0), length - 1)
    return start, min(max(span[1] - offset, start + 1), length)


def _mention_type(parse: Parse, span: Span, head: int, node: int) -> str:
    category, governor = parse.words[head].category, parse.h(head)
    if category == "PRON" or (category == "DET" and span[1] - span[0] == 1):
        return "PRO"
    premodifies = governor is not None and governor >= span[1] and parse.words[governor].category in ("NOUN", "PROPN")
    if premodifies and parse.phrases[node] != "NP" and not parse.conjunctions(max(parse.tree.parents[node], 0)):
        return "PRE"
    return "NAM" if category == "PROPN" else "NOM"


def _anchor(id: int, mention: Mention, index: int, document: Document, parse: Parse, profile: Profile) -> Anchored:
    offset, length, sentence = document.sentence_starts[index], len(parse.words), document.sentences[index]
    start, end = span = _within((mention.start, mention.end), offset, length)
    head = parse.head_word(_within(mention.head or mention.pieces[0], offset, length))
    node, word = parse.minimal_np(span, head), parse.words[head]
    ending = end - 1 > head and parse.words[end - 1].possessive and parse.words[end - 1].category == "PART"
    first = parse.words[start]
    article = start < head and first.category == "DET"
    text = " ".join(parse.folded[start + article : end - ending])
    reciprocal = " ".join(parse.folded[start:end]) in profile.reciprocals
    title = profile.titles.get(parse.folded[start], "") if word.category == "PROPN" else ""
    coordinated = word.category in NOMINAL and bool(parse.conjunctions(node))
    possessed = start < head and any(word.possessive for word in parse.words[start:head])
    content = (i for i in range(start, end) if parse.words[i].category in ("NOUN", "PROPN", "ADJ", "NUM"))
    anchored = Anchored(
        id=id,
        start=mention.start,
        end=mention.end,
        sentence=index,
        words=tuple(document.words(mention)),
        text=text,
        head_word=parse.folded[head],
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
        head=head,
        node=node,
        h=parse.h(head),
        h2=parse.h(parse.h(head)),
    )
    if not anchored.words:  # an empty node: a dropped pronoun, placed by the word beside it
        anchored.text = anchored.head_word = anchored.lemma = anchored.tag = "∅"
        anchored.type, anchored.content = mention.mention_type or "PRO", frozenset()
    return anchored


def anchor(document: Document) -> list[Anchored]:
    """The mentions of a prepared document, ready for the features."""
    if not document.language or any(sentence.tree is None for sentence in document.sentences):
        raise CorefkitError(f"{document.name} has no trees or no language yet; pass it through corefkit.prepare")
    profile = profile_for(document.language)
    parses: dict[int, Parse] = {}
    mentions = []
    for id, mention in enumerate(document.mentions):
        word = (mention.head or mention.pieces[0])[0]
        if mention.start == mention.end and mention.empty_nodes and not mention.empty_nodes[0].startswith("0."):
            word = max(mention.start - 1, 0)  # node 8.1 belongs to the sentence of word 8, even after its last word
        index = min(bisect_right(document.sentence_starts, word), len(document.sentences)) - 1
        if index not in parses:
            parses[index] = Parse(document.sentences[index], profile)
        mentions.append(_anchor(id, mention, index, document, parses[index], profile))
    counts = Counter(m.text for m in mentions)
    for m in mentions:
        m.count = counts[m.text]
    return mentions
