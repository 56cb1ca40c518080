"""Words, trees and mentions, and, kept apart from them, who corefers with whom."""

import hashlib
import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeVar

from corefkit.tree import Span, Tree

UPOS = frozenset(  # the tags of Universal Dependencies
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"}
    | {"SYM", "VERB", "X"}
)
Member = TypeVar("Member")
MENTION_TYPES = ("NAM", "NOM", "PRE", "PRO")
ZERO = "∅"
"""The spelling of an empty node that has none."""


class Token(NamedTuple):
    """A word. An empty string stands for what the file does not give."""

    word: str
    lemma: str = ""
    tag: str = ""  # in the treebank's own tag set
    upos: str = ""  # the Universal Dependencies tag
    feats: str = ""  # Universal Dependencies features: "Gender=Fem|Number=Sing"
    characters: Span | None = None  # where it stands in the original text


class EmptyNode(NamedTuple):
    """A word that is understood but not written, such as a dropped pronoun. It is no token, and spans skip it."""

    id: str  # as in CoNLL-U: "8.1" is the first after the eighth word of its sentence
    token: Token = Token(ZERO)
    head: int = -1  # the word of its sentence that it depends on, from 0; -1 if there is none
    relation: str = ""
    arcs: tuple[tuple[str, str], ...] = ()  # each parent's id and relation, as CoNLL-U's DEPS lists them

    @property
    def words_before(self) -> int:
        return int(self.id.partition(".")[0])


class Sentence(NamedTuple):
    tokens: tuple[Token, ...]
    tree: Tree | None = None  # with one leaf a token
    speaker: str = ""
    addressee: str = ""
    empty_nodes: tuple[EmptyNode, ...] = ()


class Mention(NamedTuple):
    """A stretch of text that refers. Spans count words from the start of the document."""

    pieces: tuple[Span, ...]  # more than one if it is discontinuous; (i, i) is an empty node before word i
    head: Span | None = None  # ACE's head or GUM's minspan; it may be several words, as in a name
    entity_type: str = ""
    mention_type: str = ""  # one of MENTION_TYPES, where the corpus gives it
    empty_nodes: tuple[str, ...] = ()  # the CoNLL-U ids ("8.1") of empty nodes at its edges
    empty_head: str = ""  # the id of its head, if that is an empty node
    marked_head: str = ""  # CorefUD's `head` field as written, where `head` is the minspan instead

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]

    def position(self) -> tuple[object, ...]:
        """The order of the text, the outer mention first. It owes nothing to the key."""
        if self.start == self.end:  # it comes before the next word, and node 8.1 before the next sentence's 0.1
            id = self.empty_nodes[0] if self.empty_nodes else ""
            return (self.start, 0, id.startswith("0."), len(id), *self[4:], *self[2:4], self.pieces, self.head or ())
        return (self.start, 1, -self.end, self.pieces, self.head or (), *self[2:])


Place = tuple[tuple[Span, ...], tuple[str, ...]]


def place(mention: Mention) -> Place:
    """What makes a mention of the key and one of the response the same mention."""
    return mention.pieces, mention.empty_nodes


def places(mentions: Iterable[Mention]) -> tuple[Place, ...]:
    return tuple(map(place, mentions))


