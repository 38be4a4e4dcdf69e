"""Turns Python's values into a request that `ipucost batch` takes."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from . import _arrays
from ._batch import Error

# These take a file. An array that is given in its place is saved as one.
_DATA_KEYS = ("input", "input2", "input3", "rhs", "ordering", "compare")
_FILE_KEYS = (*_DATA_KEYS, "config", "file")
_PATH_LIST_KEYS = ("link", "include_dir")
_SHAPE_KEYS = ("elems", "block")
# What these keys take that is no path.
_NOT_PATHS = {"ordering": ("colamd", "natural")}


def key_of(keyword: str) -> str:
    return keyword.rstrip("_").lower().replace("-", "_")


def _is_a_path(value: Any) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def saved_keys(keys: Mapping[str, Any]) -> set[str]:
    """The keys whose values are passed through temporary files."""
    return {key_of(keyword) for keyword, value in keys.items() if not _is_a_path(value)} & set(_FILE_KEYS)


def temporary_path(name: str, files: ExitStack) -> Path:
    return Path(files.enter_context(tempfile.TemporaryDirectory(prefix="ipucost-")), name)


def build(op: str, keys: Mapping[str, Any], files: ExitStack) -> dict[str, object]:
    """The request. Any temporary files last as long as `files`."""
    request: dict[str, object] = {"op": op}
    for keyword, value in keys.items():
        key = key_of(keyword)
        if key in request:
            raise TypeError(f"got multiple values for {key!r}")
        if key in _PATH_LIST_KEYS and value is not None:
            request[key] = [_whole_path(key, os.fsdecode(path)) for path in ([value] if _is_a_path(value) else value)]
        elif value is not None:
            request[key] = _file(key, value, files) if key in _FILE_KEYS else _setting(key, value)
    if op == "total":
        request.setdefault("file", _whole_path("file", "ipucost.toml"))
    if op == "loss-scale" or "rhs" in request:
        # Their output is the question.
        request.setdefault("run", True)
    return request


def gather_config_keys(request: dict[str, Any]) -> None:
    """Move each key such as `set.hidden_size` to the end of the request's `set`."""
    for key in [key for key in request if key.startswith("set.")]:
        given = request.get("set", [])
        if isinstance(given, Mapping):
            request["set"] = {**given, key[len("set.") :]: request.pop(key)}
        else:
            setting = f"{key[len('set.') :]}={json.dumps(request.pop(key))}"
            request["set"] = [*([given] if isinstance(given, str) else given), setting]


def _file(key: str, value: Any, files: ExitStack) -> object:
    if _is_a_path(value):
        return _whole_path(key, os.fsdecode(value))
    stem = temporary_path(key, files)
    if key in _DATA_KEYS:
        return str(_arrays.save(value, stem))
    if key == "config" and hasattr(value, "to_dict"):
        value = value.to_dict()
    if key == "config" and isinstance(value, Mapping):
        stem.with_suffix(".json").write_text(json.dumps(_plain(value), default=str))
        return str(stem.with_suffix(".json"))
    raise Error(f"{key} takes a path, not a {type(value).__name__}")


def _whole_path(key: str, path: str) -> str:
    """The command has a working folder of its own, and this one may change before the next request."""
    if path in ("", "-") or path.lower() in _NOT_PATHS.get(key, ()) or os.path.isabs(path):
        return path
    try:
        return os.path.join(os.getcwd(), path)
    except FileNotFoundError:
        raise Error(f"{path}: the working folder has been deleted") from None


def _setting(key: str, value: Any) -> object:
    if key in _SHAPE_KEYS and isinstance(value, (list, tuple)):
        return "x".join(str(size) for size in value) or 1
    if key == "shape" and isinstance(value, Mapping):
        return {tensor: _setting("elems", shape) for tensor, shape in value.items()}
    return _plain(value)


def _plain(value: Any) -> object:
    """The value as JSON can hold it."""
    if isinstance(value, type):
        return value.__name__
    if type(value).__name__.lower().endswith("dtype"):
        # PyTorch prints its types as `torch.float16`.
        return str(getattr(value, "name", value)).rpartition(".")[2]
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [_plain(item) for item in value]
    return value
