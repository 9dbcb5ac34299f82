"""Making a player's secret pictures, and checking a try at them."""

from war_protocol.errors import Refusal
from war_protocol.pictures import SECRET_LENGTH, SECRET_PICTURES, Pictures
from war_protocol.reasons import Reason
from war_server.club import faces
from war_server.club.effects import ClubStep, Log
from war_server.club.guesses import Try
from war_server.club.members import Member
from war_server.club.players import Player
from war_server.club.state import ClubState


def choose(club: ClubState) -> Pictures:
    return tuple(int.from_bytes(club.random(8)) % len(SECRET_PICTURES) + 1 for _ in range(SECRET_LENGTH))


def check(club: ClubState, member: Member, player: Player, pictures: Pictures, step: ClubStep) -> bool:
    """Return whether these are the player's pictures. If not, or if it may not try now, tell the connection why."""
    attempt = Try(member.device, club.source_of(member), player.id, faces.has_played_on(club, member.device, player))
    minutes = club.guesses.minutes_to_wait(attempt, step.now)
    if pictures and not minutes:
        if pictures == player.pictures:
            return True
        if club.guesses.note_wrong(attempt, step.now):
            address = attempt.source.shown
            news = f"Wrong pictures for {player.name} stopped a device at {address}, and new devices there."
            step.emit(Log(f"{news} To lift that, type: unblock {address}"))
        minutes = club.guesses.minutes_to_wait(attempt, step.now)
    if minutes:
        step.refuse(member.connection, Refusal(Reason.too_many_guesses, count=minutes))
    else:
        step.refuse(member.connection, Refusal(Reason.wrong_pictures if pictures else Reason.pictures_needed))
    return False
