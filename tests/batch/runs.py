"""Stand-ins for runs that finished, or were killed."""

import json

import nbformat

from corefkit.batch import runner
from corefkit.batch.folder import results_folder
from corefkit.support.files import write_atomically

RUN = {"settings": {}, "seed": 0, "jobs": 1, "corpora": {}, "not_run": {}, "versions": {"corefkit": "0.1.0"}}


def put(folder, files):
    for name, content in files.items():
        write_atomically(folder / name, content)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}


def run(out, files):
    with results_folder(out, files) as folder:
        put(folder.staging, files)
        folder.publish(RUN)


def run_released(out, files):
    """As version 0.1 leaves a folder."""
    put(out, {**files, "run.json": json.dumps({**RUN, "seconds": {}, "files": sorted(files)})})


def write_notebook(path, code):
    cells = [nbformat.v4.new_markdown_cell("# Trial"), nbformat.v4.new_code_cell(code)]
    runner.write(path, nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": runner.STORED_KERNEL}))
    return path
