"""How a connection becomes a player: by `Identify`, or by `Device` and then `NewPlayer` or `SignIn`."""

from msgspec import structs

from war_protocol import club as messages
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.limits import Limit
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_server.club import admission, editing, faces, giving, numbered_names, secret_pictures
from war_server.club.devices import device_key
from war_server.club.effects import ClubStep, Log, TellTable
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState
from war_server.settings import MAX_ADDRESS, MAX_MADE_ON_DEVICE
from war_server.table.commands import RenameWatcher


def identify(club: ClubState, member: Member, hello: messages.Identify, step: ClubStep) -> None:
    """Sign a connection in as its device's own player. If the device has none, make one."""
    _set_device(club, member, hello.secret, step)
    name = clean_name(hello.name) or "Player"
    own = club.records.players.get(club.register.devices.get(member.device).own)
    if own and own.banned:
        raise Refusal(Reason.banned)
    if own and not (hello.rename and name != own.name):
        _check_may_become(club, member, own)
        _welcome(club, member, own, step)
        return
    owner = admission.owner_of(club, name)
    if owner and owner is not own and _is_to_be_had(club, owner, hello.bot):
        _check_may_become(club, member, owner)
        if owner.bot:
            club.register.devices.unlink_all(owner.id)
        _welcome(club, member, _claim(club, owner), step, as_own=True)
    elif own:
        _check_may_become(club, member, own)
        if editing.may_take_name(club, member, own, name, step):
            _welcome(club, member, editing.rename(club, own, name, step, by_host=False), step)
    elif _may_make_player(club, member, name, hello.bot, step):
        if player := admission.add_if_room(club, name, hello.bot):
            _welcome(club, member, player, step, as_own=True)
        else:
            club.limits.note(Limit.too_many_players, club.source_of(member).shown, step.now)
            step.send(member.connection, messages.You(""))


def greet_device(club: ClubState, member: Member, hello: messages.Device, step: ClubStep) -> None:
    _set_device(club, member, hello.secret, step, hello.address)
    member.wants_faces = True
    member.asks_about = hello.about
    member.told_faces = None


def new_player(club: ClubState, member: Member, typed: str, step: ClubStep) -> None:
    _check_has_device(member)
    name = clean_name(typed) or "Player"
    if owner := admission.owner_of(club, name):  # even when locked, since that is how a known player finds their id
        step.send(member.connection, faces.taken(club, member.device, name, owner))
    elif _may_make_player(club, member, name, False, step):
        if player := admission.add_if_room(club, name):
            member.came_by = "sign_in"
            _welcome(club, member, player, step)
        else:
            step.refuse(member.connection, Refusal(Reason.too_many_players))


def sign_in(club: ClubState, member: Member, message: messages.SignIn, step: ClubStep) -> None:
    """Sign a connection in as a known player, if its device or its pictures show that it may be them."""
    player = _person_with_id(club, member, message.player)
    played_here = faces.has_played_on(club, member.device, player)
    if message.again and player.is_only_a_name and not played_here:  # as after a merge that the device slept through
        raise Refusal(Reason.unknown_player)
    is_back = played_here and (message.again or member.player == player.id)
    _check_may_become(club, member, player, is_back)
    if message.old_secret and not played_here:
        _adopt_second_player(club, member, player, message.old_secret)
    if not (is_back or faces.is_known_on(club, member.device, player)):
        if not player.claimed:
            player = _claim(club, player)
        elif not player.pictures:
            step.refuse(member.connection, Refusal(Reason.host_needed))
            return
        elif not secret_pictures.check(club, member, player, message.pictures, step):
            return
    is_new_here = not played_here or club.requests.agreed_player(member.device) == player.id
    member.came_by = "return" if message.again and not is_new_here else "sign_in"
    _welcome(club, member, player, step)
    if is_new_here:
        numbered_names.drop_unused(club, member.device, player)
        faces.tell_faces(club, member, step)


def ask_host(club: ClubState, member: Member, player_id: str, step: ClubStep) -> None:
    player = _person_with_id(club, member, player_id)
    face = faces.face_of(club, member.device, player)
    if face.open and admission.passes_the_list(club, member, player):
        step.send(member.connection, messages.LetIn(face))
    elif club.requests.ask(member.device, player.id, club.source_of(member), step.now):
        words = giving.how_to_agree(club, player.name, member.device)
        step.emit(Log(f"A device asks to be {player.name}. To agree, type: {words}"))


