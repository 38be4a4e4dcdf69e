"""Cycle, flop and memory costs of Graphcore IPU vertices, matmuls, models and QR, with no SDK and no hardware.

>>> import ipucost
>>> ipucost.evaluate("histogram", type="half", elems=4096)["cost"]["cycles"]
48108
"""

from __future__ import annotations

import json
from contextlib import ExitStack
from typing import Any

from . import _batch, _request
from ._batch import Error, executable

__all__ = ["Error", "evaluate", "executable"]


def evaluate(op: str, /, **keys: Any) -> dict[str, Any]:
    """Return the record that `ipucost OP --json` would print.

    The keywords are the command's long flags. One that is a word of Python's takes an underscore, as in `pass_`.
    `input` is a path, a list, an array or a SciPy matrix, and `config` a path or a dictionary. `run=True` runs the
    reference kernel. A budget that is not met does not raise: see the record's `budgets`.

    Raises `Error` if the request is refused.
    """
    with ExitStack() as files:
        record: dict[str, Any] = json.loads(_batch.ask(json.dumps(_request.build(op, keys, files))))
    if "error" in record:
        raise Error(record["error"])
    return record
