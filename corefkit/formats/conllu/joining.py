"""Joins the sentences that a mention runs across, since udapi and UD's validator refuse such a mention."""

import re
from collections.abc import Iterable
from itertools import accumulate, groupby

from corefkit.formats.losses import Loss, Losses

_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")


def joined(lines: list[str], spans: Iterable[tuple[int, int]], lost: Losses) -> list[str]:
    """`spans` has the first and the last line of each mention."""
    block_of = [*accumulate(not line for line in lines)]
    tied = {block for first, last in spans for block in range(block_of[first] + 1, block_of[last] + 1)}
    if not tied:
        return lines
    sentences: list[list[str]] = []
    for block, numbered in groupby(enumerate(lines), lambda item: block_of[item[0]]):
        sentence = [line for _, line in numbered if line]
        if block not in tied:
            sentences.append(sentence)
        elif any(line[0] != "#" for line in sentence):
            sentences[-1] = _join(sentences[-1], sentence)
            lost[Loss.JOINED] += 1
    return [line for sentence in sentences for line in (*sentence, "")]


def _join(first: list[str], second: list[str]) -> list[str]:
    """The second's root hangs from the first's, and of its comments only the text is kept."""
    rows = [line.split("\t") for line in first if line[0] != "#"]
    words = [row for row in rows if row[0].isdecimal()]
    root = next((row[0] for row in words if row[6] == "0"), None)
    empty_at_end = sum(row[0].startswith(f"{len(words)}.") for row in rows)

    def moved(match: re.Match[str]) -> str:
        word, _, empty = match[0].partition(".")
        if empty:
            return f"{int(word) + len(words)}.{int(empty) + empty_at_end * (word == '0')}"
        return word if word == "0" else str(int(word) + len(words))

    added = []
    for row in (line.split("\t") for line in second if line[0] != "#"):
        for column in (0, 6, 8):
            row[column] = re.sub(r"(?<![^|-])\d{1,9}(\.\d{1,9})?", moved, row[column])
        if root and row[6] == "0":
            row[6:8] = root, "parataxis"
        added.append("\t".join(row))
    text = next((match[1] for line in second if (match := _TEXT.match(line))), "")
    space = "" if "SpaceAfter=No" in words[-1][9] or not text else " "
    return [line + space + text if _TEXT.match(line) else line for line in first] + added
