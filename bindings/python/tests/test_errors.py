"""Bad input raises an ordinary exception that says where, and harms no later call."""

import contextlib
import itertools
import json
import random
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

import tavern_engine as te
from project import LATE, tracker_inputs

GOOD = "* 2/2\nvs\n* 1/1"
TYPO = "* Rat Pack\nvs\n* Kabom Bot"
ORDINARY = (ValueError, TypeError, OverflowError, LookupError, OSError)


def refusal(call: Callable[[], object]) -> te.InputError:
    with pytest.raises(te.InputError) as raised:
        call()
    return raised.value


def tracker(**minion: object) -> dict[str, Any]:
    return {
        "playerBoard": {"player": {}, "board": [{"attack": 2, "health": 2, **minion}]},
        "opponentBoard": {"player": {}, "board": []},
    }


def test_text_has_a_line_and_a_column() -> None:
    error = refusal(lambda: te.odds(TYPO))
    assert (error.line, error.column, error.key) == (3, 3, None)
    assert str(error).startswith("line 3, column 3: ")
    assert "Kaboom Bot" in (error.hint or "")


@pytest.mark.parametrize(
    ("data", "key"),
    [
        ({"first": {"minions": [{"card": "Kabom"}]}, "second": {}}, "first.minions[0].card"),
        ({"first": {}, "second": {"minions": [{"attack": "3"}]}}, "second.minions[0].attack"),
        ({"first": {}, "second": {}, "rules": "1999"}, "rules"),
        (tracker(cardId="BG28_300", health="2"), "playerBoard.board[0].health"),
    ],
)
def test_a_dict_has_a_key(data: dict[str, Any], key: str) -> None:
    error = refusal(lambda: te.odds(data))
    assert (error.key, error.line, error.column) == (key, None, None)
    assert str(error).startswith(f"{key}: ")


def test_a_board_of_a_matchup_is_named() -> None:
    error = refusal(lambda: te.Matchup(["Rat Pack"], ["Imp", "Kabom Bot"]))
    assert (error.key, error.__notes__) == ("minions[1].card", ["in the second board"])


def test_json_text_has_both() -> None:
    error = refusal(lambda: te.Board.parse('{\n"minions": [\n{"card": "Kabom Bot"}]}'))
    assert (error.key, error.line) == ("minions[0].card", 3)


def test_an_item_of_a_batch_or_a_field_has_its_index() -> None:
    error = refusal(lambda: te.batch([GOOD, te.Matchup.parse(GOOD), TYPO]))
    assert str(error).startswith("item 2, line 3, column 3: ")
    assert refusal(lambda: te.Field([["Rat Pack"], ["Kabom Bot"]])).index == 1


@pytest.mark.parametrize(
    "content", [b'[[card]]\nname = "A"\natack = 1', b'[[card]]\n\nname = "\xe9"']
)
def test_a_card_file_has_its_name(tmp_path: Path, content: bytes) -> None:
    (tmp_path / "cards.toml").write_bytes(content)
    error = refusal(lambda: te.CardSet().load(tmp_path / "cards.toml"))
    assert (error.file, error.line) == (str(tmp_path / "cards.toml"), 3)


def test_a_card_of_another_set_is_answered_with_that_set() -> None:
    for error in (
        refusal(lambda: te.odds("* Harmless Bonehead\nvs")),
        refusal(lambda: te.Board(["Harmless Bonehead"])),
    ):
        assert 'cards="2026-10"' in (error.hint or "")


def test_boards_of_two_sets_cannot_meet() -> None:
    live, classic = te.Board([], cards="live"), te.Board([])
    assert "another set" in refusal(lambda: te.Matchup(live, classic)).message
    assert "another set" in refusal(lambda: te.Field([live]).odds(classic)).message
    assert (
        "another set" in refusal(lambda: te.odds(te.Matchup(live, live), cards="described")).message
    )


def test_nothing_is_a_blank_in_silence() -> None:
    with pytest.raises(te.UnsupportedError, match="lenient=True") as raised:
        te.odds(tracker(cardId="BG_new"))
    assert raised.value.ids == ["BG_new"]
    assert te.Matchup.parse(tracker(cardId="BG_new"), lenient=True).unsupported == ["BG_new"]

    board = te.Board(["Shell Collector"], cards="live")
    for build in te.Matchup, lambda first, _, lenient=False: te.Field([first], lenient=lenient):
        with pytest.raises(te.UnsupportedError, match="BG23_002"):
            build(board, [])
        assert build(board, [], lenient=True).cards == board.cards


