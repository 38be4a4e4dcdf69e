"""The reference kernels of whole layers, as whole commands on files, against SciPy and OpenBLAS."""

from collections.abc import Iterator

import numpy as np
import scipy.special

from harness import Bench, Row, Timer, peak_mebibytes, process, timed


def against(bench: Bench, what: str, arguments: str, peer: str, timer: Timer) -> Row:
    timers = {"ours": process(*bench.command(arguments)), "two": process(*bench.command(arguments, threads=2))}
    times = bench.race(timers | {"peer": timer})
    return [
        what,
        f"{times['ours'] * 1e3:.0f}",
        f"{times['peer'] * 1e3:.0f} {peer}",
        f"{times['peer'] / times['ours']:.2f}x",
        f"{times['ours'] / times['two']:.1f}x",
        f"{peak_mebibytes(*bench.command(arguments)):.0f} MiB",
    ]


def layers(bench: Bench) -> Iterator[Row]:
    yield ["command", "ms", "peer, ms", "ratio", "two threads", "peak memory"]
    generator = np.random.default_rng(1)
    path, other = bench.folder / "x.npy", bench.folder / "y.npy"
    for cols in (128, 4096):
        floats = generator.standard_normal(((1 << 25) // cols, cols), np.float32)
        np.save(path, floats.astype(np.float16))
        softmax = timed(lambda values: scipy.special.softmax(values, axis=-1), floats.view)
        yield against(
            bench, f"`softmax` of 2^25 halves, in rows of {cols}", f"softmax --input {path}", "SciPy", softmax
        )
    norm = timed(lambda x: (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5), floats.view)
    yield against(bench, "`layer-norm` of the same", f"layer-norm --input {path}", "numpy", norm)
    left, right = generator.standard_normal((2, 2048, 2048))
    np.save(path, left.astype(np.float32))
    np.save(other, right.astype(np.float32))
    request = f"matmul --input {path} --input2 {other}"
    yield against(bench, "`matmul` of 2048^3 floats", request, "OpenBLAS", timed(lambda _: left @ right))
