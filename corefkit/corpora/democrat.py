"""Democrat, the French corpus: a parser's CoNLL-U columns, and last a column of CoNLL-2012's brackets."""

import re
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.document import Annotated, Document
from corefkit.formats import conll, conllu
from corefkit.formats.text import read_text
from corefkit.languages import french
from corefkit.support.splitters import last_quarter
from corefkit.syntax.phrases import from_dependencies

DATA = "boberle/coreference_databases/democrat_dem1921"


def read(root: Path) -> Splits:
    documents = [a for part in ("dev", "test") for a in read_file(root / DATA / f"dem1921_sg.{part}.conll")]
    return Splits(*last_quarter(documents), [], {})


def read_file(path: Path) -> list[Annotated]:
    """Each of the two formats' readers gets the columns that it knows."""
    rows = [line.split("\t") for line in read_text(path).split("\n") if not re.match(r"\d+-", line)]
    syntax = "\n".join("\t".join(row[:10]) for row in rows).replace("#begin document", "# newdoc")
    brackets = "\n".join("\t".join([row[0], "_", row[-1]] if len(row) > 1 else row) for row in rows)
    documents = []
    for parsed, marked in zip(conllu.parse(syntax, path), conll.parse(brackets, path), strict=True):
        name = marked.document.name.removeprefix("ge/").removesuffix(".xml")
        source = "news" if "estrepublicain" in name else "encyclopaedia" if "articleswiki" in name else "fiction"
        document = Document(name, parsed.document.sentences, marked.document.mentions)
        annotated = replace(parsed, document=document, entities=marked.entities, source=source, original=None)
        documents.append(from_dependencies(annotated, french.PROFILE))
    return documents
