"""Keeps one `ipucost batch` process open, and takes turns with it."""

from __future__ import annotations

import atexit
import contextlib
import functools
import os
import subprocess
import threading
from importlib import metadata
from pathlib import Path

_NAME = "ipucost.exe" if os.name == "nt" else "ipucost"


class Error(Exception):
    """A request was refused. The message is the command's own."""


@functools.lru_cache(maxsize=None)
def executable() -> str:
    """Return the path of the `ipucost` command that was installed with this module."""
    installed = [Path(str(file.locate())) for file in metadata.files("ipucost") or [] if file.name == _NAME]
    # `pip install --target` moves it here without saying so.
    beside_module = Path(__file__).parent.parent / "bin" / _NAME
    for path in (*installed, beside_module):
        if path.is_file():
            return str(path.resolve())
    raise Error(f"the command {_NAME} is missing; install the package again")


class _Batch:
    def __init__(self) -> None:
        self.folder = os.getcwd()
        self.process = subprocess.Popen([executable(), "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def is_usable(self) -> bool:
        # It takes relative paths from the folder in which it was started.
        return self.process.poll() is None and self.folder == os.getcwd()

    def ask(self, request: str) -> bytes:
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(request.encode() + b"\n")
            self.process.stdin.flush()
        answer: bytes = self.process.stdout.readline()
        if not answer.endswith(b"\n"):
            raise Error(f"ipucost ended without an answer, with status {self.process.wait()}")
        return answer

    def stop(self) -> None:
        with contextlib.suppress(BrokenPipeError), self.process:
            self.process.kill()


_lock = threading.Lock()
_batch: _Batch | None = None


def ask(request: str) -> bytes:
    """Send one line of JSON, and return the line that answers it."""
    global _batch
    with _lock:
        if _batch is None or not _batch.is_usable():
            _stop()
            _batch = _Batch()
        try:
            return _batch.ask(request)
        except BaseException:
            # After an interrupt, this request's answer would be taken for the next one's.
            _stop()
            raise


@atexit.register
def _stop() -> None:
    global _batch
    batch, _batch = _batch, None
    if batch:
        batch.stop()


def _leave_to_parent() -> None:
    if _batch:
        # It is not this process's child, so there is nothing to kill or wait for.
        _batch.process.returncode = 0
        _stop()
    _lock.release()


if hasattr(os, "register_at_fork"):
    # A fork waits for any request under way, so that the child inherits no half-used pipe.
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_leave_to_parent)
