"""Batches and balance runs, in this process or in parts on an executor.

A part's result depends only on its input and the seed. So it does not matter where the parts run,
or how often one is tried.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial, reduce
from itertools import pairwise
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from ._native import Balance, CardSet, odds_rows, play_deals, read_batch, read_sweeps
from ._types import MatchupLike, Options

_PARTS = 64
_MAX_PARTS = 100_000

# `Row` in batch.rs.
_ROW = np.dtype(
    [(name, "f8") for name in ("win", "tie", "loss", "unfinished")]
    + [(name, "2f8") for name in ("win_interval", "tie_interval", "loss_interval")]
    + [(name, "f8") for name in ("mean_damage", "lethal_dealt", "lethal_taken", "battles")]
)


@dataclass(frozen=True, eq=False)
class Batch:
    """The figures of `Odds` for many matchups. Each array has a row a matchup, in their order."""

    win: NDArray[np.float64]
    tie: NDArray[np.float64]
    loss: NDArray[np.float64]
    unfinished: NDArray[np.float64]
    win_interval: NDArray[np.float64]
    """Two columns: the low end and the high end."""
    tie_interval: NDArray[np.float64]
    loss_interval: NDArray[np.float64]
    mean_damage: NDArray[np.float64]
    lethal_dealt: NDArray[np.float64]
    """NaN where the hero's health is not given."""
    lethal_taken: NDArray[np.float64]
    battles: NDArray[np.int64]
    """0 where the matchup was solved."""

    def __len__(self) -> int:
        return len(self.win)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Batch) and all(
            np.array_equal(column, getattr(other, name), equal_nan=True)
            for name, column in vars(self).items()
        )


def batch(
    matchups: Iterable[MatchupLike],
    *,
    cards: CardSet | str | None = None,
    lenient: bool = False,
    executor: Executor | None = None,
    parts: int = _PARTS,
    **options: Unpack[Options],
) -> Batch:
    """The odds of each matchup, exactly as `odds` gives them with the same arguments.

    Every matchup is read before any is fought. With an `executor` they are fought in up to `parts`
    tasks, each on one thread unless `threads` says otherwise.
    """
    ready = read_batch(matchups, cards, lenient)
    if executor is None:
        figures = odds_rows(ready, **options)
    else:
        options["threads"] = _task_threads(options.get("threads"))
        odds_rows([], **options)  # Bad options are refused here, and not by every worker.
        slices = [ready[start:end] for start, end in _split(len(ready), parts)]
        figures = b"".join(executor.map(partial(odds_rows, **options), slices))
    rows = np.frombuffer(figures, _ROW)
    columns = {name: rows[name].copy() for name in _ROW.names or () if name != "battles"}
    return Batch(**columns, battles=rows["battles"].astype(np.int64))


def balance(
    cards: CardSet | str = "battlegrounds",
    *,
    deals: int | None = None,
    precision: float | None = None,
    size: int = 5,
    sweeps: Iterable[tuple[str, str] | tuple[str, str, Iterable[int]]] = (),
    earlier: CardSet | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    parts: int = _PARTS,
) -> Balance:
    """What each card of a set's pool is worth, on random boards of `size` minions.

    It plays `deals` deals, each of which gives every card one battle, or else until each effect is
    known to `precision`, by default 0.01. A sweep such as `("Ogre", "health", range(1, 9))` also
    rates other values of a stat. With `earlier`, each card's change since that set is given.

    With an `executor`, which needs `deals`, they are played in up to `parts` tasks, each on one
    thread unless `threads` says otherwise.
    """
    if deals is not None and precision is not None:
        raise ValueError("expected deals or a precision, found both")
    if deals is not None and deals < 1:
        raise ValueError(f"expected at least 1 deal, found {deals}")
    play = partial(
        play_deals,
        cards=cards,
        size=size,
        earlier=earlier,
        sweeps=read_sweeps(sweeps),
        precision=precision,
        seed=seed,
    )
    if executor is None:
        return play(None if deals is None else (0, deals), threads=threads)
    if deals is None:
        raise ValueError("expected a number of deals to share among an executor's workers")
    play = partial(play, threads=_task_threads(threads))
    play((deals - 1, deals))  # A bad study is refused here, and not by every worker.
    return reduce(Balance._merged, executor.map(play, _split(deals, parts)))


def _task_threads(threads: int | None) -> int:
    """An executor runs a task on each core already."""
    return 1 if threads is None else threads


def _split(count: int, parts: int) -> list[tuple[int, int]]:
    """The ends of up to `parts` ranges, none empty and much alike, that cover `range(count)`."""
    if not 1 <= parts <= _MAX_PARTS:
        raise ValueError(f"expected 1 to {_MAX_PARTS} parts, found {parts}")
    return list(pairwise(sorted({count * part // parts for part in range(parts + 1)})))
