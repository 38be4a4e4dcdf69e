"""Builds the programs, and times contenders in turns."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

Timer = Callable[[], float]
Row = list[str]


def build(*arguments: str) -> str:
    """Build one executable with cargo and return its path."""
    command = ["cargo", "build", "--release", "--message-format=json", *arguments]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    paths = (json.loads(line).get("executable") for line in lines.splitlines())
    name = arguments[-1]
    return next(str(path) for path in paths if path and Path(path).name.startswith(name))


def timed(work: Callable[[Any], object], prepare: Callable[[], Any] = lambda: None, seconds: float = 0.3) -> Timer:
    """A timer for Python code. `prepare` is not timed."""

    def fastest() -> float:
        times: list[float] = []
        start = time.perf_counter()
        while not times or time.perf_counter() - start < seconds:
            argument = prepare()
            before = time.perf_counter()
            work(argument)
            times.append(time.perf_counter() - before)
        return min(times)

    return fastest


def process(*command: object, seconds: float = 0.3) -> Timer:
    """A timer for a whole process."""
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]

    def run(_nothing: None) -> None:
        _, status = os.waitpid(os.posix_spawn(words[0], words, {}, file_actions=quiet), 0)
        assert status == 0, words

    return timed(run, seconds=seconds)


def self_timed(*command: object) -> Timer:
    """A timer for a program that prints its own time."""
    return lambda: float(subprocess.check_output([str(word) for word in command]))


def peak_mebibytes(*command: object) -> float:
    """The most memory that a command has resident, by GNU time."""
    words = ["time", "--format=%M", *(str(word) for word in command)]
    done = subprocess.run(words, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1024


@dataclass
class Bench:
    folder: Path
    simd: str
    rounds: int

    @cached_property
    def ipucost(self) -> str:
        return build("--bin", "ipucost")

    @cached_property
    def kernels(self) -> str:
        return build("--bench", "kernels")

    @cached_property
    def peers(self) -> str:
        return build("--manifest-path", "benches/peers/Cargo.toml", "--bin", "ipucost-peers")

    def race(self, timers: dict[str, Timer]) -> dict[str, float]:
        rounds = [{name: timer() for name, timer in timers.items()} for _ in range(self.rounds)]
        return {name: min(times[name] for times in rounds) for name in timers}

    def headline(self) -> Timer:
        return process(self.ipucost, "histogram", "--half", "--elems", 4096)

    def kernel(self, *job: object, threads: int = 1) -> Timer:
        return self_timed(self.kernels, self.simd, threads, *job)

    def command(self, arguments: str, threads: int = 1) -> list[object]:
        return [self.ipucost, *arguments.split(), "--simd", self.simd, "--threads", threads]

    def saved(self, name: str, values: Any) -> Path:
        values.tofile(self.folder / name)
        return self.folder / name


def fastest_peer(times: dict[str, float], *others: str) -> tuple[str, float]:
    peers = (item for item in times.items() if item[0] not in ("ours", *others))
    return min(peers, key=lambda item: item[1])
