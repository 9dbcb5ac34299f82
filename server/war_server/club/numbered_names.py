"""Clearing away a player such as "Cat (2)", whom someone made only because their device could not yet be Cat."""

import re

from war_protocol.names import alike, free_name
from war_server.club.players import Player
from war_server.club.state import ClubState


def drop_unused(club: ClubState, device: str, player: Player) -> None:
    """Drop the numbered namesakes that were made on this device and never played, now that it can be this player."""
    devices = club.register.devices
    for other in club.register.on_device(device):
        if _is_numbered_after(other.name, player.name) and devices.of(other.id) == [device] and _is_unused(club, other):
            devices.link(device, player.id, club.today(), as_own=devices.get(device).own == other.id)
            club.register.drop(other)


def _is_numbered_after(name: str, original: str) -> bool:
    number = re.search(r"\((\d+)\)$", name)
    if not number or name == original:
        return False
    return alike(name, free_name(original, lambda each: each == original, iter([int(number[1])])))


def _is_unused(club: ClubState, player: Player) -> bool:
    if player.ever.tally.played or player.listed or player.banned or club.is_in_use(player.id):
        return False
    matches = [table for table in club.tables.values() if table.phase != "waiting"]
    is_seated = any(seat.player == player.id for table in matches for seat in table.roster.seats)
    return not (is_seated or player.id in club.dealt_in)
