"""Who gets in, and under what name: bans, the lock, a closed class list, and room for new players."""

from collections.abc import Iterable

from war_protocol.errors import Refusal
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_server.club.effects import ClubStep, TellTable
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState
from war_server.origin import is_loopback
from war_server.table.commands import Connection, KeepOut
from war_server.table.effects import HangUp
from war_server.table.roster import Seat

# Players


def owner_of(club: ClubState, name: str) -> Player | None:
    """The player who has a name that someone is asking for. Raises Refusal if the name is banned."""
    owner = club.register.called(name)
    if owner and owner.banned:
        raise Refusal(Reason.name_banned)
    return owner


def add_if_room(club: ClubState, name: str, bot: bool = False) -> Player | None:
    """Make a new player, unless the server is full."""
    has_room = club.register.make_room(club.is_in_use)
    return add_player(club, name, bot) if has_room else None


def add_player(club: ClubState, name: str, bot: bool = False, claimed: bool = True) -> Player:
    animal = "" if bot else club.register.rarest_animal(_animals_here(club))
    return club.register.put(Player(club.random(8).hex(), name, bot=bot, animal=animal, claimed=claimed))


def _animals_here(club: ClubState) -> set[str]:
    players = club.records.players
    return {players[each].animal for each in club.members.by_player if each in players}


def check_newcomer(club: ClubState, connection: Connection, bot: bool) -> None:
    """Refuse a guest or a new player while the class list is closed, or the server is locked."""
    if club.records.door.list_closed and not _is_hosts_bot(club, connection, bot):
        raise Refusal(Reason.not_on_the_list)
    if club.records.door.locked:
        raise Refusal(Reason.locked)


def check_listed(club: ClubState, member: Member, player: Player) -> None:
    if not passes_the_list(club, member, player):
        raise Refusal(Reason.not_on_the_list)


def passes_the_list(club: ClubState, member: Member, player: Player) -> bool:
    """Whether a known player may come in. A closed class list stops others, unless they have something to finish."""
    if not club.records.door.list_closed or player.listed or _is_hosts_bot(club, member.connection, player.bot):
        return True
    seats = (seat for table in club.tables.values() if table.unfinished for seat in table.roster.seats)
    return club.is_in_tournament(player.id) or any(seat.player == player.id for seat in seats)


def keep_strangers_out(club: ClubState, connections: Iterable[Connection], step: ClubStep) -> None:
    """At these connections' tables, keep those who are not on a closed class list out of the next match."""
    closed = club.records.door.list_closed
    tables = dict.fromkeys(club.callers[each].table for each in connections if each in club.callers)
    for table in tables:
        if not table or table.setup.tournament:
            continue
        for waiting in table.roster.line.waiting.values():
            if closed and _is_stranger(club, waiting.player, waiting.connection, waiting.bot):
                step.emit(HangUp(waiting.connection, Refusal(Reason.only_the_class_now)))
        for seat in table.roster.seats:
            kept_out = closed and not seat.house and _is_stranger(club, seat.player, seat.connection, seat.bot)
            if kept_out != seat.consent.kept_out:
                step.emit(TellTable(table.setup.id, KeepOut(seat.id, kept_out)))


def _is_stranger(club: ClubState, player_id: str, connection: Connection | None, bot: bool) -> bool:
    """Whether someone is neither on the class list, nor in the tournament, nor a bot on the host's computer."""
    player = club.records.players.get(player_id)
    if player and (player.listed or club.is_in_tournament(player.id)):
        return False
    return connection is None or not _is_hosts_bot(club, connection, bot)


def check_may_play(club: ClubState, connection: Connection, bot: bool = False) -> None:
    """Refuse a stranger anything new while the class list is closed, even one who came in before it was."""
    player = club.player_at(connection)
    player_id = player.id if player else ""
    if club.records.door.list_closed and _is_stranger(club, player_id, connection, player.bot if player else bot):
        raise Refusal(Reason.not_on_the_list)


def _is_hosts_bot(club: ClubState, connection: Connection, bot: bool) -> bool:
    return bot and is_loopback(club.callers[connection].address)


# What the hub asks before it lets a connection come to a table. These change nothing.


def name_at_table(club: ClubState, connection: Connection, typed: str, bot: bool) -> str:
    """The name that a connection goes by. A guest gets a number after a player's name, unless both are bots."""
    check_may_play(club, connection, bot)
    if player := club.player_at(connection):
        return player.name
    name = clean_name(typed) or "Player"
    owner = club.register.called(name)
    if owner and owner.banned:
        raise Refusal(Reason.banned)
    check_lock(club, connection, bot)
    return club.register.free_name(name) if owner and not (owner.bot and bot) else name


def check_not_banned(club: ClubState, seat: Seat) -> None:
    """Refuse the owner of a seat that was asleep in the store when they were banned."""
    owner = club.records.players.get(seat.player) or club.register.called(seat.name)
    if owner and owner.banned:
        raise Refusal(Reason.banned)


def check_lock(club: ClubState, connection: Connection, bot: bool = False) -> None:
    """Refuse a stranger while newcomers are kept out. One may still watch without a name, as a projector does."""
    member = club.members.by_connection.get(connection)
    if not (member and member.admitted):
        check_newcomer(club, connection, bot)
