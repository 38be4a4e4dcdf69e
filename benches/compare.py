#!/usr/bin/env python3
"""Time ipucost beside its peers and print the tables of docs/performance.md.

Every figure is the shortest of several runs, and ipucost and its peers take turns.
"""

import argparse
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# These are read as the peers load, which are to have one thread.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = os.environ["POLARS_MAX_THREADS"] = "1"

import numpy as np
from fast_histogram import histogram1d

from asm import asm
from calls import calls
from every_kernel import every_kernel, floor
from files import files
from harness import Bench, Row, fastest_peer, peak_mebibytes, process, self_timed, timed
from interfaces import interfaces
from layers import layers
from loss_scale import loss_scale
from models import models
from plans import plans, sweeps
from qr import qr
from sparse_qr import sparse_qr

ELEMS = 1 << 26
TILES = 1472
# numpy's histogram is faster so, and its functions are slower.
WITHOUT_AVX512 = {"NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR"}


def per_element(seconds: float) -> str:
    return f"{seconds / ELEMS * 1e9:.2f}"


def histogram_row(bench: Bench, values: Any, path: Path, bins: int, spacing: str) -> Row:
    element = "half" if values.dtype == np.float16 else "float"
    if spacing == "even":
        edges = np.linspace(-4, 4, bins + 1)[1:-1]
    else:
        magnitudes = np.geomspace(2.0**-12, 4, bins // 2 - 1)
        edges = np.concatenate([-magnitudes[::-1], [0], magnitudes])
    limits = edges.astype(values.dtype).astype(np.float32)
    limits_path = bench.saved("limits", limits)
    timers = {
        "ours": bench.kernel("histogram", element, path, limits_path),
        "partition_point": self_timed(bench.peers, "histogram", element, path, limits_path),
    }
    listed = ",".join(repr(float(limit)) for limit in limits)
    bins_flags = f"--bins {bins} --range -4,4" if spacing == "even" else f"--limits={listed}"
    timers["command"] = process(*bench.command(f"histogram --input {path} --{element} {bins_flags}"))
    if element == "half":
        # In pieces, which stay in the cache when numpy widens them.
        pieces = values.view(np.uint16).reshape(-1, 1 << 19)
        timers["numpy bincount"] = timed(lambda _: sum(np.bincount(piece, minlength=1 << 16) for piece in pieces))
    else:
        open_ended = np.concatenate([[-np.inf], limits, [np.inf]]).astype(np.float32)
        timers["numpy, by edges"] = timed(lambda _: np.histogram(values, open_ended))
        if spacing == "even":
            timers["numpy, even"] = timed(lambda _: np.histogram(values, bins, (-4, 4)))
            timers["inexact"] = timed(lambda _: histogram1d(values, bins, (-4, 4)))
    times = bench.race(timers)
    name, peer = fastest_peer(times, "inexact", "command")
    inexact = f"{times['inexact'] / times['ours']:.1f}x" if "inexact" in times else ""
    from_numpy = min(seconds for name, seconds in times.items() if name.startswith("numpy"))
    command = f"{from_numpy / times['command']:.1f}x"
    ours, ratio = per_element(times["ours"]), f"{peer / times['ours']:.1f}x"
    return [f"{element}, {bins} {spacing}", ours, f"{per_element(peer)} {name}", ratio, inexact, command]


def histogram(bench: Bench) -> Iterator[Row]:
    yield ["bins", "ns", "fastest exact peer, ns", "ratio", "against fast-histogram", "command against numpy"]
    floats = np.random.default_rng(1).standard_normal(ELEMS, np.float32)
    for values in (floats.astype(np.float16), floats):
        path = bench.saved("values.bin", values)
        for bins in (16, 256, 4096):
            for spacing in ("even", "log"):
                yield histogram_row(bench, values, path, bins, spacing)
    two_bins = bench.kernel("histogram", "float", path, bench.saved("limits", np.zeros(1, np.float32)))
    times = bench.race({"ours": two_bins, "read": self_timed(bench.peers, "read", path)})
    read, share = per_element(times["read"]), times["read"] / times["ours"]
    yield ["float, 2", per_element(times["ours"]), f"{read} reading memory", f"{share:.0%}", "", ""]


def random(bench: Bench) -> Iterator[Row]:
    yield [
        *("kernel", "ns", "against rand", "command against numpy"),
        *("two threads", "one tile, ns", "half, ns"),
    ]
    generator = np.random.Generator(np.random.SFC64(1))
    uniform: Callable[[], Any] = functools.partial(generator.random, ELEMS, np.float32)
    ones = np.ones(ELEMS, np.float32)
    with_numpy: dict[str, Callable[[Any], object] | None] = {
        "uniform": lambda _: uniform(),
        "bernoulli": lambda _: (uniform() < 0.5).astype(np.float32),
        "dropout": lambda _: ones * (uniform() < 0.5) * np.float32(2),
        "normal": lambda _: generator.standard_normal(ELEMS, np.float32),
        "truncated-normal": None,
    }
    for name, numpy_way in with_numpy.items():
        arguments = f"{name} --elems {ELEMS} --tiles all --json"
        timers = {
            "ours": bench.kernel("random", name, "float", TILES),
            "rand": self_timed(bench.peers, "random", name),
            "command": process(*bench.command(arguments)),
            "two": process(*bench.command(arguments, threads=2)),
            "tile": bench.kernel("random", name, "float", 1),
            "half": bench.kernel("random", name, "half", TILES),
        }
        times = bench.race(timers | ({"numpy": timed(numpy_way)} if numpy_way else {}))
        yield [
            name,
            per_element(times["ours"]),
            f"{times['rand'] / times['ours']:.1f}x",
            f"{times['numpy'] / times['command']:.1f}x" if numpy_way else "",
            f"{times['command'] / times['two']:.2f}x",
            per_element(times["tile"]),
            per_element(times["half"]),
        ]


def tenfold(bench: Bench, what: str, tenth: list[object], whole: list[object]) -> Iterator[Row]:
    times = bench.race({"tenth": process(*tenth), "whole": process(*whole)})
    yield [f"{what}: time against a tenth of it", f"{times['whole'] / times['tenth']:.1f}x"]
    yield [f"{what}: peak memory", f"{peak_mebibytes(*whole):.0f} MiB"]


def scale(bench: Bench) -> Iterator[Row]:
    yield ["whole process", "result"]
    sweep = "histogram --half --format csv --sweep elems=1.."
    empty = bench.folder / "empty"
    subprocess.run(["rustc", "-O", "-Cstrip=symbols", "-o", empty, "-"], input=b"fn main() {}", check=True)
    times = bench.race(
        {
            "empty": process(empty),
            "true": process(shutil.which("true")),
            "headline": bench.headline(),
            "sweep": process(*bench.command(f"{sweep}1M")),
        }
    )
    yield ["the headline command", f"{times['headline'] * 1e3:.2f} ms"]
    yield ["the headline command against an empty Rust program", f"{times['headline'] / times['empty']:.1f}x"]
    yield ["the headline command against `true`", f"{times['headline'] / times['true']:.1f}x"]
    point = times["sweep"] / 1e6
    yield ["a sweep point against the headline command", f"1/{times['headline'] / point:.0f}"]
    sweeps = (bench.command(f"{sweep}{points}") for points in ("100k", "1M"))
    yield from tenfold(bench, "a million points as CSV", *sweeps)

    files = []
    for elems in ((1 << 28) // 10, 1 << 28):
        path = bench.folder / f"{elems}.npy"
        process(bench.ipucost, "normal", "--elems", elems, "--output", path)()
        files.append(bench.command(f"histogram --input {path} --bins 256"))
    yield from tenfold(bench, "histogram of a 1 GiB file", *files)

    for tiles in ("1", "all"):
        for output in ("", f"--output {bench.folder / 'out.bin'}"):
            command = bench.command(f"uniform --elems 1Gi --run --tiles {tiles} {output}", 2)
            what = f"2^30 uniform, `--tiles {tiles}{' --output' if output else ''}`: peak memory"
            yield [what, f"{peak_mebibytes(*command):.0f} MiB"]

    estimate = "qr --rows 1M --cols 10k --estimate-only"
    for flag in ("", " --pipelined"):
        seconds = bench.race({"ours": process(*bench.command(estimate + flag))})["ours"]
        yield [f"`{estimate}{flag}`", f"{seconds:.2f} s"]


GROUPS = {
    group.__name__: group
    for group in (
        histogram,
        random,
        every_kernel,
        floor,
        layers,
        plans,
        models,
        asm,
        sweeps,
        loss_scale,
        qr,
        sparse_qr,
        files,
        interfaces,
        calls,
        scale,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--simd", default="auto", help="the level for ipucost")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each contender takes")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"unknown group {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.simd, arguments.rounds)
        for name in arguments.groups or GROUPS:
            if name == "histogram" and WITHOUT_AVX512.keys() - os.environ.keys():
                again = [sys.executable, __file__, name, f"--simd={arguments.simd}", f"--rounds={arguments.rounds}"]
                subprocess.run(again, env=os.environ | WITHOUT_AVX512, check=True)
                continue
            for index, row in enumerate(GROUPS[name](bench)):
                print(f"| {' | '.join(row)} |", flush=True)
                if index == 0:
                    print("|---" * len(row) + "|")
            print()


if __name__ == "__main__":
    main()
