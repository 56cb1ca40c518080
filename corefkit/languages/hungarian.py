"""Hungarian, in Universal Dependencies. It has no gender, and its pronouns take a score of cases."""

import re
from dataclasses import replace

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Word

PRONOUNS = general.pronoun_table(
    ("én engem nekem velem rólam tőlem hozzám nálam bennem belőlem rajtam rám értem", Word("PRON", "", "sg", "1")),
    ("te téged neked veled rólad tőled hozzád nálad benned belőled rajtad rád érted", Word("PRON", "", "sg", "2")),
    ("ő őt neki vele róla tőle hozzá nála benne belőle rajta rá érte", Word("PRON", "", "sg", "3")),
    ("minket bennünket nekünk velünk rólunk tőlünk hozzánk nálunk bennünk rajtunk ránk", Word("PRON", "", "pl", "1")),
    ("ti titeket nektek veletek rólatok tőletek hozzátok nálatok bennetek rátok", Word("PRON", "", "pl", "2")),
    ("ők őket nekik velük róluk tőlük hozzájuk náluk bennük belőlük rajtuk rájuk értük", Word("PRON", "", "pl", "3")),
    ("mi", Word("PRON", "", "pl", "1")),
    ("enyém", Word("PRON", "", "sg", "1", possessive=True)),
    ("tiéd tied", Word("PRON", "", "sg", "2", possessive=True)),
    ("övé", Word("PRON", "", "sg", "3", possessive=True)),
    ("miénk mienk", Word("PRON", "", "pl", "1", possessive=True)),
    ("tiétek", Word("PRON", "", "pl", "2", possessive=True)),
    ("övék", Word("PRON", "", "pl", "3", possessive=True)),
)
# "Maga" takes the ending of a person and then that of a case: mag-unk-nak, "to ourselves".
_REFLEXIVE = re.compile("(?:ön|jó)?mag(am|ad|unk|atok|uk|a|á)")
_PERSONS = {"am": ("sg", "1"), "ad": ("sg", "2"), "unk": ("pl", "1"), "atok": ("pl", "2"), "uk": ("pl", "3")}


def read(token: Token) -> Word:
    word, spelling = general.read(token), token.word.casefold()
    if word.category in ("VERB", "AUX"):
        return word._replace(definiteness="")  # the conjugation shows that of the object
    if word.category == "PRON":
        if reflexive := _REFLEXIVE.match(spelling):
            return Word("PRON", "", *_PERSONS.get(reflexive[1], ("sg", "3")), reflexive=True)
        if spelling.startswith("egymás"):
            return Word("PRON", "", "pl", reflexive=True)
        if not re.search("PronType=(Int|Rel)", token.feats):  # "mi" is also "what"
            return PRONOUNS.get(spelling, word)
    return word


PROFILE = replace(
    general.PROFILE,
    code="hu",
    name="Hungarian",
    other_names=("Magyar",),
    read=read,
    speech_verbs=frozenset(["mond", "kérdez", "válaszol", "felel", "ír", "nyilatkozik", "kiált"]),
)
