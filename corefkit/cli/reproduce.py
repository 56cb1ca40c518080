"""``corefkit reproduce [--corpus CORPUS]... [--notebook NOTEBOOK]... [-p NAME VALUE]...``"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from corefkit.cli.guard import check_results
from corefkit.cli.options import add_jobs, add_language, add_parser, add_trees


def configure(parser: ArgumentParser) -> None:
    corpus = (
        "an open one (see `corefkit data`), sample, or your own folder; repeat it for several (default: all open ones)"
    )
    parser.add_argument("--corpus", action="append", help=corpus)
    notebook = (
        "run only this one: the start of a built-in name, such as 05, or the path of your own; repeat it for several; "
        "none writes just the tables (default: the built-in ones but 11 and 12)"
    )
    parser.add_argument("--notebook", action="append", help=notebook)
    add_language(parser)
    add_trees(parser)
    add_parser(parser)
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path("results"), help="default: results")
    add_jobs(parser, 2)
    parameter = (
        "a notebook parameter: systems, cutoff, prior, log_alpha, beam, prune, window, entity_types, groups, seed, "
        "seeds, blind_test or costly"
    )
    parser.add_argument("-p", nargs=2, metavar=("NAME", "VALUE"), action="append", default=[], help=parameter)
    parser.add_argument("--test", metavar="DIR", help="the blind test of your own corpus")
    parser.add_argument("--extra-train", metavar="DIR", action="append", help="more training data for your own corpus")


def run(options: Namespace) -> None:
    from corefkit.batch.parameters import Parameters
    from corefkit.batch.reproduce import reproduce
    from corefkit.batch.verify import verdict
    from corefkit.support.errors import CorefkitError

    flags = {
        "corpora": options.corpus,
        **{n: getattr(options, n) for n in ("language", "trees", "parser", "test", "extra_train")},
    }
    parameters: dict[str, object] = {name: value for name, value in flags.items() if value is not None}
    for name, value in options.p:
        if name in parameters or (name == "corpus" and "corpora" in parameters):
            raise CorefkitError(f"the parameter {name} is given twice")
        parameters[name] = value
    out = Path(str(parameters.get("out", options.out)))
    given = Parameters.checked(parameters)
    check_results(out, [given.corpus, *given.corpora, given.trees, given.test, *given.extra_train])
    totals = reproduce(parameters, out, options.jobs, options.notebook)
    print("Devtest F")
    for title, scores in totals.items():
        print(f"  {title}:", ", ".join(f"{system} {f:.1f}" for system, f in scores.items()))
    print(f"The report is {out / 'report.html'}")
    if line := verdict(out, given):
        print(line)
