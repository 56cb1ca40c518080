import pytest

from corefkit.document import Dependency, Token


@pytest.fixture(scope="session")
def arcs_of():
    """Call it with "John/PROPN/2/nsubj sleeps/VERB/0/root" to get the tokens and their dependencies."""

    def read(text):
        rows = [word.replace("~", " ").split("/") for word in text.split()]
        tokens = tuple(Token(word, upos=upos) for word, upos, _, _ in rows)
        return tokens, [Dependency(int(head) - 1, relation) for _, _, head, relation in rows]

    return read
