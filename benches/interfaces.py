"""One request through each interface. The Python module must be installed."""

import importlib
import json
import os
from collections.abc import Iterator
from typing import Any

from harness import ROOT, Bench, Row, process, timed

REQUESTS = 200
# Each has a key that is counted up, so that no answer is remembered from the last.
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "histogram": ("elems", {"type": "half"}),
    "matmul": ("m", {"k": 768, "n": 768}),
    "model": ("seq", {"config": str(ROOT / "examples/config.json"), "type": "half"}),
}


def interfaces(bench: Bench) -> Iterator[Row]:
    yield ["ms for a request", "flags", "`batch`", "`check`", "`evaluate`", "`sweep`", "`sweep` on one core"]
    for op, (counted, keys) in CASES.items():
        yield row(bench, op, counted, keys)


def row(bench: Bench, op: str, counted: str, keys: dict[str, Any]) -> Row:
    ipucost = importlib.import_module("ipucost")
    requests = [{counted: 64 + step, **keys} for step in range(REQUESTS)]
    lines, cases = bench.folder / "requests.jsonl", bench.folder / "cases.toml"
    lines.write_text("".join(json.dumps({"op": op, **request}) + "\n" for request in requests))
    tables = ({"name": str(place), "op": op, **request} for place, request in enumerate(requests))
    as_toml = ("".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items()) for table in tables)
    cases.write_text("".join(f"[[case]]\n{table}budget = {{ flops = 1e18 }}\n" for table in as_toml))
    flags = [value if key == "config" else f"--{key}={value}" for key, value in requests[0].items()]

    def sweep(cores: set[int]) -> None:
        # The module's process would remember the last round's plans.
        importlib.import_module("ipucost._batch")._stop()
        os.sched_setaffinity(0, cores)
        ipucost.sweep(op, over={counted: [request[counted] for request in requests]}, **keys)
        os.sched_setaffinity(0, every_core)

    every_core = os.sched_getaffinity(0)
    times = bench.race(
        {
            "flags": process(bench.ipucost, op, *flags, "--json"),
            "batch": process(bench.ipucost, "batch", lines),
            "check": process(bench.ipucost, "check", cases),
            "evaluate": timed(
                lambda _: [ipucost.evaluate(op, **request) for request in requests],
                importlib.import_module("ipucost._batch")._stop,
            ),
            "sweep": timed(lambda _: sweep(every_core)),
            "one core": timed(lambda _: sweep({min(every_core)})),
        }
    )
    return [
        f"`{op}`",
        *(f"{seconds * 1e3 / (1 if way == 'flags' else REQUESTS):.2f}" for way, seconds in times.items()),
    ]
