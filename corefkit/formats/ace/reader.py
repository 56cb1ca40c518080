"""Joins an APF file's mentions to the words of its SGM file."""

from bisect import bisect_left
from itertools import accumulate
from pathlib import Path

from corefkit.document import Annotated, Document, Mention, Partition
from corefkit.formats import detect, segments
from corefkit.formats.ace import apf, sgm
from corefkit.formats.spans import Words, fault_of, same_text
from corefkit.formats.text import read_text
from corefkit.support.errors import bad_input, counted, excerpt, warn
from corefkit.tree import Span

_LANGUAGES = {"english": "en", "arabic": "ar", "chinese": "zh"}
_NOT_TEXT = {
    *("DOCID", "DOCNO", "DOCTYPE", "HEADER", "SLUG", "FOOTER", "TRAILER", "END_TIME", "ENDTIME", "POSTDATE"),
    *sgm.DATE_TAGS,
    *sgm.SPEAKER_TAGS,
}


def parse(text: str, path: str | Path) -> list[Annotated]:
    """`text` is that of the APF file at `path`."""
    listed = apf.mentions(text, path)
    source_path = detect.text_of(Path(path))
    if not source_path:
        missing = f"{detect.ace_name(Path(path))}.sgm"
        raise bad_input(path, None, f"{missing} is not beside it; ACE needs both the APF and the SGM file")
    name = source_path.stem
    charseqs = [charseq for mention in listed for charseq in (mention.extent, mention.head) if charseq]
    source, passages = _source(source_path, charseqs, path)
    spans = sorted(charseq.span for charseq in charseqs)
    starts, furthest = [start for start, _ in spans], [0, *accumulate((end for _, end in spans), max)]
    body = [p for p in passages if p.tag not in _NOT_TEXT or furthest[bisect_left(starts, p.span[1])] > p.span[0]]
    sentences = segments.sentences(source, [(p.span, p.speaker) for p in body], spans, sgm.unescape)
    words = Words.of(sentences)
    kept: dict[tuple[Span, Span | None], tuple[Mention, apf.ApfMention]] = {}
    for item in listed:
        extent, head = words.under(*item.extent.span), words.under(*item.head.span) if item.head else None
        if head and not extent[0] <= head[0] < head[1] <= extent[1]:
            warn(f"{path}:{item.extent.line}: this mention's head lies outside its extent, and is not used")
            head = None
        kept.setdefault((extent, head), (Mention((extent,), head, item.entity_type, item.mention_type), item))
    if len(kept) < len(listed):
        warn(f"{path}: lists {counted(len(listed) - len(kept), 'mention')} again, with one extent and head; kept once")
    ordered = sorted(kept.values(), key=lambda pair: pair[0].position())
    language, genre = _layout(Path(path))
    stated = next((source[slice(*p.span)] for tag in sgm.DATE_TAGS for p in passages if p.tag == tag), "")
    annotated = Annotated(
        Document(name, tuple(sentences), tuple(mention for mention, _ in ordered), language),
        Partition.from_labels(item.entity for _, item in ordered),
        path=str(path),
        date=sgm.date(stated, name),
        source=genre,
        entity_classes=tuple(item.entity_class for _, item in ordered),
    )
    return [annotated]


def _source(source_path: Path, charseqs: list[apf.Charseq], path: str | Path) -> tuple[str, list[sgm.Passage]]:
    """The text in which every span has the words that it carries. A copy may have gained blanks at its line ends."""
    text = read_text(source_path)
    copies = map(sgm.passages, (text, "\n".join(line.rstrip(" \t") for line in text.split("\n"))))
    source, passages = min(copies, key=lambda copy: [len(find(charseqs, copy[0])) for find in (_misfits, _ragged)])
    faults = _misfits(charseqs, source)
    if not faults and len(ragged := _ragged(charseqs, source)) > len(charseqs) / 2:
        cause = f"most spans end inside a word of {source_path.name}, as {excerpt(source[slice(*ragged[0].span)])} does"
        raise bad_input(path, ragged[0].line, f"{cause}; use the SGM file as it was released")
    if not faults:
        return source, passages
    wrong = faults[0]
    start, end = wrong.span
    found = "lie past its end" if end > len(source) else f"are {excerpt(source[start:end])}"
    cause = f"this span is {excerpt(wrong.text.strip())}, but characters {start} to {end - 1} of {source_path.name}"
    raise bad_input(path, wrong.line, f"{cause} {found}; use the SGM file as it was released")


def _misfits(charseqs: list[apf.Charseq], source: str) -> list[apf.Charseq]:
    def fits(charseq: apf.Charseq) -> bool:
        there, carried = (sgm.unescape(sgm.unescape(text)) for text in (source[slice(*charseq.span)], charseq.text))
        return not fault_of(source, *charseq.span) and (not carried.strip() or same_text(there, carried))

    return [charseq for charseq in charseqs if not fits(charseq)]


def _ragged(charseqs: list[apf.Charseq], source: str) -> list[apf.Charseq]:
    """Before 2004 a span carries no text, so only its end can show a drift. Its start may follow an Arabic clitic."""
    bare = [(charseq, charseq.span[1]) for charseq in charseqs if not charseq.text.strip()]
    return [charseq for charseq, end in bare if segments.splits_a_word(source, end) or source[end - 1 : end].isspace()]


def _layout(path: Path) -> tuple[str, str]:
    """The language and the source in ``<Language>/<source>/<id>.apf.xml``."""
    folders = [folder.name for folder in path.absolute().parents][:3]
    for depth, folder in enumerate(folders):
        if folder.lower() in _LANGUAGES:
            return _LANGUAGES[folder.lower()], folders[depth - 1] if depth else ""
    return "", folders[0]
