"""All that a server stores besides tables: its players, its lock and its tournament, each as a row."""

import logging
from collections.abc import Mapping

from msgspec import Struct

from war_protocol.wire import pack, unpack
from war_server.lobby.players import Player
from war_server.lobby.tournament import Tournament

log = logging.getLogger("war")
Rows = Mapping[str, bytes | None]
"""By key. None erases."""
DOOR, TOURNAMENT = "door", "tournament"
"""Every other key is a player's id."""


class Door(Struct, frozen=True):
    locked: bool = False


class Records:
    """The hub has two: the latest, which it changes, and one that is read back from each commit, which it shows."""

    def __init__(self, rows: Rows) -> None:
        self.players: dict[str, Player] = {}
        self.door = Door()
        self.tournament: Tournament | None = None
        self.changed: set[str] = set()  # keys, since the last `take_changes`
        self.version = 0
        self.read(rows)

    def name_of(self, player_id: str) -> str:
        return player.name if (player := self.players.get(player_id)) else "Someone"

    def take_changes(self) -> Rows:
        keys, self.changed = self.changed, set()
        others = {DOOR: self.door, TOURNAMENT: self.tournament}
        values = {key: others.get(key) or self.players.get(key) for key in keys}
        return {key: pack(value) if value else None for key, value in values.items()}

    def read(self, rows: Rows) -> None:
        self.version += 1
        for key, row in rows.items():
            try:
                self._read_row(key, row)
            except ValueError as error:
                log.warning("The record '%s' is damaged, and is left out: %s", key, error)

    def _read_row(self, key: str, row: bytes | None) -> None:
        if key == DOOR:
            self.door = Door() if row is None else unpack(row, Door)
        elif key == TOURNAMENT:
            self.tournament = None if row is None else unpack(row, Tournament)
        elif row is None:
            self.players.pop(key, None)
        else:
            self.players[key] = unpack(row, Player)
