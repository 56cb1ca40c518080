"""Replaced pronouns, on spaCy's parse of texts whose entities are given here (model-labelled)."""

import re
from dataclasses import replace

import pytest

from corefkit.document import Mention, Partition
from corefkit.languages import profile_for
from corefkit.syntax.prose import parse_text
from corefkit.text import Resolved, obstacle

MARK = re.compile(r"\[|\]\d")


@pytest.fixture
def replaced(lacking):
    """From a text in which "[Ines]1" is a mention of entity 1."""

    def replaced(marked, language="en"):
        if reason := obstacle(language):
            lacking(reason)
        text = MARK.sub("", marked)
        document = parse_text(text, "text", profile_for(language), turns=True)
        opened, mentions = [], []
        for mark in MARK.finditer(marked):
            place = len(MARK.sub("", marked[: mark.start()]))
            word = sum(token.characters[0] < place for token in document.tokens)
            if mark[0] == "[":
                opened.append(word)
            else:
                mentions.append((Mention(((opened.pop(), word),)), mark[0]))
        mentions.sort(key=lambda listed: listed[0].position())
        document = replace(document, mentions=tuple(mention for mention, _ in mentions))
        return Resolved(text, document, Partition.from_labels(entity for _, entity in mentions)).replaced()

    return replaced


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Ines]1 sold [[her]1 boat]2.", "Ines sold Ines's boat."),
        ("[Tom]1 won. The cup is [his]1.", "Tom won. The cup is Tom's."),
        ("[Ines]1 won. Tom thanked [her]1.", "Ines won. Tom thanked Ines."),
        ("[Ines]1 won. Tom spoke to [her]1 aunt.", "Ines won. Tom spoke to Ines's aunt."),
        ("[The sailors]1 left. [I]2 saw [their]1 boat.", "The sailors left. I saw the sailors' boat."),
        ("[The children]1 lost [their]1 cat.", "The children lost the children's cat."),
        ("[Al and James]1 lost [their]1 cat.", "Al and James lost Al and James's cat."),
        ("[Ines]1 lost [[her]1 cat]2. [It]2 is grey.", "Ines lost Ines's cat. Ines's cat is grey."),
        ("Al saw [the doctor]1. “[She]1 left.”", "Al saw the doctor. “The doctor left.”"),
        ("Al has [an owl]1. I like [it]1, and Bo does.", "Al has an owl. I like the owl, and Bo does."),
        ("I lost [my keys]1. Al found [them]1.", "I lost my keys. Al found my keys."),
        ("[eBay]1 grew. [It]1 won.", "eBay grew. eBay won."),
        ("[Ines]1 left. [SHE]1 WAS LATE.", "Ines left. INES WAS LATE."),
        ("[Ines's]1 boat sank. [She]1 swam.", "Ines's boat sank. Ines swam."),
        ("Before [she]1 left, [Pike]1, or [Joan Pike]1, spoke.", "Before Joan Pike left, Pike, or Joan Pike, spoke."),
        ("[Tom (born 1952)]1 left. [He]1 won.", "Tom (born 1952) left. Tom won."),
        ("[A man who lost [his]1 dog]1 left.", "A man who lost the man's dog left."),
        ("[Ann]1 came. [She]1 sat. [She]1 ate. [He]1 left.", "Ann came. Ann sat. Ann ate. He left."),
        (
            "[Al and Bo]1 left. [They]1’re gone, and [their]1 cat.",
            "Al and Bo left. Al and Bo are gone, and Al and Bo’s cat.",
        ),
        ("**[Joan**\r\nPike]1  left.\r\n\r\n*[She]1* won.\n", "**Joan**\r\nPike  left.\r\n\r\n*Joan Pike* won.\n"),
    ],
)
def test_a_pronoun_is_replaced(marked, expected, replaced):
    assert replaced(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "[She]1 sold [[her]1 boat]2.",
        "“[I]1 sold [my]1 boat to [you]2,” [Ines]1 told [Tom]2.",
        "[Ines]1 hurt [herself]1.",
        "[She]1 is [a doctor]1.",
        "We call [him]1 [Tom]1.",
        "[A man with [his]1 dog]1 left.",
        "[[his]2 cat]1 saw [[their]1 man]2",
        "[Nora]1 felt ill. Ivan let [her]1 sleep.",
        "[Nora]1 came. Ivan gave [her]1 flowers.",
        "The man who loved [Nora]1 watched [her]1 dance.",
        "Vera read [the report]1. [It]1 turned out that she was right.",
        "Vera read [the report]1. She found [it]1 hard to sleep.",
        "Vera read [the report]1. [It]1 was Tom who called.",
        "Vera shut [the window]1. [It]1 was raining.",
        "Vera shut [the window]1. [It]1 was noon.",
        "Vera ran for [the train]1. She made [it]1.",
        "[Mary]1 smiled. [She]1'd seen the film before.",
        "Rosa: I lost [my keys]1.\nFelix: I saw [them]1 in your coat.",
        "“I lost [my keys]1,” said Rosa. “I saw [them]1,” said Felix.",
        "[Every student]1 lost [his]1 book.",
        "Ann bought [apples]1. Tom ate [them]1.",
        "[The firm]1 grew. [They]1 have hired Tom.",
        "[The owner of the dog]1 lost [his]1 hat.",
        "[The twins]1 came. Ann saw [them]1 both.",
        "[Tom]1 lives on [his]1 own.",
        "[Tom]1 left, didn't [he]1?",
        "Ask [the doctor]1. [He]1 or she will know.",
    ],
)
def test_a_pronoun_stays(marked, replaced):
    assert replaced(marked) == MARK.sub("", marked)


def test_where_names_are_inflected_only_a_subject_is_replaced(replaced):
    marked = "[Anna]1 sucht [den Hut]2. [Sie]1 findet [ihn]2. Peter hilft [ihr]1 und [ihrem]1 Bruder."
    assert replaced(marked, "de") == "Anna sucht den Hut. Anna findet ihn. Peter hilft ihr und ihrem Bruder."


def test_chinese(replaced):
    assert replaced("[李明]1来了。老师看见了[他]1。", "zh") == "李明来了。老师看见了李明。"
