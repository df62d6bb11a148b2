name: Build
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        # As root the script installs the system libraries that Qt lacks.
        run: sudo "$(which python)" packaging/start.py build
      - if: runner.os != 'Linux'
        run: python packaging/start.py build
      - if: runner.os == 'macOS'
        # An artifact would lose the bundle's links and permissions.
        run: ditto -c -k --keepParent dist/Crosscut.app dist/Crosscut-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: crosscut-${{ runner.os }}
          path: ${{ runner.os == 'Windows' && 'dist/crosscut' || runner.os == 'macOS' && 'dist/*.zip' || 'dist/*.deb' }}
