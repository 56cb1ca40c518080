"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_jobs(parser: ArgumentParser, default: int) -> None:
    purpose = f"processes to work in; the results are the same (default: {default})"
    parser.add_argument("--jobs", metavar="N", type=_jobs, default=default, help=purpose)


def add_trees(parser: ArgumentParser) -> None:
    purpose = "a parser's output: a folder of <document>.ptb or <document>.conllu, or one such file for all documents"
    parser.add_argument("--trees", metavar="PATH", type=Path, help=purpose)


def add_parser(parser: ArgumentParser) -> None:
    parser.add_argument("--parser", metavar="NAME", help="a spaCy pipeline that makes the trees, by name or path")


def add_e2e_names(parser: ArgumentParser) -> None:
    parser.add_argument("--e2e-names", action="store_true", help="call part 000 of story story_0, as e2e-coref does")


def add_lossy(parser: ArgumentParser) -> None:
    parser.add_argument("--lossy", action="store_true", help="drop or change the mentions that the format cannot hold")


def add_language(parser: ArgumentParser) -> None:
    from corefkit.languages import profiles

    purpose = f"a code or name; these have a profile of their own: {', '.join(sorted(profiles()))}"
    parser.add_argument("--language", metavar="L", help=purpose)
