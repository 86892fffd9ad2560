"""Turns a build's entities into the entries of a card file."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gamedata import Entity, GameData, PatchError, Tag, Type

Value = str | int | bool | list[int] | list[str]
Entry = dict[str, Value]
Facts = dict[str, list[Entry]]
"""The entries under each of `card`, `passive`, `script` and `attachment`."""

# Each tribe's value of `Tag.TRIBE`, and the tag that marks it as a second tribe.
TRIBES = {
    "undead": (11, 2534),
    "murloc": (14, 2536),
    "demon": (15, 2537),
    "mech": (17, 2539),
    "elemental": (18, 2540),
    "beast": (20, 2542),
    "pirate": (23, 2522),
    "dragon": (24, 2523),
    "quilboar": (43, 2546),
    "naga": (92, 2553),
    "aberration": (126, 4756),
}
ALL_TRIBES = 26
ENGINE_KEYWORDS = {
    "taunt": 190,
    "divine shield": 194,
    "poisonous": 363,
    "venomous": 2853,
    "windfury": 189,
    "reborn": 1085,
    "stealth": 191,
    "magnetic": 849,
    "cannot attack": 227,
}
# The set declares these, for its filters to read.
SET_KEYWORDS = {
    "battlecry": 218,
    "deathrattle": 217,
    "rally": 4204,
    "volumizer": 4243,
    "protoss": 3469,
    "deity": 4744,
}
GREATER_TRINKET = 12


@dataclass(frozen=True)
class Selection:
    """What a set needs to know and the data does not flag. It is kept in selection.toml."""

    rotated_out: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    trinkets: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Selection":
        try:
            keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            return cls(**{key.replace("-", "_"): value for key, value in keys.items()})
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise PatchError(f"{path}: {error}") from error

    def absent_from(self, data: GameData) -> list[str]:
        """The listed ids that the build lacks."""
        listed = [*self.tokens, *self.secrets, *self.spells, *self.trinkets, *self.names]
        return sorted({card_id for card_id in listed if card_id not in data.by_id})


def collect(data: GameData, selection: Selection) -> Facts:
    """The live entities of a build, in the order of their ids."""
    everything = sorted(data.by_id.values(), key=lambda entity: entity.id)

    def of_type(type_: Type, is_live: Callable[[Entity], object]) -> list[Entity]:
        found = (e for e in everything if e.is_battlegrounds and e.tag(Tag.TYPE) == type_)
        return [entity for entity in found if is_live(entity)]

    def listed(ids: list[str]) -> list[Entity]:
        return [entity for entity in everything if entity.id in ids]

    def is_live_minion(entity: Entity) -> bool:
        flagged = is_pool_minion(entity) or entity.tag(Tag.BUDDY) or entity.tag(Tag.TIMEWARPED)
        return bool(flagged) and not entity.tag(Tag.PLAIN_FORM)

    # The first to come keeps a shared name, so the pool goes before tokens.
    minions = [*of_type(Type.MINION, is_live_minion), *listed(selection.tokens)]
    minions = sorted({e.id: e for e in minions}.values(), key=lambda e: not is_pool_minion(e))
    trinkets = of_type(Type.TRINKET, lambda e: e.tag(Tag.POOL_TRINKET) == 1)
    passives = {
        "hero power": of_type(Type.HERO_POWER, lambda _: True),
        "trinket": [*trinkets, *listed(selection.trinkets)],
        "secret": listed(selection.secrets),
        "quest reward": of_type(Type.QUEST_REWARD, lambda _: True),
    }
    spells = of_type(Type.TAVERN_SPELL, lambda e: e.tag(Tag.POOL_SPELL) == 1)
    gifts = of_type(Type.SPELL, lambda e: e.tag(Tag.DARK_GIFT))

    # A board names cards and attachments on one line, so they share their names.
    card_names, passive_names, script_names = (Names(selection) for _ in range(3))
    return {
        "card": [card_names.entry(e) | card_facts(e, data, selection) for e in minions],
        "passive": [
            passive_names.entry(entity) | stated({"kind": kind, "numbers": entity.numbers})
            for kind, entities in passives.items()
            for entity in entities
        ],
        "script": [
            script_names.entry(entity) | stated({"numbers": entity.numbers}) | {"do": no_steps()}
            for entity in [*spells, *listed(selection.spells)]
        ],
        "attachment": [card_names.entry(gift) | {"abilities": no_steps()} for gift in gifts],
    }


def no_steps() -> list[str]:
    return []


def is_pool_minion(entity: Entity) -> bool:
    """A flag of 2 means that it has left the pool."""
    return entity.tag(Tag.POOL_MINION) == 1


def stated(entry: Entry) -> Entry:
    """Without the keys whose value is the card language's default."""
    return {key: value for key, value in entry.items() if value}


