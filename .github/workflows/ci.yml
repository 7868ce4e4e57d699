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
