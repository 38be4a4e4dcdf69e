"""Reading text and Matrix Market files, beside polars, numpy and SciPy."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars
import scipy.io
import scipy.sparse
from threadpoolctl import threadpool_limits

from harness import Bench, Row, Timer, fastest_peer, peak_mebibytes, process, timed

VALUES = 1 << 22


def text_row(bench: Bench, what: str, values: Any, style: str, separator: str) -> Row:
    path = bench.folder / "values.txt"
    np.savetxt(path, values, style, separator)
    arguments = f"histogram --input {path} --range -4,4 --json"
    delimiter = None if separator == " " else separator
    peers = {
        "polars": timed(lambda _: polars.read_csv(path, has_header=False, separator=separator)),
        "numpy.loadtxt": timed(lambda _: np.loadtxt(path, delimiter=delimiter)),
    }
    return row(bench, what, arguments, peers)


def matrix_row(bench: Bench, what: str, matrix: Any) -> Row:
    path: Path = bench.folder / "matrix.mtx"
    scipy.io.mmwrite(path, matrix)
    with threadpool_limits(limits=1):
        peers = {"scipy.io.mmread": timed(lambda _: scipy.io.mmread(path))}
        return row(bench, what, f"sparse-fc --input {path} --print nonzeros", peers)


def row(bench: Bench, what: str, arguments: str, peers: dict[str, Timer]) -> Row:
    ours, threaded = (bench.command(arguments, threads) for threads in (1, 2))
    times = bench.race({"ours": process(*ours), "two": process(*threaded), **peers})
    name, peer = fastest_peer(times, "two")
    return [
        what,
        f"{times['ours'] / VALUES * 1e9:.0f}",
        f"{peer / VALUES * 1e9:.0f} {name}",
        f"{peer / times['ours']:.2f}x",
        f"{times['ours'] / times['two']:.2f}x",
        f"{peak_mebibytes(*threaded):.0f} MiB",
    ]


def files(bench: Bench) -> Iterator[Row]:
    yield ["file", "ns", "peer, ns", "ratio", "two threads", "peak memory"]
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
