"""A record, which a notebook shows as the command's own table."""

from __future__ import annotations

import json
import os
import weakref
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Dict

from . import _batch
from ._batch import Error


def answer_to(request: Mapping[str, object], ask: Callable[[str], bytes] = _batch.ask) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(ask(json.dumps(request)))
    if "error" in answer:
        raise Error(answer["error"])
    return answer


def keep_alive(owner: object, files: ExitStack) -> None:
    """Let temporary files last as long as their owner. A forked child leaves them to its parent."""
    maker = os.getpid()
    weakref.finalize(owner, lambda: files.close() if os.getpid() == maker else None)


class Plot:
    """A picture, which a notebook shows. `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def _repr_svg_(self) -> str:
        return self.svg


class Record(Dict[str, Any]):
    """What `ipucost OP --json` prints, as a dictionary. Its `str` and `repr` are what the command prints for people."""

    def __init__(self, *items: Any, **keys: Any) -> None:
        super().__init__(*items, **keys)
        self._request: Mapping[str, object] | None = None
        # Such as an export, whose file would go with it.
        self._sources: list[object] = []
        self._table: str | None = None

    def _shown_as(self, form: str) -> str:
        if self._request is None:
            raise Error("this record was not made by a request")
        answer = answer_to({**self._request, "show": form})
        if answer["cost"] != self.get("cost"):
            raise Error("the record or its files have changed since it was made; ask for it again")
        shown: str = answer["shown"]
        return shown

    def __repr__(self) -> str:
        try:
            self._table = self._table or self._shown_as("table").rstrip("\n")
        except Error:
            return super().__repr__()
        return self._table

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dictionary, since it may outlast the files."""
        return dict, (dict(self),)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Plot:
        """Draw what `--plot` would, and write it to `path` if that is given, which must end in `.svg`."""
        if path is not None and Path(path).suffix.lower() != ".svg":
            raise Error(f"{os.fspath(path)} must end in .svg")
        plot = Plot(self._shown_as("plot"))
        if path is not None:
            Path(path).write_text(plot.svg, encoding="utf-8")
        return plot


def of_request(request: Mapping[str, object], files: ExitStack, sources: list[object]) -> Record:
    """The record takes over `files`, as its table and its plot are made only when they are wanted."""
    record = Record(answer_to(request))
    record._request = request
    record._sources = sources
    keep_alive(record, files.pop_all())
    return record
