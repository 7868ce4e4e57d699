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
      - uses: actions/checkout@v7
        with:
          # One test installs the project from this clone.
          fetch-depth: 0
      - run: |
          git config --global --add safe.directory '*'
          .ci/run
        env:
          # GitHub's own belongs to another user, and Firefox refuses to start there as root.
          HOME: /root

  workflow:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
      - uses: docker://rhysd/actionlint:1.7.12

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install --upgrade pip
      - run: python -m pip install --requirement requirements.txt --group dev
      - run: python -m pytest --numprocesses auto tests/ratings tests/ladder/boards tests/ladder/admin
        env:
          PYTHONUTF8: "1"
      - run: python -m tests.deploy.installed .
