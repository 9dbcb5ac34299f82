"""A match as a row of a table."""

from war_game.cards import ACE, ONE, rank
from war_game.game import Game
from war_game.war.board import Board

Row = dict[str, int | str | None]
Dealt = list[list[int]]
"""Each seat's ranks. Empty in the casino, where nobody is dealt a pile."""


def dealt(game: Game) -> Dealt:
    """The ranks that each seat holds. Call it before the match is played."""
    return [list(map(rank, holding.in_play())) for holding in game.holdings] if isinstance(game, Board) else []


def row(index: int, dealt: Dealt, game: Game) -> Row:
    """The row for a finished match. Matches and seats count from 1."""
    result = game.result
    assert result
    winner = None if result.winner is None else result.winner + 1
    row: Row = {"match": index + 1, "winner": winner, "reason": result.reason, "rounds": result.rounds}
    row["wars"] = result.wars
    for seat in game.seats:
        row[f"aces_{seat + 1}"] = dealt[seat].count(ACE) + dealt[seat].count(ONE) if dealt else None
        row[f"points_{seat + 1}"] = sum(dealt[seat]) if dealt else None
        row[f"cards_{seat + 1}"] = result.counts[seat]
        if result.points:
            row[f"score_{seat + 1}"] = result.points[seat]
    return row
