"""The one way round `Table.handle`, for what nearly all messages are: a flip for the very next reveal.

`settle` builds it, and so alone decides how far it reaches. A test shows that without it every byte sent is the same.
"""

from war_server.table.commands import Connection
from war_server.table.play import Play


class FastPath:
    """A flip from one of `seats` leads to nothing but, at most, the next frame. No frame past `limit` leaves here."""

    __slots__ = ("deciders", "feed", "limit", "seats", "turn")

    def __init__(self, play: Play, seats: dict[Connection, int], deciders: list[int], limit: int) -> None:
        self.feed, self.turn = play.feed, play.turn
        self.seats, self.deciders, self.limit = seats, tuple(deciders), limit

    def flip(self, connection: Connection, n: int) -> bytes | None:
        """Return the frame for everyone, which is empty while others have yet to flip; or None if it takes more."""
        seat, turn = self.seats.get(connection), self.turn
        if seat is None or n != self.feed.shown + 1:
            return None
        for other in self.deciders:
            if other != seat and turn.flipped[other] < n:
                return b"" if turn.flip(seat, n) else None
        if n > self.limit or not turn.flip(seat, n):
            return None
        return self.feed.show_next()
