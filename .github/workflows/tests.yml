name: tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      # The weekly run takes the newest Python and the newest release of every dependency.
      BETAHAT_NEWEST: ${{ github.event_name == 'schedule' && '1' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq && sudo apt-get install -y bubblewrap
          # Ubuntu otherwise denies bubblewrap its user namespace.
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
          python run.py lint
      - run: python run.py test -q
