"""What numpy and PyTorch call each operation. The first of a pair takes arrays, and the second tensors."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.special
import torch
from torch.nn import functional

Function = Callable[..., Any]
Pair = tuple[Function | None, Function | None]


def both(name: str) -> Pair:
    return getattr(np, name), getattr(torch, name)


def either(formula: Function) -> Pair:
    return formula, formula


UNARY: dict[str, Pair] = {
    **{name: both(name) for name in ("absolute", "asin", "ceil", "cos", "exp2", "floor", "round", "sin", "sqrt")},
    **{name: both(name) for name in ("square", "tan", "tanh", "trunc")},
    "bitwise-not": both("bitwise_not"),
    "cbrt": (np.cbrt, None),
    "count-leading-zeros": (lambda x: 32 - np.frexp(x)[1], None),
    "erf": (scipy.special.erf, torch.erf),
    "exponent": both("exp"),
    "exponent-minus-one": both("expm1"),
    "exponent2": both("exp2"),
    "gelu-erf": (None, functional.gelu),
    "inverse": both("reciprocal"),
    "is-finite": both("isfinite"),
    "is-inf": both("isinf"),
    "is-nan": both("isnan"),
    "logarithm": both("log"),
    "logarithm-one-plus": both("log1p"),
    "logical-not": both("logical_not"),
    "nearby-int": (np.rint, torch.round),
    "negate": both("negative"),
    "popcount": (np.bitwise_count, None),
    "relu": (lambda x: np.maximum(x, 0), torch.relu),
    "rsqrt": (lambda x: 1 / np.sqrt(x), torch.rsqrt),
    "sigmoid": (None, torch.sigmoid),
    "signum": both("sign"),
}

BINARY: dict[str, Pair] = {
    **{name: both(name) for name in ("add", "atan2", "maximum", "minimum", "multiply", "subtract")},
    **{name.replace("_", "-"): both(name) for name in ("bitwise_and", "bitwise_or", "bitwise_xor")},
    **{name.replace("_", "-"): both(name) for name in ("logical_and", "logical_or", "not_equal")},
    "bitwise-xnor": either(lambda x, y: ~(x ^ y)),
    "divide": (
        lambda x, y: x / y if x.dtype.kind == "f" else x // y,
        lambda x, y: torch.div(x, y, rounding_mode=None if x.is_floating_point() else "trunc"),
    ),
    "equal": (np.equal, torch.eq),
    "greater-than": both("greater"),
    "greater-than-equal": both("greater_equal"),
    "inv-std-dev-to-variance": either(lambda x, y: 1 / (x * x) - y),
    "less-than": both("less"),
    "less-than-equal": both("less_equal"),
    "power": both("pow"),
    "remainder": both("fmod"),
    "shift-left": both("bitwise_left_shift"),
    "shift-right": both("bitwise_right_shift"),
    "shift-right-sign-extend": both("bitwise_right_shift"),
    "variance-to-inv-std-dev": (lambda x, y: 1 / np.sqrt(x + y), lambda x, y: torch.rsqrt(x + y)),
}

SCALED_ADD: dict[str, Pair] = {
    "add": (lambda x, y: x + 2 * y, lambda x, y: x.add_(y, alpha=2)),
    "subtract": (lambda x, y: x - 2 * y, lambda x, y: x.sub_(y, alpha=2)),
    "ax-plus-by": (lambda x, y: 3 * x + 2 * y, lambda x, y: x.mul_(3).add_(y, alpha=2)),
    "ax-minus-by": (lambda x, y: 3 * x - 2 * y, lambda x, y: x.mul_(3).sub_(y, alpha=2)),
    "x-minus-ax-plus-by": (lambda x, y: -2 * x + 2 * y, lambda x, y: x.mul_(-2).add_(y, alpha=2)),
}

_aten = torch.ops.aten
NONLINEARITIES: dict[str, Function] = {
    "gelu": lambda x: functional.gelu(x, approximate="tanh"),
    "swish": functional.silu,
}
GRADIENTS: dict[str, Function] = {
    "relu": lambda x, gradient: _aten.threshold_backward(gradient, x, 0),
    "sigmoid": lambda x, gradient: _aten.sigmoid_backward(gradient, x),
    "tanh": lambda x, gradient: _aten.tanh_backward(gradient, x),
    "gelu": lambda x, gradient: _aten.gelu_backward(gradient, x, approximate="tanh"),
    "gelu-erf": lambda x, gradient: _aten.gelu_backward(gradient, x),
    "swish": lambda x, gradient: _aten.silu_backward(gradient, x),
}

# Each takes the axis too.
REDUCTIONS: dict[str, Pair] = {
    "add": both("sum"),
    "square-add": (lambda x, axis: np.einsum(f"ij,ij->{'ji'[axis]}", x, x), lambda x, axis: x.square_().sum(axis)),
    "log-add": (None, torch.logsumexp),
    "mul": both("prod"),
    "min": both("amin"),
    "max": both("amax"),
    "and": both("all"),
    "or": both("any"),
}

# Each takes the table, the indices and the updates.
SCATTERS: dict[str, Pair] = {
    "set": (np.ndarray.__setitem__, lambda table, rows, updates: table.index_copy_(0, rows.long(), updates)),
    "add": (None, lambda table, rows, updates: table.index_add_(0, rows, updates)),
    "max": (None, lambda table, rows, updates: table.index_reduce_(0, rows, updates, "amax")),
    "mul": (None, lambda table, rows, updates: table.index_reduce_(0, rows, updates, "prod")),
}

LOSSES: dict[str, Pair] = {
    "squared": (lambda x, y: (x - y) ** 2 / 2, lambda x, y: x.sub_(y).square_().div_(2)),
    "cross-entropy": (lambda x, y: -y * np.log(x + 1e-7), lambda x, y: x.add_(1e-7).log_().mul_(y).neg_()),
}
