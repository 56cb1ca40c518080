"""Whole commands, start-up and reading included, beside the peers and the last release: ``make bench``.

It prints the table of docs/speed.md. ``ARGS="resolve score"`` runs only those parts. Linux only: it pins cores.
It measures the files that git tracks, committed or not.
The release takes long over `reproduce` and the tests, so its figures are kept in build/; delete them to measure again.
"""

import argparse
import platform
import re
import shutil
import sys
import tempfile
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle
from pathlib import Path

import peers
import same_tests
from measuring import RELEASE, ROOT, Cost, clone, kept, measure, working_tree

from corefkit import Document, Partition, load_corpus, make_system, read, write
from corefkit.corpora import NAMES, fingerprint
from corefkit.corpora.download import downloads
from corefkit.document import Annotated, Mention

PARTS = "help resolve score crac train long growth plain-text idea reproduce-gum reproduce tests-same tests".split()  # noqa: SIM905
ON_REQUEST = ["notebook-12", "encoder"]  # the first is no part of the usual run, and the second needs PyTorch
FIRST_TABLE = re.compile(r"(?m)^\s*base\+synt +\d")
KERNELS = {"in the kernel that fitted the baseline": "3", "first idea in a new kernel": "4"}  # each has its own feature


def corefkit(*arguments: object) -> list:
    return [sys.executable, "-m", "corefkit", *map(str, arguments)]


