"""Who gets in, and under what name: players, guests, bans and the lock."""

from msgspec import structs

from war_protocol import club as messages
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_server.club.effects import ClubStep, Log, PutOut, TellTable
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState
from war_server.table import commands as table_commands
from war_server.table.commands import Connection
from war_server.table.roster import Seat

# Players


def identify(club: ClubState, member: Member, hello: messages.Identify, step: ClubStep) -> None:
    """Sign a connection in as the player whose secret it has, or as a new one."""
    identity, name = hashed(hello.secret), clean_name(hello.name) or "Player"
    known = club.register.with_identity(identity)
    if known and known.banned:
        raise Refusal(Reason.banned)
    if member.player and not (known and known.id == member.player):
        raise Refusal(Reason.identified_already)
    if known and not (hello.rename and name != known.name):
        _welcome(club, member, known, step)
        return
    owner = club.register.called(name)
    if owner and owner.banned:
        raise Refusal(Reason.name_banned)
    if owner and owner is not known and _is_to_be_had(club, owner, hello.bot):
        player = merge(club, owner, known, step) if known else _move(club, owner, identity)
        _welcome(club, member, player, step)
    elif club.records.door.locked and not known:
        raise Refusal(Reason.locked)
    elif known and (known.named_by_host or club.records.door.locked):
        raise Refusal(Reason.name_set_by_host)
    elif owner and owner is not known:
        step.send(member.connection, messages.Taken(name, club.register.free_name(name)))
    elif known:
        club.members.sign_in(member, known.id)
        rename(club, known, name, step, by_host=False)
    elif club.register.make_room(lambda player_id: _is_in_use(club, player_id)):
        _welcome(club, member, add_player(club, name, identity, hello.bot), step)
    else:
        step.send(member.connection, messages.You(""))


def _is_in_use(club: ClubState, player_id: str) -> bool:
    tournament = club.records.tournament
    return club.is_connected(player_id) or bool(tournament and player_id in tournament.entrants)


def _is_to_be_had(club: ClubState, owner: Player, by_a_bot: bool) -> bool:
    """Whether another device may take over this player. A bot has a new secret at each run, so the next bot may."""
    if not owner.identity:
        return owner.bot == by_a_bot
    busy = club.is_connected(owner.id) or club.is_in_tournament(owner.id)
    return owner.bot and by_a_bot and not busy and not club.records.door.locked


def _welcome(club: ClubState, member: Member, player: Player, step: ClubStep) -> None:
    club.members.sign_in(member, player.id)
    step.send(member.connection, messages.You(player.name, player.id))


def add_player(club: ClubState, name: str, identity: bytes = b"", bot: bool = False) -> Player:
    return club.register.put(Player(club.random(8).hex(), name, identity, bot))


def _move(club: ClubState, player: Player, identity: bytes) -> Player:
    return club.register.put(structs.replace(player, identity=identity))


def release(club: ClubState, player: Player, step: ClubStep) -> None:
    """Part a player from their device, so that the next device to ask for the name gets it."""
    _move(club, player, b"")
    for member in club.members.of(player.id):
        club.members.remove(member.connection)
        step.emit(PutOut(member.connection, Refusal(Reason.name_given_away)))


def merge(club: ClubState, player: Player, other: Player, step: ClubStep) -> Player:
    """Make two players one, who has the first's name, the other's device, and the records of both."""
    release(club, player, step)
    club.register.drop(other)
    club.withdraw(other.id)
    player = club.register.put(player.taking_over(other))
    for member in club.members.of(other.id):
        club.members.sign_in(member, player.id)
    _announce_name(club, player, step)
    step.emit(Log(f"{other.name} is now {player.name}"))
    return player


def rename(club: ClubState, player: Player, name: str, step: ClubStep, by_host: bool) -> None:
    renamed = club.register.put(structs.replace(player, name=name, named_by_host=by_host))
    _announce_name(club, renamed, step)
    step.emit(Log(f"{player.name} is now called {name}"))


def _announce_name(club: ClubState, player: Player, step: ClubStep) -> None:
    """Tell the player's connections, and the tables that they are at."""
    for member in club.members.of(player.id):
        step.send(member.connection, messages.You(player.name, player.id))
        if not (table := club.callers[member.connection].table):
            continue
        if seat := table.roster.seat_of(member.connection):
            step.emit(TellTable(table.setup.id, table_commands.RenameSeat(seat.id, player.name, player.id)))
        else:
            step.emit(TellTable(table.setup.id, table_commands.RenameWatcher(member.connection, player.name)))


# What the hub asks before it lets a connection come to a table. These change nothing.


def name_at_table(club: ClubState, connection: Connection, typed: str, bot: bool = False) -> str:
    """The name that a connection goes by. A guest gets a number after a player's name, unless both are bots."""
    if player := club.player_at(connection):
        return player.name
    name = clean_name(typed) or "Player"
    owner = club.register.called(name)
    if owner and owner.banned:
        raise Refusal(Reason.banned)
    check_lock(club, connection)
    return club.register.free_name(name) if owner and not (owner.bot and bot) else name


def check_not_banned(club: ClubState, seat: Seat) -> None:
    """Refuse the owner of a seat that was asleep in the store when they were banned."""
    owner = club.records.players.get(seat.player) or club.register.called(seat.name)
    if owner and owner.banned:
        raise Refusal(Reason.banned)


def check_lock(club: ClubState, connection: Connection) -> None:
    """Refuse a stranger while the server is locked. One may still watch without a name, as a projector does."""
    member = club.members.by_connection.get(connection)
    if club.records.door.locked and not (member and member.admitted):
        raise Refusal(Reason.locked)
