# On a tag such as v1.0, builds one file for each platform and attaches them to a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, file: dungeon-linux }
          - { os: macos-latest, target: aarch64-apple-darwin, file: dungeon-macos-apple-silicon }
          - { os: macos-latest, target: x86_64-apple-darwin, file: dungeon-macos-intel }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, file: dungeon-windows, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      FILE: ${{ matrix.file }}
      SUFFIX: ${{ matrix.suffix }}
      # Otherwise Windows would ask for the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - run: cp "target/$TARGET/release/dungeon$SUFFIX" "$FILE$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.file }}
          path: ${{ matrix.file }}${{ matrix.suffix }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Add the notice of the font that is built in
        run: |
          manifest=$(cargo metadata --locked --format-version 1 |
            jq -r '.packages[] | select(.name == "dejavu") | .manifest_path')
          cp "$(dirname "$manifest")/assets/LICENSE" dist/DejaVu-font-notice.txt
      - run: sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
