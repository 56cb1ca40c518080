"""Options that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from corefkit.errors import bad_input


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def add_jobs(parser: ArgumentParser, default: int) -> None:
    purpose = f"processes to work in; the results are the same (default: {default})"
    parser.add_argument("--jobs", metavar="N", type=_jobs, default=default, help=purpose)


def add_trees(parser: ArgumentParser) -> None:
    parser.add_argument("--trees", metavar="DIR", type=Path, help="holds <document>.ptb or <document>.conllu")


def add_e2e_names(parser: ArgumentParser) -> None:
    parser.add_argument("--e2e-names", action="store_true", help="call part 000 of story story_0, as e2e-coref does")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", metavar="L", help="a code or name; en, ar, zh and nl have a profile of their own")


def check_writable(out: Path) -> None:
    """Refuse, before any long work, a file that cannot be written."""
    if out.is_dir():
        raise bad_input(out, None, "is a folder; --out names a file")
    folder = next(parent for parent in out.absolute().parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise bad_input(out, None, f"cannot be written: {folder} is not a folder that you can write in")


def protect(out: Path, *inputs: str | Path | None) -> None:
    """Refuse to write over an input, or over a file in an input folder, by any of its names."""
    from corefkit.formats.detect import files_in

    target = Path(os.path.realpath(out))  # new/../a.jsonl is a.jsonl, even while there is no folder new
    if not target.exists():
        return
    for path in (Path(path) for path in inputs if path and os.path.exists(path)):
        files = files_in(path) if path.is_dir() else [path]
        if target.is_relative_to(path.resolve()) or any(file.exists() and file.samefile(target) for file in files):
            raise bad_input(out, None, "is among the inputs and would be lost; choose an --out outside them")
