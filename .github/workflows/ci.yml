name: CI
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  all-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian's packages are the WordPress, MariaDB and Chromium that the tests use. The sandbox needs namespaces.
    container:
      image: node:20-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  # What only a Mac can show. On Linux the same files are part of `npm test`.
  macos-sandbox:
    runs-on: macos-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: brew install php
      - run: npm ci
      - run: npm ci
        working-directory: test/agents
      - run: npm run build
      - name: The demo, the Keychain, TLS, PHP with OPcache, mktemp and a pseudo-terminal, in the sandbox
        run: npx mocha test/agents/platform.test.ts
      - name: The real agent programs in the sandbox, with a scripted model
        if: ${{ !cancelled() }}
        run: npx mocha test/agents/pipeline.test.ts test/agents/doctor.test.ts --grep 'opens a pull request|passes a whole set-up'
      - name: What the sandbox refused
        if: failure()
        run: log show --last 30m --style compact --predicate 'sender == "Sandbox"' | tail -n 500

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm run demo
      - name: The extension in desktop VS Code, by @vscode/test-electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx mocha test/editor/host.test.ts
