"""Changing a player's name, animal or pictures, and telling those who need to know."""

from msgspec import structs

from war_protocol import club as messages
from war_protocol.errors import Refusal
from war_protocol.names import clean_name
from war_protocol.pictures import ANIMALS, SECRET_LENGTH
from war_protocol.reasons import Reason
from war_server.club import admission, faces, secret_pictures
from war_server.club.effects import ClubStep, Log, TellTable
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState
from war_server.table.commands import RenameSeat, RenameWatcher


def edit(club: ClubState, member: Member, change: messages.Edit, step: ClubStep) -> None:
    """Make all the changes that a player asks for, or none of them."""
    player = club.player_at(member.connection)
    if not player:
        raise Refusal(Reason.sign_in_first)
    if change.animal and (player.bot or change.animal not in ANIMALS):
        raise Refusal(Reason.no_such_animal)
    if len(change.pictures) not in (0, SECRET_LENGTH):
        raise Refusal(Reason.too_few_pictures)
    name = clean_name(change.name) or player.name
    if name != player.name and not may_take_name(club, member, player, name, step):
        return
    replaces_pictures = change.pictures and player.pictures
    if replaces_pictures and not secret_pictures.check(club, member, player, change.old_pictures, step):
        return
    changed = structs.replace(
        player,
        name=name,
        animal=change.animal or player.animal,
        pictures=change.pictures or player.pictures,
        declined_pictures=player.declined_pictures or change.declines_pictures,
    )
    update(club, changed, step)


def may_take_name(club: ClubState, member: Member, player: Player, name: str, step: ClubStep) -> bool:
    """Raise Refusal if the player may not change their name. If this one is taken, say so and return False."""
    owner = admission.owner_of(club, name)
    if player.name_fixed or club.records.door.locked:
        raise Refusal(Reason.name_set_by_host)
    if owner and owner.id != player.id:
        step.send(member.connection, faces.taken(club, member.device, name, owner))
        return False
    return True


def rename(club: ClubState, player: Player, name: str, step: ClubStep, by_host: bool) -> Player:
    return update(club, structs.replace(player, name=name, named_by_host=by_host), step)


def update(club: ClubState, player: Player, step: ClubStep) -> Player:
    """Store a changed player, and announce the change."""
    old_name = club.records.name_of(player.id)
    club.register.put(player)
    announce(club, player, step)
    if old_name != player.name:
        step.emit(Log(f"{old_name} is now called {player.name}"))
        _rename_empty_seats(club, player, step)
    return player


def _rename_empty_seats(club: ClubState, player: Player, step: ClubStep) -> None:
    """Rename the seats that the player is cut off from or has left, since their rivals still see those."""
    for table_id, table in club.tables.items():
        for seat in table.roster.seats:
            if seat.player == player.id and seat.connection is None:
                step.emit(TellTable(table_id, RenameSeat(seat.id, player.name, player.id, player.animal)))


def announce(club: ClubState, player: Player, step: ClubStep) -> None:
    """Tell the player's connections who they now are, and the tables that they are at."""
    for member in club.members.of(player.id):
        faces.tell_you(club, member, step)
        if not (table := club.callers[member.connection].table):
            continue
        if seat := table.roster.seat_of(member.connection):
            step.emit(TellTable(table.setup.id, RenameSeat(seat.id, player.name, player.id, player.animal)))
        else:
            step.emit(TellTable(table.setup.id, RenameWatcher(member.connection, player.name)))
