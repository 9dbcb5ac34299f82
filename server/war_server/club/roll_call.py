"""Who is on the server and where, for the host: guests and watchers as well as players."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import structs

from war_game.marking import attempts
from war_protocol import host_commands as h
from war_protocol.names import alike
from war_protocol.progress import Day
from war_protocol.text import fold
from war_server.club.history import as_day
from war_server.club.players import Player
from war_server.club.requests import Request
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
                person = h.Person(seat.name, "seated", table_id, here=seat.here, in_match=table.unfinished is not None)
                yield _place(club, person, seat.player, seat.connection, seat.id)
        for connection, watcher in table.roster.watchers.items():
            player = club.player_at(connection)
            person = h.Person(watcher.name or "A watcher", "watching", table_id, here=_is_awake(club, connection))
            yield _place(club, person, player.id if player else "", connection)
    for connection, caller in club.callers.items():
        player = club.player_at(connection)
        if not caller.table and (player or (caller.is_browsing and not _is_at_the_door(club, connection))):
            person = h.Person(player.name if player else "A guest", "lobby", here=_is_awake(club, connection))
            yield _place(club, person, player.id if player else "", connection)


def _is_at_the_door(club: ClubState, connection: Connection) -> bool:
    """Whether this is a newcomer who is asking to come in. The host sees their request, which has their name."""
    member = club.members.by_connection.get(connection)
    return member is not None and club.requests.is_newcomer(member.device)


def _is_awake(club: ClubState, connection: Connection) -> bool:
    member = club.members.by_connection.get(connection)
    return not (member and member.away)


def _place(club: ClubState, person: h.Person, player_id: str, connection: Connection | None, seat: int = 0) -> Place:
    """Fill in what the person's player and connection say about them."""
    person = structs.replace(person, guest=not player_id)
    if player := club.records.players.get(player_id):
        person = _with_player(person, player)
    if connection is not None:
        member = club.members.by_connection.get(connection)
        reported = member.reported_address if member else ""
        person = structs.replace(person, address=reported or club.callers[connection].address, reported=bool(reported))
    return Place(person, player_id, connection, seat)


def _with_player(person: h.Person, player: Player) -> h.Person:
    return structs.replace(person, id=player.id, animal=player.animal, listed=player.listed, bot=player.bot)


def everyone(club: ClubState, now: float) -> h.People:
    """Those who are on the server, then the players who are not, and the devices that are waiting for the host."""
    present = _one_place_each(list(places(club)))
    on_server = {place.player for place in present}
    people = [place.person for place in present]
    for player in club.records.players.values():
        if player.id not in on_server:
            doing: Literal["banned", "absent"] = "banned" if player.banned else "absent"
            people.append(_with_player(h.Person(player.name, doing), player))
    requests = [_described(club, request) for request in club.requests]
    door = club.records.door
    people = list(_with_their_day(club, people))
    return h.People(people, door.locked, requests, list(_stops(club)), club.limits.recent(now), door.list_closed)


def _with_their_day(club: ClubState, people: list[h.Person]) -> Iterator[h.Person]:
    """Add each player's results of today, and whether they are in the tournament."""
    today = club.today()
    entered = club.records.tournament.still_in() if club.records.tournament else set()
    in_play = _sums_in_play(club)
    for person in people:
        if player := club.records.players.get(person.id):
            day = as_day(today, player.score_on(today)) + in_play.get(player.id, Day())
            yield structs.replace(person, entered=player.id in entered, today=day)
        else:
            yield person


def _sums_in_play(club: ClubState) -> dict[str, Day]:
    """Each player's sums in the matches that are not yet on their record."""
    days: dict[str, Day] = {}
    for table in club.tables.values():
        if (play := table.unfinished) and not play.feed.record.result:
            for index, seat in play.seats.items():
                rights = [attempt.right for attempt in attempts(play.feed.match, index)]
                days[seat.player] = days.get(seat.player, Day()) + Day(answered=len(rights), right=sum(rights))
    return days


def _one_place_each(found: list[Place]) -> list[Place]:
    """Keep one place for each player: one where they are here if there is any, then one in a match, then any seat."""
    best: dict[str, Place] = {}
    for place in sorted(found, key=lambda place: (not place.person.here, not place.person.in_match, not place.seat)):
        best.setdefault(place.player, place)
    return [place for place in found if not place.player or place is best[place.player]]


def _stops(club: ClubState) -> Iterator[h.Stop]:
    players = club.records.players
    for source, tried in club.guesses.stops().items():
        names = [players[each].name for each in dict.fromkeys(tried) if each in players]
        yield h.Stop(source.shown, names, bool(source.reported))


def _described(club: ClubState, request: Request) -> h.SignInRequest:
    playing_as = [member.player for member in club.members.on_device(request.device) if member.player]
    return h.SignInRequest(
        id=request.id,
        name=request.new_name or club.records.name_of(request.player),
        playing_as=club.records.name_of(playing_as[0]) if playing_as else "",
        address=request.source.shown,
        reported=bool(request.source.reported),
        new=not request.player,
    )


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
