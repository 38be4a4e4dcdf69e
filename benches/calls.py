"""Many calls of the Python module, which must be installed."""

import importlib
import statistics
import subprocess
import time
from collections.abc import Iterator

from harness import Bench, Row

CALLS = 10_000
AROUND = 50


def kibibytes_of_the_command() -> int:
    """The resident memory of the process that the module keeps open."""
    pid = importlib.import_module("ipucost._batch")._batch.process.pid
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))


def calls(_bench: Bench) -> Iterator[Row]:
    yield ["call of `compute`", "ms", "the command's memory"]
    ipucost = importlib.import_module("ipucost")
    seconds = []
    for call in range(1, CALLS + 1):
        start = time.perf_counter()
        ipucost.compute("softmax", input=[1.0, 2.0, call])
        seconds.append(time.perf_counter() - start)
        if call in (100, CALLS):
            median = statistics.median(seconds[-AROUND:])
            yield [f"{call:,}", f"{median * 1e3:.2f}", f"{kibibytes_of_the_command() / 1024:.1f} MiB"]
