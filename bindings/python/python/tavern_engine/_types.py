"""The shapes of the plain values that go in and come out. A dict has the keys of the JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Required, TypeAlias, TypedDict

from ._native import Board, Matchup, Odds

Verdict: TypeAlias = Literal["win", "tie", "loss"]
Objective: TypeAlias = Literal["win", "survive", "damage"]


class Options(TypedDict, total=False):
    """How odds are found. With none, they are exact if that is cheap, or else of 10,000 battles."""

    battles: int | None
    """Sample this many battles, and never solve."""
    precision: float | None
    """Sample until each 95% interval reaches at most this far each way."""
    time: float | None
    """Sample for this many seconds."""
    exact: bool
    """Solve. Past the budget, give proven bounds and a sampled estimate."""
    max_states: int | None
    """The budget of `exact`, in states held at once."""
    seed: int
    threads: int | None
    """By default all cores. It never changes a result."""


class Attachment(TypedDict, total=False):
    """An attachment or a magnetic card on a minion."""

    name: Required[str]
    golden: bool
    numbers: dict[str, int]
    count: int


class Minion(TypedDict, total=False):
    """A minion before a battle. What is left out is as its card has it. Stats are without auras."""

    card: str
    """A name or an id. A minion with no card is only stats."""
    golden: bool
    level: int
    attack: int
    health: int
    damage: int
    """How far its health is below its maximum."""
    keywords: dict[str, bool]
    """Those that it has gained (`True`) or lost (`False`)."""
    numbers: dict[str, int]
    attachments: list[Attachment]
    aimed: bool


class Passive(TypedDict, total=False):
    """A hero power, a trinket or the like."""

    name: Required[str]
    numbers: dict[str, int]
    remembered: list[Minion]


class Hero(TypedDict, total=False):
    """All that a board has beside its minions."""

    level: int
    health: int
    damage_cap: int
    older: bool
    passives: Sequence[Passive]
    hand: Sequence[Minion]
    counters: Mapping[str, int]
    lobby: Sequence[str]
    teammate: Mapping[str, Any]


BoardLike: TypeAlias = Board | str | Mapping[str, Any] | Sequence[str | Minion]
"""A board, its notation, its JSON as text or a dict, or a list of its minions."""

MatchupLike: TypeAlias = Matchup | str | Mapping[str, Any]
"""A matchup, its notation, or our JSON or a tracker's, as text or a dict."""


class Card(TypedDict):
    """A card of a set, with its abilities in words."""

    name: str
    id: str | None
    tier: int
    attack: int
    health: int
    tribes: list[str]
    keywords: list[str]
    pool: bool
    numbers: dict[str, int]
    abilities: list[str]


class Fighter(TypedDict):
    """A minion in a battle, auras included. Events name it by its `id`."""

    id: int
    card: str
    golden: bool
    attack: int
    health: int
    max_health: int
    keywords: list[str]


class Rating(TypedDict):
    """What a card adds to a random board's score, where a win is 1 and a tie a half."""

    name: str
    tier: int
    effect: float
    effect_interval: list[float]
    unfinished: float
    before: NotRequired[float]
    before_interval: NotRequired[list[float]]
    change: NotRequired[float]
    change_interval: NotRequired[list[float]]


@dataclass(frozen=True)
class Outcome:
    """How a battle ended for the first board."""

    verdict: Verdict
    damage: int
    """Dealt, or if negative taken."""
    score: int
    """The tiers of the winner's survivors, negative for a loss."""
    stalemate: bool


@dataclass(frozen=True)
class BestOrder:
    """The best order of a board. The given order is kept unless another is clearly better."""

    order: tuple[int, ...]
    """The minions' given positions, from 0, in their new order."""
    board: Board
    before: Odds
    after: Odds
    gain: float
    """How much the objective rose."""
    gain_interval: tuple[float, float]
    orders: int
    """How many distinct orders there are."""
    improved: bool
    proven: bool
    """Whether every order was solved exactly."""
    cut_short: bool
    """Whether battles were so long that some orders were left out."""
