name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  # From the sdist, which shows that it is complete. pyproject.toml says how each wheel is tested.
  wheels:
    needs: sdist
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install 'cibuildwheel>=4.4,<5'
      - run: python -m cibuildwheel --output-dir wheelhouse ./*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.runner }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  same-dictionary:
    name: Every wheel has the same dictionary
    needs: wheels
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheels-*
          merge-multiple: true
      - shell: bash
        run: |
          for wheel in *.whl; do
            unzip -p "$wheel" morph/data/ru.morph | sha256sum | sed "s/-\$/$wheel/"
          done | tee digests
          test "$(cut -d ' ' -f 1 digests | sort -u | wc -l)" = 1

  # The suite needs the checkout's tools and data, so it runs against a build in place.
  tests:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --upgrade pip
      # With arm64's unsigned char, DAWG2 misreads the values that pymorphy3 asks it for.
      - if: matrix.runner == 'ubuntu-24.04-arm'
        run: CPPFLAGS=-fsigned-char python -m pip install DAWG2
      - run: python -m pip install --editable ".[compile]" --group test --group recipes
      - run: python -m pytest -ra
