"""The people who are here and what each is doing, as the one `here` frame that every follower is sent."""

from math import inf
from typing import Literal

from msgspec import structs

from war_protocol.club import Here, Neighbour
from war_protocol.wire import encode
from war_server.club.players import Player
from war_server.club.state import ClubState
from war_server.table.commands import Connection
from war_server.table.table import Table

MAX_NEIGHBOURS = 40
"""The most people that the frame names."""
FRESH_FOR = 0.25
"""The fewest seconds for which one frame serves every reader."""
CONNECTIONS_PER_SECOND = 500
"""A frame is kept for a second for every so many connections, so a crowd costs no more than this many would."""
STALLED_AFTER = 30.0
"""Seconds without a card turned, after which a match is said to have stalled."""


class Neighbours:
    """Makes the frame when it is asked for, and keeps it for a while."""

    def __init__(self, club: ClubState) -> None:
        self._club = club
        self._frame = b""
        self._made_at = -inf
        self._progress: dict[str, tuple[int, float]] = {}  # by table: its match's latest reveal, and when that was seen

    def frame(self, now: float) -> bytes:
        if now - self._made_at > max(FRESH_FOR, len(self._club.callers) / CONNECTIONS_PER_SECOND):
            people = self._people()
            frame = encode(Here(self._with_stalls(people[:MAX_NEIGHBOURS], now), len(people)))
            if frame != self._frame:  # an equal frame stays the same object, which readers compare at no cost
                self._frame = frame
            self._made_at = now
        return self._frame

    def _with_stalls(self, people: list[Neighbour], now: float) -> list[Neighbour]:
        """Mark those whose match has stood still. It is timed here, so that turning a card costs nothing more."""
        before = self._progress
        self._progress = {}
        for table_id in {person.table for person in people if person.doing == "playing"}:
            if (table := self._club.tables.get(table_id)) and (play := table.play):
                shown, since = before.get(table_id, (play.feed.shown, now))
                self._progress[table_id] = play.feed.shown, since if shown == play.feed.shown else now
        stalled = {table_id for table_id, (_, since) in self._progress.items() if now - since >= STALLED_AFTER}
        return [
            structs.replace(person, stalled=True) if person.doing == "playing" and person.table in stalled else person
            for person in people
        ]

    def _people(self) -> list[Neighbour]:
        """Everyone who is here, in the order that they came. A player with several connections is listed once."""
        people: dict[str | Connection, Neighbour] = {}
        for connection, caller in self._club.callers.items():
            if person := self._person_at(connection, caller.table):
                key = person.player or connection
                if key not in people or people[key].doing == "lobby":
                    people[key] = person
        return list(people.values())

    def _person_at(self, connection: Connection, table: Table | None) -> Neighbour | None:
        """Who is at a connection. It is None for a bot, a sleeping page, or one with no name such as a projector."""
        member = self._club.members.by_connection.get(connection)
        player = self._club.player_at(connection)
        if (member and member.away) or (player and player.bot):
            return None
        if table:
            return _person_at_table(connection, table, player)
        return Neighbour(player.name, player.animal, player.id) if player else None


def _person_at_table(connection: Connection, table: Table, player: Player | None) -> Neighbour | None:
    roster = table.roster
    is_public = not (table.setup.code or table.setup.tournament or table.is_copy)
    table_id = table.setup.id if is_public else ""
    animal = player.animal if player else ""
    player_id = player.id if player else ""
    if seat := roster.seat_of(connection):
        doing: Literal["waiting", "playing"] = "waiting" if table.phase == "waiting" else "playing"
        return None if seat.bot else Neighbour(seat.name, animal, player_id, table_id, doing)
    name = player.name if player else roster.watchers[connection].name
    in_line = roster.queue.get(connection)
    if not name or (in_line and in_line.bot):
        return None
    return Neighbour(name, animal, player_id, table_id, "watching")
