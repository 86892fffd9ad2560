#!/usr/bin/env python3
"""Prints a build's cards as the JSON list that Firestone's simulator loads, for tools/firestone."""

import argparse
import json
import sys
from pathlib import Path

import facts
import gamedata
from gamedata import SCRIPT_NUMBERS, Entity, GameData, Tag, Type

HERO = 3
PREMIUM = 12
SPELLCRAFT_SPELL = 2359
TYPES: dict[int, str] = {
    HERO: "Hero",
    Type.MINION: "Minion",
    Type.SPELL: "Spell",
    Type.ENCHANTMENT: "Enchantment",
    Type.HERO_POWER: "Hero_power",
    Type.QUEST_REWARD: "Battleground_quest_reward",
    Type.TAVERN_SPELL: "Battleground_spell",
    Type.ANOMALY: "Battleground_anomaly",
    Type.TRINKET: "Battleground_trinket",
}
SETS = {gamedata.BATTLEGROUNDS: "Battlegrounds", 1646: "Vanilla"}
SCHOOLS = {
    6: "SHADOW",
    9: "TAVERN",
    10: "SPELLCRAFT",
    11: "LESSER_TRINKET",
    12: "GREATER_TRINKET",
    13: "UPGRADE",
}
# Every mechanic that version 1.1.755 reads, in its spelling.
MECHANICS = {
    189: "WINDFURY",
    190: "TAUNT",
    191: "STEALTH",
    194: "DIVINE_SHIELD",
    217: "DEATHRATTLE",
    218: "BATTLECRY",
    363: "POISONOUS",
    849: "MODULAR",
    1085: "REBORN",
    2154: "BACON_BUDDY",
    2355: "WHELP",
    2853: "VENOMOUS",
    3469: "PROTOSS",
    3744: "END_OF_TURN",
    4204: "BACON_RALLY",
    4231: "BACON_BOUNTY",
    4243: "BACON_VOLUMIZER",
    4503: "BACON_TIMEWARPED",
    4744: "BACON_OLD_GOD",
}


def card_list(data: GameData) -> list[dict[str, object]]:
    entities = [entity for entity in data.by_id.values() if entity.tag(Tag.TYPE) in TYPES]
    cards = {entity.dbf_id: card(entity) for entity in entities}
    for entity in entities:
        if golden := cards.get(entity.tag(Tag.GOLDEN_FORM)):
            golden.setdefault("battlegroundsNormalDbfId", entity.dbf_id)
            golden["premium"] = True
        if enchantment := cards.get(entity.tag(Tag.MAGNET_ENCHANTMENT)):
            enchantment.setdefault("entityDbfIf", entity.dbf_id)  # Spelt as Firestone spells it.
        if (spell := cards.get(entity.tag(SPELLCRAFT_SPELL))) and entity.tag(Tag.TIER):
            spell.setdefault("techLevel", entity.tag(Tag.TIER))
    return list(cards.values())


def card(entity: Entity) -> dict[str, object]:
    fields: dict[str, object] = {
        "id": entity.id,
        "dbfId": entity.dbf_id,
        "name": entity.name,
        "type": TYPES[entity.tag(Tag.TYPE)],
        "set": SETS.get(entity.tag(Tag.CARD_SET), "Other"),
        "cost": entity.tag(Tag.COST),
        "mechanics": [name for tag, name in MECHANICS.items() if entity.tag(tag)],
        "tags": {
            f"TAG_SCRIPT_DATA_NUM_{number}": entity.tags[tag]
            for number, tag in enumerate(SCRIPT_NUMBERS, 1)
            if tag in entity.tags
        },
    }
    optional: dict[str, object] = {
        "techLevel": entity.tag(Tag.TIER),
        "spellSchool": SCHOOLS.get(entity.tag(Tag.SPELL_SCHOOL)),
        "isBaconPool": facts.is_pool_minion(entity),
        "premium": bool(entity.tag(PREMIUM) or entity.tag(Tag.PLAIN_FORM)),
        "battlegroundsPremiumDbfId": entity.tag(Tag.GOLDEN_FORM),
        "battlegroundsNormalDbfId": entity.tag(Tag.PLAIN_FORM),
        "enchantmentDbfId": entity.tag(Tag.MAGNET_ENCHANTMENT),
    }
    if entity.tag(Tag.TYPE) == Type.MINION:
        fields |= {"attack": entity.tag(Tag.ATTACK), "health": entity.tag(Tag.HEALTH)}
        optional["races"] = [tribe.upper() for tribe in facts.tribes(entity)]
    return fields | {key: value for key, value in optional.items() if value}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a wheel of hearthstone-data, or CardDefs.xml")
    try:
        json.dump(card_list(gamedata.read(parser.parse_args().data)), sys.stdout)
    except (gamedata.PatchError, OSError) as error:
        sys.exit(f"error: {error}")
