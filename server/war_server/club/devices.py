"""Which players have played on which devices. A device is a browser's cookie, or a profile's secret."""

from collections.abc import Callable

from msgspec import Struct, structs

from war_server.settings import MAX_DEVICES_OF_PLAYER, MAX_PLAYERS_ON_DEVICE

DEVICE_PREFIX = "device:"


def device_key(secret_hash: bytes) -> str:
    """The key of a device's record. The secret itself is never stored."""
    return DEVICE_PREFIX + secret_hash.hex()


class Device(Struct, frozen=True, array_like=True):
    """A device's record. It is stored field by field in this order, so a new field goes last and has a default."""

    players: tuple[str, ...] = ()
    """The ids of those who have played on it, latest first."""
    own: str = ""
    """The player whom `Identify` signs in."""
    used_on: str = ""
    """The date of its latest sign-in."""


class Devices:
    """The devices' records, found by key or by player. A device that has no players has no record."""

    def __init__(self, records: dict[str, Device], touch: Callable[[str], None]) -> None:
        """`touch` is told the key of each record that changes."""
        self._records = records
        self._touch = touch
        self._by_player: dict[str, list[str]] = {}
        for key, device in records.items():
            for player_id in device.players:
                self._by_player.setdefault(player_id, []).append(key)

    def get(self, key: str) -> Device:
        return self._records.get(key, Device())

    def of(self, player_id: str) -> list[str]:
        """The keys of the devices on which this player has played."""
        return list(self._by_player.get(player_id, ()))

    def player_ids(self) -> list[str]:
        return list(self._by_player)

    def link(self, key: str, player_id: str, today: str, as_own: bool = False) -> None:
        """Make this the device's latest player. Where either has too many links, the one longest unused is dropped."""
        old = self.get(key)
        if player_id not in old.players:
            keys = self.of(player_id)
            if len(keys) >= MAX_DEVICES_OF_PLAYER:
                self.unlink(min(keys, key=lambda each: self.get(each).used_on), player_id)
            if len(old.players) >= MAX_PLAYERS_ON_DEVICE:
                self.unlink(key, next(each for each in reversed(old.players) if each != old.own))
            self._by_player.setdefault(player_id, []).append(key)
        others = [each for each in self.get(key).players if each != player_id]
        own = player_id if as_own or not old.players else old.own
        self._put(key, Device((player_id, *others), own, today))

    def unlink(self, key: str, player_id: str) -> None:
        self._by_player[player_id].remove(key)
        if not self._by_player[player_id]:
            del self._by_player[player_id]
        old = self.get(key)
        players = tuple(each for each in old.players if each != player_id)
        self._put(key, structs.replace(old, players=players, own="" if old.own == player_id else old.own))

    def unlink_all(self, player_id: str) -> None:
        for key in self.of(player_id):
            self.unlink(key, player_id)

    def _put(self, key: str, device: Device) -> None:
        if device == self.get(key):
            return
        if device.players:
            self._records[key] = device
        else:
            del self._records[key]
        self._touch(key)
