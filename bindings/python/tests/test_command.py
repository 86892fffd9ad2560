"""The same input and seed give the figures of the `tavern` command."""

import json
from typing import Any

import pytest

import tavern_engine as te
from project import EXAMPLES, LATE, MATCHUPS, tavern, tracker_inputs


def assert_same(odds: te.Odds, printed: dict[str, Any]) -> None:
    assert odds.to_dict().items() <= printed.items()
    for name in ["method", "battles", "seed", "win", "tie", "loss", "unfinished", "cut_short"]:
        assert getattr(odds, name) == printed[name]
    for name in ["win_interval", "tie_interval", "loss_interval"]:
        assert list(getattr(odds, name)) == printed[name]
    for name in ["mean_damage", "mean_damage_dealt", "mean_damage_taken"]:
        assert getattr(odds, name) == printed[name]
    assert [odds.lethal_dealt, odds.lethal_taken] == [
        printed["lethal_dealt"],
        printed["lethal_taken"],
    ]
    assert odds.damage == {row["amount"]: row["probability"] for row in printed["damage"]}


@pytest.mark.parametrize("name", MATCHUPS)
def test_seeded_odds(name: str) -> None:
    [printed] = tavern("odds", "--battles=10000", "--seed=7", text=MATCHUPS[name])
    assert_same(te.odds(MATCHUPS[name], battles=10_000, seed=7), printed)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"precision": 0.02, "threads": 3}, ["--precision=0.02"]),
        ({"exact": True, "max_states": 100}, ["--exact", "--max-states=100"]),
    ],
)
@pytest.mark.parametrize("name", ["early", "beasts-demons"])
def test_each_method(name: str, options: te.Options, flags: list[str]) -> None:
    [printed] = tavern("odds", *flags, text=MATCHUPS[name])
    assert_same(te.odds(MATCHUPS[name], **options), printed)


def test_a_trackers_json_as_text_and_as_dicts() -> None:
    lines = tracker_inputs("speed.jsonl")
    printed = tavern("odds", "--battles=300", "--seed=3", text="\n".join(lines))
    for line, expected in zip(lines, printed, strict=True):
        assert_same(te.odds(line, battles=300, seed=3), expected)
        assert_same(te.odds(json.loads(line), battles=300, seed=3), expected)


def test_a_game_of_ones_own() -> None:
    path, text = EXAMPLES / "lanternfen.toml", (EXAMPLES / "lanternfen.txt").read_text()
    cards = te.CardSet(built_in_cards=False).load(path)
    printed = tavern("odds", "--no-built-in-cards", "--cards", path, "--battles=500", text=text)
    for matchup, expected in zip(te.Matchup.parse_all(text, cards=cards), printed, strict=True):
        assert_same(matchup.odds(battles=500), expected)


def test_a_batch() -> None:
    printed = tavern("odds", "--battles=100", "--seed=5", text="\n====\n".join(MATCHUPS.values()))
    batch = te.batch(MATCHUPS.values(), battles=100, seed=5)
    for name in ["win", "tie", "loss", "unfinished", "mean_damage", "battles"]:
        assert getattr(batch, name).tolist() == [odds[name] for odds in printed]
    for name in ["win_interval", "tie_interval", "loss_interval"]:
        assert getattr(batch, name).tolist() == [odds[name] for odds in printed]


def test_the_best_order() -> None:
    text = MATCHUPS["early"]
    [printed] = tavern("optimize", "--objective=damage", text=text)
    best = te.Matchup.parse(text).optimize("damage")
    assert [position + 1 for position in best.order] == printed["order"]
    assert_same(best.before, printed["before"])
    assert_same(best.after, printed["after"])


def test_a_field() -> None:
    path, board = EXAMPLES / "field.txt", "* Kaboom Bot\n* Rat Pack\n* 9/9 Harvest Golem"
    [printed] = tavern("odds", "--against", path, "--battles=400", "--seed=2", text=board)
    odds = te.Field.parse(path.read_text()).odds(board, battles=400, seed=2)
    assert (odds.win, odds.mean_damage) == (printed["win"], printed["mean_damage"])
    assert [one.win for _, one in odds.opponents] == [one["win"] for one in printed["opponents"]]


def test_balance_with_a_sweep_and_an_earlier_version() -> None:
    base, patch = EXAMPLES / "lanternfen.toml", EXAMPLES / "lanternfen-patch.toml"
    earlier = te.CardSet(built_in_cards=False).load(base)
    name = next(card["name"] for card in earlier.cards() if card["pool"])
    [printed] = tavern(
        *["balance", "--no-built-in-cards", "--cards", str(base), "--cards", str(patch)],
        *["--deals=200", "--seed=4", "--size=3", f"--sweep={name}:health=1,2,3", "--compare"],
    )
    sweeps = [(name, "health", range(1, 4))]
    result = te.balance(
        earlier.load(patch), deals=200, seed=4, size=3, sweeps=sweeps, earlier=earlier
    )
    assert result.to_dict() == printed
    assert result.cards == printed["cards"]


def test_balance_to_a_precision() -> None:
    assert [te.balance(precision=0.1).to_dict()] == tavern("balance", "--precision=0.1")


def test_a_replay_and_a_stepped_battle() -> None:
    [printed] = tavern("replay", "--seed=9", "--battle=4", text=LATE)
    matchup = te.Matchup.parse(LATE)
    assert matchup.replay(seed=9, number=4).to_dict().items() <= printed.items()

    seen: list[dict[str, Any]] = []
    matchup.battle(seed=9, number=4).finish(seen.append)
    told = [event for step in printed["steps"] for event in step["events"]]
    assert seen == [{"version": 1, **event} for event in told]
