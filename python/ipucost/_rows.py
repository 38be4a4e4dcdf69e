"""Turns the records of a sweep into flat rows."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

_PLAIN = (str, int, float, bool, type(None))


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
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return value.get("model_type", "dict")
    return value if isinstance(value, _PLAIN) else getattr(value, "model_type", type(value).__name__)


def _settings(value: Any) -> Mapping[str, Any]:
    settings = value.to_dict() if hasattr(value, "to_dict") else value
    return settings if isinstance(settings, Mapping) else {}


def labels_of(values: Sequence[Any]) -> list[Any]:
    """What stands for each swept value in its rows. Configs and arrays that would look alike are told apart."""
    cells = [_cell(value) for value in values]
    alike: dict[Any, list[int]] = {}
    for place, value in enumerate(values):
        if not isinstance(value, _PLAIN) and isinstance(cells[place], str):
            alike.setdefault(cells[place], []).append(place)
    for name, places in alike.items():
        if len(places) == 1:
            continue
        configs = [_settings(values[place]) for place in places]
        keys = dict.fromkeys(key for config in configs for key in config)
        varying = [key for key in keys if any(str(config.get(key)) != str(configs[0].get(key)) for config in configs)]
        labels = [" ".join([name, *(f"{key}={config[key]}" for key in varying if key in config)]) for config in configs]
        are_distinct = len(set(labels)) == len(labels)
        for place, label in zip(places, labels):
            cells[place] = label if are_distinct else f"{name} #{place}"
    return cells


def describe(point: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={label}" for key, label in point.items())


def flat(record: Mapping[str, Any], point: Mapping[str, Any], saved: Collection[str]) -> dict[str, Any]:
    """`saved` are the keys whose values went through temporary files, whose names mean nothing to the caller."""
    params = {key: value for key, value in record["params"].items() if key != "budget" and key not in saved}
    row = {key: _cell(value) for key, value in {**point, **params}.items()}
    if record["vertex"]:
        row["vertex"] = record["vertex"]
    row.update(record["cost"])
    row.update({key: record["detail"][key] for key in ("verdict", "fits") if key in record["detail"]})
    if "passed" in record:
        row["passed"] = record["passed"]
    row["notes"] = ",".join(note["code"] for note in record["notes"])
    return row


def with_the_same_keys(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What a row lacks is None."""
    empty = {key: None for row in rows for key in row}
    return [{**empty, **row} for row in rows]
