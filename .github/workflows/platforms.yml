# What `make cross` checks, and the same games on real Windows, macOS and ARM hosts.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  cross:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - run: make cross
      - run: |
          target/debug/perro build --target android --path target/cross/games/portable
          test -s target/cross/games/portable/.output/android/game.apk
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots
          path: target/cross/shots

  host:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, triple: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, triple: aarch64-unknown-linux-gnu }
          - { os: windows-latest, triple: x86_64-pc-windows-msvc }
          - { os: macos-latest, triple: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install pefile
      - if: runner.os == 'Linux'
        run: sh .ci/setup cc devices
      - run: cargo build --locked -p perro_cli
      - run: target/debug/perro targets
      - run: python .ci/cross/native.py target/debug/perro ${{ matrix.triple }}
      - name: Hot reload
        run: python .ci/cross/reload.py target/debug/perro
      - if: runner.os == 'macOS'
        run: target/debug/perro build --universal-macos --path target/cross/games/portable
