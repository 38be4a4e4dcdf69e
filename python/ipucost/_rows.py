"""Turns the records of a sweep into flat rows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

_PLAIN = (str, int, float, bool, type(None))
# Work with one of these notes fails every budget, whatever its figures.
_FATAL_NOTES = ("does-not-fit", "kernel-limit", "no-plan", "seq-too-long")


def values_of(keyword: str, values: Iterable[Any]) -> list[Any]:
    """A string would be swept letter by letter."""
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise TypeError(f"over[{keyword!r}] must be a list, a range or another iterable of values")
    return list(values)


def _cell(value: Any) -> Any:
    """Lists are joined, and anything larger is known by its name or its type."""
    if getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, (list, tuple)) and all(isinstance(item, _PLAIN) for item in value):
        return ",".join(str(item) for item in value)
    if isinstance(value, Mapping):
        return value.get("model_type", "dict")
    return value if isinstance(value, _PLAIN) else getattr(value, "model_type", type(value).__name__)


def label(point: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={_cell(value)}" for key, value in point.items())


def _has_passed(record: Mapping[str, Any]) -> bool:
    verdicts = [*record.get("budgets", []), record.get("compare", {"passed": True})]
    cannot_run = "budgets" in record and any(note["code"] in _FATAL_NOTES for note in record["notes"])
    return all(verdict["passed"] for verdict in verdicts) and not cannot_run


def flat(record: Mapping[str, Any], point: Mapping[str, Any], saved: Collection[str]) -> dict[str, Any]:
    """`saved` are the keys whose values went through temporary files, whose names mean nothing to the caller."""
    params = {key: value for key, value in record["params"].items() if key != "budget" and key not in saved}
    row = {key: _cell(value) for key, value in {**point, **params}.items()}
    if record["vertex"]:
        row["vertex"] = record["vertex"]
    row.update(record["cost"])
    row.update({key: record["detail"][key] for key in ("verdict", "fits") if key in record["detail"]})
    if "budgets" in record or "compare" in record:
        row["passed"] = _has_passed(record)
    row["notes"] = ",".join(note["code"] for note in record["notes"])
    return row


def with_the_same_keys(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What a row lacks is None."""
    empty = {key: None for row in rows for key in row}
    return [{**empty, **row} for row in rows]
