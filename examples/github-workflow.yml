# Copy to .github/workflows/ipucost.yml. Set the repository variable IPUCOST_GIT to the URL of ipucost's repository.
name: IPU costs
on: pull_request
permissions:
  contents: read
jobs:
  costs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Install ipucost
        run: cargo install --locked --git "$IPUCOST_GIT" ipucost
        env:
          IPUCOST_GIT: ${{ vars.IPUCOST_GIT }}
      - name: Check the costs, and annotate the cases that fail
        run: ipucost check --baseline ipucost.baseline.json --format github
      - name: Put the report in the job summary
        if: ${{ !cancelled() }}
        run: ipucost check --baseline ipucost.baseline.json --format markdown >> "$GITHUB_STEP_SUMMARY"
