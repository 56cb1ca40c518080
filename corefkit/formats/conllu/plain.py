"""CoNLL-U rows, without entities, for a document that came from another format."""

from corefkit.document import ZERO, Annotated, Dependency, EmptyNode
from corefkit.formats.conllu.entities import DEFAULT_FIELDS
from corefkit.formats.conllu.reader import Original
from corefkit.formats.fitting import Loss, Losses


def plain_rows(annotated: Annotated, lost: Losses) -> Original:
    document = annotated.document
    lines = _comments({"meta::dateCreated": annotated.date, "meta::genre": annotated.source})
    for number, sentence in enumerate(document.sentences):
        words = [_cell(token.word) for token in sentence.tokens]
        lost[Loss.SPACES] += sum(word != token.word for word, token in zip(words, sentence.tokens, strict=True))
        sent_id = f"{'_'.join(document.name.split())}-{number + 1}"
        people = {"speaker": sentence.speaker, "addressee": sentence.addressee}
        lines += _comments({"sent_id": sent_id, **people, "text": " ".join(words)})
        empty: dict[int, list[str]] = {}
        for node in sentence.empty_nodes:
            empty.setdefault(node.words_before, []).append(_empty_row(node))
        lines += empty.get(0, [])
        for index, (token, word) in enumerate(zip(sentence.tokens, words, strict=True)):
            arc = annotated.dependencies[number][index] if annotated.dependencies else None
            tag = token.tag or (sentence.tree.labels[sentence.tree.leaves[index]] if sentence.tree else "")
            described = map(_cell, (token.lemma, token.upos, tag, token.feats))
            lines.append("\t".join([str(index + 1), word, *described, *_arc(arc), "_", "_"]))
            lines += empty.get(index + 1, [])
        lines.append("")
    # `head` names one word, and `minspan` all of a head such as ACE's.
    long_heads = any(mention.head and mention.head[1] - mention.head[0] > 1 for mention in document.mentions)
    return Original("\n".join(lines), (*DEFAULT_FIELDS, "minspan") if long_heads else DEFAULT_FIELDS)


def _empty_row(node: EmptyNode) -> str:
    word, lemma, tag, upos, feats, _ = node.token
    arc = f"{node.head + 1}:{node.relation}" if node.relation else ""
    return "\t".join(map(_cell, (node.id, "" if word == ZERO else word, lemma, upos, tag, feats, "", "", arc, "")))


def _arc(arc: Dependency | None) -> tuple[str, str]:
    return (str(arc.head + 1), _cell(arc.relation)) if arc else ("_", "_")


def _comments(values: dict[str, str]) -> list[str]:
    return [f"# {name} = {' '.join(value.split())}" for name, value in values.items() if value.strip()]


def _cell(text: str) -> str:
    return " ".join(text.split()) or "_"
