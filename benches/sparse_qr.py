"""Sparse QR beside SuiteSparse's SPQR and faer."""

import ctypes
import ctypes.util
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy import io, sparse

from harness import Bench, Row, Timer, fastest_peer, peak_mebibytes, process, self_timed, timed

# More Matrix Market files to time, split as PATH is.
MORE_MATRICES = "IPUCOST_BENCH_MATRICES"


def with_random_values(rows: Any, cols: Any) -> Any:
    values = np.random.default_rng(1).uniform(0.5, 1.5, len(rows)).round(6)
    return sparse.coo_array((values, (rows, cols)))


def grid(side: int) -> Any:
    """A column for each node, a row for each edge, and a last row that holds the first node alone."""
    nodes = np.arange(side * side)
    neighbours = np.stack([nodes + 1, nodes + side], axis=1)
    is_edge = np.stack([nodes % side < side - 1, nodes // side < side - 1], axis=1)
    ends = np.stack([np.repeat(nodes, 2)[is_edge.ravel()], neighbours[is_edge]], axis=1)
    return with_random_values(np.arange(ends.size + 1) // 2, np.append(ends.ravel(), 0))


def cube(side: int) -> Any:
    """The 7-point stencil."""
    line = sparse.diags_array([1.0, 1.0, 1.0], offsets=[-1, 0, 1], shape=(side, side))
    return with_random_values(*sparse.kronsum(sparse.kronsum(line, line), line).tocsr().nonzero())


class Spqr:
    """SPQR's C interface, on one matrix."""

    COLAMD = 2
    NO_RANK_DETECTION = ctypes.c_double(-1)
    # Room for the cholmod_common that every call takes.
    COMMON_BYTES = 1 << 16

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(ctypes.util.find_library("spqr") or "libspqr.so")
        self.common = ctypes.create_string_buffer(self.COMMON_BYTES)
        self.library.cholmod_l_start(self.common)
        for function in ("fopen", "cholmod_l_read_sparse", "SuiteSparseQR_C_symbolic"):
            getattr(self.library, function).restype = ctypes.c_void_p
        file = ctypes.c_void_p(self.library.fopen(bytes(path), b"r"))
        self.matrix = ctypes.c_void_p(self.library.cholmod_l_read_sparse(file, self.common))
        self.library.fclose(file)
        assert self.matrix, path

    def analyse(self, _nothing: None) -> None:
        analysis = ctypes.c_void_p(self.library.SuiteSparseQR_C_symbolic(self.COLAMD, 0, self.matrix, self.common))
        assert analysis
        self.library.SuiteSparseQR_C_free(ctypes.byref(analysis), self.common)

    def analyse_and_factorize(self, _nothing: None) -> None:
        """With no output asked for, it keeps no Q and does not convert R."""
        unwanted = [None] * 9
        arguments = (self.COLAMD, self.NO_RANK_DETECTION, ctypes.c_long(0), 0, self.matrix, *unwanted, self.common)
        assert self.library.SuiteSparseQR_C(*arguments) > 0


def matrices(bench: Bench) -> Iterator[tuple[str, Path]]:
    for name, matrix in [("grid 300", grid(300)), ("grid 700", grid(700)), ("cube 25", cube(25))]:
        io.mmwrite(bench.folder / "sparse.mtx", matrix, symmetry="general")
        yield name, bench.folder / "sparse.mtx"
    for path in filter(None, os.environ.get(MORE_MATRICES, "").split(os.pathsep)):
        yield Path(path).stem, Path(path)


def sparse_qr(bench: Bench) -> Iterator[Row]:
    yield [
        *("matrix", "command, ms", "fastest peer, ms", "ratio"),
        *("estimate's time over SPQR's analysis", "two threads", "its bound", "two threads, kernel alone", "MiB"),
    ]
    for name, path in matrices(bench):
        arguments, spqr = f"qr --input {path} --sparse", Spqr(path)
        ours: dict[str, Timer] = {
            "ours": process(*bench.command(f"{arguments} --run")),
            "two": process(*bench.command(f"{arguments} --run", threads=2)),
            "estimate": process(*bench.command(f"{arguments} --estimate-only")),
            "estimate on two": process(*bench.command(f"{arguments} --estimate-only", threads=2)),
            "analysis": timed(spqr.analyse),
        }
        peers = {"SPQR": timed(spqr.analyse_and_factorize), "faer": self_timed(bench.peers, "sparse-qr", path)}
        times = bench.race(ours | peers)
        peer_name, peer = fastest_peer(times, *ours)
        kernel = times["ours"] - times["estimate"]
        yield [
            name,
            f"{times['ours'] * 1e3:.0f}",
            f"{peer * 1e3:.0f} {peer_name}",
            f"{peer / times['ours']:.2f}x",
            f"{times['estimate'] / times['analysis']:.2f}x",
            f"{times['ours'] / times['two']:.2f}x",
            # If the second thread halved the kernel's time exactly.
            f"{times['ours'] / (times['estimate on two'] + kernel / 2):.2f}x",
            f"{kernel / (times['two'] - times['estimate on two']):.2f}x",
            f"{peak_mebibytes(*bench.command(f'{arguments} --run', threads=2)):.0f}",
        ]
