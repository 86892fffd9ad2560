"""The project's own files, and its command, which the package must agree with."""

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples"
MATCHUPS = {path.stem: path.read_text() for path in sorted((ROOT / "matchups").glob("*.txt"))}
LATE = MATCHUPS["beasts-demons"]


def tracker_inputs(name: str) -> list[str]:
    return (ROOT / "crates/tavern-live/tests/vectors" / name).read_text().splitlines()


def tavern(*arguments: str | Path, text: str = "") -> list[dict[str, Any]]:
    """What the `tavern` on PATH prints with `--json`, a document a line."""
    command = ["tavern", *arguments, "--json"]
    printed = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in printed.stdout.splitlines()]
