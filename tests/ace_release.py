"""Writes the model-labelled sample in the layout of ACE 2004, with the traps that the real release has.

The traps: character entities and a bare ampersand; a copy with CRLF; an unclosed <TURN>; a DTD that is named but
absent; relations and names with a charseq; heads that are missing, shared or broken over a line; a shared extent;
dates in several spellings, only in a name, or nowhere; names that do not sort by date; clitics joined to their word;
an ALF and an AG file beside each document, and a list of files; other names for the APF in the earlier release.
"""

from dataclasses import replace
from datetime import date
from itertools import cycle
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from corefkit.corpora import sample
from corefkit.corpora.corpus import Splits
from corefkit.document import Partition
from corefkit.formats.brackets import format_tree
from corefkit.languages import profile_for
from corefkit.prepare import anchor, prepare

FOLDERS = {"en": "English", "ar": "Arabic", "zh": "Chinese"}
# For the documents of the main release in order of date, the sources take turns.
SOURCES = {"en": ["nwire", "bnews"], "ar": ["arabic_treebank", "nwire"], "zh": ["chinese_treebank", "bnews"]}
EARLIER = {"en": ".sgm.tmx.rdc.xml", "ar": "", "zh": ".sgm.tmx.rdc.apf.xml"}  # how the APF's name ends there
TYPES = {"person": "PER", "organization": "ORG", "place": "LOC", "object": "VEH"}
DATE_LINES = [
    "<DATE_TIME> {:%Y-%m-%d} 18:03:25 </DATE_TIME>\n",
    "<DATE_TIME> {:%m/%d/%Y} 18:03:25.41 </DATE_TIME>\n",
    "<DATETIME> {:%Y%m%d} </DATETIME>\n",
    "",
]
TRAPS = """@ partners story 2021-01-01
(S (NP=organization:firm Wren/NNP=person:wren &/CC Stone/NNP) (VP bought/VBD (NP=organization:shop Reed/NNP &/CC \
Pike/NNP) (PP from/IN (NP=organization Frost/NNP &/CC Sons/NNPS))) .)
(S (NP=wren Jonas/NNP Wren/NNP) (VP runs/VBZ (NP=shop it/PRP) (PP for/IN (NP=firm the/DT old/JJ firm/NN))) .)
"""


class Release(NamedTuple):
    path: Path
    earlier: Path  # for --extra-train; it has no Arabic
    evaluation: Path  # for --test
    trees: Path  # for --trees, with the documents of all three
    expected: dict[str, Splits]  # by language: the documents as they were written, in the splits that they belong to


