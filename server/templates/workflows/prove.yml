# Runs Lineclear's linter and every gate that needs no agent on each pull request, whoever wrote it.
# It runs the pull request's code, so give it no secret, and never change the event to pull_request_target.
name: Lineclear
on: pull_request
permissions:
  contents: read
env:
  # What npm installs: the address of the file that `npm pack` makes of Lineclear.
  LINECLEAR_PACKAGE: ''
jobs:
  prove:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      BASE: origin/${{ github.base_ref }}
      PROJECT: .
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Before the checkout, so that nothing in the pull request has a say in it.
      - name: Install Lineclear and its sandbox
        id: install
        run: |
          npm install --global --ignore-scripts "$LINECLEAR_PACKAGE"
          sudo="$(command -v sudo || true)"
          $sudo apt-get update -qq
          $sudo apt-get install -y -qq bubblewrap socat ripgrep
          # Ubuntu 24.04 keeps bubblewrap from making namespaces. Other systems have no such setting.
          $sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 || true
      - uses: actions/checkout@v4
        with:
          # The commit itself, since a verdict belongs to one, and all history, for the merge base.
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      # Set up here whatever else your `setup`, `static` and `tests` commands need.
      - name: Lint
        run: cd "$PROJECT" && lineclear lint --base "$(git merge-base "$BASE" HEAD)" --format github
      # The log of an edit's approval is not here, so the edit is held to its spec, and left to the review.
      - name: Prove
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: cd "$PROJECT" && lineclear prove --base "$BASE" --annotate --allow-edits
