"""Reads the game's CardDefs.xml, alone or inside a wheel of the PyPI package hearthstone-data."""

import hashlib
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import IO
from xml.etree import ElementTree


class PatchError(Exception):
    """A fault in the tool's input, worded for its user."""


class Tag(IntEnum):
    """The game's tags, by number: their names differ between builds."""

    TRIGGER_VISUAL = 32
    HEALTH = 45
    ATTACK = 47
    COST = 48
    CARD_SET = 183
    TEXT = 184
    NAME = 185
    TRIBE = 200
    TYPE = 202
    DEATHRATTLE = 217
    GOLDEN_FORM = 1429
    TIER = 1440
    POOL_MINION = 1456
    PLAIN_FORM = 1471
    SPELL_SCHOOL = 1635
    BUDDY = 2154
    MAGNET_ENCHANTMENT = 2787
    POOL_SPELL = 3081
    DUOS_ONLY = 3166
    POOL_TRINKET = 3407
    TIMEWARPED = 4503
    DARK_GIFT = 4855


class Type(IntEnum):
    """The values of `Tag.TYPE` that can appear in a battle."""

    MINION = 4
    SPELL = 5
    ENCHANTMENT = 6
    HERO_POWER = 10
    QUEST_REWARD = 40
    TAVERN_SPELL = 42
    ANOMALY = 43
    TRINKET = 44


BATTLEGROUNDS = 1453
SCRIPT_NUMBERS = (2, 3, 2889, 2919, 2920, 2921)


@dataclass(frozen=True)
class Entity:
    """A card, enchantment, hero power or the like."""

    id: str
    dbf_id: int
    name: str
    text: str
    tags: Mapping[int, int]

    def tag(self, tag: int) -> int:
        """The tag's value. The data leaves out zeros."""
        return self.tags.get(tag, 0)

    @property
    def is_battlegrounds(self) -> bool:
        return self.tag(Tag.CARD_SET) == BATTLEGROUNDS

    @property
    def text_hash(self) -> str:
        """Stands for the text, which stays out of the repository."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:6]

    @property
    def numbers(self) -> list[int]:
        """The script numbers, up to the last that is printed or that the text shows."""
        values = [self.tag(tag) for tag in SCRIPT_NUMBERS]
        printed = [place for place, value in enumerate(values) if value]
        shown = [int(place) for place in re.findall(r"\{([0-5])\}", self.text)]
        # An @ shows the first number, except between two wordings of the text.
        if re.search(r"[ +(/]@", self.text):
            shown.append(0)
        return values[: max([-1, *printed, *shown]) + 1]


@dataclass(frozen=True)
class GameData:
    """One build of the game."""

    build: int
    by_id: Mapping[str, Entity]
    by_dbf_id: Mapping[int, Entity]


def read(path: Path) -> GameData:
    """Reads a wheel, or a CardDefs.xml."""
    try:
        if path.suffix != ".whl":
            with path.open("rb") as xml:
                return parse(xml)
        with zipfile.ZipFile(path) as wheel, wheel.open("hearthstone_data/CardDefs.xml") as xml:
            return parse(xml)
    except (KeyError, ValueError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        message = f"{path}: expected CardDefs.xml or a wheel of hearthstone-data ({error})"
        raise PatchError(message) from error


def parse(xml: IO[bytes]) -> GameData:
    entities = []
    build = None
    for _, element in ElementTree.iterparse(xml):
        if element.tag == "Entity":
            entities.append(parse_entity(element))
            element.clear()
        elif element.tag == "CardDefs":
            build = int(element.attrib["build"])
    if build is None:
        raise ValueError("it has no CardDefs element")
    return GameData(build, {e.id: e for e in entities}, {e.dbf_id: e for e in entities})


def parse_entity(element: ElementTree.Element) -> Entity:
    tags: dict[int, int] = {}
    words: dict[int, str] = {}
    # A ReferencedTag is a keyword that the text only mentions.
    for child in element.iterfind("Tag"):
        number = int(child.attrib["enumID"])
        if "value" in child.attrib:
            tags[number] = int(child.attrib["value"])
        elif number in (Tag.NAME, Tag.TEXT):
            words[number] = without_layout(child.findtext("enUS", ""))
    card_id = element.attrib["CardID"]
    name = words.get(Tag.NAME) or card_id
    return Entity(card_id, int(element.attrib["ID"]), name, words.get(Tag.TEXT, ""), tags)


def without_layout(text: str) -> str:
    """Drops markup and line breaks, so that laying a text out again is no change."""
    return " ".join(re.sub(r"<[^>]*>|\[x\]", "", text).replace("_", " ").split())
