"""Head words, and the word that each word modifies."""

from dataclasses import replace

from corefkit.document import Document, Token
from corefkit.languages import profile_for, profile_of
from corefkit.languages.profile import Profile
from corefkit.tree import Tree


def _is_possessor(tree: Tree, node: int, profile: Profile) -> bool:
    last = tree.spans[node][1] - 1
    word = profile.read(Token(tree.words[last], tag=tree.labels[tree.leaves[last]]))
    return word.possessive and word.category == "PART"


def with_heads(tree: Tree, profile: Profile) -> Tree:
    """The tree with the head word of each node, by the language's head rules, unless it has them already."""
    if tree.heads:
        return tree
    heads = [start for start, _ in tree.spans]
    for node, children in reversed(list(enumerate(tree.children()))):
        if len(children) > 1:
            labels = [tree.labels[child] for child in children]
            chosen = profile.head_child(tree.labels[node], labels)
            if labels[chosen : chosen + 2] == ["NP", "NP"] and _is_possessor(tree, children[chosen], profile):
                chosen += 1  # labels alone cannot tell "Miss Smith's description" from an apposition
            heads[node] = heads[children[chosen]]
        elif children:
            heads[node] = heads[children[0]]
    return tree._replace(heads=tuple(heads))


def governors(tree: Tree) -> list[int]:
    """The paper's h(x) for each word x of a headed tree: the head word that x modifies, or -1."""
    governors = [-1] * len(tree.words)
    for head, parent in zip(tree.heads[1:], tree.parents[1:], strict=True):
        if head != tree.heads[parent]:
            governors[head] = tree.heads[parent]
    return governors


def with_profile(document: Document, name: str) -> Document:
    """The document under another profile. Heads that came from dependencies stay, and the others follow its rules."""
    old, new = profile_of(document), profile_for(document.language, name)

    def headed(tree: Tree) -> Tree:
        bare = tree._replace(heads=())
        return with_heads(bare, new) if with_heads(bare, old) == tree else tree

    sentences = tuple(s._replace(tree=s.tree and headed(s.tree)) for s in document.sentences)
    return replace(document, sentences=sentences, profile=name)