def ask_to_come_in(club: ClubState, member: Member, typed: str, step: ClubStep) -> None:
    """Ask the host to let a newcomer in under this name. No player is made until the host agrees."""
    _check_has_device(member)
    name = clean_name(typed) or "Player"
    agreed = club.records.players.get(club.requests.agreed_player(member.device))
    if agreed and club.requests.agreed_name(member.device) == name:  # the device was asleep when the host agreed
        step.send(member.connection, messages.LetIn(faces.face_of(club, member.device, agreed)))
        return
    _check_device_not_banned(club, member)
    _check_device_has_room(club, member)
    if admission.owner_of(club, name):
        name = club.register.free_name(name)
    if club.requests.ask(member.device, "", club.source_of(member), step.now, name):
        words = giving.how_to_agree(club, name, member.device)
        step.emit(Log(f"A newcomer asks to come in as {name}. To agree, type: {words}"))


def _set_device(club: ClubState, member: Member, secret: bytes, step: ClubStep, reported_address: str = "") -> None:
    device = device_key(hashed(secret))
    if member.player and member.device != device:
        raise Refusal(Reason.identified_already)
    member.device = device
    member.reported_address = reported_address[:MAX_ADDRESS] or member.reported_address
    if not club.register.devices.get(device).players:
        club.guesses.note_new_device(device, club.source_of(member), step.now)


def _check_has_device(member: Member) -> None:
    if not member.device:
        raise Refusal(Reason.device_first)


def _person_with_id(club: ClubState, member: Member, player_id: str) -> Player:
    """The player whom this connection asks to be."""
    _check_has_device(member)
    player = club.records.players.get(player_id)
    if not player or player.bot:
        raise Refusal(Reason.unknown_player)
    if player.banned:
        raise Refusal(Reason.banned if faces.has_played_on(club, member.device, player) else Reason.name_banned)
    return player


def _check_may_become(club: ClubState, member: Member, player: Player, is_back: bool = False) -> None:
    if member.player == player.id:
        return
    _check_may_switch(club, member)
    if not is_back:
        admission.check_listed(club, member, player)


def _check_may_switch(club: ClubState, member: Member) -> None:
    """Refuse a change of player while the last one has a seat, or is in line for one."""
    table = club.callers[member.connection].table
    if member.player and table and (table.roster.seat_of(member.connection) or member.connection in table.roster.queue):
        raise Refusal(Reason.leave_first)


def _may_make_player(club: ClubState, member: Member, name: str, bot: bool, step: ClubStep) -> bool:
    """Raise Refusal if this connection may make no player. If the name is taken, tell it so and return False."""
    _check_device_not_banned(club, member)
    admission.check_newcomer(club, member.connection, bot)
    if owner := club.register.called(name):
        step.send(member.connection, faces.taken(club, member.device, name, owner))
        return False
    _check_may_switch(club, member)
    _check_device_has_room(club, member)
    return True


def _check_device_not_banned(club: ClubState, member: Member) -> None:
    if any(player.banned for player in club.register.on_device(member.device)):
        raise Refusal(Reason.banned)


def _check_device_has_room(club: ClubState, member: Member) -> None:
    if sum(not player.listed for player in club.register.on_device(member.device)) >= MAX_MADE_ON_DEVICE:
        raise Refusal(Reason.device_has_too_many_players)


def _is_to_be_had(club: ClubState, owner: Player, by_a_bot: bool) -> bool:
    """Whether any device may become this player. A bot has a new secret at each run, so the next bot may."""
    if not owner.claimed:
        return owner.bot == by_a_bot
    busy = club.is_connected(owner.id) or club.is_in_tournament(owner.id)
    return owner.bot and by_a_bot and not busy and not club.records.door.locked


def _claim(club: ClubState, player: Player) -> Player:
    return club.register.put(structs.replace(player, claimed=True))


def _adopt_second_player(club: ClubState, member: Member, player: Player, old_secret: bytes) -> None:
    """Release 0.2.0 gave a second player at one screen a secret of their own. Move them from it to the real device."""
    old_device = device_key(hashed(old_secret))
    if faces.has_played_on(club, old_device, player):
        club.register.devices.unlink(old_device, player.id)
        club.register.devices.link(member.device, player.id, club.today())


def _welcome(club: ClubState, member: Member, player: Player, step: ClubStep, as_own: bool = False) -> None:
    club.register.devices.link(member.device, player.id, club.today(), as_own)
    club.requests.close(member.device, player.id)
    if member.player != player.id and member.came_by != "return":  # whoever was at the door has got in another way
        club.requests.close(member.device, "")
    table = club.callers[member.connection].table
    if table and member.player not in ("", player.id):
        step.emit(TellTable(table.setup.id, RenameWatcher(member.connection, player.name)))
    club.members.sign_in(member, player.id)
    faces.tell_faces(club, member, step)
    faces.tell_you(club, member, step)
