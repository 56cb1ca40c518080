"""The spans that a tree offers as mentions for each head word, and their features."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from corefkit.document import Document
from corefkit.features.columns import Table, encode
from corefkit.features.conjunctions import listed
from corefkit.languages import profile_of
from corefkit.languages.profile import Profile
from corefkit.languages.word_list import word_list
from corefkit.syntax.parse import Parse
from corefkit.tree import Span

HEADS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "ADJ", "ADV", "X", "SYM")
LONGEST_COMPOUND = 4  # words before its head
NEAR = 20  # words within which a plural may take up a coordination, or an adverb a place
CONJUNCTIONS = listed("""
    shape, shape & tag, shape & head, shape & tag & parent, shape & first_tag & last_tag,
    shape & before_tag & after_tag, shape & length, shape & first, shape & last, shape & tag & before,
    shape & tag & after, shape & tag & governor, shape & tag & governor_tag & after_tag, head & after, head & before,
    head & parent, head & governor, shape & rest & tag, shape & rest & after_tag, shape & inside, case & tag & shape,
    first & head, shape & tag & before_tag & after_tag,
    shape & repeats & tag, shape & head_repeats & tag, shape & first_tag & before_tag, shape & last_tag & after_tag,
    shape & before & after_tag, shape & after & next_tag, shape & open_marks, shape & case & before_tag & after_tag,
    joined & shape, joined & shape & tag, joined & first_tag & last_tag, joined & parent,
    capitals & shape & tag, capitals & after & before_tag, left_out & shape & tag, left_out & head, tail & shape,
    opening & shape & tag, head & governor_tag & before_tag, head & before & after, head & after & next_tag,
    head & place_before, head & place_before & governor_tag,