def row(work: str, ours: str, beside: str = "", release: str = "") -> None:
    print(f"| {work} | {ours} | {release} | {beside} |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds / 60:.1f} min" if seconds >= 100 else f"{seconds:.{1 if seconds >= 1 else 2}f} s"


def with_memory(cost: Cost) -> str:
    return f"{duration(cost.seconds)}, {cost.gigabytes:.1f} GB"


def ratio(seconds: float, released: float) -> str:
    return f"{seconds / released:.2f} of {duration(released)}"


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
        self.trained: dict[Path, Cost] = {}
        self.today, self.release = clone(working_tree(), folder / "today"), clone(RELEASE, folder / RELEASE)
        self.measure = partial(measure, version=self.today)

    def empty_cache(self) -> dict[str, object]:
        """The corpora are copied into it, so that the network is not timed."""
        return {"COREFKIT_CACHE": tempfile.mkdtemp(prefix="cache-", dir=self.folder), "COREFKIT_MIRROR": downloads()}

    def training(self, version: Path, model: Path, *options: object, cores: int = 2) -> Cost:
        command = corefkit("train", "gum", *options, "--jobs", cores, "--out", model)
        return measure(command, version=version, cores=cores, **self.empty_cache())

    def model(self, system: str, version: Path) -> Path:
        """Each version resolves with the model that it trains."""
        model = self.folder / f"{system}-{version.name}.json"
        if model not in self.trained:
            self.trained[model] = self.training(version, model, "--system", system)
        return model

    def resolving(self, system: str, version: Path, times: int = 3) -> float:
        out = self.folder / f"{system}.conll"
        command = corefkit("resolve", self.model(system, version), self.input, "--trees", self.trees, "--out", out)
        return measure(command, version=version, times=times).seconds

    @cached_property
    def cort(self) -> float:
        return self.measure(peers.cort(self.key, self.folder / "cort.conll")).seconds

    def help(self) -> None:
        row("`corefkit --help`", duration(self.measure(corefkit("--help"), times=5).seconds))

    def resolve(self) -> None:
        for system in ("base+synt", "best"):
            released, seconds = self.resolving(system, self.release), self.resolving(system, self.today)
            beside = f"cort {self.cort:.1f} s: {self.cort / seconds:.1f} times as long"
            row(f"`resolve`, `{system}`, GUM devtest, 1 core", duration(seconds), beside, ratio(seconds, released))

    def score(self) -> None:
        self.resolving("base+synt", self.today, times=1)
        files = self.key, self.folder / "base+synt.conll"
        released = measure(corefkit("score", *files), version=self.release, times=5).seconds
        seconds = self.measure(corefkit("score", *files), times=5).seconds
        two = self.measure(corefkit("score", *files, files[1]), times=3).seconds
        perl = self.measure(peers.perl_scorer(*files)).seconds
        scorch = self.measure(*peers.scorch(*files, self.folder)).seconds
        beside = f"Perl {perl:.0f} s: {perl / seconds:.0f} times; scorch {scorch:.1f} s: {scorch / seconds:.0f} times"
        row("`score`, all metrics, GUM devtest, 1 core", duration(seconds), beside, ratio(seconds, released))
        row("`score`, two responses with intervals, GUM devtest, 1 core", duration(two))

    def crac(self) -> None:
        """GUM's own files, with a head for each mention, against a response that marks nothing but heads."""
        files, key, words = [self.folder / "whole.conllu", self.folder / "heads.conllu"], [], 0
        for path in sorted(downloads().glob("**/dep/GUM_*.conllu")):
            if words < 50_000:
                key += [replace(annotated, original=None) for annotated in read(path)]
                words += len(key[-1].document.tokens)
        write(files[0], key)
        write(files[1], list(map(heads_only, read(files[0]))), response=True, lossy=True)
        seconds = self.measure(corefkit("score", *files, "--match", "head", "--drop-singletons"), times=5).seconds
        loading = self.measure(peers.udapi(*files), times=5).seconds
        beside = f"udapi, only loading the two files, {loading:.2f} s: {loading / seconds:.1f} times"
        row(f"`score --match head`, {words:,} words of GUM, 1 core", duration(seconds), beside)
        page = self.folder / "page.html"
        write(self.folder / "matched.conll", self.by_string(), response=True)
        command = corefkit("analyse", self.key, self.folder / "matched.conll", "--out", page)
        seconds = self.measure(command, times=3).seconds
        row("`analyse`, one response, GUM devtest, 1 core", duration(seconds))

    def by_string(self) -> list[Annotated]:
        responses = make_system("string-match").fit(self.gum.train).predict(self.gum.devtest)
        return [replace(a, entities=entities) for a, entities in zip(self.gum.devtest, responses, strict=True)]

    def train(self) -> None:
        for system in ("base+synt", "best"):
            cost = self.trained[self.model(system, self.today)]
            beside = f"{cost.seconds / self.cort:.1f} times cort's resolving"
            row(f"`train gum`, `{system}`, tuning included, 2 cores", with_memory(cost), beside)

    def long(self) -> None:
        model, costs = self.folder / "untyped.json", {}
        self.training(self.today, model, "--system", "base+synt", "--no-entity-types")
        for size in (4_000, 40_000):
            key, response = self.folder / f"{size}.conll", self.folder / f"{size}-response.conll"
            write(key, [one_document(self.gum.devtest, size)], response=True)
            costs["resolve", size] = self.measure(corefkit("resolve", model, key, "--out", response))
            costs["score", size] = self.measure(corefkit("score", key, response), times=3)
        for work in ("resolve", "score"):
            short, cost = costs[work, 4_000].seconds, costs[work, 40_000]
            beside = f"4,000 mentions {short:.2f} s: {cost.seconds / short:.1f} times as long"
            row(f"`{work}`, one document of 40,000 mentions, 1 core", with_memory(cost), beside)

    def growth(self) -> None:
        """Ten times the mentions should take about ten times as long."""
        files = {size: self.folder / f"growing-{size}.conll" for size in (4_000, 40_000)}
        for size, file in files.items():
            write(file, [one_document(self.gum.devtest, size)], response=True)
        command = [sys.executable, ROOT / "benchmarks" / "growth.py"]
        works = {"changes": "`changes()`, one sentence", "entity_features": "`entity_features`, one document"}
        for work, what in works.items():
            costs = [self.measure([*command, work, file]) for file in files.values()]
            short, seconds = (float(cost.printed().split()[-1]) for cost in costs)
            beside = f"4,000 mentions {short:.2f} s: {seconds / short:.1f} times as long"
            row(f"{what} of 40,000 mentions, 1 core", duration(seconds), beside)

    def plain_text(self) -> None:
        cost = self.training(self.today, self.folder / "text.json", "--system", "best", "--plain-text", cores=1)
        row("`train gum --plain-text`, `best`, 1 core", with_memory(cost))

    def encoder(self) -> None:
        cost = self.training(self.today, self.folder / "encoder.json", "--system", "encoder", "--plain-text")
        row("`train gum --plain-text`, `encoder`, 2 cores", with_memory(cost))

    def judging(self, version: Path) -> dict[str, float]:
        """The second process finds the baseline in the cache."""
        command, variables = [sys.executable, ROOT / "benchmarks" / "idea.py"], self.empty_cache()
        costs = {kernel: measure([*command, words], version=version, **variables) for kernel, words in KERNELS.items()}
        return {kernel: float(cost.printed().split()[-1]) for kernel, cost in costs.items()}

    def idea(self) -> None:
        released = kept("idea", lambda: self.judging(self.release))
        for kernel, seconds in self.judging(self.today).items():
            work = f"Judging a new feature on GUM, {kernel}, 1 core"
            row(work, duration(seconds), release=ratio(seconds, released[kernel]))

    def reproducing(self, *arguments: str) -> None:
        def run(version: Path) -> Cost:
            out = tempfile.mkdtemp(prefix="results-", dir=self.folder)
            command = corefkit("reproduce", *arguments, "--out", out)
            return measure(command, version=version, cores=2, **self.empty_cache())

        name = " ".join(["reproduce", *arguments])
        released = kept(name, lambda: {"seconds": run(self.release).seconds})["seconds"]
        cost = run(self.today)
        first = next(seconds for seconds, text in cost.output.items() if FIRST_TABLE.search(text))
        beside = f"The first table after {duration(first)}"
        row(f"`{name}`, empty cache, 2 cores", with_memory(cost), beside, ratio(cost.seconds, released))

    def reproduce_gum(self) -> None:
        self.reproducing("--corpus", "gum")

    def reproduce(self) -> None:
        for name in NAMES:
            fingerprint(name)  # fetches it
        self.reproducing()

    def notebook_12(self) -> None:
        for name in ("litbank", "qurana", "mmc"):
            fingerprint(name)  # fetches it
        files = self.today / "notebooks" / "12_which_features.ipynb", self.folder / "12_which_features.ipynb"
        command = [sys.executable, "-m", "papermill", *files, "-p", "jobs", "2"]
        cost = self.measure(command, cores=2, COREFKIT_QUIET=1, **self.empty_cache())
        row("Notebook 12 with `jobs = 2`, empty cache, 2 cores", with_memory(cost))

    def tests_same(self) -> None:
        released = kept("make test", lambda: same_tests.by_function(self.release))
        seconds, released_seconds, share = same_tests.compare(self.today, released)
        work = "`make test`, no corpora, the tests that the release has too, 2 cores"
        row(work, duration(seconds), share, ratio(seconds, released_seconds))

    def tests(self) -> None:
        row("`make test`, no corpora, all tests, 2 cores", with_memory(same_tests.make_test(self.today)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"{', '.join(PARTS)} (the default), and {', '.join(ON_REQUEST)}"
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {choices}")
    parser.add_argument("--keep", metavar="DIR", type=Path, help="a new folder for the models, caches and results")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if not set(parts) <= {*PARTS, *ON_REQUEST}:
        parser.error(f"the parts are {choices}")
    if options.keep:
        options.keep.mkdir(parents=True)
    print(f"{platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    print(f"| Work | corefkit | Ratio to `{RELEASE}` | Beside |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(options.keep or folder).resolve())
        for part in parts:
            getattr(bench, part.replace("-", "_"))()


if __name__ == "__main__":
    main()
