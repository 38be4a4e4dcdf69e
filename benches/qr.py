"""Dense QR beside LAPACK and faer."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.linalg import lapack

from harness import Bench, Row, Timer, fastest_peer, peak_mebibytes, process, self_timed, timed

# Rows, columns, and the block sizes that suit the peers.
SHAPES = [(65536, 64, (16, 32)), (8192, 512, (32, 64)), (2048, 2048, (64, 128))]


def fortran_matrix(rows: int, cols: int) -> Callable[[], Any]:
    matrix = np.asfortranarray(np.random.default_rng(1).uniform(-1, 1, (rows, cols)))
    return lambda: matrix.copy(order="F")


def qr_peers(bench: Bench, rows: int, cols: int, blocks: tuple[int, ...]) -> dict[str, Timer]:
    fresh, timers = fortran_matrix(rows, cols), {}
    for block in blocks:
        dgeqrt = functools.partial(lapack.dgeqrt, block, overwrite_a=True)
        timers[f"dgeqrt {block}"] = timed(dgeqrt, fresh)
        timers[f"faer {block}"] = self_timed(bench.peers, "qr", rows, cols, block)
    if len(blocks) > 1:
        dgeqrf = functools.partial(lapack.dgeqrf, lwork=cols * 128, overwrite_a=True)
        timers["dgeqrf"] = timed(dgeqrf, fresh)
        timers["faer"] = self_timed(bench.peers, "qr", rows, cols, 0)
    return timers


def textbook_flops(rows: int, cols: int) -> float:
    return 2 * rows * cols**2 - 2 * cols**3 / 3


def qr(bench: Bench) -> Iterator[Row]:
    yield [
        *("work", "ms", "fastest peer, ms", "ratio", "GFLOP/s", "of peak"),
        *("kernel against dgeqrt", "command against dgeqrt", "two threads", "memory"),
    ]
    peak_flops = 10**9
    peak = peak_flops / bench.race({"peak": bench.kernel("peak", peak_flops)})["peak"]

    def row(work: str, flops: float, times: dict[str, float]) -> Row:
        (name, peer), ours = fastest_peer(times, "two", "command"), times["ours"]
        speed = [f"{flops / ours / 1e9:.1f}", f"{flops / ours / peak:.0%}"]
        return [work, f"{ours * 1e3:.3g}", f"{peer * 1e3:.3g} {name}", f"{peer / ours:.2f}x", *speed]

    times = bench.race({"ours": bench.kernel("panel")} | qr_peers(bench, 96, 32, (32,)))
    yield [*row("factorize-3x1", textbook_flops(96, 32), times), "", "", "", ""]

    v, t, _ = lapack.dgeqrt(32, fortran_matrix(96, 32)())
    c = fortran_matrix(96, 512)()
    timers = {
        "ours": bench.kernel("apply", 512),
        "dgemqrt": timed(lambda _: lapack.dgemqrt(v, t, c, trans="T", overwrite_c=True)),
        "faer": self_timed(bench.peers, "apply", 512),
    }
    yield [*row("apply3, 512 columns", 512 * 32 * (4 * 96 - 2 * 32), bench.race(timers)), "", "", "", ""]

    for rows, cols, blocks in SHAPES:
        arguments = f"qr --rows {rows} --cols {cols} --run"
        timers = {
            "ours": bench.kernel("qr", rows, cols),
            "two": bench.kernel("qr", rows, cols, threads=2),
            "command": process(*bench.command(arguments)),
        }
        times = bench.race(timers | qr_peers(bench, rows, cols, blocks))
        dgeqrt = min(times[f"dgeqrt {block}"] for block in blocks)
        yield [
            *row(f"{rows} x {cols}", textbook_flops(rows, cols), times),
            f"{dgeqrt / times['ours']:.2f}x",
            f"{dgeqrt / times['command']:.2f}x",
            f"{times['ours'] / times['two']:.2f}x",
            f"{peak_mebibytes(*bench.command(arguments, threads=2)) / (rows * cols * 8 / 2**20):.2f}x",
        ]
