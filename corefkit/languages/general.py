"""Any language whose words carry Universal Dependencies tags and features. The other profiles fall back on it."""

from collections.abc import Callable, Mapping, Sequence

from corefkit.document import Token
from corefkit.languages.profile import Profile, Word

GENDERS = {"Masc": "m", "Fem": "f", "Neut": "n"}
NUMBERS = {"Sing": "sg", "Dual": "du", "Plur": "pl"}
DEFINITENESS = {
    "Def": "definite",
    "Ind": "indefinite",
    "Dem": "demonstrative",
    "Tot": "quantified",
    "Neg": "quantified",
}


def read(token: Token) -> Word:
    """A feature with several values ("Gender=Fem,Masc") counts as unknown."""
    feats = dict(feature.partition("=")[::2] for feature in token.feats.split("|"))
    category, kind = token.upos or token.tag, feats.get("PronType", "")
    possessive = feats.get("Poss") == "Yes"
    # A possessive determiner refers to its owner, but agrees with the thing owned.
    determiner = possessive and category in ("DET", "ADJ")
    owner = "[psor]" if determiner or "Number[psor]" in feats and category == "PRON" else ""
    if determiner:
        category = "PRON"
    return Word(
        category,
        gender=GENDERS.get(feats.get("Gender" + owner, ""), ""),
        number=NUMBERS.get(feats.get("Number" + owner, ""), ""),
        person=feats.get("Person[psor]", feats.get("Person", "")) if category == "PRON" else "",
        possessive=possessive,
        reflexive=feats.get("Reflex") == "Yes" or kind == "Rcp",
        definiteness=DEFINITENESS.get(feats.get("Definite") or kind, ""),
    )


def pronoun_table(*rows: tuple[str, Word]) -> dict[str, Word]:
    """From rows of spellings that share a meaning."""
    return {spelling: word for spellings, word in rows for spelling in spellings.split()}


def head_rules(rules: Mapping[str, str], default: str) -> Callable[[str, Sequence[str]], int]:
    """Head rules from a table: labels on the left; on the right a side and then the children wanted, best first.

    ``{"NP NML": "last N|PRON NP"}`` takes the last child whose label begins with N or PRON, else the last NP, else
    the last child that is not punctuation.
    """
    table = {label: rule.split() for labels, rule in rules.items() for label in labels.split()}

    def head_child(label: str, children: Sequence[str]) -> int:
        side, *wanted = table.get(label) or default.split()
        order = range(len(children))[:: 1 if side == "first" else -1]
        for choices in wanted:
            prefixes = tuple(choices.split("|"))
            for child in order:
                if children[child].startswith(prefixes):
                    return child
        words = (child for child in order if children[child][:1].isalpha())
        return next((child for child in words if not children[child].startswith(("PU", "LET"))), order[0])

    return head_child


PROFILE = Profile(
    code="und",
    name="General",
    read=read,
    head_child=head_rules(
        {
            "NP NML": "first NOUN|PROPN|NN NP|NML PRON|PRP NUM ADJ",
            "VP": "first VERB|AUX|VB|MD V",
            "PP": "first ADP|IN|P",
            "SBAR": "first SCONJ|IN S",
            "ADJP": "last ADJ|JJ",
        },
        default="first VERB|AUX V S|IP NP",
    ),
    phrases={"IP": "S"},
)
