"""Saves lists, arrays and sparse matrices as files that the command reads."""

from __future__ import annotations

import array
import json
import sys
from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from pathlib import Path
from typing import Any

from ._batch import Error

# The types of ml_dtypes and PyTorch that .npy has no name for, as .safetensors names them.
_SMALL_FLOATS = {
    "bfloat16": "BF16",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
    "float8_e4m3fnuz": "F8_E4M3FNUZ",
    "float8_e5m2fnuz": "F8_E5M2FNUZ",
    "float8_e8m0fnu": "F8_E8M0",
}


def save(values: Any, stem: Path) -> Path:
    """Write the values to `stem` with the extension that suits them, and return that path."""
    if isinstance(values, (Mapping, AbstractSet)):
        raise Error(f"{stem.name} is a {type(values).__name__}; give a path, a list or an array")
    if type(values).__module__.startswith("numpy.ma") and values.mask.any():
        raise Error(f"{stem.name} has masked values; give its .compressed() or its .filled(value)")
    try:
        if hasattr(values, "detach"):
            return _save_tensor(values, stem)
        if hasattr(values, "tocsr"):
            return _save_sparse(values, stem)
        return _save_array(values, stem) if hasattr(values, "__array__") else _save_list(values, stem)
    except (TypeError, ValueError, OverflowError, RuntimeError) as error:
        raise Error(f"{stem.name} is not a path or a regular array of numbers: {error}") from error


def _save_tensor(tensor: Any, stem: Path) -> Path:
    # Only a caller who has PyTorch gets here.
    torch = sys.modules["torch"]

    tensor = tensor.detach().cpu().to_dense().resolve_neg()
    dtype = _SMALL_FLOATS.get(str(tensor.dtype).rpartition(".")[2])
    if dtype is None:
        return _save_array(tensor.numpy(), stem)
    return _save_bytes(dtype, tensor.shape, tensor.contiguous().view(-1).view(torch.uint8).numpy().tobytes(), stem)


def _save_sparse(matrix: Any, stem: Path) -> Path:
    # Only a caller who has SciPy gets here.
    import scipy.sparse

    path = stem.with_suffix(".npz")
    scipy.sparse.save_npz(path, matrix.tocsr(), compressed=False)
    return path


def _save_array(values: Any, stem: Path) -> Path:
    # Only a caller who has numpy gets here.
    import numpy

    values = numpy.asarray(values)
    if values.dtype.name in _SMALL_FLOATS:
        return _save_bytes(_SMALL_FLOATS[values.dtype.name], values.shape, values.tobytes(), stem)
    if values.dtype.kind == "V":
        values = values.astype(numpy.float32)
    numpy.save(stem.with_suffix(".npy"), values, allow_pickle=False)
    return stem.with_suffix(".npy")


def _save_list(values: Any, stem: Path) -> Path:
    shape = []
    items = [values]
    while items and hasattr(items[0], "__len__") and not isinstance(items[0], str):
        if isinstance(items[0], (Mapping, AbstractSet)):
            raise TypeError(f"it holds a {type(items[0]).__name__}")
        shape.append(len(items[0]))
        if any(len(item) != shape[-1] for item in items):
            raise ValueError("its rows differ in length")
        items = [inner for item in items for inner in item]
    are_whole = bool(items) and all(isinstance(item, int) for item in items)
    numbers = array.array("q" if are_whole else "d", items)
    if sys.byteorder == "big":
        numbers.byteswap()
    return _save_bytes("I64" if are_whole else "F64", shape, numbers.tobytes(), stem)


def _save_bytes(dtype: str, shape: Sequence[int], data: bytes, stem: Path) -> Path:
    header = json.dumps({stem.name: {"dtype": dtype, "shape": list(shape), "data_offsets": [0, len(data)]}}).encode()
    path = stem.with_suffix(".safetensors")
    path.write_bytes(len(header).to_bytes(8, "little") + header + data)
    return path
