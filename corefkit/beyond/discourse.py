"""What the paper's features leave out of a mention: its grammatical role, its neighbours, and who says it to whom."""

from dataclasses import dataclass
from typing import NamedTuple

from corefkit.beyond.meaning import UNKNOWN, Meaning
from corefkit.syntax.anchors import Anchored


class Talk(NamedTuple):
    """A mention's place in what is said. Mentions are given by their numbers, and -1 is none."""

    quotation: int = 0  # counted from 1; 0 outside quotation marks
    sayer: int = -1
    grounds: str = ""  # how sure that is: "says", "says nearby", "acts" or "acts nearby"; for a "you", also "called"
    meant: int = -1  # by "I", the sayer; by "you", the one who is called by name, or else the one who is spoken to


@dataclass(slots=True, eq=False, kw_only=True)
class Situated(Anchored):
    """A mention with where it stands. An empty string means unknown."""

    offset: int  # the first word of its sentence
    word: int  # its head in the document; for an empty node, the word before it
    top: int  # the highest node that its head word heads
    slot: str  # "subject" if that is its `role`, or else its phrase and its side of that phrase's head
    predicate: str  # the lemma of the word that it modifies; for a subject, of the main verb
    clauses: int  # how many lie above it
    before: str  # the word before it
    after: str
    modifiers: frozenset[str]  # the content words before its head
    numerals: frozenset[str]
    names: frozenset[str]
    participant: str  # the speaker for a pronoun of the first person, the addressee for one of the second
    outer: int = -1  # the smallest mention that holds it
    meaning: Meaning = UNKNOWN
    talk: Talk = Talk()
    subject: int = -1  # the mention that is the subject of the verb that it is an argument of
