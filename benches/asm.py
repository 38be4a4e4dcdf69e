"""The assembler and the simulator, as whole commands."""

import json
import subprocess
from collections.abc import Iterator

from harness import ROOT, Bench, Row, peak_mebibytes, process

EXAMPLES = ROOT / "examples"
KERNELS = ROOT / "tests" / "vectors" / "asm"
LOOP = """
.globl start
.align 8
start:
  {start}
  ld32 $m0, $mvertex_base, 0
  ld32 $m1, $mvertex_base, 1
  ld64 $a4:5, $m0, 0
1:
  .align 8
  {{ rpt 1000, 1; fnop }}
  {{ ld64 $a0:1, $m0, 0; {work} }}
  {{ st64 $a2:3, $m0, 1; {work} }}
  brnzdec $m1, 1b
  exitz $mzero
"""


def loop(bench: Bench, name: str, start: str, work: str, turns: int) -> str:
    path = bench.folder / f"{name}.S"
    path.write_text(LOOP.format(start=start, work=work))
    return f"{path} --state half[8],uint={turns}"


def long_source(bench: Bench) -> str:
    path = bench.folder / "long.S"
    statements = "".join(f"  add $total, $total, STEP({index})\n" for index in range(20_000))
    path.write_text(f"#define total m0\n#define STEP(x) (x & 255)\n.globl start\nstart:\n{statements}  exitz $mzero\n")
    return str(path)


def asm(bench: Bench) -> Iterator[Row]:
    yield ["`asm`", "ms", "times the headline command", "million slots a second", "peak memory"]
    headline = bench.headline()
    for what, arguments in (
        ("a small kernel", f"{KERNELS / 'add.S'} --n 1024"),
        ("the example's histogram of 60,000 floats", f"{EXAMPLES / 'histogram.S'} --n 60000"),
        ("bundles of floats, on one worker", loop(bench, "floats", "", "f32v2mul $a2:3, $a0:1, $a4:5", 5000)),
        ("bundles of halves, on six", loop(bench, "halves", "get $m2, $WSR", "f16v4add $a2:3, $a0:1, $a4:5", 800)),
        ("a source of 20,000 statements", long_source(bench)),
        ("the example's `--formula`", f"{EXAMPLES / 'histogram.S'} --formula"),
    ):
        command = [bench.ipucost, "asm", *arguments.split()]
        times = bench.race({"ours": process(*command), "headline": headline})
        record = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=True).stdout)
        slots = sum(record["detail"]["worker_slots"])
        rate = f"{slots / times['ours'] / 1e6:.0f}" if slots > 1_000_000 else ""
        ratio = f"{times['ours'] / times['headline']:.1f}"
        yield [what, f"{times['ours'] * 1e3:.1f}", ratio, rate, f"{peak_mebibytes(*command):.0f} MiB"]