class Names:
    """Hands out names that differ even when case and punctuation are ignored."""

    def __init__(self, selection: Selection) -> None:
        self.renamed = selection.names
        self.taken: set[str] = set()

    def entry(self, entity: Entity) -> Entry:
        for name in self.candidates(entity):
            folded = re.sub(r"[\W_]", "", name.lower())
            if folded not in self.taken:
                self.taken.add(folded)
                return {"name": name, "id": entity.id}
        raise PatchError(f"{entity.id} needs a name under [names] in selection.toml")

    def candidates(self, entity: Entity) -> Iterable[str]:
        name = self.renamed.get(entity.id, entity.name)
        yield name
        if entity.tag(Tag.SPELL_SCHOOL) == GREATER_TRINKET:
            yield f"Greater {name}"
        # A figure after a name could be taken for a number of the board's.
        for numeral in ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"):
            yield f"{name} {numeral}"


def card_facts(card: Entity, data: GameData, selection: Selection) -> Entry:
    own_tribes = tribes(card)
    in_pool = is_pool_minion(card) and not (
        own_tribes and set(own_tribes) <= set(selection.rotated_out)
    )
    golden = data.by_dbf_id.get(card.tag(Tag.GOLDEN_FORM))
    numbers = card.numbers
    if golden:
        numbers += [0] * (len(golden.numbers) - len(numbers))
    entry: Entry = {"attack": card.tag(Tag.ATTACK), "health": max(card.tag(Tag.HEALTH), 1)}
    entry |= stated(
        {
            "tier": card.tag(Tag.TIER),
            "cost": card.tag(Tag.COST),
            "tribe": own_tribes,
            "keywords": keywords(card),
            "pool": in_pool and ("duos" if card.tag(Tag.DUOS_ONLY) else True),
            "numbers": numbers,
        }
    )
    return entry | golden_facts(card, golden, numbers) if golden else entry


def golden_facts(card: Entity, golden: Entity, numbers: list[int]) -> Entry:
    """Where the golden form is not twice the stats, with the same keywords and numbers."""
    entry: Entry = {}
    for key, tag in (("golden-attack", Tag.ATTACK), ("golden-health", Tag.HEALTH)):
        if golden.tag(tag) != 2 * card.tag(tag):
            entry[key] = golden.tag(tag)
    if keywords(golden) != keywords(card):
        entry["golden-keywords"] = keywords(golden)
    golden_numbers = golden.numbers + [0] * (len(numbers) - len(golden.numbers))
    if golden_numbers != numbers:
        entry["golden-numbers"] = golden_numbers
    return entry


def tribes(card: Entity) -> list[str]:
    first = card.tag(Tag.TRIBE)
    if first == ALL_TRIBES:
        return ["all"]
    if first and card.is_battlegrounds and all(first != value for value, _ in TRIBES.values()):
        raise PatchError(f"{card.id} is of tribe {first}, which facts.py does not know")
    return [name for name, (value, tag) in TRIBES.items() if first == value or card.tag(tag)]


def keywords(card: Entity) -> list[str]:
    return [name for name, tag in (ENGINE_KEYWORDS | SET_KEYWORDS).items() if card.tag(tag)]