@dataclass(frozen=True)
class Document:
    """All that a resolver may see. Mentions are sorted by `Mention.position`, and a mention's id is its index."""

    name: str
    sentences: tuple[Sentence, ...] = field(repr=False)
    mentions: tuple[Mention, ...] = field(default=(), repr=False)
    language: str = ""  # its code; `read` leaves it empty, and `prepare` sets it
    profile: str = field(default="", repr=False)  # only where a model was trained with another than the language's

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @cached_property
    def sentence_starts(self) -> tuple[int, ...]:
        """The first word of each sentence, and last the number of words."""
        return tuple(accumulate((len(sentence.tokens) for sentence in self.sentences), initial=0))

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of all that it holds."""
        content = json.dumps([self.name, self.language, self.profile, self.sentences, self.mentions], default=repr)
        return hashlib.sha256(content.encode()).hexdigest()

    @cached_property
    def wording(self) -> str:
        """A digest of its words alone. A copy has the same under any name, markup, case or cutting into words."""
        return hashlib.sha256(ascii("".join(token.word for token in self.tokens).casefold()).encode()).hexdigest()

    @property
    def has_trees(self) -> bool:
        return all(sentence.tree is not None for sentence in self.sentences)

    def words(self, mention: Mention) -> list[str]:
        return [token.word for start, end in mention.pieces for token in self.tokens[start:end]]


@dataclass(frozen=True, init=False)
class Partition:
    """Entities as tuples of mention ids: a key or a response. Both levels are sorted, so no entity id survives.

    >>> Partition([[2, 0], [1]]) == Partition.from_labels("aba")
    True
    """

    entities: tuple[tuple[int, ...], ...]
    mentions: tuple[Mention, ...] | None = field(default=None, repr=False, compare=False)  # that its ids stand for
    as_listed: "AsListed | None" = field(default=None, repr=False, compare=False)  # if its file has a span twice

    @property
    def over(self) -> tuple[Place, ...] | None:
        """Where the mentions lie that its ids stand for, if it was read or predicted for a document."""
        return None if self.mentions is None else places(self.mentions)

    def __init__(
        self,
        entities: Iterable[Iterable[int]],
        mentions: tuple[Mention, ...] | None = None,
        as_listed: "AsListed | None" = None,
    ) -> None:
        ordered = (tuple(sorted(entity)) for entity in entities)
        object.__setattr__(self, "entities", tuple(sorted(entity for entity in ordered if entity)))
        object.__setattr__(self, "mentions", mentions)
        object.__setattr__(self, "as_listed", as_listed)

    @classmethod
    def from_labels(cls, labels: Iterable[Hashable]) -> "Partition":
        """Mentions with the same label corefer."""
        entities: dict[Hashable, list[int]] = {}
        for mention, label in enumerate(labels):
            entities.setdefault(label, []).append(mention)
        return cls(entities.values())

    def of(self, document: Document) -> "Partition":
        """An equal partition that knows whose mentions it is `over`."""
        return replace(self, mentions=document.mentions)

    def labels(self) -> list[int]:
        """For each mention, the index of its entity."""
        labels = [0] * sum(map(len, self.entities))
        for index, entity in enumerate(self.entities):
            for mention in entity:
                labels[mention] = index
        return labels

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return iter(self.entities)

    def __len__(self) -> int:
        return len(self.entities)


AsListed = tuple[tuple[Mention, ...], Partition]  # a file's mentions and entities, with every repeat of a span


def chains(entities: Iterable[Sequence[Member]]) -> list[Sequence[Member]]:
    """The entities that are no singletons."""
    return [entity for entity in entities if len(entity) > 1]


class Dependency(NamedTuple):
    head: int  # a word of the same sentence, from 0; -1 for a root
    relation: str


def without_cycles(heads: Sequence[int]) -> list[int]:
    """A word becomes a root if it heads itself, if its head is out of range, or if it is the first of a cycle."""
    heads = [head if 0 <= head < len(heads) else -1 for head in heads]
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        word, path = start, []
        while word >= 0 and reached_from[word] < 0:
            reached_from[word] = start
            path.append(word)
            word = heads[word]
        if word >= 0 and reached_from[word] == start:
            heads[min(path[path.index(word) :])] = -1
    return heads


@dataclass(frozen=True)
class Annotated:
    """A document with all that travels beside it, and that `predict` is never handed."""

    document: Document
    entities: Partition = field(repr=False)  # the key; or the response, if a system wrote the file
    path: str = ""  # the file that it came from, for messages
    date: str = ""  # ISO 8601, as far as it is known
    source: str = ""  # ACE's source or GUM's genre
    dependencies: tuple[tuple[Dependency, ...], ...] | None = field(default=None, repr=False)  # a tuple a sentence
    entity_classes: tuple[str, ...] = field(default=(), repr=False)  # ACE's class of each mention's entity
    original: object = field(default=None, repr=False, compare=False)  # what a writer needs to give the file back
    predicted: "Annotated | None" = field(default=None, repr=False)  # a system's response, in a file with both

    def __post_init__(self) -> None:
        if isinstance(self.entities, Partition):
            object.__setattr__(self, "entities", self.entities.of(self.document))

    def with_sentences(self, sentences: Iterable[Sentence]) -> "Annotated":
        return replace(self, document=replace(self.document, sentences=tuple(sentences)))
