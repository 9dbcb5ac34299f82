"""Players' results as they are exported: what a server hands over for a spreadsheet."""

from msgspec import Struct

from war_protocol.club import Tournament
from war_protocol.progress import Progress

COLUMNS = [
    "name", "played", "won", "streak", "best_streak", "played_today", "won_today",
    "tournament_place", "tournament_points",
    "sums_answered", "sums_right", "accuracy", "accuracy_today", "most_missed", "bot", "banned",
]  # fmt: skip

Row = list[str | int | float | None]
"""A player's cell for each of those columns. A float is a share, from 0 to 1."""


class PlayerResults(Struct, array_like=True):
    row: Row
    progress: Progress


class Results(Struct):
    """All that goes into a workbook."""

    parts: list[bytes]
    """Lists of `PlayerResults` in msgpack. They stay packed until they reach the process that builds the workbook."""
    tournaments: list[Tournament]
    """The finished ones, latest first."""


def share(right: int, answered: int) -> float | None:
    return right / answered if answered else None
