#!/usr/bin/env python3
"""Writes a live set's facts from the game's data, and lists what a newer build changes."""

import argparse
import sys
from pathlib import Path

import changes
import gamedata
from facts import Selection
from folder import SELECTION, Snapshot


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "command",
        choices=["write", "diff"],
        help="write the folder's facts.toml and entities.tsv, or compare them with the data",
    )
    parser.add_argument("folder", type=Path, help="a set's folder, with its selection.toml")
    parser.add_argument("data", type=Path, help="a wheel of hearthstone-data, or CardDefs.xml")
    args = parser.parse_args(arguments)
    try:
        selection = Selection.read(args.folder / SELECTION)
        data = gamedata.read(args.data)
        for card_id in selection.absent_from(data):
            print(f"warning: build {data.build} has no {card_id}", file=sys.stderr)
        snapshot = Snapshot.of(data, selection)
        if args.command == "write":
            snapshot.write(args.folder)
        else:
            for line in changes.between(Snapshot.read(args.folder), snapshot):
                print(line)
    except (gamedata.PatchError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
