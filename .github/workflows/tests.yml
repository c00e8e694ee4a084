name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, python: "3.11" }
          - { system: ubuntu-24.04, python: "3.14" }
          - { system: windows-2025, python: "3.11" }
          - { system: windows-2025, python: "3.14" }
          - { system: macos-15, python: "3.13" }
          - { system: macos-15-intel, python: "3.11" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v4
        with:
          key: models-${{ runner.os }}-${{ hashFiles('models/**', 'voicegame/hearing/whisper/*.py') }}
          path: |
            ~/.cache/voicegame
            ~/Library/Caches/voicegame
            ~/AppData/Local/voicegame/voicegame/Cache

      - name: Set up and play through the launcher
        env:
          LAUNCHER: ${{ runner.os == 'Windows' && './Play on Windows.bat' || runner.os == 'macOS' && './Play on Mac.command' || 'scripts/play' }}
        run: |
          printf 'mars\nsaxophone\n' |
            "$LAUNCHER" play chain --players Ann,Bob --categories space,music,food --seed 1 --typed | tee game.txt
          grep '^Host: Saxophone, music' game.txt

      - name: Lint and test
        if: runner.os == 'Linux'
        run: .ci/run

      # With CI set, the browser tests would fail for want of Chromium on the PATH, rather than skip.
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: env -u CI scripts/test -q -rs
      - name: Test on Windows
        if: runner.os == 'Windows'
        run: |
          python -m scripts.launch dev
          .venv/Scripts/python -m voicegame models download whisper-base
          .venv/Scripts/python -m voicegame models download sentence-model
          env -u CI .venv/Scripts/python -m pytest -q -rs -n 2
