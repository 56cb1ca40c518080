PYTHON := .venv/bin/python
READY := .venv/.ready
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool) 2>/dev/null)))
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: reproduce test lab env lint notebooks bench

# The paper's experiments, into results/. Options go in ARGS: make reproduce ARGS="--corpus gum"
reproduce: $(READY)
	$(PYTHON) -m corefkit reproduce $(ARGS)

test: $(READY)
	$(PYTHON) -m pytest $(ARGS)

lab: $(READY)
	$(PYTHON) -m jupyterlab notebooks/00_overview.ipynb $(ARGS)

lint: $(READY)
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	.venv/bin/lint-imports --no-cache

# Renews all that is stored: the notebooks' outputs, the scores, the feature counts and the README's picture.
notebooks: $(READY)
	$(PYTHON) tools/store_results.py

bench: $(READY)
	$(PYTHON) benchmarks/speed.py $(ARGS)

env: $(READY)

$(READY): environment.yml pyproject.toml
ifneq ($(CONDA),)
	rm -rf .venv
	$(CONDA) env create --yes --quiet --prefix "$(CURDIR)/.venv" --file environment.yml
	$(PYTHON) -m pip install --quiet --no-deps --no-build-isolation --editable .
else
	$(firstword $(shell command -v python3.11) python3) -m venv .venv
	sed -nE 's/-(base|core)=/=/; s/python-lib/lib/; /python=|pip=|spacy-model/d; s/^ +- ([a-z-]+)=+/\1==/p' environment.yml > .venv/pins.txt
	$(PYTHON) -m pip install --quiet --constraint .venv/pins.txt --editable ".[spacy,test]"
	@echo "Chinese and plain text need spaCy's models: $(PYTHON) -m spacy download en_core_web_sm (and zh_core_web_sm)"
endif
	touch $@
