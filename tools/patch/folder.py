"""The two generated files of a set's folder."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path

import facts
import index
from facts import Facts, Selection
from gamedata import GameData, PatchError

FACTS = "facts.toml"
INDEX = "entities.tsv"
SELECTION = "selection.toml"
INDEX_HEADING = "# Version 1, written by tools/patch from build "


@dataclass(frozen=True)
class Snapshot:
    """All that a set keeps of a build."""

    build: int
    facts: Facts
    rows: list[index.Row]

    @classmethod
    def of(cls, data: GameData, selection: Selection) -> "Snapshot":
        return cls(data.build, facts.collect(data, selection), index.collect(data))

    @classmethod
    def read(cls, folder: Path) -> "Snapshot":
        heading, *lines = (folder / INDEX).read_text(encoding="utf-8").splitlines() or [""]
        try:
            build = int(heading.removeprefix(INDEX_HEADING))
            rows = [index.Row(*line.split("\t")) for line in lines]
            file = tomllib.loads((folder / FACTS).read_text(encoding="utf-8"))
            entries = {key: file[key] for key in ("card", "passive", "script", "attachment")}
        except (KeyError, TypeError, ValueError) as error:
            raise PatchError(f"{folder}: expected files that this tool wrote ({error})") from error
        return cls(build, entries, rows)

    def write(self, folder: Path) -> None:
        """Writes both files, unless the folder holds another build: a set's name is a promise."""
        if (folder / INDEX).exists() and (held := Snapshot.read(folder).build) != self.build:
            message = f"{folder} holds build {held}; write build {self.build} to a new folder"
            raise PatchError(message)
        table = [f"{INDEX_HEADING}{self.build}", *("\t".join(r).rstrip("\t") for r in self.rows)]
        for name, lines in ((FACTS, self.card_file()), (INDEX, table)):
            (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")

    def card_file(self) -> list[str]:
        lines = [
            f"# Written by tools/patch from build {self.build}. Do not edit.",
            "version = 1",
            f"tribes = {toml(list(facts.TRIBES))}",
            f"keywords = {toml(list(facts.SET_KEYWORDS))}",
        ]
        for key, entries in self.facts.items():
            pairs = (",".join(f"{k}={toml(v)}" for k, v in entry.items()) for entry in entries)
            lines += [f"{key} = [", *(f"{{{entry}}}," for entry in pairs), "]"]
        return lines


def toml(value: facts.Value) -> str:
    """Strings, integers, booleans and lists of them are the same in TOML as in JSON."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
