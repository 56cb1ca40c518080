"""KorKor without its dropped pronouns."""

from pathlib import Path

from corefkit.corpora import korkor
from corefkit.corpora.corpus import Splits


def read(root: Path) -> Splits:
    return korkor.read(root, zeros=False)
