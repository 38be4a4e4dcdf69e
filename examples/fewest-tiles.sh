#!/bin/sh
# Finds the fewest tiles of a Bow on which a histogram of halves meets a cycle budget.
# Usage: fewest-tiles.sh [ELEMS [BINS [CYCLES]]]. It needs jq.
set -eu

elems=${1:-768x768} bins=${2:-16} budget=${3:-20000}

histogram() {
    ipucost histogram --half --elems "$elems" --bins "$bins" --target bow "$@"
}

# --print gives a bare value, and does not run the kernel for a cost.
one_tile=$(histogram --print cycles)
echo "On one tile: $one_tile cycles"

# A sweep streams a JSON record for each point. A note here means that the vertex may not work.
histogram --sweep tiles=1..1472 --json | jq --null-input --raw-output --argjson budget "$budget" '
    first(inputs | select(.cost.cycles <= $budget and .notes == []))
    // error("no number of tiles meets the budget")
    | "On \(.params.tiles) tiles: \(.cost.cycles) cycles, split \(.detail.split)"'
