"""`ipucost.model` and `ipucost.export`, against PyTorch's own counts of parameters and flops."""

from __future__ import annotations

import contextlib
import gc
import io
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

import ipucost


class Residual(nn.Module):
    def __init__(self, groups: int = 1) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, 2, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(2))
        self.block = nn.Sequential(nn.Conv2d(16, 16, 3, padding=1, groups=groups), nn.BatchNorm2d(16), nn.SiLU())
        self.head = nn.Linear(16, 10)

    def forward(self, images: Tensor) -> Any:
        features = self.stem(images)
        return self.head((features + self.block(features)).mean((2, 3)))


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, 8, 3, padding=1)
        self.down = nn.Sequential(nn.Conv2d(8, 16, 2, 2), nn.GroupNorm(4, 16), nn.LeakyReLU())
        self.up = nn.ConvTranspose2d(16, 8, 2, 2)
        self.last = nn.Conv2d(16, 2, 1)

    def forward(self, images: Tensor) -> Any:
        skipped = self.first(images)
        return self.last(torch.cat([skipped, self.up(self.down(skipped))], 1))


class Decoder(nn.Module):
    """It has a tied head, a mask that is a buffer, a tensor made without a device, and a loss."""

    mask: Tensor

    def __init__(self, width: int = 32, vocabulary: int = 100) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, width)
        self.norm = nn.RMSNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.head = nn.Linear(width, vocabulary, bias=False)
        self.head.weight = self.embedding.weight
        self.register_buffer("mask", torch.ones(64, 64, dtype=torch.bool).tril())

    def forward(self, tokens: Tensor, labels: Tensor | None = None) -> dict[str, Any]:
        length = tokens.shape[1]
        states = self.embedding(tokens) + torch.arange(length).unsqueeze(1)
        heads = (part.unflatten(2, (4, -1)).transpose(1, 2) for part in self.qkv(self.norm(states)).chunk(3, -1))
        queries, keys, values = heads
        context = functional.scaled_dot_product_attention(queries, keys, values, self.mask[:length, :length])
        logits = self.head(states + context.transpose(1, 2).flatten(2))
        loss = None if labels is None else functional.cross_entropy(logits.flatten(0, 1), labels.flatten())
        return {"loss": loss, "logits": logits, "cache": object()}


class Adapted(nn.Module):
    """LoRA, whose second matrix is still zero."""

    def __init__(self) -> None:
        super().__init__()
        self.frozen = nn.Sequential(nn.Linear(24, 48), nn.GELU(), nn.Linear(48, 48)).requires_grad_(False)
        self.down = nn.Parameter(torch.ones(24, 4))
        self.up = nn.Parameter(torch.zeros(4, 48))
        self.head = nn.Linear(48, 3).requires_grad_(False)

    def forward(self, rows: Tensor) -> Any:
        return self.head(self.frozen(rows) + rows @ self.down @ self.up)


