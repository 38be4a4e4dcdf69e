"""Keeps one `ipucost batch` process open, and takes turns with it."""

from __future__ import annotations

import atexit
import base64
import contextlib
import functools
import hashlib
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import TypeVar

_NAME = "ipucost.exe" if os.name == "nt" else "ipucost"
# Starting more processes pays only after this long, and only if a request takes longer than handing it to a thread.
_SECONDS_BEFORE_SHARING = 0.01
_LEAST_SECONDS_OF_A_SHARED_REQUEST = 0.00015

_Point = TypeVar("_Point")
_Row = TypeVar("_Row")


class Error(Exception):
    """A request was refused. The message is the command's own."""


def _is_as_installed(path: Path, recorded: metadata.PackagePath) -> bool:
    if not path.is_file() or recorded.hash is None or path.stat().st_size != recorded.size:
        return False
    digest = hashlib.new(recorded.hash.mode, path.read_bytes()).digest()
    return base64.urlsafe_b64encode(digest).rstrip(b"=").decode() == recorded.hash.value


@functools.lru_cache(maxsize=None)
def executable() -> str:
    """Return the path of the `ipucost` command that was installed with this module, or else of the one on the PATH."""
    site = Path(__file__).parent.parent
    for distribution in metadata.distributions(name="ipucost", path=[str(site)]):
        for recorded in (file for file in distribution.files or [] if file.name == _NAME):
            # `pip install --target` moves it beside the module, and leaves a record that may lead to any other file.
            for path in (site / "bin" / _NAME, Path(str(recorded.locate()))):
                if _is_as_installed(path, recorded):
                    return str(path.resolve())
    on_path = shutil.which(_NAME)
    if on_path is None:
        raise Error(f"the command {_NAME} is missing; install the package again")
    return os.path.abspath(on_path)


class _Batch:
    def __init__(self) -> None:
        # Its input closes when this process ends, however that comes about.
        command = [executable(), "batch", "--end-with-input", "--write-results"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(command[0]).parent
        )
        self.is_busy = False

    def ask(self, request: str) -> bytes:
        assert self.process.stdin and self.process.stdout
        # A closed pipe is a BrokenPipeError, but on Windows it is an OSError with EINVAL.
        with contextlib.suppress(OSError):
            self.process.stdin.write(request.encode() + b"\n")
            self.process.stdin.flush()
        answer: bytes = self.process.stdout.readline()
        if not answer.endswith(b"\n"):
            raise Error(f"ipucost ended without an answer, with status {self.process.wait()}")
        return answer

    def stop(self) -> None:
        with contextlib.suppress(OSError), self.process:
            self.process.kill()


_lock = threading.RLock()
_batch: _Batch | None = None


def ask(request: str) -> bytes:
    """Send one line of JSON, and return the line that answers it."""
    global _batch
    with _lock:
        if _batch and _batch.is_busy:
            raise Error("a request cannot be made in the middle of another, as from a signal handler")
        if _batch is None or _batch.process.poll() is not None:
            _stop()
            _batch = _Batch()
        try:
            _batch.is_busy = True
            answer = _batch.ask(request)
            _batch.is_busy = False
            return answer
        except BaseException:
            # After an interrupt, this request's answer would be taken for the next one's.
            _stop()
            raise


def map_points(work: Callable[[_Point, Callable[[str], bytes]], _Row], points: Sequence[_Point]) -> list[_Row]:
    """Do `work` on each point, giving it a function like `ask`. Slow points are shared among a process for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    rows: list[_Row] = []
    start = time.perf_counter()
    for point in points:
        seconds = time.perf_counter() - start
        is_slow = seconds > max(_SECONDS_BEFORE_SHARING, len(rows) * _LEAST_SECONDS_OF_A_SHARED_REQUEST)
        if is_slow and min(cores, len(points) - len(rows)) > 1:
            return rows + _map_on_threads(work, points[len(rows) :], cores)
        rows.append(work(point, ask))
    return rows


def _map_on_threads(
    work: Callable[[_Point, Callable[[str], bytes]], _Row], points: Sequence[_Point], threads: int
) -> list[_Row]:
    with contextlib.ExitStack() as running:
        executor = running.enter_context(ThreadPoolExecutor(threads))
        idle: list[_Batch] = []
        for _ in range(min(threads, len(points))):
            idle.append(_Batch())
            # These stop first, so that after an error or an interrupt no thread goes on waiting for its answer.
            running.callback(idle[-1].stop)

        def on_an_idle_batch(point: _Point) -> _Row:
            batch = idle.pop()
            try:
                return work(point, batch.ask)
            finally:
                idle.append(batch)

        return list(executor.map(on_an_idle_batch, points))


@atexit.register
def _stop() -> None:
    global _batch
    batch, _batch = _batch, None
    if batch:
        batch.stop()


def _leave_to_parent() -> None:
    global _lock
    if _batch:
        # It is not this process's child, so there is nothing to kill or wait for.
        _batch.process.returncode = 0
        _stop()
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    # A fork waits for any request under way, so that the child inherits no half-used pipe.
    os.register_at_fork(
        before=lambda: _lock.acquire(), after_in_parent=lambda: _lock.release(), after_in_child=_leave_to_parent
    )
