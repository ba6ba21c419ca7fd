name: Build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  archives:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - name: Cross-compile ppc, i386, x86_64, arm64 and universal
        run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist/release

  real-mac:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15-intel, macos-15]
        variant: [universal, source]
        include:
          - { runner: macos-15-intel, variant: x86_64 }
          - { runner: macos-15, variant: arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: archives
      - run: shasum -a 256 -c SHA256SUMS
      - run: mkdir unpacked && tar -xzf codeosx-*-${{ matrix.variant }}.tar.gz -C unpacked --strip-components 1
      - if: matrix.variant == 'source'
        run: make -C unpacked -j4
      - run: npm ci --ignore-scripts
      - name: Hold a conversation over TLS
        run: CODEOSX_EXECUTABLE="$PWD/unpacked/codeosx" npx vitest run test/targets/conversation.test.ts

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, real-mac]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
