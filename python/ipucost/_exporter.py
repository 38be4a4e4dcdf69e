"""Writes a PyTorch module as an ONNX file that has no weights, and says what it knows of them."""

from __future__ import annotations

import ast
import contextlib
import io
import json
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from onnxscript import ir, opset18
from torch.nn.attention import SDPBackend, sdpa_kernel

from ._batch import Error
from ._stand_in import MOST_READ_VALUES, StandIn, example, outputs_of, storage_of, tensors_in

# In the order of `embedding_bag`'s modes.
_BAG_REDUCTIONS = ("ReduceSum", "ReduceMean", "ReduceMax")


def write(
    path: Path,
    module: torch.nn.Module,
    inputs: Sequence[Any],
    is_training: bool,
    samples: int | None,
    dynamic_shapes: Any,
) -> None:
    if not isinstance(module, torch.nn.Module):
        raise TypeError(f"the module must be a torch.nn.Module, not a {type(module).__name__}")
    try:
        with _undisturbed():
            examples = [example(value) for value in inputs]
            metadata = {"pass": "training" if is_training else "inference", **_samples(module, examples, samples)}
            stand_in = StandIn(module)
            model = _exported(stand_in.module, examples, is_training, dynamic_shapes)
    except Exception as error:
        raise Error(f"{type(module).__name__} cannot be exported: {_cause_of(error)}") from error
    metadata.update(_leave_out_weights(model.graph, stand_in))
    _name_for_modules(model.graph)
    model.metadata_props.update({f"ipucost.{key}": value for key, value in metadata.items()})
    ir.save(model, path, format="protobuf")


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """Nothing is printed, the random state is put back, and the caller's modes have no effect."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        stack.callback(torch.set_rng_state, torch.get_rng_state())
        stack.enter_context(torch.inference_mode(False))
        if torch.get_default_device().type != "cpu":
            stack.enter_context(torch.device("cpu"))
        yield


def _samples(module: torch.nn.Module, examples: Sequence[Any], samples: int | None) -> dict[str, str]:
    if samples is not None:
        return {"samples": str(samples)}
    first_sizes = [tensor.shape[0] for tensor in tensors_in(examples) if tensor.dim() > 0]
    is_sequence_first = any(getattr(part, "batch_first", True) is False for part in module.modules())
    is_in_doubt = is_sequence_first or len(set(first_sizes)) > 1
    return {"samples": str(max([1, *first_sizes[:1]])), **({"samples_guessed": "true"} if is_in_doubt else {})}


def _exported(module: torch.nn.Module, examples: Sequence[Any], is_training: bool, dynamic_shapes: Any) -> Any:
    has_keywords = bool(examples) and isinstance(examples[-1], Mapping)
    module.train(is_training)
    module.register_forward_hook(lambda _module, _inputs, result: outputs_of(result, is_training))
    bags = (torch.ops.aten.embedding_bag.padding_idx, torch.ops.aten._embedding_bag.default)
    # The CPU's own attention kernel has other strides, on which some models' views fail.
    with sdpa_kernel(SDPBackend.MATH):
        program = torch.onnx.export(
            module,
            tuple(examples[:-1] if has_keywords else examples),
            kwargs=examples[-1] if has_keywords else {},
            dynamo=True,
            # The optimiser would fold norms away, drop biases and merge weights.
            optimize=False,
            verbose=False,
            dynamic_shapes=dynamic_shapes,
            custom_translation_table=dict.fromkeys(
                (*bags, torch.ops.aten._embedding_bag_forward_only.default), _embedding_bag
            ),
        )
    assert program is not None
    return program.model


def _embedding_bag(
    weight: Any,
    indices: Any,
    offsets: Any,
    scale_grad_by_freq: bool = False,
    mode: int = 0,
    sparse: bool = False,
    per_sample_weights: Any = None,
    include_last_offset: bool = False,
    padding_idx: int = -1,
) -> Any:
    """A gather and a reduction over equally long bags, as in PopTorch. The exporter's own translation is a loop."""
    op: Any = opset18

    def sizes(*values: int) -> Any:
        return op.Constant(value_ints=list(values))

    rows = op.Gather(weight, indices)
    if per_sample_weights is not None:
        rows = op.Mul(rows, op.Unsqueeze(per_sample_weights, sizes(1)))
    bags = op.Sub(op.Shape(offsets), sizes(int(include_last_offset)))
    # Where the bags cannot be equally long, they are padded to be.
    length = op.Div(op.Add(op.Shape(indices), op.Sub(bags, sizes(1))), bags)
    padding = op.Sub(op.Mul(bags, length), op.Shape(indices))
    rows = op.Pad(rows, op.Concat(sizes(0, 0), padding, sizes(0), axis=0))
    in_bags = op.Reshape(rows, op.Concat(bags, length, op.Shape(weight, start=1), axis=0))
    return getattr(op, _BAG_REDUCTIONS[mode])(in_bags, sizes(1), keepdims=0), indices, offsets, offsets


