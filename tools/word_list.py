"""Makes the English word list from WordNet 3.0's `dict` folder and the first names of Faker 40.83.0.

    python tools/word_list.py WORDNET_FOLDER

A stored model depends on every entry, so a changed list needs a new file and new names for the features that read it.
"""

import gzip
import json
import pkgutil
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

TARGET = Path(__file__).parents[1] / "corefkit/languages/english_words.json.gz"
MOST_SENSES = 4
SORT_OF_FILE = {18: "person", 5: "animal", 15: "place", 17: "place", 28: "time", 10: "message"}
SORT_OF_FILE |= dict.fromkeys([6, 8, 13, 20, 27], "thing") | dict.fromkeys([4, 11, 22], "event")
SORT_BELOW = {"07950920": "group", "07942152": "group", "00007846": "person", "00015388": "animal", "00027167": "place"}
SEX_BELOW = {"09624168": "m", "09619168": "f"}
SEXED = {
    "m": "man male boy husband father son brother gentleman nobleman king monk",
    "f": "woman female girl wife mother daughter sister lady noblewoman queen nun widow",
}


class Sense(NamedTuple):
    file: int  # WordNet's lexicographer file, such as noun.person
    words: list[str]
    parents: list[str]
    gloss: str


def first_names() -> dict[str, str]:
    """Each list votes, and an English one counts three times. A name under 80% for one sex is for both."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for locale in pkgutil.iter_modules(import_module("faker.providers.person").__path__):
        provider = import_module(f"faker.providers.person.{locale.name}").Provider
        for sex, word in (("m", "male"), ("f", "female")):
            lists = [getattr(provider, f"first_{kind}names_{word}", ()) for kind in ("", "romanized_")]
            bare = {re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", n)) for names in lists for n in names}
            for name in filter(re.compile("[A-Z][a-z]+").fullmatch, bare):
                votes[name][sex] += 3 if locale.name in ("en_US", "en_GB", "en_IE", "en_NZ") else 1
    return {name: next((sex for sex in v if v[sex] >= 0.8 * v.total()), "") for name, v in sorted(votes.items())}


def rows(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def read_senses(folder: Path) -> dict[str, Sense]:
    senses = {}
    for line in rows(folder / "data.noun"):
        head, _, gloss = line.partition(" | ")
        id, file, _, count, *rest = head.split()
        senses[id] = Sense(int(file), rest[: 2 * int(count, 16) : 2], re.findall(r" @i? (\d{8}) n", head), gloss)
    return senses


def nouns(folder: Path) -> tuple[dict[str, str], list[str]]:
    """Each word's commonest senses, by number; and each sense's sort, sex and parents."""
    senses = read_senses(folder)

    @cache
    def above(id: str) -> frozenset[str]:
        return frozenset({id}).union(*map(above, senses[id].parents))

    def sort(id: str) -> str:
        below = (name for top, name in SORT_BELOW.items() if top in above(id))
        return SORT_OF_FILE.get(senses[id].file) or next(below, "abstract")

    def sex(id: str) -> str:
        """From the noun that the definition opens with: "the brother of your father or mother"."""
        if sort(id) != "person" or senses[id].words[0][0].isupper():
            return "-"
        opening = re.split(r"[;,]| (?:of|who|whose|that|in|with|to|for|by|from) ", senses[id].gloss)[0]
        words = re.sub(r"\(.*?\)|\w+'s", "", opening).split()[:5]
        words += re.findall(r"^[\w ]+ who is a (man|woman)\b", senses[id].gloss)
        found = {sex for sex, sexed in SEXED.items() if set(sexed.split()) & set(words)}
        found = found or {sex for top, sex in SEX_BELOW.items() if top in above(id)}
        return found.pop() if len(found) == 1 and "person" not in words else "-"

    meanings: dict[str, list[str]] = defaultdict(list)
    for lemma, _, count, *rest in map(str.split, rows(folder / "index.noun")):
        for id in rest[-int(count) :]:
            for word in senses[id].words:
                if word.lower() == lemma and ("_" not in word or word.istitle()):
                    meanings[word.replace("_", " ")].append(id)
    kept = sorted({top for ids in meanings.values() for id in ids[:MOST_SENSES] for top in above(id)})
    number = {id: str(place) for place, id in enumerate(kept)}
    words = {word: " ".join(number[id] for id in ids[:MOST_SENSES]) for word, ids in sorted(meanings.items())}
    return words, [" ".join([sort(id), sex(id), *(number[parent] for parent in senses[id].parents)]) for id in kept]


if __name__ == "__main__":
    words, senses = nouns(Path(sys.argv[1]))
    content = json.dumps({"names": first_names(), "nouns": words, "senses": senses}, separators=(",", ":"))
    TARGET.write_bytes(gzip.compress(content.encode(), mtime=0))
