"""Whole models, as whole commands, against the headline command."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx

from harness import ROOT, Bench, Row, peak_mebibytes, process

CONFIGS = ROOT / "tests" / "vectors" / "configs"
GRAPHS = ROOT / "tests" / "vectors" / "onnx"
HALVES = "--half --partials half"
GEMMA_27B = (
    "--set hidden_size=5376 --set num_hidden_layers=62 --set intermediate_size=21504 "
    "--set num_attention_heads=32 --set num_key_value_heads=16 --set head_dim=128"
)


def llama(bench: Bench, width: int, layers: int, heads: int, inner: int) -> Path:
    sizes = {"hidden_size": width, "num_hidden_layers": layers, "num_attention_heads": heads}
    rest = {"model_type": "llama", "intermediate_size": inner, "num_key_value_heads": 8, "vocab_size": 32000}
    path = bench.folder / f"llama-{width}.json"
    path.write_text(json.dumps(sizes | rest))
    return path


def command(bench: Bench, arguments: str) -> list[object]:
    return [bench.ipucost, "model", *arguments.split()]


def slowest(bench: Bench, requests: list[str]) -> str:
    return max(requests, key=lambda request: process(*command(bench, request))())


def against_headline(bench: Bench, what: str, arguments: str) -> Row:
    headline = bench.headline()
    times = bench.race({"ours": process(*command(bench, arguments)), "headline": headline})
    memory = peak_mebibytes(*command(bench, arguments))
    return [what, f"{times['ours'] * 1e3:.0f}", f"{times['ours'] / times['headline']:.1f}", f"{memory:.0f} MiB"]


def each_type() -> Iterator[str]:
    for path in sorted(CONFIGS.glob("*-defaults.json")):
        name = path.name.split("-")[0]
        seq = "" if name in ("clip", "dinov2", "whisper") else "--seq 512"
        decoder = "--decoder-seq 128" if name in ("bart", "mt5", "t5", "whisper") else ""
        yield f"{path} {seq} {decoder} --half --pass training"


def each_graph() -> Iterator[str]:
    for line in (GRAPHS.parent / "onnx.jsonl").read_text().splitlines():
        op, path, *flags = json.loads(line)["args"].replace(" --pass training", "").split()
        if op == "model":
            norms = "" if "--batch-norm" in flags else "--batch-norm none"
            yield f"{GRAPHS.parent / path} {' '.join(flags)} {norms} --pass training"


def chain(bench: Bench, layers: int, width: int) -> Path:
    """A graph of dense layers, of three nodes each, with its weights in the file."""
    nodes, stored = [], []
    for layer in range(layers):
        stored.append(onnx.numpy_helper.from_array(np.ones((width, width), np.float32), f"w{layer}"))
        nodes.append(onnx.helper.make_node("MatMul", [f"x{layer}", f"w{layer}"], [f"p{layer}"]))
        nodes.append(onnx.helper.make_node("Relu", [f"p{layer}"], [f"r{layer}"]))
        nodes.append(onnx.helper.make_node("Add", [f"r{layer}", f"x{layer}"], [f"x{layer + 1}"]))
    first, last = (onnx.helper.make_tensor_value_info(f"x{n}", onnx.TensorProto.FLOAT, [8, width]) for n in (0, layers))
    path = bench.folder / f"chain-{layers}.onnx"
    onnx.save(onnx.helper.make_model(onnx.helper.make_graph(nodes, "chain", [first], [last], stored)), path)
    return path


def models(bench: Bench) -> Iterator[Row]:
    yield ["`model`", "ms", "times the headline command", "peak memory"]
    bert = f"{CONFIGS / 'bert-large.json'} --seq 128 {HALVES}"
    base = f"{CONFIGS / 'bert-base.json'} --seq 128 --half"
    large = f"{llama(bench, 8192, 80, 64, 28672)} --seq 128 {HALVES}"
    largest = f"{llama(bench, 16384, 126, 128, 53248)} --seq 2048 --half"
    fine_tuning = f"--seq 1024 {HALVES} --pass training"
    gemma = f"{CONFIGS / 'gemma3-text-defaults.json'} {GEMMA_27B}"
    every_large = [
        f"{path} --seq 1024 {HALVES} {task}"
        for path in sorted(CONFIGS.glob("large-*.json"))
        if not any(part in path.name for part in ("bert", "vit", "t5"))
        for task in ("--generate 128", "--lora 16")
    ]
    for what, arguments in (
        ("BERT-large, training", f"{bert} --batch 16 --pass training"),
        ("the slowest type of config, training", slowest(bench, list(each_type()))),
        ("a 405B Llama", largest),
        ("a 405B Llama, training", f"{largest} --optimizer adam"),
        ("BERT-large at 2 clocks", f"{bert} --format csv --sweep clock=1G..2G:1G"),
        ("BERT-large at 300 clocks", f"{bert} --format csv --sweep clock=1001M..1300M:1M"),
        ("BERT-large on 4 chips, 128 micro-batches", f"{bert} --optimizer adam --pipeline 4"),
        ("the same with 2^24", f"{bert} --optimizer adam --pipeline 4 --micro-batches 16Mi"),
        ("BERT-large, training, `--pod 16`", f"{bert} --pass training --pod 16"),
        ("a 70B Llama, `--pipeline 256`", f"{large} --pipeline 256"),
        ("a 70B Llama, `--pod 256`, on tiles large enough", f"{large} --pod 256 --tile-memory 4Mi"),
        ("the slowest large model, with its ways", slowest(bench, every_large)),
        ("a 27B Gemma, training, `--pod 64`", f"{gemma} {fine_tuning} --pod 64"),
        ("Mixtral, training, `--pod 64`", f"{CONFIGS / 'large-mixtral-8x7b.json'} {fine_tuning} --pod 64"),
        ("BERT-base, `--maximize batch`", f"{base} --maximize batch"),
        ("the same from 1 to 4,096, within 5 ms", f"{base} --maximize batch=1..4096 --budget seconds=5ms"),
        ("ResNet-50, training, `--maximize batch`", f"{GRAPHS / 'resnet50.onnx'} --optimizer adam --maximize batch"),
        ("ResNet-50, as a graph", f"{GRAPHS / 'resnet50.onnx'} --batch 8 {HALVES}"),
        ("the slowest graph of the vectors, training", slowest(bench, list(each_graph()))),
        ("a graph of 92 MB", str(chain(bench, 22, 1024))),
        ("a graph of 6,000 nodes", str(chain(bench, 2000, 8))),
        ("a graph of 60,000 nodes", str(chain(bench, 20000, 8))),
    ):
        yield against_headline(bench, what, arguments)
