"""Moves a parser's trees and tags onto a document's own tokens and sentences, matching the two by characters."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from corefkit.document import Sentence, Token
from corefkit.formats.brackets import UNKNOWN_TAG, unescape
from corefkit.languages.profile import Profile
from corefkit.tree import Phrase, tree_of

# Parsers rewrite quotation marks, join words with underscores, and drop the Arabic lengthening stroke.
_REWRITTEN = str.maketrans({**dict.fromkeys('"“”„«»', "''"), **dict.fromkeys("`‘’", "'"), "_": "", "\u0640": ""})


@lru_cache(maxsize=1 << 16)
def letters(word: str) -> str:
    """What is left of a word that no parser changes."""
    plain = unicodedata.normalize("NFKD", unescape(word)).translate(_REWRITTEN)
    return "".join(c for c in plain if not (c.isspace() or unicodedata.combining(c) or unicodedata.category(c) == "Cf"))


def same_words(sentences: Sequence[Sentence], parsed: Sequence[Sentence]) -> bool:
    return len(sentences) == len(parsed) and all(
        ours.tokens == theirs.tokens or [t.word for t in ours.tokens] == [t.word for t in theirs.tokens]
        for ours, theirs in zip(sentences, parsed, strict=True)
    )


def project(sentences: Sequence[Sentence], parsed: Sequence[Sentence], profile: Profile) -> tuple[Sentence, ...]:
    """`sentences` with the trees of `parsed`, and its tags where they lack any. Both must have the same `letters`.

    The pieces of a parser's word become sisters. A phrase that runs over the end of a sentence is cut there.
    """
    if same_words(sentences, parsed):
        return tuple(
            ours._replace(tokens=tuple(map(_filled, ours.tokens, theirs.tokens)), tree=theirs.tree)
            for ours, theirs in zip(sentences, parsed, strict=True)
        )
    tokens = [token for sentence in sentences for token in sentence.tokens]
    words = [token for sentence in parsed for token in sentence.tokens]
    phrases = _document_phrases(parsed)
    matches = _matches(tokens, words, phrases)
    first = [bisect_left(matches, word) for word in range(len(words) + 1)]  # the first token of each parser's word
    heads = [max(range(b - 1, a - 1, -1), key=lambda i: len(tokens[i].word), default=-1) for a, b in pairwise(first)]
    starts = list(accumulate((len(sentence.tokens) for sentence in sentences), initial=0))
    moved = [Phrase(first[p.start], first[p.end], p.label, heads[p.head] if p.head >= 0 else -1) for p in phrases]
    headed = all(sentence.tree and sentence.tree.heads for sentence in parsed)
    projected = []
    for sentence, (start, end), inside in zip(sentences, pairwise(starts), _by_sentence(moved, starts), strict=True):
        theirs = [_as_piece(tokens[i], words[matches[i]], profile) for i in range(start, end)]
        root = Phrase(0, end - start, "ROOT", inside[0].head if inside else -1)
        tags = [token.tag or token.upos or UNKNOWN_TAG for token in theirs]
        below = [phrase for phrase in inside if phrase.label not in ("ROOT", "TOP")]
        tree = tree_of(tags, [token.word for token in sentence.tokens], [root, *below])
        filled = tuple(map(_filled, sentence.tokens, theirs))
        projected.append(sentence._replace(tokens=filled, tree=tree if headed else tree._replace(heads=())))
    return tuple(projected)


def _filled(ours: Token, theirs: Token) -> Token:
    if ours.tag and not (theirs.lemma or theirs.upos or theirs.feats):  # as from brackets: nothing to add
        return ours
    word, lemma, tag, upos, feats, characters = ours
    return Token(word, lemma or theirs.lemma, tag or theirs.tag, upos or theirs.upos, feats or theirs.feats, characters)


def _as_piece(ours: Token, theirs: Token, profile: Profile) -> Token:
    """A piece of a word does not have its lemma, except where words are not spaced and a piece means little alone."""
    if letters(ours.word) == letters(theirs.word):
        return theirs
    return theirs._replace(lemma=theirs.word if not profile.separator and ours.word in theirs.word else "")


def _document_phrases(parsed: Sequence[Sentence]) -> list[Phrase]:
    """The phrases of all the trees, with words counted from the start of the document."""
    phrases, offset = [], 0
    for sentence in parsed:
        assert sentence.tree is not None
        for start, end, label, head in sentence.tree.phrases():
            phrases.append(Phrase(start + offset, end + offset, label, head + offset if head >= 0 else -1))
        offset += len(sentence.tokens)
    return phrases


def _matches(tokens: Sequence[Token], words: Sequence[Token], phrases: Sequence[Phrase]) -> list[int]:
    """The parser's word for each token. Of several that it overlaps, the one that heads the most, then the longest."""
    reach = [0] * len(words)
    for phrase in phrases:
        if phrase.head >= 0:
            reach[phrase.head] = max(reach[phrase.head], phrase.end - phrase.start)
    edges = list(accumulate((len(letters(word.word)) for word in words), initial=0))
    matches: list[int] = []
    for start, end in pairwise(accumulate((len(letters(token.word)) for token in tokens), initial=0)):
        if start == end:  # no letters: a word like it if one stands here, else the word after
            matches.append(min(bisect_left(edges, start), len(words) - 1))
            continue
        overlapping = range(bisect_right(edges, start) - 1, bisect_left(edges, end))
        matches.append(max(overlapping, key=lambda i: (reach[i], min(end, edges[i + 1]) - max(start, edges[i]))))
    return list(accumulate(matches, max))


def _by_sentence(phrases: Sequence[Phrase], starts: Sequence[int]) -> list[list[Phrase]]:
    """Each phrase cut to each sentence that it touches, with words counted from the start of that sentence."""
    found: list[list[Phrase]] = [[] for _ in starts[1:]]
    for start, end, label, head in phrases:
        if start < end:
            for index in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
                low, high = starts[index], starts[index + 1]
                inside = head - low if low <= head < high else -1
                found[index].append(Phrase(max(start, low) - low, min(end, high) - low, label, inside))
    return found
