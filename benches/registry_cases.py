"""A case for each command, operation and type that `ipucost list` knows. One that has no recipe here is an error."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np
import torch
from torch.nn import functional

import peer_functions as peers
from peer_functions import Pair, both, either

DTYPES: dict[str, Any] = {
    "half": np.float16,
    "float": np.float32,
    "quarter": ml_dtypes.float8_e4m3fnuz,
    "bool": np.bool_,
    "char": np.int8,
    "schar": np.int8,
    "uchar": np.uint8,
    "short": np.int16,
    "ushort": np.uint16,
    "int": np.int32,
    "uint": np.uint32,
    "longlong": np.int64,
    "ulonglong": np.uint64,
}
# These have a table of their own, or no kernel.
ELSEWHERE = {
    *("histogram", "loss-scale", "uniform", "bernoulli", "normal", "truncated-normal", "dropout", "set-seed"),
    *("matmul", "conv", "sparse-fc", "model", "asm", "qr", "qr-task", "vertex", "total"),
    *("batch", "check", "diff", "list", "targets", "schema", "completions", "help"),
}
# No vertex has their names, so the registry lists them by command alone.
LAYERS = ("softmax", "softmax --gradient", "layer-norm", "layer-norm --gradient", "pool max", "pool average")
POSITIVE = ("logarithm", "logarithm-one-plus", "sqrt", "rsqrt", "power", "cross-entropy", "variance-to-inv-std-dev")
FUNCTIONS = {
    *("asin", "cbrt", "cos", "erf", "exponent", "exponent-minus-one", "exponent2", "gelu-erf", "logarithm"),
    *("logarithm-one-plus", "sigmoid", "sin", "tan", "tanh", "atan2", "power"),
}
COLS = 1024


@dataclass(frozen=True)
class Values:
    """A file of random values."""

    element: str
    shape: tuple[int, ...]
    # `any`, `positive`, `unit`, or the rows that indices choose among.
    kind: str | int = "any"
    seed: int = 0

    def array(self) -> Any:
        generator = np.random.default_rng(self.seed)
        dtype = np.dtype(DTYPES[self.element])
        if isinstance(self.kind, int):
            return generator.integers(self.kind, size=self.shape).astype(dtype)
        if dtype.kind == "b":
            return generator.integers(2, size=self.shape, dtype=bool)
        if dtype.kind in "iu":
            return generator.integers(1, 16 if self.kind == "positive" else 100, self.shape, dtype)
        normal = generator.standard_normal(self.shape, np.float32)
        if self.kind == "positive":
            return (np.abs(normal) + 0.01).astype(dtype)
        return (np.tanh(normal) if self.kind == "unit" else normal).astype(dtype)


@dataclass
class Case:
    family: str
    arguments: str
    peers: Pair
    files: list[Values] = field(default_factory=list)


def registered(ipucost: str) -> Iterator[tuple[str, str]]:
    """Each request that differs in what its kernel computes, without its type; and that type."""

    def printed(*arguments: str) -> str:
        return subprocess.check_output([ipucost, *arguments], text=True)

    for command in re.findall(r"^  ([a-z][a-z-]+)  ", printed("--help"), re.MULTILINE):
        layers = [layer for layer in LAYERS if layer.split()[0] == command]
        yield from ((layer, element) for layer in layers for element in ("half", "float"))
        if command in ELSEWHERE or layers:
            continue
        listed = (json.loads(line) for line in printed("list", command, "--json").splitlines())
        requests: dict[tuple[str, str], None] = {}
        for line in (vertex["command"] for vertex in listed if vertex["op"] == command):
            kept = re.findall(r" --(?:form \S+|gradient)" + (r"| --to \S+" if command == "cast" else ""), line)
            element = re.findall(r" --type (\S+)", line)[0]
            requests[line.split(" --")[0] + "".join(kept), element] = None
        yield from requests


def _given(ways: Pair, **keywords: Any) -> Pair:
    numpy_way, torch_way = (partial(way, **keywords) if way else None for way in ways)
    return numpy_way, torch_way


def _cast(x: Any, to: str) -> Any:
    return x.to(torch.float8_e4m3fnuz if to == "quarter" else getattr(torch, np.dtype(DTYPES[to]).name), copy=True)


def _layer_norm_gradient(x: Any, gain: Any, gradient: Any) -> Any:
    _, mean, scale = torch.native_layer_norm(x, [COLS], gain, None, 1e-5)
    wanted = [True, False, False]
    return torch.ops.aten.native_layer_norm_backward(gradient, x, [COLS], mean, scale, gain, None, wanted)


def cases(request: str, element: str, elems: int) -> Iterator[Case]:
    command, *words = request.split()
    operation = words[-1] if words else ""
    arguments = f"{request} --type {element}"
    rows = elems // COLS
    kind = "positive" if operation in POSITIVE or "shift" in operation else "unit" if operation == "asin" else "any"
    x, y, z = (Values(element, (rows, COLS), kind, seed) for seed in range(3))
    dtype = DTYPES[element]
    ways: Pair
    match command:
        case "unary":
            yield Case("functions" if operation in FUNCTIONS else "unary", arguments, peers.UNARY[operation], [x])
        case "binary" if "std-dev" in operation:
            ways = _given(peers.BINARY[operation], y=0.5)
            yield Case("binary", f"{arguments} --broadcast scalar --value 0.5", ways, [x])
        case "binary":
            yield Case("functions" if operation in FUNCTIONS else "binary", arguments, peers.BINARY[operation], [x, y])
        case "cast":
            ways = (lambda x: x.astype(DTYPES[operation]), partial(_cast, to=operation))
            yield Case("cast", arguments, ways, [Values(element, x.shape, "positive")])
        case "scaled-add":
            yield Case("other element-wise", arguments, peers.SCALED_ADD[operation], [x, y])
        case "nonlinearity" if operation == "--gradient":
            yield Case("nonlinearity", arguments, (None, peers.GRADIENTS[words[0]]), [x, y])
        case "nonlinearity":
            yield Case("nonlinearity", arguments, (None, peers.NONLINEARITIES[operation]), [x])
        case "select":
            ways = (lambda x, y, z: np.where(z, x, y), lambda x, y, z: torch.where(z, x, y))
            yield Case("other element-wise", arguments, ways, [x, y, Values("bool", x.shape)])
        case "clamp":
            yield Case("other element-wise", arguments, both("clip"), [x, y, z])
        case "has-nan":
            ways = (lambda x: np.isnan(x).any(), lambda x: x.isnan().any())
            yield Case("other element-wise", arguments, ways, [x])
        case "fill":
            yield Case("fill, iota", f"{arguments} --elems {elems} --value 1", (lambda: np.full(elems, 1, dtype), None))
        case "iota":
            yield Case("fill, iota", f"{arguments} --elems {elems}", (lambda: np.arange(elems, dtype=dtype), None))
        case "reduce" | "conv-reduce":
            for axis, over in enumerate(("--over rows", "--over cols") if command == "reduce" else ("",)):
                ways = _given(peers.REDUCTIONS[operation or "add"], axis=axis)
                yield Case("reduce", f"{arguments} {over}", ways, [x])
        case "transpose":
            ways = (lambda x: np.ascontiguousarray(x.T), lambda x: x.T.contiguous())
            for shape in (x.shape, (1 << (elems.bit_length() // 2),) * 2):
                yield Case("transpose", arguments, ways, [Values(element, shape)])
        case "gather" | "scatter":
            for cols in (4, 256):
                table = Values(element, (elems // cols // 4, cols))
                files = [table, Values("int", (elems // cols,), table.shape[0])]
                if command == "gather":
                    yield Case(
                        "gather", arguments, (partial(np.take, axis=0), lambda x, y: x.index_select(0, y)), files
                    )
                else:
                    updates = Values(element, (elems // cols, cols), seed=1)
                    yield Case("scatter", arguments, peers.SCATTERS[operation], [*files, updates])
        case "slice":
            ways = (lambda x: x[1:].copy(), lambda x: x[1:].clone())
            yield Case("slices, one-hot", f"{arguments} --offset 1 --count {rows - 1}", ways, [x])
        case "update-slice":
            overwrite = either(lambda x, y: x.__setitem__(slice(len(y)), y))
            yield Case("slices, one-hot", arguments, overwrite, [x, Values(element, (rows // 2, COLS))])
        case "one-hot":
            ways = (lambda x: np.eye(COLS, dtype=dtype)[x], None)
            yield Case("slices, one-hot", f"{arguments} --cols {COLS}", ways, [Values("int", (rows,), COLS)])
        case "loss":
            yield Case("loss", arguments, peers.LOSSES[operation], [x, y])
        case "argmax" | "argmin":
            yield Case("argmax, argmin", arguments, _given(both(command), axis=1), [x])
        case "inv-std-dev":
            ways = (None, lambda x: torch.rsqrt((x * x + 1) - x * x + 1e-5))
            yield Case("other element-wise", arguments, ways, [x])
        case "compare-swap":
            # A tile's field holds no more, so this is all start-up.
            ways = (lambda x: np.sort(x.reshape(-1, 2)), None)
            yield Case("compare-swap", arguments, ways, [Values(element, (min(elems, 1 << 15),))])
        case "softmax" if operation:
            ways = (None, lambda x, y: torch.ops.aten._softmax_backward_data(y, x, 1, x.dtype))
            yield Case("softmax, layer-norm", arguments, ways, [x, y])
        case "softmax":
            yield Case("softmax, layer-norm", arguments, (None, partial(torch.softmax, dim=1)), [x])
        case "layer-norm" if operation:
            yield Case("softmax, layer-norm", arguments, (None, _layer_norm_gradient), [x, Values(element, (COLS,)), y])
        case "layer-norm":
            yield Case("softmax, layer-norm", arguments, (None, lambda x: functional.layer_norm(x, [COLS])), [x])
        case "pool":
            pool = functional.max_pool2d if operation == "max" else functional.avg_pool2d
            images = Values(element, (1, elems // 4096, 64, 64))
            for kernel in (2, 3):
                ways = (None, partial(pool, kernel_size=kernel, stride=2))
                yield Case("pool", f"{arguments} --kernel {kernel} --stride 2", ways, [images])
        case _:
            raise NotImplementedError(f"{command} is not timed")
    if command == "unary" and element == "float" and operation in ("exponent", "logarithm", "tanh"):
        yield Case("files of another type", arguments, peers.UNARY[operation], [Values("int", x.shape, "positive")])
        yield Case(
            "files of another type", arguments, peers.UNARY[operation], [Values("longlong", x.shape, "positive")]
        )
