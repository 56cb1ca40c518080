"""CoNLL-U rows, without entities, for a document that came from another format."""

from collections.abc import Sequence
from itertools import pairwise

from corefkit.document import ZERO, Annotated, Dependency, EmptyNode, Token, without_cycles
from corefkit.formats.conllu.entities import DEFAULT_FIELDS
from corefkit.formats.conllu.reader import ConlluOriginal
from corefkit.formats.losses import Loss, Losses

RELATIONS = frozenset(  # UD's, but for "root"
    {"acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj"}
    | {"dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod"}
    | {"nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum", "vocative", "xcomp"}
)


def plain_rows(annotated: Annotated, lost: Losses, enhanced: bool) -> ConlluOriginal:
    """In an `enhanced` file, which is one with empty nodes, every word needs its arc in DEPS too."""
    document = annotated.document
    lines = _comments({"meta::dateCreated": annotated.date, "meta::genre": annotated.source})
    spaces = iter(_spaces_after(document.tokens))
    for number, sentence in enumerate(document.sentences):
        words = [_cell(token.word) for token in sentence.tokens]
        lost[Loss.SPACES] += sum(word != token.word for word, token in zip(words, sentence.tokens, strict=True))
        sent_id = f"{'_'.join(document.name.replace('/', ' ').split())}-{number + 1}"
        people = {"speaker": sentence.speaker, "addressee": sentence.addressee}
        after = [next(spaces) for _ in words]
        text = "".join(word + space for word, space in zip(words, after, strict=True))
        lines += _comments({"sent_id": sent_id, **people, "text": text})
        empty: dict[int, list[str]] = {}
        for node in sentence.empty_nodes:
            empty.setdefault(node.words_before, []).append(_empty_row(node))
        lines += empty.get(0, [])
        arcs = _tree(annotated.dependencies[number], lost) if annotated.dependencies else None
        for index, (token, word) in enumerate(zip(sentence.tokens, words, strict=True)):
            tag = token.tag or (sentence.tree.labels[sentence.tree.leaves[index]] if sentence.tree else "")
            described = map(_cell, (token.lemma, token.upos, tag, _in_order(token.feats)))
            arc = _arc(arcs[index] if arcs else None, enhanced)
            lines.append("\t".join([str(index + 1), word, *described, *arc, "_" if after[index] else "SpaceAfter=No"]))
            lines += empty.get(index + 1, [])
        lines.append("")
    # `head` names one word, and `minspan` all of a head such as ACE's.
    long_heads = any(mention.head and mention.head[1] - mention.head[0] > 1 for mention in document.mentions)
    return ConlluOriginal("\n".join(lines), (*DEFAULT_FIELDS, "minspan") if long_heads else DEFAULT_FIELDS)


def _spaces_after(tokens: Sequence[Token]) -> list[str]:
    """None where two words touch in the text. A space there would show a parser where a mention cuts a word."""
    places = pairwise([*(token.characters for token in tokens), None])
    return ["" if here and following and here[1] == following[0] else " " for here, following in places]


def _empty_row(node: EmptyNode) -> str:
    word, lemma, tag, upos, feats, _ = node.token
    arc = f"{node.head + 1}:{node.relation}" if node.relation else ""
    return "\t".join(
        map(_cell, (node.id, "" if word == ZERO else word, lemma, upos, tag, _in_order(feats), "", "", arc, ""))
    )


def _in_order(feats: str) -> str:
    """UD sorts features without regard to case."""
    return "|".join(sorted(feats.split("|"), key=str.lower))


def _tree(arcs: Sequence[Dependency], lost: Losses) -> list[Dependency]:
    """One root, no cycle, and only UD's relations. A further root, or a word on a cycle, hangs from the root."""
    heads = without_cycles([arc.head for arc in arcs])
    tops = [word for word, head in enumerate(heads) if head < 0]
    root = min(tops, key=lambda word: arcs[word] != (-1, "root"), default=-1)
    tree = []
    for word, (head, (_, relation)) in enumerate(zip(heads, arcs, strict=True)):
        arc = Dependency(head if head >= 0 else root, relation if relation.partition(":")[0] in RELATIONS else "dep")
        tree.append(Dependency(-1, "root") if word == root else arc)
    lost[Loss.ARCS] += sum(new != old for new, old in zip(tree, arcs, strict=True))
    return tree


def _arc(arc: Dependency | None, enhanced: bool) -> tuple[str, str, str]:
    if arc is None:
        return "_", "_", "_"
    head, relation = str(arc.head + 1), _cell(arc.relation)
    return head, relation, f"{head}:{relation}" if enhanced else "_"


def _comments(values: dict[str, str]) -> list[str]:
    return [f"# {name} = {' '.join(value.split())}" for name, value in values.items() if value.strip()]


def _cell(text: str) -> str:
    return " ".join(text.split()) or "_"
