"""The manual: the code of its guides, with the sample in the place of GUM, and its lists of names and commands."""

import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import corefkit
from corefkit.cli import COMMANDS, main
from corefkit.text import first_use, obstacle
from tests.public import public_names

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
GUIDES = sorted(set(DOCS.glob("guides/*.md")) - {DOCS / "guides" / "README.md"})


@pytest.fixture
def files(tmp_path, monkeypatch, sample):
    """The working folder has the files that the guides name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(first_use, "CORPUS", "sample")
    for name in ("key.conll", "response.conll", "old.conll", "new.conll", "my/folder/a.conll"):
        corefkit.write(name, sample.train, response=True)
    Path("my/texts").mkdir()
    for name in ("story.txt", "my/texts/a.txt"):
        Path(name).write_text("Ann fed her cat.", encoding="utf-8")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
@pytest.mark.parametrize("page", [*GUIDES, DOCS / "start.md", ROOT / "README.md"], ids=lambda page: page.stem)
def test_its_code_runs(page, files, lacking):
    """The sweep with papermill is in tests/study/test_notebooks.py, and the README's commands in test_readme.py."""
    text = page.read_text(encoding="utf-8").partition("## With papermill")[0]
    if "resolve_text" in text and (reason := obstacle("en")):
        lacking(reason)
    commands = re.findall(r"(?m)^corefkit (.*)", "".join(re.findall(r"(?s)```sh\n(.*?)```", text)))
    script = "".join(re.findall(r"(?s)```python\n(.*?)```", text)).replace('"gum"', '"sample"')
    assert commands or script
    assert [main(shlex.split(command)) for command in commands] == [0] * len(commands)
    exec(script, {})


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::corefkit.support.errors.CorefkitWarning")
@pytest.mark.parametrize("page", ["usage.md", "scoring.md", "corpora.md"])
def test_the_python_of_a_reference_page_runs(page, files, lacking):
    text = (DOCS / page).read_text(encoding="utf-8")
    if "resolve_text" in text and (reason := obstacle("en")):
        lacking(reason)
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", text)).replace('"gum"', '"sample"'), {})


@pytest.mark.parametrize("guide", GUIDES, ids=lambda page: page.stem)
def test_a_guide_opens_with_code(guide):
    assert re.match(r"# .*\n\n```(python|sh)\n", guide.read_text(encoding="utf-8"))


def test_every_public_name_is_there_and_has_a_docstring():
    found = {name: pkgutil.resolve_name(name) for name in public_names()}
    assert found.keys() >= {f"corefkit.{name}" for name in corefkit.__all__}
    assert [name for name, thing in found.items() if callable(thing) and not thing.__doc__] == []


def test_every_command_is_listed():
    assert re.findall(r"(?m)^\| `corefkit (\w+)`", (DOCS / "commands.md").read_text(encoding="utf-8")) == [*COMMANDS]


def test_the_picture_of_the_layout_has_every_part_of_the_package():
    drawn = re.findall(r'y="\d+">([a-z_/]+(?: · [a-z_/]+)+)<', (DOCS / "layout.svg").read_text(encoding="utf-8"))
    parts = {path.stem for path in (ROOT / "corefkit").glob("[a-z]*")} - {"py"}
    assert set(re.findall(r"\w+", " ".join(drawn))) == parts
