"""Stepping, cloning and watching a battle, and finding a replay."""

import copy
from collections import Counter
from typing import Any

import pytest

import tavern_engine as te
from project import LATE


def rest(battle: te.Battle) -> list[dict[str, Any]]:
    events: list[dict[str, Any]] = []
    battle.finish(events.append)
    return events


def test_each_step_is_one_attack() -> None:
    battle = te.Matchup.parse("level 2\n* 2/9 Alleycat, taunt\nvs\n* 1/3").battle()
    while "attacked" not in [event["type"] for event in battle.step()]:
        pass
    [cat], [blank] = battle.first, battle.second
    assert (cat["card"], cat["health"], cat["max_health"]) == ("Alleycat", 8, 9)
    assert (cat["keywords"], blank["card"], blank["health"]) == (["taunt"], "", 1)
    assert (battle.is_over, battle.outcome) == (False, None)

    assert battle.finish() == te.Outcome("win", damage=3, score=1, stalemate=False)
    assert (battle.is_over, battle.step(), battle.odds(), battle.second) == (True, [], None, [])


def test_battles_are_those_of_the_sampled_run() -> None:
    matchup = te.Matchup.parse(LATE)
    outcomes = [matchup.battle(seed=6, number=number).finish() for number in range(128)]
    counts = Counter(outcome.damage for outcome in outcomes if outcome)
    assert matchup.odds(battles=128, seed=6).damage == {d: n / 128 for d, n in counts.items()}


def test_a_clone_goes_on_alone_with_the_same_luck_or_a_new_seed() -> None:
    battle = te.Matchup.parse(LATE).battle(seed=1)
    for _ in range(3):
        battle.step()
    same, copied, other = battle.clone(), copy.copy(battle), battle.clone(seed=2)
    assert (other.first, other.odds(battles=50)) == (battle.first, battle.odds(battles=50))
    events = rest(battle)
    assert not same.is_over
    assert rest(same) == rest(copied) == events != rest(other)


def test_a_watcher_may_read_the_battle_and_may_raise() -> None:
    matchup = te.Matchup.parse(LATE)
    battle = matchup.battle()

    def stop_at_a_death(event: dict[str, Any]) -> None:
        if event["type"] == "died":
            raise StopIteration(len(battle.clone().first))

    with pytest.raises(StopIteration):
        battle.finish(stop_at_a_death)
    assert not battle.is_over
    assert battle.finish() == matchup.replay().outcome


def test_a_replay_is_found_or_proven_impossible() -> None:
    matchup = te.Matchup.parse(
        "* 3/1 Fiendish Servant\n* 2/2 Dire Wolf Alpha\nvs\n* Fiendish Servant\n* Vulgar Homunculus"
    )
    replay = matchup.find_replay("tie")
    assert replay.outcome == te.Outcome("tie", damage=0, score=0, stalemate=False)
    assert "Vulgar Homunculus" in str(replay)
    with pytest.raises(te.NoSuchBattleError, match="a win is impossible") as raised:
        matchup.find_replay("win")
    assert raised.value.proven
