"""QurAna, the Arabic corpus: its pronouns and their antecedents, on the segments and syntax of the Quranic Treebank.

The two sources cut words differently, so each verse is aligned by its letters. The spelling is QurAna's: the
treebank has lost vowel signs in more than half of the verses.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from corefkit.corpora.corpus import Splits
from corefkit.corpora.quranic_treebank import Segment, read_segments
from corefkit.document import Annotated, Dependency, Mention, Sentence
from corefkit.formats.mentions import assemble
from corefkit.formats.text import read_text
from corefkit.support.splitters import last_quarter
from corefkit.syntax.phrases import to_phrases
from corefkit.tree import Span

DATA = "karimouda/qurananalysis/data"
TREEBANK = "NoorBayan/Quranic/corpus/Quranic.rar"
NULL_CONCEPT = "193"
_LETTER = re.compile("[\u0621-\u063a\u0641-\u064a\u0671]")


class Pronoun(NamedTuple):
    """Places count the treebank's segments from the start of the sura."""

    place: int
    concept: str
    antecedent: Span | None


def read(root: Path) -> Splits:
    dropped: Counter[str] = Counter()
    segments, dropped["elided words of the treebank"] = read_segments(root / TREEBANK)
    index = ElementTree.fromstring(read_text(root / DATA / "quran-data.xml").encode())
    suras = {int(sura.attrib["index"]): sura.attrib for sura in index.iter("sura")}
    rukus = [(int(ruku.attrib["sura"]), int(ruku.attrib["aya"])) for ruku in index.iter("ruku")]
    pool: list[Annotated] = []
    test: list[Annotated] = []
    order = {}
    for sura, group in groupby(segments, lambda segment: segment.verse[0]):
        path = root / DATA / "quran-pron" / f"pronxml-{sura}.xml"
        spelt, pronouns = _read_sura(path, list(group), dropped)
        firsts = [verse for number, verse in rukus if number == sura]
        starts = [bisect_left(spelt, (sura, verse), key=lambda segment: segment.verse) for verse in firsts]
        for verse, span in zip(firsts, pairwise([*starts, len(spelt)]), strict=True):
            name = f"sura{sura:03}_verse{verse:03}"
            order[name] = int(suras[sura]["order"]), verse
            annotated = replace(_document(name, path, spelt, span, pronouns, dropped), source=suras[sura]["type"])
            (pool if sura % 10 else test).append(annotated)
    parts = (*last_quarter(pool, lambda annotated: order[annotated.document.name]), test)
    dropped["documents without mentions"] = sum(not a.document.mentions for part in parts for a in part)
    train, devtest, test = ([a for a in part if a.document.mentions] for part in parts)
    return Splits(train, devtest, test, dict(+dropped))


def _read_sura(path: Path, segments: list[Segment], dropped: Counter[str]) -> tuple[list[Segment], list[Pronoun]]:
    """The treebank's segments in QurAna's spelling, and QurAna's pronouns placed on them."""
    text = read_text(path)
    chapter = ElementTree.fromstring(text[text.index("<chapter") :])  # a comment precedes the XML declaration
    spelt: list[Segment] = []
    places: dict[str, Span] = {}
    for verse, (_, group) in zip(chapter, groupby(segments, lambda segment: segment.verse), strict=True):
        theirs, offset = list(group), len(spelt)
        ours = {seg.attrib["id"]: (seg.text or "").strip() for seg in verse.iter("seg")}
        written = "".join(ours.values())
        cuts = _cuts(written, [segment.token.word for segment in theirs])
        for segment, (start, end) in zip(theirs, pairwise(cuts), strict=True):
            spelt.append(segment._replace(token=segment.token._replace(word=written[start:end] or segment.token.word)))
        for id, (start, end) in zip(ours, pairwise(accumulate(map(len, ours.values()), initial=0)), strict=True):
            letter = _LETTER.search(written, start, end)
            first = bisect_right(cuts, letter.start() if letter else start - 1) - 1
            places[id] = offset + first, offset + (bisect_left(cuts, end) if letter else first + 1)
    return spelt, list(_pronouns(chapter, spelt, places, dropped))


