"""A whole model against the headline command, and loss-scale against histogram on the same file."""

from collections.abc import Iterator

from harness import ROOT, Bench, Row, peak_mebibytes, process


def questions(bench: Bench) -> Iterator[Row]:
    yield ["whole process", "result"]
    config = ROOT / "tests" / "vectors" / "configs" / "bert-large.json"
    training = process(
        bench.ipucost, "model", config, *["--batch", "16", "--seq", "128", "--half", "--pass", "training"]
    )
    times = bench.race({"model": training, "headline": process(bench.ipucost, "histogram", "--half", "--elems", 4096)})
    yield ["training BERT-large: time against the headline command", f"{times['model'] / times['headline']:.1f}x"]
    for element in ("half", "float"):
        path = bench.folder / "gradients.npy"
        process(bench.ipucost, "normal", f"--{element}", "--elems", "64Mi", "--output", path)()
        scale, histogram = (bench.command(f"{op} --input {path}") for op in ("loss-scale", "histogram --range -4,4"))
        times = bench.race({"scale": process(*scale), "histogram": process(*histogram)})
        result = f"{times['histogram'] / times['scale']:.2f}x, in {peak_mebibytes(*scale):.0f} MiB"
        yield [f"`loss-scale` of 2^26 values in {element}: speed against `histogram`", result]
