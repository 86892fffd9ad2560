"""What a newer build adds to a set, removes from it and changes."""

from collections.abc import Iterator

import index
from facts import Entry
from folder import Snapshot, toml


def between(old: Snapshot, new: Snapshot) -> Iterator[str]:
    """A line for each entity that needs a look: `added`, `removed` or `changed`, and how."""
    before, after = watched(old), watched(new)
    for verb, ours, theirs in (("added", after, before), ("removed", before, after)):
        for card_id in sorted(ours.keys() - theirs.keys()):
            yield f"{verb}\t{card_id}\t{ours[card_id]['name']}\t{ours[card_id]['kind']}"
    for card_id in sorted(before.keys() & after.keys()):
        if found := list(differences(before[card_id], after[card_id])):
            yield f"changed\t{card_id}\t{after[card_id]['name']}\t{'; '.join(found)}"


def watched(snapshot: Snapshot) -> dict[str, Entry]:
    """By id: the set's entries, anomalies, and enchantments with abilities, with their texts."""
    found: dict[str, Entry] = {}
    for key, entries in snapshot.facts.items():
        for entry in entries:
            card_id = str(entry["id"])
            found[card_id] = {"kind": key} | found.get(card_id, {}) | entry
    for row in snapshot.rows:
        if row.kind in ("anomaly", "enchantment"):
            found[row.id] = {"kind": row.kind, "name": row.name}
    for row in snapshot.rows:
        note_text(row, found)
    return found


def note_text(row: index.Row, found: dict[str, Entry]) -> None:
    if row.id in found:
        found[row.id]["text"] = row.text_hash
    elif row.kind == "golden" and row.link in found and index.without_skin(row.id) == row.id:
        found[row.link]["golden text"] = row.text_hash


def differences(old: Entry, new: Entry) -> Iterator[str]:
    for key in old | new:
        if old.get(key) == new.get(key):
            continue
        if key.endswith("text"):
            yield key
        else:
            was, now = (toml(entry[key]) if key in entry else "none" for entry in (old, new))
            yield f"{key} {was} -> {now}"