def write_release(folder):
    release = Release(folder / "ace2004", folder / "ace2003", folder / "ace2004-eval", folder / "parses", {})
    for stray in ("docs/README", "docs/file.tbl", "index.html", "data/English/.DS_Store"):
        _write(release.path / stray, "Not a document.\n")
    for language in FOLDERS:
        splits = sample.read(sample.texts()[language])
        pool = sorted(splits.train + splits.devtest, key=lambda annotated: annotated.date)
        earlier, pool = ([], pool) if language == "ar" else (pool[:1], pool[1:])
        if language == "en":
            _write(folder / "traps.txt", TRAPS)
            pool = sample.read(folder / "traps.txt").devtest + pool
        train = _write_documents(earlier, language, release.earlier, release.trees, EARLIER[language])
        main = _write_documents(pool, language, release.path, release.trees)
        test = _write_documents(splits.test, language, release.evaluation, release.trees)
        devtest = []
        for source in {annotated.source for annotated in main}:
            documents = [annotated for annotated in main if annotated.source == source]
            train += documents[: len(documents) * 3 // 4]
            devtest += documents[len(documents) * 3 // 4 :]
        release.expected[language] = Splits(train, devtest, test, {})
    return release


def _write_documents(documents, language, root, trees, ending=".apf.xml"):
    written, sources = [], cycle(SOURCES[language])
    for number, annotated in enumerate(prepare(documents, language)):
        source = "fisher_transcripts" if annotated.source == "conversation" else next(sources)
        day = date.fromisoformat(annotated.date)
        day = day.replace(year=day.year - 21)
        name, date_line = _name_and_date(source, language, day, number)
        annotated = _as_ace(annotated, name, source)
        sgm, places = _sgm(annotated.document, source, date_line)
        path = root / "data" / FOLDERS[language] / source / name
        _write(f"{path}.sgm", sgm.replace("\n", "\r\n") if number % 3 == 1 else sgm)
        _write(f"{path}{ending}", apf := _apf(annotated, sgm, places))
        if ending == ".apf.xml":
            alf = apf.replace("<entity ", "<composite_entity><entity ").replace("apf.v4", "alf.v4")
            _write(f"{path}.alf.xml", alf.replace("</entity>", "</entity></composite_entity>"))
            _write(f"{path}-pp.ag.xml", '<?xml version="1.0"?>\n<AGSet id="x"></AGSet>\n')
        _write(trees / f"{name}.ptb", "\n".join(format_tree(s.tree) for s in annotated.document.sentences))
        written.append(annotated)
    if written and ending == ".apf.xml":
        rows = "".join(f"{annotated.document.name}\t{annotated.source}\n" for annotated in written)
        _write(root / "data" / FOLDERS[language] / f"FileList_{FOLDERS[language]}", f"FileID\tType\n{rows}")
    return written


def _name_and_date(source, language, day, number):
    date_line = DATE_LINES[number // 2 % len(DATE_LINES)].format(day)
    if source == "chinese_treebank":
        return f"chtb_{(day - date(2000, 1, 1)).days:03}", ""
    if source == "arabic_treebank":
        return f"{day:%Y%m%d}_AFP_ARB.{number:04}", ""
    if source == "fisher_transcripts":
        return f"fsh_{99999 - (day - date(2000, 1, 1)).days}", DATE_LINES[0].format(day)
    outlet = "ZYXWVUTSRQPONMLKJIHG"[number] + language.upper()  # later documents come earlier in the alphabet
    return f"{outlet}{day:%Y%m%d}.1800.{number:04}", date_line


def _as_ace(annotated, name, source):
    """With ACE's heads and types."""
    document = annotated.document
    mentions = []
    for mention, anchored in zip(document.mentions, anchor(document), strict=True):
        words = [profile_for(document.language).fold(word) for word in document.words(mention)]
        at = mention.start + words.index(anchored.head_word)
        whole = anchored.type == "NAM" or anchored.reflexive
        mentions.append(
            mention._replace(
                head=(mention.start, mention.end) if whole else (at, at + 1),
                entity_type=TYPES.get(mention.entity_type, "FAC"),
                mention_type=anchored.type,
            )
        )
    labelled = list(zip(mentions, annotated.entities.labels(), strict=True))
    if document.name == "partners":
        firm, last = mentions[0], mentions[-1]
        labelled.append((firm._replace(head=(2, 3), entity_type="PER"), "the same extent"))
        labelled.append((last._replace(pieces=((last.start + 1, last.end),)), "the same head"))
    labelled.sort(key=lambda pair: pair[0].position())
    document = replace(document, name=name, mentions=tuple(mention for mention, _ in labelled))
    entities = Partition.from_labels(label for _, label in labelled)
    return replace(annotated, document=document, entities=entities, source=source)


def _sgm(document, source, date_line):
    """The file, and where each token lies in it."""
    text = f"<DOC>\n<DOCNO> {document.name} </DOCNO>\n<DOCTYPE> NEWS STORY </DOCTYPE>\n{date_line}<BODY>\n<TEXT>\n"
    places, ampersands = [], cycle(["&amp;", "&AMP;", "&"])
    for sentence in document.sentences:
        text += "<TURN>\n" if source in ("bnews", "fisher_transcripts") else ""
        for before, token in zip((None, *sentence.tokens), sentence.tokens, strict=False):
            if before and not _joined(before, token, document.language):
                text += "\n" if before.tag == token.tag == "NNP" else " "
            word = next(ampersands) if token.word == "&" else token.word
            places.append((len(text), len(text) + len(word)))
            text += word
        text += "\n"
    return f"{text}</TEXT>\n</BODY>\n</DOC>\n", places


def _joined(before, token, language):
    if language == "ar":
        return token.tag in ("PRON", "POSS_PRON", "PUNC") or before.word in ("و", "ل", "ب")
    return language == "zh" or token.word in (*".,!?”", "'s") or before.word == "“"


def _apf(annotated, sgm, places):
    def charseq(span):
        start, end = places[span[0]][0], places[span[1] - 1][1]
        tags = sum(len(piece.partition(">")[0]) + 2 for piece in sgm[:start].split("<")[1:])
        text = escape(sgm[start:end].replace("&amp;", "&"))
        return f'<charseq START="{start - tags}" END="{end - tags - 1}">{text}</charseq>'

    name, mentions = annotated.document.name, annotated.document.mentions
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE source_file PUBLIC "SYSTEM" "apf.v4.0.1.dtd">',
        f'<source_file URI="{name}.sgm" SOURCE="newswire" TYPE="text" VERSION="4.0">\n<document DOCID="{name}">',
    ]
    for number, entity in enumerate(annotated.entities):
        first, kind = mentions[entity[0]], "SPC" if number % 5 < 4 else "GEN"
        lines.append(f'<entity ID="{name}-E{number}" TYPE="{first.entity_type}" SUBTYPE="Other" CLASS="{kind}">')
        for index in entity:
            mention = mentions[index]
            headless = index % 7 == 6 and mention.end - mention.start == 1
            lines += [
                f'<entity_mention ID="{number}-{index}" TYPE="{mention.mention_type}">',
                f"<extent>{charseq(mention.pieces[0])}</extent>",
                "" if headless else f"<head>{charseq(mention.head)}</head>",
                "</entity_mention>",
            ]
        lines.append(f"<entity_attributes><name>{charseq(first.head)}</name></entity_attributes>\n</entity>")
    lines += [
        f'<relation ID="{name}-R1" TYPE="PHYS"><relation_mention ID="1-1">',
        f"<ldc_extent>{charseq((0, 2))}</ldc_extent></relation_mention></relation>\n</document>\n</source_file>\n",
    ]
    return "\n".join(lines)


def _write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode())
