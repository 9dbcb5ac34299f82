"""A short cut round `Table.handle` for the commonest message by far: a flip for the very next reveal.

Only `settle` builds it, and so decides how far it reaches. A test shows that without it every byte sent is the same.
"""

from war_server.table.commands import Connection
from war_server.table.play import Play


class FastPath:
    """Handles flips while they can lead to nothing but the next frame, as far as reveal `limit`."""

    __slots__ = ("deciders", "feed", "limit", "seats", "turn")

    def __init__(self, play: Play, seats: dict[Connection, int], deciders: list[int], limit: int) -> None:
        self.feed, self.turn = play.feed, play.turn
        self.seats, self.deciders, self.limit = seats, tuple(deciders), limit

    def flip(self, connection: Connection, n: int) -> bytes | None:
        """Note a flip, and return the frame to send to everyone, which is empty while others have yet to flip.

        Return None, with nothing changed, if the flip must go through `Table.handle` instead.
        """
        seat, turn = self.seats.get(connection), self.turn
        if seat is None or n != self.feed.shown + 1:
            return None
        for other in self.deciders:
            if other != seat and turn.flipped[other] < n:
                return b"" if turn.flip(seat, n) else None
        if n > self.limit or not turn.flip(seat, n):
            return None
        return self.feed.show_next()
