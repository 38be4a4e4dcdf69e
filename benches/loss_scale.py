"""The speed of loss-scale against histogram on the same file."""

from collections.abc import Iterator

from harness import Bench, Row, peak_mebibytes, process


def loss_scale(bench: Bench) -> Iterator[Row]:
    yield ["whole process", "result"]
    for element in ("half", "float"):
        path = bench.folder / "gradients.npy"
        process(bench.ipucost, "normal", f"--{element}", "--elems", "64Mi", "--output", path)()
        scale, histogram = (bench.command(f"{op} --input {path}") for op in ("loss-scale", "histogram --range -4,4"))
        times = bench.race({"scale": process(*scale), "histogram": process(*histogram)})
        result = f"{times['histogram'] / times['scale']:.2f}x, in {peak_mebibytes(*scale):.0f} MiB"
        yield [f"`loss-scale` of 2^26 values in {element}: speed against `histogram`", result]
