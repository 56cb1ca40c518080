"""Whole commands, start-up and reading included, side by side with the peers: ``make bench``.

It prints the table of docs/speed.md. ``ARGS="resolve score"`` runs only those parts. Linux only: it pins cores.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import peers
import psutil

from corefkit import Document, Partition, load_corpus, make_system, read, write
from corefkit.corpora import NAMES, fingerprint
from corefkit.corpora.download import downloads
from corefkit.document import Annotated, Mention

PARTS = ("help", "resolve", "score", "crac", "train", "idea", "long", "reproduce")


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak, summed over the command and all that it starts


def measure(*commands: list, cores: int = 1, times: int = 1, **variables: str) -> Cost:
    """The median of `times` runs of the commands in turn."""
    allowed, costs = sorted(os.sched_getaffinity(0))[:cores], []
    for _ in range(times):
        seconds = peak = 0.0
        for command in commands:
            print(" ", " ".join(map(str, command))[-110:], file=sys.stderr)
            with tempfile.TemporaryFile() as log:
                options = {"env": os.environ | variables, "preexec_fn": lambda: os.sched_setaffinity(0, allowed)}
                started = time.perf_counter()
                process = subprocess.Popen(command, stdout=log, stderr=log, **options)
                while not _ends_soon(process):
                    peak = max(peak, _memory(process.pid))
                seconds += time.perf_counter() - started
                if process.returncode:
                    log.seek(0)
                    sys.exit(f"error: the command failed:\n{log.read().decode()[-2000:]}")
        costs.append(Cost(seconds, peak / 1e9))
    return sorted(costs)[times // 2]


def _ends_soon(process: subprocess.Popen) -> bool:
    deadline = time.monotonic() + 0.2
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.004)
    return process.returncode is not None


def _memory(pid: int) -> int:
    try:
        return sum(p.memory_info().rss for p in [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)])
    except psutil.Error:
        return 0


def corefkit(*arguments: object) -> list:
    return [sys.executable, "-m", "corefkit", *map(str, arguments)]


def row(work: str, ours: str, beside: str = "") -> None:
    print(f"| {work} | {ours} | {beside} |", flush=True)


def one_document(documents: tuple[Annotated, ...], size: int) -> Annotated:
    """Documents end to end, without entity types, as far as `size` mentions."""
    sentences, mentions, labels, offset = [], [], [], 0
    for index, a in enumerate(cycle(documents)):
        for m, label in zip(a.document.mentions, a.entities.labels(), strict=True):
            mentions.append(Mention(tuple((start + offset, end + offset) for start, end in m.pieces)))
            labels.append((index, label))
        sentences += a.document.sentences
        offset += len(a.document.tokens)
        if len(mentions) >= size:
            break
    return Annotated(Document("long", tuple(sentences), tuple(mentions[:size])), Partition.from_labels(labels[:size]))


def heads_only(annotated: Annotated) -> Annotated:
    listed = zip(annotated.document.mentions, annotated.entities.labels(), strict=True)
    entity_at = dict(sorted({m.head or (m.start, m.start + 1): entity for m, entity in listed}.items()))
    document = replace(annotated.document, mentions=tuple(Mention((head,), head) for head in entity_at))
    return Annotated(document, Partition.from_labels(entity_at.values()), dependencies=annotated.dependencies)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.gum = folder, load_corpus("gum")
        self.key, self.input = folder / "key.conll", folder / "devtest"
        write(self.key, [Annotated(a.document, a.entities) for a in self.gum.devtest], response=True)
        self.input.mkdir()
        for annotated in self.gum.devtest:
            shutil.copy(annotated.path, self.input)
        self.trees = Path(self.gum.devtest[0].path).parent.parent / "const"
        self.trained: dict[str, Cost] = {}

    def model(self, system: str) -> Path:
        if system not in self.trained:
            command = corefkit("train", "gum", "--system", system, "--out", self.folder / system)
            self.trained[system] = measure(command, cores=2)
        return self.folder / system

    def resolving(self, system: str) -> list:
        out = self.folder / f"{system}.conll"
        return corefkit("resolve", self.model(system), self.input, "--trees", self.trees, "--out", out)

    @cached_property
    def cort(self) -> float:
        return measure(peers.cort(self.key, self.folder / "cort.conll")).seconds

    def help(self) -> None:
        row("`corefkit --help`", f"{measure(corefkit('--help'), times=5).seconds:.2f} s")

    def resolve(self) -> None:
        for system in ("base+synt", "best"):
            seconds = measure(self.resolving(system), times=3).seconds
            beside = f"cort {self.cort:.1f} s: {self.cort / seconds:.1f} times as long"
            row(f"`resolve`, `{system}`, GUM devtest, 1 core", f"{seconds:.1f} s", beside)

    def score(self) -> None:
        measure(self.resolving("base+synt"))
        files = self.key, self.folder / "base+synt.conll"
        seconds = measure(corefkit("score", *files), times=5).seconds
        two = measure(corefkit("score", *files, files[1]), times=3).seconds
        perl, scorch = measure(peers.perl_scorer(*files)).seconds, measure(*peers.scorch(*files, self.folder)).seconds
        beside = f"Perl {perl:.0f} s: {perl / seconds:.0f} times; scorch {scorch:.1f} s: {scorch / seconds:.0f} times"
        row("`score`, all metrics, GUM devtest, 1 core", f"{seconds:.2f} s", beside)
        row("`score`, two responses with intervals, GUM devtest, 1 core", f"{two:.1f} s")

    def crac(self) -> None:
        """GUM's own files, with a head for each mention, against a response that marks nothing but heads."""
        files, key, words = [self.folder / "whole.conllu", self.folder / "heads.conllu"], [], 0
        for path in sorted(downloads().glob("**/dep/GUM_*.conllu")):
            if words < 50_000:
                key += [replace(annotated, original=None) for annotated in read(path)]
                words += len(key[-1].document.tokens)
        write(files[0], key)
        write(files[1], list(map(heads_only, read(files[0]))), response=True)
        seconds = measure(corefkit("score", *files, "--match", "head", "--drop-singletons"), times=5).seconds
        loading = measure(peers.udapi(*files), times=5).seconds
        beside = f"udapi, only loading the two files, {loading:.2f} s: {loading / seconds:.1f} times"
        row(f"`score --match head`, {words:,} words of GUM, 1 core", f"{seconds:.2f} s", beside)
        page = self.folder / "page.html"
        write(self.folder / "matched.conll", self.by_string(), response=True)
        seconds = measure(corefkit("analyse", self.key, self.folder / "matched.conll", "--out", page), times=3).seconds
        row("`analyse`, one response, GUM devtest, 1 core", f"{seconds:.1f} s")

    def by_string(self) -> list[Annotated]:
        responses = make_system("string-match").fit(self.gum.train).predict(self.gum.devtest)
        return [replace(a, entities=entities) for a, entities in zip(self.gum.devtest, responses, strict=True)]

    def train(self) -> None:
        for system in ("base+synt", "best"):
            self.model(system)
            seconds, gigabytes = self.trained[system]
            beside = f"{seconds / self.cort:.1f} times cort's resolving"
            row(f"`train gum`, `{system}`, tuning included, 2 cores", f"{seconds:.0f} s, {gigabytes:.1f} GB", beside)

    def idea(self) -> None:
        command = [sys.executable, str(Path(__file__).with_name("idea.py"))]
        variables = os.environ | {"COREFKIT_CACHE": str(self.folder / "idea"), "COREFKIT_MIRROR": str(downloads())}
        for kernel in ("in the kernel that fitted the baseline", "first idea in a new kernel"):
            seconds = float(subprocess.check_output(command, env=variables))
            row(f"Judging a new feature on GUM, {kernel}, 1 core", f"{seconds:.1f} s")

    def long(self) -> None:
        model, costs = self.folder / "untyped", {}
        measure(corefkit("train", "gum", "--system", "base+synt", "--no-entity-types", "--out", model), cores=2)
        for size in (4_000, 40_000):
            key, response = self.folder / f"{size}.conll", self.folder / f"{size}-response.conll"
            write(key, [one_document(self.gum.devtest, size)], response=True)
            costs["resolve", size] = measure(corefkit("resolve", model, key, "--out", response))
            costs["score", size] = measure(corefkit("score", key, response), times=3)
        for work in ("resolve", "score"):
            short, (seconds, gigabytes) = costs[work, 4_000].seconds, costs[work, 40_000]
            beside = f"4,000 mentions {short:.2f} s: {seconds / short:.1f} times as long"
            row(f"`{work}`, one document of 40,000 mentions, 1 core", f"{seconds:.1f} s, {gigabytes:.1f} GB", beside)

    def reproduce(self) -> None:
        for name in NAMES:
            fingerprint(name)  # fetched now, so that the network is not timed
        runs = {
            "all corpora, empty cache": ("all", []),
            "all corpora, warm cache": ("all", []),
            "English, empty cache": ("english", ["--corpus", "gum"]),
            "English, one seed, empty cache": ("short", ["--corpus", "gum", "-p", "seeds", "1"]),
        }
        for work, (cache, arguments) in runs.items():
            variables = {"COREFKIT_CACHE": str(self.folder / cache), "COREFKIT_MIRROR": str(downloads())}
            cost = measure(
                corefkit("reproduce", *arguments, "--out", self.folder / f"{cache}-results"), cores=2, **variables
            )
            row(
                f"`reproduce`, `best` included, {work}, 2 cores",
                f"{cost.seconds / 60:.1f} min, {cost.gigabytes:.1f} GB",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--keep", metavar="DIR", type=Path, help="a new folder for the models, caches and results")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if options.keep:
        options.keep.mkdir(parents=True)
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    print(f"{platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | corefkit | Beside |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.keep or Path(folder))
        for part in parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
