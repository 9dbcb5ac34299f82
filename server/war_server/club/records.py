"""All that the club stores, each as a row: players, their devices and histories, the lock and the tournaments."""

from collections.abc import Mapping

from msgspec import Struct

from war_protocol.wire import unpack
from war_server.club.devices import DEVICE_PREFIX, Device
from war_server.club.history import HISTORY_PREFIX, History, from_totals
from war_server.club.past import PAST_PREFIX, PastTournament, as_past
from war_server.club.players import Player
from war_server.club.tournament import Tournament

DOOR, TOURNAMENT = "door", "tournament"
"""The keys of those two rows. Every other key has a prefix that says its kind, or is a player's id."""


class Door(Struct, frozen=True):
    """Who may come in."""

    locked: bool = False
    list_closed: bool = False
    """Whether only those on the class list may play."""

    @property
    def is_shut(self) -> bool:
        """Whether a newcomer has to ask the host."""
        return self.locked or self.list_closed


Value = Player | Device | Door | Tournament | History | PastTournament


def decode_rows(rows: Mapping[str, bytes]) -> tuple[dict[str, Value], list[str]]:
    """Return the values by key, and a warning for each row that is damaged."""
    values: dict[str, Value] = {}
    warnings = []
    for key, row in rows.items():
        try:
            values[key] = _decode(key, row)
        except ValueError as error:
            warnings.append(f"The record '{key}' is damaged, and is left out: {error}")
    return values, warnings


def _decode(key: str, row: bytes) -> Value:
    if key == DOOR:
        return unpack(row, Door)
    if key == TOURNAMENT:
        return unpack(row, Tournament)
    if key.startswith(DEVICE_PREFIX):
        return unpack(row, Device)
    if key.startswith(HISTORY_PREFIX):
        return unpack(row, History)
    if key.startswith(PAST_PREFIX):
        return unpack(row, PastTournament)
    player = unpack(row, Player)
    if player.id != key:
        raise ValueError("it holds another player's id")
    return player


class Records:
    """The stored values, sorted by kind. The club has two: the latest, and what is known to be on the disk."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.players: dict[str, Player] = {}
        self.devices: dict[str, Device] = {}
        self.histories: dict[str, History] = {}  # by the row's key, as are the past tournaments
        self.past: dict[str, PastTournament] = {}
        self.door = Door()
        self.tournament: Tournament | None = None
        self.renames = 0  # how often a player has got a new name
        self.update(values)

    def name_of(self, player_id: str) -> str:
        return player.name if (player := self.players.get(player_id)) else "Someone"

    def history_of(self, player: Player) -> History:
        return self.histories.get(HISTORY_PREFIX + player.id) or from_totals(player)

    def finished_tournaments(self) -> list[PastTournament]:
        """The past tournaments, and the present one if it is over, with the latest first."""
        finished = sorted(self.past.values(), key=lambda each: -each.number)
        if self.tournament and self.tournament.stage == "over":
            finished.insert(0, as_past(self.tournament, finished[0].number + 1 if finished else 1))
        return finished

    def get(self, key: str) -> Value | None:
        if key == DOOR:
            return self.door
        if key == TOURNAMENT:
            return self.tournament
        return self.players.get(key) or self.devices.get(key) or self.histories.get(key) or self.past.get(key)

    def update(self, values: Mapping[str, Value | None]) -> None:
        """Take these values in. None erases."""
        for key, value in values.items():
            if isinstance(value, Door):
                self.door = value
            elif isinstance(value, Player):
                if key in self.players and self.players[key].name != value.name:
                    self.renames += 1
                self.players[key] = value
            elif isinstance(value, Device):
                self.devices[key] = value
            elif isinstance(value, History):
                self.histories[key] = value
            elif isinstance(value, PastTournament):
                self.past[key] = value
            elif key == TOURNAMENT:
                self.tournament = value
            else:
                for rows in (self.players, self.devices, self.histories, self.past):
                    rows.pop(key, None)
