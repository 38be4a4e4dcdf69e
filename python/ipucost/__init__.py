"""Cycle, flop and memory costs of Graphcore IPU vertices, matmuls, models and QR, with no SDK and no hardware.

>>> import ipucost
>>> ipucost.evaluate("histogram", type="half", elems=4096)["cost"]["cycles"]
48108
"""

from __future__ import annotations

import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from importlib import metadata
from typing import TYPE_CHECKING, Any

from . import _batch, _export, _record, _request, _rows
from ._batch import Error, executable
from ._export import Export
from ._record import Plot, Record

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["DataWarning", "Error", "Export", "Plot", "Record", "__version__"]
__all__ += ["compute", "evaluate", "executable", "export", "model", "sweep"]

try:
    __version__ = metadata.version("ipucost")
except metadata.PackageNotFoundError:
    # The folder was put on the path without being installed.
    __version__ = "unknown"


# `compute` returns no record, so these would otherwise be lost. The other notes are about the cost.
_NOTES_ON_DATA = (
    *("nan-input", "rounded-input", "rounded-scalar", "saturated", "undefined-result", "rank-deficient"),
    *("missing-values", "skipped-lines", "row-names", "empty-rows", "comment-rows", "comment-header"),
    *("trailing-bytes", "equal-limits", "infinite-limits", "outside-range", "count-above-float"),
)


class DataWarning(UserWarning):
    """Something about the values given to `compute` may make its result other than was meant."""


def evaluate(op: str, /, **keys: Any) -> Record:
    """Return the record that `ipucost OP --json` would print.

    The keywords are the command's long flags. One that is a word of Python's takes an underscore, as in `pass_`.
    `input` and `compare` take a path, a list, an array or a SciPy matrix. `config` takes a path, a dictionary or a
    Transformers config. `run=True` runs the reference kernel. A budget or a comparison that is not met does not raise:
    see the record's `budgets` and `compare`.

    Raises `Error` if the request is refused.
    """
    with ExitStack() as files:
        exports: list[object] = [value for value in keys.values() if isinstance(value, Export)]
        return _record.of_request(_request.build(op, keys, files), files, exports)


def model(module: Any, /, *inputs: Any, samples: int | None = None, **flags: Any) -> Record:
    """Return the record of `ipucost model` for a PyTorch module, which is left as it was.

    The inputs are examples, of which only the shapes and types matter. If the last is a mapping, it holds the module's
    keyword arguments. `samples` is how many samples they hold, which by default is the first size of the first tensor.
    The flags are those of `evaluate("model")`, and the module is exported in training mode if they mean training.

    Raises `Error` if the module cannot be exported, or the request is refused.
    """
    return evaluate("model", config=_export.of_module(module, inputs, _export.means_training(flags), samples), **flags)


def export(
    module: Any,
    /,
    *inputs: Any,
    pass_: str = "inference",
    samples: int | None = None,
    dynamic_shapes: Any = None,
    path: str | os.PathLike[str] | None = None,
) -> Export:
    """Do the slow half of `model` alone, and return a file that `evaluate` and `sweep` take as `config`.

    `pass_` is "inference" or "training". `dynamic_shapes` is PyTorch's own, and leaves sizes open for `seq` and `dim`.
    Without a `path`, which must end in `.onnx`, the file lasts as long as the object that is returned.
    """
    if pass_ not in ("inference", "training"):
        raise Error(f"pass_: {pass_!r} is neither 'inference' nor 'training'")
    return _export.of_module(module, inputs, pass_ == "training", samples, dynamic_shapes, path)


def compute(op: str, /, **keys: Any) -> NDArray[Any]:
    """Return the reference kernel's whole result as a numpy array. The keywords are those of `evaluate`.

    The result is a tensor, a histogram's counts, or a QR's R; or with `rhs`, the least-squares solution.

    Raises `Error` if the request is refused, if the command has no such result, or if only some of its operands are
    given. Warns with `DataWarning` for each note about the data, such as that a value overflowed its type.
    """
    import numpy

    with ExitStack() as files:
        result = _request.temporary_path("result.npy", files)
        record = _record.answer_to({**_request.build(op, keys, files), "result": str(result)})
        if not result.exists():
            raise Error("; ".join(["there is no result", *(note["message"] for note in record["notes"])]))
        for note in record["notes"]:
            if note["code"] == "generated-operand":
                raise Error(f"an operand is missing: {note['message']}")
            if note["code"] in _NOTES_ON_DATA:
                warnings.warn(f"{note['code']}: {note['message']}", DataWarning, stacklevel=2)
        values: NDArray[Any] = numpy.load(result)
    return values


def sweep(op: str, /, over: Mapping[str, Iterable[Any]], **keys: Any) -> list[dict[str, Any]]:
    """Return a flat row for each crossing of the values in `over`, the last key varying fastest.

    A key such as "set.num_hidden_layers" varies that key of a model's config. The other keywords are those of
    `evaluate`. A row has the swept keys, the other parameters, the metrics, a model's
    `verdict` and `fits`, whether any budgets `passed`, and the codes of its `notes`. `pandas.DataFrame` takes the
    rows as they are. A slow sweep uses every core.

    Raises `Error` at the first point that is refused.
    """
    choices = {_request.key_of(keyword): _rows.values_of(keyword, values) for keyword, values in over.items()}
    with ExitStack() as files:
        shared = _request.build(op, keys, files)
        if twice := choices.keys() & {_request.key_of(keyword) for keyword, value in keys.items() if value is not None}:
            raise TypeError(f"{twice.pop()!r} is both swept and given")

        def row_at(crossing: tuple[tuple[Any, Any], ...], ask: Callable[[str], bytes]) -> dict[str, Any]:
            point = {key: value for key, (value, _) in zip(choices, crossing)}
            labels = {key: label for key, (_, label) in zip(choices, crossing)}
            with ExitStack() as own_files:
                own = _request.build(op, point, own_files)
                # A default of either gives way to what the other was given.
                request = {**own, **shared, **{key: own[key] for key in point if key in own}}
                _request.gather_config_keys(request)
                try:
                    record = _record.answer_to(request, ask)
                except Error as error:
                    raise Error(f"at {_rows.describe(labels)}: {error}") from None
            return _rows.flat(record, labels, _request.saved_keys({**keys, **point}))

        labelled = (zip(values, _rows.labels_of(values)) for values in choices.values())
        rows = _batch.map_points(row_at, list(itertools.product(*labelled)))
    return _rows.with_the_same_keys(rows)
