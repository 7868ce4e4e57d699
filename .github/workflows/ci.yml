name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The script needs Debian's packages, and root.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # One test installs the project from this clone.
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --upgrade pip
      - run: python -m pip install --requirement requirements.txt --group dev
      - run: python -m pytest --numprocesses auto tests/ratings tests/ladder/views tests/ladder/admin
        env:
          PYTHONUTF8: "1"
      - run: python -m tests.deploy.installed .
