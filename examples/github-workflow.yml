# Copy to .github/workflows/ipucost.yml. Set two repository variables: IPUCOST_GIT to the URL of ipucost's repository,
# and IPUCOST_REV to a commit or a tag of it. The first run builds a wheel, and later ones take it from the cache.
name: IPU costs
on:
  pull_request:
  # Pull requests can use a cache that their base branch has made.
  push:
    branches: [main]
permissions:
  contents: read
env:
  IPUCOST_GIT: ${{ vars.IPUCOST_GIT }}
  IPUCOST_REV: ${{ vars.IPUCOST_REV }}
jobs:
  costs:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - id: wheel
        uses: actions/cache@v5
        with:
          path: ~/ipucost-wheel
          key: ipucost-wheel-ubuntu-24.04-${{ vars.IPUCOST_REV }}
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
