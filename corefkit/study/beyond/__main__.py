"""Remake the stored results of the costly studies on GUM."""

import argparse
import sys
from pathlib import Path

from corefkit.errors import CorefkitError
from corefkit.languages import profile_for
from corefkit.study.beyond.findings import COMMAND, STORED, Findings
from corefkit.study.settings import Settings
from corefkit.syntax.parser import parse_text

if __name__ == "__main__":
    parser = argparse.ArgumentParser(COMMAND, description=__doc__)
    parser.add_argument("--out", type=Path, default=STORED, help="by default the package's own file")
    out = parser.parse_args().out
    try:
        study = Settings(corpus="gum").available()[0]
        parse_text("", "", profile_for(study.language))  # without spaCy, stop now and not with a study missing
        Findings.of(study).write(out)
    except CorefkitError as error:
        sys.exit(f"corefkit: {error}")