def test_a_warning_has_its_place_in_the_text_and_in_the_program() -> None:
    with pytest.warns(te.InputWarning, match="item 1, line 2, ") as caught:
        te.batch([GOOD, "level 2\nlevel 3\n* 1/1\nvs"])
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"battles": 0}, "battles.*expected 1 to 1000000000000, found 0"),
        ({"seed": -1}, "seed.*found -1"),
        ({"threads": 5000}, "threads.*found 5000"),
        ({"precision": float("nan")}, "precision above 0"),
        ({"time": -1}, "time above 0"),
        ({"exact": True, "battles": 5}, "found both"),
        ({"max_states": 5}, "exact=True"),
        ({"battle": 5}, '"battle": expected one of battles'),
        ({"battles": 1e4}, "battles.*float"),
    ],
)
def test_bad_options_are_named(options: te.Options, message: str) -> None:
    with pytest.raises((ValueError, TypeError), match=message):
        te.odds(GOOD, **options)


def test_an_executor_is_given_no_run_that_must_fail() -> None:
    with ThreadPoolExecutor() as closed:
        pass
    with pytest.raises(ValueError, match="number of deals"):
        te.balance(executor=closed)
    with pytest.raises(te.InputError, match="1 to 7 minions"):
        te.balance(deals=10, size=8, executor=closed)
    with pytest.raises(ValueError, match="found 0"):
        te.batch([GOOD], battles=0, executor=closed)


def odd_values() -> Iterator[Any]:
    circular: dict[str, Any] = {}
    circular["first"] = circular
    deep: dict[str, Any] = {}
    for _ in range(500):
        deep = {"teammate": deep}
    yield from [None, True, -1, 0, 2**31, 2**64, 10**40, -1e308, float("nan"), float("inf")]
    yield from ["", "\0", "\ud800", "{", "[" * 9999, "é" * 99_999, b"* 1/1", object(), [], [[]]]
    yield from [{}, {1: 2}, {(): 1}, circular, deep, {"first": deep, "second": {}}]
    yield from [range(10**18), itertools.repeat("* 1/1"), [("a",) * 9], [("Rat Pack", "health", 5)]]


CALLS: dict[str, Callable[[Any], object]] = {
    "odds": te.odds,
    "cards": lambda odd: te.odds(GOOD, cards=odd),
    "seed": lambda odd: te.odds(GOOD, seed=odd),
    "threads": lambda odd: te.odds(GOOD, threads=odd),
    "max_states": lambda odd: te.odds(GOOD, exact=True, max_states=odd),
    "precision": lambda odd: te.odds(GOOD, battles=5, precision=odd),
    "time": lambda odd: te.odds(GOOD, battles=5, time=odd),
    "batch": te.batch,
    "batch item": lambda odd: te.batch([odd]),
    "set": te.CardSet,
    "card file": te.CardSet().loads,
    "card": te.CardSet().card,
    "board": te.Board,
    "board source": te.Board.parse,
    "minion": lambda odd: te.Matchup([{"attack": odd, "health": odd}], ["Imp"]).odds(),
    "hero": lambda odd: te.Matchup(te.Board(["Imp"], level=odd, health=odd), []).odds(),
    "field": te.Field,
    "weights": lambda odd: te.Field([[]], odd),
    "weight": lambda odd: te.Field([[]], [odd]).odds([]),
    "objective": te.Matchup.parse(GOOD).optimize,
    "verdict": te.Matchup.parse(GOOD).find_replay,
    "watch": lambda odd: te.Matchup.parse(GOOD).battle(number=odd).finish(odd),
    "size": lambda odd: te.balance(deals=1, size=odd),
    "sweeps": lambda odd: te.balance(deals=1, sweeps=odd),
    "swept values": lambda odd: te.balance(deals=1, sweeps=[("Rat Pack", "health", odd)]),
}


@pytest.mark.parametrize("name", CALLS)
def test_no_value_makes_it_panic(name: str) -> None:
    """A panic is a `BaseException`, so it would get through."""
    refused = 0
    for value in odd_values():
        try:
            CALLS[name](value)
        except ORDINARY:
            refused += 1
    assert refused > 20
    assert te.odds(GOOD).win == 1


@pytest.mark.parametrize(
    "text",
    [LATE, json.dumps(te.Matchup.parse(LATE).to_dict()), tracker_inputs("speed.jsonl")[0]],
    ids=["notation", "json", "tracker"],
)
def test_no_damaged_text_makes_it_panic(text: str) -> None:
    luck, played = random.Random(0), 0
    scraps = ["", "-", "0", "2147483647", "99999999999", "\n", "\r", "é", "\ufeff", '"', "[", "*"]
    for _ in range(500):
        at = luck.randrange(len(text))
        damaged = text[:at] + luck.choice(scraps) + text[at + luck.randrange(3) :]
        with contextlib.suppress(te.InputError), warnings.catch_warnings(action="ignore"):
            played += te.odds(damaged, lenient=True, battles=1).battles or 0
    assert 0 < played < 500
