name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build one static binary
        run: |
          RUSTFLAGS='-C target-feature=+crt-static' cargo build --profile dist --locked --target x86_64-unknown-linux-gnu
          install -D target/x86_64-unknown-linux-gnu/dist/dicecup dist/dicecup-x86_64-linux
      - name: Grade with it where there is no other file
        run: sudo .github/try-in-chroot dist/dicecup-x86_64-linux
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(dist/dicecup-x86_64-linux --version)" = "dicecup ${GITHUB_REF_NAME#v}"
      - run: tar -czf dist/transcripts.tar.gz transcripts && cd dist && sha256sum -- * > ../SHA256SUMS && mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
