"""``corefkit analyse KEY RESPONSE... --out PAGE.html``"""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from corefkit.cli.arguments import as_flags
from corefkit.cli.guard import check_outputs
from corefkit.cli.score import read_sides
from corefkit.support.errors import CorefkitError, bad_input, held_warnings, warn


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
    key, responses = read_sides(options, options.responses, trees=True)
    from corefkit.experiment import compare  # slow to import, so it waits until the files are read

    with held_warnings() as said:
        labelled = dict(zip(labels, responses, strict=True))
        result = compare(key, labelled, options.match, options.drop_singletons, options.align)
    for message in said:
        warn(message)
    matched = f"as the CRAC scorer does under {options.match} matching" if options.match else "by their spans"
    singletons = "are left out" if options.drop_singletons else "are scored too"
    how = f"Mentions are paired {matched}. Singletons, the entities of one mention, {singletons}."
    doubts = "".join(f" Warning: {as_flags(message)}." for message in said)  # the page travels without the terminal
    result.page(f"The key is {Path(options.key).absolute().name}. {how}{doubts}").save(options.out)
    print(f"Wrote {options.out} (documents: {len(key):,}, responses: {len(responses)})")
