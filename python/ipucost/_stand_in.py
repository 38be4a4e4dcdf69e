"""Copies of a PyTorch module and its inputs that have their shapes, and take no memory."""

from __future__ import annotations

import copy
import dataclasses
import io
import threading
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

import numpy
import torch
from torch.overrides import TorchFunctionMode

from ._batch import Error

# The command reads tensors of up to this many values, since shapes can depend on them.
MOST_READ_VALUES = 128
# These cannot be copied, so the copy shares them.
_SHARED = (ModuleType, io.IOBase, type(threading.Lock()), type(threading.RLock()))


def storage_of(tensor: torch.Tensor) -> int:
    """What tells a tensor apart under any name, and after the exporter has detached it."""
    return tensor.untyped_storage().data_ptr()


class StandIn(TorchFunctionMode):
    """A deep copy of a module, with its ties. While it is made, this mode takes the place of each tensor's own copying."""

    def __init__(self, module: torch.nn.Module) -> None:
        super().__init__()
        self._memo: dict[int, Any] = {}
        # Whether each parameter is trained, by its storage.
        self.is_trained: dict[int, bool] = {}
        # The storages of other tensors whose values are not the real ones.
        self.blanks: set[int] = set()
        # A compiled module wraps the real one.
        module = getattr(module, "_orig_mod", module)
        for parameter in module.parameters():
            zeros = torch.zeros((), dtype=parameter.dtype).expand(parameter.shape)
            self._memo[id(parameter)] = torch.nn.Parameter(zeros, parameter.requires_grad)
            self.is_trained[storage_of(zeros)] = parameter.requires_grad
        for part in module.modules():
            self._memo.update({id(value): value for value in vars(part).values() if isinstance(value, _SHARED)})
        with self:
            self.module: torch.nn.Module = copy.deepcopy(module, self._memo)

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is not torch.Tensor.__deepcopy__:
            return func(*args, **(kwargs or {}))
        tensor = args[0]
        if tensor.numel() <= MOST_READ_VALUES and not tensor.is_meta:
            return tensor.detach().to("cpu", copy=True)
        blank = torch.empty(tensor.shape, dtype=tensor.dtype)
        self.blanks.add(storage_of(blank))
        return blank


def example(value: Any) -> Any:
    """An input with a new tensor for each of its own, so that one that is given twice is still two inputs."""
    if isinstance(value, numpy.ndarray):
        return torch.from_numpy(numpy.empty(value.shape, value.dtype))
    if isinstance(value, torch.Tensor):
        return torch.empty(value.shape, dtype=value.dtype)
    if isinstance(value, Mapping):
        return {key: example(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [example(item) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    return value


def tensors_in(value: Any) -> Iterator[torch.Tensor]:
    """Any other object, such as a cache, is passed over."""
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, (Mapping, list, tuple)):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from tensors_in(item)
    elif dataclasses.is_dataclass(value):
        yield from tensors_in([getattr(value, field.name) for field in dataclasses.fields(value)])


def outputs_of(result: Any, is_training: bool) -> tuple[torch.Tensor, ...]:
    loss = result.get("loss") if isinstance(result, Mapping) else getattr(result, "loss", None)
    outputs = (loss,) if is_training and isinstance(loss, torch.Tensor) else tuple(tensors_in(result))
    if not outputs:
        raise Error(f"it returns a {type(result).__name__} with no tensor in it")
    return outputs
