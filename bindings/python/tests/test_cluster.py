"""A run on an executor gives the result of one process."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import tavern_engine as te
from project import EXAMPLES, LATE, MATCHUPS, tracker_inputs

Run = Callable[[Executor | None], object]


def run_batch(executor: Executor | None) -> te.Batch:
    """Classic boards, a tracker's, and a set that no worker has seen."""
    own = te.CardSet(built_in_cards=False).load(EXAMPLES / "lanternfen.toml")
    matchups: list[te.MatchupLike] = [*MATCHUPS.values(), *tracker_inputs("speed.jsonl")]
    matchups += te.Matchup.parse_all((EXAMPLES / "lanternfen.txt").read_text(), cards=own)
    return te.batch(matchups, battles=2000, seed=11, executor=executor)


def run_balance(executor: Executor | None) -> te.Balance:
    earlier = te.CardSet(built_in_cards=False).load(EXAMPLES / "lanternfen.toml")
    cards = earlier.load(EXAMPLES / "lanternfen-patch.toml")
    sweeps = ((card["name"], "health", iter([1, 9])) for card in cards.cards()[-3:] if card["pool"])
    return te.balance(cards, deals=1001, seed=11, earlier=earlier, sweeps=sweeps, executor=executor)


each_run = pytest.mark.parametrize("run", [run_batch, run_balance])


@each_run
def test_threads(run: Run) -> None:
    with ThreadPoolExecutor(3) as executor:
        assert run(executor) == run(None)


@each_run
def test_processes(run: Run) -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert run(executor) == run(None)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_after_sampling_can_sample() -> None:
    expected = te.odds(LATE)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as executor:
        assert executor.submit(te.odds, LATE).result() == expected


@pytest.fixture
def client(tmp_path: Path) -> Iterator[Client]:
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=str(tmp_path),
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


class KillOneWorker(WorkerPlugin):
    """Kills the first worker that begins a second task, and writes down its process."""

    def __init__(self, note: Path) -> None:
        self.note = note
        self.begun = 0

    def transition(self, key: object, start: str, finish: str, **kwargs: object) -> None:
        self.begun += finish == "executing"
        if self.begun == 2:
            with suppress(FileExistsError):
                with self.note.open("x") as note:
                    note.write(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)


@each_run
def test_dask_even_if_a_worker_is_killed(run: Run, client: Client, tmp_path: Path) -> None:
    alone = run(None)
    assert run(client.get_executor()) == alone

    workers = set(client.run(os.getpid).values())
    assert len(workers - {os.getpid()}) == 2
    client.register_plugin(KillOneWorker(tmp_path / "killed"))
    # Being impure, the tasks are not answered from the first run's.
    assert run(client.get_executor(pure=False)) == alone

    killed = int((tmp_path / "killed").read_text())
    assert killed in workers
    assert killed not in client.run(os.getpid, on_error="ignore").values()
