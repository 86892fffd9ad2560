"""Dicts and files, as the text that the engine reads."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ._errors import InputError

_MAX_FILE_BYTES = 64 << 20


def dump(data: Mapping[str, object]) -> str:
    """JSON, in which NumPy's numbers and arrays are plain ones."""
    try:
        return json.dumps(data, default=_plain)
    except (ValueError, RecursionError) as error:
        raise InputError(f"expected what JSON can hold: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"expected what JSON can hold, found {type(value).__name__}")


def read(path: str | os.PathLike[str]) -> tuple[str, str]:
    """A card file's text, and its name for errors."""
    name = os.fsencode(path).decode(errors="replace")
    with Path(path).open("rb") as file:
        content = file.read(_MAX_FILE_BYTES + 1)
    if len(content) > _MAX_FILE_BYTES:
        raise InputError(f"expected at most {_MAX_FILE_BYTES >> 20} MiB, found more", file=name)
    try:
        return content.decode(), name
    except UnicodeDecodeError as error:
        raise InputError(
            f"expected UTF-8, found the byte {content[error.start]:#04x}",
            file=name,
            line=content.count(b"\n", 0, error.start) + 1,
            hint="save it as UTF-8, or decode it and call loads",
        ) from None
