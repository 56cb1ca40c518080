"""What each command takes, in a function of its name. Nothing heavy is imported, so that --help answers at once."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def reproduce(parser: ArgumentParser) -> None:
    corpus = "an open one (see `corefkit data`), sample, or your own folder; repeat it for several"
    parser.add_argument("--corpus", action="append", help=f"{corpus} (default: all open ones)")
    notebook = (
        "run only this one: the start of a built-in name, such as 05, or the path of your own; repeat it for several; "
        "none writes just the tables (default: the built-in ones but 11 and 12)"
    )
    parser.add_argument("--notebook", action="append", help=notebook)
    _language(parser)
    _trees_or_parser(parser)
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path("results"), help="default: results")
    _jobs(parser, 2)
    parameter = (
        "a notebook parameter: systems, cutoff, prior, log_alpha, beam, prune, window, entity_types, groups, seed, "
        "seeds, without, passes, events, blind_test or costly"
    )
    parser.add_argument("-p", nargs=2, metavar=("NAME", "VALUE"), action="append", default=[], help=parameter)
    parser.add_argument("--test", metavar="DIR", help="the blind test of your own corpus")
    parser.add_argument("--extra-train", metavar="DIR", action="append", help="more training data for your own corpus")


def verify(parser: ArgumentParser) -> None:
    folder = "what `reproduce` wrote, or a notebook with the parameter out (default: results)"
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path("results"), help=folder)
    against = "another such folder (default: the published figures, which come with corefkit)"
    parser.add_argument("--against", metavar="OTHER", type=Path, help=against)


def data(parser: ArgumentParser) -> None:
    from corefkit.corpora import OPEN

    parser.add_argument("corpora", nargs="*", metavar="CORPUS", help=f"{', '.join(OPEN)} (default: all)")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--fetch", action="store_true", help="download what is missing or damaged")
    action.add_argument("--verify", action="store_true", help="fail unless every file is here with its checksum")
    action.add_argument("--mirror", type=Path, metavar="DIR", help="write a folder that can serve as COREFKIT_MIRROR")


def notebooks(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a notebook that is already there is left as it is")
    graded = "write the exercises for nbgrader, with solutions and hidden tests"
    parser.add_argument("--graded", action="store_true", help=graded)


def train(parser: ArgumentParser) -> None:
    corpora = "gum, qurana, mmc, openboek, narc, democrat, korkor, korkor-overt, litbank, sample, or your own files"
    parser.add_argument("corpus", metavar="CORPUS", help=corpora)
    systems = "singletons, string-match, base, base+synt, b-dist, b-dist+synt, luo04, luo04+synt, best or encoder"
    parser.add_argument("--system", required=True, help=systems)
    parser.add_argument("--out", metavar="MODEL", type=Path, required=True, help="the model file, which is JSON")
    encoder = "for the system encoder: a name on the Hugging Face hub, or a folder (default: RoBERTa, or XLM-RoBERTa)"
    parser.add_argument("--encoder", metavar="NAME_OR_FOLDER", help=encoder)
    _language(parser)
    _trees_or_parser(parser)
    parser.add_argument("--no-entity-types", action="store_true", help="for input whose mentions have no entity types")
    parser.add_argument("--plain-text", action="store_true", help="for text without mentions or trees; needs spaCy")
    _jobs(parser, 2)


def resolve(parser: ArgumentParser) -> None:
    model = "a file from `corefkit train`, or a system such as best, which is trained on GUM at first use and cached"
    parser.add_argument("model", metavar="MODEL", help=model)
    source = "a file or folder, with mentions marked or plain .txt"
    parser.add_argument("input", metavar="INPUT", type=Path, help=source)
    out = "ends in .conll, .conllu or .jsonl; in .csv for a table of mentions; or in .html for a page"
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help=out)
    parser.add_argument("--language", metavar="L", help="the model's language, to insist that the input is in it")
    _trees_or_parser(parser)
    _writing(parser)
    _jobs(parser, 1)


def score(parser: ArgumentParser) -> None:
    from corefkit.metrics.value import WEIGHTS

    _key(parser)
    parser.add_argument("response", metavar="RESPONSE", type=Path, help="likewise, in any of the formats")
    parser.add_argument("second", metavar="SECOND", type=Path, nargs="?", help="a response to compare with the first")
    parser.add_argument("--json", action="store_true", help="print unrounded fractions of 1 as JSON")
    parser.add_argument("--per-document", action="store_true", help="also give each document's scores")
    defaults = " ".join(f"{name}={weight:g}" for name, weight in WEIGHTS.items())
    weight = f"a mention type's weight in ACE-Value; may be repeated (default: {defaults})"
    parser.add_argument("--weight", metavar="TYPE=W", type=_weight, action="append", default=[], help=weight)


def analyse(parser: ArgumentParser) -> None:
    _key(parser)
    parser.add_argument("responses", metavar="RESPONSE", type=Path, nargs="+", help="each is compared with the first")
    parser.add_argument("--out", metavar="PAGE", type=Path, required=True, help="ends in .html")


def convert(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", type=Path, help="a file or folder, in any format that is read")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="ends in .conll, .conllu or .jsonl")
    _trees(parser)
    _writing(parser)


def _key(parser: ArgumentParser) -> None:
    """The key, and how a response is paired with it."""
    from corefkit.scoring.crac import MATCHES

    key = "a file or folder in CoNLL-2012, CoNLL-U, JSON Lines, ACE or brat; or a corpus's name, for its devtest"
    parser.add_argument("key", metavar="KEY", help=key)
    match = "pair mentions as the CRAC shared tasks' scorer does (default: by their spans alone)"
    parser.add_argument("--match", choices=MATCHES, help=match)
    parser.add_argument("--drop-singletons", action="store_true", help="leave out entities of one mention on each side")
    parser.add_argument("--align", action="store_true", help="also score a response that changed, added or lost words")


def _language(parser: ArgumentParser) -> None:
    from corefkit.languages import profiles

    purpose = f"a code or name; these have a profile of their own: {', '.join(sorted(profiles()))}"
    parser.add_argument("--language", metavar="L", help=purpose)


def _trees(parser: ArgumentParser) -> None:
    purpose = "a parser's output: a folder of <document>.ptb or <document>.conllu, or one such file for all documents"
    parser.add_argument("--trees", metavar="PATH", type=Path, help=purpose)


def _trees_or_parser(parser: ArgumentParser) -> None:
    _trees(parser)
    parser.add_argument("--parser", metavar="NAME", help="a spaCy pipeline that makes the trees, by name or path")


def _writing(parser: ArgumentParser) -> None:
    parser.add_argument("--e2e-names", action="store_true", help="call part 000 of story story_0, as e2e-coref does")
    parser.add_argument("--lossy", action="store_true", help="drop or change the mentions that the format cannot hold")


def _jobs(parser: ArgumentParser, default: int) -> None:
    purpose = f"processes to work in; the results are the same (default: {default})"
    parser.add_argument("--jobs", metavar="N", type=_from_one, default=default, help=purpose)


def _from_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _weight(text: str) -> tuple[str, float]:
    name, _, weight = text.partition("=")
    try:
        return name.strip().upper(), float(weight)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a weight such as PRO=0.01") from None


def as_flags(message: object) -> str:
    """A message of the library, with the flags in the place of the arguments that it names."""
    text = str(message)
    for name in ("align", "drop_singletons", "lossy"):
        text = text.replace(f"{name}=True", f"--{name.replace('_', '-')}")
    return text
