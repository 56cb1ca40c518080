"""What first names and nouns stand for. `tools/word_list.py` makes the English list; its licences lie beside it."""

import gzip
import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Sense(NamedTuple):
    id: int
    sort: str  # person, group, animal, place, thing, time, event, message or abstract
    sex: str  # "m", "f" or ""
    above: frozenset[int]  # the senses that it is a kind or an instance of


class WordList:
    def __init__(self, file: str) -> None:
        content = json.loads(gzip.decompress(Path(__file__).with_name(file).read_bytes()))
        self._names: dict[str, str] = content["names"]
        self._nouns: dict[str, str] = content["nouns"]
        self._senses: list[str] = content["senses"]
        self._sense = cache(self._read_sense)

    def _read_sense(self, id: int) -> Sense:
        sort, sex, *parents = self._senses[id].split()
        above = frozenset(map(int, parents)).union(*(self._sense(int(parent)).above for parent in parents))
        return Sense(id, sort, sex.strip("-"), above)

    def first_name(self, word: str) -> str | None:
        """ "m" or "f"; "" for a name of both, and None for a word that is not listed."""
        return self._names.get(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).title())

    def senses(self, noun: str) -> list[Sense]:
        """The commonest first. Case matters: "Porter" is not "porter"."""
        return [self._sense(int(id)) for id in self._nouns.get(noun, "").split()]


word_list = cache(WordList)
