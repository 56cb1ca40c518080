"""`write`, for resolved texts as for annotated documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import isnan
from pathlib import Path

from corefkit import formats
from corefkit.document import Annotated, Document
from corefkit.support.errors import bad_input
from corefkit.support.files import as_csv, write_atomically
from corefkit.text.resolved import Resolved, ResolvedMention, rows_of

FOR_READING = (".csv", ".html")  # and not for scoring


def write(
    path: str | Path,
    documents: Sequence[Annotated] | Sequence[Resolved] | Resolved,
    *,
    response: bool = False,
    e2e_names: bool = False,
    lossy: bool = False,
) -> None:
    """Write documents in the format that the extension names, if that format can hold all their mentions.

    path: ends in .conll, .conllu or .jsonl. For resolved texts, .csv gives a table of mentions, and .html a page.
    documents: annotated ones, or what `resolve_text` gives, alone or in a list.
    response: whether they are written for their entities alone. Otherwise a warning names what the format has no
        place for, such as trees. A response leaves `predicted` out.
    e2e_names: whether part 0 of story is story_0, as in e2e-coref.
    lossy: whether to drop or change the mentions that the format cannot hold, with a warning, and not refuse.
    """
    given: list[Annotated | Resolved] = [documents] if isinstance(documents, Resolved) else list(documents)
    annotated = [each for each in given if not isinstance(each, Resolved)]
    resolved = [each for each in given if isinstance(each, Resolved)]
    if annotated and resolved:
        raise bad_input(path, None, "takes either annotated documents or resolved texts; write them to two files")
    if resolved and Path(path).suffix.lower() in FOR_READING:
        write_for_reading(Path(path), resolved)
    else:
        annotated += [Annotated(d, each.response) for d, each in zip(_named_apart(resolved), resolved, strict=True)]
        formats.write(path, annotated, response=response or bool(resolved), e2e_names=e2e_names, lossy=lossy)


def _named_apart(resolved: Iterable[Resolved]) -> Iterator[Document]:
    """`resolve_text` calls every document "text", so the second becomes "text-2"."""
    seen = Counter[str]()
    for _, document, _ in resolved:
        seen[document.name] += 1
        yield document if seen[document.name] == 1 else replace(document, name=f"{document.name}-{seen[document.name]}")


def write_for_reading(path: Path, resolved: Sequence[Resolved]) -> None:
    documents = list(_named_apart(resolved))
    if path.suffix.lower() == ".html":
        from corefkit.display.story import entities_page

        texts = [each.text for each in resolved] if any(each.text for each in resolved) else []
        write_atomically(path, entities_page(documents, [r.response for r in resolved], texts).encode(errors="replace"))
        return
    rows = [
        (document.name, *row[:-1], "" if isnan(row.probability) else round(row.probability, 4))
        for document, each in zip(documents, resolved, strict=True)
        for row in rows_of(each)
    ]
    table = as_csv(["document", *ResolvedMention._fields], rows, line_end="\r\n")
    encoding = "utf-8" if table.isascii() else "utf-8-sig"  # Excel reads UTF-8 only after a byte-order mark
    write_atomically(path, table.encode(encoding, errors="replace"))
