"""Card sets, boards and matchups, with odds that can be worked out on paper."""

import json
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest

import tavern_engine as te
from project import LATE, tracker_inputs

KEG = """
[[card]]
name = "Powder Keg"
attack = 1
health = 1
abilities = [{ on = "death", target = "random-enemy", damage = 6 }]
"""


def sized(size: int) -> te.Minion:
    return {"attack": size, "health": size}


def test_code_text_and_dicts_give_the_same_board() -> None:
    bot = te.Minion(card="Kaboom Bot", attack=6, health=6, keywords={"taunt": True})
    built = te.Board([bot, "Rat Pack"], level=3, health=20)
    data = {"level": 3, "health": 20, "minions": [bot, {"card": "Rat Pack"}]}
    assert built == te.Board.parse("level 3\nhealth 20\n* 6/6 Kaboom Bot, taunt\n* Rat Pack")
    assert built == te.Board.parse(data) == te.Board.parse(json.dumps(data))
    assert built != te.Board([bot, "Rat Pack"])
    assert built.minions == [bot, {"card": "Rat Pack", "attack": 2, "health": 2}]


def test_numpy_numbers_and_any_mapping_are_data() -> None:
    minion = MappingProxyType({"attack": np.int64(4), "health": np.int8(4)})
    assert te.Board.parse({"minions": [minion]}) == te.Board([sized(4)])
    assert te.odds(LATE, battles=np.int64(5)).battles == 5  # type: ignore[arg-type]


@pytest.mark.parametrize("source", [LATE, *tracker_inputs("speed.jsonl")[:3]], ids=len)
def test_a_matchup_reads_back_from_its_text_and_its_dict(source: str) -> None:
    matchup = te.Matchup.parse(source)
    assert te.Matchup.parse(matchup.to_dict()) == matchup
    assert te.Matchup.parse(str(matchup)).odds(battles=200) == matchup.odds(battles=200)
    assert te.Matchup(matchup.first, matchup.second).odds(battles=200) == matchup.odds(battles=200)
    assert te.Board.parse(str(matchup.first)).cards == matchup.cards


def test_the_input_chooses_its_set_unless_the_caller_does() -> None:
    text = "* Harmless Bonehead\nvs\n* 2/2"
    assert te.Matchup.parse(f"rules 2026-10\n{text}").cards == te.CardSet("2026-10")
    assert te.Matchup.parse(text, cards="live").cards == te.CardSet.live()
    assert te.Matchup.parse("* 1/1\nvs").cards == te.CardSet.classic()
    with pytest.warns(te.InputWarning, match="line 1, column 7: .* another set"):
        assert te.Matchup.parse(f"rules described\n{text}", cards="live").odds().win == 1


def test_the_contests_sets_have_cards_of_their_own() -> None:
    assert {"described", "reference"} <= set(te.CardSet.names())
    assert te.CardSet("described").cards() != te.CardSet.classic().cards()
    assert te.CardSet("Reference").name == "reference"


def test_a_card_file_makes_a_new_set(tmp_path: Path) -> None:
    (tmp_path / "keg.toml").write_text(KEG, encoding="utf-8-sig")
    empty = te.CardSet(built_in_cards=False)
    cards = empty.load(tmp_path / "keg.toml")
    assert empty.cards() == []
    assert cards.cards() == [cards.card("powder keg")]
    assert "6" in cards.card("Powder Keg")["abilities"][0]
    # Its hit and its blast deal 7.
    assert te.Matchup(["Powder Keg"], [sized(7)], cards=cards).odds().tie == 1
    assert te.Matchup(["Powder Keg"], [sized(8)], cards=cards).odds().loss == 1


def test_boards_of_equal_sets_can_meet() -> None:
    first, second = (te.Board(["Powder Keg"], cards=te.CardSet().loads(KEG)) for _ in range(2))
    assert te.Matchup(first, second).odds().tie == 1


def test_a_field_weighs_its_opponents() -> None:
    field = te.Field([[sized(2)], "* 9/9"], weights=np.array([3, 1]))
    odds = field.odds([sized(5)])
    assert (odds.win, odds.loss) == (0.75, 0.25)
    assert [(share, one.win) for share, one in odds.opponents] == [(0.75, 1), (0.25, 0)]
    assert (field.boards[1], field.weights) == (te.Board([sized(9)]), [3, 1])


def test_the_best_order_breaks_the_shield_first() -> None:
    ours, theirs = "* 5/1\n* 1/1", "* 1/5, divine shield"
    against_one = te.Matchup(ours, theirs).optimize("survive")
    for best in against_one, te.Field([theirs]).optimize(ours, "survive"):
        assert (best.order, best.orders, best.proven, best.improved) == ((1, 0), 2, True, True)
        assert (best.before.tie, best.after.tie, best.gain) == (0, 1, 1)
        assert best.board == te.Board.parse("* 1/1\n* 5/1")


def test_a_batch_has_a_row_a_matchup() -> None:
    matchups: list[te.MatchupLike] = [
        te.Matchup([sized(5)], te.Board([sized(1)], health=1)),
        "health 9\n* 1/1\nvs\n* 2/2",
        {"first": {}, "second": {}},
    ]
    batch = te.batch(iter(matchups))
    assert len(batch) == 3
    assert np.array_equal([batch.win, batch.loss, batch.tie], np.eye(3))
    assert np.array_equal(batch.lethal_dealt, [1, np.nan, np.nan], equal_nan=True)
    assert np.array_equal(batch.lethal_taken, [np.nan, 0, np.nan], equal_nan=True)
    assert batch.battles.tolist() == [0, 0, 0]
    assert te.batch([]).win_interval.shape == (0, 2)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_threads_do_not_change_a_batch(threads: int) -> None:
    expected = te.odds(LATE, battles=700, seed=1).win
    assert te.batch([LATE] * 3, battles=700, seed=1, threads=threads).win.tolist() == [expected] * 3