def _cuts(written: str, words: Sequence[str]) -> list[int]:
    """Where in `written` each of the treebank's `words` begins, and last its length."""
    found = list(_LETTER.finditer(written))
    offsets = [letter.start() for letter in found] + [len(written)]
    letters = ["".join(_LETTER.findall(word)) for word in words]
    counts = list(accumulate(map(len, letters), initial=0))
    if counts[-1] != len(found):  # a few verses differ by a letter
        blocks = SequenceMatcher(None, "".join(letters), [letter[0] for letter in found], False).get_matching_blocks()
        counts = [
            next(b + max(count - a, 0) for a, b, size in blocks if count < a + size or not size) for count in counts
        ]
    cuts = [0, *(offsets[count] for count in counts[1:])]
    for index in reversed(range(1, len(words))):  # a suffix that is only a vowel takes the sign before it
        cuts[index] = min(cuts[index], cuts[index + 1] - 1)
    return cuts


def _pronouns(
    chapter: ElementTree.Element, spelt: Sequence[Segment], places: dict[str, Span], dropped: Counter[str]
) -> Iterator[Pronoun]:
    taken = set()
    for pron in chapter.iterfind("verse/pron"):
        dropped["pronouns nested in another"] += len(pron.findall(".//pron"))
        seg = next(pron.iter("seg"))
        start, end = places[seg.attrib["id"]]
        if not _LETTER.search(seg.text or ""):  # QurAna left its letter on the word before
            end += 1
        pronouns = (i for i in range(start, min(end, len(spelt))) if spelt[i].token.tag == "PRON" and i not in taken)
        if (place := next(pronouns, None)) is None:
            dropped["pronouns that align to no pronoun"] += 1
        elif pron.attrib["con"] == NULL_CONCEPT:
            dropped["pronouns of the null concept"] += 1
        else:
            taken.add(place)
            first, last = pron.attrib["ant"].split()
            valid = first in places and last in places and int(first) <= int(last)
            dropped["antecedents with an invalid span"] += not valid and (first, last) != ("0", "0")
            yield Pronoun(place, pron.attrib["con"], (places[first][0], places[last][1]) if valid else None)


def _document(
    name: str, path: Path, spelt: Sequence[Segment], span: Span, pronouns: Sequence[Pronoun], dropped: Counter[str]
) -> Annotated:
    start, end = span
    segments = spelt[start:end]
    inside = [pronoun for pronoun in pronouns if start <= pronoun.place < end]
    listed = [(Mention(((p.place - start, p.place - start + 1),)), p.concept) for p in inside]
    votes: dict[Span, Counter[str]] = defaultdict(Counter)
    for pronoun in inside:
        if pronoun.antecedent:
            votes[pronoun.antecedent[0] - start, pronoun.antecedent[1] - start][pronoun.concept] += 1
    listed += _antecedents(segments, votes, dropped)
    return assemble(name, list(_sentences(segments)), listed, path)


def _antecedents(
    segments: Sequence[Segment], votes: dict[Span, Counter[str]], dropped: Counter[str]
) -> Iterator[tuple[Mention, str]]:
    """One mention for each head: its most cited span, with the concept that most of its pronouns name."""
    by_head: dict[int, list[Span]] = {}
    for start, end in sorted(votes):
        if start < 0 or end > len(segments):
            dropped["antecedents outside their pronoun's document"] += 1
        elif segments[start].sentence != segments[end - 1].sentence:
            dropped["antecedents that cross a sentence"] += 1
        elif segments[head := _head(segments, start, end)].token.tag == "PRON":
            dropped["antecedents headed by a pronoun"] += 1
        else:
            by_head.setdefault(head, []).append((start, end))
    for head, spans in by_head.items():
        dropped["antecedents merged with another of the same head"] += len(spans) - 1
        span = max(spans, key=lambda span: votes[span].total())
        concepts = sum((votes[span] for span in spans), Counter[str]())
        yield Mention((span,), (head, head + 1)), concepts.most_common(1)[0][0]


def _head(segments: Sequence[Segment], start: int, end: int) -> int:
    """The first word of the span that depends on nothing inside it, passing over particles if it can."""
    roots = [i for i in range(start, end) if not (segments[i].head and start <= i + segments[i].head < end)]
    content = (
        i for i in (*roots, *range(start, end)) if segments[i].token.upos in ("NOUN", "PROPN", "PRON", "ADJ", "VERB")
    )
    return next(content, start)


def _sentences(segments: Sequence[Segment]) -> Iterator[Sentence]:
    """Tokens have their places in the document's text, with one space between words and none inside one."""
    offset = -1
    for _, group in groupby(segments, lambda segment: segment.sentence):
        tokens, arcs = [], []
        for index, segment in enumerate(group):
            start = offset + segment.begins_word
            offset = start + len(segment.token.word)
            tokens.append(segment.token._replace(characters=(start, offset)))
            arcs.append(Dependency(index + segment.head, segment.relation))
        yield Sentence(tuple(tokens), to_phrases(tokens, arcs))
