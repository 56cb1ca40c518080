"""Chinese, simplified or traditional: Penn Chinese Treebank tags, which spaCy gives too, or Universal Dependencies."""

import unicodedata

from corefkit.document import Token
from corefkit.languages import general
from corefkit.languages.profile import Profile, Word

PRONOUNS = general.pronoun_table(
    ("我 俺 咱 本人", Word("PRON", "", "sg", "1")),
    ("我们 我們 咱们 咱們 俺们 我俩 咱俩 我们俩", Word("PRON", "", "pl", "1")),
    ("你 您 妳", Word("PRON", "", "sg", "2")),
    ("你们 你們 妳們 你俩 你们俩", Word("PRON", "", "pl", "2")),
    ("他", Word("PRON", "m", "sg", "3")),
    ("她", Word("PRON", "f", "sg", "3")),
    ("它 牠", Word("PRON", "n", "sg", "3")),
    ("他们 他們 他俩 他们俩", Word("PRON", "", "pl", "3")),
    ("她们 她們 她俩", Word("PRON", "f", "pl", "3")),
    ("它们 它們", Word("PRON", "n", "pl", "3")),
    ("其", Word("PRON", person="3", possessive=True)),
    ("自己 自身 本身 自我", Word("PRON", reflexive=True)),
    ("彼此", Word("PRON", number="pl", reflexive=True)),
    ("我自己", Word("PRON", "", "sg", "1", reflexive=True)),
    ("你自己", Word("PRON", "", "sg", "2", reflexive=True)),
    ("他自己", Word("PRON", "m", "sg", "3", reflexive=True)),
    ("她自己", Word("PRON", "f", "sg", "3", reflexive=True)),
)
CATEGORIES = {
    **dict.fromkeys(["NN", "NT", "M"], "NOUN"),
    **dict.fromkeys(["VV", "VA", "VC", "VE"], "VERB"),
    **dict.fromkeys(["CD", "OD"], "NUM"),
    **dict.fromkeys(["DEC", "DEG", "DER", "DEV", "AS", "SP", "LC", "MSP", "ETC"], "PART"),
    **{"NR": "PROPN", "PN": "PRON", "DT": "DET", "JJ": "ADJ", "AD": "ADV", "P": "ADP", "CC": "CCONJ", "PU": "PUNCT"},
}
_FEMALE = "妈 媽 母 母亲 姐 妹 妻 妻子 婆 娘 奶奶 姨 太太 夫人 女 女士 女人 女孩 女儿 女生 女友 女朋友"
_MALE = "爸 父 父亲 哥 弟 兄 丈夫 老公 爷 叔 先生 男 男人 男孩 儿子 男生 男友 男朋友"
FEMININE, MASCULINE = tuple(_FEMALE.split()), tuple(_MALE.split())  # as the endings of a word
DETERMINERS = {
    **dict.fromkeys("这這那该該此", "demonstrative"),
    **dict.fromkeys("一某个個", "indefinite"),
    **dict.fromkeys("每各所任", "quantified"),
}


def fold(word: str) -> str:
    """Full-width letters and digits are the ordinary ones."""
    return unicodedata.normalize("NFKC", word).casefold()


def read(token: Token) -> Word:
    """Where a token is only part of a word, as a single character is, its lemma is the whole word."""
    spelling = token.lemma if token.word in token.lemma else token.word
    if pronoun := PRONOUNS.get(spelling) or PRONOUNS.get(token.word):
        return pronoun
    category = CATEGORIES.get(token.tag) or general.read(token).category
    if spelling.isascii() and spelling.isalpha() and spelling[0].isupper():
        return Word("PROPN")  # taggers trained on news know few names in Latin letters
    nominal = category in ("NOUN", "PROPN")
    gender = "f" if spelling.endswith(FEMININE) else "m" if spelling.endswith(MASCULINE) else ""
    return Word(
        category,
        gender=gender if nominal else "",
        number="pl" if spelling.endswith(("们", "們", "些")) else "",
        definiteness=DETERMINERS.get(spelling[:1], "") if category in ("DET", "NUM", "PRON") else "",
    )


PROFILE = Profile(
    code="zh",
    name="Chinese",
    other_names=("cmn", "cn", "Mandarin", "Mandarin Chinese", "中文"),
    read=read,
    head_child=general.head_rules(
        {
            "NP NML": "last NP|NN|NR|NT|PN|NOUN|PROPN|PRON QP",
            "VP VCD VRD VSB VCP VNV VPT": "first VV|VA|VC|VE|BA|LB|VERB|AUX V",
            "PP": "first P|ADP",
            "LCP": "last LC",
            "DNP DVP CP": "last DE CP|IP",
            "DP": "first DT|DP",
            "QP CLP": "last QP|CLP|CD|OD|M",
            "ADJP ADVP": "last AD|JJ",
        },
        default="last VP IP|S V NP",
    ),
    phrases={"IP": "S"},
    fold=fold,
    reciprocals=frozenset(
        " ".join([*split(owner), *split("自己")])
        for owner in ("我", "你", "他", "她", "它", "我们", "你们", "他们", "她们")
        for split in (str.split, list)
    ),
    titles={"先生": "m", "女士": "f", "小姐": "f", "太太": "f", "夫人": "f"},
    speech_verbs=frozenset({"说", "說", "表示", "问", "問", "告诉", "告訴", "称", "稱", "指出", "回答"}),
    spacy_model="zh_core_web_sm",
    separator="",
)
