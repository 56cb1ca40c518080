# Checked with actionlint, but not yet run on GitHub. The tests that need the corpora are left to .ci/run.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, docs]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the tests take the notebooks of earlier releases from their commits
      - uses: mamba-org/setup-micromamba@v2
      - run: make ${{ matrix.target }}

  # The route of docs/start.md. Nobody has run corefkit on these two systems yet.
  laptop:
    name: without make, on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    env:
      COREFKIT_OFFLINE: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[spacy]"
      - run: python -m spacy download en_core_web_sm
      - run: corefkit reproduce --corpus sample --jobs 2
      - run: corefkit train sample --system best --plain-text --out model.json
      - run: python -c "open('story.txt', 'w').write('Ann fed her cat.')"
      - run: corefkit resolve model.json story.txt --out story.html
