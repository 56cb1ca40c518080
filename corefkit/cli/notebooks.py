"""``corefkit notebooks DIR``"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from corefkit.errors import warn
from corefkit.files import bundled, write_atomically


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a notebook that is already there is left as it is")


def run(options: Namespace) -> None:
    copied = 0
    for source in sorted(bundled("notebooks").glob("*.ipynb")):
        target = options.folder / source.name
        if not target.exists():
            write_atomically(target, source.read_bytes())
            copied += 1
        elif target.read_bytes() != source.read_bytes():
            warn(f"{target} has been changed and is kept; delete it to get a fresh copy")
    print(f"Copied {copied} notebooks to {options.folder}; open them with `jupyter lab`")
