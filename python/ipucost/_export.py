"""An exported module's file. Nothing here needs PyTorch until a module is exported."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from . import _record, _request
from ._batch import Error


class Export:
    """The path of an exported module, which `evaluate` and `sweep` take as `config`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __fspath__(self) -> str:
        return str(self._path)

    __str__ = __fspath__

    def __repr__(self) -> str:
        return f"Export({str(self)!r})"


def means_training(flags: Mapping[str, Any]) -> bool:
    """As the command reads them."""
    words = {_request.key_of(keyword): str(value).lower() for keyword, value in flags.items() if value is not None}
    return words.get("pass", "inference" if words.get("optimizer", "none") == "none" else "training") == "training"


def of_module(
    module: Any,
    inputs: Sequence[Any],
    is_training: bool,
    samples: int | None,
    dynamic_shapes: Any = None,
    path: str | os.PathLike[str] | None = None,
) -> Export:
    if samples is not None and operator.index(samples) < 1:
        raise Error(f"samples: {samples} is out of range; use 1 or more")
    if path is not None and Path(path).suffix.lower() != ".onnx":
        raise Error(f"path: {os.fspath(path)} must end in .onnx")
    try:
        from . import _exporter
    except ImportError as error:
        raise Error(
            f"a module needs PyTorch and onnxscript, which `pip install 'ipucost[torch]'` adds: {error}"
        ) from error
    with ExitStack() as files:
        name = re.sub(r"\W", "", type(module).__name__) + ".onnx"
        file = _request.temporary_path(name, files) if path is None else Path(path).absolute()
        _exporter.write(file, module, inputs, is_training, samples, dynamic_shapes)
        export = Export(file)
        _record.keep_alive(export, files.pop_all())
    return export
