"""The manual as a site: `make docs`.

The source is the whole repository, so that a link works alike there and on the site. The pages are plain Markdown, and
what only Sphinx can show is added to each as it is read.
"""

import inspect
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pygments.lexers import TextLexer
from sphinx.application import Sphinx

import corefkit
from corefkit.cli import COMMANDS

project, release = "corefkit", corefkit.__version__
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx_copybutton"]
root_doc = "README"
include_patterns = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs/**.md", "notebooks/*.ipynb"]
exclude_patterns = ["notebooks/14_glossary.ipynb"]  # docs/glossary.md has the same
nb_execution_mode = "off"
myst_heading_anchors = 3
default_role = "code"
highlight_language = "text"
smartquotes = False  # docstrings quote values, which a reader must be able to paste
copybutton_selector = "div.highlight pre:not(.cell_output *)"
autodoc_member_order = "bysource"
# Methods that only the package itself calls.
autodoc_default_options = {
    "exclude-members": "compacted, counts, defaults, digest, is_built_in, of, over, recipe, remembering, state, "
    "start_penalty_curve, tunes_start_penalty, unfitted, weighed"
}
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "pydata_sphinx_theme"
html_title = "corefkit"
html_static_path, html_css_files = ["static"], ["site.css"]
html_show_copyright = html_copy_source = False
html_sidebars = {"README": []}
html_theme_options = {"show_toc_level": 2, "secondary_sidebar_items": ["page-toc"]}

PARTS = {
    "Start": "docs/start.md",
    "Guides": "docs/guides/README.md",
    "The study": "docs/study.md",
    "Reference": "docs/reference.md",
    "Changelog": "CHANGELOG.md",
    "Working on corefkit": "docs/development.md",
}


def contents(name: str, page: str) -> str:
    """A table that is headed "Page" lists the pages below this one. Those below the README are the `PARTS`."""
    tables = "".join(re.findall(r"(?m)^\| Page \|.*\n(?:\|.*\n)+", page))
    links = PARTS.items() if name == root_doc else re.findall(r"(?m)^\| \[(.*?)\]\((.*?)\)", tables)
    entries = [f"{title.replace('`', '')} <{path}>" for title, path in links]
    return "\n".join(["\n```{toctree}", ":hidden:", *entries, "```\n"]) if entries else ""


def with_docstrings(section: str, with_members: bool) -> str:
    """A section whose title names a module, with the docstring of each name that its table lists."""
    if not (module := re.match(r".*`(corefkit[\w.]*)`", section)):
        return section
    lines = []
    for name in re.findall(r"(?m)^\| `([\w.]+)`", section):
        found = pkgutil.resolve_name(path := f"{module[1]}.{name}")
        if callable(found):
            lines += ["", f".. auto{'class' if inspect.isclass(found) else 'function'}:: {path}"]
            if with_members and inspect.isclass(found):
                lines += ["   :members:", "   :inherited-members: tuple, BaseException"]
            section = section.replace(f"| `{name}` |", f"| {{py:obj}}`{name} <{path}>` |")
    return "\n".join([section, "```{eval-rst}", *lines, "```\n"])


def help_of(command: str) -> str:
    arguments = [sys.executable, "-m", "corefkit", command, "--help"]
    text = subprocess.check_output(arguments, text=True, env=os.environ | {"COLUMNS": "84"})
    return f"\n## corefkit {command}\n\n```text\n{text}```\n"


def complete(app: Sphinx, name: str, source: list[str]) -> None:
    if name.startswith("notebooks/"):
        source[0] = source[0].replace("(14_glossary.ipynb)", "(../docs/glossary.md)")
        return
    if name in ("docs/api", "docs/notebook-api"):
        sections = re.split(r"(?m)^(?=## )", source[0])
        source[0] = "".join(with_docstrings(section, with_members=name == "docs/api") for section in sections)
    if name == "docs/commands":
        source[0] += "".join(map(help_of, COMMANDS))
    source[0] += contents(name, source[0])


def list_arguments(app: Sphinx, what: str, name: str, found: object, options: object, lines: list[str]) -> None:
    """A docstring explains an argument as "name: text", and indents what follows. That becomes a list."""
    text = re.sub(r"(?m)^(\w+(?:, \w+)*): ", r"\n* **\1**: ", "\n".join(lines))
    lines[:] = re.sub(r"(?m)^\* .*(\n    .*)*", lambda item: item[0].replace("\n    ", " "), text).split("\n")


def skip_fields(app: Sphinx, what: str, name: str, found: object, skip: bool, options: object) -> bool:
    """A named tuple's fields stand in its signature."""
    return skip or (found.__doc__ or "").startswith("Alias for field")


def write_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.add_lexer("csv", TextLexer)
    app.connect("source-read", complete)
    app.connect("autodoc-process-docstring", list_arguments)
    app.connect("autodoc-skip-member", skip_fields)
    app.connect("build-finished", write_index)
