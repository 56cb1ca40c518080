"""``corefkit analyse KEY RESPONSE... --out PAGE.html``"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from corefkit.cli.guard import check_outputs
from corefkit.cli.sides import add_key, hint_at_ranking, read_key
from corefkit.scoring.pairing import read_side
from corefkit.support.errors import CorefkitError, bad_input, held_warnings, warn


def configure(parser: ArgumentParser) -> None:
    add_key(parser)
    parser.add_argument("responses", metavar="RESPONSE", type=Path, nargs="+", help="each is compared with the first")
    parser.add_argument("--out", metavar="PAGE", type=Path, required=True, help="ends in .html")


def _labels(paths: Sequence[Path]) -> list[str]:
    """As much of each path's end as tells them apart."""
    for length in range(1, max(len(path.absolute().parts) for path in paths) + 1):
        if len(set(labels := ["/".join(path.absolute().parts[-length:]) for path in paths])) == len(paths):
            return labels
    raise CorefkitError("a response is given twice; leave one out")


def run(options: Namespace) -> None:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise bad_input(options.out, None, "is to be a page; give it the extension .html")
    check_outputs([options.out], [options.key, *options.responses])
    labels = _labels(options.responses)
    key, responses = read_key(options, trees=True), [read_side(path) for path in options.responses]
    hint_at_ranking(options, key, responses)
    from corefkit.experiment import compare

    with held_warnings() as said:
        labelled = dict(zip(labels, responses, strict=True))
        result = compare(key, labelled, options.match, options.drop_singletons, options.align)
    for message in said:
        warn(message)
    matched = f"as the CRAC scorer does under {options.match} matching" if options.match else "by their spans"
    singletons = "are left out" if options.drop_singletons else "are scored too"
    how = f"Mentions are paired {matched}. Singletons, the entities of one mention, {singletons}."
    doubts = "".join(f" Warning: {message}." for message in said)  # the page is passed on without the terminal
    result.page(f"The key is {Path(options.key).absolute().name}. {how}{doubts}").save(options.out)
    print(f"Wrote {options.out} (documents: {len(key):,}, responses: {len(responses)})")
