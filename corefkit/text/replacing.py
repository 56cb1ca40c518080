"""A text with its pronouns replaced by their entities' names, wherever that is sure to keep the meaning."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from corefkit.beyond.retyping import characters
from corefkit.beyond.speech import quotations
from corefkit.display.markup import gap
from corefkit.display.naming import Name, name_of
from corefkit.document import Document, Partition, Token, chains
from corefkit.languages import profile_of
from corefkit.tree import Span

SPELLED_OUT = {"'re": "are", "'ve": "have", "'ll": "will"}  # or "they're" would become "the twins're"
# No name stands before these: "on her own", "them all", "he who waits". And "she'd" may be "had" or "would".
ONLY_AFTER_PRONOUNS = ("own", "all", "both", "each", "who", "'d")
_IMPERSONAL = """rain snow hail sleet pour drizzle thunder freeze cold hot warm cool chilly sunny windy cloudy foggy
    stormy rainy dark light quiet late early seem appear look feel sound turn happen matter depend take"""
IMPERSONAL = frozenset(_IMPERSONAL.split())  # lemmas that can be said of an "it" that stands for nothing
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def _subjects(document: Document) -> dict[int, Span]:
    """For each word of a verb phrase, the subject of the smallest clause around it that has one."""
    found: dict[int, Span] = {}
    for sentence, offset in zip(document.sentences, document.sentence_starts, strict=False):
        tree = sentence.tree
        assert tree
        for children in tree.children():
            subject = None
            for child in children:
                start, end = (offset + edge for edge in tree.spans[child])
                if tree.labels[child] == "NP" and tree.labels[tree.parents[child]] == "S":
                    subject = start, end
                elif tree.labels[child] == "VP" and subject:
                    found |= dict.fromkeys(range(start, end), subject)
    return found


class Replacer:
    """`names` has the name for each word that is a pronoun and is to be replaced."""

    def __init__(self, text: str, document: Document, response: Partition) -> None:
        self.text, self.document = text, document
        self.tokens = [*document.tokens, Token(".", upos="PUNCT")]  # so that every word has two neighbours
        self.meanings = list(map(profile_of(document).read, self.tokens))
        self.forms = [token.word.lower().replace("’", "'") for token in self.tokens]
        self.subjects, self.quotations = _subjects(document), quotations(document)
        self.subject_starts = {start for start, _ in self.subjects.values()}
        self.is_english = document.language == "en"
        self.apostrophe = "’" if text.count("’") > text.count("'") else "'"
        fitting: dict[int, Name] = {}
        for entity in chains(response):
            name, spans = name_of(document, entity), [document.mentions[m].pieces[0] for m in entity]
            fitting |= {word: name for word in self._pronouns(spans) if self._fits(name, word, spans)}
        self.names = {word: name for word, name in fitting.items() if self._can_move(name, word, fitting)}

    def _pronouns(self, entity: Sequence[Span]) -> list[int]:
        """Those of the third person but for reflexives. A "he" among several "she" is likely the model's mistake."""
        words = [start for start, end in entity if end == start + 1 and self.meanings[start].category == "PRON"]
        third = {word: self.meanings[word] for word in words if self.meanings[word].person == "3"}
        kinds = Counter((meaning.gender, meaning.number) for meaning in third.values())
        return [word for word, m in third.items() if not m.reflexive and 2 * kinds[m.gender, m.number] > len(third)]

    def _fits(self, name: Name, pronoun: int, entity: Sequence[Span]) -> bool:
        start, end = name.span
        # In "a man with his dog" and "They call her Ann", the pronoun and the name belong to one statement.
        if not name.category or pronoun < end and all(m.category != "PUNCT" for m in self.meanings[pronoun:start]):
            return False
        if self.is_english:
            return self._is_specific(name) and self._agrees(name, pronoun) and self._is_plain(pronoun, entity)
        if self.meanings[pronoun].possessive or self.meanings[start].definiteness in ("indefinite", "quantified"):
            return False
        if self.document.language == "zh":
            return True
        # Elsewhere a name may be inflected and a pronoun a clitic, so only one subject takes the place of another.
        place, _ = characters(self.document, (pronoun, pronoun + 1))
        are_subjects = self.subjects.get(pronoun + 1) == (pronoun, pronoun + 1) and self.subjects.get(end) == name.span
        return name.category == "PROPN" and are_subjects and not self.text[place - 1 : place].strip()

    def _is_specific(self, name: Name) -> bool:
        """Said again, "every child", "two men" or "apples" need not be the same ones. "A man" becomes "the man"."""
        start, end = name.span
        definiteness = self.meanings[start].definiteness
        if definiteness:
            return definiteness in ("definite", "demonstrative") or self.forms[start] in ("a", "an")
        return name.category == "PROPN" or any(meaning.possessive for meaning in self.meanings[start:end])

    def _agrees(self, name: Name, pronoun: int) -> bool:
        """Neither "the firm have left" nor "the owner of the dog's hat"."""
        words = self.meanings[slice(*name.span)]
        core = list(takewhile(lambda word: word.category != "ADP", words))
        if self.meanings[pronoun].possessive and core != words and name.category != "PROPN":
            return False
        head = [word for word in core if word.category in ("NOUN", "PROPN")][-1]
        number = "pl" if any(word.category == "CCONJ" for word in core) else head.number
        return number == self.meanings[pronoun].number

    def _is_plain(self, pronoun: int, entity: Sequence[Span]) -> bool:
        """Whether an English pronoun stands where a name could, and can be read in one way only."""
        before, form, after = (self.forms[pronoun + step] for step in (-1, 0, 1))
        is_one_of_two = {before, after} & {"or", "/"}  # "he or she"
        is_tag_question = after == "?" and "," in self.forms[max(pronoun - 3, 0) : pronoun]  # "..., didn't she?"
        if after in ONLY_AFTER_PRONOUNS or is_one_of_two or is_tag_question:
            return False
        if form == "her":
            return self._has_sure_case(pronoun, entity)
        return form != "it" or not self._may_be_empty(pronoun)

    def _has_sure_case(self, her: int, entity: Sequence[Span]) -> bool:
        """No tagger can tell "let her sleep" from "lost her sleep". But the subject as an object would be "herself"."""
        may_own = self.meanings[her + 1].category in ("NOUN", "PROPN", "NUM", "ADJ", "VERB")
        if not self.meanings[her].possessive:
            return not may_own
        may_be_object = self.meanings[her - 1].category == "VERB" and self.tokens[her - 1].lemma != "be"
        return may_own and (not may_be_object or self.subjects.get(her) in entity)

    def _may_be_empty(self, it: int) -> bool:
        """As in "It is raining", "It was noon", "It turned out that she won" and "She found it hard to go"."""
        rest = list(takewhile(lambda i: not self._ends_statement(i), range(it + 1, len(self.tokens))))
        after_verbs = list(dropwhile(lambda kind: kind in ("VERB", "ADV"), (self.meanings[i].category for i in rest)))
        lemmas = {self.tokens[i].lemma.lower() for i in rest}
        equates = "be" in lemmas and any(category in NOMINAL for category in after_verbs)
        is_idiom = self.tokens[it - 1].lemma in ("do", "make", "damn")
        return "VERB" in after_verbs or equates or is_idiom or bool(lemmas & IMPERSONAL)

    def _ends_statement(self, word: int) -> bool:
        """A full stop does, and an "and" before a new subject."""
        is_joint = self.meanings[word].category == "CCONJ" and word + 1 in self.subject_starts
        return is_joint or self.forms[word] in (".", "!", "?", ";") or word in self.document.sentence_starts

    def _can_move(self, name: Name, pronoun: int, fitting: dict[int, Name]) -> bool:
        """A pronoun inside the name must be replaced in its turn, and "my keys" are others in another's mouth."""
        start, end = characters(self.document, (min(pronoun, name.span[0]), max(pronoun, name.span[0]) + 1))

        def keeps_its_meaning(word: int) -> bool:
            if self.meanings[word].person == "3":
                return word in fitting and not any(m.person for m in self.meanings[slice(*fitting[word].span)])
            return self.quotations[word] == self.quotations[pronoun] and len(self.text[start:end].splitlines()) == 1

        return all(keeps_its_meaning(word) for word in range(*name.span) if self.meanings[word].person)

    def replaced(self) -> str:
        parts, done = [], 0
        for word in sorted(self.names):
            start, end = characters(self.document, (word, word + 1))
            parts += [self.text[done:start], _with_capitals_of(self.tokens[word].word, self._phrase(word))]
            done = end
            if verb := SPELLED_OUT.get(self.forms[word + 1]):
                start, done = characters(self.document, (word + 1, word + 2))
                parts += [self.text[end:start], " ", _with_capitals_of(self.tokens[word + 1].word, verb)]
        return "".join(parts) + self.text[done:]

    def _phrase(self, pronoun: int) -> str:
        """Its name as in the middle of a sentence. The pronouns in a name go too: "her cat" becomes "Ines's cat"."""
        start, end = self.names[pronoun].span
        phrase = ""
        for word in range(start, end):
            phrase += gap(self.document, word, self.text) if word > start else ""
            if word in self.names:
                phrase += self._phrase(word)
            elif word == start and self.is_english and self.meanings[word].definiteness == "indefinite":
                phrase += "the"
            elif word == start and self._has_capital_by_position(word):
                phrase += self.tokens[word].word.lower()
            else:
                phrase += self.tokens[word].word
        if not self.meanings[pronoun].possessive:
            return phrase
        is_plural_in_s = self.meanings[end - 1].number == "pl" and phrase.endswith("s")
        return phrase + self.apostrophe + ("" if is_plural_in_s else "s")

    def _has_capital_by_position(self, word: int) -> bool:
        """An adjective may be "French", and a German noun always has its capital."""
        meaning, spelling = self.meanings[word], self.tokens[word].word
        opens = word in self.document.sentence_starts or self.meanings[word - 1].category == "PUNCT"
        is_common = meaning.category in ("DET", "PRON", "NUM") or self.is_english and meaning.category == "NOUN"
        return opens and spelling.istitle() and spelling != "I" and (is_common or bool(meaning.definiteness))


def _with_capitals_of(pronoun: str, phrase: str) -> str:
    """A name such as "eBay" keeps its own."""
    if pronoun.isupper():
        return phrase.upper()
    if pronoun.istitle() and phrase.partition(" ")[0].islower():
        return phrase[0].upper() + phrase[1:]
    return phrase
