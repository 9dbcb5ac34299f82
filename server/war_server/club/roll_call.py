"""Who is on the server and where, for the host: guests and watchers as well as players."""

from collections.abc import Iterator
from typing import NamedTuple

from war_protocol import host_commands as h
from war_protocol.names import alike
from war_protocol.text import fold
from war_server.club.state import ClubState
from war_server.table.commands import Connection


class Place(NamedTuple):
    """One seat, one watcher, or one connection in the lobby."""

    person: h.Person
    player: str  # an id, or empty for a guest
    connection: Connection | None  # None for a seat whose owner is away
    seat: int = 0  # its id at the person's table, if it is a seat


def places(club: ClubState) -> Iterator[Place]:
    for table_id, table in club.tables.items():
        for seat in table.roster.seats:
            if seat.token_hash:
                address = None if seat.connection is None else club.callers[seat.connection].address
                person = h.Person(seat.name, "seated", table_id, address, guest=not seat.player)
                yield Place(person, seat.player, seat.connection, seat.id)
        for connection, watcher in table.roster.watchers.items():
            player, address = club.player_at(connection), club.callers[connection].address
            person = h.Person(watcher.name or "A watcher", "watching", table_id, address, guest=not player)
            yield Place(person, player.id if player else "", connection)
    for connection, caller in club.callers.items():
        player = club.player_at(connection)
        if not caller.table and (player or caller.is_browsing):
            person = h.Person(player.name if player else "A guest", "lobby", "", caller.address, guest=not player)
            yield Place(person, player.id if player else "", connection)


def everyone(club: ClubState) -> h.People:
    """Those who are on the server, and then the players who are not."""
    present = list(places(club))
    here = {place.player for place in present}
    people = [place.person for place in present]
    for player in club.records.players.values():
        if player.id not in here:
            people.append(h.Person(player.name, "banned" if player.banned else "absent"))
    return h.People(people, club.records.door.locked)


def meant_by(club: ClubState, typed: str, table: str = "") -> list[Place]:
    """Everyone whom the host could mean by a name, at that table if one is given. The lobby is the table `-`.

    `who` prints `NAME @TABLE`, so that is taken too, although somebody may have chosen it as a name.
    """
    if table:
        there = [place for place in places(club) if fold(table) == (place.person.table or "-")]
        exact = [place for place in there if typed == place.person.name]
        return exact or [place for place in there if alike(typed, place.person.name)]
    return [
        place
        for place in places(club)
        if alike(typed, place.person.name) or alike(typed, f"{place.person.name} @{place.person.table}")
    ]


def are_several_people(found: list[Place]) -> bool:
    """Whether these are different people, since one player may be in two places."""
    return len({place.player or (place.person.table, place.person.name) for place in found}) > 1
