"""The labels of a tree that a reader has typed, turned into those that the language's profile knows."""

import re
import warnings
from collections.abc import Iterable

from corefkit.document import UPOS, Token
from corefkit.formats.brackets import UNKNOWN_TAG, plain_label
from corefkit.languages import english, profile_for
from corefkit.support.errors import warn

_ANY = "ROOT TOP X NP VP S PP ADJP ADVP QP PRN FRAG UCP LST INTJ NML SBAR"
PHRASES = {
    "en": {*f"{_ANY} SINV SQ SBARQ WHNP WHPP WHADJP WHADVP PRT CONJP NAC NX RRC EDITED".split()},
    "zh": {*f"{_ANY} IP CP DP DNP DVP LCP CLP VCD VRD VSB VCP VNV VPT".split()},
}
OTHER_TAGS = {  # those that the profile has no meaning for
    "en": {UNKNOWN_TAG, *"FW LS SYM UH ADD AFX GW $ #".split()},  # noqa: SIM905
    "zh": {UNKNOWN_TAG, *"BA LB SB CS IJ ON FW URL".split()},  # noqa: SIM905
}
_TEXTBOOK = {  # in capitals; a noun or a pronoun is then told by its spelling
    "NP": "DP",
    "VP": "V' T' I' AUXP",
    "PP": "P'",
    "S": "IP TP",
    "SBAR": "CP S' C'",
    "NML": "N' D' NBAR NOM NOMINAL",
    "ADJP": "AP A' ADJ'",
    "ADVP": "ADV'",
    "NN": "N NOUN",
    "NNP": "PN PROPN NAME PROPERNOUN",
    "PRP": "PRO PRON PRONOUN REFL",
    "DT": "D DET ART DETERMINER",
    "V": "VERB",
    "MD": "AUX MODAL T I INFL",
    "JJ": "A ADJ",
    "RB": "ADV",
    "IN": "PREP ADP C COMP SCONJ",
    "CC": "CONJ CCONJ",
    "CD": "NUM",
    "POS": "POSS",
    ".": "PUNCT",
}
TEXTBOOK = {label: meant for meant, labels in _TEXTBOOK.items() for label in labels.split()}


_END_OF_WORD = r"(?=(?:['’]s)?[.,;:!?]*(?:[\s|\]]|$))"
_INDEX = re.compile(r"(?:_\{?[ijk\d*?/,]*[ijk\d]\}?|[ᵢⱼₖ₀-₉](?:[*?/,]*[ᵢⱼₖ₀-₉])*)\*?" + _END_OF_WORD)
_LEADING = {"VP": "V", "PP": "P", "SBAR": "IN"}  # the tag of a bare word that begins the phrase


def without_index(text: str) -> str:
    """A textbook marks who corefers by an index on a word, a label or a bracket: himself_i, NPᵢ, [NP him]_j."""
    return _INDEX.sub("", text)


def _spelled(label: str) -> str:
    return re.sub("[’′]", "'", label.upper())


def language_of(words: Iterable[str], labels: Iterable[str]) -> str:
    text = "".join(words)
    if re.search("[\u3400-\u9fff]", text) or {"NR", "VV", "VC", "VA", "DEG", "PU"} & {*map(plain_label, labels)}:
        return "zh"
    return "ar" if re.search("[\u0621-\u064a]", text) else "en"


class Labels:
    """Those of one tree. The phrases of a language other than English and Chinese are taken as they come."""

    def __init__(self, language: str) -> None:
        self.language, self._unknown = language, dict[str, None]()

    def _translated(self, label: str) -> str:
        label = plain_label(without_index(label))
        return TEXTBOOK.get(_spelled(label), label.upper()) if self.language == "en" else label

    def repeats(self, label: str, parent: str) -> bool:
        """Whether this is X' under XP. As an only child it adds nothing, and the treebank has one node for both."""
        return self.language == "en" and _spelled(label) == f"{plain_label(parent).upper().removesuffix('P')}'"

    def is_verb(self, label: str) -> bool:
        return self._translated(label).startswith("V") and not self.is_phrase(label)

    def is_phrase(self, label: str) -> bool:
        return self._translated(label) in PHRASES.get(self.language, ("NP", "VP", "S")) and label not in UPOS

    def phrase(self, label: str) -> str:
        found = self._translated(label) or "ROOT"
        if found not in PHRASES.get(self.language, {found}):
            self._unknown[label] = None
        return found

    def tag(self, label: str, word: str, is_last: bool) -> str:
        """`is_last` says that nothing follows in its phrase, which tells "saw her" from "her cat"."""
        found = self._translated(label)
        if self.language == "en" and label.upper() in TEXTBOOK and found in ("NN", "NNP", "PRP", "DT", "POS"):
            if pronoun := english.PRONOUNS.get(word.lower()) if word[0].isalpha() else None:
                owns = word.lower() == "her" and (found == "POS" or not is_last)
                return "PRP$" if pronoun.possessive or owns else "PRP"
            return "NNP" if found == "NN" and word[0].isupper() else found
        understood = profile_for(self.language).read(Token("?", tag=found)).category in UPOS - {"X"}
        if not understood and found not in OTHER_TAGS.get(self.language, {found}):
            self._unknown[label] = None
        return found

    def bare(self, word: str, phrase: str, is_first: bool, is_last: bool) -> str:
        """The tag of a word that has none, from its place in its phrase: a noun ends one, and a verb begins one."""
        if self.language == "en":
            if is_first and phrase in _LEADING:
                return _LEADING[phrase]
            if word.lower() in english.DETERMINERS:
                return "DT"
            if word[0].isalpha() and ((is_last and phrase == "NP") or word[0].isupper() or word in english.PRONOUNS):
                return self.tag("N", word, is_last)
        if profile_for(self.language).read(Token(word, tag=UNKNOWN_TAG)).category != "PRON":
            self._unknown[f"the word {word!r} without a tag"] = None
        return UNKNOWN_TAG

    def say_what_is_not_understood(self) -> None:
        if self._unknown:
            known = {
                "en": "the Penn Treebank's labels, such as NP, NN, NNP, PRP and VBZ",
                "zh": "the Chinese Treebank's",
            }
            message = (
                f"not understood in {profile_for(self.language).name}: {', '.join(self._unknown)}. Heads and features "
                f"may be wrong; write each word as (TAG word), with {known.get(self.language, 'its corpus’s labels')}"
            )
            with warnings.catch_warnings():  # it forgets what was shown, so a cell that is run again warns again
                warn(message)
