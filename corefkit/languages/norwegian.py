"""Norwegian (Bokmål), in Universal Dependencies."""

from dataclasses import replace

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Word

# A possessive's features in the treebank are those of the thing owned. These are the owner's.
PRONOUNS = general.pronoun_table(
    ("jeg meg", Word("PRON", "", "sg", "1")),
    ("min mi mitt mine", Word("PRON", "", "sg", "1", possessive=True)),
    ("du deg", Word("PRON", "", "sg", "2")),
    ("din di ditt dine", Word("PRON", "", "sg", "2", possessive=True)),
    ("vi oss", Word("PRON", "", "pl", "1")),
    ("vår vårt våre", Word("PRON", "", "pl", "1", possessive=True)),
    ("dere", Word("PRON", "", "pl", "2")),
    ("han ham", Word("PRON", "m", "sg", "3")),
    ("hans", Word("PRON", "m", "sg", "3", possessive=True)),
    ("hun henne", Word("PRON", "f", "sg", "3")),
    ("hennes", Word("PRON", "f", "sg", "3", possessive=True)),
    ("den hen man", Word("PRON", "", "sg", "3")),
    ("dens", Word("PRON", "", "sg", "3", possessive=True)),
    ("det", Word("PRON", "n", "sg", "3")),
    ("dets", Word("PRON", "n", "sg", "3", possessive=True)),
    ("de dem", Word("PRON", "", "pl", "3")),
    ("deres", Word("PRON", "", "pl", possessive=True)),  # "your" or "their"
    ("seg", Word("PRON", "", "", "3", reflexive=True)),
    ("sin si sitt sine", Word("PRON", "", "", "3", possessive=True, reflexive=True)),
    ("hverandre", Word("PRON", "", "pl", reflexive=True)),
    ("hverandres", Word("PRON", "", "pl", possessive=True, reflexive=True)),
)
# "Han" and "hun" follow a person's sex and not a noun's gender, so only the meaning tells which of them fits.
_MALE = "herr mann far pappa sønn bror onkel gutt ektemann bestefar konge kong prins kronprins"
_FEMALE = "fru frøken kvinne dame mor mamma datter søster tante jente pike kone bestemor dronning prinsesse"
GENDERS = dict.fromkeys(_MALE.split(), "m") | dict.fromkeys(_FEMALE.split(), "f")


def read(token: Token) -> Word:
    word, pronoun = general.read(token), PRONOUNS.get(token.word.casefold())
    if pronoun and (word.category in ("PRON", "") or pronoun.possessive and word.category == "DET"):
        return pronoun._replace(reflexive=pronoun.reflexive or word.reflexive)
    if word.category == "NOUN":
        word = word._replace(gender=GENDERS.get((token.lemma or token.word).casefold(), "n" * (word.gender == "n")))
    return word._replace(possessive=word.possessive or "Case=Gen" in token.feats)


PROFILE = replace(
    general.PROFILE,
    code="no",
    name="Norwegian",
    other_names=("nb", "Bokmål", "Norsk"),
    read=read,
    titles=GENDERS,
    speech_verbs=frozenset(["si", "spørre", "svare", "fortelle", "mene", "forklare", "rope", "skrive"]),
)
