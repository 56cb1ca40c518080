"""The one place where bytes become text."""

import codecs
import re
from pathlib import Path

from corefkit.formats.limits import MAX_BYTES
from corefkit.support.errors import bad_input, line_at

# What begins a line of CoNLL: nothing, a comment, a word's number, or a name and a number.
_STRAY_RETURN = re.compile(r"\r(?![\r\n#]|\d+(?:[-.]\d+)?[ \t]|\S++[ \t]++\d++[ \t])")


def read_text(path: str | Path, keep_line_ends: bool = False) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Line ends become LF, unless kept."""
    text = _decoded(path)
    return text.removeprefix("\ufeff") if keep_line_ends else _with_line_feeds(text)  # offsets must hold for the file


def read_rows(path: str | Path) -> str:
    """As `read_text`, for a format with a row a line: a carriage return inside a row is dropped."""
    text = _decoded(path)
    if "\r" in text and (alone := text.count("\r") - text.count("\r\n")):
        opening = text[:1000].lstrip("\ufeff \t\r\n")[:1]
        if opening in ("{", "["):
            text = re.sub(r"(?<![}\r])\r(?![\r\n])", "", text)
        elif opening != "<" and alone < text.count("\n"):
            text = _STRAY_RETURN.sub("", text)
    return _with_line_feeds(text)


def _with_line_feeds(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined with `cat` keep their marks, at the start of a line.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")


def _decoded(path: str | Path) -> str:
    data = _read_bytes(path)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise bad_input(path, line, f"this is not {encoding.upper()} text; save the file as UTF-8") from None
    if "\0" in text:
        line = line_at(text, text.index("\0"))
        raise bad_input(path, line, "a NUL byte: this is not text, or is UTF-16 without a mark; save the file as UTF-8")
    return text


def _read_bytes(path: str | Path) -> bytes:
    try:
        with open(path, "rb") as file:
            size = Path(path).stat().st_size  # a pipe's is 0
            data = b"" if size > MAX_BYTES else file.read(size + 1 if size else MAX_BYTES + 1)
    except OSError as error:
        raise bad_input(path, None, f"cannot be read: {error.strerror or error}; check the path") from None
    if max(size, len(data)) > MAX_BYTES:
        raise bad_input(path, None, f"is over the limit of {MAX_BYTES:,} bytes a file; split it into a folder of files")
    return data
