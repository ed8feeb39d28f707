"""Python's values, lists and data frames, as the text of a scenario's keys."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from . import _core
from ._engine import read_file, refusal
from .results import Kernel, ModelConfig, Profile

# Where a sheet's name would be shown, this stands for a frame.
FRAME = "DataFrame"


def _is_missing(value: Any) -> bool:
    # As None, NaN and pandas' two marks print. Comparing one of those gives no plain answer.
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def _is_many(value: Any) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, str | Mapping) and getattr(value, "ndim", 1) > 0
    )


def _text(value: Any) -> str:
    if isinstance(value, timedelta):
        return f"{value.total_seconds()} s"
    if isinstance(value, type):  # numpy.float32
        return value.__name__
    if _is_many(value):
        return "|".join(map(_text, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _call(name: Any, arguments: Mapping[str, Any]) -> str:
    # Python keeps `from` for itself.
    given = [
        (str(key).rstrip("_"), _text(value)) for key, value in arguments.items() if not _is_missing(value)
    ]
    return _core.call(str(name), given)


def op(kind: str, /, **parameters: Any) -> str:
    """An op, for `ops`: `op("matmul", m=448, k=8192, n=8192)`. A list of values is a sweep."""
    return _call(kind, parameters)


def chip(name: str, /, **figures: Any) -> str:
    """A chip with other numbers, or one of your own, for `chips`: `chip("v6e", bandwidth=2e12)`."""
    return _call(name, figures)


def _rows(value: Any) -> list[dict[Any, Any]] | None:
    """Those of a pandas or a Polars frame."""
    if hasattr(value, "to_dicts"):
        return list(value.to_dicts())
    if not (hasattr(value, "columns") and hasattr(value, "to_dict")):
        return None
    rows = value.to_dict("records")
    if all(isinstance(label, str) for label in value.index):
        return [{"name": label, **row} for label, row in zip(value.index, rows, strict=True)]
    return list(rows)


def _is_call(row: Mapping[Any, Any]) -> bool:
    """Whether its `op` is a kind of op with its parameters, and not a measured kernel's label."""
    has_counts = any("flop" in str(key).lower() and not _is_missing(value) for key, value in row.items())
    return "op" in row and (not has_counts or row["op"] in ("custom", "formula"))


def _sheet(rows: list[dict[Any, Any]]) -> bytes:
    text = io.StringIO()
    cells = [["" if _is_missing(value) else _text(value) for value in row.values()] for row in rows]
    csv.writer(text).writerows([list(rows[0]), *cells])
    return text.getvalue().encode()


def _item(key: str, item: Any) -> str:
    if isinstance(item, ModelConfig):
        return item.model
    if isinstance(item, Profile | Kernel):
        raise refusal(key, 'To put a profile under a roof, give its file, as in src="kernels.csv".')
    if not isinstance(item, Mapping):
        return _text(item)
    rest = {name: value for name, value in item.items() if not _is_missing(value)}
    match key:
        case "chips":
            return _call(rest.pop("chip", None) or rest.pop("name", "chip"), rest)
        case "roofs":
            return _call("roof", rest)
        case "x" | "y":
            return _call("axis", rest)
        case "model":
            return _call(rest.pop("model", "transformer"), rest)
    return _call(rest.pop("op", "custom"), rest)


def _setting(key: str, value: Any) -> str:
    if not _is_many(value):
        return _item(key, value)
    return {"slice": "x", "ends": ","}.get(key, ";").join(_item(key, item) for item in value)


@dataclass(frozen=True)
class Request:
    """A scenario with its keys, and the file that its `src` stood for when it was made."""

    scenario: str
    keys: dict[str, str] = field(default_factory=dict)
    file: bytes | str = b""

    def with_keys(self, given: Mapping[str, Any]) -> "Request":
        if not isinstance(self.scenario, str):
            raise refusal(
                "scenario", 'A scenario is a string such as "chips=v5e". Or give keys, as in chips="v5e".'
            )
        keys, file = dict(self.keys), self.file
        for key, value in given.items():
            rows = _rows(value)
            if value is None:
                continue
            if key == "ops" and rows and not all(map(_is_call, rows)):
                if given.get("src") is not None:
                    raise refusal("src", "Give a frame of kernels or a src, and not both.")
                keys["src"], file = FRAME, _sheet(rows)
            elif key == "src":
                keys["src"], file = os.fspath(value), read_file(Path(value))
            else:
                keys[key.rstrip("_")] = _setting(key, value if rows is None else rows)
        return replace(self, keys=keys, file=file)

    def arguments(self, is_figure: bool = True) -> tuple[str, Any]:
        """For the core. Only a figure takes the keys of a block."""
        keys = [{"name": name, "text": text, "line": 1} for name, text in self.keys.items()]
        own = [key for key in keys if is_figure or key["name"] == "src"]
        settings = [key for key in keys if key not in own]
        piece = {"kind": "keys", "scenario": self.scenario, "settings": settings, "own": own, "line": 1}
        return json.dumps(piece), lambda _: self.file


def warn_of(doubts: list[str]) -> None:
    """At the line that called the package's function."""
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
