# Drafts a release for a tag. docs/releasing.md says what to try before publishing it.
name: Release

on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

env:
  # The same main.js can be built again only with the same compiler.
  RUSTUP_TOOLCHAIN: 1.100.1

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The program needs a C library as new as its builder's, so these are not the latest.
          - runner: ubuntu-22.04
          - runner: ubuntu-22.04-arm
            option: --program-only
          - runner: macos-15
            option: --program-only
          - runner: macos-15-intel
            option: --program-only
          - runner: windows-2025
            option: --program-only
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          package-manager-cache: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: node scripts/run.js release --tag "$GITHUB_REF_NAME" ${{ matrix.option }}
      - name: Try the program
        run: |
          mkdir tried
          tar -xzf dist/release/gatehouse-*.tar.gz -C tried --strip-components 1
          tried/gatehouse call obsidian_write '{"path":"Tea.md","content":"Oolong"}' --vault examples
          tried/gatehouse call obsidian_search '{"query":"oolong"}' --vault examples | grep Tea.md
          tried/gatehouse undo --vault examples
          test ! -e examples/Tea.md
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/release/
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { entry++; next } entry == 1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --title "$GITHUB_REF_NAME" --notes-file notes.md
