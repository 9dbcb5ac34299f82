"""The line of watchers who are waiting for a seat."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from war_server.table.commands import Connection, Newcomer

MOST_PLACES = 100
"""The length from which a line keeps no more places for those who have lost their connection."""


class Line:
    """Those who wait for a seat, longest waiting first.

    Someone who loses their connection keeps their place until a match ends, and regains it by joining again.
    """

    __slots__ = ("_places", "waiting")

    def __init__(self, kept: Iterable[str] = ()) -> None:
        self._places: list[Connection | str] = list(kept)  # a connection, or the key of someone who has none
        self.waiting: dict[Connection, Newcomer] = {}

    @property
    def keys(self) -> list[str]:
        """The key of whoever holds each place."""
        return [place if isinstance(place, str) else self.waiting[place].key for place in self._places]

    def here(self) -> list[Newcomer]:
        """Those in line who are not away."""
        return [player for player in self.waiting.values() if not player.dozing]

    def numbers(self) -> dict[Connection, int]:
        """Each one's number in line, from 1. Those ahead who are away do not count, since they would be passed over."""
        numbers = {}
        ahead = 0
        for connection, player in self.waiting.items():
            numbers[connection] = ahead + 1
            if not player.dozing:
                ahead += 1
        return numbers

    def join(self, player: Newcomer) -> None:
        if player.connection not in self.waiting:
            if player.key in self._places:
                self._places[self._places.index(player.key)] = player.connection
            else:
                self._places.append(player.connection)
        waiting = self.waiting | {player.connection: player}
        self.waiting = {place: waiting[place] for place in self._places if not isinstance(place, str)}

    def update(self, connection: Connection, **changes: Any) -> None:
        """Change what is known of this connection's newcomer, if it is in line."""
        if connection in self.waiting:
            self.waiting[connection] = structs.replace(self.waiting[connection], **changes)

    def leave(self, connection: Connection) -> None:
        if self.waiting.pop(connection, None):
            self._places.remove(connection)

    def keep_place(self, connection: Connection) -> None:
        """Take a lost connection out of the line, and keep its place."""
        if connection in self.waiting and len(self._places) < MOST_PLACES:
            self._places[self._places.index(connection)] = self.waiting.pop(connection).key
        self.leave(connection)

    def forget_place_of(self, key: str) -> None:
        """Stop keeping a place for someone who has lost their connection."""
        self._places = [place for place in self._places if place != key]

    def forget_kept_places(self) -> None:
        self._places = list(self.waiting)
