"""The functions that give numbers."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._engine import checked, read_file, refusal
from ._keys import Request, warn_of
from ._typed import typed
from .results import Analysis, CatalogChip, ModelConfig, Plans, Profile

Contents = str | bytes | os.PathLike[str]


def analyze(scenario: str = "", /, **keys: Any) -> Analysis:
    """Every op on every chip.

    `scenario` is a link or text such as "chips=v5e", and `keys` replace its own. `src` is a file to load.
    """
    request = Request(scenario).with_keys(keys)
    analysis, doubts = json.loads(checked(_core.analyze, *request.arguments(is_figure=False)))
    warn_of(doubts)
    return typed(Analysis, analysis)


def plan(
    scenario: str = "",
    /,
    *,
    goal: Literal["cost", "speed", "chips"] = "cost",
    first_token_seconds: float | None = None,
    output_token_seconds: float | None = None,
    days: float | None = None,
    max_chips: int | None = None,
    **keys: Any,
) -> Plans:
    """The best ways to run the scenario's model within the limits. It leaves alone what is stated."""
    given = {
        "goal": goal,
        "first_token_seconds": first_token_seconds,
        "output_token_seconds": output_token_seconds,
        "days": days,
        "max_chips": max_chips,
    }
    options = [(key, str(value)) for key, value in given.items() if value is not None]
    arguments = Request(scenario).with_keys(keys).arguments(is_figure=False)
    return typed(Plans, json.loads(checked(_core.plan, *arguments, options)))


def catalog() -> list[CatalogChip]:
    """The built-in chips, each number with its source."""
    return [typed(CatalogChip, each) for each in json.loads(_core.catalog())]


def _bytes_of(file: Contents) -> bytes:
    # No file that can be read is one line with no brace in it, so that is a path.
    if isinstance(file, os.PathLike) or (isinstance(file, str) and file and not set(file) & set("\n\r{")):
        contents = read_file(Path(file))
        if isinstance(contents, str):
            raise refusal("file", f"{os.fspath(file)}: {contents}")
        return contents
    if not isinstance(file, str | bytes | bytearray | memoryview):
        raise refusal("file", "A file is given as its path, its text or its bytes.")
    return file.encode() if isinstance(file, str) else bytes(file)


def read_model(config: Contents | Mapping[str, Any]) -> ModelConfig:
    """A Hugging Face config.json, as a path, text, bytes or a dict."""
    contents = json.dumps(dict(config)).encode() if isinstance(config, Mapping) else _bytes_of(config)
    return typed(ModelConfig, json.loads(checked(_core.read_model, contents)))


def read_profile(
    file: Contents,
    *,
    decimal: Literal["point", "comma"] | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Profile:
    """A trace, a profiler's export or a spreadsheet. The keywords answer what a sheet leaves open."""
    readings = [(str(column), reading) for column, reading in (columns or {}).items()]
    return typed(Profile, json.loads(checked(_core.read_profile, _bytes_of(file), decimal, readings, sheet)))
