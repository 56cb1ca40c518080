"""Reruns everything on the real corpora, and stores what the repository keeps of it: `make notebooks`."""

import base64
import json
import sys
from pathlib import Path

from corefkit.batch import provenance, runner
from corefkit.batch.outputs import names_of
from corefkit.batch.reproduce import reproduce
from corefkit.corpora import NAMES, load_corpus
from corefkit.support.files import write_atomically

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))


def store(executed: Path) -> None:
    """The notebook with its outputs, but without those that quote a corpus, and without times or widget state.

    Its parameters are collapsed.
    """
    notebook = runner.read(executed)
    notebook.metadata = {"kernelspec": runner.STORED_KERNEL, "language_info": {"name": "python"}}
    notebook.cells = [cell for cell in notebook.cells if "injected-parameters" not in runner.tags(cell)]
    for cell in notebook.cells:
        tags = runner.tags(cell)
        if "quotes-corpus" in tags:
            cell.outputs, tags = [], list(dict.fromkeys([*tags, "nbval-ignore-output"]))
        kept = {name: cell.metadata[name] for name in ("slideshow", "nbgrader") if name in cell.metadata}
        cell.metadata = kept | ({"tags": tags} if tags else {})
        if "parameters" in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}
        if "outputs" in cell:  # a library's warning comes and goes, and holds this machine's paths
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            if "headline" in tags:
                write_atomically(ROOT / "docs" / "gains.png", base64.b64decode(output.data["image/png"]))
    runner.write(ROOT / "notebooks" / executed.name, notebook)


def publish(results: Path, docs: Path) -> None:
    """The figures that `corefkit verify` checks against, and their record, without times, notes or paths."""
    for name in ("scores.csv", "held_out.csv", "gains.csv"):
        write_atomically(docs / name, (results / name).read_bytes())
    run = provenance.read(results)
    record = {part: run[part] for part in ("settings", "versions", "source_sha256", "commit")}
    record["corpora"] = {name: {"sha256": provenance.data_digest(about)} for name, about in run["corpora"].items()}
    write_atomically(docs / "run.json", json.dumps(record, indent=1) + "\n")


def main(results: Path) -> None:
    from tests.firing import firing_counts

    corpora = [*map(load_corpus, NAMES), *(load_corpus("sample", code) for code in ("en", "ar", "zh"))]
    counts = {names_of(corpora)[corpus.title]: firing_counts(corpus.devtest) for corpus in corpora}
    write_atomically(ROOT / "tests" / "stored" / "feature_counts.json", json.dumps(counts, indent=1) + "\n")
    del corpora
    reproduce({}, results, jobs=2, notebooks=runner.notebooks())
    for source in runner.notebooks():
        store(results / "notebooks" / source.name)
    publish(results, ROOT / "docs")


if __name__ == "__main__":
    main(ROOT / "results")
