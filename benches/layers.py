"""Products, convolutions and least squares, as whole commands on files, against peers that work in doubles."""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from harness import Bench, Row, Timer, peak_mebibytes, process, timed

# The input's shape, the weights', and PyTorch's keywords.
CONVOLUTIONS: dict[str, tuple[tuple[int, ...], tuple[int, ...], dict[str, int]]] = {
    "3x3 of 64 channels at 56x56": ((16, 64, 56, 56), (64, 64, 3, 3), {"padding": 1}),
    "3x3 of 512 channels at 7x7": ((16, 512, 7, 7), (512, 512, 3, 3), {"padding": 1}),
    "1x1 from 256 channels to 1,024": ((16, 256, 14, 14), (1024, 256, 1, 1), {}),
    "7x7 with a stride of 2": ((8, 3, 224, 224), (64, 3, 7, 7), {"stride": 2, "padding": 3}),
    "3x3, depthwise": ((16, 144, 56, 56), (144, 1, 3, 3), {"padding": 1, "groups": 144}),
    "3x3 in 32 groups": ((16, 256, 28, 28), (256, 8, 3, 3), {"padding": 1, "groups": 32}),
    "one axis, dilated": ((4, 128, 16000), (128, 128, 3), {"dilation": 4}),
    "4x4, transposed": ((16, 128, 32, 32), (128, 64, 4, 4), {"stride": 2, "padding": 1}),
}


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
    left, right = generator.standard_normal((2, 2048, 2048))
    np.save(path, left.astype(np.float32))
    np.save(other, right.astype(np.float32))
    request = f"matmul --input {path} --input2 {other}"
    yield against(bench, "`matmul` of 2048^3 floats", request, "OpenBLAS", timed(lambda _: left @ right))
    torch.set_num_threads(1)
    for what, (images, weights, keywords) in CONVOLUTIONS.items():
        np.save(path, generator.standard_normal(images, np.float32))
        np.save(other, generator.standard_normal(weights, np.float32))
        flags = " ".join(f"--{key} {value}" for key, value in keywords.items())
        name = f"conv{len(images) - 2}d"
        if "transposed" in what:
            name = "conv_transpose2d"
            flags += " --transposed"
        convolve = functools.partial(getattr(functional, name), **keywords)
        peer = on_files(lambda x, y, convolve=convolve: convolve(torch.from_numpy(x), torch.from_numpy(y)), path, other)
        yield against(bench, f"`conv`, {what}", f"conv --input {path} --input2 {other} {flags}", "PyTorch", peer)
    for rows, cols in ((4096, 64), (4096, 512)):
        np.save(path, generator.standard_normal((rows, cols)))
        np.save(other, generator.standard_normal((rows, 1024)))
        what = f"`qr --rhs` of {rows} x {cols}, with 1,024 columns"
        yield against(bench, what, f"qr --input {path} --rhs {other}", "numpy", on_files(np.linalg.lstsq, path, other))


def on_files(work: Callable[..., object], *paths: Path) -> Timer:
    return timed(lambda _: work(*(np.load(path).astype(np.float64, copy=False) for path in paths)))
