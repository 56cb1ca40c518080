"""A text as its own characters, without white space. Two sides that cut it into other words have the same letters."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from itertools import accumulate, pairwise, product, zip_longest

from corefkit.document import Annotated, Document
from corefkit.formats.brackets import unescape
from corefkit.formats.conllu.reader import WORD_OR_RANGE
from corefkit.support.errors import excerpt

# These stand for any word: in files whose text was taken out, and as the filler of the reference scorer's own keys.
_PLACEHOLDERS = ("_", "[WORD]", "jnk")
_RESPELLED = {"/.": ".", "/?": "?", "/-": "-", "``": '"', "''": '"'}  # OntoNotes's stops in speech, and its quotes
_INNER_UNDERSCORE = re.compile(r"(?<=[^_])_(?=[^_])")


def spellings(key: Annotated, response: Annotated) -> tuple[list[str], list[str]]:
    """The letters of each word on both sides, in the spelling that brings the two texts closest.

    A file may have "à le" for the text's "au", and "New_York" for its "New York". Only the other side shows if it has.
    """
    tried = []
    for underscores, words in product((True, False), (_words, _contracted)):
        ours, theirs = ([_letters(word, underscores) for word in words(side)] for side in (key, response))
        if "".join(ours) == "".join(theirs):
            return ours, theirs
        tried.append((ours, theirs))
    return min(tried, key=_unshared)


def _unshared(sides: tuple[list[str], list[str]]) -> int:
    """How many pairs of adjacent letters only one side has."""
    ours, theirs = (Counter(pairwise("".join(side))) for side in sides)
    return (ours - theirs).total() + (theirs - ours).total()


def _letters(word: str, underscores: bool) -> str:
    """The word, whichever way a format escapes it."""
    if word.isascii() and word.isalnum():
        return word
    word = unescape(_RESPELLED.get(word, word))
    if not underscores:
        word = _INNER_UNDERSCORE.sub("", word)
    return unicodedata.normalize("NFD", "".join(word.split()))


def _words(annotated: Annotated) -> list[str]:
    return [token.word for token in annotated.document.tokens]


def _contracted(annotated: Annotated) -> list[str]:
    """The words, with the text's own characters where the file has a range such as ``4-5 au`` above them."""
    words, place = _words(annotated), 0
    for first, last, written in WORD_OR_RANGE.findall(getattr(annotated.original, "text", "")):
        if not last:
            place += 1
        elif parts := words[place : place + int(last) - int(first) + 1]:
            words[place : place + len(parts)] = _shared_out(written, parts)
    return words


def _shared_out(written: str, parts: list[str]) -> list[str]:
    """Cuts "dámelo" like "da me lo". An "au" cannot be cut, and goes to "le", with which a mention may begin."""
    edges = [*accumulate(map(len, parts), initial=0)]
    if edges[-1] == len(written):
        return [written[start:end] for start, end in pairwise(edges)]
    return [""] * (len(parts) - 1) + [written]


def same_words(key: Document, response: Document) -> bool:
    return _first_other_word(key, response) is None


def _first_other_word(key: Document, response: Document) -> int | None:
    ours, theirs = [token.word for token in key.tokens], [token.word for token in response.tokens]
    if ours == theirs:
        return None
    for index, (one, other) in enumerate(zip_longest(ours, theirs)):
        if one is None or other is None:
            return index
        if one not in _PLACEHOLDERS and other not in _PLACEHOLDERS and _letters(one, False) != _letters(other, False):
            return index
    return None


def first_difference(key: Annotated, response: Annotated) -> str:
    """Where the texts part, in words for a message. Empty if they differ at most in how they are cut into words."""
    if (word := _first_other_word(key.document, response.document)) is None:
        return ""
    spelled = spellings(key, response)
    texts = ["".join(side) for side in spelled]
    if texts[0] == texts[1]:
        return ""
    from rapidfuzz.distance import Prefix  # only an error needs it, and `score` must start fast

    shared = Prefix.similarity(*texts)
    k, r = (bisect_right([*accumulate(map(len, side))], shared) for side in spelled)
    if k < word:  # the letters part at a placeholder, which is no difference
        k = r = word
    ours, theirs = _words(key), _words(response)
    in_key = excerpt(ours[k]) if k < len(ours) else "missing"
    in_response = excerpt(theirs[r]) if r < len(theirs) else "missing"
    after = f" (after {excerpt(' '.join(theirs[max(0, r - 3) : r]))})" if r else ""
    return f"word {r + 1}{after} is {in_response} here but {in_key} in the key"
