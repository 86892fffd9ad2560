"""The table of every id that an input can hold, with or without an entry in the card file."""

import re
from typing import NamedTuple

from gamedata import Entity, GameData, Tag, Type

KINDS: dict[int, str] = {
    Type.MINION: "minion",
    Type.SPELL: "spell",
    Type.TAVERN_SPELL: "spell",
    Type.HERO_POWER: "hero-power",
    Type.QUEST_REWARD: "quest-reward",
    Type.ANOMALY: "anomaly",
    Type.TRINKET: "trinket",
}

# What the text of an enchantment has if it gives more than stats and keywords.
ABILITY = re.compile(
    r"(deathrattle|start of combat|rally|avenge \(.*\)|overkill|frenzy):"
    r"|deathrattles from|immune|dies after|can't attack|(when|whenever|after) this",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """A line of entities.tsv."""

    id: str
    dbf_id: str
    kind: str
    link: str = ""
    """The plain card of a golden form or a skin; an enchantment's magnetic card or gift."""
    text_hash: str = ""
    name: str = ""


def collect(data: GameData) -> list[Row]:
    """All of Battlegrounds, and the other modes' enchantments, which it borrows. Sorted by id."""
    ours = [entity for entity in data.by_id.values() if entity.is_battlegrounds]
    plain_forms = {entity.tag(Tag.GOLDEN_FORM): entity.id for entity in ours}
    sources: dict[int, str] = {}
    for card in ours:
        # Several cards may name one enchantment. It goes to the one whose id it extends.
        magnet = data.by_dbf_id.get(card.tag(Tag.MAGNET_ENCHANTMENT))
        if magnet and (magnet.dbf_id not in sources or magnet.id.startswith(f"{card.id}e")):
            sources[magnet.dbf_id] = card.id
    for gift in ours:
        if gift.tag(Tag.DARK_GIFT) and (marker := gift_marker(gift, data)):
            sources[marker.dbf_id] = gift.id

    rows = []
    for entity in data.by_id.values():
        start = (entity.id, str(entity.dbf_id))
        if entity.tag(Tag.TYPE) == Type.ENCHANTMENT:
            link = sources.get(entity.dbf_id, "")
            if link or has_ability(entity):
                rows.append(Row(*start, "enchantment", link, entity.text_hash, entity.name))
            else:
                rows.append(Row(*start, "buff"))
        elif entity.is_battlegrounds and (kind := KINDS.get(entity.tag(Tag.TYPE))):
            plain = data.by_dbf_id.get(entity.tag(Tag.PLAIN_FORM))
            link = plain.id if plain else plain_forms.get(entity.dbf_id, "")
            if link and link != entity.id and kind == "minion":
                rows.append(Row(*start, "golden", without_skin(link), entity.text_hash))
            elif without_skin(entity.id) != entity.id:
                rows.append(Row(*start, "skin", without_skin(entity.id)))
            else:
                rows.append(Row(*start, kind, "", entity.text_hash, entity.name))
    return sorted(rows)


def without_skin(card_id: str) -> str:
    return card_id.partition("_SKIN_")[0]


def has_ability(enchantment: Entity) -> bool:
    return bool(enchantment.tag(Tag.DEATHRATTLE) or ABILITY.search(enchantment.text))


def gift_marker(gift: Entity, data: GameData) -> Entity | None:
    """The enchantment that shows that a minion has the gift, and not only stats from it."""
    for suffix in ("e", "e2"):
        found = data.by_id.get(gift.id + suffix)
        if found and not re.match(r"\+\{0\}/\+\{1\}|\w+ set to", found.text):
            return found
    return None
