"""``corefkit train CORPUS --system SYSTEM --out MODEL``"""

import os
import sys
from argparse import Namespace

from corefkit import corpora
from corefkit.beyond.encoder.resolver import require_extra
from corefkit.beyond.plain_text import PlainTextResolver
from corefkit.cli.guard import check_outputs
from corefkit.protocol import model_file
from corefkit.support.errors import CorefkitError
from corefkit.systems import make_system


def run(options: Namespace) -> None:
    check_outputs([options.out], [options.corpus, options.trees, options.parser, options.encoder])
    if options.encoder and options.system != "encoder":
        raise CorefkitError(f"{options.system} has no encoder; leave out --encoder, or give --system encoder")
    settings = {"encoder": options.encoder} if options.encoder else {}
    resolver = make_system(options.system, entity_types=not (options.no_entity_types or options.plain_text), **settings)
    if options.system == "encoder":
        require_extra()
    model_file.check_target(options.out)
    corpus = corpora.load_corpus(options.corpus, options.language, options.trees, parser=options.parser)
    print(f"Training on the {len(corpus.train)} training documents of {corpus.name}.", *corpus.notes, file=sys.stderr)
    if options.plain_text:
        parser = options.parser or ""
        resolver = PlainTextResolver(resolver, os.path.abspath(parser) if os.path.isdir(parser) else parser)
    from corefkit.experiment import cached_fit  # slow to import, so it waits until all is checked

    cached_fit(resolver, corpus.train, options.jobs).save(options.out)
    print(f"Wrote {options.system} to {options.out}; like any model, it quotes words of its corpus")
