"""Times a batch of 10,000 matchups of 100 battles in Python and in Rust, turn and turn about.

The matchups are those of the files, with both boards shuffled. Both sides have read them before
the clock starts, except in the row that says otherwise.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil

import tavern_engine as te

ROOT = Path(__file__).parents[3]
MATCHUPS, BATTLES = 10_000, 100

Run = tuple[Callable[[], int], Callable[[], float]]
"""What fights the batch and counts the wins, and the CPU clock of its process."""


def shuffled_matchups(files: list[Path]) -> list[te.Matchup]:
    luck = random.Random(0)

    def shuffled(board: te.Board) -> te.BoardLike:
        return board.to_dict() | {"minions": luck.sample(board.minions, len(board.minions))}

    models = [te.Matchup.parse(path.read_text()) for path in files]
    return [
        te.Matchup(shuffled(model.first), shuffled(model.second))
        for model in islice(cycle(models), MATCHUPS)
    ]


def compare(runs: dict[str, Run], rounds: int) -> None:
    """Prints each run's median times, and the median of its ratios to the first run's."""
    wins = {name: fight() for name, (fight, _) in runs.items()}
    if len(set(wins.values())) != 1:
        raise SystemExit(f"expected the same number of wins from each, found {wins}")
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, (fight, cpu_clock) in runs.items():
            wall, cpu = time.perf_counter(), cpu_clock()
            fight()
            times[name].append((time.perf_counter() - wall, cpu_clock() - cpu))

    print(f"{'':20}{'wall':>8}{'ratio':>8}{'CPU':>8}{'ratio':>8}")
    first = next(iter(times.values()))
    for name, own in times.items():
        row = f"{name:20}"
        for clock in 0, 1:
            ratio = median(a[clock] / b[clock] for a, b in zip(own, first, strict=True))
            row += f"{median(taken[clock] for taken in own):7.3f}s{ratio:8.2f}"
        print(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, all of matchups/")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    matchups = shuffled_matchups(arguments.files or sorted(ROOT.glob("matchups/*.txt")))
    texts = [str(matchup) for matchup in matchups]

    def in_python(given: list[te.Matchup] | list[str]) -> int:
        odds = te.batch(given, battles=BATTLES, threads=arguments.threads)
        return round(float(odds.win.sum()) * BATTLES)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "matchups.txt")
        file.write_text("\n====\n".join(texts))
        command = ["cargo", "run", "--release", "--package=tavern-python", "--example=batch"]
        command += [str(file), str(BATTLES), str(arguments.threads)]
        pipe = subprocess.PIPE
        # On Unix, `cargo run` becomes the program, so this is the process to time.
        with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, bufsize=0) as rust:

            def in_rust() -> int:
                assert rust.stdin
                assert rust.stdout
                rust.stdin.write(b"\n")
                return int(rust.stdout.readline())

            runs: dict[str, Run] = {
                "Rust": (in_rust, lambda: sum(psutil.Process(rust.pid).cpu_times()[:2])),
                "Python": (lambda: in_python(matchups), time.process_time),
                "Python, from text": (lambda: in_python(texts), time.process_time),
            }
            compare(runs, arguments.rounds)


if __name__ == "__main__":
    main()
