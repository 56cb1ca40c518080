"""``corefkit reproduce [--corpus CORPUS]... [--notebook NOTEBOOK]... [-p NAME VALUE]...``"""

from argparse import Namespace
from pathlib import Path

from corefkit.batch.parameters import Parameters
from corefkit.batch.reproduce import reproduce
from corefkit.batch.verify import verdict
from corefkit.cli.guard import check_results
from corefkit.support.errors import CorefkitError


def run(options: Namespace) -> None:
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
