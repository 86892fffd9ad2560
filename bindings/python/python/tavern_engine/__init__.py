"""Fast odds for auto-battler combat, such as that of Hearthstone Battlegrounds.

>>> import tavern_engine
>>> tavern_engine.odds("* 3/1 Alleycat\\nvs\\n* 1/1 Alleycat").tie
1.0
"""

from ._errors import InputError, InputWarning, NoSuchBattleError, UnsupportedError
from ._native import VERSION as __version__
from ._native import Balance, Battle, Board, CardSet, Field, Matchup, Odds, Replay, odds
from ._runs import Batch, balance, batch
from ._types import (
    Attachment,
    BestOrder,
    BoardLike,
    Card,
    Fighter,
    Hero,
    MatchupLike,
    Minion,
    Options,
    Outcome,
    Passive,
    Rating,
)

__all__ = [
    "Attachment",
    "Balance",
    "Batch",
    "Battle",
    "BestOrder",
    "Board",
    "BoardLike",
    "Card",
    "CardSet",
    "Field",
    "Fighter",
    "Hero",
    "InputError",
    "InputWarning",
    "Matchup",
    "MatchupLike",
    "Minion",
    "NoSuchBattleError",
    "Odds",
    "Options",
    "Outcome",
    "Passive",
    "Rating",
    "Replay",
    "UnsupportedError",
    "__version__",
    "balance",
    "batch",
    "odds",
]
