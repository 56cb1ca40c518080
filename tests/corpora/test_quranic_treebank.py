import os
import subprocess
import sys
import zipfile

import pytest

from corefkit.corpora.quranic_treebank import COLUMNS


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_the_archive_is_read_from_a_path_that_is_not_ascii(tmp_path, lacking, locale):
    archive = tmp_path / "données 语料" / "Quranic.rar"
    archive.parent.mkdir()
    rows = [COLUMNS, ("1", "(1:1:1:1)", "قلم", "قلم", "N", "STEM|POS:N", "root", "0")]
    with zipfile.ZipFile(archive, "w") as zipped:  # libarchive goes by the content
        zipped.writestr("Quranic.csv", "\n".join(map("\t".join, rows)).encode("utf-16"))
    code = (
        "import pathlib, sys; from corefkit.corpora.quranic_treebank import read_segments;"
        "print(ascii([segment.token.word for segment in read_segments(pathlib.Path(sys.argv[1]))[0]]))"
    )
    environment = os.environ | {"LC_ALL": locale, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", code, archive], env=environment, capture_output=True)
    if b"needs libarchive" in done.stderr:
        lacking("libarchive is not installed")
    assert done.stdout.decode().strip() == ascii(["قلم"]), done.stderr
