"""Trees from any parser, beside the corpus: a folder of ``<document>.ptb`` or ``.conllu``, or one file for all."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path

from rapidfuzz.distance import Prefix

from corefkit.document import Annotated, Document, Sentence, Token
from corefkit.formats import conllu
from corefkit.formats.brackets import UNKNOWN_TAG, parse_trees
from corefkit.formats.conllu.reader import WORD_OR_RANGE
from corefkit.formats.detect import files_in
from corefkit.formats.limits import check_size
from corefkit.formats.names import name_and_part
from corefkit.formats.text import read_text
from corefkit.languages import profile_for
from corefkit.languages.profile import Profile
from corefkit.support.errors import Unavailable, bad_input, excerpt
from corefkit.support.progress import progress
from corefkit.syntax.align import letters, project, same_words
from corefkit.syntax.arcs import check_scheme
from corefkit.syntax.heads import with_heads
from corefkit.syntax.phrases import from_dependencies

Spellings = Iterable[Sequence[Sentence]]


def attach_trees(
    documents: Sequence[Annotated], source: str | Path, language: str = "", profile: str = ""
) -> list[Annotated]:
    """The documents with the trees in a folder or a file, and with its tags and lemmas where they have none."""
    source, relations, attached = Path(source), list[str](), list(documents)
    worded = {index: a.document for index, a in enumerate(documents) if a.document.sentences}
    is_one_file = tree_files(source) == [source]
    files = {source: list(worded)} if is_one_file and worded else _by_file(worded, source)
    for path, members in files.items():
        parts = [worded[index] for index in members]
        rules = profile_for(language or parts[0].language, profile)
        spellings = _read(path, rules, relations)
        if is_one_file:
            sentences = _found_by_text(parts, spellings, path, rules)
        else:
            sentences = _with_trees([s for part in parts for s in part.sentences], spellings, path, rules)
        left = iter(sentences)
        for index in members:
            attached[index] = documents[index].with_sentences(islice(left, len(worded[index].sentences)))
    check_scheme(relations, source)
    return attached


def tree_files(path: Path) -> list[Path]:
    """All the files from which `attach_trees` may read."""
    if not path.exists():
        raise bad_input(path, None, "is neither a folder nor a file; --trees takes a parser's .ptb or .conllu files")
    return [file for file in files_in(path) if file.suffix.lower() in (".ptb", ".conllu")] if path.is_dir() else [path]


def _found_by_text(parts: list[Document], spellings: Spellings, path: Path, profile: Profile) -> Sequence[Sentence]:
    """A document's trees are known by their text, so the file needs no names and may have any order."""
    stocks, sentences = list(map(_Stock, spellings)), list[Sentence]()
    for document in progress(parts, "trees", len(parts)):
        text = _letters(document.sentences)
        found = next(filter(None, (stock.exactly(text) for stock in stocks)), None)
        parsed = [found] if found else [stock.nearest(text) for stock in stocks]
        sentences += _with_trees(document.sentences, parsed, path, profile, document.name)
    return sentences


class _Stock:
    """The trees of many documents, in a row."""

    def __init__(self, parsed: Sequence[Sentence]) -> None:
        texts = [_letters([sentence]) for sentence in parsed]
        self.parsed, self.text = parsed, "".join(texts)
        self.edges = list(accumulate(map(len, texts), initial=0))
        self.is_edge = set(self.edges)
        self.reached = 0  # the next document most likely begins here

    def exactly(self, text: str) -> Sequence[Sentence]:
        """The whole trees that spell this text, if any do."""
        for start in (self.reached, 0):
            while (start := self.text.find(text, start)) >= 0:
                if {start, start + len(text)} <= self.is_edge:
                    self.reached = start + len(text)
                    return self.parsed[bisect_left(self.edges, start) : bisect_left(self.edges, self.reached)]
                start += 1
        return []

    def nearest(self, text: str) -> Sequence[Sentence]:
        """For a message: the trees from that one on which begins most like this text."""
        shared = [Prefix.similarity(text, self.text[edge : edge + len(text)]) for edge in self.edges]
        return self.parsed[shared.index(max(shared)) :]


def _by_file(documents: dict[int, Document], folder: Path) -> dict[Path, list[int]]:
    """The documents of each file in a folder. The parts of one document may follow one another in one file."""
    files: dict[str, list[Path]] = {}
    for path in tree_files(folder):
        for name in {path.stem, path.relative_to(folder).with_suffix("").as_posix()}:
            files.setdefault(unicodedata.normalize("NFC", name), []).append(path)
    groups: dict[Path, list[int]] = {}
    lacking = []
    for index in sorted(documents, key=lambda index: name_and_part(documents[index].name)):
        if file := _file_for(documents[index].name, files):
            groups.setdefault(file, []).append(index)
        else:
            lacking.append(documents[index].name)
    if lacking:
        cause = f"holds no trees for the document {lacking[0]}; add {lacking[0]}.ptb or {lacking[0]}.conllu"
        # A folder without any may be meant for the release's other languages.
        raise bad_input(folder, None, cause) if groups else Unavailable(f"{folder}: {cause}")
    return groups


