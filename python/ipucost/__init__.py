"""Cycle, flop and memory costs of Graphcore IPU vertices, matmuls, models and QR, with no SDK and no hardware.

>>> import ipucost
>>> ipucost.evaluate("histogram", type="half", elems=4096)["cost"]["cycles"]
48108
"""

from __future__ import annotations

import json
import math
import os
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from . import _batch
from ._batch import Error, executable

__all__ = ["Error", "evaluate", "executable"]

# An array goes to these as a file, and to any other key as a list.
_DATA_KEYS = ("input", "input2", "input3", "rhs", "ordering")


def evaluate(op: str, /, **keys: Any) -> dict[str, Any]:
    """Return the record that `ipucost OP --json` would print.

    The keywords are the command's long flags. One that is a word of Python's takes an underscore, as in `pass_`.
    `input` is a path or a numpy array, and `run=True` runs the reference kernel. A budget that is not met does not
    raise: see the record's `budgets`.

    Raises `Error` if the request is refused.
    """
    with ExitStack() as files:
        request: dict[str, object] = {"op": op}
        for key, value in keys.items():
            is_data = key in _DATA_KEYS and hasattr(value, "__array__")
            request[key.rstrip("_")] = _saved(key, value, files) if is_data else _plain(value)
        record: dict[str, Any] = json.loads(_batch.ask(json.dumps(request)))
    if "error" in record:
        raise Error(record["error"])
    return record


def _saved(key: str, array: Any, files: ExitStack) -> str:
    # Only a caller who has numpy gets here.
    import numpy

    path = os.path.join(files.enter_context(tempfile.TemporaryDirectory(prefix="ipucost-")), f"{key}.npy")
    numpy.save(path, array, allow_pickle=False)
    return path


def _plain(value: Any) -> object:
    """The value as JSON can hold it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value
