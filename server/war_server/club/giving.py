"""The host's ways to let a device be a player: agreeing to its request, releasing a name, and merging two players."""

from msgspec import structs

from war_protocol import host_commands as h
from war_protocol.club import LetIn
from war_protocol.errors import Refusal
from war_protocol.host_words import words_to_agree
from war_protocol.names import alike
from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_server.club import admission, class_list, editing, faces, places
from war_server.club.effects import ClubStep, Log
from war_server.club.players import Player
from war_server.club.ranking import rank
from war_server.club.requests import Request
from war_server.club.state import ClubState
from war_server.table.effects import HangUp


def give(club: ClubState, name: str, request_id: int, step: ClubStep) -> h.Done:
    """Agree to the request for this name. If there is none, let in the next device that asks to be that player."""
    player = club.register.called(name)
    if player and player.banned:
        raise Refusal(Reason.is_banned, name=player.name)
    requests = _requests_for(club, name, request_id)
    if len(requests) > 1:
        raise Refusal(Reason.several_requests, name=player.name if player else name)
    if requests:
        return _let_in(club, requests[0], step)
    if request_id or not player:
        raise _nobody_asks(name, player, request_id)
    club.register.put(structs.replace(player, claimed=False))
    return h.Done.of(Outcome.name_released, name=player.name)


def deny(club: ClubState, name: str, request_id: int, step: ClubStep) -> h.Done:
    """Turn down the requests for this name, and take back a `give` that no device has used yet."""
    player = club.register.called(name)
    requests = _requests_for(club, name, request_id)
    if not requests and (request_id or not player or player.claimed):
        raise _nobody_asks(name, player, request_id)
    if player:
        club.register.put(structs.replace(player, claimed=True))
    for request in requests:
        club.requests.close(request.device, request.player)
        for member in club.members.on_device(request.device):
            step.refuse(member.connection, Refusal(Reason.host_said_no))
    return h.Done.of(Outcome.denied if requests else Outcome.release_undone, name=player.name if player else name)


def how_to_agree(club: ClubState, name: str, device: str) -> str:
    """The command that the host types to agree to this device's request for this name."""
    has_a_rival = len(_requests_for(club, name, request_id=0)) > 1
    return words_to_agree(name, club.requests.id_from(device), has_a_rival)


def drop_lapsed(club: ClubState, step: ClubStep) -> None:
    """Drop the requests that are too old, and tell those who have nothing to do but wait for the answer."""
    for request in club.requests.drop_lapsed(club.records.players, step.now):
        for member in club.members.on_device(request.device):
            if not member.player and member.wants_faces:
                step.refuse(member.connection, Refusal(Reason.request_lapsed))


def forget_devices(club: ClubState) -> None:
    """Forget every device. Players who have pictures sign in with those, and any other name goes to whoever asks."""
    for player in list(club.records.players.values()):
        club.register.devices.unlink_all(player.id)
        if not player.pictures:
            club.register.put(structs.replace(player, claimed=False))


def _requests_for(club: ClubState, name: str, request_id: int) -> list[Request]:
    player = club.register.called(name)

    def is_for_the_name(request: Request) -> bool:
        if request.player:
            return player is not None and request.player == player.id
        return alike(request.new_name, name)

    return [each for each in club.requests if is_for_the_name(each) and request_id in (0, each.id)]


def _nobody_asks(name: str, player: Player | None, request_id: int) -> Refusal:
    reason = Reason.no_request if player or request_id else Reason.no_such_player
    return Refusal(reason, name=player.name if player else name)


def _let_in(club: ClubState, request: Request, step: ClubStep) -> h.Done:
    """Let one device in, and leave the door as it is. A closed class list gets the player's name."""
    player = club.records.players.get(request.player)
    name = player.name if player else _name_for_newcomer(club, request.new_name)
    player = club.register.called(name)
    joins_the_list = club.records.door.list_closed and not (player and player.listed)
    if joins_the_list:
        class_list.add(club, name, step)
        player = club.register.called(name)
    if not (player := player or admission.add_if_room(club, name)):
        raise Refusal(Reason.no_room_for_pupil)
    club.requests.agree(request, player.id, step.now)
    club.register.devices.link(request.device, player.id, club.today())
    for member in club.members.on_device(request.device):
        faces.tell_faces(club, member, step)
        step.send(member.connection, LetIn(faces.face_of(club, request.device, player)))
    return h.Done.of(Outcome.let_in_and_listed if joins_the_list else Outcome.let_in, name=player.name)


def _name_for_newcomer(club: ClubState, wanted: str) -> str:
    """The name that they asked for, which the host may have added meanwhile. If it is taken, a numbered one."""
    owner = club.register.called(wanted)
    is_taken = owner and (owner.bot or club.register.devices.of(owner.id))
    return club.register.free_name(wanted) if is_taken else wanted


def merge(club: ClubState, player: Player, other: Player, step: ClubStep) -> h.Done:
    """Make two players one, who has the first's name, the other's devices, and the records of both.

    Pairings and seats know a player by id, so the merged player takes the id that has the place in the tournament.
    """
    devices = club.register.devices
    if other is player or other.banned or not devices.of(other.id):
        raise Refusal(Reason.give_to_whom, name=player.name)
    kept, spare = (other, player) if _has_the_better_place(club, other, player) else (player, other)
    for member in club.members.of(player.id):
        if not faces.has_played_on(club, member.device, other):
            club.members.remove(member.connection)
            step.emit(HangUp(member.connection, Refusal(Reason.name_given_away)))
    is_own = {key: devices.get(key).own in (player.id, other.id) for key in devices.of(other.id)}
    both_histories = club.records.history_of(player).followed_by(club.records.history_of(other))
    club.register.drop(player)
    club.register.drop(other)
    merged = club.register.put(structs.replace(player.taking_over(other), id=kept.id))
    club.register.put_history(merged, both_histories)
    places.hand_over(club, spare.id, merged.id)
    for key, as_own in is_own.items():
        devices.link(key, merged.id, club.today(), as_own)
    for member in club.members.of(spare.id):
        club.members.sign_in(member, merged.id)
    club.withdraw(spare.id)
    if club.records.tournament and spare.id in club.records.tournament.entrants:  # its pairings still need a name
        club.register.put(Player(spare.id, other.name, bot=other.bot, animal=other.animal))
    editing.announce(club, merged, step)
    step.emit(Log(f"{other.name} is now {player.name}"))
    return h.Done.of(Outcome.merged, other=other.name, name=player.name)


def _has_the_better_place(club: ClubState, one: Player, rival: Player) -> bool:
    """Whether `one` has the better place in the tournament: still in it, then sitting at its match, then ahead."""
    tournament = club.records.tournament
    if not tournament or one.id not in tournament.entrants:
        return False
    if rival.id not in tournament.entrants:
        return True
    entrants = rank(tournament)
    tables = [club.tables[each.table] for each in tournament.open_pairings if each.table in club.tables]
    seated = {seat.player for table in tables for seat in table.roster.seats if seat.here}

    def merit(player: Player) -> tuple[bool, bool, int]:
        return club.is_in_tournament(player.id), player.id in seated, -entrants[player.id].place

    return merit(one) > merit(rival)
