"""Between running text and a document. spaCy cuts the text into words and sentences, and parses them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from corefkit.document import Dependency, Document, Sentence, Token
from corefkit.languages.profile import Profile
from corefkit.languages.word_list import word_list
from corefkit.support.progress import progress
from corefkit.syntax.lines import Stretch, is_first_name, stretches
from corefkit.syntax.parser import analysis, pipeline, spaces_after
from corefkit.syntax.pasted import Cleaned, cleaned
from corefkit.syntax.phrases import to_phrases
from corefkit.tree import Span

LONGEST_PASSAGE = 5000  # characters parsed at once, which bounds the memory
MISTAKEN_FOR = ("NOUN", "VERB", "INTJ", "X")  # what a tagger takes names for; its adjectives ("Dutch") are mostly right
_PASSAGE_ENDS = (r"(?s).*(?:[.!?][\"'”’)]*\s|[。！？][”’」]*)", r"(?s).*\s")
_CLOSED = re.compile(r"[.!?。！？][\"'”’)\]」]*$")
_COLON = re.compile("[:>]")  # a chat log writes <ann>


class _Parsed(NamedTuple):
    tokens: Sequence[Token]
    arcs: Sequence[Dependency]
    speaker: str


def parse_text(text: str, name: str, profile: Profile, turns: bool = False, correct: bool = True) -> Document:
    """Raw text as sentences with trees. A blank line ends a sentence, and so does a line of a list or a poem.

    Each token has its `cleaned` spelling, and knows its place in `text`. With `turns`, a name and a colon at the start
    of a line give the speaker, and are a sentence of their own. `correct` undoes two of the parser's slips with names.
    """
    parsed = list(_parsed(cleaned(text), profile, turns, correct))
    sentences = (
        Sentence(tuple(tokens), to_phrases(tokens, arcs, profile), speaker)
        for tokens, arcs, speaker in (_with_names(parsed, profile) if correct else parsed)
    )
    return Document(name, tuple(sentences), language=profile.code)


def typed(sentences: Sequence[Sentence], separator: str, named: bool = False) -> tuple[str, list[Span]]:
    """The text as someone would type it, and where each token lies in it.

    A paragraph ends where the speaker changes, and after a sentence without a full stop, such as a heading. If it
    is `named`, it begins with its speaker and a colon.
    """
    text, places = "", []
    for index, sentence in enumerate(sentences):
        runs_on = _CLOSED.search(text[-4:]) and sentence.speaker == sentences[index - 1].speaker
        if index:
            text += separator if runs_on else "\n\n"
        if named and sentence.speaker and not runs_on:
            text += f"{sentence.speaker}: "
        tags = [token.tag for token in sentence.tokens[1:]] + [""]
        for token, following, spaced in zip(sentence.tokens, tags, spaces_after(sentence.tokens), strict=True):
            spaced &= token.tag not in ("HYPH", "``") and following not in ("HYPH", "''")  # hyphens and quotes cling
            places.append((len(text), len(text) + len(token.word)))
            text += token.word + separator * spaced
    return text, places


def passages(text: str, stretch: Stretch) -> Iterator[Stretch]:
    """A long stretch is cut after a sentence if it can be, else after a word."""
    start, end = stretch.start, stretch.end
    while start < end:
        passage = text[start : min(end, start + LONGEST_PASSAGE)]
        if start + len(passage) < end:
            passage = next((cut[0] for pattern in _PASSAGE_ENDS if (cut := re.match(pattern, passage))), passage)
        if passage.strip():
            yield stretch._replace(start=start, end=start + len(passage))
        start += len(passage)


def _parsed(clean: Cleaned, profile: Profile, turns: bool, correct: bool) -> Iterator[_Parsed]:
    nlp = pipeline(profile)
    found = stretches(clean.text, profile, nlp.Defaults.stop_words, turns)
    every = [passage for stretch in found for passage in passages(clean.text, stretch)]
    inputs = (_tokenised(clean, passage, nlp) for passage in every if not passage.is_label)
    if correct:
        inputs = ((_with_stops(doc, profile), places) for doc, places in inputs)
    outputs = nlp.pipe(inputs, as_tuples=True, batch_size=16)
    for passage in progress(every, "parsing", len(every)):
        if passage.is_label:
            yield _label(clean, passage)
            continue
        doc, places = next(outputs)
        for span in doc.sents:
            tokens, arcs = analysis(span)
            placed = [token._replace(characters=places[i]) for i, token in enumerate(tokens, span.start)]
            yield _Parsed(placed, arcs, passage.speaker)


def _label(clean: Cleaned, label: Stretch) -> _Parsed:
    """A name and its colon, without a time stamp. A tagger would take "BEN" or "Q" for anything."""
    tokens, end = [], label.start
    for word in label.speaker.split():
        start = clean.text.index(word, end)
        end = start + len(word)
        tokens.append(Token(word, word, upos="PROPN", characters=clean.original(start, end)))
    head = len(tokens) - 1
    relations = ["compound"] * head + ["ROOT"]
    if colon := _COLON.search(clean.text, end, label.end):
        tokens.append(Token(":", ":", upos="PUNCT", characters=clean.original(*colon.span())))
        relations.append("punct")
    return _Parsed(tokens, [Dependency(head, relation) for relation in relations], label.speaker)


def _tokenised(clean: Cleaned, passage: Stretch, nlp: Any) -> tuple[Any, list[Span]]:
    """The passage as a Doc without white-space tokens, which mislead the parser, and the place of each token."""
    from spacy.tokens import Doc

    start, end = passage.start, passage.end
    kept = [token for token in nlp.make_doc(re.sub(r"\s", " ", clean.text[start:end])) if not token.is_space]
    doc = Doc(nlp.vocab, words=[t.text for t in kept], spaces=[bool(t.whitespace_) for t in kept])
    for token, original in zip(doc, kept, strict=True):
        token.norm_ = original.norm_
    return doc, [clean.original(start + token.idx, start + token.idx + len(token)) for token in kept]


def _with_stops(doc: Any, profile: Profile) -> Any:
    """A full stop after a first name ends the sentence. The parser may take "Sam." for an abbreviation."""
    for name, stop, following in zip(doc, doc[1:], doc[2:], strict=False):
        if stop.text_with_ws == ". " and name.is_title and following.is_title and is_first_name(name.text, profile):
            following.is_sent_start = True
    return doc


def _with_names(sentences: Sequence[_Parsed], profile: Profile) -> Iterator[_Parsed]:
    """The capital of a sentence's first word tells the tagger nothing: it often takes a name there for a noun.

    That word is a name if it is one inside another sentence and never in lower case, or is listed only as a first name.
    """
    words = {token.word for sentence in sentences for token in sentence.tokens}
    inside = (token for sentence in sentences for token in sentence.tokens[1:] if token.upos == "PROPN" and token.tag)
    names = {token.word: token for token in inside if token.word.lower() not in words}

    def is_only_a_name(word: str, lemma: str) -> bool:
        listed = word.istitle() and is_first_name(word, profile)
        return listed and not any(word_list(profile.word_list).senses(form.lower()) for form in (word, lemma))

    for (first, *others), arcs, speaker in sentences:
        if first.upos in MISTAKEN_FOR and first.word in names:
            first = names[first.word]._replace(characters=first.characters)
        elif first.upos == "NOUN" and is_only_a_name(first.word, first.lemma):
            first = Token(first.word, first.word, "NNP", "PROPN", "Number=Sing", first.characters)
        yield _Parsed([first, *others], arcs, speaker)
