"""MMC, the Chinese corpus: television subtitles, a scene a document. It has no syntax, so spaCy parses it later."""

import re
import warnings
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.document import Annotated, Document, Sentence, Token
from corefkit.formats import conll
from corefkit.formats.text import read_text
from corefkit.languages import chinese
from corefkit.support.errors import CorefkitWarning
from corefkit.support.splitters import last_quarter
from corefkit.syntax.parser import segment

DATA = "boyuanzheng010/mmc/data_creation/data/conll_format/mmc_zh_corrected"


def read(root: Path) -> Splits:
    files, repeated = [], 0
    for name in ("dev", "test"):
        path = root / DATA / f"{name}.chinese.v4_gold_conll"
        text = read_text(path)
        with warnings.catch_warnings(action="ignore", category=CorefkitWarning):  # counted instead
            scenes = conll.parse(text, path)
        listed = sum(row.split()[-1].count("(") for row in text.split("\n") if re.match(r"\w", row))
        repeated += listed - sum(len(scene.document.mentions) for scene in scenes)
        files.append([_in_words(scene) for scene in scenes])
    train, devtest = last_quarter(files[0])  # names give the season, episode and scene, so they sort by date
    return Splits(train, devtest, files[1], {"spans listed under a second entity": repeated})


def _in_words(annotated: Annotated) -> Annotated:
    """Segmented afresh, since one file has a character a token and the other a word. Mentions keep their edges."""
    document = annotated.document
    offsets = list(accumulate((len(token.word) for token in document.tokens), initial=0))
    edges = {offsets[edge] for mention in document.mentions for edge in mention.pieces[0]}
    sentences, word_at = [], {0: 0}
    for sentence, first in zip(document.sentences, document.sentence_starts, strict=False):
        text, start = "".join(token.word for token in sentence.tokens), offsets[first]
        tokens = []
        for word in segment(text, [i for i in range(len(text)) if start + i in edges], chinese.PROFILE):
            tokens.append(Token(word, characters=(start, start + len(word))))
            start += len(word)
            word_at[start] = len(word_at)
        sentences.append(Sentence(tuple(tokens), speaker=sentence.speaker))
    mentions = (m._replace(pieces=((word_at[offsets[m.start]], word_at[offsets[m.end]]),)) for m in document.mentions)
    name = document.name.partition("_")[0]  # the part repeats the number of the scene
    show = "The Big Bang Theory" if name.endswith("t") else "Friends"
    return replace(
        annotated, document=Document(name, _with_addressees(sentences), tuple(mentions)), source=show, original=None
    )


def _with_addressees(sentences: list[Sentence]) -> tuple[Sentence, ...]:
    """The files name only speakers. Each is taken to address the last other speaker, or at first the next."""

    def addressee(index: int) -> str:
        nearest_first = (*reversed(sentences[:index]), *sentences[index:])
        return next((other.speaker for other in nearest_first if other.speaker != sentences[index].speaker), "")

    return tuple(sentence._replace(addressee=addressee(index)) for index, sentence in enumerate(sentences))
