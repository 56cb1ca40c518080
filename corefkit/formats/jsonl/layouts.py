"""Where each tool keeps a document's words and clusters, and how its offsets count."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from corefkit.document import Token
from corefkit.formats import spans
from corefkit.support.errors import CorefkitError, excerpt
from corefkit.tree import Span

Record = dict[str, Any]

NAMES = ("doc_key", "document_id", "doc_id", "id")
KNOWN = (
    "a document has clusters, and sentences, tokens or text; "
    "or wl-coref's cased_words and span_clusters; or PreCo's sentences and mention_clusters"
)
_WORD_LISTS = ("tokens", "document")  # fastcoref's, Maverick's and the CRAC shared task's; AllenNLP's
_SEGMENT_EDGES = ("[CLS]", "[SEP]", "<s>", "</s>")


class Fault(CorefkitError):
    """What is wrong with a document. The caller knows its file and line."""


class Text(NamedTuple):
    """A document's words, and how to find its mentions."""

    name: str
    sentences: Sequence[Sequence[Token]]
    span: Callable[[Any], Span]  # the words that a mention's offsets stand for
    clusters: str = "clusters"
    keys: tuple[str, ...] = ()  # those of this layout alone
    speakers: list[Any] | None = None  # one a word, where the record's own do not fit the sentences
    zeros: bool = False  # whether a word that begins with ## is an empty node


class Prediction(NamedTuple):
    """How a tool writes the clusters that it adds to its input."""

    words: str = ""  # the key of the words that its offsets count; without one, they count as those of the key do
    with_last: bool = True
    repeated_in: tuple[str, ...] = ()  # keys that give the same clusters in another form


PREDICTIONS = {
    "predicted_clusters": Prediction(),
    "span_clusters": Prediction("cased_words", with_last=False, repeated_in=("word_clusters",)),  # wl-coref
    "clusters_token_offsets": Prediction(  # Maverick, and the CRAC shared task
        "tokens",
        repeated_in=("clusters_token_text", "clusters_text_mentions", "clusters_char_offsets", "clusters_char_text"),
    ),
}


def predicted_span(record: Record, text: Text, key: str) -> Callable[[Any], Span]:
    """The words that the offsets of a predicted mention stand for."""
    words, with_last, _ = PREDICTIONS[key]
    if not words:
        return text.span
    size = sum(map(len, text.sentences))
    given = record.get(words)
    if isinstance(given, list) and not is_table(given) and len(given) != size:
        raise Fault(f"{key} counts the {len(given)} {words}, but the document has {size} words; give both the same")
    return _spans(size, with_last)


def mark_predictions(records: list[Record]) -> None:
    """Alone, a tool's own clusters are a key. If one document has a key beside them, they are predictions in all."""
    of_tools = [record for record in records if "span_clusters" in record or "clusters_token_offsets" in record]
    if any(record.get("clusters") is not None for record in of_tools):
        for record in of_tools:
            if record.get("clusters") is None:
                record["clusters"] = []


def _key_or(record: Record, own: str) -> str:
    """Where the entities stand: in clusters, or else under a tool's own key."""
    return own if own in record and record.get("clusters") is None else "clusters"


def text_of(record: Any) -> Text:
    if not isinstance(record, dict):
        raise Fault(f"this is no JSON object; {KNOWN}")
    if "subtoken_map" in record:
        return _word_pieces(record)
    if "sentences" in record:
        return _preco(record) if "mention_clusters" in record and "clusters" not in record else _e2e(record)
    if "cased_words" in record:
        return _wl_coref(record)
    if key := next((key for key in _WORD_LISTS if key in record), ""):
        return _word_list(record, key)
    if "text" in record:
        return _characters(record)
    raise Fault(f"sentences is missing; {KNOWN}")


def _e2e(record: Record) -> Text:
    name, sentences = _name(record), _sentences(record)
    if sentences and sentences[0][:1] + sentences[0][-1:] == (Token("[CLS]"), Token("[SEP]")):
        raise Fault("sentences holds word pieces; add subtoken_map, which gives each piece's word")
    return Text(name, sentences, _spans(sum(map(len, sentences))))


