"""The planners' time on the vectors' searched cases, against the headline command's."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator

from harness import ROOT, Bench, Row, peak_mebibytes, process

PINS = {"split", "serial", "swap", "method", "grain", "combine", "expand", "fold"}
HARD_CASES = (
    "matmul --m 16384 --k 16384 --n 16384 --half --memory-proportion 0.001",
    "matmul --m 1 --k 16777216 --n 1 --memory-proportion 0.001",
    "matmul --m 1000 --k 16777213 --n 1000 --half",
    "matmul --m 16777216 --k 2 --n 1000 --groups 500 --half --memory-proportion 0.00001",
    "matmul --m 100 --k 16777213 --n 100 --half --split 1,1,50",
    "sparse-fc --in-channels 65536 --out-channels 65536 --batch 10080 --block 4x4 --nz-ratio 0.1 --pass training",
    "conv --batch 256 --in-channels 256 --out-channels 256 --size 56x56 --kernel 3 --pass weight-update",
    "conv --batch 7 --in-channels 509 --out-channels 251 --size 331x337 --kernel 13 --half --memory-proportion 0.001",
    "conv --in-channels 3 --out-channels 3 --size 8000x8000 --kernel 63 --half --pass weight-update",
    "conv --in-channels 4096 --out-channels 4096 --groups 4096 --size 1000x1000 --kernel 31 --half",
    "conv --in-channels 2 --out-channels 2 --size 100000000 --kernel 65536 --stride 7 --half --pass backward",
)


def resnet_layers() -> list[str]:
    """ResNet-50's 23 distinct convolutions, as requests."""
    # Each has its input's size and channels, its output's channels, its kernel and its stride.
    layers = {(224, 3, 64, 7, 2)}
    size, channels = 56, 64
    for width, stride in ((64, 1), (128, 2), (256, 2), (512, 2)):
        layers |= {(size, channels, width, 1, 1), (size, width, width, 3, stride)}
        layers.add((size, channels, 4 * width, 1, stride))
        size, channels = size // stride, 4 * width
        layers |= {(size, channels, width, 1, 1), (size, width, width, 3, 1), (size, width, channels, 1, 1)}
    shared = {"op": "conv", "batch": 4, "type": "half"}
    return [
        json.dumps(
            shared
            | {"size": [size, size], "in_channels": inputs, "out_channels": outputs}
            | {"kernel": kernel, "stride": stride, "padding": kernel // 2}
        )
        for size, inputs, outputs, kernel, stride in layers
    ]


def searched_requests(family: str) -> Iterator[str]:
    for line in (ROOT / "tests" / "vectors" / f"{family}.jsonl").read_text().splitlines():
        op, *flags = json.loads(line)["args"].replace(" --estimate-only", "").split(" --")
        request = {key: value or True for key, _, value in (flag.partition(" ") for flag in flags)}
        if not PINS & request.keys() and (op == "conv") == (family == "conv"):
            yield json.dumps({"op": op, **request})


def answer_times(bench: Bench, requests: Iterable[str]) -> list[float]:
    """The shortest time that an open `batch` takes to answer each request."""
    with subprocess.Popen([bench.ipucost, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:

        def once(request: str) -> float:
            assert batch.stdin and batch.stdout
            start = time.perf_counter()
            print(request, file=batch.stdin, flush=True)
            assert "error" not in json.loads(batch.stdout.readline())
            return time.perf_counter() - start

        return [min(once(request) for _ in range(bench.rounds)) for request in requests]


def plans(bench: Bench) -> Iterator[Row]:
    yield ["plan", "ms", "times the headline command", "peak memory"]
    headline = bench.race({"ours": bench.headline()})["ours"]
    for family, op in (("matmul", "matmul"), ("conv", "conv"), ("sparse-plan", "sparse-fc")):
        times = answer_times(bench, searched_requests(family))
        for what, seconds in (("median", statistics.median(times)), ("worst", max(times))):
            yield [f"`{op}`, {what} of {len(times)}", f"{seconds * 1e3:.2f}", f"{seconds / headline:.2f}", ""]
    times = answer_times(bench, resnet_layers())
    yield [f"ResNet-50's {len(times)} layers in all", f"{sum(times) * 1e3:.1f}", f"{sum(times) / headline:.1f}", ""]
    commands = [[bench.ipucost, *case.split()] for case in HARD_CASES]
    seconds = max(process(*command)() for command in commands)
    memory = f"{max(peak_mebibytes(*command) for command in commands):.0f} MiB"
    yield [
        f"worst of {len(commands)} hard cases at the limits",
        f"{seconds * 1e3:.0f}",
        f"{seconds / headline:.0f}",
        memory,
    ]


def sweeps(bench: Bench) -> Iterator[Row]:
    yield ["sweep", "ms on one thread", "two threads"]
    bert = ROOT / "tests" / "vectors" / "configs" / "bert-base.json"
    for what, arguments in (
        ("`matmul`, 1,000 sizes", "matmul --k 768 --n 3072 --half --sweep m=1..1000"),
        ("`conv`, 200 batches", "conv --in-channels 64 --out-channels 64 --size 56x56 --kernel 3 --sweep batch=1..200"),
        (
            "`sparse-fc`, 200 batches",
            "sparse-fc --in-channels 1Ki --out-channels 1Ki --nz-ratio 0.1 --sweep batch=4..800:4",
        ),
        ("`model`, 100 batches", f"model {bert} --seq 128 --half --sweep batch=1..100"),
    ):
        times = bench.race({str(n): process(*bench.command(f"{arguments} --format csv", n)) for n in (1, 2)})
        yield [what, f"{times['1'] * 1e3:.0f}", f"{times['1'] / times['2']:.2f}x"]
