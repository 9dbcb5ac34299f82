"""Keeps each person to one seat, or one place in line, among the casual tables.

A running match is never disturbed. Programs that only send `Identify` may sit in as many places as they like.
"""

from collections.abc import Iterator

from war_server.club.members import Member
from war_server.club.state import ClubState
from war_server.lobby.directory import Directory
from war_server.table.commands import Connection
from war_server.table.table import Table


def other_places(club: ClubState, connection: Connection) -> list[tuple[Member, Table]]:
    """The other connections at which this one's person has a seat or a place in line, each with its table."""
    member = club.members.by_connection.get(connection)
    if not member or member.came_by == "identify":
        return []
    return [(other, table) for other, table in _places(club, member.player) if other is not member]


def has_been_replaced(club: ClubState, connection: Connection) -> bool:
    """Whether this connection has only come back by itself, while its person is at a table on another device."""
    member = club.members.by_connection.get(connection)
    if not member or member.came_by != "return":
        return False
    return any(other.device != member.device and not other.away for other, _ in other_places(club, connection))


def is_in_a_match(member: Member, table: Table) -> bool:
    return table.phase != "waiting" and table.roster.seat_of(member.connection) is not None


def left_behind(club: ClubState, directory: Directory, changed: Table) -> Iterator[tuple[Table, str]]:
    """Each table and player such that the player, who has a place at the changed table, is here at a different one."""
    for player in directory.players_at(changed):
        here_at = [table for member, table in _places(club, player) if member.wants_faces and not member.away]
        if here_at:
            yield from ((table, player) for table in directory.tables_of(player) if table not in here_at)


def _places(club: ClubState, player: str) -> Iterator[tuple[Member, Table]]:
    for member in club.members.of(player):
        table = club.callers[member.connection].table
        is_casual = table and not (table.setup.tournament or table.is_copy)
        if table and is_casual and (table.roster.seat_of(member.connection) or member.connection in table.roster.queue):
            yield member, table
