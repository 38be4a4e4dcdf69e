"""Reading text and Matrix Market files, beside numpy and SciPy."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
from threadpoolctl import threadpool_limits

from harness import Bench, Row, peak_mebibytes, process, timed

VALUES = 1 << 22


def text_row(bench: Bench, what: str, values: Any, style: str, separator: str) -> Row:
    path = bench.folder / "values.txt"
    np.savetxt(path, values, style, separator)
    delimiter = None if separator == " " else separator
    ours = bench.command(f"histogram --input {path} --range -4,4 --json")
    times = bench.race({"ours": process(*ours), "peer": timed(lambda _: np.loadtxt(path, delimiter=delimiter))})
    return row(what, "numpy.loadtxt", times, ours)


def matrix_row(bench: Bench, what: str, matrix: Any) -> Row:
    path: Path = bench.folder / "matrix.mtx"
    scipy.io.mmwrite(path, matrix)
    ours = bench.command(f"sparse-fc --input {path} --print nonzeros")
    with threadpool_limits(limits=1):
        times = bench.race({"ours": process(*ours), "peer": timed(lambda _: scipy.io.mmread(path))})
    return row(what, "scipy.io.mmread", times, ours)


def row(what: str, peer: str, times: dict[str, float], ours: list[object]) -> Row:
    ours_ns, peer_ns = (f"{times[name] / VALUES * 1e9:.0f}" for name in ("ours", "peer"))
    ratio = f"{times['peer'] / times['ours']:.1f}x"
    return [what, ours_ns, f"{peer_ns} {peer}", ratio, f"{peak_mebibytes(*ours):.0f} MiB"]


def files(bench: Bench) -> Iterator[Row]:
    yield ["file", "ns", "peer, ns", "ratio", "peak memory"]
    generator = np.random.default_rng(1)
    values = generator.standard_normal(VALUES)
    yield text_row(bench, "one column, 19 digits", values, "%.18e", " ")
    yield text_row(bench, "16 columns by spaces, 19 digits", values.reshape(-1, 16), "%.18e", " ")
    yield text_row(bench, "one column, 6 digits", values, "%.6g", ",")
    yield text_row(bench, "16 columns by commas, 6 digits", values.reshape(-1, 16), "%.6g", ",")
    side = 1 << 16
    matrix = scipy.sparse.coo_array((values, generator.integers(side, size=(2, VALUES))), shape=(side, side))
    yield matrix_row(bench, ".mtx, entries by rows", matrix.tocsr())
    yield matrix_row(bench, ".mtx, entries by columns", matrix.tocsc())
    yield matrix_row(bench, ".mtx, entries in no order", matrix)
    yield matrix_row(bench, ".mtx, an array", values.reshape(-1, 1024))