def _word_list(record: Record, key: str) -> Text:
    sentences = _sentences(record, key) if is_table(record[key]) else [tuple(_words(record, key))]
    clusters = _key_or(record, "clusters_token_offsets")
    of_crac = "doc_id" in record and clusters != "clusters"
    return Text(_name(record), sentences, _spans(sum(map(len, sentences))), clusters, (key,), zeros=of_crac)


def _characters(record: Record) -> Text:
    """fastcoref's output: mentions are slices of `text`, and `clusters_strings` spells them."""
    text, name = record["text"], _name(record)
    if not isinstance(text, str):
        raise Fault("text must be a string; give a list of words as tokens")

    def slice_of(offsets: Any) -> Span:
        start, end = _numbers(offsets, "start", "end")
        if fault := spans.fault_of(text, start, end):
            raise Fault(f"beside text, offsets count characters, but {fault}")
        return start, end

    slices = [slice_of(offsets) for key in ("clusters", "predicted_clusters") for offsets in _flat(record.get(key))]
    vouched = [*zip(slices, _flat(record.get("clusters_strings")), strict=False)]
    for (start, end), spelled in vouched:
        if text[start:end].split() != str(spelled).split():
            found = f"characters {start} to {end} are {excerpt(text[start:end])}"
            raise Fault(f"{found}, but clusters_strings has {excerpt(str(spelled))}; give the text as it was resolved")
    cut, words = spans.cut(text, slices, f"document {name}", dict(vouched))
    sentences = [sentence.tokens for sentence in cut]
    return Text(name, sentences, lambda at: words.under(*slice_of(at)), keys=("text", "clusters_strings"))


def _wl_coref(record: Record) -> Text:
    """Its predictions go to span_clusters, beside any clusters that the input had."""
    words, name, part = _words(record, "cased_words"), _name(record), whole(record.get("part_id"))
    sentences = _grouped(words, _beside(record, "sent_id", len(words)) or [0] * len(words))
    clusters = _key_or(record, "span_clusters")
    own = ("cased_words", "sent_id", "part_id")
    return Text(f"{name}_{part}" if part else name, sentences, _spans(len(words), with_last=False), clusters, own)


def _preco(record: Record) -> Text:
    sentences = _sentences(record)
    starts = [*accumulate(map(len, sentences), initial=0)]

    def span(offsets: Any) -> Span:
        sentence, start, end = _numbers(offsets, "sentence", "start", "end")
        if not (0 <= sentence < len(sentences) and 0 <= start < end <= len(sentences[sentence])):
            raise Fault(f"{excerpt(str(offsets))} is no span of its sentence; count from 0, and leave out the end")
        return starts[sentence] + start, starts[sentence] + end

    return Text(_name(record), sentences, span, "mention_clusters")


def _word_pieces(record: Record) -> Text:
    """`sentences` holds segments of pieces, which the offsets and both maps count."""
    if not is_table(segments := record.get("sentences", "")):
        raise Fault("with subtoken_map, sentences must be lists of word pieces")
    pieces = [piece for segment in segments for piece in segment]
    word_of = [word for word in map(whole, _beside(record, "subtoken_map", len(pieces))) if word is not None]
    if len(word_of) != len(pieces) or not all(0 <= word < 2 * len(pieces) for word in word_of):
        raise Fault("subtoken_map must give the number of each piece's word; write the file again")
    of_word: list[list[int]] = [[] for _ in range(max(word_of, default=-1) + 1)]
    for index, piece in enumerate(pieces):
        if piece not in _SEGMENT_EDGES:
            of_word[word_of[index]].append(index)
    key = next((key for key in ("tokens", "orig_tokens") if record.get(key) not in (None, [], pieces)), None)
    words = _words(record, key) if key else [_joined([pieces[index] for index in indices]) for indices in of_word]
    if len(words) < len(of_word):
        raise Fault(f"subtoken_map counts {len(of_word)} words, but {key} has {len(words)}; write the file again")
    of_word += [[]] * (len(words) - len(of_word))
    firsts = [*accumulate((indices[0] if indices else 0 for indices in of_word), max)]
    sentence_of = _beside(record, "sentence_map", len(pieces)) or [n for n, s in enumerate(segments) for _ in s] or [0]
    speakers = _flat(record.get("speakers"))
    in_pieces = _spans(len(pieces), unit="piece")

    def span(offsets: Any) -> Span:
        start, end = in_pieces(offsets)
        if word_of[start] > word_of[end - 1]:
            raise Fault(f"subtoken_map runs backwards inside {excerpt(str(offsets))}; write the file again")
        return word_of[start], word_of[end - 1] + 1

    sentences = _grouped(words, [sentence_of[first] for first in firsts])
    by_word = [speakers[first] for first in firsts] if speakers and len(speakers) == len(pieces) else None
    return Text(_name(record), sentences, span, keys=("subtoken_map", "sentence_map", key or ""), speakers=by_word)


