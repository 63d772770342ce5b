# In a fork, first enable workflows on the Actions tab.
name: Test

on:
  push:
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package is only a pointer to a snap.
    container: debian:stable
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run

  notebooks:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[test]"
      - run: python -m pytest --nbval --nbval-current-env notebooks tests/test_workspace.py

  colab-versions:
    runs-on: ubuntu-latest
    container: python:3.13 # Colab's Python, on Debian
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run colab

  lower-bounds:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: uv venv && uv pip install --resolution lowest-direct --editable ".[test]"
      - run: .venv/bin/pytest --nbval --nbval-current-env -n 2 --dist loadscope --ignore tests/browser
