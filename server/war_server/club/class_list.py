"""The host's commands about the class list and secret pictures. Pictures go in the answers, and never in the log."""

from msgspec import structs

from war_protocol import host_commands as h
from war_protocol.errors import Refusal
from war_protocol.host_commands import MAX_PUPILS
from war_protocol.names import clean_name
from war_protocol.outcomes import Outcome
from war_protocol.pictures import SECRET_PICTURES
from war_protocol.reasons import Reason
from war_server.club import admission, editing, secret_pictures
from war_server.club.effects import ClubStep
from war_server.club.players import Player
from war_server.club.state import ClubState


def add(club: ClubState, typed: str, step: ClubStep) -> h.Done:
    """Put a name on the list. A player who has that name keeps their record, and any pictures."""
    if not (name := clean_name(typed)):
        raise Refusal(Reason.blank_name)
    known = club.register.called(name)
    if known:
        _check_can_have_pictures(known)
    if club.register.class_size >= MAX_PUPILS and not (known and known.listed):
        raise Refusal(Reason.class_list_full, count=MAX_PUPILS)
    player = known or admission.add_if_room(club, name)
    if not player:
        raise Refusal(Reason.no_room_for_pupil)
    pictures = player.pictures or secret_pictures.choose(club)
    player = editing.update(club, structs.replace(player, listed=True, claimed=True, pictures=pictures), step)
    return _with_pictures(Outcome.listed, player)


def unlist(club: ClubState, player: Player, step: ClubStep) -> h.Done:
    if not player.listed:
        raise Refusal(Reason.is_not_listed, name=player.name)
    editing.update(club, structs.replace(player, listed=False), step)
    return h.Done.of(Outcome.unlisted, name=player.name)


def close(club: ClubState, closed: bool, step: ClubStep) -> h.Done:
    club.records.door = structs.replace(club.records.door, list_closed=closed)
    admission.keep_strangers_out(club, club.callers, step)
    return h.Done.of(Outcome.list_closed if closed else Outcome.list_open)


def new_pictures(club: ClubState, player: Player, step: ClubStep) -> h.Done:
    _check_can_have_pictures(player)
    player = editing.update(club, structs.replace(player, claimed=True, pictures=secret_pictures.choose(club)), step)
    return _with_pictures(Outcome.new_pictures, player)


def show(club: ClubState) -> h.ClassList:
    pupils = [h.Pupil(player.name, player.animal, player.pictures) for player in club.register.class_list()]
    return h.ClassList(pupils, club.records.door.list_closed)


def _check_can_have_pictures(player: Player) -> None:
    if player.banned:
        raise Refusal(Reason.is_banned, name=player.name)
    if player.bot:
        raise Refusal(Reason.is_a_bot, name=player.name)


def _with_pictures(outcome: Outcome, player: Player) -> h.Done:
    """An answer that gives a player's pictures as emoji and as numbers, which need no translation."""
    pictures = " ".join(SECRET_PICTURES[number].emoji for number in player.pictures)
    return h.Done.of(outcome, name=player.name, pictures=pictures, numbers=" ".join(map(str, player.pictures)))
