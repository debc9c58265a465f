"""Cases as Python values."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any

import numpy as np
import tomli_w

from wakeline import _native

FilePath = str | os.PathLike[str]
Case = FilePath | Mapping[str, Any]


def example(name: str) -> dict[str, Any]:
    """The built-in case that `wakeline new NAME` writes, as a dict to change and run."""
    return tomllib.loads(_native.example(name))


def refusal(cause: str, remedy: str) -> _native.InputError:
    """An error worded like those of the engine."""
    return _native.InputError(f"error: {cause}\n  help: {remedy}")


def toml_document(table: Mapping[str, Any]) -> str:
    return tomli_w.dumps(_plain(table, ""))


def assignment(key: str, value: object) -> str:
    """As `--set` takes it."""
    return f"{key}={inline(key, value)}"


def inline(key: str, value: object) -> str:
    """As TOML on one line. The `key` is for messages."""
    return _inline(_plain(value, key))


def _inline(value: object) -> str:
    if isinstance(value, list):
        return "[" + ",".join(map(_inline, value)) + "]"
    if not isinstance(value, dict):
        return tomli_w.dumps({"_": value}).removeprefix("_ = ").strip()
    return "{" + ", ".join(f"{_inline(key)} = {_inline(item)}" for key, item in value.items()) + "}"


def _plain(value: object, key: str, depth: int = 0) -> Any:
    """In the types that TOML has. The dotted `key` is for messages."""
    if depth > 16:
        raise refusal(f"{key} is nested more than 16 deep", "see that it does not hold itself")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, list | tuple):
        return [_plain(item, key, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {
            str(name): _plain(item, f"{key}.{name}".lstrip("."), depth + 1)
            for name, item in value.items()
        }
    raise refusal(
        f"{key} is {value!r}, which a case cannot hold",
        "give a number, text, a list or a dict, or leave the key out",
    )
