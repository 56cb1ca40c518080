"""The command line. A command's module has its `run`, and is imported only once the `arguments` are accepted."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from corefkit import __version__
from corefkit.cli import arguments
from corefkit.support.errors import CorefkitError, CorefkitWarning
from corefkit.support.progress import collecting_rarely

COMMANDS = {
    "reproduce": "run the paper's experiments and write the report",
    "verify": "check a rerun's figures against the published ones, or against another run",
    "data": "list, fetch, verify or mirror the corpora",
    "notebooks": "copy the notebooks to work in or hand out",
    "train": "train a system and save the model",
    "resolve": "group the mentions of annotated files or plain text into entities",
    "score": "score a response against a key",
    "analyse": "write a page with the scores and errors of responses",
    "convert": "write annotated files in another format",
}


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="corefkit", description="Coreference after Luo and Zitouni (2005).")
    parser.add_argument("--version", action="version", version=f"corefkit {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        if name in words[:1]:
            getattr(arguments, name)(command)
    return parser


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"warning: {arguments.as_flags(message)}", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    is_program = words is None
    words = sys.argv[1:] if words is None else words
    options = _parser(words).parse_args(words)
    from corefkit.cli.stopping import Terminated, stoppable

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack the corpus's script
    with warnings.catch_warnings():
        warnings.simplefilter("default", CorefkitWarning)
        warnings.showwarning = _show_warning
        try:
            with stoppable(is_program), collecting_rarely():
                status: int | None = import_module(f"{__name__}.{words[0]}").run(options)
            sys.stdout.flush()
        except BrokenPipeError:  # as after `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        except (CorefkitError, OSError) as error:
            print(f"error: {arguments.as_flags(error)}", file=sys.stderr)
            return 1
        except Terminated:
            print("terminated", file=sys.stderr)
            return 143
        except KeyboardInterrupt:
            print("interrupted", file=sys.stderr)
            return 130
    return status or 0
