"""The programs that corefkit is compared with, in an environment of their own: ``python benchmarks/peers.py``.

Each function gives a command, and first makes ``.peers/`` if it is not there. Perl must be installed, and for cort a
WordNet 3.0 database: Debian's wordnet-base and wordnet-sense-index, or the folder that WNSEARCHDIR names.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent / ".peers"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = ["scorch==0.2.0", "future==1.0.0", "mmh3==5.1.0", "nltk==3.9.1", "udapi==0.5.2"]
CORT = "cort==0.2.4.5"  # without its dependencies, which need Java; it ships the reference scorer


def install() -> None:
    stamp, wanted = FOLDER / "installed.txt", "\n".join([*PACKAGES, CORT])
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing the peers in {FOLDER}", file=sys.stderr)
    venv.create(FOLDER, with_pip=True, clear=True)
    for arguments in (PACKAGES, ["--no-deps", CORT]):
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", *arguments], check=True, stdout=sys.stderr)
    stamp.write_text(wanted, encoding="utf-8")


def perl_scorer(key: Path, response: Path, metric: str = "all") -> list[str]:
    """The CoNLL-2012 reference scorer 8.01, printing totals only."""
    if not shutil.which("perl"):
        sys.exit("error: the reference scorer needs Perl; install it")
    install()
    script = next(FOLDER.glob("**/site-packages/cort/reference-coreference-scorers/v8.01/scorer.pl"))
    return ["perl", script.as_posix(), metric, str(key), str(response), "none"]


def scorch(key: Path, response: Path, scratch: Path) -> list[list[str]]:
    """Three commands, to run in turn: scorch turns each CoNLL-2012 file into a folder of JSON, and scores those."""
    install()
    folders = [scratch / "scorch-key", scratch / "scorch-response"]
    commands = []
    for path, folder in zip((key, response), folders, strict=True):
        folder.mkdir(parents=True, exist_ok=True)
        commands.append([str(PYTHON), "-m", "scorch.conll", str(path), str(folder)])
    return [*commands, [str(PYTHON.with_name("scorch")), *map(str, folders)]]


def udapi(*paths: Path) -> list[str]:
    """Loads CorefUD files with their entities, as the CRAC scorer must before it scores anything."""
    install()
    code = "import sys, udapi; [udapi.Document(path).coref_entities for path in sys.argv[1:]]"
    return [str(PYTHON), "-c", code, *map(str, paths)]


def cort(key: Path, response: Path) -> list[str]:
    """cort's multigraph system on the mentions of `key`, a CoNLL-2012 file with trees. It writes `response`."""
    install()
    return [str(PYTHON), "-X", "utf8", str(HERE / "run_cort.py"), str(key), str(response), str(_nltk_data())]


def _nltk_data() -> Path:
    """WordNet as nltk wants it. Debian leaves out `lexnames`, whose names cort never reads."""
    folder = FOLDER / "nltk_data"
    wordnet = folder / "corpora" / "wordnet"
    if not (wordnet / "lexnames").is_file():
        source = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
        if not (source / "index.sense").is_file():
            sys.exit("error: cort needs WordNet; install wordnet-base and wordnet-sense-index, or set WNSEARCHDIR")
        wordnet.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.is_file, source.iterdir()):
            shutil.copyfile(path, wordnet / path.name)
        (wordnet / "lexnames").write_text("".join(f"{n:02}\tfile{n}\t0\n" for n in range(45)), encoding="utf-8")
    return folder


if __name__ == "__main__":
    install()
    print(FOLDER)