class Recommender(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bags = nn.EmbeddingBag(500, 16, mode="sum")
        self.dense = nn.Linear(13, 16)
        self.top = nn.Linear(32, 1)

    def forward(self, features: Tensor, items: Tensor) -> Any:
        return self.top(torch.cat([self.dense(features), self.bags(items)], 1)).sigmoid()


class GraphNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.message = nn.Linear(8, 16)
        self.update = nn.Linear(16, 4)

    def forward(self, nodes: Tensor, edges: Tensor) -> Any:
        messages = self.message(nodes)[edges[0]]
        return self.update(torch.zeros(len(nodes), 16).index_add(0, edges[1], messages))


class Branching(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        return rows if rows.sum() > 0 else -rows


def tokens(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.long)


def models() -> dict[str, tuple[nn.Module, tuple[Any, ...]]]:
    shared = nn.Linear(16, 16)
    encoder_layer = nn.TransformerEncoderLayer(32, 4, 64, batch_first=True)
    dilated = nn.utils.parametrizations.weight_norm(nn.Conv1d(4, 8, 3, dilation=2))
    return {
        "perceptron": (
            nn.Sequential(nn.Linear(20, 30), nn.Dropout(), nn.Tanh(), nn.Linear(30, 5)),
            (torch.ones(4, 20),),
        ),
        "shared layer": (nn.Sequential(shared, nn.LayerNorm(16), shared), (torch.ones(2, 7, 16),)),
        "residual": (Residual(), (torch.ones(2, 3, 32, 32),)),
        "depthwise": (Residual(groups=16), (torch.ones(2, 3, 32, 32),)),
        "U-Net": (UNet(), (torch.ones(2, 1, 16, 16),)),
        "audio": (nn.Sequential(dilated, nn.GLU(1), nn.Conv1d(4, 4, 5, 2)), (torch.ones(2, 4, 100),)),
        "video": (nn.Sequential(nn.Conv3d(3, 8, 3, padding=1), nn.Conv3d(8, 4, 1)), (torch.ones(2, 3, 4, 8, 8),)),
        "encoder": (nn.TransformerEncoder(encoder_layer, 2, enable_nested_tensor=False), (torch.ones(2, 10, 32),)),
        "decoder": (Decoder(), (tokens(2, 12), {"labels": tokens(2, 12)})),
        "adapted": (Adapted(), (torch.ones(6, 24),)),
        "recommender": (Recommender(), (torch.ones(8, 13), tokens(8, 5))),
        "graph network": (GraphNetwork(), (torch.ones(10, 8), tokens(2, 30))),
    }


def flops_of_a_convolutions_gradient(output: Any, images: Any, weights: Any, *rest: Any, **_: Any) -> int:
    """PyTorch's own formula forgets the groups. Each gradient takes the flops of the forward pass."""
    is_transposed, wanted = rest[4], rest[7]
    positions = (images if is_transposed else output)[2:]
    return int(2 * output[0] * math.prod(positions) * math.prod(weights) * sum(wanted[:2]))


def flops_by_pytorch(module: nn.Module, inputs: tuple[Any, ...], is_training: bool) -> int:
    keywords = inputs[-1] if isinstance(inputs[-1], dict) else {}
    formulas = {torch.ops.aten.convolution_backward: flops_of_a_convolutions_gradient}
    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False, custom_mapping=formulas) as counter:
        result = module.train(is_training)(*inputs[: len(inputs) - bool(keywords)], **keywords)
        if is_training:
            (result["loss"] if isinstance(result, dict) else result.sum()).backward()
    return int(counter.get_total_flops())


def codes(record: ipucost.Record) -> list[str]:
    return [note["code"] for note in record["notes"]]


class Counts(unittest.TestCase):
    def test_parameters_and_flops_are_pytorchs_own(self) -> None:
        for name, (module, inputs) in models().items():
            for pass_ in ("inference", "training"):
                with self.subTest(name, pass_=pass_):
                    record = ipucost.model(module, *inputs, pass_=pass_, micro_batches=1)
                    self.assertEqual(record["cost"]["parameters"], sum(map(torch.numel, module.parameters())))
                    self.assertEqual(record["cost"]["flops"], flops_by_pytorch(module, inputs, pass_ == "training"))
            trained = sum(parameter.numel() for parameter in module.parameters() if parameter.requires_grad)
            self.assertEqual(record["detail"]["trained_parameters"], trained, name)

    def test_a_recurrent_layer_whose_sequence_comes_first_is_noted(self) -> None:
        lstm = nn.LSTM(8, 16)
        self.assertIn("samples-guessed", codes(ipucost.model(lstm, torch.ones(5, 3, 8))))
        record = ipucost.model(lstm, torch.ones(5, 3, 8), samples=3)
        self.assertNotIn("samples-guessed", codes(record))
        self.assertEqual((record["cost"]["samples"], record["cost"]["flops"]), (3, 2 * 5 * 3 * 4 * 16 * (8 + 16)))

    def test_a_model_on_meta_takes_no_memory(self) -> None:
        with torch.device("meta"):
            record = ipucost.model(Decoder(1 << 15, 1 << 17), tokens(1, 8), type="half")
        self.assertEqual(record["cost"]["parameters"], (1 << 32) + 3 * (1 << 30) + 4 * (1 << 15))

    def test_an_optimizer_means_training_and_modules_have_their_names(self) -> None:
        record = ipucost.model(Residual(), torch.ones(2, 3, 32, 32), optimizer="sgd")
        self.assertEqual(record["params"]["pass"], "training")
        self.assertNotIn("other-pass", codes(record))
        parameters = {module["name"]: module["parameters"] for module in record["detail"]["modules"]}
        self.assertEqual((parameters["/stem/0"], parameters["/stem"]), (16 * 3 * 9, 16 * 3 * 9 + 32))


class Manners(unittest.TestCase):
    def test_the_module_and_the_random_state_are_left_alone_and_nothing_is_printed(self) -> None:
        module = Residual()
        images = torch.rand(2, 3, 32, 32)
        module(images).sum().backward()
        module.block.eval()

        def state() -> list[Any]:
            tensors: list[Any] = [*module.state_dict().values(), *(weight.grad for weight in module.parameters())]
            modes = [(part.training, len(part._forward_hooks)) for part in module.modules()]
            return [modes, *(tensor.tolist() for tensor in (*tensors, torch.get_rng_state()))]

        before = state()
        with contextlib.redirect_stdout(io.StringIO()) as printed, torch.inference_mode():
            ipucost.model(module, images, pass_="training")
        self.assertEqual((state(), printed.getvalue()), (before, ""))

    def test_a_failure_gives_its_cause_and_the_users_line(self) -> None:
        with self.assertRaisesRegex(ipucost.Error, r"(?s)Branching.*torch.where.*test_pytorch.py.*rows.sum") as caught:
            ipucost.model(Branching(), torch.ones(2, 3))
        self.assertIsNotNone(caught.exception.__cause__)

    def test_pytorch_is_imported_only_for_a_module(self) -> None:
        script = "import sys, ipucost; ipucost.evaluate('uniform', elems=8); sys.exit('torch' in sys.modules)"
        self.assertEqual(subprocess.call([sys.executable, "-c", script]), 0)


class Exports(unittest.TestCase):
    def test_an_export_serves_a_sweep_and_lasts_as_long_as_its_records(self) -> None:
        lengths = {"tokens": {1: torch.export.Dim("seq", max=64)}}
        export = ipucost.export(Decoder(), tokens(1, 12), dynamic_shapes=lengths)
        rows = ipucost.sweep("model", over={"seq": [8, 16], "batch": [1, 3]}, config=export)
        expected = [flops_by_pytorch(Decoder(), (tokens(row["batch"], row["seq"]),), False) for row in rows]
        self.assertEqual([row["flops"] for row in rows], expected)

        path = os.fspath(export)
        record = ipucost.evaluate("model", config=export, seq=8)
        del export
        gc.collect()
        self.assertTrue(str(record).startswith("Fits"))
        del record
        gc.collect()
        self.assertFalse(os.path.exists(path))

    def test_a_named_file_stays_and_remembers_its_pass(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "linear.onnx")
            ipucost.export(nn.Linear(1000, 1000), torch.ones(1, 1000), pass_="training", path=path)
            self.assertEqual(os.listdir(folder), ["linear.onnx"])
            self.assertLess(path.stat().st_size, 10_000)
            self.assertEqual(ipucost.evaluate("model", config=path)["params"]["pass"], "training")
