"""The tool on two made-up builds."""

import contextlib
import io
import tempfile
import tomllib
import unittest
import zipfile
from pathlib import Path

import patch
from gamedata import Tag, Type


def entity(card_id: str, dbf_id: int, name: str, text: str, tags: dict[int, int]) -> str:
    values = {Tag.CARD_SET: 1453, Tag.TYPE: Type.MINION} | tags
    return (
        f'<Entity CardID="{card_id}" ID="{dbf_id}">'
        f'<Tag enumID="185"><deDE>Anders</deDE><enUS>{name}</enUS></Tag>'
        f'<Tag enumID="184"><enUS>{text}</enUS></Tag><ReferencedTag enumID="194" value="1"/>'
        + "".join(f'<Tag enumID="{int(k)}" value="{int(v)}"/>' for k, v in values.items())
        + "</Entity>"
    )


def minion(attack: int, health: int, tags: dict[int, int]) -> dict[int, int]:
    return {Tag.ATTACK: attack, Tag.HEALTH: health, Tag.TIER: 2} | tags


POOL: dict[int, int] = {Tag.POOL_MINION: 1}
TRINKET: dict[int, int] = {Tag.TYPE: Type.TRINKET, Tag.POOL_TRINKET: 1}
ENCHANTMENT: dict[int, int] = {Tag.TYPE: Type.ENCHANTMENT}
NEWT = POOL | {Tag.TRIBE: 20, 2536: 1, 190: 1, 2: 3, Tag.GOLDEN_FORM: 2}
OLD = {
    "newt": entity("T_1", 1, "Newt", "Secret words {0}/{1}.", minion(0, 2, NEWT)),
    "golden": entity("T_1_G", 2, "Newt", "Secret words.", minion(1, 4, {190: 1, 2: 6})),
    "eel": entity("T_2", 3, "Eel", "", minion(1, 1, POOL | {Tag.TRIBE: 92})),
    "left": entity("T_3", 4, "Gone", "", minion(1, 1, {Tag.POOL_MINION: 2})),
    "token": entity("T_0t", 5, "Newt!", "", minion(1, 1, {})),
    "lesser": entity("T_4", 6, "Ring", "One", TRINKET),
    "greater": entity("T_4t", 7, "Ring", "Two", TRINKET | {Tag.SPELL_SCHOOL: 12}),
    "gift": entity("T_5", 8, "Gift", "", {Tag.TYPE: Type.SPELL, Tag.DARK_GIFT: 1}),
    "its stats": entity("T_5e", 9, "Gift", "+{0}/+{1}.", ENCHANTMENT),
    "its marker": entity("T_5e2", 10, "Gift", "Something.", ENCHANTMENT),
    "ability": entity("T_6e", 11, "Egg", "&lt;b&gt;Deathrattle:&lt;/b&gt; Hatch.", ENCHANTMENT),
    "skin": entity("T_0t_SKIN_A", 12, "Newt", "", minion(1, 1, {})),
}
NEW = OLD | {
    "newt": entity("T_1", 1, "Newt", "[x]Secret\n words {0}/{1}.", minion(0, 2, NEWT | {2: 4})),
    "golden": entity("T_1_G", 2, "Newt", "Other words.", minion(1, 4, {190: 1, 2: 6})),
    "left": entity("T_3", 4, "Gone", "", minion(1, 1, POOL | {Tag.DUOS_ONLY: 1})),
    "lesser": entity("T_4", 6, "Ring", "Three", TRINKET),
    "ability": "",
}


class PatchTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "selection.toml").write_text('rotated-out = ["naga"]\ntokens = ["T_0t"]')
        self.assertEqual(self.run_tool("write", self.wheel(1, OLD)), (0, ""))

    def wheel(self, build: int, entities: dict[str, str]) -> Path:
        path = self.folder / f"{build}.whl"
        xml = f'<CardDefs build="{build}">{"".join(entities.values())}</CardDefs>'
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr("hearthstone_data/CardDefs.xml", xml)
        return path

    def run_tool(self, command: str, data: Path) -> tuple[int, str]:
        output = io.StringIO()
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            status = patch.main([command, str(self.folder), str(data)])
        return status, output.getvalue()

    def test_facts_are_the_live_entities_without_their_text(self) -> None:
        text = (self.folder / "facts.toml").read_text()
        file = tomllib.loads(text)
        newt = {"name": "Newt", "id": "T_1", "attack": 0, "health": 2, "tier": 2, "pool": True}
        newt |= {"tribe": ["murloc", "beast"], "keywords": ["taunt"], "numbers": [3, 0]}
        newt |= {"golden-attack": 1, "golden-numbers": [6, 0]}
        eel = {"name": "Eel", "id": "T_2", "attack": 1, "health": 1, "tier": 2, "tribe": ["naga"]}
        token = {"name": "Newt! II", "id": "T_0t", "attack": 1, "health": 1, "tier": 2}
        self.assertEqual(file["card"], [newt, eel, token])
        self.assertEqual([entry["name"] for entry in file["passive"]], ["Ring", "Greater Ring"])
        self.assertEqual(file["attachment"], [{"name": "Gift", "id": "T_5", "abilities": []}])
        self.assertNotIn("Secret", text + (self.folder / "entities.tsv").read_text())

    def test_the_table_is_sorted_and_links_each_form_to_its_card(self) -> None:
        rows = [line.split("\t") for line in (self.folder / "entities.tsv").read_text().split("\n")]
        found = {row[0]: row[2:4] for row in rows[1:-1]}
        self.assertEqual(list(found), sorted(found))
        self.assertEqual(found["T_1_G"], ["golden", "T_1"])
        self.assertEqual(found["T_0t_SKIN_A"], ["skin", "T_0t"])
        self.assertEqual(found["T_3"], ["minion", ""])
        self.assertEqual(found["T_5e"], ["buff"])
        self.assertEqual(found["T_5e2"], ["enchantment", "T_5"])
        self.assertEqual(found["T_6e"], ["enchantment", ""])

    def test_a_newer_build_lists_what_needs_a_look(self) -> None:
        self.assertEqual(self.run_tool("diff", self.wheel(1, OLD)), (0, ""))
        lines = [
            "added\tT_3\tGone\tcard\n",
            "removed\tT_6e\tEgg\tenchantment\n",
            "changed\tT_1\tNewt\tnumbers [3,0] -> [4,0]; golden text\n",
            "changed\tT_4\tRing\ttext\n",
        ]
        self.assertEqual(self.run_tool("diff", self.wheel(2, NEW)), (0, "".join(lines)))

    def test_a_set_is_never_written_over_with_another_build(self) -> None:
        before = (self.folder / "facts.toml").read_text()
        status, output = self.run_tool("write", self.wheel(2, NEW))
        self.assertEqual(status, 1)
        self.assertIn("holds build 1; write build 2 to a new folder", output)
        self.assertEqual((self.folder / "facts.toml").read_text(), before)

    def test_a_listed_id_that_the_build_lacks_is_named(self) -> None:
        _, output = self.run_tool("diff", self.wheel(2, OLD | {"token": ""}))
        self.assertIn("warning: build 2 has no T_0t", output)

    def test_other_files_are_refused(self) -> None:
        for name in ("selection.toml", "missing.whl"):
            status, output = self.run_tool("diff", self.folder / name)
            self.assertEqual(status, 1)
            self.assertIn(name, output)
