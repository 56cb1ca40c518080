"""What a language must say about itself. No feature, model or search code knows more than this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corefkit.document import Token


class Word(NamedTuple):
    """What a profile makes of a token. An empty string means unknown."""

    category: str  # a Universal Dependencies tag: PRON, PROPN, NOUN, VERB, DET, ADJ, NUM, CCONJ, ADP, PUNCT, ...
    gender: str = ""  # "m", "f" or "n"
    number: str = ""  # "sg", "du" or "pl"
    person: str = ""  # "1", "2" or "3", for pronouns
    possessive: bool = False
    reflexive: bool = False  # reciprocals too
    definiteness: str = ""  # "definite", "indefinite", "demonstrative" or "quantified", for a word that marks it
    copula: bool = False  # for a form of "be" that the tags do not mark as AUX


@dataclass(frozen=True)
class Profile:
    code: str
    name: str
    read: Callable[[Token], Word]
    """The meaning of a token, from its word, lemma, tags and features."""
    head_child: Callable[[str, Sequence[str]], int]
    """Head rules: from a phrase's label and its children's labels, the index of the head child."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """The treebank's labels that count as "NP", "VP" or "S", besides these three themselves."""
    fold: Callable[[str], str] = str.casefold
    """The spelling under which two words count as the same."""
    reciprocals: frozenset[str] = frozenset()
    """Reflexive mentions of several words ("each other"), folded and joined with spaces."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """Folded words that give a name its gender: "mrs." is "f"."""
    speech_verbs: frozenset[str] = frozenset()
    """Folded lemmas of verbs that introduce a quotation."""
    spacy_model: str = ""
    separator: str = " "
    """What stands between words in running text."""
    right_to_left: bool = False
    other_names: tuple[str, ...] = ()
    """What else users may call the language, besides its ISO 639 codes."""
    word_list: str = ""
    """The file in this folder that says what first names and nouns stand for. The paper's systems do not read it."""
