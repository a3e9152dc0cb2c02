name: Packages

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In an older system, since the package needs the C library that it was built with.
          - { name: deb, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { name: windows, runner: ubuntu-24.04 }
          - { name: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - if: matrix.name == 'windows'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: .ci/package-${{ matrix.name }}
      # An artifact does not keep the right to execute, so the bundle goes into an archive.
      - if: matrix.name == 'macos'
        run: cd target/dist && ditto -c -k --keepParent casimulator.app casimulator-macos.zip && rm -r casimulator.app
      - uses: actions/upload-artifact@v7
        with:
          name: casimulator-${{ matrix.name }}
          path: target/dist
          if-no-files-found: error
