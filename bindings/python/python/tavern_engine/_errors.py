"""The package's exceptions and its warning. They pickle, so they come back from a cluster whole."""

import warnings
from collections.abc import Sequence
from inspect import currentframe
from typing import Any


class _Placed(Exception):
    """A message about a place in an input. Whatever is not known of the place is `None`."""

    def __init__(
        self,
        message: str,
        *,
        line: int | None = None,
        column: int | None = None,
        key: str | None = None,
        file: str | None = None,
        index: int | None = None,
        hint: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        """What was expected and what was found. It begins with any `key`."""
        self.line = line
        """The line of a text, from 1."""
        self.column = column
        """The column in characters, from 1."""
        self.key = key
        """The way to the value in a dict or in JSON, such as `first.minions[2].card`."""
        self.file = file
        """The card file."""
        self.index = index
        """The item of a batch or a field, from 0."""
        self.hint = hint
        """How to mend it."""

    def __str__(self) -> str:
        parts = [("item ", self.index), ("", self.file)]
        parts += [("line ", self.line), ("column ", self.column)]
        place = ", ".join(f"{noun}{value}" for noun, value in parts if value is not None)
        text = f"{place}: {self.message}" if place else self.message
        return f"{text} ({self.hint})" if self.hint else text


class InputError(_Placed, ValueError):
    """Boards, cards or a study that cannot be read or played."""


class UnsupportedError(InputError):
    """A matchup with cards that the live set does not know, or does not model."""

    def __init__(self, message: str, *, ids: Sequence[str] = (), **place: Any) -> None:  # noqa: ANN401
        super().__init__(message, **place)
        self.ids = list(ids)
        """All of those cards."""


class InputWarning(_Placed, UserWarning):
    """Something in an input that was dropped, skipped or read as something else."""


class NoSuchBattleError(LookupError):
    """No battle with the wanted verdict was found."""

    def __init__(self, message: str, proven: bool = False) -> None:
        super().__init__(message)
        self.proven = proven
        """Whether every battle was followed to its end, so that there is none."""


def warn(warning: InputWarning) -> None:
    """Gives a warning at the nearest caller outside this package."""
    level, frame = 1, currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
