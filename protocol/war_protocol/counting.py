"""Whether and how a match counts. The standings, a table's tally of wins and the results screen all ask here."""

from typing import Literal

from war_protocol.fairness import Record

Counted = Literal["won", "not_won", "no_card", "called_away"]
"""How a match counts for one seat. The last two say why it does not."""


def how_it_counts(record: Record) -> list[Counted]:
    """Say how a finished match counts for each seat.

    It counts if a card was turned, however it ended. It does not for a seat that left before the first card, or that
    a tournament called away, or that won only because its last rival was called away.
    """
    result = record.result
    assert result
    seats = range(len(record.names))
    if not result.rounds:
        return ["no_card" for _ in seats]
    counted: list[Counted] = ["won" if seat == result.winner else "not_won" for seat in seats]
    departures = [move for move in record.moves if move.seat in seats]
    for number, move in enumerate(departures, 1):
        assert move.seat is not None
        if move.n == number:  # every reveal so far was a departure
            counted[move.seat] = "no_card"
        elif move.called_away:
            counted[move.seat] = "called_away"
    if "won" in counted and result.by_departure and departures and departures[-1].called_away:
        counted[counted.index("won")] = "called_away"
    return counted


def counted_winner(record: Record) -> int | None:
    """The seat that has a win to its name from this match, if it is over and any seat has."""
    counted = how_it_counts(record) if record.result else []
    return counted.index("won") if "won" in counted else None