def _file_for(name: str, files: dict[str, list[Path]]) -> Path | None:
    name = unicodedata.normalize("NFC", name)
    whole = name_and_part(name)[0]
    for candidate in (name, whole, name.rpartition("/")[2], whole.rpartition("/")[2]):
        match files.get(candidate):
            case [path]:
                return path
            case [one, other, *_]:
                raise bad_input(one, None, f"this file and {other} both hold trees for {name}; remove one")
    return None


def _read(path: Path, profile: Profile, relations: list[str]) -> Spellings:
    """The file's trees, and then for CoNLL-U the same with multiword tokens as written. It adds to `relations`."""
    text = read_text(path)
    if path.suffix.lower() != ".conllu" and (path.suffix.lower() == ".ptb" or text.lstrip().startswith("(")):
        yield _read_brackets(text, path)
    else:
        yield (parsed := _read_conllu(text, path, profile, relations))
        yield _as_written(parsed, text)


def _with_trees(
    sentences: Sequence[Sentence], spellings: Spellings, path: Path, profile: Profile, name: str = ""
) -> tuple[Sentence, ...]:
    parsed = next(spellings := iter(spellings))
    if not same_words(sentences, parsed):
        if _letters(parsed) != (text := _letters(sentences)):
            parsed = max([parsed, *spellings], key=lambda side: Prefix.similarity(_letters(side), text))
        _check_text(sentences, parsed, path, name)
        if profile.code:
            parsed = [s._replace(tree=s.tree and with_heads(s.tree, profile)) for s in parsed]
    return project(sentences, parsed, profile)


def _read_brackets(text: str, path: Path) -> list[Sentence]:
    sentences = []
    for tree in parse_trees(text, path):
        tags = ("" if tree.labels[leaf] == UNKNOWN_TAG else tree.labels[leaf] for leaf in tree.leaves)
        tokens = tuple(Token(word, tag=tag) for word, tag in zip(tree.words, tags, strict=True))
        sentences.append(Sentence(tokens, tree))
    return sentences


def _read_conllu(text: str, path: Path, profile: Profile, relations: list[str]) -> list[Sentence]:
    sentences: list[Sentence] = []
    for annotated in conllu.parse(text, path):
        if annotated.document.sentences and annotated.dependencies is None:
            raise bad_input(path, None, "some words have no head in column 7; give the output of a dependency parser")
        relations += (arc.relation for arcs in annotated.dependencies or () for arc in arcs)
        parsed = from_dependencies(annotated, profile)
        check_size(replace(parsed, document=replace(parsed.document, mentions=())))
        sentences += parsed.document.sentences
    return sentences


def _as_written(parsed: Sequence[Sentence], text: str) -> list[Sentence]:
    """With the spelling of each multiword token shared out among its words: French "du" is parsed as "de le"."""
    spellings, left, last = [], "", 0
    words = (token.word for sentence in parsed for token in sentence.tokens)
    for number, range_end, form in WORD_OR_RANGE.findall(text):
        if range_end:
            left, last = letters(form), int(range_end)
        elif last:
            length = min(len(letters(next(words))), max(len(left) - (last - int(number)), 0))
            spellings.append(left if int(number) == last else left[:length])
            left, last = left[length:], 0 if int(number) == last else last
        else:
            spellings.append(next(words))
    spelling = iter(spellings)
    return [s._replace(tokens=tuple(t._replace(word=next(spelling, t.word)) for t in s.tokens)) for s in parsed]


def _letters(sentences: Sequence[Sentence]) -> str:
    return "".join(letters(token.word) for sentence in sentences for token in sentence.tokens)


def _check_text(sentences: Sequence[Sentence], parsed: Sequence[Sentence], path: Path, name: str) -> None:
    """A document has a `name` here if the file holds others too. `parsed` then begins with its likeliest tree."""
    ours, theirs = _letters(sentences), _letters(parsed)
    if ours != theirs or not parsed:
        same = Prefix.similarity(ours, theirs)
        in_file = _place(parsed, same, "the likeliest passage" if name and parsed else "the file", "tree")
        in_document = _place(sentences, same, f"the document {name}".strip(), "sentence")
        raise bad_input(path, None, f"the trees do not match the text: {in_file}, but {in_document}; parse it again")


def _place(sentences: Sequence[Sentence], letter: int, whole: str, part: str) -> str:
    """What stands at this letter, in words."""
    places = [(number, s.tokens, i) for number, s in enumerate(sentences, 1) for i in range(len(s.tokens))]
    index = bisect_right(list(accumulate(len(letters(tokens[i].word)) for _, tokens, i in places)), letter)
    if index == len(places):
        return f"{whole} ends after {part} {len(sentences)}" if sentences else f"{whole} is empty"
    number, tokens, i = places[index]
    return f"{part} {number} of {whole} has {excerpt(' '.join(token.word for token in tokens[i : i + 5]))}"
