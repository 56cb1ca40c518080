"""Arabic, with clitics as tokens of their own: Universal Dependencies, Quranic and Penn Arabic Treebank tags."""

import re
import unicodedata
from functools import lru_cache

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Profile, Word

_MARKS = re.compile("[\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed]")
_VARIANTS = str.maketrans("أإآٱى", "ااااي")


def fold(word: str) -> str:
    """Without vowel marks, and with one spelling of alif and of ya."""
    return _MARKS.sub("", unicodedata.normalize("NFKC", word)).translate(_VARIANTS).casefold() or word


PRONOUNS = general.pronoun_table(
    ("انا ني ي اياي", Word("PRON", "", "sg", "1")),
    ("نحن نا ايانا", Word("PRON", "", "pl", "1")),
    ("انت ك اياك", Word("PRON", "", "sg", "2")),
    ("انتما كما اياكما", Word("PRON", "", "du", "2")),
    ("انتم كم اياكم", Word("PRON", "m", "pl", "2")),
    ("انتن كن اياكن", Word("PRON", "f", "pl", "2")),
    ("هو ه اياه", Word("PRON", "m", "sg", "3")),
    ("هي ها اياها", Word("PRON", "f", "sg", "3")),
    ("هما اياهما", Word("PRON", "", "du", "3")),
    ("هم اياهم", Word("PRON", "m", "pl", "3")),
    ("هن اياهن", Word("PRON", "f", "pl", "3")),
    ("الذي", Word("PRON", "m", "sg")),
    ("التي", Word("PRON", "f", "sg")),
    ("الذين", Word("PRON", "m", "pl")),
    # "Self" is a noun with a pronoun suffix. These are the forms that a tokeniser leaves whole.
    ("نفسي", Word("PRON", "", "sg", "1", reflexive=True)),
    ("انفسنا", Word("PRON", "", "pl", "1", reflexive=True)),
    ("نفسك", Word("PRON", "", "sg", "2", reflexive=True)),
    ("انفسكم", Word("PRON", "m", "pl", "2", reflexive=True)),
    ("نفسه", Word("PRON", "m", "sg", "3", reflexive=True)),
    ("نفسها", Word("PRON", "f", "sg", "3", reflexive=True)),
    ("انفسهم", Word("PRON", "m", "pl", "3", reflexive=True)),
)
# Pronouns whatever their tag: a parser that left one on its noun or verb gave it that word's tag.
SUFFIXES = frozenset(["ه", "ها", "هما", "هم", "هن", "نا", "ني"])

# The Penn Arabic Treebank's full tags ("DET+NOUN+NSUFF_FEM_SG") and its reduced ones ("DTNNS"), most specific first.
PENN_CATEGORIES = {
    "PRON|PRP|WP|SUFF_DO": "PRON",
    "PROP|NNP": "PROPN",
    "NUM|CD": "NUM",
    "NOUN|NN": "NOUN",
    "ADJ|JJ": "ADJ",
    "VERB|VB|[PIC]V": "VERB",
    "PREP|^IN$": "ADP",
    "^CONJ|^CC$": "CCONJ",
    "DET|DT": "DET",
    "PUNC": "PUNCT",
}


def _from_penn_tag(tag: str) -> Word:
    category = next((name for pattern, name in PENN_CATEGORIES.items() if re.search(pattern, tag)), "")
    gender = "f" if "_FEM" in tag else "m" if "_MASC" in tag else ""
    number = "du" if "_DU" in tag else "pl" if re.search("_PL|NNP?S", tag) else "sg" if "_SG" in tag else ""
    return Word(category, gender, number, definiteness="definite" if tag.startswith(("DET", "DT")) else "")


@lru_cache(maxsize=1 << 16)
def _read(spelling: str, tag: str, upos: str, feats: str) -> Word:
    folded = fold(spelling)
    word = general.read(Token(spelling, upos=upos, feats=feats)) if upos else _from_penn_tag(tag)
    if tag in ("REL", "DEM"):
        # In the Quranic treebank these head descriptions ("those who believe"), which serve as nouns do.
        return word._replace(category="NOUN")
    if not word.person and folded in (PRONOUNS if word.category in ("PRON", "") else SUFFIXES):
        word = PRONOUNS[folded]
    if word.category == "PRON":
        return word._replace(possessive=word.possessive or "POSS" in tag or tag == "PRP$")
    if word.category == "NOUN" and not word.gender and folded.endswith(("ة", "ات")):
        word = word._replace(gender="f")
    return word


def read(token: Token) -> Word:
    return _read(token.word, token.tag, token.upos, token.feats)


PROFILE = Profile(
    code="ar",
    name="Arabic",
    other_names=("arb", "Standard Arabic", "العربية"),
    read=read,
    head_child=general.head_rules(
        {
            "NP NML NX WHNP": "first NN|DTNN|NOUN|DET+NOUN|PROPN NP|NML PRP|PRON|WP|REL|DEM CD|NUM",
            "VP": "first VB|PV|IV|CV|VERB|AUX V",
            "PP WHPP": "first IN|PREP|ADP",
            "SBAR SBARQ": "first IN|SUB|SCONJ|WH S",
            "ADJP": "first JJ|DTJJ|ADJ|DET+ADJ",
        },
        default="first VB|PV|IV|CV|VERB V S ADJP NP",
    ),
    phrases={"SQ": "S"},
    fold=fold,
    reciprocals=frozenset({"نفس ه", "نفس ها", "نفس ي", "نفس ك", "انفس هم", "انفس هن", "انفس كم", "انفس نا"}),
    titles={"السيد": "m", "الشيخ": "m", "الملك": "m", "السيدة": "f", "الانسة": "f", "الملكة": "f"},
    speech_verbs=frozenset({"قال", "اعلن", "اضاف", "اكد", "اوضح", "صرح", "سال", "اجاب", "نادي"}),
    right_to_left=True,
)