def _leave_out_weights(graph: Any, stand_in: StandIn) -> dict[str, str]:
    """Return the lists of the trained parameters and the frozen ones."""
    parameters: dict[str, list[str]] = {"trained": [], "frozen": []}
    for name, value in graph.initializers.items():
        tensor = value.const_value
        storage = storage_of(tensor.raw) if isinstance(tensor.raw, torch.Tensor) else None
        if storage in stand_in.is_trained:
            parameters["trained" if stand_in.is_trained[storage] else "frozen"].append(name)
        elif storage not in stand_in.blanks and tensor.size <= MOST_READ_VALUES:
            continue
        value.const_value = ir.ExternalTensor("no-weights", 0, None, tensor.dtype, shape=tensor.shape, name=name)
    return {role: json.dumps(names) for role, names in parameters.items()}


def _name_for_modules(graph: Any) -> None:
    """Name each node as in `/layer1/0/conv1/node_conv2d`."""
    for node in graph.all_nodes():
        # The last scope is the operator itself.
        modules = ast.literal_eval(node.metadata_props.get("pkg.torch.onnx.name_scopes", "[]"))[:-1]
        parts = modules[-1].split(".") if modules and modules[-1] else []
        node.name = "/".join(["", *parts, node.name or node.op_type])
        node.metadata_props.clear()


def _is_the_users(frame: traceback.FrameSummary) -> bool:
    """Code in another library, such as Transformers, counts as theirs."""
    file = Path(frame.filename)
    is_of_pythons_own = frame.filename.startswith(("<frozen", "<eval")) or file.parent == Path(ast.__file__).parent
    packages = [Path(sys.modules[name].__file__ or "").parent for name in ("ipucost", "torch", "onnxscript", "onnx_ir")]
    return not is_of_pythons_own and not any(package in file.parents for package in packages)


def _cause_of(error: BaseException) -> str:
    """The innermost cause, and the deepest line of the module's own code that led to it."""
    causes = [error]
    while causes[-1].__cause__ is not None:
        causes.append(causes[-1].__cause__)
    frames = [frame for cause in causes for frame in traceback.extract_tb(cause.__traceback__) if _is_the_users(frame)]
    message = str(causes[-1]).strip().partition("\n")[0] or type(causes[-1]).__name__
    if type(causes[-1]).__name__ == "GuardOnDataDependentSymNode":
        message = f"its Python depends on the values of a tensor, so use torch.where in place of a branch ({message})"
    elif "grouped_mm" in message:
        message = 'a model with experts is costed from its config, as in evaluate("model", config=module.config, seq=N)'
    if not frames:
        return message
    return f"{message}\n  at {frames[-1].filename}, line {frames[-1].lineno}: {frames[-1].line}".rstrip(": ")
