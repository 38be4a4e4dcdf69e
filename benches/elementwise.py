"""Whole element-wise commands and reductions on a file of halves, beside numpy, SciPy and ml_dtypes on an array in memory."""

from collections.abc import Callable, Iterator
from typing import Any

import ml_dtypes
import numpy as np
import scipy.special

from harness import Bench, Row, peak_mebibytes, process, timed

HALVES = 1 << 25
HEADER = ["command", "ns", "peer, ns", "ratio", "two threads", "peak memory"]


def row(bench: Bench, what: str, arguments: str, peer: str, work: Callable[[Any], object]) -> Row:
    ours, threaded = (bench.command(f"{arguments} --json", threads) for threads in (1, 2))
    times = bench.race({"ours": process(*ours), "threaded": process(*threaded), "peer": timed(work)})
    ours_ns, peer_ns = (f"{times[name] / HALVES * 1e9:.2f}" for name in ("ours", "peer"))
    ratio, gain = (
        f"{times[slower] / times[faster]:.1f}x" for slower, faster in (("peer", "ours"), ("ours", "threaded"))
    )
    return [what, ours_ns, f"{peer_ns} {peer}", ratio, gain, f"{peak_mebibytes(*threaded):.0f} MiB"]


def elementwise(bench: Bench) -> Iterator[Row]:
    yield HEADER
    x, y = np.random.default_rng(1).standard_normal((2, HALVES), np.float32).astype(np.float16)
    first, second = f"--half --input {bench.saved('x.bin', x)}", f"--input2 {bench.saved('y.bin', y)}"
    fp8 = ml_dtypes.float8_e4m3fnuz
    yield row(bench, "`cast --to quarter`", f"cast --to quarter {first}", "ml_dtypes", lambda _: x.astype(fp8))
    yield row(bench, "`binary multiply`", f"binary multiply {first} {second}", "numpy", lambda _: x * y)
    yield row(bench, "`unary sigmoid`", f"unary sigmoid {first}", "SciPy", lambda _: scipy.special.expit(x))


def reduce(bench: Bench) -> Iterator[Row]:
    yield HEADER
    x = np.random.default_rng(1).standard_normal((HALVES >> 12, 1 << 12), np.float32).astype(np.float16)
    matrix = f"--half --input {bench.saved('x.bin', x)} --cols {x.shape[1]}"
    for over, subscripts in (("cols", "ij,ij->i"), ("rows", "ij,ij->j")):
        arguments = f"reduce square-add --to float --over {over} {matrix}"
        yield row(bench, f"`reduce square-add --over {over}`", arguments, "numpy", sum_of_squares(x, subscripts))
    yield row(bench, "`transpose`", f"transpose {matrix}", "numpy", lambda _: np.ascontiguousarray(x.T))


def sum_of_squares(halves: Any, subscripts: str) -> Callable[[Any], object]:
    """numpy's fastest way that does not overflow: widen once, and then contract."""

    def work(_nothing: None) -> object:
        floats = halves.astype(np.float32)
        return np.einsum(subscripts, floats, floats)

    return work
