"""What a connection is told about its own player, and about the players whom its device could be."""

from war_protocol import club as messages
from war_server.club.effects import ClubStep
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState


def has_played_on(club: ClubState, device: str, player: Player) -> bool:
    return player.id in club.register.devices.get(device).players


def is_known_on(club: ClubState, device: str, player: Player) -> bool:
    """Whether a tap on the name is enough on this device, because they have played on it or the host has agreed."""
    if club.requests.agreed_player(device) == player.id:
        return True
    return has_played_on(club, device, player) and not (player.pictures and club.register.class_size)


def face_of(club: ClubState, device: str, player: Player) -> messages.Face:
    is_open = not player.claimed or is_known_on(club, device, player)
    return messages.Face(player.id, player.name, player.animal, bool(player.pictures), is_open)


def taken(club: ClubState, device: str, name: str, owner: Player) -> messages.Taken:
    face = None if owner.bot else face_of(club, device, owner)
    return messages.Taken(name, club.register.free_name(name), face)


def tell_you(club: ClubState, member: Member, step: ClubStep) -> None:
    player = club.records.players[member.player]
    member.told_offer = _is_offered_pictures(club, player)
    you = messages.You(
        player.name, player.id, player.animal, bool(player.pictures), member.told_offer, player.name_fixed
    )
    step.send(member.connection, you)


def tell_changes(club: ClubState, member: Member, step: ClubStep) -> None:
    """Send `Faces` if they have changed, and `You` if it is time to offer the player pictures."""
    tell_faces(club, member, step)
    player = club.records.players.get(member.player)
    if player and not member.told_offer and _is_offered_pictures(club, player):
        tell_you(club, member, step)


def tell_faces(club: ClubState, member: Member, step: ClubStep) -> None:
    """Send `Faces` to a connection that has sent `Device`, if they differ from the last that it got."""
    if not member.wants_faces:
        return
    edition = club.register.edition, club.records.door, club.requests.agreed_player(member.device)
    if member.told_faces and member.faces_edition == edition:
        return
    member.faces_edition = edition
    faces = _faces(club, member.device, member.asks_about)
    if faces != member.told_faces:
        member.told_faces = faces
        step.send(member.connection, faces)


def _faces(club: ClubState, device: str, asks_about: str) -> messages.Faces:
    def shown(players: list[Player]) -> list[messages.Face]:
        return [face_of(club, device, player) for player in players if not (player.banned or player.bot)]

    played_here = shown(club.register.on_device(device))
    own = club.register.devices.get(device).own
    other = club.records.players.get(asks_about)
    about = shown([other] if other else [])
    return messages.Faces(
        played_here=played_here,
        own=own if any(face.id == own for face in played_here) else "",
        class_list=shown(club.register.class_list()),
        closed=club.records.door.list_closed,
        locked=club.records.door.locked,
        about=about[0] if about else None,
    )


def _is_offered_pictures(club: ClubState, player: Player) -> bool:
    """Whether to offer them pictures. Their first match counts once it is on the disk, as its result is shown then."""
    if player.bot or player.pictures or player.declined_pictures:
        return False
    stored = club.saving.on_disk.players.get(player.id)
    return stored is not None and stored.ever.tally.played > 0
