# Builds a wheel for each system, tries it there, and keeps it with the source distribution.
name: wheels
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
          rust-toolchain: stable
      - run: python -m pip install --no-index --find-links dist prunecheck
      - name: Try the command and the package
        working-directory: examples/python
        run: |
          prunecheck compare --cases 200
          prunecheck check tictactoe.py
          python connect_four.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist
