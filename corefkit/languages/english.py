"""English: pronouns, the Penn Treebank's tags, and head rules after Collins (1999)."""

from collections.abc import Sequence
from functools import lru_cache

from corefkit.document import Token
from corefkit.languages.profile import Profile, Word

# gender, number, person: plain forms; possessives; reflexives
_PARADIGM = {
    ("", "sg", "1"): ("i me", "my mine", "myself"),
    ("", "pl", "1"): ("we us 's ’s", "our ours", "ourselves"),
    ("", "", "2"): ("you ya ye y'all thou thee u", "your yours thy thine", "yourself yourselves thyself"),
    ("m", "sg", "3"): ("he him 'im", "his", "himself"),
    ("f", "sg", "3"): ("she her", "hers", "herself"),
    ("n", "sg", "3"): ("it", "its", "itself"),
    ("", "pl", "3"): ("they them 'em ’em em", "their theirs", "themselves themself"),
}
PRONOUNS = {
    form: Word("PRON", *agreement, possessive=kind == 1, reflexive=kind == 2)
    for agreement, kinds in _PARADIGM.items()
    for kind, forms in enumerate(kinds)
    for form in forms.split()
}
BE = ("be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re")
DEMONSTRATIVES = {"this": "sg", "that": "sg", "these": "pl", "those": "pl"}
DETERMINERS = {
    "the": "definite",
    **dict.fromkeys(["a", "an", "another", "some", "other"], "indefinite"),
    **dict.fromkeys(["all", "any", "both", "each", "every", "few", "many", "most", "no", "several"], "quantified"),
}

_MALE = """man boy father dad daddy son brother husband uncle nephew grandfather grandpa grandson king prince emperor
    duke gentleman guy boyfriend businessman chairman spokesman monk pope"""
_FEMALE = """woman girl mother mom mum mommy daughter sister wife aunt niece grandmother grandma granddaughter queen
    princess empress duchess lady girlfriend businesswoman chairwoman spokeswoman nun actress widow"""
GENDERED_NOUNS = dict.fromkeys(_MALE.split(), "m") | dict.fromkeys(_FEMALE.split(), "f")
TITLES = dict.fromkeys(["mr", "mr.", "mister", "sir", "lord", "king", "prince", "uncle"], "m") | dict.fromkeys(
    ["mrs", "mrs.", "ms", "ms.", "miss", "madam", "dame", "lady", "queen", "princess", "aunt"], "f"
)

_TAGS = {
    "NOUN": "NN NNS N",
    "PROPN": "NNP NNPS",
    "PRON": "PRP PRP$ WP WP$ EX",
    "VERB": "VB VBD VBG VBN VBP VBZ MD V",
    "DET": "DT PDT WDT",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "NUM": "CD",
    "CCONJ": "CC",
    "ADP": "IN TO P",
    "PART": "POS RP",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
}
CATEGORIES = {tag: category for category, tags in _TAGS.items() for tag in tags.split()}


@lru_cache(maxsize=1 << 16)
def read(token: Token) -> Word:
    form = token.word.lower()
    category = CATEGORIES.get(token.tag) or token.upos or "X"
    if form in PRONOUNS and category in ("PRON", "X"):
        return PRONOUNS[form]._replace(possessive=True) if token.tag == "PRP$" else PRONOUNS[form]
    if form in DEMONSTRATIVES and category in ("DET", "PRON"):
        return Word("DET", "n", DEMONSTRATIVES[form], definiteness="demonstrative")
    if category in ("NOUN", "PROPN"):
        plural = token.tag in ("NNS", "NNPS") or (token.tag not in CATEGORIES and "Number=Plur" in token.feats)
        return Word(category, GENDERED_NOUNS.get(form, ""), "pl" if plural else "sg")
    if category == "VERB":
        return Word(category, copula=form.replace("’", "'") in BE)
    return Word(category, possessive=token.tag in ("POS", "WP$"), definiteness=DETERMINERS.get(form, ""))


# Each step is a direction and the labels to look for; the first step that finds one decides.
# Unlike Collins, we pass over 's and auxiliaries, so that John heads "John's" and been heads "has been president".
_VERBS = "VBD VBN MD VBZ VB VBG VBP V"
_NOUN_PHRASE = "right NN NNP NNPS NNS NX NML N PRP; left NP; right CD $ QP; right JJ JJR JJS ADJP; right DT RB PRP$"
_RULES = {
    "NP NML NX NAC WHNP": _NOUN_PHRASE,
    "VP": f"left VP; left {_VERBS}; left TO; left ADJP NP",
    "S": f"left VP; left S SINV SQ SBARQ; left {_VERBS}; right ADJP NP PP SBAR UCP",
    "SINV SQ": f"left VP; left {_VERBS}; left S SQ SINV",
    "SBAR": "left IN WHNP WHPP WHADVP WHADJP; left S SQ SINV SBAR FRAG",
    "SBARQ": "left SQ S SINV SBARQ FRAG",
    "PP WHPP": "left IN TO P; left VBG VBN RP; left PP",
    "ADJP WHADJP": "left JJ JJR JJS VBN VBG ADJP; right NN NNS QP CD",
    "ADVP WHADVP": "right RB RBR RBS WRB ADVP",
    "QP": "right CD $ NN NNS",
}
HEAD_RULES = {
    label: [(direction == "right", frozenset(wanted)) for direction, *wanted in map(str.split, steps.split(";"))]
    for labels, steps in _RULES.items()
    for label in labels.split()
}


def head_child(label: str, children: Sequence[str]) -> int:
    order = range(len(children))
    for from_right, wanted in HEAD_RULES.get(label, ()):
        for child in reversed(order) if from_right else order:
            if children[child] in wanted:
                return child
    return next((child for child in order if CATEGORIES.get(children[child]) != "PUNCT"), 0)


_SPEECH = """say tell ask reply answer add explain state write note cry shout whisper call continue insist announce
    claim argue report declare exclaim mutter remark"""

PROFILE = Profile(
    code="en",
    name="English",
    read=read,
    head_child=head_child,
    phrases={"WHNP": "NP", "SINV": "S", "SQ": "S"},
    reciprocals=frozenset({"each other", "one another"}),
    titles=TITLES,
    speech_verbs=frozenset(_SPEECH.split()),
    spacy_model="en_core_web_sm",
    word_list="english_words.json.gz",
)
