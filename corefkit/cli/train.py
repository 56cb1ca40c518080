"""``corefkit train CORPUS --system SYSTEM --out MODEL``"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from corefkit.cli.guard import check_outputs
from corefkit.cli.options import add_jobs, add_language, add_parser, add_trees


def configure(parser: ArgumentParser) -> None:
    corpora = "gum, qurana, mmc, openboek, narc, democrat, korkor, korkor-overt, litbank, sample, or your own files"
    parser.add_argument("corpus", metavar="CORPUS", help=corpora)
    systems = "singletons, string-match, base, base+synt, b-dist, b-dist+synt, luo04, luo04+synt, best or encoder"
    parser.add_argument("--system", required=True, help=systems)
    parser.add_argument("--out", metavar="MODEL", type=Path, required=True, help="the model file, which is JSON")
    encoder = "for the system encoder: a name on the Hugging Face hub, or a folder (default: RoBERTa, or XLM-RoBERTa)"
    parser.add_argument("--encoder", metavar="NAME_OR_FOLDER", help=encoder)
    add_language(parser)
    add_trees(parser)
    add_parser(parser)
    parser.add_argument("--no-entity-types", action="store_true", help="for input whose mentions have no entity types")
    parser.add_argument("--plain-text", action="store_true", help="for text without mentions or trees; needs spaCy")
    add_jobs(parser, 2)


def run(options: Namespace) -> None:
    import sys

    from corefkit.beyond.encoder.resolver import require_extra
    from corefkit.beyond.plain_text import PlainTextResolver
    from corefkit.corpora import load_corpus
    from corefkit.experiment import cached_fit
    from corefkit.protocol import model_file
    from corefkit.support.errors import CorefkitError
    from corefkit.systems import make_system

    check_outputs([options.out], [options.corpus, options.trees, options.parser, options.encoder])
    if options.encoder and options.system != "encoder":
        raise CorefkitError(f"{options.system} has no encoder; leave out --encoder, or give --system encoder")
    settings = {"encoder": options.encoder} if options.encoder else {}
    resolver = make_system(options.system, entity_types=not (options.no_entity_types or options.plain_text), **settings)
    if options.system == "encoder":
        require_extra()
    model_file.check_target(options.out)
    corpus = load_corpus(options.corpus, options.language, options.trees, parser=options.parser)
    print(f"Training on the {len(corpus.train)} training documents of {corpus.name}.", *corpus.notes, file=sys.stderr)
    if options.plain_text:
        parser = options.parser or ""
        resolver = PlainTextResolver(resolver, os.path.abspath(parser) if os.path.isdir(parser) else parser)
    cached_fit(resolver, corpus.train, options.jobs).save(options.out)
    print(f"Wrote {options.system} to {options.out}; like any model, it quotes words of its corpus")
