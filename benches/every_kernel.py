"""Every kernel in the registry as a whole command, beside numpy and PyTorch, which load the same files.

`IPUCOST_BENCH_ONLY=PATTERN` times only the requests that match, and gives a row for each.
"""

import os
import re
import statistics
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from harness import Bench, Row, Timer, fastest_peer, process, timed
from registry_cases import DTYPES, Case, Values, cases, registered

SMALL = 1 << 12
# From half of this down, a peer's times jump about, as it may or may not get memory that it has used before.
LARGE_BYTES = 1 << 26
# There are hundreds of cases, so each turn is short.
TURN_SECONDS = 0.02


@dataclass
class Result:
    what: str
    seconds: float
    peer: str
    ratio: float
    # The part of the peer's time that is only loading its files.
    loading: float
    small_seconds: float

    @property
    def target(self) -> float:
        return 1.0 if self.loading > 0.5 else 2.0


def saved(bench: Bench, values: Values) -> Path:
    # numpy's format has no name for fp8.
    path = bench.folder / (re.sub(r"\W+", "-", repr(values)) + (".bin" if values.element == "quarter" else ".npy"))
    if not path.exists() and values.element == "quarter":
        values.array().tofile(path)
    elif not path.exists():
        np.save(path, values.array())
    return path


def ours(bench: Bench, case: Case) -> Timer:
    flags = ("--input", "--input2", "--input3")
    files = (f"{flag} {saved(bench, values)}" for flag, values in zip(flags, case.files, strict=False))
    return process(*bench.command(f"{case.arguments} {' '.join(files)} --run --json"), seconds=TURN_SECONDS)


def peers(bench: Bench, case: Case) -> dict[str, Timer]:
    """Those that have the operation for this type."""
    paths = [saved(bench, values) for values in case.files]

    def load() -> list[Any]:
        return [np.fromfile(path, DTYPES["quarter"]) if path.suffix == ".bin" else np.load(path) for path in paths]

    timers = {"loading": timed(lambda _: load(), seconds=TURN_SECONDS)}
    numpy_way, torch_way = case.peers
    if numpy_way:
        timers["numpy"] = timed(lambda _: numpy_way(*load()), seconds=TURN_SECONDS)
    if torch_way and all(path.suffix == ".npy" for path in paths):
        timers["PyTorch"] = timed(lambda _: torch_way(*map(torch.from_numpy, load())), seconds=TURN_SECONDS)
        try:
            timers["PyTorch"]()
        except (NotImplementedError, RuntimeError):
            del timers["PyTorch"]
    return timers


def reading(bench: Bench, case: Case) -> Timer:
    """The system's copying of the files, in pieces that stay in the cache."""
    piece = bytearray(1 << 17)

    def read(_nothing: None) -> None:
        for values in case.files:
            with saved(bench, values).open("rb", buffering=0) as file:
                while file.readinto(piece):
                    pass

    return timed(read, seconds=TURN_SECONDS / 5)


def results(bench: Bench, only: str) -> Iterator[tuple[str, Result]]:
    for request, element in registered(bench.ipucost):
        elems = LARGE_BYTES // np.dtype(DTYPES[element]).itemsize
        for small, large in zip(cases(request, element, SMALL), cases(request, element, elems), strict=True):
            if not re.search(only, large.arguments):
                continue
            timers = {"ours": ours(bench, large), "small": ours(bench, small)}
            times = bench.race(timers | peers(bench, large))
            # PyTorch lacks most operations on unsigned types.
            if times.keys() & {"numpy", "PyTorch"}:
                peer, seconds = fastest_peer(times, "small", "loading")
                first = (
                    f" of {large.files[0].element} {'x'.join(map(str, large.files[0].shape))}" if large.files else ""
                )
                ratio = seconds / times["ours"]
                loading = times["loading"] / seconds
                what = f"`{large.arguments.strip()}`{first if only else ''}"
                yield large.family, Result(what, times["ours"], peer, ratio, loading, times["small"])


def every_kernel(bench: Bench) -> Iterator[Row]:
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    headline = bench.race({"ours": bench.headline()})["ours"]
    if only := os.environ.get("IPUCOST_BENCH_ONLY"):
        yield ["request", "ms", "peer", "ratio", "target", "small, ms"]
        for _, one in results(bench, only):
            milliseconds, small = (f"{seconds * 1e3:.1f}" for seconds in (one.seconds, one.small_seconds))
            yield [one.what, milliseconds, one.peer, f"{one.ratio:.2f}x", f"{one.target:.0f}x", small]
        return
    families = defaultdict(list)
    for family, result in results(bench, ""):
        families[family].append(result)
    yield ["family", "cases", "range", "median", "below target", "worst case", "small"]
    for family, members in families.items():
        ratios = [member.ratio for member in members]
        worst = min(members, key=lambda member: member.ratio)
        short = [member for member in members if member.ratio < member.target]
        yield [
            family,
            str(len(members)),
            f"{min(ratios):.2g}x to {max(ratios):.1f}x",
            f"{statistics.median(ratios):.1f}x",
            str(len(short)),
            f"{worst.what}, against {worst.peer}",
            f"{max(member.small_seconds for member in members) / headline:.1f}",
        ]


def floor(bench: Bench) -> Iterator[Row]:
    """What a command spends before any arithmetic, beside all that numpy spends."""
    yield ["ms for 64 MiB", "start", "read", "copy and summary", "tanh", "numpy's load", "with negation", "with tanh"]
    for element in ("float", "half"):
        yield floor_row(bench, element)


def floor_row(bench: Bench, element: str) -> Row:
    elems = LARGE_BYTES // np.dtype(DTYPES[element]).itemsize
    copy, tanh = (next(cases(request, element, elems)) for request in ("slice", "unary tanh"))
    path = saved(bench, tanh.files[0])
    timers = {
        "start": ours(bench, next(cases("slice", element, SMALL))),
        "read": reading(bench, copy),
        "copy": ours(bench, copy),
        "tanh": ours(bench, tanh),
        "load": timed(lambda _: np.load(path)),
        "negation": timed(lambda _: np.negative(np.load(path))),
        "numpy's tanh": timed(lambda _: np.tanh(np.load(path))),
    }
    return [element, *(f"{seconds * 1e3:.1f}" for seconds in bench.race(timers).values())]
