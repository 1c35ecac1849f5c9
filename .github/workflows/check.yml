name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      # A fixed release, since each new Clippy brings new warnings.
      - run: rustup toolchain install 1.95.0 --component rustfmt,clippy && rustup default 1.95.0
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: screenshots
          path: target/e2e
          if-no-files-found: ignore