def _joined(pieces: list[Any]) -> Token:
    """The word that the pieces spell, or _ where they do not tell."""
    if any(type(piece) is not str or piece.startswith("[unused") for piece in pieces):
        raise Fault("the word pieces do not spell the words; add the words as a list under tokens")
    word = "".join(pieces[:1] + [piece.removeprefix("##") for piece in pieces[1:]]).replace("▁", "")
    if word.startswith("Ġ"):  # such pieces are bytes, and only those of ASCII look like themselves
        word = word[1:] if word[1:].isascii() else ""
    return Token("_" if not word or "[UNK]" in pieces or "<unk>" in pieces else word)


def _spans(size: int, with_last: bool = True, unit: str = "word") -> Callable[[Any], Span]:
    def span(offsets: Any) -> Span:
        start, end = _numbers(offsets, "first", "last")
        if not 0 <= start < end + with_last <= size:
            remedy = f"count from 0 at the start of the document, and {'include' if with_last else 'end after'}"
            raise Fault(f"{excerpt(str(offsets))} is no span of the {size} {unit}s; {remedy} the last {unit}")
        return start, end + with_last

    return span


def _numbers(offsets: Any, *names: str) -> list[int]:
    if type(offsets) is list and len(offsets) == len(names) == 2 and type(offsets[0]) is type(offsets[1]) is int:
        return offsets
    numbers = [n for n in map(whole, offsets) if n is not None] if isinstance(offsets, list) else []
    if len(numbers) != len(names) or len(offsets) != len(names):
        raise Fault(f"{excerpt(json.dumps(offsets))} is not a mention; write [{', '.join(names)}] with whole numbers")
    return numbers


def whole(value: Any) -> int | None:
    """Tables and arrays turn 3 into 3.0 or "3"."""
    if type(value) is int:
        return value
    match = re.fullmatch(r"(\d{1,18})(\.0)?", str(value))
    return int(match[1]) if match else None


def is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _flat(table: Any) -> list[Any]:
    return [value for row in table for value in row] if is_table(table) else []


def _name(record: Record) -> str:
    if not (key := next((key for key in NAMES if key in record), "")):
        raise Fault("doc_key is missing, though another document of this file has a name; name them all, or none")
    if type(record[key]) not in (str, int) or not (name := str(record[key]).strip()):
        raise Fault(f"{key} must be the document's name")
    return name


def _sentences(record: Record, key: str = "sentences") -> list[tuple[Token, ...]]:
    if not is_table(record[key]) or any(type(word) is not str for row in record[key] for word in row):
        raise Fault(f'{key} must be lists of words, as in [["It", "rains", "."]]')
    return [tuple(map(Token, row)) for row in record[key]]


def _words(record: Record, key: str) -> list[Token]:
    if not isinstance(record[key], list) or any(type(word) is not str for word in record[key]):
        raise Fault(f'{key} must be a list of words, as in ["It", "rains", "."]')
    return [*map(Token, record[key])]


def _beside(record: Record, key: str, size: int) -> list[Any]:
    """An optional value for each word or piece."""
    values = record.get(key) or []
    if is_table(values):  # in the shape of sentences
        values = _flat(values)
    if not isinstance(values, list) or len(values) not in (0, size):
        raise Fault(f"{key} must be a list of {size} numbers, as long as the text; write the file again")
    return values


def _grouped(words: list[Token], sentence_of: list[Any]) -> list[list[Token]]:
    pairs = zip(words, sentence_of, strict=True)
    return [[word for word, _ in sentence] for _, sentence in groupby(pairs, lambda pair: pair[1])]