""")


class Proposals(NamedTuple):
    spans: list[Span]  # in the document
    heads: list[int]
    table: Table


class Offer(NamedTuple):
    """A span of a sentence that could be a mention."""

    head: int
    node: int
    span: Span
    shape: str  # how it was found


def _spans(parse: Parse) -> Iterator[Offer]:
    """Each word that could head a mention, and each NP over it."""
    tree = parse.tree
    for head, leaf in enumerate(tree.leaves):
        nodes = [leaf]
        for node in tree.ancestors(leaf):
            if tree.heads[node] != head:
                break
            if parse.phrases[node] == "NP":
                nodes.append(node)
        if parse.words[head].category not in HEADS and len(nodes) == 1:
            continue
        seen = set()
        for level, node in reversed(list(enumerate(nodes))):
            start, end = tree.spans[node]
            shape = "word" if node == leaf else "whole NP" if node == nodes[-1] else f"inner NP {min(level, 2)}"
            trimmed = end
            while trimmed - 1 > head and parse.words[trimmed - 1].category == "PUNCT":
                trimmed -= 1
            options = {(start, trimmed): shape, (start, end): f"{shape} with marks" if trimmed < end else shape}
            if node == leaf:
                while start > max(head - LONGEST_COMPOUND, 0) and head >= parse.governors[start - 1] >= start:
                    start -= 1  # a compound that has no node: "New York" in "the New York office"
                    options[start, end] = "compound"
            for span, name in options.items():
                if span not in seen:
                    seen.add(span)
                    yield Offer(head, node, span, name)


def _further_spans(parse: Parse, found: Sequence[Offer]) -> Iterator[Offer]:
    """What is left where the parser has attached too much to an NP, or has broken up a name."""
    categories = [word.category for word in parse.words]
    for head, node, (start, end), shape in found:
        if shape == "whole NP":
            for word in range(head + 1, end):
                if categories[word] in ("ADP", "PUNCT", "CCONJ", "SCONJ") and categories[word - 1] != "PUNCT":
                    yield Offer(head, node, (start, word), "cut short")
            for word in range(start + 1, head + 1):
                if categories[word - 1] in ("ADV", "PUNCT", "X") or categories[word] == "DET":
                    yield Offer(head, node, (word, end), "begun late")
        elif shape == "word" and categories[head] == "PROPN" and categories[head + 1 : head + 2] != ["PROPN"]:
            while start and categories[start - 1] == "PROPN":
                start -= 1
            yield Offer(head, node, (start, end), "run of names")


def _offers(parse: Parse, further: bool) -> list[Offer]:
    found = list(_spans(parse))
    known = {offer.span for offer in found}
    more = {offer.span: offer for offer in _further_spans(parse, found)} if further else {}
    return found + [offer for span, offer in more.items() if span not in known]


def _joined(parse: Parse, node: int, span: Span, offset: int, plurals: Sequence[tuple[int, str]]) -> str | None:
    """For a coordination, the person of the next plural word: GUM marks "Al and Bo" only if "they" follows."""
    if not any(span[0] < word < span[1] for word in parse.conjunctions(node)):
        return None
    end = offset + span[1]
    following = bisect_left(plurals, (end, ""))
    if following == len(plurals):
        return "none"
    word, person = plurals[following]
    return person if word - end < NEAR else "none"


def _places(document: Document, profile: Profile) -> list[int]:
    """The words that the word list knows as places."""
    if not profile.word_list:
        return []
    senses = (word_list(profile.word_list).senses(token.lemma)[:1] for token in document.tokens)
    return [word for word, commonest in enumerate(senses) if commonest and commonest[0].sort == "place"]


def _place_before(parse: Parse, head: int, offset: int, places: Sequence[int]) -> str | None:
    """For an adverb, whether a place comes shortly before it: GUM marks "there" only if it takes one up."""
    if parse.words[head].category != "ADV":
        return None
    return str(bisect_left(places, offset + head - NEAR) < bisect_left(places, offset + head))


def _features(parse: Parse, offer: Offer, words: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
    """What its sentence says of a span. `words` and `tags` end in "", which so lies beyond both ends."""
    head, node, (start, end), shape = offer
    parent = parse.tree.parents[node]
    siblings = parse.children[parent] if parent >= 0 else []
    later = [parse.phrases[other] for other in siblings if other > node]
    children = [parse.phrases[child] for child in parse.children[node]]
    marks = sum(map(" ".join(words[start:end]).count, '()"“”'))
    whole_start, whole_end = parse.tree.spans[parse.highest(node)]
    edges = (start - 1, start, end - 1, end)
    features = {
        "shape": shape,
        "head": words[head],
        "tag": tags[head],
        "case": str(parse.tokens[head].word[:1].isupper()),
        "parent": parse.phrases[parent],
        "length": min(end - start, 8),
        "rest": " ".join(later[:2]),
        "inside": " ".join(children[-3:]),
        "next_tag": tags[min(end + 1, len(tags) - 1)],
        "open_marks": str(marks % 2),
        "capitals": str([0 < word < len(parse.spelling) and parse.spelling[word][0].isupper() for word in edges]),
        "left_out": f"{start > whole_start} {tags[end] if end < whole_end else ''}",  # of the head's whole phrase
        "opening": " ".join(tags[start : min(head, start + 2)]),
        "tail": " ".join(tags[head + 1 : min(end, head + 3)]),
    }
    places = {"first": start, "last": end - 1, "before": start - 1, "after": end, "governor": parse.governors[head]}
    for name, place in places.items():
        features[name] = words[place]
        features[f"{name}_tag"] = tags[place]
    return features


def propose(document: Document, further: bool = True) -> Proposals:
    profile = profile_of(document)
    meanings = map(profile.read, document.tokens)
    plurals = [(i, word.person or "noun") for i, word in enumerate(meanings) if word.number == "pl"]
    places = _places(document, profile)
    spans, heads, texts = [], [], []
    columns: dict[str, list[Any]] = {name: [] for conjunction in CONJUNCTIONS for name in conjunction}
    for sentence, offset in zip(document.sentences, document.sentence_starts, strict=False):
        parse = Parse(sentence, profile)
        words = [*parse.folded, ""]
        tags = [*(token.tag for token in parse.tokens), ""]
        for offer in _offers(parse, further):
            start, end = offer.span
            spans.append((offset + start, offset + end))
            heads.append(offset + offer.head)
            texts.append(" ".join(words[start:end]))
            for name, value in _features(parse, offer, words, tags).items():
                columns[name].append(value)
            columns["joined"].append(_joined(parse, offer.node, offer.span, offset, plurals))
            columns["place_before"].append(_place_before(parse, offer.head, offset, places))
    text_counts = Counter(texts)
    word_counts = Counter(profile.fold(token.word) for token in document.tokens)
    columns["repeats"] = [min(text_counts[text], 4) for text in texts]
    columns["head_repeats"] = [min(word_counts[head], 4) for head in columns["head"]]
    return Proposals(spans, heads, {name: encode(values) for name, values in columns.items()})
