"""The one way round `Table.handle`, for what nearly all messages are: a flip for the very next reveal.

`settle` builds it, and so alone decides how far it reaches. A test shows that without it every byte sent is the same.
"""

from war_server.table.commands import Connection
from war_server.table.play import Play


class FastPath:
    """Up to reveal `limit`, a flip from one of `seats` leads to nothing but, at most, the next frame."""

    __slots__ = ("deciders", "feed", "limit", "seats", "turn")

    def __init__(self, play: Play, seats: dict[Connection, int], deciders: list[int], limit: int) -> None:
        self.feed, self.turn = play.feed, play.turn
        self.seats, self.deciders, self.limit = seats, deciders, limit

    def flip(self, connection: Connection, n: int) -> bytes | None:
        """Return the frame for everyone, which is empty while others have yet to flip; or None if it takes more."""
        seat = self.seats.get(connection)
        if seat is None or n != self.feed.shown + 1 or n > self.limit or not self.turn.flip(seat, n):
            return None
        flipped = self.turn.flipped
        for decider in self.deciders:
            if flipped[decider] < n:
                return b""
        return self.feed.show_next()
