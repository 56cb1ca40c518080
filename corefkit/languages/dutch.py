"""Dutch, in today's and in older spelling: Alpino's labels and CGN tags, or Universal Dependencies."""

import re
import unicodedata
from functools import lru_cache

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Profile, Word

PRONOUNS = general.pronoun_table(
    ("ik 'k ikke ikzelf mij me", Word("PRON", "", "sg", "1")),
    ("mijn m'n mijne mijner mijns mijnen", Word("PRON", "", "sg", "1", possessive=True)),
    ("mijzelf mezelf mijzelve mijzelven", Word("PRON", "", "sg", "1", reflexive=True)),
    ("wij we ons", Word("PRON", "", "pl", "1")),
    ("onze onzer onzen", Word("PRON", "", "pl", "1", possessive=True)),
    ("onszelf", Word("PRON", "", "pl", "1", reflexive=True)),
    ("jij je jou u gij ge", Word("PRON", "", "", "2")),
    ("jullie", Word("PRON", "", "pl", "2")),
    ("jouw uw uwe uwen uwer", Word("PRON", "", "", "2", possessive=True)),
    ("jezelf uzelf", Word("PRON", "", "", "2", reflexive=True)),
    ("hij ie -ie hem 'm em hijzelf", Word("PRON", "m", "sg", "3")),
    ("zijn z'n zijne zijner zijns zijnen", Word("PRON", "m", "sg", "3", possessive=True)),
    ("hemzelf", Word("PRON", "m", "sg", "3", reflexive=True)),
    ("haar d'r", Word("PRON", "f", "sg", "3")),
    ("hare harer heur", Word("PRON", "f", "sg", "3", possessive=True)),
    ("haarzelf", Word("PRON", "f", "sg", "3", reflexive=True)),
    ("het 't", Word("PRON", "n", "sg", "3")),
    ("hen hun", Word("PRON", "", "pl", "3")),
    ("hunne hunner", Word("PRON", "", "pl", "3", possessive=True)),
    ("men", Word("PRON", "", "sg", "3")),
    ("zich zichzelf zichzelve zichzelven", Word("PRON", "", "", "3", reflexive=True)),
    ("elkaar elkander mekaar elkaars elkanders", Word("PRON", "", "pl", reflexive=True)),
)
CATEGORIES = {
    **{"N": "NOUN", "VNW": "PRON", "LID": "DET", "WW": "VERB", "ADJ": "ADJ", "BW": "ADV", "TW": "NUM"},
    **{"VZ": "ADP", "VG": "CCONJ", "LET": "PUNCT", "TSW": "INTJ", "SPEC": "X"},
}
DETERMINERS = {
    **dict.fromkeys(["de", "het", "'t", "den", "der", "des"], "definite"),
    **dict.fromkeys(["een", "'n", "eene", "eenen", "eener"], "indefinite"),
    **dict.fromkeys(["die", "dat", "deze", "dit", "dien", "dezen"], "demonstrative"),
    **dict.fromkeys(["alle", "elk", "elke", "ieder", "iedere", "geen"], "quantified"),
}
# Taggers trained on today's Dutch take these for nouns or names.
OLD_ARTICLES = frozenset(["den", "der", "des", "eene", "eenen", "eener"])
OLD_PRONOUNS = frozenset(["'k", "gij", "ge", "zijne", "zijner", "zijnen", "mijne", "hunne", "uwe", "hare", "elkander"])
# Masculine and feminine nouns share one grammatical gender, so only the meaning tells "hij" from "zij".
_MALE = """heer mijnheer meneer mr. sir man vader papa pa zoon broer broeder oom jongen neef vriend koning prins vorst
    graaf baron monsieur echtgenoot knecht kerel"""
_FEMALE = """mevrouw juffrouw mejuffrouw mrs. miss vrouw dame moeder mama ma dochter zus zuster tante meisje nicht
    vriendin koningin prinses vorstin gravin freule madame meid"""
GENDERS = dict.fromkeys(_MALE.split(), "m") | dict.fromkeys(_FEMALE.split(), "f")
_SPEECH = "zeggen zei zeide zegt vragen vroeg antwoorden antwoordde roepen riep spreken sprak hernemen hernam"


def fold(word: str) -> str:
    """Without the accents that mark stress ("hèm"), and with one apostrophe."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).replace("’", "'").casefold()


def _from_cgn_tag(tag: str) -> Word:
    """``N[soort,ev,basis,onz,stan]``, also written with round brackets or bars."""
    kind, *details = re.split(r"[][(),|]", tag)
    category = CATEGORIES.get(kind, "")
    if "eigen" in details or "deeleigen" in details:
        category = "PROPN"
    elif kind == "VNW" and "det" in details and "bez" not in details:
        category = "DET"
    elif kind == "VG" and "onder" in details:
        category = "SCONJ"
    number = "sg" if "ev" in details or "deeleigen" in details else "pl" if {"mv", "mv-n"} & {*details} else ""
    return Word(category, "n" if "onz" in details else "", number, possessive="bez" in details)


@lru_cache(maxsize=1 << 16)
def _read(spelling: str, tag: str, upos: str, feats: str) -> Word:
    folded, word = fold(spelling), _from_cgn_tag(tag)
    if not word.category:
        word = general.read(Token(spelling, tag=tag, upos=upos, feats=feats))
    if folded in OLD_ARTICLES:
        word = Word("DET")
    if word.category in ("PRON", "") or folded in OLD_PRONOUNS:
        if folded in ("zij", "ze"):  # "she" or "they": only the tag can tell
            return Word("PRON", "f" if word.number == "sg" else "", word.number, "3")
        if pronoun := PRONOUNS.get(folded):
            return pronoun._replace(possessive=pronoun.possessive or word.possessive)
    return word._replace(gender=GENDERS.get(folded, word.gender), definiteness=DETERMINERS.get(folded, ""))


def read(token: Token) -> Word:
    return _read(token.word, token.tag, token.upos, token.feats)


PROFILE = Profile(
    code="nl",
    name="Dutch",
    other_names=("Flemish", "Nederlands"),
    read=read,
    head_child=general.head_rules(
        {
            "NP": "first N[|N(|NOUN|PROPN|SPEC|MWU NP CONJ WW[inf|ADJ[nom TW|NUM VNW|PRON ADJ|AP",
            "SMAIN SSUB SV1 S": "first WW[pv|WW(pv WW|VERB|AUX VP",
            "INF PPART PPRES VP": "last WW|VERB|AUX VP",
            "PP": "first VZ|ADP",
            "AP": "last ADJ",
            "CP TI OTI AHI": "first VG|VZ|SCONJ",
            "REL WHREL WHSUB WHQ": "first SSUB|SV1",
            "CONJ MWU": "first N|SPEC|SMAIN|SSUB",
        },
        default="first SMAIN|SV1 DU|CONJ WHQ|SSUB|CP NP",
    ),
    phrases={"SMAIN": "S", "SSUB": "S", "SV1": "S", "INF": "VP", "PPART": "VP", "PPRES": "VP"},
    fold=fold,
    reciprocals=frozenset(
        f"{who} {self}" for who in ("zich", "mij", "u", "ons") for self in ("zelf", "zelve", "zelven")
    ),
    titles=GENDERS,
    speech_verbs=frozenset(_SPEECH.split()),
)
