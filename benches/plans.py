"""The planners' time on the vectors' searched cases, against the headline command's."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator

from harness import ROOT, Bench, Row, peak_mebibytes, process

PINS = {"split", "serial", "swap", "method", "grain", "combine"}
HARD_CASES = (
    "matmul --m 16384 --k 16384 --n 16384 --half --memory-proportion 0.001",
    "matmul --m 1 --k 16777216 --n 1 --memory-proportion 0.001",
    "matmul --m 1000 --k 16777213 --n 1000 --half",
    "matmul --m 16777216 --k 2 --n 1000 --groups 500 --half --memory-proportion 0.00001",
    "matmul --m 100 --k 16777213 --n 100 --half --split 1,1,50",
    "sparse-fc --in-channels 65536 --out-channels 65536 --batch 10080 --block 4x4 --nz-ratio 0.1 --pass training",
)


def searched_requests(family: str) -> Iterator[str]:
    for line in (ROOT / "tests" / "vectors" / f"{family}.jsonl").read_text().splitlines():
        op, *flags = json.loads(line)["args"].replace(" --estimate-only", "").split(" --")
        request = {key: value or True for key, _, value in (flag.partition(" ") for flag in flags)}
        if not PINS & request.keys():
            yield json.dumps({"op": op, **request})


def answer_times(bench: Bench, family: str) -> list[float]:
    """The shortest time that an open `batch` takes to answer each request."""
    with subprocess.Popen([bench.ipucost, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:

        def once(request: str) -> float:
            assert batch.stdin and batch.stdout
            start = time.perf_counter()
            print(request, file=batch.stdin, flush=True)
            assert "error" not in json.loads(batch.stdout.readline())
            return time.perf_counter() - start

        return [min(once(request) for _ in range(bench.rounds)) for request in searched_requests(family)]


def plans(bench: Bench) -> Iterator[Row]:
    yield ["plan", "ms", "times the headline command", "peak memory"]
    headline = bench.race({"ours": process(bench.ipucost, "histogram", "--half", "--elems", 4096)})["ours"]
    for family, op in (("matmul", "matmul"), ("sparse-plan", "sparse-fc")):
        times = answer_times(bench, family)
        for what, seconds in (("median", statistics.median(times)), ("worst", max(times))):
            yield [f"`{op}`, {what} of {len(times)}", f"{seconds * 1e3:.2f}", f"{seconds / headline:.2f}", ""]
    commands = [[bench.ipucost, *case.split()] for case in HARD_CASES]
    seconds = max(process(*command)() for command in commands)
    memory = f"{max(peak_mebibytes(*command) for command in commands):.0f} MiB"
    yield [
        f"worst of {len(commands)} hard cases at the limits",
        f"{seconds * 1e3:.0f}",
        f"{seconds / headline:.0f}",
        memory,
    ]
