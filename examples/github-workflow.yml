# Copy to .github/workflows/ipucost.yml, and fill in the two values under `env`. They are written here because a pull
# request from a fork cannot read a repository's variables. The first run builds a wheel, and later ones use the cache.
name: IPU costs
on:
  pull_request:
  # Pull requests can use a cache that their base branch has made.
  push:
    branches: [main]
permissions:
  contents: read
env:
  IPUCOST_GIT: https://example.com/ipucost.git # The URL of ipucost's repository.
  IPUCOST_REV: v0.3.0 # A commit or a tag of it.
jobs:
  costs:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - id: wheel
        uses: actions/cache@v5
        with:
          path: ~/ipucost-wheel
          key: ipucost-wheel-ubuntu-24.04-${{ env.IPUCOST_REV }}
      - name: Build the wheel
        if: steps.wheel.outputs.cache-hit != 'true'
        run: pip wheel --wheel-dir ~/ipucost-wheel "git+$IPUCOST_GIT@$IPUCOST_REV"
      - name: Install ipucost
        run: pipx install ~/ipucost-wheel/ipucost-*.whl
      - name: Check the costs, and annotate the cases that fail
        run: ipucost check --baseline ipucost.baseline.json --format github
      - name: Put the report in the job summary
        if: ${{ !cancelled() }}
        run: ipucost check --baseline ipucost.baseline.json --format markdown >> "$GITHUB_STEP_SUMMARY"
