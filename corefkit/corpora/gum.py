"""GUM, the English corpus: words and entities from its CoNLL-U files, and a parser's trees from beside them."""

import re
from dataclasses import replace
from pathlib import Path

from corefkit.corpora.corpus import Splits
from corefkit.corpora.manifest import manifest
from corefkit.document import Annotated, Token
from corefkit.formats import conllu
from corefkit.formats.brackets import parse_trees
from corefkit.formats.text import read_text
from corefkit.support.splitters import last_quarter


def read(root: Path) -> Splits:
    blind = _official_test(read_text(root / "amir-zeldes/gum/splits.md"))
    documents = [_read_document(root / file.path) for file in manifest()["gum"].files if file.path.endswith(".conllu")]
    train, devtest = last_quarter(a for a in documents if a.document.name not in blind)
    return Splits(train, devtest, [a for a in documents if a.document.name in blind], {})


def _official_test(splits: str) -> set[str]:
    section = splits.split("## test\n")[1].split("##")[0]
    return set(re.findall(r"GUM_\w+", section))


def _read_document(path: Path) -> Annotated:
    (annotated,) = conllu.read(path)
    tree_path = path.parent.parent / "const" / f"{path.stem}.ptb"
    trees = parse_trees(read_text(tree_path), str(tree_path))
    sentences = tuple(
        # UPOS, FEATS and empty nodes come with the gold dependencies, so a resolver may not see them.
        s._replace(tokens=tuple(Token(t.word, t.lemma, t.tag) for t in s.tokens), tree=tree, empty_nodes=())
        for s, tree in zip(annotated.document.sentences, trees, strict=True)
    )
    return replace(annotated, document=replace(annotated.document, sentences=sentences))
