"""Everything pickles, and is the same afterwards."""

import pickle
from typing import TypeVar, cast

import pytest

import tavern_engine as te
from project import EXAMPLES, LATE, MATCHUPS, tracker_inputs

T = TypeVar("T")


def again(value: T) -> T:
    return cast("T", pickle.loads(pickle.dumps(value)))


def test_values_come_back_equal() -> None:
    matchup = te.Matchup.parse(MATCHUPS["early"])
    field = te.Field.parse((EXAMPLES / "field.txt").read_text())
    for value in (
        te.CardSet.live(),
        matchup,
        matchup.first,
        matchup.odds(),
        te.odds(LATE, exact=True, max_states=10),
        field.odds(matchup.first, battles=10),
        matchup.optimize(),
        matchup.battle().finish(),
        te.batch([matchup, "board\nvs"]),
        te.balance(deals=5),
    ):
        assert again(value) == value
    assert again(field).odds(matchup.first, battles=10) == field.odds(matchup.first, battles=10)


def test_a_set_carries_its_files() -> None:
    cards = te.CardSet(built_in_cards=False).load(EXAMPLES / "lanternfen.toml")
    patched = cards.load(EXAMPLES / "lanternfen-patch.toml")
    assert again(patched).cards() == patched.cards() != cards.cards()
    assert len({cards, patched, again(patched)}) == 2


def test_live_matchups_fight_the_same() -> None:
    lines = tracker_inputs("boards.jsonl")
    matchups = [te.Matchup.parse(line, lenient=True) for line in lines]
    restored = again(matchups)
    assert te.batch(restored, battles=20) == te.batch(matchups, battles=20)
    assert [it.unsupported for it in restored] == [it.unsupported for it in matchups]


def test_a_battle_goes_on_from_where_it_stood() -> None:
    battle = te.Matchup.parse(LATE).battle(seed=3, number=8)
    for seed in None, 4, 5:
        battle = battle.clone(seed=seed)
        battle.step()
        battle.step()
    restored = again(battle)
    while not battle.is_over:
        assert restored.step() == battle.step()
    assert again(battle).outcome == battle.outcome


def test_replays_tell_the_same_battle() -> None:
    seeded = te.Matchup.parse(LATE).replay(seed=2, number=3)
    searched = te.Matchup.parse((EXAMPLES / "upset.txt").read_text()).find_replay("loss")
    for replay in seeded, searched:
        assert again(replay).to_dict() == replay.to_dict()


def test_errors_keep_their_place() -> None:
    with pytest.raises(te.UnsupportedError) as raised:
        te.batch(["board\nvs", "rules live\n* Shell Collector\nvs"])
    restored = again(raised.value)
    assert (restored.index, restored.ids, str(restored)) == (1, ["BG23_002"], str(raised.value))
    assert again(te.NoSuchBattleError("none", proven=True)).proven
