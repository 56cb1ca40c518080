"""French, in Universal Dependencies."""

from dataclasses import replace

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Word

PRONOUNS = general.pronoun_table(
    ("je j' me m' moi", Word("PRON", "", "sg", "1")),
    ("tu te t' toi", Word("PRON", "", "sg", "2")),
    ("nous", Word("PRON", "", "pl", "1")),
    ("vous", Word("PRON", "", "", "2")),  # also said to one person
    ("il le", Word("PRON", "m", "sg", "3")),
    ("elle la", Word("PRON", "f", "sg", "3")),
    ("lui l' on l'on", Word("PRON", "", "sg", "3")),
    ("ils eux", Word("PRON", "m", "pl", "3")),
    ("elles", Word("PRON", "f", "pl", "3")),
    ("les leur", Word("PRON", "", "pl", "3")),
    ("se s' soi soi-même", Word("PRON", "", "", "3", reflexive=True)),
    ("moi-même", Word("PRON", "", "sg", "1", reflexive=True)),
    ("toi-même", Word("PRON", "", "sg", "2", reflexive=True)),
    ("nous-mêmes", Word("PRON", "", "pl", "1", reflexive=True)),
    ("vous-même vous-mêmes", Word("PRON", "", "", "2", reflexive=True)),
    ("lui-même", Word("PRON", "m", "sg", "3", reflexive=True)),
    ("elle-même", Word("PRON", "f", "sg", "3", reflexive=True)),
    ("eux-mêmes", Word("PRON", "m", "pl", "3", reflexive=True)),
    ("elles-mêmes", Word("PRON", "f", "pl", "3", reflexive=True)),
)
# These agree with the thing owned. The person and number here are the owner's, whose gender they do not show.
POSSESSIVES = general.pronoun_table(
    ("mon ma mes", Word("PRON", "", "sg", "1", possessive=True)),
    ("ton ta tes", Word("PRON", "", "sg", "2", possessive=True)),
    ("son sa ses", Word("PRON", "", "sg", "3", possessive=True)),
    ("notre nos", Word("PRON", "", "pl", "1", possessive=True)),
    ("votre vos", Word("PRON", "", "", "2", possessive=True)),
    ("leur leurs", Word("PRON", "", "pl", "3", possessive=True)),
)
_MALE, _FEMALE = "m. monsieur", "mme madame mlle mademoiselle"


def fold(word: str) -> str:
    return word.replace("’", "'").casefold()


def read(token: Token) -> Word:
    word = general.read(token)
    spelling = fold(token.word).removeprefix("-t-").removeprefix("t-").removeprefix("-")  # "dit-il", "a-t-elle"
    if spelling in POSSESSIVES and (word.possessive or word.category == "DET"):
        return POSSESSIVES[spelling]
    if word.category in ("PRON", "") and (pronoun := PRONOUNS.get(spelling)):
        return pronoun._replace(reflexive=pronoun.reflexive or word.reflexive)  # "je me lave"
    return word


PROFILE = replace(
    general.PROFILE,
    code="fr",
    name="French",
    other_names=("Français",),
    read=read,
    fold=fold,
    titles=dict.fromkeys(_MALE.split(), "m") | dict.fromkeys(_FEMALE.split(), "f"),
    speech_verbs=frozenset(["dire", "demander", "répondre", "déclarer", "ajouter", "expliquer", "crier", "écrier"]),
)
