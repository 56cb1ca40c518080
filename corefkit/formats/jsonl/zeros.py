"""In the CRAC shared task's JSON, a token that begins with ## is an empty node. It follows the word it depends on."""

from collections.abc import Sequence

from corefkit.document import ZERO, EmptyNode, Mention, Sentence, Token
from corefkit.tree import Span


class Zeros:
    """Takes the empty nodes out of the tokens, which the offsets count."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences: list[Sentence] = []
        self.ids: list[str] = []  # of each token, if it is an empty node
        self.words_before = [0]  # each token, and the end
        for sentence in sentences:
            words: list[Token] = []
            nodes, number = [], 0
            for token in sentence.tokens:
                number = number + 1 if token.word.startswith("##") else 0
                self.ids.append(f"{len(words)}.{number}" if number else "")
                self.words_before.append(self.words_before[-1] + (not number))
                if number:
                    nodes.append(EmptyNode(self.ids[-1], Token(token.word[2:] or ZERO), len(words) - 1, "dep"))
                else:
                    words.append(token)
            self.sentences.append(sentence._replace(tokens=tuple(words), empty_nodes=tuple(nodes)))

    def moved(self, mention: Mention) -> Mention:
        edges = dict.fromkeys((self.ids[mention.start], self.ids[mention.end - 1]))
        return mention._replace(
            pieces=(self._words(mention.pieces[0]),),
            head=mention.head and self._words(mention.head),
            empty_nodes=tuple(filter(None, edges)),
        )

    def _words(self, tokens: Span) -> Span:
        return self.words_before[tokens[0]], self.words_before[tokens[1]]
